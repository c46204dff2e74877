// The limit on size holds for all that is printed. The header's size depends on the entries chosen, so it is measured.
import { MAX_CHARS } from '../../../text/cut.ts';
import { isBounded } from './page.ts';
import { selectionOf, type Reading, type Selection } from './selection.ts';
import type { Paging, View } from './view.ts';

/** About what a header takes. */
const HEADER_CHARS = 1000;
/** For what is added after this: a cursor, and warnings about the position. */
const LATE_CHARS = 500;
const MAX_TRIES = 6;

/** The fullest selection whose digest fits the view's budget. `charsOf` gives the size of one as printed. */
export function fittedSelection(
  reading: Reading,
  view: View & Paging,
  charsOf: (selection: Selection) => number,
): Selection {
  const budget = (view.budget ?? MAX_CHARS) - LATE_CHARS;
  for (let tries = 1, room = budget - Math.min(HEADER_CHARS, budget / 4); ; tries++) {
    const selection = selectionOf(reading, view, room);
    const chars = isBounded(view) && selection.shown.length > 0 ? charsOf(selection) : 0;
    if (chars <= budget || tries === MAX_TRIES) return selection;
    room = Math.min(room - (chars - budget), (room * budget) / chars) - 20 * tries;
  }
}
