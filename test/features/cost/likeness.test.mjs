// Seeded: calls that are added up for the cache cost what they would one by one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from '../../support/random.mjs';
import { loadSource } from '../../support/source.mjs';

const { listPrice, listPromptSteps, packed, pricedModels, spendOn, sumUpCalls, unpackSums } = await loadSource(
  'features/cost/prices/vendor-prices.ts',
  'features/cost/spend/call-sums.ts',
  'features/cost/spend/paid-calls.ts',
  'features/cost/spend/spend.ts',
);

const MINUTE_MS = 60_000;
const START = Date.parse('2026-09-30T23:00:00Z');

/** A day's calls, whose prompts lie just on either side of each step in price. */
function makeCalls(model, random) {
  const sizes = [0, 500, ...listPromptSteps().flatMap((step) => [step, step + 1])];
  let [at, input] = [START, 500];
  return Array.from({ length: 1000 }, (_, key) => {
    at += random(3 * MINUTE_MS);
    if (random(5) === 0) input = sizes[random(sizes.length)];
    const tokens = { input, output: random(900), cacheRead: 0, cacheWrite: 0, cacheWriteHour: 0 };
    const recordedUsd = random(30) === 0 ? 0.5 : undefined;
    const terms = { model, isOutputPartial: random(30) === 0, calls: random(30) === 0 ? 2 : undefined };
    return { key, identity: key, at: random(50) === 0 ? undefined : at, recordedUsd, ...tokens, ...terms };
  });
}

test('for every model, and for any period that parts no sum', () => {
  const random = seeded(1);
  for (const model of [...pricedModels(), 'no-such-model']) {
    const calls = makeCalls(model, random);
    const period = { from: START + random(4) * 15 * MINUTE_MS, to: START + (86 + random(4)) * 15 * MINUTE_MS };
    const addUp = (all) =>
      spendOn(
        all.filter(({ at }) => at >= period.from && at < period.to),
        listPrice,
      );
    const merged = unpackSums(sumUpCalls({ calls: packed(calls) }), () => true, period);
    const [{ usd, ...counts }, { usd: singlyUsd, ...singly }] = [merged, calls].map(addUp);
    assert.ok(merged.length < 0.7 * calls.length);
    assert.deepEqual(counts, singly, model);
    assert.ok(Math.abs(usd - singlyUsd) <= 1e-9 * usd, `${model}: ${usd} and ${singlyUsd}`);
  }
});
