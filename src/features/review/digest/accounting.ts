// What both schemas' `accounting` is made from.
import type { Draft } from './drafts.ts';
import type { Entry, Rendered } from './types.ts';

const MAX_POINTERS = 20;

/** The latest drafts that pass a test, as many as a recovery list holds. */
export function lastWhere(drafts: Draft[], test: (draft: Draft) => boolean): Draft[] {
  const found: Draft[] = [];
  for (let at = drafts.length - 1; at >= 0 && found.length < MAX_POINTERS; at--) {
    const draft = drafts[at];
    if (draft && test(draft)) found.unshift(draft);
  }
  return found;
}

export function renderedOf(entries: Entry[]): Rendered {
  const indexes = entries.map(({ recordIndex }) => recordIndex).sort((a, b) => a - b);
  return { count: entries.length, fromIndex: indexes[0] ?? null, toIndex: indexes.at(-1) ?? null };
}
