// Simulates restarting on the engine's advice, against the best schedule in hindsight.
import { seeded } from '../support/random.mjs';
import { optimum, rentPolicy, totalCost, traceOf, WORKLOADS } from '../support/simulator.mjs';
import { loadSource } from '../support/source.mjs';

const TRACES = 200;
const engine = await loadSource('features/cost/model/advice.ts', 'features/cost/model/curve.ts');

function simulate(workload) {
  const random = seeded(7);
  const runs = Array.from({ length: TRACES }, () => {
    const trace = traceOf(workload, () => random(2 ** 30) / 2 ** 30);
    const { cost } = optimum(trace);
    return { advice: totalCost(trace, rentPolicy(engine, trace)) / cost, never: totalCost(trace, () => false) / cost };
  });
  const summary = (policy) => {
    const ratios = runs.map((run) => run[policy]);
    return `${policy}: mean ${(ratios.reduce((a, b) => a + b) / TRACES).toFixed(3)}, worst ${Math.max(...ratios).toFixed(3)}`;
  };
  return `${summary('advice')}; ${summary('never')}`;
}

export const adviceWorkloads = Object.fromEntries(
  Object.entries(WORKLOADS).map(([name, workload]) => [`advice ${name}`, () => simulate(workload)]),
);
