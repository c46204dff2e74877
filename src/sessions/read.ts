import { errorCode, Failure, isExpected } from '../io/failure.ts';
import type { Session } from '../runtimes/runtime.ts';

/** Turns the file system's errors during `read` into a failure that names the transcript. */
export function explainingErrors<T>(session: Session, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof Failure || !isExpected(error)) throw error;
    throw new Failure('TRANSCRIPT_UNREADABLE', `${session.path} cannot be read (${errorCode(error)}).`, {
      hint: 'Check that the file still exists and that you may read it.',
    });
  }
}
