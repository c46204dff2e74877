// The one way in which a session is read.
import { errorCode, Failure, isExpected } from '../io/failure.ts';
import type { SessionEvent, Wants } from '../runtimes/events.ts';
import { NeedsHistory, type ReadRequest, type ReadResult, type Session } from '../runtimes/runtime.ts';
import { warningsWith, type Warning } from '../text/warnings.ts';
import { History } from './history.ts';
import { problemsIn, warningsAbout, type Problems } from './problems.ts';

/** Makes one value of a session's events. */
export interface Fold<Value> {
  wants: Wants;
  add(event: SessionEvent): void;
  /** Ends the read early. A later rewind is then not seen. */
  isDone?(): boolean;
  finish(): Value;
}

/** Called again, with nothing saved, if the read has to start over. `history` fills as the read goes on. */
export type StartFold<Value, State> = (history: History, saved: Checkpoint<State> | undefined) => Fold<Value>;

/** Lets a later read with the same fold start where this one ended. It holds no text of the session. */
export interface Checkpoint<State> {
  state: State;
  /** The first record that it does not cover. */
  index: number;
  runtime: unknown;
  problems: Problems;
}

export interface ReadOptions<State> extends Pick<
  ReadRequest,
  'since' | 'tailBytes' | 'until' | 'parseAll' | 'keepsNoPlace'
> {
  checkpoint?: Checkpoint<State>;
  /** Makes `checkpointBefore` work. */
  notesCheckpoints?: boolean;
}

export interface SessionRead<Value> {
  value: Value;
  result: ReadResult;
  /** Of the records that this read decoded. */
  history: History;
  /** Of all records, also those before the checkpoint. */
  warnings: Warning[];
  /** Nothing where the runtime cannot resume. */
  checkpointWith<State>(state: State): Checkpoint<State> | undefined;
  /** The same for a place on the way, at this record or soon before. Nothing if a rewind came after it. */
  checkpointBefore<State>(record: number, state: State): Checkpoint<State> | undefined;
}

export function readSession<Value, State = never>(
  session: Session,
  startFold: StartFold<Value, State>,
  options: ReadOptions<State> = {},
): SessionRead<Value> {
  try {
    return readOnce(session, startFold, options);
  } catch (error) {
    if (error instanceof NeedsHistory && options.checkpoint)
      return readSession(session, startFold, { ...options, checkpoint: undefined });
    if (error instanceof Failure || !isExpected(error)) throw error;
    throw new Failure('TRANSCRIPT_UNREADABLE', `${session.path} cannot be read (${errorCode(error)}).`, {
      hint: 'Check that the file still exists and that you may read it.',
    });
  }
}

function readOnce<Value, State>(
  session: Session,
  startFold: StartFold<Value, State>,
  { checkpoint: saved, notesCheckpoints, ...range }: ReadOptions<State>,
): SessionRead<Value> {
  const history = new History();
  const fold = startFold(history, saved);
  const passed: [index: number, make: () => unknown][] = [];
  const result = session.runtime.read(session, {
    ...range,
    onCheckpoint: notesCheckpoints ? (...place) => void passed.push(place) : undefined,
    wants: fold.wants,
    checkpoint: saved?.runtime,
    done: fold.isDone?.bind(fold),
    emit(event) {
      history.note(event);
      fold.add(event);
    },
  });
  const { nextIndex: index, checkpoint: runtime, isTail = false } = result;
  const problems = problemsIn(history, 0, index, saved?.problems);
  const checkpointAt = <Kept>(next: number, place: unknown, state: Kept): Checkpoint<Kept> | undefined => {
    if (place === undefined) return undefined;
    // Damage after the last record lies beyond the checkpoint, and will be met again.
    const covered = { damage: history.damage.filter((each) => each.index < next), unknown: history.unknown };
    return { state, index: next, runtime: place, problems: problemsIn(covered, 0, next, saved?.problems) };
  };
  return {
    value: fold.finish(),
    result,
    history,
    warnings: [
      ...warningsAbout(problems, { records: index, isPart: isTail, isTail }),
      ...warningsWith('missing-results', result.missingResults),
    ],
    checkpointWith: (state) => checkpointAt(index, runtime, state),
    checkpointBefore(record, state) {
      const [next = 0, make] = passed.findLast(([at]) => at <= record && at > (history.rewoundAt ?? -1)) ?? [];
      return checkpointAt(next, make?.(), state);
    },
  };
}
