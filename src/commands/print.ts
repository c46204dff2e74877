import { asObject } from '../io/bytes/json.ts';
import { terminalColumns, writeOut } from '../io/terminal/output.ts';
import { oneLine } from '../text/safe.ts';
import { wrap } from '../text/width.ts';

const HOLDS_COMMAND = /session-observer\.mjs|^Resume |https?:\/\/127/;
const ITEMS_AT_ONCE = 50;

/** A long list at its top level goes out in parts, since one string of it all would take more memory than the value. */
export function printJson(value: unknown): void {
  const [key, items] = Object.entries(asObject(value)).find(([, each]) => isLongList(each)) ?? [];
  if (key === undefined || !isLongList(items)) return writeOut(`${jsonText(value, 2)}\n`);
  const [before, after] = jsonText({ ...asObject(value), [key]: [] }, 2).split(`\n  "${key}": []`);
  writeOut(`${before}\n  "${key}": [`);
  for (let from = 0; from < items.length; from += ITEMS_AT_ONCE) {
    const part = jsonText([items.slice(from, from + ITEMS_AT_ONCE)], 2).slice('[\n  ['.length, -'\n  ]\n]'.length);
    writeOut(from > 0 ? `,${part}` : part);
  }
  writeOut(`\n  ]${after}\n`);
}

function isLongList(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.length > ITEMS_AT_ONCE;
}

/** JSON that is also safe on a terminal: the characters that `JSON.stringify` leaves raw are escaped too. */
export function jsonText(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replace(
    /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Prints a result as JSON, or as the lines that `toLines` makes of it. */
export function print<T>({ json }: { json?: boolean }, result: T, toLines: (result: T) => string[]): void {
  if (json) printJson(result);
  else writeOut(textOfLines(toLines(result)));
}

/** Safe to print, and on a terminal wrapped to its width. A command stays on one line, so that it can be copied. */
export function textOfLines(lines: string[]): string {
  const columns = terminalColumns();
  const fitted = (line: string) => (columns && !HOLDS_COMMAND.test(line) ? wrap(line, columns) : line);
  return `${lines.map(oneLine).flatMap(fitted).join('\n')}\n`;
}
