// What the public data set lacks. references/prices.md has the source of each.
import type { PricedModel, PriceRule } from './rules.ts';

const anthropic = (input: number, output: number, cacheRead: number): PriceRule => ({
  usd: [input, output, cacheRead, 1.25 * input, 2 * input],
});

const openAi = (input: number, output: number, cacheRead: number): PriceRule[] => [
  { usd: [input, output, cacheRead, 1.25 * input, 1.25 * input] },
  { usd: [2 * input, 1.5 * output, 2 * cacheRead, 2.5 * input, 2.5 * input], above: 272_000 },
];

export const PRICES_DATED = '2026-12-26';

export const NEWER_MODELS: PricedModel[] = [
  ['claude-fable-5-2 claude-mythos-5-2', anthropic(8, 40, 0.2)],
  ['claude-mythos-5-1', anthropic(10, 50, 0.25)],
  ['claude-mythos-5', anthropic(10, 50, 1)],
  ['claude-opus-5-6', anthropic(4, 20, 0.2)],
  ['claude-sonnet-5-6', anthropic(2, 10, 0.1)],
  ['gpt-6-3-astra gpt-6-2-astra', ...openAi(8, 40, 0.4)],
  ['gpt-6-2-sol', ...openAi(2, 10, 0.1)],
  ['gpt-5-3-codex-spark', { usd: [1.75, 14, 0.175, 1.75, 1.75] }],
];
