// A session's entries form a tree. Those that are not on the way from the root to the latest have been taken back.
import type { Span } from '../events.ts';
import { NeedsHistory } from '../runtime.ts';
import { mergedSpans } from '../spans.ts';

interface Node {
  index: number;
  parent: Node | undefined;
}

export class Branches {
  lastId: string | undefined;
  private readonly nodes = new Map<string, Node>();
  private readonly isResumed: boolean;
  private readonly isTail: boolean;
  private firstIndex: number | undefined;

  constructor(lastId: string | undefined, isTail: boolean) {
    this.lastId = lastId;
    this.isResumed = lastId !== undefined;
    this.isTail = isTail;
  }

  /** If this entry leaves the latest branch, gives what is withdrawn after it. */
  add(id: string, parentId: unknown, index: number): (() => Span[]) | undefined {
    const { lastId, nodes } = this;
    const leaves = lastId !== undefined && parentId !== lastId;
    if (leaves && this.isResumed) throw new NeedsHistory();
    // A parent that we have not met lies before a tail, or else was on a damaged line.
    const isRewind = leaves && (parentId === null || this.isTail || nodes.has(String(parentId)));
    const node = { index, parent: nodes.get(isRewind ? String(parentId) : (lastId ?? '')) };
    nodes.set(id, node);
    this.lastId = id;
    const first = (this.firstIndex ??= index);
    return isRewind ? () => besideThePath(node, first) : undefined;
  }
}

function besideThePath(leaf: Node, first: number): Span[] {
  const spans: Span[] = [];
  for (let node: Node | undefined = leaf; node; node = node.parent) {
    const from = node.parent ? node.parent.index + 1 : first;
    if (from < node.index) spans.push({ from, to: node.index });
  }
  return mergedSpans(spans);
}
