import { dirname, join } from 'node:path';
import { asCount } from '../../io/bytes/json.ts';
import { readObject } from '../../io/files/files.ts';
import { commonToolUse } from '../decoding/common-tools.ts';
import { parse, USUAL_NAMES, USUAL_REPLIES, withTool } from '../hosting/hook-protocol.ts';
import type { Host } from '../hosting/host.ts';

export const host: Host = {
  // It calls the prompt's hook after each tool too, with no text.
  parse: (input) => (input.prompt === '' ? undefined : parse(input, commonToolUse)),
  ...USUAL_REPLIES,
  withTool: (text) => withTool(text, USUAL_NAMES['after-tool']),
  notesAt: 'after-tool',
  // It ends the turn at the block that reaches its cap.
  limitBlocks({ QWEN_CODE_STOP_HOOK_BLOCK_CAP: variable }, files) {
    const caps = [...files.map((file) => asCount(readObject(file)?.stopHookBlockingCap)), Number(variable)];
    return (caps.findLast(Boolean) ?? 8) - 1;
  },
  waitsInBackground: false,
  settingsFiles: (store, cwd) => [join(dirname(store), 'settings.json'), join(cwd, '.qwen', 'settings.json')],
};
