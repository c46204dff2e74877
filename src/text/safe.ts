// Makes another program's text harmless to print.

const COLOUR_OR_CURSOR = /\x1b\[[0-9;?]{0,40}[ -/]?[@-~]/g;
const LINE_BREAK = /\r\n?|[\v\f\x85\u2028\u2029]/g;
/** Control characters, and the marks that reorder or hide text. */
const UNPRINTABLE = /[\0-\x08\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

/** Invisible copies of ASCII, which a model reads and a person does not. A flag's few letters are let through. */
const TAGS = /(?<!\ud83c\udff4(?:\udb40.){0,6})\udb40[\udc00-\udc7f]/g;

/** Drops colour codes, spells out other control characters, and leaves LF as the only line break. */
export function printable(text: string): string {
  return (text.includes('\udb40') ? text.replace(TAGS, (tag) => `\\u{${tag.codePointAt(0)?.toString(16)}}`) : text)
    .replace(COLOUR_OR_CURSOR, '')
    .replace(LINE_BREAK, '\n')
    .replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function oneLine(text: string): string {
  return printable(text).replace(/\n\s*/g, ' ');
}
