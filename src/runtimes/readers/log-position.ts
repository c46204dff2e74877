// A place in an append-only transcript, and how to find it again once the files have changed.
import { quickHash } from '../../io/bytes/hash.ts';
import { asObjects, isCount } from '../../io/bytes/json.ts';
import { readRange, type Source } from '../../io/bytes/ranges.ts';
import { withSource } from '../../io/bytes/source.ts';
import type { ImportedPosition, Position, ReadResult, Since } from '../runtime.ts';

// Stored positions depend on this length and on `quickHash`.
const FINGERPRINT_BYTES = 4096;

/** One file of a session's history. */
export interface LogFile {
  /** Stays the same when the file moves or is compressed. */
  id: string;
  path: string;
  /** Where the history leaves this file, if before its end. */
  end?: number;
}

/** How far one file was read. `index` counts from the start of the session's history. */
export interface Mark {
  id: string;
  offset: number;
  index: number;
}

export type LogPosition = {
  files: Mark[];
  /** The fingerprint of the bytes just before the last mark. */
  tail: string;
};

type Place = Pick<ReadResult, 'continuity' | 'unreadFrom'>;

export function fingerprint(source: Source, offset: number): string {
  return deferFingerprint(source, offset)();
}

/** Reads the bytes now, and hashes them only if it is called. */
export function deferFingerprint(source: Source, offset: number): () => string {
  const bytes = readRange(source, Math.max(0, offset - FINGERPRINT_BYTES), offset).toString('latin1');
  return () => quickHash(bytes);
}

/** Where `since` falls in a history whose `files` have just been read up to `marks`. */
export function findPlace(since: Since | undefined, files: LogFile[], marks: Mark[]): Place {
  if (!since) return { continuity: 'new', unreadFrom: 0 };
  if ('imported' in since) return findImported(since.imported, files, marks);
  const before = marksOf(since.position);
  for (const [at, old] of before.entries()) {
    const [file, now] = [files[at], marks[at]];
    if (!file || now?.id !== old.id) {
      // A file of its own comes after those it inherits, so a longer history means that a missing one is back.
      const isBranch = !marks.some(({ id }) => id === old.id) && !before.some(({ id }) => id === now?.id);
      return { continuity: isBranch ? 'withdrawn' : 'changed', unreadFrom: marks[at - 1]?.index ?? 0 };
    }
    const isLast = at === before.length - 1;
    if (file.end !== undefined && (file.end < old.offset || (!isLast && now.index !== old.index))) {
      return { continuity: 'withdrawn', unreadFrom: Math.min(old.index, now.index) };
    }
    if (!isLast) continue;
    const continuity = withSource(file.path, (source) => {
      if (source.size < old.offset) return 'shrank';
      return fingerprint(source, old.offset) === since.position.tail && old.index <= now.index ? 'verified' : 'changed';
    });
    return { continuity, unreadFrom: continuity === 'verified' ? old.index : 0 };
  }
  return { continuity: 'changed', unreadFrom: 0 };
}

/** 1.x counted the records of one file, without the history that it inherits. */
function findImported({ index, path }: ImportedPosition, files: LogFile[], marks: Mark[]): Place {
  const stem = (name: string) => name.replace(/^.*[\\/]/, '').replace(/\.zst$/, '');
  const at = files.length === 1 || !path ? files.length - 1 : files.findIndex((file) => stem(file.path) === stem(path));
  const end = marks[at]?.index;
  if (end === undefined) return { continuity: 'changed', unreadFrom: 0 };
  const unreadFrom = index === 0 ? 0 : (marks[at - 1]?.index ?? 0) + index;
  if (unreadFrom <= end) return { continuity: 'verified', unreadFrom };
  return at < files.length - 1 ? { continuity: 'withdrawn', unreadFrom: end } : { continuity: 'shrank', unreadFrom: 0 };
}

function marksOf(position: Position): Mark[] {
  const marks = asObjects(position.files).map(({ id, offset, index }) =>
    typeof id === 'string' && isCount(offset) && isCount(index) ? { id, offset, index } : undefined,
  );
  return marks.every((mark) => mark !== undefined) ? marks : [];
}
