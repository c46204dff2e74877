import { dirname, join } from 'node:path';
import { sharedSkills } from '../hosting/common-settings.ts';
import { OWN_NAME, type Setup, type SetupPlaces } from '../hosting/setup.ts';

const PACKAGE = `${OWN_NAME}-dsh`;

export function setup({ home, store }: SetupPlaces): Setup {
  const folder = dirname(store);
  return {
    folder,
    program: 'dsh',
    skillFolders: [sharedSkills(home), join(folder, 'skills')],
    pluginPackage: { source: 'dsh-plugin', folder: join(folder, 'node_modules', PACKAGE) },
    settings({ node, script }) {
      const config = { serverName: OWN_NAME, transport: 'stdio', command: node, args: [script, 'mcp'] };
      const value = { insert: [{ id: `mcp-${OWN_NAME}`, name: '@deepseek-ai/dsh-mcp-client', config }] };
      const row = { file: join(folder, 'cordis.patch.yml'), format: 'yaml', isListItem: true } as const;
      return [
        { ...row, keys: [], part: 'mcp', value },
        { ...row, keys: [], part: 'plugin', mark: PACKAGE, value: { insert: [{ id: PACKAGE, name: PACKAGE }] } },
      ];
    },
  };
}
