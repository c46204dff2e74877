// What a digest covers: the range of records, and the entries in it that the reader should get.
import { FRAME_INDEX, type ReadResult, type Session } from '../runtimes/runtime.ts';
import type { Conversation, Item, Turn } from './conversation.ts';
import { draftOf, type Draft } from './drafts.ts';
import { pageOf, type Page } from './page.ts';
import type { Tally } from './tally.ts';
import type { Paging, View } from './view.ts';

/** One read of a session. */
export interface Reading {
  session: Session;
  conversation: Conversation;
  result: ReadResult;
  tally: Tally;
  /** How many records there were when the reader last read; 0 for a reader with no position. */
  seenCount: number;
  /** Text from this record on changed a moment ago, and is held back. */
  unstableFrom?: number;
}

export interface Selection extends Page {
  from: number;
  /** The first record not consumed. */
  next: number;
  /** The live items in the range, shown or not. */
  items: Item[];
  /** Entries that the projection leaves out. */
  projectedOut: Draft[];
  /** Entries that the reader has, and that have since been taken back. */
  withdrawn: Draft[];
}

export function selectionOf(reading: Reading, view: View & Paging): Selection {
  const { conversation, result, seenCount, session } = reading;
  const [isLive, wasLive] = [conversation.liveAsOf(), conversation.liveAsOf(seenCount)];
  const isFrames = session.runtime.indexBase === FRAME_INDEX;
  const isNarrow = isFrames && view.projection === 'confirmed-completion';
  const lastTurn = conversation.turns.at(-1);
  const heldFrom = isNarrow && lastTurn && !lastTurn.end ? lastTurn.from : reading.unstableFrom;
  const compactedAt = view.sinceCompact ? conversation.compactions.findLast(isLive) : undefined;
  const from = Math.min(result.nextIndex, Math.max(result.unreadFrom, view.from ?? 0, compactedAt ?? 0));
  const end = Math.max(from, Math.min(result.nextIndex, (view.to ?? Infinity) + 1, heldFrom ?? Infinity));

  // Two terminals can take turns on one session, and bring back a branch that the reader was never shown.
  const isUnread = ({ event: { index, delivered } }: Item) =>
    index >= from ? index < end && !delivered : index < result.unreadFrom && !wasLive(index);
  const hadCopy = ({ event }: Item) =>
    event.kind === 'message' &&
    event.repeats &&
    event.index >= seenCount &&
    (event.replaces?.at(-1) ?? Infinity) < result.unreadFrom;
  const items = conversation.items.filter((item) => isUnread(item) && isLive(item.event.index));
  const draftsOf = (some: Item[]) => some.flatMap((item) => (!item.isReplaced && draftOf(item, view)) || []);

  let drafts = draftsOf(items.filter((item) => !hadCopy(item)));
  let projectedOut: Draft[] = [];
  if (isFrames) drafts = drafts.filter(({ fields }) => fields.origin !== 'automatic-control');
  if (isNarrow) {
    const isDue = ({ end: last }: Turn) => last && last.index >= from + (last.status ? 0 : 1) && last.index <= end;
    const finals = new Set([...finalItems(conversation)].flatMap(([turn, item]) => (isDue(turn) ? item : [])));
    projectedOut = drafts.filter(({ item }) => !finals.has(item));
    drafts = draftsOf([...finals]);
  }
  if (isFrames) for (const draft of drafts) draft.group = draft.item.turn;

  const page = pageOf(drafts, view);
  const next = Math.max(from, page.stopAt ?? end);
  const withdrawn = conversation.items.filter(
    ({ event: { index } }) => index < result.unreadFrom && wasLive(index) && !isLive(index),
  );
  return {
    ...page,
    from,
    next,
    items: items.filter(({ event }) => event.index < next),
    projectedOut,
    withdrawn: draftsOf(withdrawn),
  };
}

/** The last reply of each turn that succeeded. */
export function finalItems({ items }: Conversation): Map<Turn, Item> {
  const finals = new Map<Turn, Item>();
  for (const item of items) {
    const isReply = item.event.kind === 'message' && item.event.author === 'model';
    if (isReply && item.turn?.end?.outcome === 'completed') finals.set(item.turn, item);
  }
  return finals;
}

export function countBetween(indexes: number[], { from, next }: Selection): number {
  return indexes.filter((index) => index >= from && index < next).length;
}
