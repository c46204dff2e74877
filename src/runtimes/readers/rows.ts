// The reader of sessions whose rows are updated, re-inserted or deleted. A position says which rows a reader has, and
// not how many: all before a time, and the later ones by key.
import { quickHash } from '../../io/bytes/hash.ts';
import { asNumber, asStrings } from '../../io/bytes/json.ts';
import { expectBytes } from '../../io/process/v8-tuning.ts';
import { CommonEventWriter } from '../decoding/common-event-writer.ts';
import {
  NeedsHistory,
  type Continuity,
  type Position,
  type ReadRequest,
  type ReadResult,
  type Session,
} from '../runtime.ts';

/** A row can still appear among this many of the latest without counting as a change of history. */
const KEYED_ROWS = 16;

export interface StoredRow {
  /** Stays the same through every rewrite. Absent for a row that holds nothing to deliver. */
  key?: string;
  /** What the rows are sorted by. */
  order: number;
  /** In epoch ms or ISO 8601. */
  time: unknown;
  decode(out: CommonEventWriter): void;
}

export interface StoredRows {
  /** Loads them one at a time, so that a session need not fit in memory. */
  each(): Iterable<StoredRow>;
  /** The order of the earliest row that is not finished, and so is not among them yet. */
  openFrom?: number;
}

interface RowMark {
  order: number;
  hash: string | undefined;
}

/** Says that all of this version was read. */
interface Checkpoint {
  version: string;
  nextIndex: number;
  position: Position;
}

/** `version` changes whenever the rows do. While it stays, a read from a checkpoint loads nothing. */
export function readRows(
  session: Session,
  request: ReadRequest,
  version: string | undefined,
  open: () => StoredRows,
): ReadResult {
  const saved = request.checkpoint as Checkpoint | undefined;
  if (saved) {
    const { nextIndex, position } = saved;
    if (version === undefined || saved.version !== version || (request.until ?? Infinity) < nextIndex)
      throw new NeedsHistory();
    return { nextIndex, position, checkpoint: saved, continuity: 'verified', unreadFrom: nextIndex };
  }

  if (!request.done) expectBytes(request.tailBytes ?? session.size);
  const { each, openFrom = Infinity } = open();
  const since = request.since && 'position' in request.since ? request.since.position : undefined;
  const marks = since ? Array.from(each(), markOf) : [];
  const { continuity, wasRead } = since ? findPlace(since, marks) : { continuity: 'new' as const, wasRead: [] };
  const out = new CommonEventWriter(session, {
    ...request,
    emit: (event) => request.emit(wasRead[event.index] ? { ...event, delivered: true } : event),
  });
  let end = 0;
  let isWhole = !request.tailBytes;
  for (const row of each()) {
    if (end >= (request.until ?? Infinity) || request.done?.()) {
      isWhole = false;
      break;
    }
    marks[end] ??= markOf(row);
    out.locate(end++, row.time);
    row.decode(out);
  }

  const before = Math.min(openFrom, marks[Math.max(0, end - KEYED_ROWS)]?.order ?? 0);
  const covered = marks.filter(({ hash }, index) => hash && (index < end || wasRead[index] === true));
  const keys = covered.filter(({ order }) => order >= before).map(({ hash }) => hash);
  const position = { before, keys, count: covered.length, hash: hashOf(covered) };
  const firstUnread = marks.findIndex(({ hash }, index) => hash && !wasRead[index]);
  const readUpTo = firstUnread < 0 ? end : Math.min(firstUnread, end);
  return {
    nextIndex: end,
    position,
    checkpoint:
      isWhole && version !== undefined ? ({ version, nextIndex: end, position } satisfies Checkpoint) : undefined,
    continuity,
    unreadFrom: continuity === 'new' || continuity === 'changed' ? 0 : readUpTo,
  };
}

function markOf({ key, order }: StoredRow): RowMark {
  return { order, hash: key === undefined ? undefined : quickHash(key) };
}

function findPlace(position: Position, marks: RowMark[]): { continuity: Continuity; wasRead: boolean[] } {
  const before = asNumber(position.before);
  const count = asNumber(position.count);
  const keys = new Set(asStrings(position.keys));
  if (before === undefined || count === undefined) return { continuity: 'changed', wasRead: [] };
  const wasRead = marks.map(({ order, hash }) => order < before || keys.has(hash ?? ''));
  const read = marks.filter(({ hash }, index) => hash && wasRead[index]);
  if (read.length < count) return { continuity: 'withdrawn', wasRead };
  // Otherwise a row has appeared in the past, as after a step of the clock, and must not be missed.
  return hashOf(read) === position.hash ? { continuity: 'verified', wasRead } : { continuity: 'changed', wasRead: [] };
}

function hashOf(marks: RowMark[]): string {
  return quickHash(
    marks
      .map(({ hash }) => hash)
      .sort()
      .join(),
  );
}
