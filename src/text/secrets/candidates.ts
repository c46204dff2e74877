// Words that can be masked on sight once they are known to be a secret, since no ordinary text has them.
import type { Span } from './spans.ts';
import { isCode, isPasswordLike, isRandom, isStandIn } from './values.ts';

const MIN_CANDIDATE_CHARS = 7;
const MAX_CANDIDATE_CHARS = 200;

const WORD = /[!#-&*-+\--9?-Z^_a-z~]{7,}/g;
const WORD_CHAR = /[!#-&*-+\--9?-Z^_a-z~]/;
/** A secret can be joined to other text, as in a URL or a flag. */
const PART = /[A-Za-z\d]{7,}/g;
/** An identifier or a path, whatever a line of code once gave it for a neighbour. */
const NAME_OF_WORDS = /^_*(?:[a-z]{2,}[_/]+){2}[\w/.-]*$|^(?:[A-Z]{2,}_){2}[A-Z\d_]*$/;

export function isDistinctive(value: string): boolean {
  if (value.length < MIN_CANDIDATE_CHARS || !/[\d!@#%^+$]|[A-Z].*[A-Z]/.test(value.slice(0, MAX_CANDIDATE_CHARS)))
    return false;
  const start = value.slice(0, MAX_CANDIDATE_CHARS);
  return (
    isPasswordLike(start) && !isStandIn(start) && !isCode(start) && (!NAME_OF_WORDS.test(start) || hasRandomPart(start))
  );
}

function hasRandomPart(value: string): boolean {
  return value.split(/[_/.-]/).some((part) => isRandom(part, 8));
}

/** The words of a text that could be a secret, or a part of one. Nothing in `known` is. */
export function findCandidates(text: string, known: string): string[] {
  const found = new Set<string>();
  for (const word of new Set(text.match(WORD))) {
    if (known.includes(word)) continue;
    // The rest of a URL is never a secret as a whole.
    const bare = word.startsWith('//') ? '' : word.slice(0, MAX_CANDIDATE_CHARS).replace(/^[*_-]+|[*_.?!]+$/g, '');
    const parts = word.match(PART)?.map((part) => part.slice(0, MAX_CANDIDATE_CHARS)) ?? [];
    const distinctive = parts.filter(isDistinctive);
    if (distinctive.length > 0) for (const part of distinctive.slice(0, MAX_CANDIDATE_CHARS)) found.add(part);
    else if (isDistinctive(bare)) found.add(bare);
    // Its last sign may be the sentence's, or what makes it a password.
    else if (word.includes(`${bare}!`) && isDistinctive(`${bare}!`)) found.add(`${bare}!`);
  }
  return [...found].filter((word) => !known.includes(word));
}

/** The values, and those candidates that are so much of one that they give it away. */
export function addFragments(values: string[], candidates: string[]): string[] {
  const fragments = candidates.filter((word) => values.some((value) => value.includes(word)) && isRandom(word));
  return [...new Set([...values, ...fragments])];
}

/** The word that a cut at this place would split, if it could be a secret. */
export function findCandidateAt(text: string, at: number): Span | undefined {
  let [from, to] = [at, at];
  while (from > at - MAX_CANDIDATE_CHARS && WORD_CHAR.test(text.charAt(from - 1))) from -= 1;
  while (to < at + MAX_CANDIDATE_CHARS && WORD_CHAR.test(text.charAt(to))) to += 1;
  const isSplit = from < at && at < to && to - from < MAX_CANDIDATE_CHARS;
  return isSplit && isDistinctive(text.slice(from, to)) ? { from, to } : undefined;
}
