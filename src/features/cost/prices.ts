// List prices, in US dollars for a million tokens. references/cost.md has the sources.

export const PRICES_DATED = '2026-12-25';

export interface Price {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  cacheWriteHour: number;
}

const anthropic = (input: number, output: number, cacheRead: number): Price => ({
  input,
  output,
  cacheRead,
  cacheWrite: 1.25 * input,
  cacheWriteHour: 2 * input,
});
const openAi = (input: number, output: number, cacheRead: number): Price => ({
  input,
  output,
  cacheRead,
  cacheWrite: input,
  cacheWriteHour: input,
});

const TABLE: [string, Price][] = [
  ['claude-fable-5-1 claude-mythos-5-1', anthropic(10, 50, 0.25)],
  ['claude-fable-5 claude-mythos-5', anthropic(10, 50, 1)],
  ['claude-opus-5-6 claude-opus-5-5', anthropic(4, 20, 0.2)],
  ['claude-opus-5 claude-opus-4-8 claude-opus-4-7 claude-opus-4-6 claude-opus-4-5', anthropic(5, 25, 0.5)],
  ['claude-opus-4-1 claude-opus-4', anthropic(15, 75, 1.5)],
  ['claude-sonnet-5', anthropic(2, 10, 0.2)],
  ['claude-sonnet-4-6 claude-sonnet-4-5 claude-sonnet-4', anthropic(3, 15, 0.3)],
  ['claude-haiku-4-5', anthropic(1, 5, 0.1)],
  ['gpt-5 gpt-5-codex', openAi(1.25, 10, 0.125)],
  ['gpt-5.4', openAi(2.5, 15, 0.25)],
  ['gpt-5.4-mini', openAi(0.75, 4.5, 0.075)],
  ['gpt-5.5', openAi(5, 30, 0.5)],
];

export function pricedModels(): string[] {
  return TABLE.flatMap(([ids]) => ids.split(' '));
}

/** For a model with no price, by its family: with a 5-minute cache, and with an hour's. */
const RATIOS: [RegExp, number, number][] = [
  [/fable.?5.?1/i, 50, 80],
  [/opus.?5.?5/i, 25, 40],
  [/claude|opus|sonnet|haiku|fable/i, 12.5, 20],
  [/deepseek.*pro/i, 30, 30],
  [/deepseek/i, 50, 50],
];

/** Only for that very model, with or without a date or a provider's prefix. A newer one is never guessed at. */
export function listPrice(model: string): Price | undefined {
  const id = model
    .toLowerCase()
    .replace(/^.*(?:\/|anthropic\.)/, '')
    .replace(/(?:[-@]\d{8}|-\d{4}-\d\d-\d\d)?(?:-v\d+:\d+|\[1m\])?$/, '');
  return TABLE.find(([ids]) => ids.split(' ').includes(id))?.[1];
}

/** R: what writing a token to the cache costs, in reads of one. */
export function ratioOf(model: string, cachesForAnHour: boolean, price = listPrice(model)): number {
  if (price) return (cachesForAnHour ? price.cacheWriteHour : price.cacheWrite) / price.cacheRead;
  return RATIOS.find(([family]) => family.test(model))?.[cachesForAnHour ? 2 : 1] ?? 10;
}

/** Nothing where the vendor promises no lifetime. */
export function cacheLifetimeMs(model: string, cachesForAnHour: boolean): number | undefined {
  return /claude/i.test(model) ? (cachesForAnHour ? 3_600_000 : 300_000) : undefined;
}
