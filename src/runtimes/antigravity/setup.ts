import { dirname, join } from 'node:path';
import { mcpServer } from '../hosting/common-settings.ts';
import type { Setup, SetupPlaces } from '../hosting/setup.ts';

export function setup({ store }: SetupPlaces): Setup {
  const folder = dirname(store);
  return {
    folder,
    program: 'agy',
    skillFolders: [join(folder, 'skills')],
    settings: (launch) => [mcpServer(join(dirname(folder), 'config', 'mcp_config.json'), launch)],
  };
}
