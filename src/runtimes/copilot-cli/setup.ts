import { dirname, join } from 'node:path';
import { mcpServer, sharedSkills } from '../hosting/common-settings.ts';
import { USUAL_NAMES } from '../hosting/hook-protocol.ts';
import type { Setting, Setup, SetupPlaces } from '../hosting/setup.ts';
import { hooksFileIn } from './host.ts';

export function setup({ home, store }: SetupPlaces): Setup {
  const folder = dirname(store);
  return {
    folder,
    program: 'copilot',
    skillFolders: [sharedSkills(home), join(folder, 'skills')],
    settings: (launch) => [
      // Under these names it gives its hooks the input that Claude Code does.
      ...Object.values(USUAL_NAMES).map((event): Setting => ({
        part: 'hooks',
        file: hooksFileIn(folder),
        format: 'json',
        keys: ['hooks', event],
        isListItem: true,
        value: { type: 'command', command: launch.command('hook', '--host', 'copilot-cli') },
        blank: '{\n  "version": 1\n}\n',
      })),
      mcpServer(join(folder, 'mcp-config.json'), launch, { type: 'local', tools: ['*'] }),
    ],
  };
}
