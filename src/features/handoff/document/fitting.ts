// Chooses the facts that fit a budget, and how much of each passage.
import { groupedBy } from '../../../io/groups.ts';
import type { Fact, Passage, SectionTitle } from '../facts/types.ts';
import { isFirm, LIST_WEIGHTS, PASSAGES, placeFact, type Rank } from './layout.ts';
import { block, startAndEnd } from './quotes.ts';
import { sharesOf } from './shortening.ts';
import { introduce, word } from './wording.ts';

export const DEFAULT_TOKENS = 4000;
const CHARS_OF_A_TOKEN = 4;
/** For the opening, the headings and the end. */
const FRAME_CHARS = 1500;
/** How the lists together weigh against a passage. */
const WEIGHT_OF_LISTS = 24;
/** A reply that is cut to less says too little. */
const USEFUL_CHARS = 1100;
const SHORT_FORM_CHARS = 300;

export interface Fitted {
  facts: Fact[];
  /** The characters that each passage may take. */
  rooms: Map<Fact, number>;
  /** How many of each section's list were left out. */
  leftOut: Map<SectionTitle, number>;
}

export function fit(all: Fact[], tokens: number, cwd: string): Fitted {
  const sizes = new Map<Fact, number>();
  const measure = (fact: Fact) => (fact.kind === 'passage' ? block(fact.text).length : word(fact, cwd).length + 3);
  const size = (fact: Fact) => {
    const chars = sizes.get(fact) ?? measure(fact);
    sizes.set(fact, chars);
    return chars;
  };
  const total = (facts: Fact[]) => facts.reduce((sum, fact) => sum + size(fact), 0);
  const ofRank = (rank: Rank) => all.filter((fact) => placeFact(fact)[1] === rank);
  const [listed, free] = [ofRank('listed'), tokens * CHARS_OF_A_TOKEN - FRAME_CHARS - total(ofRank('fixed'))];
  const lists = { need: total(listed), weight: WEIGHT_OF_LISTS };
  let passages = all.filter((fact) => fact.kind === 'passage');
  for (;;) {
    const intros = passages.reduce((sum, passage) => sum + introduce(passage).length + 3, 0);
    const [listRoom = 0, ...rooms] = sharesOf(
      [lists, ...passages.map((passage) => ({ need: size(passage), weight: weigh(passage) }))],
      free - intros,
    );
    // An earlier reply is better given in short, or left out, than cut to scraps.
    const [least] = passages
      .filter(
        (passage, at) =>
          /^(?:first|earlier)-reply|reply-in-short/.test(passage.role) &&
          (rooms[at] ?? 0) < Math.min(size(passage), USEFUL_CHARS),
      )
      .sort((a, b) => Number(a.role === 'reply-in-short') - Number(b.role === 'reply-in-short') || weigh(a) - weigh(b));
    if (least) {
      const short: Passage[] =
        least.role === 'reply-in-short'
          ? []
          : [{ ...least, role: 'reply-in-short', text: startAndEnd(least.text, SHORT_FORM_CHARS) }];
      passages = passages.flatMap((passage) => (passage === least ? short : passage));
      continue;
    }
    const dropped = dropFromLists(listed, size, lists.need - listRoom);
    return {
      facts: [...all.filter((fact) => fact.kind !== 'passage' && !dropped.has(fact)), ...passages],
      rooms: new Map(passages.map((passage, at) => [passage, rooms[at] ?? 0])),
      leftOut: new Map(
        [...groupedBy(dropped, (fact) => placeFact(fact)[0])].map(([title, { length }]) => [title, length]),
      ),
    };
  }
}

/** Of equals, the later one weighs a little more. */
function weigh({ role, turn }: Passage): number {
  return PASSAGES[role][1] - 0.5 / (turn + 1);
}

/** The longest list, for its weight, gives up its oldest fact, again and again, but never its last. */
function dropFromLists(listed: Fact[], size: (fact: Fact) => number, excess: number): Set<Fact> {
  const lists = [...groupedBy(listed, (fact) => placeFact(fact)[0])].map(([title, facts]) => ({
    weight: LIST_WEIGHTS[title] ?? 1,
    chars: facts.reduce((sum, fact) => sum + size(fact), 0),
    spare: facts
      .slice(0, -1)
      .sort((a, b) => Number(isFirm(a)) - Number(isFirm(b)))
      .reverse(),
  }));
  const dropped = new Set<Fact>();
  for (let left = excess; left > 0;) {
    const [longest] = lists
      .filter(({ spare }) => spare.length > 0)
      .sort((a, b) => b.chars / b.weight - a.chars / a.weight);
    const fact = longest?.spare.pop();
    if (!longest || !fact) break;
    dropped.add(fact);
    longest.chars -= size(fact);
    left -= size(fact);
  }
  return dropped;
}
