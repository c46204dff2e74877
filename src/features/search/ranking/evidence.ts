// Reads a top-ranked session again, masked. A word inside a secret must not count, or the ranking would give it away.
import type { Session } from '../../../runtimes/runtime.ts';
import { maskMentions } from '../../../work/secrets/mentions.ts';
import type { Scorer } from './scorer.ts';
import { addUp, countTerms, readMatches, type Match, type Question, type Tally } from './tally.ts';
import type { TermFinder } from './term-finder.ts';

/** A word that this many messages show openly gains next to nothing from any further one. */
const WITNESSES = 12;

export interface Evidence {
  tally: Tally;
  /** The best message, masked. Nothing if every match lay inside a secret. */
  best: Match | undefined;
}

export interface Inquiry {
  question: Question;
  finder: TermFinder;
  scorer: Scorer;
  noRedact: boolean | undefined;
}

/** Masking costs far more than matching, so only some messages are masked, unless one of those loses a match by it. */
export function readEvidence(session: Session, inquiry: Inquiry, witnesses = WITNESSES): Evidence {
  const { question, finder, scorer, noRedact } = inquiry;
  const read = readMatches(session, question, finder, pickWitnesses(scorer, witnesses));
  const kept = read.matches.filter(({ text }) => text);
  const masked = noRedact
    ? kept
    : maskMentions(kept, session).map((each) => ({ ...each, ...countTerms(each, finder) }));
  const hasLost = masked.some(
    ({ slots, counts }, at) => `${slots} ${counts}` !== `${kept[at]?.slots} ${kept[at]?.counts}`,
  );
  const [best] = masked
    .filter((match) => scorer.scoreMessage(match) > 0)
    .sort((a, b) => scorer.scoreMessage(b) - scorer.scoreMessage(a));
  const [all, shown] = [addUp(read), addUp({ ...read, matches: masked })];
  if (kept.length === read.matches.length) return { tally: shown, best };
  // A rewind may have taken back all the witnesses of a word.
  const isWitnessed = shown.whole.slots.length === all.whole.slots.length;
  return isWitnessed && !hasLost ? { tally: all, best } : readEvidence(session, inquiry, Infinity);
}

/** Picks the first messages to have each word, and each that is the best so far. */
function pickWitnesses(scorer: Scorer, witnesses: number): (match: Match) => boolean {
  const seen = new Map<number, number>();
  let highest = 0;
  return (match) => {
    for (const slot of match.slots) seen.set(slot, (seen.get(slot) ?? 0) + 1);
    const score = scorer.scoreMessage(match);
    const isBest = score > highest;
    highest = Math.max(highest, score);
    return isBest || match.slots.some((slot) => (seen.get(slot) ?? 0) <= witnesses);
  };
}
