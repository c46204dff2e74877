// The vendors' list prices. references/prices.md has the sources.
import { lazy } from '../../../io/lazy.ts';
import type { BillingTier } from '../../../runtimes/events.ts';
import { GENERATED_MODELS } from './generated-models.ts';
import { plainId } from './model-ids.ts';
import { NEWER_MODELS } from './newer-models.ts';
import { toPrice, type Price, type PriceRule } from './rules.ts';
import { priceAtTier, type TierPrice } from './tiers.ts';

/** What else decides a call's price. */
export interface CallTerms {
  /** ISO 8601, or epoch ms. Default: now. */
  at?: string | number;
  promptTokens?: number;
  tier?: BillingTier;
}

/** A rule with every field filled in: V8 is several times as quick with objects of one shape. */
interface ListedPrice {
  price: Price;
  above: number;
  hours: PriceRule['hours'];
  from: string;
  /** The rule's first day, in epoch ms. */
  since: number;
}

const TABLE = [...NEWER_MODELS, ...GENERATED_MODELS];
const rulesByModel = new Map<string, ListedPrice[]>();

/** The sizes of prompt above which some model has another price, in order. */
export const listPromptSteps = lazy(() => {
  const steps = TABLE.flatMap(([, ...rules]) => rules.flatMap(({ above }) => above ?? []));
  return [...new Set(steps)].sort((a, b) => a - b);
});

export function pricedModels(): string[] {
  return TABLE.map(([names]) => names.split(' ', 1).join()).sort();
}

/** Only for that very model, however it is spelt. A newer one is never guessed at. */
export function listPrice(model: string, { at, promptTokens = 0, tier }: CallTerms = {}): TierPrice | undefined {
  const rules = rulesByModel.get(model) ?? loadRules(model);
  const found = rules.findLast((rule) => promptTokens > rule.above && isInForce(rule, at));
  return found && priceAtTier(found.price, model, tier, found.above >= 0);
}

function loadRules(model: string): ListedPrice[] {
  const id = ` ${plainId(model)} `;
  const [, ...given] = TABLE.find(([names]) => ` ${names} `.includes(id)) ?? [''];
  const rules = given.map(({ usd, above = -1, hours, from = '' }) => ({
    price: toPrice(usd),
    above,
    hours,
    from,
    since: from ? Date.parse(from) : -Infinity,
  }));
  rulesByModel.set(model, rules);
  return rules;
}

function isInForce({ from, hours, since }: ListedPrice, at: CallTerms['at']): boolean {
  if (!from && !hours) return true;
  // An ISO time is quicker to compare than to parse.
  if (!hours && typeof at === 'string') return at >= from;
  const time = (typeof at === 'string' ? Date.parse(at) : at) || Date.now();
  if (!hours) return time >= since;
  const clock = new Date(time).toJSON().slice(11, 16);
  return time >= since && clock >= hours[0] && clock < hours[1];
}
