// The vendors' list prices. references/prices.md has the sources.
import type { BillingTier } from '../../../runtimes/events.ts';
import { GENERATED_MODELS } from './generated-models.ts';
import { plainId } from './model-ids.ts';
import { NEWER_MODELS } from './newer-models.ts';
import type { Price, PriceRule } from './rules.ts';

/** What else decides a call's price. */
export interface CallTerms {
  /** ISO 8601, or epoch ms. Default: now. */
  at?: string | number;
  promptTokens?: number;
  tier?: BillingTier;
}

/** In standard prices. The first that matches counts. */
const TIER_FACTORS: [BillingTier, RegExp, number][] = [
  ['fast', /opus-4-[67]/, 6],
  ['fast', /./, 2],
  ['priority', /^gpt-5-5/, 2.5],
  ['priority', /./, 2],
  ['flex', /./, 0.5],
];

interface ListedPrice {
  rule: PriceRule;
  price: Price;
  /** The rule's first day, in epoch ms. */
  since: number;
}

const TABLE = [...NEWER_MODELS, ...GENERATED_MODELS];
const rulesByModel = new Map<string, ListedPrice[]>();

export function pricedModels(): string[] {
  return TABLE.map(([names]) => names.split(' ', 1).join()).sort();
}

/** Only for that very model, however it is spelt. A newer one is never guessed at. */
export function listPrice(model: string, { at, promptTokens = 0, tier }: CallTerms = {}): Price | undefined {
  const found = rulesOf(model).findLast((each) => promptTokens > (each.rule.above ?? -1) && isInForce(each, at));
  // OpenAI serves a long prompt at its standard tier.
  return found && (tier === 'priority' && found.rule.above ? found.price : atTier(found.price, model, tier));
}

export function atTier(price: Price, model: string, tier: BillingTier | undefined): Price {
  if (!tier) return price;
  const factor = TIER_FACTORS.find(([name, models]) => name === tier && models.test(plainId(model)))?.[2] ?? 1;
  const { input, output, cacheRead, cacheWrite, cacheWriteHour } = price;
  return priceOf([input, output, cacheRead, cacheWrite, cacheWriteHour], factor);
}

function rulesOf(model: string) {
  let found = rulesByModel.get(model);
  if (!found) {
    const id = ` ${plainId(model)} `;
    const [, ...rules] = TABLE.find(([names]) => ` ${names} `.includes(id)) ?? [''];
    found = rules.map((rule) => ({
      rule,
      price: priceOf(rule.usd),
      since: rule.from ? Date.parse(rule.from) : -Infinity,
    }));
    rulesByModel.set(model, found);
  }
  return found;
}

function isInForce({ rule: { from, hours }, since }: ListedPrice, at: CallTerms['at']): boolean {
  if (!from && !hours) return true;
  // An ISO time is quicker to compare than to parse.
  if (!hours && typeof at === 'string') return at >= (from ?? '');
  const time = (typeof at === 'string' ? Date.parse(at) : at) || Date.now();
  if (!hours) return time >= since;
  const clock = new Date(time).toJSON().slice(11, 16);
  return time >= since && clock >= hours[0] && clock < hours[1];
}

function priceOf([input, output, cacheRead, cacheWrite, cacheWriteHour]: PriceRule['usd'], factor = 1): Price {
  return {
    input: input * factor,
    output: output * factor,
    cacheRead: cacheRead * factor,
    cacheWrite: cacheWrite * factor,
    cacheWriteHour: cacheWriteHour * factor,
  };
}
