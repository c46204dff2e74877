import type { Span } from '../events.ts';
import { NeedsHistory } from '../runtime.ts';

/** How far back a parent is found without an index, and how many ids a checkpoint keeps. */
const NEARBY = 48;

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
  /** Every record's id and turn, in file order. */
  private readonly ids: number[];
  private readonly turns: Turn[];
  /** Filled in only when an id is not nearby, which most transcripts never need. */
  private readonly places = new Map<number, number>();
  /** Each point at which another turn became the current one. */
  private readonly stretches: { from: number; turn: Turn }[] = [];
  private readonly isResumed: boolean;

  constructor(saved: number[] | undefined) {
    this.isResumed = saved !== undefined;
    this.ids = [...(saved ?? [])];
    this.turns = this.ids.map(() => this.current);
  }

  get hasPrompt(): boolean {
    return this.current !== this.root;
  }

  /** The latest ids, as far back as they are all of the current turn. */
  save(): number[] {
    return this.ids.slice(this.turns.findLastIndex((turn) => turn !== this.current) + 1).slice(-NEARBY);
  }

  /**
   * Adds a record. A `null` parent starts a new root. `repeat` is a record that a resume wrote again under the same
   * id; `jump` one that leaves the branch that was live.
   */
  add(id: number, parentId: number | null | undefined, link: Link, index: number): 'next' | 'repeat' | 'jump' {
    const parentAt = typeof parentId === 'number' ? this.find(parentId) : -1;
    // An earlier copy of a record would lie after its parent.
    const isParentNearby = parentAt >= Math.max(0, this.ids.length - NEARBY);
    const isRepeat = isParentNearby ? this.ids.includes(id, parentAt) : this.find(id) >= 0;
    if (isRepeat) return 'repeat';
    const known = parentId === null ? this.root : this.turns[parentAt];
    if (this.isResumed && (parentAt < 0 || known !== this.current)) throw new NeedsHistory();
    // A parent that was never written: file order is the best that is known.
    const parent = known ?? this.current;
    const turn = link === 'prompt' ? { parent } : parent;
    const isJump = link !== 'other' && parent !== this.current;
    if (link !== 'other' && turn !== this.current) {
      this.current = turn;
      this.stretches.push({ from: index, turn });
    }
    this.ids.push(id);
    this.turns.push(turn);
    return isJump ? 'jump' : 'next';
  }

  /** Gives, whenever it is asked, the records that are now off the way from the root to the current turn. */
  abandonedNow(): () => Span[] {
    const { current, stretches } = this;
    const { length } = stretches;
    return () => {
      const live = new Set<Turn>();
      for (let turn: Turn | undefined = current; turn; turn = turn.parent) live.add(turn);
      return stretches
        .slice(0, length - 1)
        .flatMap(({ from, turn }, at) => (live.has(turn) ? [] : { from, to: stretches[at + 1]?.from ?? from }));
    };
  }

  private find(id: number): number {
    const { ids, places } = this;
    for (let at = ids.length - 1; at >= 0 && at >= ids.length - NEARBY; at--) if (ids[at] === id) return at;
    for (let at = places.size; at < ids.length; at++) places.set(ids[at] ?? 0, at);
    return places.get(id) ?? -1;
  }
}
