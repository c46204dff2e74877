// Lines end at LF only. `readline` also splits at U+2028, which is legal inside a JSON string.
import { BUFFER_BYTES, withBuffer } from './buffers.ts';
import { holdsTooManyValues, MAX_LINE_BYTES, shorten } from './long-lines.ts';
import { readRange, type Source } from './ranges.ts';

const LF = 10;
const FIRST_READ_BYTES = 32 << 10;

/** A view into a reused buffer: valid only during the visit. */
export interface Line {
  bytes: Buffer;
  /** Of the same bytes. */
  view: DataView;
  start: number;
  end: number;
  /** Where `start` is in the source. */
  offset: number;
  /** Where the next line starts. */
  next: number;
  /** `open` is a last line with no LF yet. Past a limit, a line is `shortened`, or `oversize` and without its bytes. */
  state: 'whole' | 'open' | 'shortened' | 'oversize';
}

/** Visits each line between two offsets, until `visit` returns false. */
export function forEachLine(source: Source, from: number, to: number, visit: (line: Line) => boolean): void {
  withBuffer((buffer) => readLines(source, from, to, buffer, visit));
}

function readLines(source: Source, from: number, to: number, first: Buffer, visit: (line: Line) => boolean): void {
  let buffer = first;
  const line: Line = { bytes: buffer, view: viewOf(buffer), start: 0, end: 0, offset: 0, next: from, state: 'whole' };
  const offer = (start: number, end: number, next: number, state: Line['state']) => {
    line.state = holdsTooManyValues(line.bytes, start, end) ? 'oversize' : state;
    line.start = start;
    line.end = line.state === 'oversize' ? start : end;
    line.offset = line.next;
    line.next = next;
    return visit(line);
  };

  let kept = 0;
  while (line.next + kept < to) {
    const base = line.next;
    // Reads start small, for those who want only the first lines.
    const step = Math.max(FIRST_READ_BYTES, kept, Math.min(base - from, BUFFER_BYTES));
    const wanted = Math.min(step, buffer.length - kept, to - base - kept);
    const read = source.read(buffer, kept, wanted, base + kept);
    if (read === 0) break;
    const bytes = buffer.subarray(0, kept + read);
    line.bytes = bytes;
    line.view = viewOf(bytes);
    let start = 0;
    for (let end = bytes.indexOf(LF, kept); end >= 0; end = bytes.indexOf(LF, start)) {
      if (!offer(start, end, base + end + 1, 'whole')) return;
      start = end + 1;
    }
    kept = bytes.length - start;
    if (kept === MAX_LINE_BYTES) {
      const long = shorten(source, base, to, buffer);
      if (!long || !offer(0, long.length ?? 0, long.next, long.length ? 'shortened' : 'oversize')) return;
      kept = 0;
    }
    // Memory that is never written to costs nothing, so one long line gets all the room that any can.
    if (kept === buffer.length) buffer = Buffer.allocUnsafe(MAX_LINE_BYTES);
    bytes.copy(buffer, 0, bytes.length - kept);
  }
  if (kept === 0) return;
  line.bytes = buffer.subarray(0, kept);
  line.view = viewOf(line.bytes);
  offer(0, kept, line.next + kept, 'open');
}

/** Visits lines from the last to the first, until `visit` gives a result. Those past a limit are passed over. */
export function findFromEnd<T>(source: Source, visit: (line: Buffer) => T | undefined): T | undefined {
  let isInLongLine = false;
  for (let to = source.size, span = FIRST_READ_BYTES; to > 0;) {
    const from = Math.max(0, to - span);
    const bytes = readRange(source, from, to);
    let end = bytes.length;
    while (end > 0) {
      const start = bytes.lastIndexOf(LF, end - 1) + 1;
      if (start === 0 && from > 0) break;
      const isSkipped = isInLongLine || start === end || holdsTooManyValues(bytes, start, end);
      const found = isSkipped ? undefined : visit(bytes.subarray(start, end));
      if (found !== undefined) return found;
      isInLongLine = false;
      end = start - 1;
    }
    if (from + end < to) to = from + end;
    else if (span < MAX_LINE_BYTES && !isInLongLine) span = Math.min(8 * span, MAX_LINE_BYTES);
    else {
      // The line is past the limit: go on back to its start, without keeping it.
      to = from;
      span = BUFFER_BYTES;
      isInLongLine = true;
    }
  }
  return undefined;
}

/** The line, or its start, with a character for each byte. That is much quicker than decoding it. */
export function latin1Of({ bytes, start, end }: Line, mostBytes = MAX_LINE_BYTES): string {
  return bytes.toString('latin1', start, Math.min(end, start + mostBytes));
}

export function viewOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
