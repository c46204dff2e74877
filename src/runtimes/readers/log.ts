// The one reader of append-only JSONL transcripts.
import { parseObject, type JsonObject } from '../../io/bytes/json.ts';
import { forEachLine, type Line } from '../../io/bytes/lines.ts';
import type { Source } from '../../io/bytes/ranges.ts';
import { salvage } from '../../io/bytes/salvage.ts';
import { isCompressed, withSource } from '../../io/bytes/source.ts';
import { versionOfFiles } from '../../io/files/files.ts';
import { expectBytes } from '../../io/process/v8-tuning.ts';
import type { Damage } from '../events.ts';
import { NeedsHistory, type ReadRequest, type ReadResult } from '../runtime.ts';
import { deferFingerprint, findPlace, fingerprint, type LogFile, type LogPosition, type Mark } from './log-position.ts';

const CR = 13;
const CLOSEST_CHECKPOINTS_BYTES = 16 << 10;

export interface LogFormat<State, Outline> {
  /** Matches where a record may start, to find one that follows a torn record. */
  opening: RegExp;
  /** The little that matters of a line that is surely one record with no dialogue, found without parsing it. */
  outline(line: Line): Outline | undefined;
  /** The line's record without the parts that this read never uses, where that saves time. */
  essenceOf?(outline: Outline, line: Line): JsonObject | undefined;
  decoder(saved: State | undefined): Decoder<State, Outline>;
}

export interface Decoder<State, Outline> {
  beginFile?(file: LogFile): void;
  /** True if skimming would lose something that the request wants. */
  needs(outline: Outline, line: Line): boolean;
  /** Does what `decode` would do with the record that was outlined. */
  skim(outline: Outline, index: number, line: Line): void;
  decode(record: JsonObject, index: number): void;
  /** What a later read needs in order to carry on. Never message text. */
  save(): State;
}

interface Checkpoint<State> {
  position: LogPosition;
  decoder: State;
  /** Of a compressed file that was read to its end. Nothing else shows it unchanged without unpacking all of it. */
  packedVersion?: string;
}

export function readLog<State, Outline>(
  files: LogFile[],
  format: LogFormat<State, Outline>,
  request: ReadRequest,
): ReadResult {
  const saved = request.checkpoint as Checkpoint<State> | undefined;
  const marks = saved ? saved.position.files.slice(0, -1) : [];
  const resumed = saved?.position.files.at(-1);
  if (saved && !(files.length === marks.length + 1 && files.at(-1)?.id === resumed?.id)) throw new NeedsHistory();

  const { path: lastPath = '' } = files.at(-1) ?? {};
  const packedVersion = isCompressed(lastPath) ? versionOfFiles(lastPath) : undefined;
  if (resumed && packedVersion !== undefined && saved?.packedVersion === packedVersion) {
    const { index } = resumed;
    return { nextIndex: index, position: saved.position, checkpoint: saved, continuity: 'verified', unreadFrom: index };
  }

  const decoder = format.decoder(saved?.decoder);
  let tail = '';
  let isAtEnd = false;
  for (const file of files.slice(marks.length)) {
    const mark = { ...(resumed ?? { id: file.id, offset: 0, index: marks.at(-1)?.index ?? 0 }) };
    if (marks.length > 0 && !resumed && isOver(request, mark)) break;
    withSource(
      file.path,
      (source) => {
        if (saved && fingerprint(source, mark.offset) !== saved.position.tail) throw new NeedsHistory();
        if (!saved) decoder.beginFile?.(file);
        if (request.tailBytes) mark.offset = startOfLineAfter(source, source.size - request.tailBytes);
        const offer = () => {
          const [passed, state] = [[...marks, { ...mark }], structuredClone(decoder.save())];
          const hashTail = deferFingerprint(source, mark.offset);
          request.onCheckpoint?.(mark.index, () => ({
            position: { files: passed, tail: hashTail() },
            decoder: state,
          }));
        };
        const to = Math.min(source.size, file.end ?? Infinity);
        const isOffered = request.onCheckpoint && file.path === lastPath;
        decodeLines(source, to, mark, format, decoder, request, isOffered ? spacedOut(mark, to, offer) : undefined);
        if (source.isTorn && !isOver(request, mark))
          request.emit({ kind: 'damage', index: mark.index, reason: 'torn-frame' });
        if (!request.tailBytes && !request.keepsNoPlace) tail = fingerprint(source, mark.offset);
        isAtEnd = file.path === lastPath && !source.isTorn && mark.offset >= source.size;
      },
      request,
    );
    marks.push(mark);
  }

  const position = { files: marks, tail };
  const place = resumed
    ? { continuity: 'verified' as const, unreadFrom: resumed.index }
    : findPlace(request.since, files, marks);
  const checkpoint: Checkpoint<State> = {
    position,
    decoder: decoder.save(),
    packedVersion: isAtEnd ? packedVersion : undefined,
  };
  return { nextIndex: marks.at(-1)?.index ?? 0, position, checkpoint, isTail: Boolean(request.tailBytes), ...place };
}

/** Decodes from `mark` on, and moves it to just after the last record. */
function decodeLines<State, Outline>(
  source: Source,
  to: number,
  mark: Mark,
  format: LogFormat<State, Outline>,
  decoder: Decoder<State, Outline>,
  request: ReadRequest,
  betweenLines?: () => void,
): void {
  const advance = (end: number) => {
    mark.index += 1;
    mark.offset = end;
  };
  const report = (reason: Damage['reason']) => request.emit({ kind: 'damage', index: mark.index, reason });

  const recordOn = (line: Line, outline: Outline | undefined) =>
    (outline !== undefined && format.essenceOf?.(outline, line)) ||
    parseObject(line.bytes.toString(undefined, line.start, line.end));

  if (!request.done) expectBytes(to - mark.offset);
  forEachLine(source, mark.offset, to, (line) => {
    if (isOver(request, mark)) return false;
    if (mark.offset === line.offset) betweenLines?.();
    if (line.state === 'oversize') report('oversize');
    const isWhole = line.state !== 'open';
    if (line.bytes[line.end - 1] === CR) line.end -= 1;
    if (line.end <= line.start) return true;

    const outline = isWhole ? format.outline(line) : undefined;
    const isEnough = outline !== undefined && !request.parseAll && !decoder.needs(outline, line);
    const record = isEnough ? undefined : recordOn(line, request.parseAll ? undefined : outline);
    if (record) {
      if (line.state === 'shortened') report('shortened');
      decoder.decode(record, mark.index);
      advance(line.next);
    } else if (outline !== undefined) {
      // A line that is broken inside still counts, so that indexes do not depend on which lines get parsed.
      if (!isEnough) report('malformed');
      decoder.skim(outline, mark.index, line);
      advance(line.next);
    } else if (line.state === 'shortened') report('oversize');
    else {
      for (const piece of salvage(line.bytes.subarray(line.start, line.end), format.opening)) {
        if (isOver(request, mark)) return false;
        if (piece.record) {
          decoder.decode(piece.record, mark.index);
          advance(line.offset + piece.end);
        } else if (isWhole) report('malformed');
        else break;
      }
    }
    return true;
  });
}

/** Calls `action` more often towards the end, where a checkpoint is of most use. */
function spacedOut(mark: Mark, end: number, action: () => void): () => void {
  let next = 0;
  return () => {
    if (mark.offset < next) return;
    next = mark.offset + Math.max(CLOSEST_CHECKPOINTS_BYTES, (end - mark.offset) / 8);
    action();
  };
}

function startOfLineAfter(source: Source, offset: number): number {
  if (offset <= 0) return 0;
  let start = source.size;
  forEachLine(source, offset, source.size, ({ next }) => {
    start = next;
    return false;
  });
  return start;
}

function isOver({ until, done }: ReadRequest, mark: Mark): boolean {
  return (until !== undefined && mark.index >= until) || (done !== undefined && done());
}

/** Reads a one-file log whose every line is parsed. */
export function readPlainLog<State>(
  path: string,
  opening: RegExp,
  decoderOf: (saved: State | undefined) => Pick<Decoder<State, never>, 'decode' | 'save'>,
  request: ReadRequest,
): ReadResult {
  const decoder = (saved: State | undefined) => Object.assign(decoderOf(saved), { needs: () => true, skim() {} });
  return readLog<State, never>([{ id: '', path }], { opening, outline: () => undefined, decoder }, request);
}
