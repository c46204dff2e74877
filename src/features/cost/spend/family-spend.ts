// What a session spent together with its subagents. `cost`, `usage` and `recap` all add it up here.
import type { Period } from '../../../commands/period.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import type { PriceOf } from '../prices/pricing.ts';
import type { CallCounter, CountedCalls } from './counting.ts';
import type { PaidCall } from './paid-calls.ts';
import { addSpend, excuseInterruptions, noSpend, spendOn, type Spend } from './spend.ts';

export interface Family {
  /** The session that a person started, or a subagent whose parent is gone. */
  root: Session;
  /** It, and then its subagents. */
  members: Session[];
  /** When a transcript from before the period was last copied into a store. It was not opened, and may be a member. */
  olderArrivedAt?: number;
}

export interface FamilySpend {
  /** The root's first, and then each subagent's. */
  parts: (CountedCalls & { spend: Spend })[];
  total: Spend;
}

export function addUpFamily(
  counter: CallCounter,
  { root, members }: Family,
  priceOf: PriceOf,
  { from, to }: Period = { from: -Infinity, to: Infinity },
): FamilySpend {
  const isInPeriod = (time: number) => time >= from && time < to;
  const counted = members.map((member) => counter.take(member, { from, to }));
  const allParts = counted.flatMap(({ parts }) => parts);
  const parts = allParts.map(({ id, calls: all }) => {
    const calls = all.filter((call) => isInPeriod(timeOfCall(call, root)));
    return { id, calls, spend: excuseInterruptions(spendOn(calls, priceOf)) };
  });
  const total = noSpend();
  for (const { spend } of parts) addSpend(total, spend);
  const hasDelegated = counted.some(({ delegatedAt }) => delegatedAt.some(isInPeriod));
  if (hasDelegated && allParts.length === 1 && total.usage.calls > 0) total.sessionsLackingSubagents = 1;
  return { parts, total };
}

/** A call with no time of its own was made no later than its file's last write. */
export function timeOfCall({ at }: PaidCall, { mtimeMs }: Session): number {
  return at ?? mtimeMs;
}
