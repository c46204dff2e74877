// A zstd file is a series of frames. Node 22 unpacks only the first, and takes a cut-off one for whole.
import { errorCode, errorMessage, Failure } from '../failure.ts';
import { expectBytes } from '../process/v8-tuning.ts';
import { readRange, type Source } from './ranges.ts';

/** A frame is unpacked whole. */
const MAX_FRAME_BYTES = 1 << 30;
const MAX_UNPACKED_BYTES = 4 * MAX_FRAME_BYTES;
/** Frames past this much are unpacked again when they are read. */
const KEPT_BYTES = 8 << 20;
const WINDOW_BYTES = 256 << 10;
const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);

/** Keeps a file full of false starts from taking quadratic time. */
const MAX_BAD_FRAMES = 32;

interface Frame {
  packedFrom: number;
  packedTo: number;
  /** In the unpacked bytes. */
  from: number;
  to: number;
  bytes: Buffer | undefined;
}

/** What a compressed file holds. With `tailBytes`, only the frames that hold that much of the packed end. */
export function unpacked(file: Source, path: string, tailBytes = Infinity): Source {
  const packed = new PackedFile(file, path);
  const { frames, isTorn } = framesOf(packed, tailBytes);
  let current: { at: number; bytes?: Buffer } = { at: 0 };
  const read: Source['read'] = (into, start, length, offset) => {
    let at = offset < (frames[current.at]?.from ?? 0) ? 0 : current.at;
    let filled = 0;
    for (let frame = frames[at]; frame && filled < length; frame = frames[++at]) {
      if (frame.to <= offset + filled) continue;
      const bytes =
        frame.bytes ??
        (at === current.at ? current.bytes : undefined) ??
        packed.unpack(frame.packedFrom, frame.packedTo);
      current = { at, bytes };
      const from = offset + filled - frame.from;
      filled += bytes.copy(into, start + filled, from, from + length - filled);
    }
    return filled;
  };
  return { size: frames.at(-1)?.to ?? 0, isTorn, read };
}

/** `isTorn`: a frame was cut off or damaged. Those around it are there. */
function framesOf(packed: PackedFile, tailBytes: number): { frames: Frame[]; isTorn: boolean } {
  const frames: Frame[] = [];
  const causes: string[] = [];
  let size = 0;
  for (let at = 0; at >= 0 && at < packed.size && causes.length < MAX_BAD_FRAMES;) {
    const end = packed.endOfFrame(at);
    try {
      // Bytes of the next frame would pass for the rest of this one.
      if (end > packed.size && packed.nextFrameAfter(at) >= 0) throw new Error('a frame is cut off');
      if (end > packed.size) causes.push('its last frame is cut off');
      if (end > packed.size - tailBytes) {
        const bytes = packed.unpack(at, end);
        const isKept = size < KEPT_BYTES;
        frames.push({
          packedFrom: at,
          packedTo: end,
          from: size,
          to: size + bytes.length,
          bytes: isKept ? bytes : undefined,
        });
        size += bytes.length;
        // Each frame leaves several times its size as garbage.
        expectBytes(4 * size);
      }
      at = end;
    } catch (error) {
      if (error instanceof Failure) throw error;
      causes.push(errorMessage(error));
      at = packed.nextFrameAfter(at);
    }
    if (size > MAX_UNPACKED_BYTES) throw unreadable(packed.path, 'it holds more than 4 GiB');
  }
  if (causes[0] && size === 0) throw unreadable(packed.path, causes[0]);
  return { frames, isTorn: causes.length > 0 };
}

class PackedFile {
  readonly size: number;
  readonly path: string;
  private readonly file: Source;
  private readonly zlib = process.getBuiltinModule('node:zlib');
  private window: { from: number; bytes: Buffer } = { from: 0, bytes: Buffer.alloc(0) };

  constructor(file: Source, path: string) {
    this.file = file;
    this.size = file.size;
    this.path = path;
    if (typeof this.zlib.zstdDecompressSync === 'function') return;
    throw new Failure('ZSTD_UNAVAILABLE', `${path} is compressed, and Node ${process.versions.node} has no zstd.`, {
      hint: 'Use Node 22.15 or later.',
    });
  }

  unpack(from: number, to: number): Buffer {
    const bytes = this.bytes(from, to);
    // Most frames are small, and each result holds on to a whole chunk.
    const chunkSize = Math.min(Math.max(4 * bytes.length, 1024), 1 << 20);
    const options = { chunkSize, maxOutputLength: MAX_FRAME_BYTES, finishFlush: this.zlib.constants.ZSTD_e_flush };
    try {
      return this.zlib.zstdDecompressSync(bytes, options);
    } catch (error) {
      throw errorCode(error) === 'ERR_BUFFER_TOO_LARGE'
        ? unreadable(this.path, 'one frame holds more than 1 GiB')
        : error;
    }
  }

  /** By the headers of the frame and its blocks, as in RFC 8878. Infinity if the bytes end first. */
  endOfFrame(from: number): number {
    const head = this.bytes(from, from + 8);
    if (head.length < 8) return Infinity;
    const isSkippable = head.readUInt32LE(0) >>> 4 === 0x184d2a5;
    if (isSkippable) return from + 8 + head.readUInt32LE(4);
    const flags = head.readUInt8(4);
    const isOneSegment = (flags & 32) > 0;
    const sizeBytes = flags >> 6 === 0 ? Number(isOneSegment) : 1 << (flags >> 6);
    const windowBytes = isOneSegment ? 0 : 1;
    const dictionaryBytes = (1 << (flags & 3)) >> 1;
    const checksumBytes = flags & 4;
    for (let at = from + 5 + windowBytes + dictionaryBytes + sizeBytes; ;) {
      const block = this.bytes(at, at + 3);
      if (block.length < 3) return Infinity;
      const header = block.readUIntLE(0, 3);
      const isRun = ((header >> 1) & 3) === 1;
      at += 3 + (isRun ? 1 : header >> 3);
      const isLast = (header & 1) === 1;
      if (isLast) return at + checksumBytes;
    }
  }

  /** -1 if there is none. */
  nextFrameAfter(offset: number): number {
    for (let from = offset + 1; from < this.size; from += WINDOW_BYTES) {
      const found = this.bytes(from, from + WINDOW_BYTES + MAGIC.length).indexOf(MAGIC);
      if (found >= 0) return from + found;
    }
    return -1;
  }

  private bytes(from: number, to: number): Buffer {
    const end = Math.min(to, this.size);
    if (from < this.window.from || end > this.window.from + this.window.bytes.length)
      this.window = { from, bytes: readRange(this.file, from, Math.max(end, from + WINDOW_BYTES)) };
    return this.window.bytes.subarray(from - this.window.from, Math.max(from, end) - this.window.from);
  }
}

function unreadable(path: string, cause: string): Failure {
  return new Failure('ZSTD_UNREADABLE', `${path} cannot be unpacked: ${cause}.`, {
    hint: 'Unpack it with `zstd -d`, or restore it from a backup.',
  });
}
