import { join } from 'node:path';
import { valuesOf, type Environment } from '../environment.ts';
import { mcpServer, sharedSkills } from '../hosting/common-settings.ts';
import type { Setup, SetupPlaces } from '../hosting/setup.ts';

export function folderOf(home: string, env: Environment): string {
  return valuesOf(env, 'PI_CODING_AGENT_DIR')[0] ?? join(home, '.pi', 'agent');
}

export function setup({ home, env }: SetupPlaces): Setup {
  const folder = folderOf(home, env);
  return {
    folder,
    program: 'pi',
    skillFolders: [sharedSkills(home), join(folder, 'skills')],
    settings: (launch) => [mcpServer(join(folder, 'mcp.json'), launch)],
  };
}
