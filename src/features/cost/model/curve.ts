// Where an epoch stands, call by call. Each step is priced at the state before it, so the position never falls.
import type { Landmarks } from '../types.ts';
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

export interface Path {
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

export function startPath(R: number, { stock, cacheRead, resources, selected }: Call): Path {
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

export function advance(path: Path, { stock, cacheRead, resources, selected }: Call): void {
  const { R, floor, fit, B: lastB, L: lastL, stock: lastStock } = path;
  const miss = lastL > 0 && cacheRead < HIT_SHARE * lastL;
  const L = miss ? stock : cacheRead;
  const B = floor + selected;
  const grown = lastStock < floor && stock > lastStock ? Math.max(0, stock - floor) : stock - lastStock;

  const g = meanGrowth(path);
  const { movable, fixed } = costParts(R, lastB, g);
  const rebuilds = (Math.max(0, lastL - lastB) + Math.max(0, L - B)) / (2 * R * lastB);
  path.u += Math.sqrt(g / (2 * R * lastB));
  path.movableSum += movable;
  path.fixedSum += fixed;
  path.W += rebuilds;
  const uAmber = positionOf(BR_AMBER, movable / (movable + fixed));
  if (movable > 0) path.wallet += rebuilds / (uAmber * uAmber);
  path.rent += Math.max(0, lastStock - lastB) * (miss ? R : 1);

  path.unexplained = Math.max(0, grown - (resources - path.resources));
  path.growthSum += Math.max(0, grown - (B - lastB));
  path.smoothedGrowth += Math.max(-250, Math.min(250, 0.06 * (path.unexplained - path.smoothedGrowth)));
  path.calls += 1;
  path.stock = stock;
  path.resources = resources;
  path.L = L;
  path.miss = miss;
  path.B = B;
  if (path.u === 0) return;
  fit.n += 1;
  fit.u += path.u;
  fit.z += L - B;
  fit.uu += path.u * path.u;
  fit.uz += path.u * (L - B);
}

function meanGrowth({ growthSum, calls }: Path): number {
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

export function readingOf(path: Path): CostReading {
  const { L, B, R, u, movableSum, fixedSum } = path;
  const mf = path.calls > 1 ? movableSum / (movableSum + fixedSum) : null;
  const pp = penaltyAt(u);
  const br = mf === null || pp === null ? null : mf * pp;
  const recentGrowth = Math.max(path.smoothedGrowth, LEAST_SHOWN_GROWTH);
  return { L, B, g: meanGrowth(path), recentGrowth, R, u, mf, pp, br, lamp: lampOf(u, br) };
}

/** Where the lamp changes, as multiples of the baseline: on the line `x = a + d * u` that fits the epoch so far. */
export function landmarksOf(path: Path): Landmarks | null {
  const { n, u, z, uu, uz } = path.fit;
  const { mf } = readingOf(path);
  const slope = (n * uz - u * z) / (n * uu - u * u);
  if (n < 2 || !mf || !(slope > 0 && slope < Infinity)) return null;
  const [a, d] = [1 + (z - slope * u) / n / path.B, slope / path.B];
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
