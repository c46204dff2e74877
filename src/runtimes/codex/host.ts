import { dirname, join } from 'node:path';
import type { Host } from '../host.ts';
import { jsonReply, parse, withPrompt } from '../shared/hook-protocol.ts';

export const host: Host = {
  parse,
  withPrompt,
  wake: (reason) => jsonReply({ decision: 'block', reason }),
  waitsInBackground: false,
  settingsFiles: (store, cwd) => [join(dirname(store), 'hooks.json'), join(cwd, '.codex', 'hooks.json')],
};
