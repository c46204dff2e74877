// Gives each session's calls: from the cache, from where an earlier read ended, or read by several threads.
import { expectTotalBytes } from '../../../io/process/v8-tuning.ts';
import { RecentMap } from '../../../io/recent-map.ts';
import { RUNTIMES } from '../../../runtimes/index.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import { withPool } from '../../../sessions/pool.ts';
import { readResumable, saveResumable } from '../../../state/derived/resumable.ts';
import { SharedParts } from '../../../state/derived/shared.ts';
import type { StateFolders } from '../../../state/folders.ts';
import type { Request } from '../../../target/request.ts';
import { sumUpCalls, type CallSums } from './call-sums.ts';
import { CALLS_JOB, callsOf, mayResume, type SessionCalls } from './calls.ts';
import { readKeptCalls } from './kept-spend.ts';

/** With more, their list leaves room within 250 MB for only one worker, and for few calls. */
const MANY_SESSIONS = 15_000;
/** How many sessions' sums stay in memory, and the calls of how many that were just read. */
const HELD = { sums: 6000, justRead: 1000 };
const HELD_OF_MANY = { sums: 1500, justRead: 200 };
/** Up to here, warming up is much of the work. So workers start at the other end, where another agent's reader is needed. */
const FEW_SESSIONS = 1000;
/** Counting passes over most bytes, and a worker must warm up afresh. So one pays only for three times the usual input. */
const COUNT_COST = 1 / 3;

/** `use` should first ask for `expected` in the `order` that it is given. Any session may be asked for, and more than once. */
export function withCallStore<T>(
  { folders, env }: Request,
  expected: Session[],
  use: (store: CallStore, order: Session[]) => T,
): T {
  const isMany = expected.length > MANY_SESSIONS;
  const store = new CallStore(folders, isMany ? HELD_OF_MANY : HELD);
  const isFew = expected.length <= FEW_SESSIONS;
  const order = isFew ? expected.toSorted(byAgent) : expected;
  const unread = order.filter((session) => !store.knows(session));
  const unreadBytes = unread.reduce((sum, { size }) => sum + size, 0);
  const mostThreads = isMany ? 2 : undefined;
  const workload = { items: isFew ? unread.toReversed() : unread, bytes: COUNT_COST * unreadBytes, env, mostThreads };
  const result = withPool(CALLS_JOB, null, workload, (readAhead) => {
    expectTotalBytes(unreadBytes);
    store.expect(unread, readAhead);
    return use(store, order);
  });
  store.save();
  return result;
}

function byAgent(one: Session, other: Session): number {
  return RUNTIMES.indexOf(one.runtime) - RUNTIMES.indexOf(other.runtime);
}

export class CallStore {
  private readonly folders: StateFolders;
  private readonly sums: SharedParts<CallSums>;
  private readonly calls: SharedParts<SessionCalls>;
  private readonly justRead: RecentMap<Session, SessionCalls>;
  private unread = new Set<Session>();
  private readAhead: (session: Session) => SessionCalls = callsOf;

  constructor(folders: StateFolders, held: typeof HELD) {
    this.folders = folders;
    this.sums = new SharedParts(folders, 'calls', held.sums);
    this.calls = new SharedParts(folders, 'single-calls', held.sums);
    this.justRead = new RecentMap(held.justRead);
  }

  /** True if little or nothing of its transcript has to be read. */
  knows(session: Session): boolean {
    return Boolean(session.keptIn ?? this.sums.get(session, session) ?? this.findEarlier(session));
  }

  expect(unread: Session[], readAhead: CallStore['readAhead']): void {
    this.unread = new Set(unread);
    this.readAhead = readAhead;
  }

  readSums(session: Session): CallSums {
    return this.readThrough(this.sums, session, sumUpCalls);
  }

  /** Few sessions are ever asked for these, and only theirs are cached. */
  readCalls(session: Session): SessionCalls {
    return this.readThrough(this.calls, session, (calls) => calls);
  }

  /** The same, without adding them to the cache. */
  readCallsOnce(session: Session): SessionCalls {
    const known = this.justRead.get(session);
    if (known) return known;
    const calls = session.keptIn ? readKeptCalls(session.keptIn) : this.readTranscript(session);
    this.justRead.set(session, calls);
    return calls;
  }

  save(): void {
    this.sums.save();
    this.calls.save();
  }

  private readThrough<Value>(cache: SharedParts<Value>, session: Session, make: (calls: SessionCalls) => Value): Value {
    if (session.keptIn) return make(this.readCallsOnce(session));
    const saved = cache.get(session, session);
    if (saved) return saved;
    const isResumed = mayResume(session) && !this.unread.has(session);
    const value = make(this.readCallsOnce(session));
    cache.set(session, session, value, isResumed ? 0 : session.size);
    return value;
  }

  private readTranscript(session: Session): SessionCalls {
    const found = this.unread.delete(session) ? this.readAhead(session) : callsOf(session, this.findEarlier(session));
    if (found.checkpoint) saveResumable(this.folders, 'single-calls', session, found);
    return { ...found, checkpoint: undefined };
  }

  private findEarlier(session: Session): SessionCalls | undefined {
    return mayResume(session) ? readResumable(this.folders, 'single-calls', session) : undefined;
  }
}
