import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fixture, readJson } from '../../support/home.mjs';
import { seeded } from '../../support/random.mjs';
import { optimum, rentPolicy, totalCost, traceOf, WORKLOADS } from '../../support/simulator.mjs';
import { loadSource } from '../../support/source.mjs';

const engine = await loadSource(
  'features/cost/prices/cache-terms.ts',
  ...['advice', 'formulas', 'curve', 'resource', 'tokens'].map((name) => `features/cost/model/${name}.ts`),
);
const { advance, readingOf, startCurve } = engine;

function assertClose(got, expected, where = '') {
  if (typeof expected === 'number')
    assert.ok(
      Math.abs(got - expected) <= 1e-9 * Math.max(1, Math.abs(expected)) && got !== null,
      `${where}: ${got} is not ${expected}`,
    );
  else if (expected && typeof expected === 'object')
    for (const key of Object.keys(expected)) assertClose(got[key], expected[key], `${where}.${key}`);
  else assert.equal(got, expected, where);
}

/** The path after each call. */
function walk(R, calls) {
  const paths = [startCurve(R, calls[0])];
  for (const call of calls.slice(1)) advance(paths[paths.push(structuredClone(paths.at(-1))) - 1], call);
  return paths;
}

const KINDS = {
  steady: engine.steadyState,
  rEff: engine.expiryCorrections,
  tokens: ({ items }) => ({ tokens: items.map(({ model, text }) => engine.tokensIn(text, engine.densityOf(model))) }),
  ratio: ({ items }) => ({ R: items.map(({ model, ttl }) => engine.ratioOf(model, ttl === '1h')) }),
  ema({ inputs }) {
    let stock = 1000;
    const calls = [0, ...inputs].map((grown) => ({ stock: (stock += grown), cacheRead: 0, resources: 0, selected: 0 }));
    return {
      gShown: walk(10, calls)
        .slice(1)
        .map((path) => readingOf(path).recentGrowth),
    };
  },
  resource({ model, ops }) {
    const [resource, density] = [engine.newResource(), engine.densityOf(model)];
    const tokensAfterEachOp = ops.map(({ op, firstLine, lines, ...edit }) => {
      const shown = lines?.map((line, at) => `${(firstLine ?? 1) + at}\t${line}`).join('\n');
      const changes = {
        edit: () => engine.edit(edit.old, edit.new, density),
        write: () => engine.write(lines.join('\n'), density),
      };
      engine.applyChange(resource, changes[op]?.() ?? engine.read(shown, firstLine, engine.FRAMING.read, density));
      return engine.tokensOfResource(resource);
    });
    return { tokensAfterEachOp, churn: engine.churnOf(resource).churn };
  },
  sequence({ R, calls, excluded }) {
    const sizes = {};
    const sum = (names) => names.reduce((total, name) => total + sizes[name], 0);
    const paths = walk(
      R,
      calls.map(({ input, cacheRead, cacheWrite, resources }) => {
        const names = Object.keys(Object.assign(sizes, resources));
        return {
          stock: input + cacheRead + cacheWrite,
          cacheRead,
          resources: sum(names),
          selected: sum(names.filter((name) => !excluded.includes(name))),
        };
      }),
    );
    const perCall = paths.map((path, at) => {
      const { g: gBar, recentGrowth: gShown, ...reading } = readingOf(path);
      const before = paths[at - 1];
      return {
        ...path,
        ...reading,
        gBar,
        gShown,
        dW: before ? path.W - before.W : null,
        reminder: Math.floor(path.wallet) > Math.floor(before?.wallet ?? 0),
      };
    });
    return { perCall, skeleton: engine.landmarksOf(paths.at(-1)) };
  },
  schedule(trace) {
    const { cost, restartBefore } = optimum(trace);
    return { optimalCost: cost, restartBefore, neverRestartCost: totalCost(trace, () => false) };
  },
};

for (const { id, kind, input, expected } of readJson(fixture('cost-vectors.json')))
  test(`worked case ${id}`, () => assertClose(KINDS[kind](input), expected));

test('on any calls: mf keeps its bound, u and the clocks never fall, and a young epoch is never amber or red', () => {
  const random = seeded(1);
  for (let round = 0; round < 200; round++) {
    const calls = Array.from({ length: 60 }, () => {
      const [stock, selected] = [1 + random(300_000), random(50_000)];
      return { stock, cacheRead: random(stock), selected, resources: selected + random(9000) };
    });
    walk(1 + random(120), calls).forEach((path, at, paths) => {
      const { mf, u, lamp } = readingOf(path);
      assert.ok(mf <= Math.SQRT2 - 1 + 1e-12 && (u >= 1 || lamp === 'white' || lamp === 'green'));
      for (const clock of ['u', 'W', 'wallet']) assert.ok(path[clock] >= (paths[at - 1]?.[clock] ?? 0));
    });
  }
});

test('under constant growth, u counts calls in best intervals', () => {
  const calls = Array.from({ length: 90 }, (_, at) => ({
    stock: 40_000 + 400 * at,
    cacheRead: at && 39_600 + 400 * at,
    resources: 0,
    selected: 0,
  }));
  walk(12.5, calls)
    .slice(1)
    .forEach(({ u }, at) => assertClose(u, at / 50));
});

test("the simulator's optimum is the least of all schedules", () => {
  const random = seeded(2);
  for (let round = 0; round < 10; round++) {
    const trace = {
      R: 5,
      B: 10_000,
      H: random(9000),
      growth: Array.from({ length: 11 }, () => random(12_000)),
      cold: [random(11)],
    };
    const costs = Array.from({ length: 2 ** 10 }, (_, bits) => totalCost(trace, (call) => (bits >> (call - 1)) & 1));
    assert.equal(optimum(trace).cost, Math.min(...costs));
  }
});

for (const [name, workload] of Object.entries(WORKLOADS)) {
  test(`${name}: restarting on the advice costs at most 5% over the optimum`, () => {
    const random = seeded(3);
    const traces = Array.from({ length: 40 }, () => traceOf(workload, () => random(2 ** 30) / 2 ** 30));
    const mean =
      traces.reduce((sum, trace) => sum + totalCost(trace, rentPolicy(engine, trace)) / optimum(trace).cost, 0) / 40;
    assert.ok(mean >= 1 && mean <= 1.05, String(mean));
  });
}
