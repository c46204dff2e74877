import { redact } from '../../text/redact.ts';
import { collapsed } from '../../text/words.ts';

const CONTEXT_CHARS = 80;
const MAX_HIT_CHARS = 200;

/** The hit with some text on each side, on one line. Masked before it is cut. */
export function excerptOf(text: string, pattern: RegExp, masks: boolean): string {
  const shown = masks ? redact(text).text : text;
  const hit = pattern.exec(shown);
  const at = hit?.index ?? 0;
  const from = Math.max(0, at - CONTEXT_CHARS);
  const to = at + Math.min(hit?.[0].length ?? 0, MAX_HIT_CHARS) + CONTEXT_CHARS;
  const middle = collapsed(shown.slice(from, to)).toWellFormed();
  return `${from > 0 ? '...' : ''}${middle}${to < shown.length ? '...' : ''}`;
}
