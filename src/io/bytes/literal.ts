// Comparing and finding ASCII text in a line's bytes, four at a time. A string for a regular expression costs twice as much.
import type { Line } from './lines.ts';

const QUOTE = 34;
const QUICK_TRIES = 8;

export class Literal {
  readonly length: number;
  private readonly text: string;
  /** Its bytes in fours. The last four overlap those before, if the length calls for it. */
  private readonly words: number[] = [];
  private readonly firstByte: number;
  private needle: Buffer | undefined;

  constructor(text: string) {
    this.text = text;
    this.length = text.length;
    this.firstByte = text.charCodeAt(0);
    const byte = (at: number) => text.charCodeAt(at);
    const word = (at: number) => byte(at) | (byte(at + 1) << 8) | (byte(at + 2) << 16) | (byte(at + 3) << 24);
    for (let at = 0; at < text.length; at += 4) this.words.push(word(Math.max(0, Math.min(at, text.length - 4))));
  }

  isAt({ bytes, view, end }: Line, from: number): boolean {
    const { words, length } = this;
    if (from < 0 || from + length > end) return false;
    if (length < 4) {
      let word = 0;
      for (let at = length - 1; at >= 0; at--) word = (word << 8) | (bytes[from + at] ?? 0);
      return word === (words[0] ?? 0);
    }
    const last = words.length - 1;
    for (let at = 0; at < last; at++) if (view.getInt32(from + 4 * at, true) !== words[at]) return false;
    return view.getInt32(from + length - 4, true) === words[last];
  }

  /** Where it first starts between two offsets, or -1. It is quickest if its first byte is rare. */
  indexIn(line: Line, from: number, to = line.end): number {
    // Looking for one byte costs a fifth of looking for several, and a few tries often settle it.
    let first = from - 1;
    for (let tries = 0; tries < QUICK_TRIES; tries++) {
      first = line.bytes.indexOf(this.firstByte, first + 1);
      if (first < 0 || first >= to) return -1;
      if (this.isAt(line, first)) return first;
    }
    const at = line.bytes.subarray(first, to).indexOf((this.needle ??= Buffer.from(this.text)));
    return at < 0 ? at : first + at;
  }

  /** Where it last starts, if that is not before `from`, or -1. */
  lastIndexIn({ bytes, end }: Line, from: number): number {
    const at = bytes.lastIndexOf((this.needle ??= Buffer.from(this.text)), end - this.length);
    return at < from ? -1 : at;
  }

  /** The plain string that follows it, if it starts within `reach` bytes of `from`. */
  stringAfter(line: Line, from: number, reach: number): string | undefined {
    const at = this.indexIn(line, from, Math.min(line.end, from + reach));
    const to = at < 0 ? line.end : quoteAfter(line, at + this.length);
    return to < line.end ? line.bytes.toString('latin1', at + this.length, to) : undefined;
  }
}

/** The offset of the next quote, or else of the line's end. */
export function quoteAfter({ bytes, view, end }: Line, from: number): number {
  let at = from;
  for (; at + 4 <= end; at += 4) {
    // A quote becomes a zero byte, and only a zero byte borrows.
    const word = view.getInt32(at, true) ^ 0x22222222;
    if (((word - 0x01010101) & ~word & 0x80808080) !== 0) break;
  }
  while (at < end && bytes[at] !== QUOTE) at += 1;
  return at;
}
