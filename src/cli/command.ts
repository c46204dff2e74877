import { writeOut } from '../io/output.ts';
import { printable } from '../text/safe.ts';
import type { FlagName, Options } from './flags.ts';

export interface Command {
  /** One word, or a group and an operation. */
  name: string;
  summary: string;
  /** What follows the name. `[SESSION]` becomes the option `selector`. */
  operands?: '[SESSION]';
  /** The flags that it has a use for. */
  flags: FlagName[];
  /** Returns the exit code, if that is not 0. */
  run(options: Options): number | void | Promise<number | void>;
}

export function printJson(value: unknown): void {
  writeOut(`${jsonText(value, 2)}\n`);
}

/** JSON that is also safe on a terminal: the characters that `JSON.stringify` leaves raw are escaped too. */
export function jsonText(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replace(
    /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Prints a result as JSON, or as the lines that `toLines` makes of it. */
export function print<T>({ json }: Options, result: T, toLines: (result: T) => string[]): void {
  if (json) printJson(result);
  else writeOut(`${printable(toLines(result).join('\n'))}\n`);
}
