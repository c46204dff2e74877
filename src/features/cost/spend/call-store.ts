// Gives each session's calls: from the cache, from where an earlier read ended, or read by several threads.
import { expectTotalBytes } from '../../../io/process/v8-tuning.ts';
import { RecentMap } from '../../../io/recent-map.ts';
import { RUNTIMES } from '../../../runtimes/index.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import { withPool } from '../../../sessions/pool.ts';
import { readResumable, saveResumable } from '../../../state/derived/resumable.ts';
import { SharedParts } from '../../../state/derived/shared.ts';
import type { Request } from '../../../target/request.ts';
import { sumUpCalls, type CallSums } from './call-sums.ts';
import { CALLS_JOB, callsOf, mayResume, type SessionCalls } from './calls.ts';
import { readKeptCalls } from './kept-spend.ts';

/** With more, their list leaves no room for a worker's heap within 250 MB. */
const MOST_SESSIONS_WITH_WORKERS = 15_000;
const MOST_SESSIONS_HELD = 6000;
const SESSIONS_JUST_READ = 1000;
/** Up to here, warming up is much of the work. So workers start at the other end, where another agent's reader is needed. */
const FEW_SESSIONS = 1000;
/** Counting passes over most bytes, and a worker must warm up afresh. So one pays only for three times the usual input. */
const COUNT_COST = 1 / 3;

export interface CallStore {
  readSums(session: Session): CallSums;
  /** Few sessions are ever asked for these, so only theirs are cached. */
  readCalls(session: Session): SessionCalls;
  /** The same, for one who will not ask again. */
  readCallsOnce(session: Session): SessionCalls;
}

/** `use` should first ask for `expected` in the `order` that it is given. Any session may be asked for, and more than once. */
export function withCallStore<T>(
  { folders, env }: Request,
  expected: Session[],
  use: (store: CallStore, order: Session[]) => T,
): T {
  const savedSums = new SharedParts<CallSums>(folders, 'sums', MOST_SESSIONS_HELD);
  const savedCalls = new SharedParts<SessionCalls>(folders, 'calls', MOST_SESSIONS_HELD);
  const justRead = new RecentMap<Session, SessionCalls>(SESSIONS_JUST_READ);
  const earlier = (session: Session) =>
    mayResume(session) ? readResumable<SessionCalls>(folders, 'calls', session) : undefined;
  const hasTwoEnds = expected.length <= FEW_SESSIONS;
  const byAgent = (a: Session, b: Session) => RUNTIMES.indexOf(a.runtime) - RUNTIMES.indexOf(b.runtime);
  const order = hasTwoEnds ? expected.toSorted(byAgent) : expected;
  const unread = new Set(
    order.filter((session) => !session.keptIn && !savedSums.get(session, session) && !earlier(session)),
  );
  const unreadBytes = [...unread].reduce((sum, { size }) => sum + size, 0);
  const bytes = COUNT_COST * unreadBytes;
  const items = expected.length > MOST_SESSIONS_WITH_WORKERS ? [] : [...unread];
  if (hasTwoEnds) items.reverse();
  const result = withPool(CALLS_JOB, null, { items, bytes, env }, (readAhead) => {
    expectTotalBytes(unreadBytes);
    const readCallsOnce = (session: Session) => {
      const known = session.keptIn ? readKeptCalls(session.keptIn) : justRead.get(session);
      if (known) return known;
      const found = unread.delete(session) ? readAhead(session) : callsOf(session, earlier(session));
      if (found.checkpoint) saveResumable(folders, 'calls', session, found);
      const calls = { ...found, checkpoint: undefined };
      justRead.set(session, calls);
      return calls;
    };
    const readThrough = <Value>(saved: SharedParts<Value>, session: Session, make: () => Value) => {
      if (session.keptIn) return make();
      const known = saved.get(session, session);
      if (known) return known;
      const isResumed = mayResume(session) && !unread.has(session);
      const value = make();
      saved.set(session, session, value, isResumed ? 0 : session.size);
      return value;
    };
    return use(
      {
        readCallsOnce,
        readCalls: (session) => readThrough(savedCalls, session, () => readCallsOnce(session)),
        readSums: (session) => readThrough(savedSums, session, () => sumUpCalls(readCallsOnce(session))),
      },
      order,
    );
  });
  savedSums.save();
  savedCalls.save();
  return result;
}
