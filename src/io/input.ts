import { readSync } from 'node:fs';
import { errorCode } from './failure.ts';
import { sleep } from './sleep.ts';

/** All of stdin; nothing if it is closed. */
export async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(1 << 16);
    try {
      const read = readSync(0, chunk);
      if (read === 0) break;
      chunks.push(chunk.subarray(0, read));
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') break;
      await sleep(2);
    }
  }
  return Buffer.concat(chunks)
    .toString()
    .replace(/^\uFEFF/, '');
}
