import { dirname, join } from 'node:path';
import { asObject } from '../../io/bytes/json.ts';
import type { ToolUse } from '../events.ts';
import { parse, USUAL_REPLIES, withTool } from '../hosting/hook-protocol.ts';
import type { Host } from '../hosting/host.ts';
import { toolUse } from './tools.ts';

export const host: Host = {
  parse: (input) => parse(input, readTool),
  ...USUAL_REPLIES,
  withTool,
  notesAt: 'before-tool',
  waitsInBackground: false,
  settingsFiles: (store, cwd) => [join(dirname(store), 'hooks.json'), join(cwd, '.codex', 'hooks.json')],
};

/** Hooks know every shell as `Bash`, and get a patch as its `command`. */
function readTool(name: string, input: unknown): ToolUse {
  if (name === 'Bash') return toolUse('shell_command', input);
  return toolUse(name, name === 'apply_patch' ? asObject(input).command : input);
}
