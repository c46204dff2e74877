import { dirname, join } from 'node:path';
import { parse, USUAL_NAMES, USUAL_REPLIES, withTool } from '../hosting/hook-protocol.ts';
import type { Host } from '../hosting/host.ts';
import { readTool } from './tools.ts';

export const host: Host = {
  parse: (input) => parse(input, readTool),
  ...USUAL_REPLIES,
  withTool: (text) => withTool(text, USUAL_NAMES['after-tool']),
  notesAt: 'after-tool',
  heedsOneStopHook: true,
  waitsInBackground: false,
  settingsFiles: (store, cwd) =>
    [dirname(store), join(cwd, '.factory')].flatMap((folder) => [
      join(folder, 'hooks.json'),
      join(folder, 'settings.json'),
    ]),
};
