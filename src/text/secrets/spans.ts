/** Where a secret lies in a text. */
export interface Span {
  from: number;
  to: number;
}

/** The start of a word, also just after an escaped newline or tab in JSON text. */
export const WORD_START = String.raw`(?:(?<![\w-])|(?<=\\[nrt]))`;

/** The span of a match's last characters. */
export function endOf({ 0: whole, index }: RegExpExecArray, length: number): Span {
  const to = index + whole.length;
  return { from: to - length, to };
}
