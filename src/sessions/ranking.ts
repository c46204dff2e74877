import { attempt } from '../io/failure.ts';
import type { Session } from '../runtimes/runtime.ts';
import type { Match, Tier } from './catalogue.ts';
import { isEngaged } from './engagement.ts';
import { readSession, type Fold } from './read.ts';

const TIE_MS = 5000;
const TAIL_BYTES = 64 << 10;
export const MAX_FALLBACKS = 20;

export interface Ranking {
  tier: Tier;
  /** The best session that a person has spoken in. */
  winner?: Session;
  /** Other such sessions that moved within five seconds of it. */
  ties: Session[];
  /** The rest of the tier, best first. */
  rest: Session[];
  /** Sessions that would have won, had they been readable. */
  unreadable: Session[];
}

/** Ranks the best tier that has sessions, by latest message. */
export function rank(matches: Match[]): Ranking | undefined {
  const tier = matches.map((match) => match.tier).sort()[0];
  if (!tier) return undefined;
  const sessions = matches.filter((match) => match.tier === tier).map(({ session }) => session);
  return rankTier(tier, sessions);
}

function rankTier(tier: Tier, sessions: Session[]): Ranking {
  const ranking: Ranking = { tier, ties: [], rest: [], unreadable: [] };
  let winnerAt = -Infinity;
  for (const { session, at } of latestFirst(sessions)) {
    const competes = at >= winnerAt - TIE_MS;
    if (!competes && ranking.rest.length >= MAX_FALLBACKS) break;
    const engaged = competes && attempt(() => isEngaged(session));
    if (engaged === undefined) ranking.unreadable.push(session);
    if (engaged && !ranking.winner) {
      ranking.winner = session;
      winnerAt = at;
      continue;
    }
    if (engaged) ranking.ties.push(session);
    ranking.rest.push(session);
  }
  return ranking;
}

/** Reads only the tails that it must: no message is later than its file's last write. */
function* latestFirst(sessions: Session[]): Generator<{ session: Session; at: number }> {
  const unread = sessions.toSorted((a, b) => a.mtimeMs - b.mtimeMs);
  const timed: { session: Session; at: number }[] = [];
  // Copying and syncing can leave file times behind the records, so the newest files are always looked into.
  const alwaysRead = sessions.length - 2 * MAX_FALLBACKS;
  while (unread.length > 0 || timed.length > 0) {
    const [session, best] = [unread.at(-1), timed.at(-1)];
    if (session && (!best || unread.length > alwaysRead || session.mtimeMs > best.at)) {
      unread.pop();
      const at = attempt(() => (session.runtime.lastMessageAt ?? lastMessageAt)(session)) ?? session.mtimeMs;
      timed.splice(timed.findLastIndex((other) => other.at < at) + 1, 0, { session, at });
    } else if (best) {
      timed.pop();
      yield best;
    }
  }
}

function lastMessageAt(session: Session): number | undefined {
  let at: string | undefined;
  const fold: Fold<number | undefined> = {
    wants: { tools: true },
    add(event) {
      const isSpoken = event.kind === 'message' && (event.author === 'human' || event.author === 'model');
      if (isSpoken || event.kind === 'tool-call') at = event.at ?? at;
    },
    finish: () => Date.parse(at ?? '') || undefined,
  };
  return readSession(session, () => fold, { tailBytes: TAIL_BYTES }).value;
}
