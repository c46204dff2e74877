// What the restart model needs to know of a model's cache.
import { listPrice } from './vendor-prices.ts';

/** For a model with no price, by its family: with a 5-minute cache, and with an hour's. */
const RATIOS: [RegExp, number, number][] = [
  [/fable.?5.?1/i, 50, 80],
  [/opus.?5.?5/i, 25, 40],
  [/claude|opus|sonnet|haiku|fable/i, 12.5, 20],
  [/deepseek.*pro/i, 30, 30],
  [/deepseek/i, 50, 50],
];

/** R: what writing a token to the cache costs, in reads of one. */
export function ratioOf(model: string, cachesForAnHour: boolean, price = listPrice(model)): number {
  if (price?.cacheRead) return (cachesForAnHour ? price.cacheWriteHour : price.cacheWrite) / price.cacheRead;
  return RATIOS.find(([family]) => family.test(model))?.[cachesForAnHour ? 2 : 1] ?? 10;
}

/** Nothing where the vendor promises no lifetime. */
export function cacheLifetimeMs(model: string, cachesForAnHour: boolean): number | undefined {
  return /claude/i.test(model) ? (cachesForAnHour ? 3_600_000 : 300_000) : undefined;
}
