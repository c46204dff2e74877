import { join } from 'node:path';
import { valuesOf } from '../environment.ts';
import { configFolder, sharedSkills } from '../hosting/common-settings.ts';
import { OWN_NAME, type Setup, type SetupPlaces } from '../hosting/setup.ts';

export function setup({ home, env }: SetupPlaces): Setup {
  const [root] = valuesOf(env, 'GOOSE_PATH_ROOT');
  const usual =
    process.platform === 'win32' ? join(home, 'AppData/Roaming/Block/goose/config') : configFolder(home, env, 'goose');
  const folder = root ? join(root, 'config') : usual;
  return {
    folder,
    program: 'goose',
    skillFolders: [sharedSkills(home), join(folder, 'skills')],
    settings: ({ node, script }) => [
      {
        part: 'mcp',
        file: join(folder, 'config.yaml'),
        format: 'yaml',
        keys: ['extensions', OWN_NAME],
        value: { name: OWN_NAME, type: 'stdio', cmd: node, args: [script, 'mcp'], enabled: true, timeout: 300 },
      },
    ],
  };
}
