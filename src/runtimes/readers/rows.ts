// The reader of sessions whose rows are updated, re-inserted or deleted. A position says which rows a reader has, and
// not how many: all before a time, and the later ones by key.
import { quickHash } from '../../io/hash.ts';
import { asNumber, asStrings } from '../../io/json.ts';
import { CommonEventWriter } from '../decoding/common-event-writer.ts';
import type { Continuity, Position, ReadRequest, ReadResult, Session } from '../runtime.ts';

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

/** `openFrom` is the order of the earliest row that is not finished, and so is not among `rows` yet. */
export function readRows(session: Session, rows: StoredRow[], request: ReadRequest, openFrom = Infinity): ReadResult {
  const hashes = rows.map(({ key }) => (key === undefined ? undefined : quickHash(key)));
  const since = request.since && 'position' in request.since ? request.since.position : undefined;
  const { continuity, wasRead } = since ? findPlace(since, rows, hashes) : { continuity: 'new' as const, wasRead: [] };
  const end = Math.min(rows.length, request.until ?? Infinity);

  const out = new CommonEventWriter(session, {
    ...request,
    emit: (event) => request.emit(wasRead[event.index] ? { ...event, delivered: true } : event),
  });
  for (const [index, row] of rows.slice(0, end).entries()) {
    if (request.done?.()) break;
    out.locate(index, row.time);
    row.decode(out);
  }

  const before = Math.min(openFrom, rows[Math.max(0, end - KEYED_ROWS)]?.order ?? 0);
  const isCovered = (index: number) => index < end || wasRead[index] === true;
  const covered = hashes.filter((hash, index) => hash && isCovered(index));
  const keys = hashes.filter((hash, index) => hash && isCovered(index) && (rows[index]?.order ?? 0) >= before);
  const firstUnread = hashes.findIndex((hash, index) => hash && !wasRead[index]);
  const readUpTo = firstUnread < 0 ? end : Math.min(firstUnread, end);
  return {
    nextIndex: end,
    position: { before, keys, count: covered.length, hash: hashOf(covered) },
    continuity,
    unreadFrom: continuity === 'new' || continuity === 'changed' ? 0 : readUpTo,
  };
}

function findPlace(
  position: Position,
  rows: StoredRow[],
  hashes: (string | undefined)[],
): { continuity: Continuity; wasRead: boolean[] } {
  const before = asNumber(position.before);
  const count = asNumber(position.count);
  const keys = new Set(asStrings(position.keys));
  if (before === undefined || count === undefined) return { continuity: 'changed', wasRead: [] };
  const wasRead = rows.map(({ order }, index) => order < before || keys.has(hashes[index] ?? ''));
  const read = hashes.filter((hash, index) => hash && wasRead[index]);
  if (read.length < count) return { continuity: 'withdrawn', wasRead };
  // Otherwise a row has appeared in the past, as after a step of the clock, and must not be missed.
  return hashOf(read) === position.hash ? { continuity: 'verified', wasRead } : { continuity: 'changed', wasRead: [] };
}

function hashOf(hashes: (string | undefined)[]): string {
  return quickHash(hashes.toSorted().join());
}
