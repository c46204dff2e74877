import { join } from 'node:path';
import { mcpServer, sharedSkills } from '../hosting/common-settings.ts';
import type { Setup, SetupPlaces } from '../hosting/setup.ts';

export function setup({ home }: SetupPlaces): Setup {
  const folder = join(home, '.cursor');
  return {
    folder,
    program: 'cursor-agent',
    skillFolders: [sharedSkills(home), join(folder, 'skills')],
    settings: (launch) => [
      {
        part: 'hooks',
        file: join(folder, 'hooks.json'),
        format: 'json',
        keys: ['hooks', 'stop'],
        isListItem: true,
        // Cursor would stop after five wakes. A follow has its own limit.
        value: { command: launch.command('hook', '--host', 'cursor'), loop_limit: null },
        newKeys: ['loop_limit'],
        blank: '{\n  "version": 1\n}\n',
      },
      mcpServer(join(folder, 'mcp.json'), launch),
    ],
  };
}
