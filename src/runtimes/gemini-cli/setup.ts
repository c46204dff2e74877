import { dirname, join } from 'node:path';
import { mcpServer, sharedSkills } from '../hosting/common-settings.ts';
import { hookSettings } from '../hosting/hook-protocol.ts';
import type { Setup, SetupPlaces } from '../hosting/setup.ts';
import { EVENT_NAMES } from './host.ts';

export function setup({ store }: SetupPlaces): Setup {
  const folder = dirname(store);
  const file = join(folder, 'settings.json');
  return {
    folder,
    program: 'gemini',
    // GEMINI_CLI_HOME moves both.
    skillFolders: [sharedSkills(dirname(folder)), join(folder, 'skills')],
    settings: (launch) =>
      [
        ...hookSettings(file, launch.command('hook', '--host', 'gemini-cli'), {}, EVENT_NAMES),
        mcpServer(file, launch),
      ].map((setting) => ({ ...setting, format: 'jsonc' })),
    notes: (parts) =>
      parts.includes('mcp')
        ? ['With -p, Gemini CLI offers the MCP tools only if you add "trust": true to our entry.']
        : [],
  };
}
