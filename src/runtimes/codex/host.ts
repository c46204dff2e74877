import { dirname, join } from 'node:path';
import { atStart, jsonReply, parse, withPrompt } from '../hosting/hook-protocol.ts';
import type { Host } from '../hosting/host.ts';

export const host: Host = {
  parse,
  withPrompt,
  atStart,
  wake: (reason) => jsonReply({ decision: 'block', reason }),
  waitsInBackground: false,
  settingsFiles: (store, cwd) => [join(dirname(store), 'hooks.json'), join(cwd, '.codex', 'hooks.json')],
};
