// Splits text into words, in any script. The patterns take milliseconds to make, and an exact search needs none.
import { lazy } from '../../../io/lazy.ts';

/** Korean has spaces, but joins its particles to a word. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const unspaced = lazy(() => new RegExp(`[${UNSPACED}]`, 'u'));
const scriptRun = lazy(() => new RegExp(`[${UNSPACED}]+|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, 'gu'));
const identifierJoint = lazy(() => /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})(?=\d)/u);

/** The words of a text as they are written. Text that has no spaces stays in one piece. */
export function splitWords(text: string): string[] {
  return text.normalize('NFKC').match(scriptRun()) ?? [];
}

export function isUnspaced(word: string): boolean {
  return unspaced().test(word);
}

/** `parseHTTPHeader` has three parts. */
export function splitIdentifier(word: string): string[] {
  return word.split(identifierJoint());
}

/** Each two neighbouring characters, which stand in for words where nothing shows their ends. */
export function listPairs(run: string): string[] {
  const chars = Array.from(run);
  return chars.length === 1 ? chars : chars.slice(1).map((char, at) => chars[at] + char);
}

/** Without capitals and accents. */
export function fold(word: string): string {
  return word
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '');
}
