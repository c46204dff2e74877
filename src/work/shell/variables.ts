// The variables whose values a command line has given so far.
import type { Word } from './words.ts';

export const MAX_PATH_CHARS = 4096;
const HOME = /^(?:[a-z]:[\\/]Users[\\/][^\\/]+|\/(?:Users|home)\/[^/]+|\/root(?=\/|$))/i;

export class Variables {
  /** Nothing for one that was set to an unknown value. */
  private readonly values = new Map<string, string | undefined>();
  /** For a substitution: those of the line that it stands in. */
  private readonly outer: Variables | undefined;

  constructor(folder: string | undefined, outer?: Variables) {
    this.outer = outer;
    const home = HOME.exec(folder ?? '')?.[0];
    if (home && !outer) this.values.set('HOME', home);
  }

  assign(words: Word[], isConditional: boolean): void {
    for (const { text, isLiteral } of words) {
      const [, name, value = ''] = /^(\w+)=(.*)/s.exec(text) ?? [];
      const isKnown = isLiteral && !/\s/.test(value) && value.length < MAX_PATH_CHARS && !isConditional;
      if (name) this.values.set(name, isKnown ? value : undefined);
    }
  }

  forget(names: Word[]): void {
    for (const { text } of names) this.values.set(text, undefined);
  }

  /** The word stays as it is unless all of it is then known. */
  expand(word: Word, folder: string | undefined): Word {
    if (word.isLiteral || !/[$~]/.test(word.text)) return word;
    const text = word.text.replace(/^~(?=\/|$)|\$(\w+)|\$\{(\w+)\}/g, (whole, plain?: string, braced?: string) => {
      const name = plain ?? braced ?? 'HOME';
      return (name === 'PWD' ? folder : this.lookUp(name)) ?? whole;
    });
    return text === word.text || /[$`{[]|^~/.test(text) ? word : { text, isLiteral: true };
  }

  private lookUp(name: string): string | undefined {
    return this.values.has(name) ? this.values.get(name) : this.outer?.lookUp(name);
  }
}
