// Calls that have one price and belong in one row are added up before they are cached. That saves most of the time of a repeated count.
import type { Period } from '../../../commands/period.ts';
import { QUARTER_HOUR_MS } from '../../../text/dates.ts';
import { listPromptSteps } from '../prices/vendor-prices.ts';
import type { BilledCall } from './spend.ts';

type TimedCall = BilledCall & { at: number | undefined };

/** The times, and the sizes of prompt, with which another call on the same terms is like this one. */
export interface Likeness extends Period {
  above: number;
  upTo: number;
}

/** Nothing for a call that must stay by itself. Prices, like days, change on a quarter of an hour. */
export function findLikeness(call: TimedCall): Likeness | undefined {
  const { at, calls, recordedUsd, input, cacheRead, cacheWrite } = call;
  const promptTokens = input + cacheRead + cacheWrite;
  if (at === undefined || calls !== undefined || recordedUsd || !promptTokens) return undefined;
  const quarter = startQuarter(at);
  const steps = listPromptSteps();
  return {
    from: quarter,
    to: quarter + QUARTER_HOUR_MS,
    above: steps.findLast((step) => step < promptTokens) ?? 0,
    upTo: steps.find((step) => step >= promptTokens) ?? Infinity,
  };
}

/** True if the period begins or ends within the quarter of an hour of these calls. */
export function isAcrossBound({ at, calls }: TimedCall, { from, to }: Period): boolean {
  const isWithin = (bound: number) =>
    at !== undefined && bound !== startQuarter(bound) && startQuarter(bound) === startQuarter(at);
  return calls !== undefined && (isWithin(from) || isWithin(to));
}

function startQuarter(time: number): number {
  return Math.floor(time / QUARTER_HOUR_MS) * QUARTER_HOUR_MS;
}
