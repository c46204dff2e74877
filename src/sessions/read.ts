// The one way in which a session is read.
import { errorCode, Failure, isExpected } from '../io/failure.ts';
import type { SessionEvent, Wants } from '../runtimes/events.ts';
import { NeedsHistory, type ReadRequest, type ReadResult, type Session } from '../runtimes/runtime.ts';
import type { Warning } from '../text/warnings.ts';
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

export interface ReadOptions<State> extends Pick<ReadRequest, 'since' | 'tailBytes' | 'until' | 'parseAll'> {
  checkpoint?: Checkpoint<State>;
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
  { checkpoint: saved, ...range }: ReadOptions<State>,
): SessionRead<Value> {
  const history = new History();
  const fold = startFold(history, saved);
  const result = session.runtime.read(session, {
    ...range,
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
  // Damage after the last record lies beyond the checkpoint, and will be met again.
  const covered = { damage: history.damage.filter((each) => each.index < index), unknown: history.unknown };
  return {
    value: fold.finish(),
    result,
    history,
    warnings: warningsAbout(problems, { records: index, isPart: isTail, isTail }),
    checkpointWith: (state) =>
      runtime === undefined
        ? undefined
        : { state, index, runtime, problems: problemsIn(covered, 0, index, saved?.problems) },
  };
}
