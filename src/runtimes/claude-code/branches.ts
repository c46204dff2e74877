import { detach } from '../../io/strings.ts';
import type { Span } from '../events.ts';
import { NeedsHistory } from '../runtime.ts';

/** How many ids a checkpoint keeps. A parent further back costs one whole read. */
const REMEMBERED_IDS = 48;

/** A prompt with all that hangs from it. */
interface Turn {
  parent?: Turn;
}

/** How a record can change which branch is live. */
export type Link = 'prompt' | 'reply' | 'other';

/**
 * Follows the `parentUuid` tree to tell which records are live. It works in whole turns: parallel tools and hooks
 * fork the chain inside a turn, and nothing on those forks was taken back.
 */
export class Branches {
  private readonly root: Turn = {};
  private current = this.root;
  private readonly turnOf = new Map<string, Turn>();
  /** Each point at which another turn became the current one. */
  private readonly stretches: { from: number; turn: Turn }[] = [];
  /** The latest ids of the current turn. */
  private recent: string[];
  private readonly isResumed: boolean;

  constructor(saved: string[] | undefined) {
    this.isResumed = saved !== undefined;
    this.recent = saved ?? [];
    for (const id of this.recent) this.turnOf.set(id, this.current);
  }

  save(): string[] {
    return this.recent.slice(-REMEMBERED_IDS);
  }

  /** A resume can write earlier records again, under the same ids. */
  has(id: string): boolean {
    return this.turnOf.has(id);
  }

  /** Adds a record, and returns true if that leaves the branch that was live. A `null` parent starts a new root. */
  add(uuid: string, parentId: string | null | undefined, link: Link, index: number): boolean {
    const known = parentId === null ? this.root : parentId === undefined ? undefined : this.turnOf.get(parentId);
    if (this.isResumed && (!parentId || known !== this.current)) throw new NeedsHistory();
    // A parent that was never written: file order is the best that is known.
    const parent = known ?? this.current;
    const turn = link === 'prompt' ? { parent } : parent;
    const jumped = link !== 'other' && parent !== this.current;
    if (link !== 'other' && turn !== this.current) {
      this.current = turn;
      this.stretches.push({ from: index, turn });
      this.recent = [];
    }
    const id = detach(uuid);
    this.turnOf.set(id, turn);
    if (turn === this.current) this.recent.push(id);
    return jumped;
  }

  /** The records that are not on the way from the root to the current turn. */
  abandoned(): Span[] {
    const live = new Set<Turn>();
    for (let turn: Turn | undefined = this.current; turn; turn = turn.parent) live.add(turn);
    const spans: Span[] = [];
    for (const [at, { from, turn }] of this.stretches.entries()) {
      const [to, last] = [this.stretches[at + 1]?.from, spans.at(-1)];
      if (live.has(turn) || to === undefined) continue;
      if (last?.to === from) last.to = to;
      else spans.push({ from, to });
    }
    return spans;
  }
}
