import { execAt } from './patterns.ts';

/** What is wrong with a file's text. Its message finishes a sentence that starts with the file's name. */
export class BadText extends Error {}

export function unparsable(text: string, at: number): BadText {
  return new BadText(`does not parse, at line ${text.slice(0, at).split('\n').length}`);
}

/** A place in a text, which moves past what it matches. Patterns must be sticky. */
export class Scanner {
  at = 0;
  private readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  take(pattern: RegExp): string | undefined {
    const found = execAt(pattern, this.text, this.at)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  need(pattern: RegExp): string {
    const found = this.take(pattern);
    if (found === undefined) throw this.failure();
    return found;
  }

  /** Moves past `blank`, and gives the character that follows, without taking it. */
  peekAfter(blank: RegExp): string | undefined {
    this.take(blank);
    return this.text[this.at];
  }

  failure(): BadText {
    return unparsable(this.text, this.at);
  }
}
