// What a script of `sed` or `perl -p` takes out and puts in, as far as its text shows.

const SUBSTITUTION =
  /(?:^|[;\n{])\s*(?:\/(?:[^\\/\n]|\\.)*\/|[\d,$]+)?\s*s([/|#@])((?:(?!\1)[^\\]|\\[^])*)\1((?:(?!\1)[^\\]|\\[^])*)\1/g;
const INSERTION = /^\s*(?:\/(?:[^\\/\n]|\\.)*\/|[\d$]+)\s*[ia](?:\\\n|\\| )([^]+)/;
const MAX_SCRIPT_CHARS = 2000;

/** Signed lines, as in a hunk. A pattern stands for the text that it matches. */
export function listRewrittenLines(script: string): string[] {
  if (script.length > MAX_SCRIPT_CHARS) return [];
  const inserted = INSERTION.exec(script)?.[1];
  if (inserted !== undefined) return toLines('+', inserted);
  return [...script.matchAll(SUBSTITUTION)].flatMap(([, , pattern = '', replacement = '']) => {
    const old = pattern.replace(/^\^|\$$|\\[()]|\\s[*+]|\\b/g, '');
    return [
      ...toLines('-', old),
      ...toLines(
        '+',
        replacement.replace(/\\\d|\$\d/g, '').replace(/(?<!\\)&/g, () => old),
      ),
    ];
  });
}

function toLines(sign: string, escaped: string): string[] {
  const text = escaped.replace(/\\([^])/g, (_, char: string) => (char === 'n' ? '\n' : char === 't' ? '\t' : char));
  return text.split('\n').map((line) => sign + line);
}
