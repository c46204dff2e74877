// Chooses which entries fit, and keeps account of those that do not.
import { MAX_CHARS } from '../../../text/cut.ts';
import type { Draft } from './drafts.ts';
import { chooseWithin } from './priorities.ts';
import { countWithin, ENTRY_CHARS, fit, printedChars } from './sizes.ts';
import type { AutoLargeDigest } from './types.ts';
import type { Paging, View } from './view.ts';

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
  const fitting = isBounded(view) ? countFitting(ordered, view, room) : Infinity;
  const isLarge = fitting < window.length;

  // Going back in time, entries are cut and passed over. Going forwards, what overflows waits for the next page.
  const count = isLarge ? Math.max(1, fitting) : asked;
  const kept = view.oldestFirst ? wholeRecords(window.slice(0, count), window) : ordered.slice(0, count);
  const fitted = isLarge && view.oldestFirst ? fit(kept, room) : kept;
  const chosen =
    isLarge && !view.oldestFirst
      ? chooseWithin(window, room)
      : new Map(fitted.map((draft, at) => [kept[at] ?? draft, draft]));
  const shown = listChosen(window, chosen);
  const shownEnd = view.oldestFirst ? start + kept.length : end;
  const omitted = drafts
    .slice(0, view.oldestFirst ? shownEnd : undefined)
    .filter((draft) => chosen.get(draft) !== draft);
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

/** To measure an entry is to mask it. Going back in time it only matters whether all fit, and so many cannot. */
function countFitting(ordered: Draft[], { oldestFirst }: View & Paging, room: number): number {
  return !oldestFirst && ordered.length * ENTRY_CHARS > room ? 0 : countWithin(ordered, room, printedChars);
}

/** In their order, each knowing how many were passed over since the one before. */
function listChosen(window: Draft[], chosen: Map<Draft, Draft>): Draft[] {
  const shown: Draft[] = [];
  let passed = 0;
  for (const draft of window) {
    const form = chosen.get(draft);
    if (form) shown.push(passed > 0 && shown.length > 0 ? form.afterGap(passed) : form);
    passed = form ? 0 : passed + 1;
  }
  return shown;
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

function countInGroups(drafts: Draft[], groups: number): number {
  let begun = 0;
  for (const [at, { group }] of drafts.entries()) {
    if (group !== drafts[at - 1]?.group) begun += 1;
    if (begun > groups) return at;
  }
  return drafts.length;
}
