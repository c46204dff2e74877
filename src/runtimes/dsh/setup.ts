import { dirname, join } from 'node:path';
import { sharedSkills } from '../hosting/common-settings.ts';
import { OWN_NAME, type Setup, type SetupPlaces } from '../hosting/setup.ts';

export function setup({ home, store }: SetupPlaces): Setup {
  const folder = dirname(store);
  return {
    folder,
    program: 'dsh',
    skillFolders: [sharedSkills(home), join(folder, 'skills')],
    settings({ node, script }) {
      const config = { serverName: OWN_NAME, transport: 'stdio', command: node, args: [script, 'mcp'] };
      const value = { insert: [{ id: `mcp-${OWN_NAME}`, name: '@deepseek-ai/dsh-mcp-client', config }] };
      return [
        { part: 'mcp', file: join(folder, 'cordis.patch.yml'), format: 'yaml', keys: [], isListItem: true, value },
      ];
    },
  };
}
