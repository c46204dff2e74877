// Counts the calls of many sessions: each call once, and for the session that made it.
import type { Period } from '../../../commands/period.ts';
import { errorMessage, isExpected } from '../../../io/failure.ts';
import { groupedBy } from '../../../io/groups.ts';
import { lazy } from '../../../io/lazy.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import { idOf } from '../../../sessions/catalogue.ts';
import { namingSession } from '../../../sessions/problems.ts';
import type { Request } from '../../../target/request.ts';
import { withCallStore, type CallStore } from './call-store.ts';
import { sumUpCalls, unpackSums, type CallSums } from './call-sums.ts';
import type { SessionCalls } from './calls.ts';
import type { KeptSpend } from './kept-spend.ts';
import { Makers } from './makers.ts';
import { adoptOrphans, identifyCopy, type Fork, type HeldCalls } from './orphans.ts';
import { isEmpty, listIdentities, packed, unpacked, type CallTest, type PaidCall } from './paid-calls.ts';

const NO_CALLS: SessionCalls = {
  calls: packed([]),
  copies: packed([]),
  delegatedAt: [],
  warnings: [],
  checkpoint: undefined,
};

export type Progress = (done: number, total: number) => void;

export interface CountedCalls {
  /** The id of the session or subagent that made them. */
  id: string;
  calls: PaidCall[];
}

export interface CountedSession {
  /** Its own calls first, and then those of each subagent that only it tells of. */
  parts: CountedCalls[];
  /** When it asked for a subagent, in epoch ms. */
  delegatedAt: number[];
}

/** `sessions` are all that will be taken, and any others that may hold the same calls with no mark. */
export function withCounter<T>(
  request: Request,
  sessions: Session[],
  use: (counter: CallCounter) => T,
  progress?: Progress,
  kept?: KeptSpend,
): T {
  return withCallStore(request, sessions, (store, order) =>
    use(new CallCounter(request, order, store, progress, kept)),
  );
}

export class CallCounter {
  /** Of the sessions that were taken. */
  readonly warnings = new Map<Session, string[]>();
  /** Sessions whose transcripts record no usage at all. */
  readonly unmetered: Session[] = [];
  /** By the id of each fork that was taken: the time of the last call that counts for another, in epoch ms. */
  readonly copiedUntil = new Map<string, number>();
  private readonly store: CallStore;
  /** Why a session could not be read. */
  private readonly problems = new Map<Session, string>();
  private readonly withFiles: () => Set<string>;
  private readonly makers = new Makers((session) => this.read(session).calls);
  private readonly goneMakers = new Makers((session) => this.read(session).calls);
  private readonly adoptedByPresent = new Set<number>();
  private readonly adopted: Map<Session, Set<number>>;

  constructor(request: Request, sessions: Session[], store: CallStore, progress?: Progress, kept?: KeptSpend) {
    this.store = store;
    this.withFiles = lazy(() => new Set(sessions.map(idOf)));
    const forks = new Map<Session, PaidCall[]>();
    for (const [done, session] of sessions.entries()) {
      progress?.(done, sessions.length);
      const found = this.readSums(session);
      kept?.keep(session, () => store.readCallsOnce(session));
      const isCountedHere = this.makeCountTest(session);
      const makers = session.keptIn ? this.goneMakers : this.makers;
      const identities = found.sums.terms.every(isCountedHere)
        ? found.identities
        : listIdentities(this.readCalls(session).calls, isCountedHere);
      makers.note(session, identities);
      const copies = unpacked(found.copies, isCountedHere);
      if (copies.length > 0 && !session.subagent) forks.set(session, copies);
    }
    const unmatched = [...forks].flatMap(([session, copies]): Fork[] => {
      const left = copies.filter(({ identity }) => !this.makers.has(identity));
      return left.length > 0 ? [[session, left]] : [];
    });
    // Transcripts are counted as if nothing were kept, so that `cost` and `recap` agree. What is kept adds the rest.
    const present = unmatched.filter(([{ keptIn }]) => !keptIn);
    const gone = unmatched.filter(([{ keptIn }]) => keptIn);
    const readHeld = (session: Session) => this.read(session);
    this.adopted = new Map([
      ...adoptOrphans(request, present, readHeld),
      ...adoptOrphans(request, gone, readHeld, kept),
    ]);
    for (const [session, copies] of present)
      for (const copy of copies.filter(({ key }) => this.adopted.get(session)?.has(key)))
        this.adoptedByPresent.add(identifyCopy(session.runtime, copy));
  }

  /** With `period`, calls in it that are alike may come as one. */
  take(session: Session, period?: Period): CountedSession {
    const makers = session.keptIn ? this.goneMakers : this.makers;
    const hasMadeAll = !session.keptIn && !makers.sharesCalls(session);
    const found = this.readSums(session);
    const isCountedHere = this.makeCountTest(session);
    const summed = hasMadeAll && period ? unpackSums(found, isCountedHere, period) : undefined;
    const calls = summed ?? unpacked(this.readCalls(session).calls, isCountedHere);
    const copies = unpacked(found.copies, isCountedHere);
    const problem = this.problems.get(session);
    if (problem || found.warnings.length > 0)
      this.warnings.set(session, problem ? [problem] : namingSession(session, found.warnings));
    if (!problem && isEmpty(found.sums) && isEmpty(found.copies)) this.unmetered.push(session);

    const isAdopted = ({ key }: PaidCall) => this.adopted.get(session)?.has(key) === true;
    const isMade = ({ identity }: PaidCall) => makers.isMaker(session, identity);
    const made = makers.sharesCalls(session) ? calls.filter(isMade) : calls;
    // A thread that was reverted inherits from its own earlier file.
    const lastCopy =
      (made.length < calls.length ? calls.findLast((call) => !isMade(call)) : undefined) ??
      copies.findLast((copy) => !isAdopted(copy) && copy.origin !== session.sessionId);
    const copiedUntil = lastCopy?.at ?? -Infinity;
    if (lastCopy) this.copiedUntil.set(idOf(session), copiedUntil);

    const held = copies.length > 0 ? copies.filter(isAdopted).concat(made) : made;
    const own = session.keptIn ? held.filter((call) => !this.isInTranscript(session, call)) : held;
    return {
      parts: splitByMaker(session, own),
      delegatedAt: found.delegatedAt.filter((at) => at > copiedUntil).map((at) => at || session.mtimeMs),
    };
  }

  private isInTranscript({ runtime }: Session, call: PaidCall): boolean {
    const { makers, adoptedByPresent } = this;
    return (
      makers.has(call.identity) || (adoptedByPresent.size > 0 && adoptedByPresent.has(identifyCopy(runtime, call)))
    );
  }

  private read(session: Session): HeldCalls {
    const { calls, copies } = this.readCalls(session);
    const isCountedHere = this.makeCountTest(session);
    return { calls: unpacked(calls, isCountedHere), copies: unpacked(copies, isCountedHere) };
  }

  private readSums(session: Session): CallSums {
    return this.tryToRead(session, () => this.store.readSums(session)) ?? sumUpCalls(NO_CALLS);
  }

  private readCalls(session: Session): SessionCalls {
    return this.tryToRead(session, () => this.store.readCalls(session)) ?? NO_CALLS;
  }

  private tryToRead<Value>(session: Session, read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      if (!isExpected(error)) throw error;
      return void this.problems.set(session, `${idOf(session)} is not counted: ${errorMessage(error)}`);
    }
  }

  /** What a parent tells of a subagent whose own transcript is counted is left out. */
  private makeCountTest({ runtime }: Session): CallTest {
    return ({ subagent }) => !subagent || !this.withFiles().has(idOf({ runtime, sessionId: subagent }));
  }
}

function splitByMaker(session: Session, calls: PaidCall[]): CountedCalls[] {
  if (!calls.some(({ subagent }) => subagent)) return [{ id: idOf(session), calls }];
  const { runtime, sessionId } = session;
  const byMaker = groupedBy(calls, ({ subagent = sessionId }) => subagent);
  return [...new Set([sessionId, ...byMaker.keys()])].map((maker) => ({
    id: idOf({ runtime, sessionId: maker }),
    calls: byMaker.get(maker) ?? [],
  }));
}
