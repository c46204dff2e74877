// What a digest covers: the range of records, and the entries in it that the reader should get.
import { FRAME_INDEX, type ReadResult, type Session } from '../../../runtimes/runtime.ts';
import type { Tally } from '../../../sessions/engagement.ts';
import { History } from '../../../sessions/history.ts';
import type { Conversation } from './conversation.ts';
import { draftOf, type Draft } from './drafts.ts';
import type { Item, Turn } from './items.ts';
import { pageOf, type Page } from './page.ts';
import type { DigestBase } from './types.ts';
import type { Paging, View } from './view.ts';

/** One read of a session. */
export interface Reading {
  session: Session;
  conversation: Conversation;
  result: ReadResult;
  history: History;
  tally: Tally;
  lastTurn: DigestBase['lastTurn'];
  /** The last turn has no recorded end, but nothing has followed its reply for long. */
  hasGoneQuiet: boolean;
  /** What lets the next read start where this one ended. */
  checkpoint(): unknown;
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

/** `horizon` is the record from which on a message's final copy no longer hides its provisional one. */
export function selectionOf(reading: Reading, view: View & Paging, room: number, horizon = Infinity): Selection {
  const { conversation, history, result, seenCount, session } = reading;
  const isLive = (index: number) => history.isLive(index);
  const wasLive = history.liveAsOf(seenCount);
  const isFrames = session.runtime.indexBase === FRAME_INDEX;
  const wantsFinalsOnly = isFrames && view.projection === 'confirmed-completion';
  const heldFrom = heldFromOf(reading, wantsFinalsOnly);
  const compactedAt = view.sinceCompact
    ? conversation.compactions.map(({ index }) => index).findLast(isLive)
    : undefined;
  const from = Math.min(result.nextIndex, Math.max(result.unreadFrom, view.from ?? 0, compactedAt ?? 0));
  const end = Math.max(from, Math.min(result.nextIndex, (view.to ?? Infinity) + 1, heldFrom ?? Infinity));

  const items: Item[] = [];
  let drafts: Draft[] = [];
  const withdrawn: Draft[] = [];
  for (const item of conversation.items) {
    const { index, delivered } = item.event;
    // Two terminals can take turns on one session, and bring back a branch that the reader was never shown.
    const wasRead = index < result.unreadFrom && wasLive(index);
    const isDue = index < result.unreadFrom ? !wasRead : index >= from && index < end && !delivered;
    if (isLive(index) ? !isDue : !wasRead) continue;
    const draft = (item.replacedAt ?? Infinity) < horizon ? undefined : draftOf(item, view);
    if (isDue) items.push(item);
    if (draft && wasRead) withdrawn.push(draft);
    else if (draft && !hadCopy(item, reading)) drafts.push(draft);
  }

  let projectedOut: Draft[] = [];
  if (isFrames) drafts = drafts.filter(({ fields }) => fields.origin !== 'automatic-control');
  if (wantsFinalsOnly) {
    const endsInRange = ({ end: last }: Turn) =>
      last && last.index >= from + (last.status ? 0 : 1) && last.index <= end;
    const finals = new Set([...finalItems(conversation)].flatMap(([turn, item]) => (endsInRange(turn) ? item : [])));
    projectedOut = drafts.filter(({ item }) => !finals.has(item));
    drafts = [...finals].flatMap((item) => draftOf(item, view) ?? []);
  }

  const page = pageOf(drafts, view, room);
  const next = Math.max(from, page.stopAt ?? end);
  const consumed = next < end ? items.filter(({ event }) => event.index < next) : items;
  // A page that ends between the two copies must show the first, since the next page hides the second.
  const isSplit =
    next < result.nextIndex && consumed.some(({ replacedAt = -1 }) => replacedAt >= next && replacedAt < horizon);
  if (isSplit) return selectionOf(reading, view, room, next);
  return { ...page, from, next, items: consumed, projectedOut, withdrawn };
}

/** The record from which on nothing is delivered yet. */
export function heldFromOf({ conversation, unstableFrom }: Reading, wantsFinalsOnly: boolean): number | undefined {
  const turn = conversation.turns.at(-1);
  return wantsFinalsOnly && turn && !turn.end ? turn.from : unstableFrom;
}

/** True for a message that the reader was given earlier, in its provisional form. */
function hadCopy({ event }: Item, { result }: Reading): boolean {
  if (event.kind !== 'message' || !event.repeats) return false;
  return (event.replaces?.at(-1) ?? Infinity) < result.unreadFrom;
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
