import { errorCode, errorMessage, Failure } from './failure.ts';

const MAX_UNPACKED_BYTES = 1 << 30;

/** What `info: true` makes zlib return; its typings leave this out. */
interface Frame {
  buffer: Buffer;
  engine: { bytesWritten: number };
}

/** Unpacks every frame: Node stops after the first without a word. */
export function decompress(packed: Buffer, path: string): Buffer {
  const { zstdDecompressSync, constants } = process.getBuiltinModule('node:zlib');
  if (typeof zstdDecompressSync !== 'function') {
    throw new Failure('ZSTD_UNAVAILABLE', `${path} is compressed, and Node ${process.versions.node} has no zstd.`, {
      hint: 'Use Node 22.15 or later.',
    });
  }
  const parts: Buffer[] = [];
  let room = MAX_UNPACKED_BYTES;
  try {
    for (let at = 0; at < packed.length;) {
      const options = { info: true, maxOutputLength: Math.max(1, room), finishFlush: constants.ZSTD_e_flush };
      const frame = zstdDecompressSync(packed.subarray(at), options) as unknown as Frame;
      parts.push(frame.buffer);
      room -= frame.buffer.length;
      at += frame.engine.bytesWritten || packed.length;
    }
  } catch (error) {
    const cause = errorCode(error) === 'ERR_BUFFER_TOO_LARGE' ? 'it holds more than 1 GiB' : errorMessage(error);
    throw new Failure('ZSTD_UNREADABLE', `${path} cannot be unpacked: ${cause}.`, {
      hint: 'Unpack it with `zstd -d`, or restore it from a backup.',
    });
  }
  return parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts);
}
