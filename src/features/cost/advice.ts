// The one verdict on a session: the rent rule, where following it saves enough to be worth the trouble.
import { rentRule } from './model/advice.ts';
import type { Epoch } from './model/ledger.ts';
import { cacheLifetimeMs } from './prices/cache-terms.ts';
import type { PriceOf } from './prices/pricing.ts';
import type { Advice } from './types.ts';

/** A handoff is taken to be this long. It is written once as output, and once to the new session's cache. */
const HANDOFF_TOKENS = 2000;
/** For a model with no price: an output token, in cache writes. */
const OUTPUT_IN_WRITES = 5;
/** A saving is counted over this many further calls. */
const SAVING_CALLS = 50;
const LEAST_SAVING_USD = 0.5;
/** For a model with no price, in cache reads. It is about as much at a usual price. */
const LEAST_SAVING_READS = 1.5e6;

export function adviceOf({ curves, last, cachesForAnHour }: Epoch, priceOf: PriceOf, now: number): Advice | null {
  if (!curves) return null;
  const curve = curves.chosen;
  const { model = '', at = '', tier } = last ?? {};
  const price = priceOf(model, { tier, promptTokens: curve.stock });
  const coldAt = Date.parse(at) + (cacheLifetimeMs(model, cachesForAnHour) ?? NaN);
  const output = price?.cacheRead ? price.output / price.cacheRead : OUTPUT_IN_WRITES * curve.R;
  const rule = rentRule(curve, HANDOFF_TOKENS * (curve.R + output), now >= coldAt);
  const { restartCost, excess, nextRent } = rule;
  const inDollars = (reads: number) => (price ? (reads * price.cacheRead) / 1e6 : null);
  const saving = Math.max(0, nextRent + (SAVING_CALLS - 1) * excess - restartCost);
  const savingUsd = inDollars(saving);
  const isWorthIt = savingUsd === null ? saving >= LEAST_SAVING_READS : savingUsd >= LEAST_SAVING_USD;
  const due = isWorthIt ? (now >= coldAt ? 'cache-cold' : 'rent-paid') : 'small-saving';
  return {
    restart: rule.restart && isWorthIt,
    reason: rule.restart ? due : excess > 0 ? 'too-early' : 'nothing-to-drop',
    savingUsd,
    savingCalls: SAVING_CALLS,
    droppedTokens: excess,
    paybackCalls: rule.paybackCalls,
    nextCallUsd: inDollars(rule.nextCall),
    restartUsd: inDollars(restartCost),
    rentUsd: inDollars(curve.rent),
    rentShare: curve.rent / restartCost,
    dueShare: excess > 0 ? (curve.rent + nextRent) / restartCost : 0,
    cache: Number.isNaN(coldAt) ? 'unknown' : now >= coldAt ? 'cold' : 'warm',
    cacheColdAt: Number.isNaN(coldAt) ? null : new Date(coldAt).toJSON(),
  };
}
