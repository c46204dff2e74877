// A ledger in money, with the advice.
import { rentRule } from './model/advice.ts';
import { COUNTS, noTokens, type FactsState } from './model/facts.ts';
import type { Choices, Epoch } from './model/ledger.ts';
import { churnOf, tokensOfResource } from './model/resource.ts';
import { cacheLifetimeMs, type Price } from './prices.ts';
import type { Advice, Buckets } from './types.ts';

/** A handoff is taken to be this long. It is written once as output, and once to the new session's cache. */
const HANDOFF_TOKENS = 2000;
/** For a model with no price: an output token, in cache writes. */
const OUTPUT_IN_WRITES = 5;

export type PriceOf = (model: string) => Price | undefined;

export function spendOf({ spent }: FactsState, priceOf: PriceOf) {
  const usage = { calls: 0, ...noTokens() };
  const unpricedModels: string[] = [];
  let dollars = 0;
  for (const { model, ...tokens } of spent) {
    for (const count of [...COUNTS, 'calls'] as const) usage[count] += tokens[count];
    const price = priceOf(model);
    const billed = { ...tokens, cacheWrite: tokens.cacheWrite - tokens.cacheWriteHour };
    if (price) for (const count of COUNTS) dollars += (billed[count] * price[count]) / 1e6;
    else unpricedModels.push(model || 'unnamed');
  }
  return { usage, spendUsd: spent.length === 0 || unpricedModels.length > 0 ? null : dollars, unpricedModels };
}

export function adviceOf({ curves, last, cachesForAnHour }: Epoch, priceOf: PriceOf, now: number): Advice | null {
  if (!curves) return null;
  const curve = curves.chosen;
  const { model = '', at = '' } = last ?? {};
  const price = priceOf(model);
  const coldAt = Date.parse(at) + (cacheLifetimeMs(model, cachesForAnHour) ?? NaN);
  const handoff = HANDOFF_TOKENS * (curve.R + (price ? price.output / price.cacheRead : OUTPUT_IN_WRITES * curve.R));
  const { restart, restartCost, nextCall, paybackCalls } = rentRule(curve, handoff, now >= coldAt);
  const inDollars = (reads: number) => (price ? (reads * price.cacheRead) / 1e6 : null);
  return {
    restart,
    paybackCalls,
    nextCallUsd: inDollars(nextCall),
    restartUsd: inDollars(restartCost),
    rentUsd: inDollars(curve.rent),
    rentShare: curve.rent / restartCost,
    cache: Number.isNaN(coldAt) ? 'unknown' : now >= coldAt ? 'cold' : 'warm',
    cacheColdAt: Number.isNaN(coldAt) ? null : new Date(coldAt).toJSON(),
  };
}

/** What the context is made of, the largest first. */
export function bucketsOf({ curves, resources, totals, tools }: Epoch, choices: Choices): Buckets | null {
  if (!curves) return null;
  const { floor, stock } = curves.chosen;
  const largestFirst = (a: { tokens: number }, b: { tokens: number }) => b.tokens - a.tokens;
  const residual = Math.max(0, stock - floor - totals.resources);
  const attributed = [...tools.values()].reduce((sum, tokens) => sum + tokens, 0);
  // The context can shrink, which leaves less than was put down to tools.
  const scale = attributed > residual ? residual / attributed : 1;
  return {
    floor,
    resources: [...resources]
      .map(([path, resource]) => ({
        path,
        tokens: tokensOfResource(resource),
        selected: choices.isSelected(path),
        selectedByDefault: choices.isUsual(path),
        reads: resource.reads,
        edits: resource.edits,
        ...churnOf(resource),
      }))
      .sort(largestFirst),
    tools: [...tools].map(([name, tokens]) => ({ name, tokens: tokens * scale })).sort(largestFirst),
    conversation: Math.max(0, residual - attributed),
  };
}
