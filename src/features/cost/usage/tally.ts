// Adds up the calls of many sessions, in groups.
import type { Period } from '../../../commands/period.ts';
import { groupedBy } from '../../../io/groups.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import type { Request } from '../../../target/request.ts';
import { firstFew } from '../../../text/warnings.ts';
import { plural } from '../../../text/words.ts';
import { type OwnPrices, pricingWith, problemsAmong } from '../prices/pricing.ts';
import { quotaAmong } from '../quota.ts';
import { withCounter, type CallCounter, type Progress } from '../spend/counting.ts';
import { addUpFamily, type Family } from '../spend/family-spend.ts';
import type { KeptSpend } from '../spend/kept-spend.ts';
import { explainSpend } from '../spend/notes.ts';
import type { PaidCall } from '../spend/paid-calls.ts';
import { addSpend, noSpend, spendOn, type Spend } from '../spend/spend.ts';
import type { Quota } from '../types.ts';

export interface Tally {
  /** Each with its first call, and that call's session. */
  groups: Map<string, { spend: Spend; call: PaidCall; root: Session }>;
  total: Spend;
  /** The sessions with no usage on record. */
  unmetered: Session[];
  isLowerBound: boolean;
  notes: string[];
  warnings: string[];
}

interface TallyTerms {
  prices: OwnPrices;
  period: Period;
  keyOf(call: PaidCall, root: Session): string;
  /** Is told what each session spent with its subagents. */
  onFamily?(root: Session, spend: Spend): void;
  progress?: Progress;
  kept: KeptSpend;
}

export function tallyOf(request: Request, families: Family[], terms: TallyTerms): Tally {
  const sessions = families.flatMap(({ members }) => members);
  for (const { root, members } of families) for (const member of members) terms.kept.roots.set(member, root);
  const count = (counter: CallCounter) => countedTally(counter, families, terms);
  const tally = withCounter(request, sessions, count, terms.progress, terms.kept);
  return {
    ...tally,
    warnings: [...request.storeProblems.values(), ...firstFew([...terms.kept.warnings]), ...tally.warnings],
  };
}

function countedTally(counter: CallCounter, families: Family[], terms: TallyTerms): Tally {
  const { prices, period, keyOf } = terms;
  const priceOf = pricingWith(prices);
  const total = noSpend();
  const groups: Tally['groups'] = new Map();
  let gone = 0;
  for (const family of families) {
    const { root } = family;
    const spent = addUpFamily(counter, family, priceOf, period);
    addSpend(total, spent.total);
    terms.onFamily?.(root, spent.total);
    const inPeriod = spent.parts.flatMap(({ calls }) => calls);
    if (root.keptIn && inPeriod.length > 0) gone += 1;
    for (const [key, calls] of groupedBy(inPeriod, (call) => keyOf(call, root))) {
      // Most sessions lie in one group, and their calls have been priced already.
      const spend =
        calls.length === inPeriod.length && spent.parts.length === 1 ? spent.total : spendOn(calls, priceOf);
      const [call] = calls;
      if (call && !groups.has(key)) groups.set(key, { spend: noSpend(), call, root });
      const group = groups.get(key);
      if (group) addSpend(group.spend, spend);
    }
  }
  const { isLowerBound, notes } = explainSpend(total, counter.unmetered);
  return {
    groups,
    total,
    unmetered: counter.unmetered,
    isLowerBound,
    notes: [...notes, ...noteGone(gone)],
    warnings: [...problemsAmong(prices), ...firstFew([...counter.warnings.values()].flat())],
  };
}

export function quotaOf(request: Request, families: Family[]): Quota[] {
  return quotaAmong(
    request,
    families
      .flatMap(({ members }) => members)
      .filter(({ keptIn }) => !keptIn)
      .sort((a, b) => a.mtimeMs - b.mtimeMs),
  );
}

function noteGone(count: number): string[] {
  const sessions = plural(count, 'session whose transcript is', 'sessions whose transcripts are');
  return count > 0 ? [`This includes ${sessions} gone, as counted earlier.`] : [];
}
