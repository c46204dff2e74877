// Chooses which entries fit, and keeps account of those that do not.
import { cutMiddle } from '../../../text/cut.ts';
import type { Draft } from './drafts.ts';
import type { AutoLargeDigest } from './types.ts';
import type { Paging, View } from './view.ts';

export const MAX_CHARS = 20_000;
const LARGE_DIGEST_GROUPS = 8;
/** Once we must cut anyway, we leave room for the markdown's header, and for each entry's heading. */
const CUT_TO_SHARE = 0.875;
const HEADING_CHARS = 40;
const AROUND_ENTRIES = 20;

export interface Page {
  shown: Draft[];
  /** Left out or cut, oldest first. */
  omitted: Draft[];
  /** The first record after the page that has entries not shown. */
  stopAt?: number;
  autoLarge?: AutoLargeDigest;
}

export function pageOf(drafts: Draft[], view: View & Paging): Page {
  const [start, wanted] = windowOf(drafts, view);
  // A cursor lies between records, so a page that follows one must not end inside a record.
  const end =
    view.since === undefined || wanted >= drafts.length
      ? wanted
      : start + wholeRecords(drafts.slice(start, wanted), drafts.slice(start)).length;
  const window = drafts.slice(start, end);
  const isCounted = view.first !== undefined || view.last !== undefined || view.limit !== undefined;
  const ordered = view.oldestFirst ? window : window.toReversed();
  const { budget = MAX_CHARS } = view;
  const asked = askedCount(ordered, view);
  const isLarge =
    asked === undefined && !view.full && !isCounted && countWithin(ordered, budget, charsOf) < window.length;

  let kept = ordered.slice(0, isLarge ? boundedCount(ordered, view) : asked);
  if (view.oldestFirst) kept = wholeRecords(kept, window);
  const fitted = isLarge ? fit(kept, budget) : kept;
  const shown = view.oldestFirst ? fitted : fitted.toReversed();
  const shownEnd = view.oldestFirst ? start + kept.length : end;
  const shownFrom = view.oldestFirst ? start : start + window.length - shown.length;
  const cut = drafts.slice(shownFrom, shownEnd).filter((draft, at) => draft !== shown[at]);
  const omitted = drafts.slice(0, shownFrom).concat(cut, view.oldestFirst ? [] : drafts.slice(end));
  const autoLarge = {
    thresholdChars: budget,
    retainedTurnGroups: LARGE_DIGEST_GROUPS,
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

function windowOf(
  drafts: Draft[],
  { around, limit, first, last, offset = 0, reverse, full }: View & Paging,
): [number, number] {
  const total = drafts.length;
  if (around !== undefined) {
    const centre = drafts.findIndex(({ index }) => index >= around);
    for (let count = limit ?? AROUND_ENTRIES; ; count--) {
      const start = Math.max(0, Math.min(total - count, (centre < 0 ? total : centre) - Math.floor(count / 2)));
      const window = drafts.slice(start, start + count);
      if (limit !== undefined || full || count === 1 || countWithin(window, MAX_CHARS, charsOf) === window.length)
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

function boundedCount(drafts: Draft[], { oldestFirst, budget = MAX_CHARS }: View): number {
  const groups = oldestFirst ? drafts : drafts.slice(0, countInGroups(drafts, LARGE_DIGEST_GROUPS));
  if (countWithin(groups, budget, charsOf) === groups.length) return groups.length;
  return Math.max(
    1,
    countWithin(groups, budget * CUT_TO_SHARE, ({ text }) => text.length + HEADING_CHARS),
  );
}

/** A position lies between records, so a page that is consumed must not end inside one. */
function wholeRecords(kept: Draft[], all: Draft[]): Draft[] {
  const split = all[kept.length]?.index;
  const before = kept.filter(({ index }) => index !== split);
  return before.length > 0 ? before : all.filter(({ index }) => index === split);
}

/** Cuts the entry that overflows, and drops any beyond it. */
function fit(drafts: Draft[], budget: number): Draft[] {
  const count = countWithin(drafts, budget, charsOf);
  const [fitting, overflowing] = [drafts.slice(0, count), drafts[count]];
  const room = fitting.reduce((left, draft) => left - charsOf(draft), budget * CUT_TO_SHARE);
  return overflowing && room > 200 ? [...fitting, overflowing.cutTo(cutMiddle(overflowing.text, room))] : fitting;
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

function charsOf({ text }: Draft): number {
  return text.length;
}
