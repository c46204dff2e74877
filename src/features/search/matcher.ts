// Runs the user's expression under a time limit. Some take longer than anyone can wait, on a single line.
import { errorCode, Failure, isExpected } from '../../io/failure.ts';
import { runWithin } from '../../io/process/deadline.ts';
import { composed, type Query } from './query.ts';

const PATIENCE_MS = 2000;
/** An expression that keeps up this pace is never refused, however much there is to search. */
const CHARS_PER_MS = 2000;
/** What any one match may take unpunished, and may be late by, since other processes get their turns too. */
const [FREE_MS, GRACE_MS] = [2, 500];
const TOO_SLOW = 'REGEX_TOO_SLOW';

export class Matcher {
  private readonly query: Query;
  private leftMs = PATIENCE_MS;

  constructor(query: Query) {
    this.query = query;
  }

  /** Starting the clock costs more than most matches do, so give it many texts at once. */
  keepMatching<Item extends { text: string }>(items: Item[]): Item[] {
    const chars = items.reduce((sum, { text }) => sum + text.length, 0);
    return this.run(chars, () => items.filter(({ text }) => this.query.pattern.test(composed(text))));
  }

  findIn(text: string): RegExpExecArray | null {
    return this.run(text.length, () => this.query.pattern.exec(text));
  }

  private run<T>(chars: number, match: () => T): T {
    if (!this.query.isRegex || chars === 0) return match();
    if (this.leftMs <= 0) throw refuse();
    const allowedMs = this.leftMs + chars / CHARS_PER_MS;
    // Timed from within: on a busy machine, starting and stopping the clock's thread can take longer than the match.
    const timed = () => {
      const began = performance.now();
      const result = match();
      this.leftMs = Math.min(PATIENCE_MS, allowedMs - Math.max(0, performance.now() - began - FREE_MS));
      return result;
    };
    try {
      return runWithin(allowedMs + GRACE_MS, timed);
    } catch (error) {
      if (errorCode(error) !== 'TIMED_OUT') throw error;
      this.leftMs = 0;
      throw refuse();
    }
  }
}

/** Gives nothing where a transcript cannot be read. An expression that is too slow ends the whole search. */
export function attemptSearch<T>(search: () => T): T | undefined {
  try {
    return search();
  } catch (error) {
    if (isExpected(error) && errorCode(error) !== TOO_SLOW) return undefined;
    throw error;
  }
}

function refuse(): Failure {
  return new Failure(TOO_SLOW, 'The expression was stopped, because it tries too many ways to match the same text.', {
    hint: 'Leave out a leading .*, bound the others as in .{0,80}, and do not repeat a group that itself repeats, as in (\\w+\\s?)+.',
  });
}
