import type { Line } from './lines.ts';
import { quoteAfter } from './literal.ts';

/** A run of literal bytes, and what may follow it. */
interface Node<Kind> {
  length: number;
  /** Its bytes in fours, and which bits of the last four count. */
  words: Int32Array;
  lastMask: number;
  /** After it: skip a string's content (`*`) or digits (`#`). */
  skip: string;
  /** By their first byte. */
  next: (Node<Kind> | undefined)[];
  kind: Kind | undefined;
}

/** Tells which of some patterns a line starts with. In a pattern, `*` is the content of a string and `#` a number. */
export class Prefixes<Kind> {
  /** Where the last match ended. */
  end = 0;
  private readonly patterns: [Kind, string][];
  private root: Node<Kind> | undefined;

  constructor(patterns: [Kind, string][]) {
    this.patterns = patterns;
  }

  match(line: Line, from: number): Kind | undefined {
    const { bytes, view, end } = line;
    let node: Node<Kind> | undefined = (this.root ??= nodeOf(this.patterns));
    for (let at = from; node; node = node.next[bytes[at] ?? 0]) {
      const words: Int32Array = node.words;
      const last = node.length >> 2;
      if (at + 4 * last + 4 > end) return undefined;
      for (let word = 0; word < last; word++) if (view.getInt32(at + 4 * word, true) !== words[word]) return undefined;
      if ((view.getInt32(at + 4 * last, true) & node.lastMask) !== words[last]) return undefined;
      at += node.length;
      if (node.skip === '*') at = quoteAfter(line, at);
      else if (node.skip === '#') while (isDigit(bytes[at])) at += 1;
      if (at >= end) return undefined;
      this.end = at;
      if (node.kind !== undefined) return node.kind;
    }
    return undefined;
  }
}

export function isDigit(byte = 0): boolean {
  return byte >= 48 && byte <= 57;
}

/** The start that the patterns share, up to a wildcard, and then a branch for each byte that can follow. */
function nodeOf<Kind>(patterns: [Kind, string][]): Node<Kind> {
  const sorted = patterns.map(([, pattern]) => pattern).sort();
  const [first = '', last = ''] = [sorted[0], sorted.at(-1)];
  const limit = first.search(/[*#]|$/);
  let shared = first === last ? limit : 0;
  while (shared < limit && first[shared] === last[shared]) shared += 1;
  const skip = shared === limit && first[limit] === last[limit] ? first.charAt(limit) : '';

  const branches = new Map<string, [Kind, string][]>();
  for (const [kind, pattern] of patterns) {
    const rest = pattern.slice(shared + skip.length);
    branches.set(rest.charAt(0), [...(branches.get(rest.charAt(0)) ?? []), [kind, rest]]);
  }
  const kind = branches.get('')?.[0]?.[0];
  const next: Node<Kind>['next'] = [];
  if (kind === undefined) for (const [char, branch] of branches) next[char.charCodeAt(0)] = nodeOf(branch);
  const words = new Int32Array((shared >> 2) + 1);
  Buffer.from(words.buffer).write(first.slice(0, shared));
  return { length: shared, words, lastMask: ~(-1 << (8 * (shared % 4))), skip, next, kind };
}
