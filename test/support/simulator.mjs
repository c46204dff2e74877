// A session in which only the timing of restarts varies. Costs are in cached-token reads.

/** `restarts(call, past)` decides before each call but the first. `past` lists this epoch's `{stock, cacheRead}`. */
export function totalCost({ R, B, H, growth, cold }, restarts) {
  let past = [];
  let total = 0;
  for (const [call, grown] of growth.entries()) {
    const isFresh = call === 0 || restarts(call, past);
    if (isFresh) past = [];
    const stock = (past.at(-1)?.stock ?? B) + grown;
    const cacheRead = isFresh || cold.includes(call) ? 0 : stock - grown;
    total += cacheRead + R * (stock - cacheRead) + (isFresh && call > 0 ? H : 0);
    past.push({ stock, cacheRead });
  }
  return total;
}

/** The cheapest schedule, given the whole future. */
export function optimum({ R, B, H, growth, cold }) {
  const isCold = new Set(cold);
  const best = [{ cost: 0, starts: [] }];
  for (let from = 0; from < growth.length; from++) {
    let [stock, cost] = [B, best[from].cost + (from > 0 ? H : 0)];
    for (let call = from; call < growth.length; call++) {
      cost += (call === from || isCold.has(call) ? R : 1) * stock + R * growth[call];
      stock += growth[call];
      if (!(best[call + 1]?.cost <= cost)) best[call + 1] = { cost, starts: [...best[from].starts, from] };
    }
  }
  return { cost: best.at(-1).cost, restartBefore: best.at(-1).starts.slice(1) };
}

/** The shipped engine as a policy. It is shown each call once it has happened, and whether the cache is cold now. */
export function rentPolicy({ startCurve, advance, rentRule }, { R, H, cold }) {
  let path;
  return (call, past) => {
    const last = { ...past.at(-1), resources: 0, selected: 0 };
    if (past.length === 1) path = startCurve(R, last);
    else advance(path, last);
    return rentRule(path, H, cold.includes(call)).restart;
  };
}

/** 400 calls that grow by 700 tokens on average: evenly, or lognormally with sigma 1.5. */
export const WORKLOADS = {
  constant: { isBursty: false },
  bursty: {},
  'bursty, 5% cold': { coldShare: 0.05 },
  'bursty, dear handoff': { H: 500_000 },
};

export function traceOf({ isBursty = true, coldShare = 0, H = 0 }, random) {
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const growth = Array.from({ length: 400 }, () => (isBursty ? 700 * Math.exp(1.5 * normal() - 1.5 ** 2 / 2) : 700));
  return { R: 12.5, B: 55_000, H, growth, cold: [...growth.keys()].filter(() => random() < coldShare) };
}
