import type { Outcome } from '../../../runtimes/events.ts';
import type { Item, Turn } from './items.ts';
import type { Reading, Selection } from './selection.ts';
import type { Digest } from './types.ts';

/** What happened in a digest's range, for those who must decide whether it is worth delivering yet. */
export interface News {
  /** Delivering it would move the position. */
  hasMoved: boolean;
  /** The reader has no position yet. */
  isFirst: boolean;
  /** How the last turn that ended in the range did so; `unknown` unless the client itself said. */
  ended: Outcome | undefined;
  /** It holds a question that nothing has followed, or a plan that awaits approval. */
  asks: boolean;
  /** Fresh text was held back. */
  isUnsettled: boolean;
  engagement: 'engaged' | 'unengaged';
}

/** True if the digest has anything to tell its reader. */
export function hasNews({ entries, historyWithdrawn }: Digest): boolean {
  return entries.length > 0 || historyWithdrawn;
}

export function newsOf(
  { conversation, history, result, tally, unstableFrom, hasGoneQuiet }: Reading,
  { from, items }: Selection,
  hasMoved: boolean,
): News {
  // A turn that only the next prompt closed is news if it had finished, and some of it is unread.
  const isNews = ({ end }: Turn, at: number, turns: Turn[]) => {
    if (!end || end.index < from || !history.isLive(end.index)) return false;
    return turns[at + 1]?.from !== end.index || (end.outcome === 'completed' && end.index > from);
  };
  const at = conversation.turns.findLastIndex(isNews);
  const end = conversation.turns[at]?.end;
  const last = items.findLast(({ event }) => event.kind !== 'tool_call' && event.kind !== 'tool_result');
  return {
    hasMoved,
    isFirst: result.continuity === 'new',
    ended:
      hasGoneQuiet && last
        ? 'completed'
        : end && (conversation.turns[at + 1]?.from === end.index ? 'unknown' : end.outcome),
    asks:
      (last?.event.kind === 'question' && !last.turn?.end) ||
      (end !== undefined && items.some((item) => isPlanOf(item, conversation.turns.at(-1)))),
    isUnsettled: unstableFrom !== undefined,
    engagement: tally.prompts + tally.answers > 0 ? 'engaged' : 'unengaged',
  };
}

function isPlanOf({ event, turn }: Item, last: Turn | undefined): boolean {
  return event.kind === 'message' && event.isPlan === true && turn === last && turn?.end?.outcome === 'completed';
}
