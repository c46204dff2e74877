import { withSource } from './source.ts';

// Small enough for its string to be short-lived garbage.
const buffer = Buffer.allocUnsafe(96 << 10);

/** Whether a file's bytes, read as Latin-1, match a pattern that spans at most `span` of them. */
export function holdsPattern(path: string, pattern: RegExp, span: number): boolean {
  return withSource(path, (source) => {
    for (let offset = 0; offset < source.size; offset += buffer.length - span) {
      const read = source.read(buffer, 0, buffer.length, offset);
      if (pattern.test(buffer.toString('latin1', 0, read))) return true;
      if (read < buffer.length) break;
    }
    return false;
  });
}
