// Gives each session's calls: from the cache, from where an earlier read ended, or read by several threads.
import { expectTotalBytes } from '../../../io/process/v8-tuning.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import { withPool } from '../../../sessions/pool.ts';
import { readResumable, saveResumable } from '../../../state/derived/resumable.ts';
import { SharedParts } from '../../../state/derived/shared.ts';
import type { Request } from '../../../target/request.ts';
import { CALLS_JOB, callsOf, mayResume, type SessionCalls } from './calls.ts';
import { readKeptCalls } from './kept-spend.ts';

/** With more, their list leaves no room for a worker's heap within 250 MB. */
const MOST_SESSIONS_WITH_WORKERS = 15_000;
const MOST_SESSIONS_HELD = 6000;
/** Counting passes over most bytes, and a worker must warm up afresh. So one pays only for five times the usual input. */
const COUNT_COST = 1 / 5;

export type ReadCalls = (session: Session) => SessionCalls;

/** `expected` are read ahead, in their order. Any session may be asked for, and more than once. */
export function withCallStore<T>({ folders, env }: Request, expected: Session[], use: (read: ReadCalls) => T): T {
  const cache = new SharedParts<SessionCalls>(folders, 'calls', MOST_SESSIONS_HELD);
  const earlier = (session: Session) =>
    mayResume(session) ? readResumable<SessionCalls>(folders, 'calls', session) : undefined;
  const unread = new Set(
    expected.filter((session) => !session.keptIn && !cache.get(session, session) && !earlier(session)),
  );
  const unreadBytes = [...unread].reduce((sum, { size }) => sum + size, 0);
  expectTotalBytes(unreadBytes);
  const bytes = COUNT_COST * unreadBytes;
  const items = expected.length > MOST_SESSIONS_WITH_WORKERS ? [] : [...unread];
  const result = withPool(CALLS_JOB, null, { items, bytes, env }, (readAhead) =>
    use((session) => {
      if (session.keptIn) return readKeptCalls(session.keptIn);
      const saved = cache.get(session, session);
      if (saved) return saved;
      const isReadAhead = unread.delete(session);
      const before = isReadAhead ? undefined : earlier(session);
      const found = isReadAhead ? readAhead(session) : callsOf(session, before);
      if (found.checkpoint) saveResumable(folders, 'calls', session, found);
      cache.set(session, session, { ...found, checkpoint: undefined }, before ? 0 : session.size);
      return found;
    }),
  );
  cache.save();
  return result;
}
