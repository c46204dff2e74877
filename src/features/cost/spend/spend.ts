// Adds calls up, in tokens and in dollars.
import type { Usage } from '../../../runtimes/events.ts';
import type { PriceOf } from '../prices/pricing.ts';
import type { CallTerms } from '../prices/vendor-prices.ts';

/** Now and then a call is interrupted. Beyond this share, the client does not record output at all. */
const PARTIAL_SHARE = 0.1;
const LISTS = ['unpricedModels', 'clientPricedModels', 'ownPricedModels', 'unpricedTiers'] as const;

export type Tokens = Record<'input' | 'output' | 'cacheRead' | 'cacheWrite' | 'cacheWriteHour', number>;

export type BilledCall = Tokens &
  Pick<CallTerms, 'at'> &
  Pick<Usage, 'model' | 'calls' | 'tier' | 'recordedUsd' | 'isOutputPartial'>;

export interface Spend {
  usage: Tokens & { calls: number };
  /** Of the calls that have a price. */
  usd: number;
  unpricedModels: string[];
  /** Those for which the client's own figure stands in. */
  clientPricedModels: string[];
  /** Those that the user has priced. */
  ownPricedModels: string[];
  /** Each as "the TIER tier of MODEL". Their calls are priced at the standard rate. */
  unpricedTiers: string[];
  /** Those with only the start of their output on record. */
  partialCalls: number;
  /** Those with nothing but their output on record. */
  callsWithoutInput: number;
  /** Those that asked for subagents, of which no call is on record. */
  sessionsLackingSubagents: number;
}

/** Totals pass 2^31. -0 has V8 store them as doubles from the start, instead of recompiling all of this when they do. */
export function noSpend(): Spend {
  return {
    usage: { calls: 0, input: -0, output: -0, cacheRead: -0, cacheWrite: -0, cacheWriteHour: -0 },
    usd: -0,
    unpricedModels: [],
    clientPricedModels: [],
    ownPricedModels: [],
    unpricedTiers: [],
    partialCalls: 0,
    callsWithoutInput: 0,
    sessionsLackingSubagents: 0,
  };
}

export function spendOn(calls: BilledCall[], priceOf: PriceOf): Spend {
  const spend = noSpend();
  for (const call of calls) addCall(spend, call, priceOf);
  return spend;
}

export function addCall(spend: Spend, call: BilledCall, priceOf: PriceOf): void {
  const { input, output, cacheRead, cacheWrite, cacheWriteHour, at, tier, calls = 1, recordedUsd = 0 } = call;
  addTokens(spend.usage, call, calls);
  const promptTokens = input + cacheRead + cacheWrite;
  if (call.isOutputPartial) spend[promptTokens > 0 ? 'partialCalls' : 'callsWithoutInput'] += calls;

  const model = modelOf(call);
  const price = priceOf(model, { at, tier, promptTokens: promptTokens / calls });
  if (price) {
    const written = (cacheWrite - cacheWriteHour) * price.cacheWrite + cacheWriteHour * price.cacheWriteHour;
    spend.usd += (input * price.input + output * price.output + cacheRead * price.cacheRead + written) / 1e6;
    if (price.isOwn) addOnce(spend.ownPricedModels, model);
    if (price.isStandIn) addOnce(spend.unpricedTiers, `the ${tier} tier of ${model}`);
    return;
  }
  // Clients write 0 for a model whose price they do not know.
  spend.usd += Math.max(0, recordedUsd);
  addOnce(recordedUsd > 0 ? spend.clientPricedModels : spend.unpricedModels, model);
}

// Spelt out, since a loop over the keys is several times as slow, and this runs for each session.
export function addSpend(sum: Spend, more: Spend): void {
  addTokens(sum.usage, more.usage, more.usage.calls);
  sum.usd += more.usd;
  sum.partialCalls += more.partialCalls;
  sum.callsWithoutInput += more.callsWithoutInput;
  sum.sessionsLackingSubagents += more.sessionsLackingSubagents;
  for (const key of LISTS) for (const name of more[key]) addOnce(sum[key], name);
}

function addTokens(usage: Spend['usage'], tokens: Tokens, calls: number): void {
  usage.calls += calls;
  usage.input += tokens.input;
  usage.output += tokens.output;
  usage.cacheRead += tokens.cacheRead;
  usage.cacheWrite += tokens.cacheWrite;
  usage.cacheWriteHour += tokens.cacheWriteHour;
}

function addOnce(names: string[], name: string): void {
  if (!names.includes(name)) names.push(name);
}

export function modelOf({ model }: BilledCall): string {
  return model || 'unnamed';
}

export function tokensOf({ input, output, cacheRead, cacheWrite }: Tokens): number {
  return input + output + cacheRead + cacheWrite;
}

/** `null` unless every call has a price. */
export function wholeUsdOf({ usage, usd, unpricedModels }: Spend): number | null {
  return usage.calls === 0 || unpricedModels.length > 0 ? null : usd + 0;
}

/** For one session's or subagent's calls: a few that were interrupted do not make its spend a lower bound. */
export function excuseInterruptions(spend: Spend): Spend {
  return spend.partialCalls > PARTIAL_SHARE * spend.usage.calls ? spend : { ...spend, partialCalls: 0 };
}

/** Of two records of one call. An earlier one can be from before the model had finished. */
export function supersedes(later: BilledCall, earlier: BilledCall): boolean {
  const more = tokensOf(later) - tokensOf(earlier);
  return more > 0 || (more === 0 && earlier.isOutputPartial === true && !later.isOutputPartial);
}
