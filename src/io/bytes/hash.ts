const FIVE_DIGITS = 36 ** 5;

/** A quick 53-bit hash for names and fingerprints, where loading `node:crypto` would cost more than the work. */
export function quickHash(text: string): string {
  // In two halves, since V8 is five times as quick with small integers.
  const hash = numberHash(text);
  const high = Math.floor(hash / FIVE_DIGITS) | 0;
  const low = ((hash - high * FIVE_DIGITS) | 0).toString(36);
  return high === 0 ? low : high.toString(36) + low.padStart(5, '0');
}

export function numberHash(text: string): number {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high + code, 0x5bd1e995) ^ (high >>> 15);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** The same kind of hash for bytes, four at a time. */
export function bytesHash(bytes: Uint8Array, seed = 0): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let low = seed | 0;
  let high = (seed / 2 ** 32) ^ bytes.length;
  for (let at = 0, end = bytes.length; at < end; at += at + 4 <= end ? 4 : 1) {
    const part = at + 4 <= end ? view.getInt32(at, true) : view.getUint8(at);
    low = Math.imul(low ^ part, 0x01000193) ^ (low >>> 15);
    high = Math.imul(high + part, 0x5bd1e995) ^ (high >>> 13);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

export function sha256(data: string | Uint8Array): string {
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(data).digest('hex');
}
