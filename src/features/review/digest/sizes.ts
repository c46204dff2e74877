// How much room entries take when they are printed.
import { cutMiddle, MAX_CHARS } from '../../../text/cut.ts';
import type { Draft } from './drafts.ts';
import { quoted } from './quoting.ts';

/** A heading, the blank lines, and a call's status. */
export const ENTRY_CHARS = 20;
/** Less of an entry than this is not worth showing. */
const LEAST_CUT_CHARS = 400;
const measured = new WeakMap<Draft, number>();

/** Cuts the entry that overflows, and drops any beyond it. */
export function fit(drafts: Draft[], room: number): Draft[] {
  const count = countWithin(drafts, room, printedChars);
  const [fitting, overflowing] = [drafts.slice(0, count), drafts[count]];
  const left = fitting.reduce((rest, draft) => rest - printedChars(draft), room);
  if (!overflowing || (left < LEAST_CUT_CHARS && count > 0)) return fitting;
  // Printing can lengthen a text, and not evenly.
  for (let chars = left - ENTRY_CHARS; ; chars = Math.floor(chars * 0.8)) {
    const cut = overflowing.cutTo(cutMiddle(overflowing.text, Math.max(chars, LEAST_CUT_CHARS / 4)));
    if (printedChars(cut) <= left || chars < LEAST_CUT_CHARS / 4) return [...fitting, cut];
  }
}

export function printedChars(draft: Draft): number {
  const { text } = draft;
  const chars = measured.get(draft) ?? (text.length > MAX_CHARS ? text : quoted(text)).length + ENTRY_CHARS;
  measured.set(draft, chars);
  return chars;
}

export function countWithin(drafts: Draft[], budget: number, sizeOf: (draft: Draft) => number): number {
  let used = 0;
  for (const [at, draft] of drafts.entries()) {
    used += sizeOf(draft);
    if (used > budget) return at;
  }
  return drafts.length;
}
