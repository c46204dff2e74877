// Where an epoch stands, call by call. Each step is priced at the state before it, so the position never falls.
import { BR_AMBER, BR_RED, costParts, lampOf, penaltyAt, positionOf, type Lamp } from './formulas.ts';

/** A call that reads less than this share of the last one's stock from the cache has missed it. */
const HIT_SHARE = 0.95;
const LEAST_SHOWN_GROWTH = 100;

export interface Call {
  /** The whole prompt. */
  stock: number;
  cacheRead: number;
  /** The tokens of all resources so far, and of those that a restart would load again. */
  resources: number;
  selected: number;
}

export type Landmarks = Record<'a' | 'd' | 'xSweet' | 'xAmberLeft' | 'xAmber' | 'xRed', number>;

export interface CostCurve {
  R: number;
  calls: number;
  floor: number;
  stock: number;
  resources: number;
  L: number;
  miss: boolean;
  B: number;
  /** The last call's growth that no resource explains. */
  unexplained: number;
  growthSum: number;
  smoothedGrowth: number;
  u: number;
  movableSum: number;
  fixedSum: number;
  /** Rent paid, in rebuilds, and in intervals between reminders. */
  W: number;
  wallet: number;
  /** Rent paid, in cached-token reads. A miss pays R times over. */
  rent: number;
  /** Running sums for a least-squares line through (u, L - B). */
  fit: { n: number; u: number; z: number; uu: number; uz: number };
}

export function startCurve(R: number, { stock, cacheRead, resources, selected }: Call): CostCurve {
  return {
    R,
    calls: 1,
    floor: stock,
    stock,
    resources,
    L: cacheRead,
    miss: false,
    B: stock + selected,
    unexplained: 0,
    growthSum: 0,
    smoothedGrowth: LEAST_SHOWN_GROWTH,
    u: 0,
    movableSum: 0,
    fixedSum: 0,
    W: 0,
    wallet: 0,
    rent: 0,
    fit: { n: 0, u: 0, z: 0, uu: 0, uz: 0 },
  };
}

export function advance(curve: CostCurve, { stock, cacheRead, resources, selected }: Call): void {
  const { R, floor, fit, B: lastB, L: lastL, stock: lastStock } = curve;
  const miss = lastL > 0 && cacheRead < HIT_SHARE * lastL;
  const L = miss ? stock : cacheRead;
  const B = floor + selected;
  const grown = lastStock < floor && stock > lastStock ? Math.max(0, stock - floor) : stock - lastStock;

  const g = meanGrowth(curve);
  const { movable, fixed } = costParts(R, lastB, g);
  const rebuilds = (Math.max(0, lastL - lastB) + Math.max(0, L - B)) / (2 * R * lastB);
  curve.u += Math.sqrt(g / (2 * R * lastB));
  curve.movableSum += movable;
  curve.fixedSum += fixed;
  curve.W += rebuilds;
  const uAmber = positionOf(BR_AMBER, movable / (movable + fixed));
  if (movable > 0) curve.wallet += rebuilds / (uAmber * uAmber);
  curve.rent += Math.max(0, lastStock - lastB) * (miss ? R : 1);

  curve.unexplained = Math.max(0, grown - (resources - curve.resources));
  curve.growthSum += Math.max(0, grown - (B - lastB));
  curve.smoothedGrowth += Math.max(-250, Math.min(250, 0.06 * (curve.unexplained - curve.smoothedGrowth)));
  curve.calls += 1;
  curve.stock = stock;
  curve.resources = resources;
  curve.L = L;
  curve.miss = miss;
  curve.B = B;
  if (curve.u === 0) return;
  fit.n += 1;
  fit.u += curve.u;
  fit.z += L - B;
  fit.uu += curve.u * curve.u;
  fit.uz += curve.u * (L - B);
}

function meanGrowth({ growthSum, calls }: CostCurve): number {
  return calls > 1 ? growthSum / (calls - 1) : 0;
}

export interface CostReading {
  L: number;
  B: number;
  /** Mean growth for each call, which decides; and the smoothed one, which is only shown. */
  g: number;
  recentGrowth: number;
  R: number;
  u: number;
  mf: number | null;
  pp: number | null;
  br: number | null;
  lamp: Lamp;
}

export function readingOf(curve: CostCurve): CostReading {
  const { L, B, R, u, movableSum, fixedSum } = curve;
  const mf = curve.calls > 1 ? movableSum / (movableSum + fixedSum) : null;
  const pp = penaltyAt(u);
  const br = mf === null || pp === null ? null : mf * pp;
  const recentGrowth = Math.max(curve.smoothedGrowth, LEAST_SHOWN_GROWTH);
  return { L, B, g: meanGrowth(curve), recentGrowth, R, u, mf, pp, br, lamp: lampOf(u, br) };
}

/** Where the lamp changes, as multiples of the baseline: on the line `x = a + d * u` that fits the epoch so far. */
export function landmarksOf(curve: CostCurve): Landmarks | null {
  const { n, u, z, uu, uz } = curve.fit;
  const { mf } = readingOf(curve);
  const slope = (n * uz - u * z) / (n * uu - u * u);
  if (n < 2 || !mf || !(slope > 0 && slope < Infinity)) return null;
  const [a, d] = [1 + (z - slope * u) / n / curve.B, slope / curve.B];
  const uAmber = positionOf(BR_AMBER, mf);
  return {
    a,
    d,
    xSweet: a + d,
    xAmberLeft: a + d / uAmber,
    xAmber: a + d * uAmber,
    xRed: a + d * positionOf(BR_RED, mf),
  };
}
