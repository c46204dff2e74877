// Matching at a place, and parts of regular expressions for JSON that is read without being parsed.

/** The content of a string that needs no decoding. */
export const PLAIN = '[ !#-[\\]-~]*';
export const COUNT = '\\d{1,15}';

export function matchesAt(sticky: RegExp, text: string, at: number): boolean {
  sticky.lastIndex = at;
  return sticky.test(text);
}

export function execAt(sticky: RegExp, text: string, at: number): RegExpExecArray | undefined {
  sticky.lastIndex = at;
  return sticky.exec(text) ?? undefined;
}
