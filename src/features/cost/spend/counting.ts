import { errorMessage, isExpected } from '../../../io/failure.ts';
import { groupedBy } from '../../../io/groups.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import { idOf } from '../../../sessions/catalogue.ts';
import { withPool } from '../../../sessions/pool.ts';
import { namingSession } from '../../../sessions/problems.ts';
import type { Request } from '../../../target/request.ts';
import { CALLS_JOB, identityOf, uncachedBytesOf, type PaidCall, type SessionCalls } from './calls.ts';

// Counts the calls of many sessions, each call once.

export interface CountedCalls {
  /** The id of the session or subagent that made them. */
  id: string;
  calls: PaidCall[];
}

/** `sessions` are all that have a transcript, in the order in which they will be taken. */
export function withCounter<T>({ folders, env }: Request, sessions: Session[], use: (counter: CallCounter) => T): T {
  const bytes = sessions.reduce((sum, session) => sum + uncachedBytesOf(folders, session), 0);
  return withPool(CALLS_JOB, { primary: folders.primary }, { items: sessions, bytes, env }, (callsOf) =>
    use(new CallCounter(sessions, callsOf)),
  );
}

export class CallCounter {
  readonly warnings: string[] = [];
  /** Sessions whose transcripts record no usage at all. */
  readonly unmetered: Session[] = [];
  private readonly seen = new Set<string>();
  private readonly callsOf: (session: Session) => SessionCalls;
  private readonly withFiles: Set<string>;

  /** What a parent tells of a subagent that is among `sessions` is left out. */
  constructor(sessions: Session[], callsOf: (session: Session) => SessionCalls) {
    this.callsOf = callsOf;
    this.withFiles = new Set(sessions.map(idOf));
  }

  /** Its own calls first, and then those of each subagent that only it tells of. A call that was taken before is not. */
  take(session: Session): CountedCalls[] {
    const { runtime } = session;
    const fresh = this.read(session).filter((call) => {
      if (call.subagent && this.withFiles.has(idOf({ runtime, sessionId: call.subagent }))) return false;
      const { size } = this.seen;
      return this.seen.add(identityOf(call)).size > size;
    });
    const byMaker = groupedBy(fresh, ({ subagent = session.sessionId }) => subagent);
    return [...new Set([session.sessionId, ...byMaker.keys()])].map((sessionId) => ({
      id: idOf({ runtime, sessionId }),
      calls: byMaker.get(sessionId) ?? [],
    }));
  }

  private read(session: Session): PaidCall[] {
    try {
      const { calls, hasUsage, warnings } = this.callsOf(session);
      this.warnings.push(...namingSession(session, warnings));
      if (!hasUsage) this.unmetered.push(session);
      return calls;
    } catch (error) {
      if (!isExpected(error)) throw error;
      this.warnings.push(`${idOf(session)} is not counted: ${errorMessage(error)}`);
      return [];
    }
  }
}
