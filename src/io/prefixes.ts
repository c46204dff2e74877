// Matching on raw bytes. Making a string of every line's start, for a regular expression, takes several times as long.
import type { Line } from './lines.ts';

const QUOTE = 34;

/** A run of literal bytes, and what may follow it. */
interface Node<Kind> {
  literal: Buffer;
  /** After the literal: skip a string's content (`*`) or digits (`#`). */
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

  match({ bytes, end }: Line, from: number): Kind | undefined {
    let node: Node<Kind> | undefined = (this.root ??= nodeOf(this.patterns));
    for (let at = from; node && holdsAt(bytes, at, node.literal); node = node.next[bytes[at] ?? 0]) {
      at += node.literal.length;
      if (node.skip === '*') while (at < end && bytes[at] !== QUOTE) at += 1;
      else if (node.skip === '#') while (isDigit(bytes[at])) at += 1;
      if (at >= end) return undefined;
      this.end = at;
      if (node.kind !== undefined) return node.kind;
    }
    return undefined;
  }
}

export function holdsAt(bytes: Buffer, at: number, literal: Buffer): boolean {
  for (let offset = 0; offset < literal.length; offset++) if (bytes[at + offset] !== literal[offset]) return false;
  return true;
}

/** The plain string that follows `key` in the first bytes of a line. */
export function stringAfter({ bytes, start, end }: Line, key: Buffer, withinBytes: number): string | undefined {
  const [first, last] = [key[0], Math.min(end, start + withinBytes) - key.length];
  for (let at = start; at < last; at++) {
    if (bytes[at] !== first || !holdsAt(bytes, at, key)) continue;
    const to = bytes.indexOf(QUOTE, at + key.length);
    return to < 0 || to >= end ? undefined : bytes.toString('latin1', at + key.length, to);
  }
  return undefined;
}

function isDigit(byte = 0): boolean {
  return byte >= 48 && byte <= 57;
}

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
  const next = [] as Node<Kind>['next'];
  if (kind === undefined) for (const [char, branch] of branches) next[char.charCodeAt(0)] = nodeOf(branch);
  return { literal: Buffer.from(first.slice(0, shared)), skip, next, kind };
}
