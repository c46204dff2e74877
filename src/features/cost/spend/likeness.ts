// Calls that have one price and belong in one row are added up as they are unpacked. That saves most of the time of a repeated count.
import type { Period } from '../../../commands/period.ts';
import { QUARTER_HOUR_MS } from '../../../text/dates.ts';
import { listPromptSteps } from '../prices/vendor-prices.ts';
import type { BilledCall } from './spend.ts';

/** The times, and the sizes of prompt, with which another call on the same terms is like this one. */
export interface Likeness extends Period {
  above: number;
  upTo: number;
}

/** Nothing for a call that must stay by itself. Prices, like days, change on a quarter of an hour. */
export function findLikeness(call: BilledCall & { at: number | undefined }, period: Period): Likeness | undefined {
  const { at, calls, recordedUsd, input, cacheRead, cacheWrite } = call;
  const promptTokens = input + cacheRead + cacheWrite;
  if (at === undefined || at < period.from || at >= period.to || calls !== undefined || recordedUsd || !promptTokens)
    return undefined;
  const quarter = Math.floor(at / QUARTER_HOUR_MS) * QUARTER_HOUR_MS;
  const steps = listPromptSteps();
  return {
    from: Math.max(quarter, period.from),
    to: Math.min(quarter + QUARTER_HOUR_MS, period.to),
    above: steps.findLast((step) => step < promptTokens) ?? 0,
    upTo: steps.find((step) => step >= promptTokens) ?? Infinity,
  };
}
