import { writeOut } from '../io/output.ts';
import { oneLine } from '../text/safe.ts';
import type { Options } from './flags.ts';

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
  else writeOut(`${toLines(result).map(oneLine).join('\n')}\n`);
}
