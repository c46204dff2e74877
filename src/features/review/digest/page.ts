// Chooses which entries fit, and keeps account of those that do not.
import { cutMiddle, MAX_CHARS } from '../../../text/cut.ts';
import type { Draft } from './drafts.ts';
import { quoted } from './quoting.ts';
import type { AutoLargeDigest } from './types.ts';
import type { Paging, View } from './view.ts';

/** A heading, the blank lines, and a call's status. */
const ENTRY_CHARS = 20;
/** Less of an entry than this is not worth showing. */
const LEAST_CUT_CHARS = 400;
const AROUND_ENTRIES = 20;

export interface Page {
  shown: Draft[];
  /** Left out or cut, oldest first. */
  omitted: Draft[];
  /** The first record after the page that has entries not shown. */
  stopAt?: number;
  autoLarge?: AutoLargeDigest;
}

/** `room` is how many characters the entries may take when printed, unless the view asks for a size of its own. */
export function pageOf(drafts: Draft[], view: View & Paging, room: number): Page {
  const [start, wanted] = windowOf(drafts, view, room);
  // A cursor lies between records, so a page that follows one must not end inside a record.
  const end =
    view.since === undefined || wanted >= drafts.length
      ? wanted
      : start + wholeRecords(drafts.slice(start, wanted), drafts.slice(start)).length;
  const window = drafts.slice(start, end);
  const ordered = view.oldestFirst ? window : window.toReversed();
  const asked = askedCount(ordered, view);
  const fitting = isBounded(view) ? countWithin(ordered, room, printedChars) : Infinity;
  const isLarge = fitting < window.length;

  // Going back in time, the entry that overflows is shown in part. Going forwards, it waits for the next page.
  let kept = ordered.slice(0, isLarge ? Math.max(1, fitting + (view.oldestFirst ? 0 : 1)) : asked);
  if (view.oldestFirst) kept = wholeRecords(kept, window);
  const fitted = isLarge ? fit(kept, room) : kept;
  const shown = view.oldestFirst ? fitted : fitted.toReversed();
  const shownEnd = view.oldestFirst ? start + kept.length : end;
  const shownFrom = view.oldestFirst ? start : start + window.length - shown.length;
  const cut = drafts.slice(shownFrom, shownEnd).filter((draft, at) => draft !== shown[at]);
  const omitted = drafts.slice(0, shownFrom).concat(cut, view.oldestFirst ? [] : drafts.slice(end));
  const autoLarge = {
    thresholdChars: view.budget ?? MAX_CHARS,
    retainedTurnGroups: shown.filter(({ group }, at) => group !== shown[at - 1]?.group).length,
    originalRenderedMessages: window.length,
    retainedRenderedMessages: shown.length,
    omittedRenderedMessages: window.length - shown.length,
  };
  return {
    shown,
    omitted,
    stopAt: drafts[shownEnd]?.index,
    autoLarge: isLarge && !view.oldestFirst ? autoLarge : undefined,
  };
}

/** False where the view names a size of its own, or lifts the limit. */
export function isBounded({ full, maxBytes, maxTurns, first, last, limit }: View & Paging): boolean {
  return !full && !maxBytes && !maxTurns && first === undefined && last === undefined && limit === undefined;
}

function windowOf(
  drafts: Draft[],
  { around, limit, first, last, offset = 0, reverse, full }: View & Paging,
  room: number,
): [number, number] {
  const total = drafts.length;
  if (around !== undefined) {
    const centre = drafts.findIndex(({ index }) => index >= around);
    for (let count = limit ?? AROUND_ENTRIES; ; count--) {
      const start = Math.max(0, Math.min(total - count, (centre < 0 ? total : centre) - Math.floor(count / 2)));
      const window = drafts.slice(start, start + count);
      if (limit !== undefined || full || count === 1 || countWithin(window, room, printedChars) === window.length)
        return [start, start + count];
    }
  }
  if (first !== undefined || (last === undefined && !reverse)) return [offset, offset + (first ?? total)];
  const end = Math.max(0, total - offset);
  return [Math.max(0, end - (last ?? total)), end];
}

function askedCount(drafts: Draft[], { maxBytes, maxTurns }: View): number | undefined {
  if (maxBytes)
    return Math.max(
      1,
      countWithin(drafts, maxBytes, ({ text }) => Buffer.byteLength(text)),
    );
  return maxTurns ? countInGroups(drafts, maxTurns) : undefined;
}

/** A position lies between records, so a page that is consumed must not end inside one. */
function wholeRecords(kept: Draft[], all: Draft[]): Draft[] {
  const split = all[kept.length]?.index;
  const before = kept.filter(({ index }) => index !== split);
  return before.length > 0 ? before : all.filter(({ index }) => index === split);
}

/** Cuts the entry that overflows, and drops any beyond it. */
function fit(drafts: Draft[], room: number): Draft[] {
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

function printedChars({ text }: Draft): number {
  return (text.length > MAX_CHARS ? text : quoted(text)).length + ENTRY_CHARS;
}

function countWithin(drafts: Draft[], budget: number, sizeOf: (draft: Draft) => number): number {
  let used = 0;
  for (const [at, draft] of drafts.entries()) {
    used += sizeOf(draft);
    if (used > budget) return at;
  }
  return drafts.length;
}

function countInGroups(drafts: Draft[], groups: number): number {
  let begun = 0;
  for (const [at, { group }] of drafts.entries()) {
    if (group !== drafts[at - 1]?.group) begun += 1;
    if (begun > groups) return at;
  }
  return drafts.length;
}
