import { dirname, join } from 'node:path';
import { mcpServer, sharedSkills } from '../hosting/common-settings.ts';
import type { Setup, SetupPlaces } from '../hosting/setup.ts';

export function setup({ store }: SetupPlaces): Setup {
  const folder = dirname(store);
  return {
    folder,
    program: 'gemini',
    // GEMINI_CLI_HOME moves both.
    skillFolders: [sharedSkills(dirname(folder)), join(folder, 'skills')],
    settings: (launch) => [{ ...mcpServer(join(folder, 'settings.json'), launch), format: 'jsonc' }],
    notes: (parts) =>
      parts.includes('mcp')
        ? ['With -p, Gemini CLI offers the MCP tools only if you add "trust": true to our entry.']
        : [],
  };
}
