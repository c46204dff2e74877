// Reads a session into a conversation: from a checkpoint where that works, and only once its text has settled.
import { statOf } from '../../io/files.ts';
import { stringify } from '../../io/json.ts';
import { sleep } from '../../io/sleep.ts';
import { NeedsHistory, type Session, type Since } from '../../runtimes/runtime.ts';
import { stampOf } from '../../sessions/catalogue.ts';
import { explainingErrors } from '../../sessions/read.ts';
import { ifIntact, withChecksum } from '../../state/checksum.ts';
import { Conversation, type Item } from './digest/conversation.ts';
import type { Reading } from './digest/selection.ts';
import { tallyOf, type Tally } from './digest/tally.ts';
import { ALL_TEXT, usualRetention, type TextRetention } from './digest/text-budget.ts';
import type { View } from './digest/view.ts';

export const DEFAULT_DEBOUNCE_SEC = 2;
const CONFIRM_MS = 1000;

/** Where a reader stands. */
export interface Start {
  since?: Since;
  seenCount?: number;
  checkpoint?: unknown;
  retention?: TextRetention;
}

interface SavedReading {
  runtime: unknown;
  tally: Tally;
  index: number;
}

export function readSession(session: Session, view: View, start: Start, until?: number): Reading {
  const checkpoint = ifIntact<SavedReading>(purposeOf(view), start.checkpoint);
  try {
    return explainingErrors(session, () => readFrom(session, view, start, checkpoint, until));
  } catch (error) {
    if (!(error instanceof NeedsHistory)) throw error;
    return readSession(session, view, { ...start, checkpoint: undefined }, until);
  }
}

/** What lets the next read start where this one ended. */
export function checkpointOf({ result, tally }: Reading, view: View): unknown {
  const checkpoint: SavedReading = { runtime: result.checkpoint, tally, index: result.nextIndex };
  return result.checkpoint === undefined ? undefined : withChecksum(purposeOf(view), checkpoint);
}

/** Where a client rewrites in place, fresh text and a lost position count only if they last for the interval. */
export async function readSettled(
  session: Session,
  view: View,
  start: Start,
  { debounceSec = DEFAULT_DEBOUNCE_SEC, takesUnsettled = false, confirmsEnd = false },
): Promise<Reading> {
  const first = readSession(session, view, start);
  if (!session.runtime.rewritesInPlace)
    return confirmsEnd ? confirmed(first, () => readSession(session, view, start)) : first;
  const writtenAt = statOf(session.path)?.mtimeMs ?? 0;
  const waitMs = debounceSec * 1000 - Math.max(0, Date.now() - writtenAt);
  if (waitMs <= 0 || !(isLost(first) || (!takesUnsettled && provisionalItems(first).length > 0))) return first;

  await sleep(waitMs);
  const stats = statOf(session.path);
  if (stats?.mtimeMs === writtenAt) return first;
  const second = stats ? readSession(session, view, start) : first;
  if (isLost(second)) return { ...second, result: { ...second.result, continuity: 'rewriting' } };
  const steady = new Set(provisionalItems(first).map(identityOf));
  return {
    ...second,
    unstableFrom: provisionalItems(second).find((item) => !steady.has(identityOf(item)))?.event.index,
  };
}

/** An end that is only inferred counts once nothing has followed it for a moment. */
async function confirmed(reading: Reading, readAgain: () => Reading): Promise<Reading> {
  const { end } = reading.conversation.turns.at(-1) ?? {};
  if (!end?.isInferred || end.index < reading.result.unreadFrom) return reading;
  const waitMs = Math.min(CONFIRM_MS, CONFIRM_MS - (Date.now() - (stampOf(reading.session)?.mtimeMs ?? 0)));
  if (waitMs <= 0) return reading;
  await sleep(waitMs);
  const again = readAgain();
  return again.conversation.turns.at(-1)?.end?.index === end.index ? again : confirmed(again, readAgain);
}

function readFrom(
  session: Session,
  view: View,
  start: Start,
  saved: SavedReading | undefined,
  until: number | undefined,
): Reading {
  const conversation = new Conversation(
    view,
    start.retention ?? (session.runtime.rewritesInPlace ? ALL_TEXT : usualRetention(view)),
  );
  const result = session.runtime.read(session, {
    wants: { tools: wantsTools(view) },
    emit: (event) => conversation.add(event),
    since: start.since,
    checkpoint: saved?.runtime,
    until,
  });
  const seenCount = result.continuity === 'verified' ? (start.seenCount ?? result.unreadFrom) : result.unreadFrom;
  return { session, conversation, result, seenCount, tally: tallyOf(conversation, saved?.tally, saved?.index) };
}

function isLost({ result }: Reading): boolean {
  return result.continuity !== 'new' && result.continuity !== 'verified';
}

/** The unread replies of a turn that is still open. */
function provisionalItems({ conversation, result }: Reading): Item[] {
  return conversation.items.filter(
    ({ event, turn }) =>
      turn &&
      !turn.end &&
      event.index >= result.unreadFrom &&
      !event.delivered &&
      !(event.kind === 'message' && event.role === 'user'),
  );
}

function identityOf({ event }: Item): string {
  return stringify({ ...event, index: 0, status: undefined });
}

function wantsTools(view: View): boolean {
  return view.includeTools === true || view.includeToolResults === true;
}

function purposeOf(view: View): string {
  return wantsTools(view) ? 'digest with tools' : 'digest';
}
