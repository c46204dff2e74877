// Rules words out as secrets from the bytes around them, so that a large transcript seldom has to be decoded for them.
import { withBuffer } from '../../io/bytes/buffers.ts';
import { withSource } from '../../io/bytes/source.ts';
import { WordSet } from '../../io/bytes/word-set.ts';
import { findSecrets } from '../../text/redact.ts';
import { mayNameSecret } from '../../text/secrets/names.ts';
import { asksForSecret } from '../../text/secrets/printed.ts';

const STEP_BYTES = 256 << 10;
/** How far from a word we look for its name, and for the command or the edited file that goes with it. */
const [NAME_BYTES, CALL_BYTES] = [300, 16 << 10];
/** Only a host, or the command that it is piped into, can say so from behind. */
const AFTER_BYTES = 120;
/** A word that follows the same bytes again is the same field of another record. */
const LEAD_BYTES = 24;
/** Looking at one place takes as long as decoding this much. With more places than that, screening saves nothing. */
const BYTES_PER_PLACE = 4 << 10;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** Those of the words that the file may show to be secrets. */
export function screenWords(path: string, words: string[]): string[] {
  const set = new WordSet(words);
  const suspects = new Set<string>();
  const seen = new Set<string>();
  return withSource(path, (source) => {
    const buffer = Buffer.allocUnsafe(STEP_BYTES + 2 * CALL_BYTES);
    for (let offset = 0; offset < source.size; offset += STEP_BYTES) {
      const start = Math.max(0, offset - CALL_BYTES);
      const bytes = buffer.subarray(0, source.read(buffer, 0, buffer.length, start));
      for (const { word, at } of set.findIn(bytes)) {
        if (start + at < offset || start + at >= offset + STEP_BYTES || suspects.has(word)) continue;
        const place = bytes.toString('latin1', Math.max(0, at - LEAD_BYTES), at + word.length);
        if (!seen.has(place) && isSuspect(bytes, at, word)) suspects.add(word);
        if (seen.add(place).size > source.size / BYTES_PER_PLACE) return words;
      }
    }
    return [...suspects];
  });
}

/** Those of the words that are anywhere in the file. */
export function findWords(path: string, words: WordSet): Set<string> {
  const found = new Set<string>();
  withSource(path, (source) =>
    withBuffer((buffer) => {
      for (let offset = 0; offset < source.size; offset += buffer.length - CALL_BYTES) {
        const bytes = buffer.subarray(0, source.read(buffer, 0, buffer.length, offset));
        for (const { word } of words.findIn(bytes)) found.add(word);
      }
    }),
  );
  return found;
}

function isSuspect(bytes: Buffer, at: number, word: string): boolean {
  const before = readText(bytes, at - NAME_BYTES, at);
  const after = readText(bytes, at + word.length, at + word.length + AFTER_BYTES);
  const isOverWord = ({ from, to }: { from: number; to: number }) =>
    from < before.length + word.length && to > before.length;
  if (findSecrets(before + word + after).some(isOverWord)) return true;
  // With nothing else on its line, it may be what a command printed or what an edit put in.
  const isAlone = /(?:\n|[:,[] ?")"?[^\s"]{0,40}$/.test(before.slice(-44)) && /^[^\s"]{0,200}["\r\n]/.test(after);
  if (!isAlone) return false;
  // A command ends where its field does.
  if (asksForSecret(readText(bytes, at - CALL_BYTES, at).replace(/"[,}\]]/g, '\n'))) return true;
  const around = readText(bytes, at - CALL_BYTES, at + CALL_BYTES);
  return mayNameSecret(around) && replacesSecret(around, before + after);
}

/** An edit's record has the old value close by, and also in the file, where it has its name. */
function replacesSecret(around: string, near: string): boolean {
  return findSecrets(around).some(({ from, to }) => near.includes(`"${around.slice(from, to)}"`));
}

/** With JSON's escapes undone, also where one JSON text is inside another. */
function readText(bytes: Buffer, from: number, to: number): string {
  return bytes
    .toString('utf8', Math.max(0, from), to)
    .replace(/\\{1,8}([nrt"])/g, (_, sign: string) => ESCAPES[sign] ?? sign);
}
