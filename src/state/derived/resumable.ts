// The parts of a large session's derived record from which a later read goes on. Each has a file of its own, and
// holds while the transcript has done nothing but grow.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { bytesHash } from '../../io/bytes/hash.ts';
import { attempt } from '../../io/failure.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { idOf, revisionOf } from '../../sessions/catalogue.ts';
import type { StateFolders } from '../folders.ts';
import { CacheFile, type RecordPart } from './files.ts';

/** Below this, reading a session again is about as quick as resuming. */
export const RESUMED_FROM_BYTES = 1 << 20;
/** Of a larger transcript only samples are compared, since to compare all would be to read it again. */
export const COMPARED_WHOLE_BYTES = 4 << 20;
const [SAMPLES, SAMPLE_BYTES] = [64, 128];

interface Sealed<Value> {
  revision: string;
  size: number;
  sample: number | undefined;
  value: Value;
}

export function readResumable<Value>(folders: StateFolders, part: RecordPart, session: Session): Value | undefined {
  const sealed = new CacheFile<Sealed<Value>>(folders, part, idOf(session)).read()?.value;
  if (!sealed || sealed.revision === revisionOf(session)) return sealed?.value;
  const hasOnlyGrown = session.size > sealed.size && sealed.sample === (sample(session, sealed.size) ?? NaN);
  return hasOnlyGrown ? sealed.value : undefined;
}

/** `value` must hold no text that is not masked. */
export function saveResumable(folders: StateFolders, part: RecordPart, session: Session, value: unknown): void {
  const { size } = session;
  const sealed: Sealed<unknown> = { revision: revisionOf(session), size, sample: sample(session, size), value };
  new CacheFile(folders, part, idOf(session)).write(sealed);
}

/** A hash of the file's identity, and of its first `size` bytes. Nothing for rows in a database. */
function sample({ path, runtime }: Session, size: number): number | undefined {
  if (runtime.stampOf) return undefined;
  return attempt(() => {
    const file = openSync(path, 'r');
    try {
      const [count, length] = size > COMPARED_WHOLE_BYTES ? [SAMPLES, SAMPLE_BYTES] : [1, size];
      const bytes = Buffer.alloc(count * length);
      for (let at = 0; at < count; at++)
        readSync(file, bytes, at * length, length, Math.floor((at * (size - length)) / (SAMPLES - 1)));
      return bytesHash(bytes, fstatSync(file).ino);
    } finally {
      closeSync(file);
    }
  });
}
