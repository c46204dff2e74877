import { dirname, join } from 'node:path';
import { mcpServer, sharedSkills } from '../hosting/common-settings.ts';
import type { Setup, SetupPlaces } from '../hosting/setup.ts';

export function setup({ home, store }: SetupPlaces): Setup {
  const folder = dirname(store);
  return {
    folder,
    program: 'copilot',
    skillFolders: [sharedSkills(home), join(folder, 'skills')],
    settings: (launch) => [mcpServer(join(folder, 'mcp-config.json'), launch, { type: 'local', tools: ['*'] })],
  };
}
