// The closed forms of the rent-or-buy model, under the paper's symbols: see references/cost.md.

export type Lamp = 'white' | 'green' | 'amber' | 'red';

export const BR_AMBER = 0.1;
export const BR_RED = 0.25;

/** What restart timing controls of a call's least cost, and what it does not. */
export function costParts(R: number, B: number, g: number): { movable: number; fixed: number } {
  return { movable: Math.sqrt(2 * R * B * g), fixed: B + R * g };
}

export function penaltyAt(u: number): number | null {
  return u > 0 ? (u - 1) ** 2 / (2 * u) : null;
}

/** The position, past the best one, at which the premium reaches `br`. */
export function positionOf(br: number, mf: number): number {
  const p = br / mf;
  return 1 + p + Math.sqrt(p * p + 2 * p);
}

/** Before the best position a high premium only says that restarting now would be wasteful. */
export function lampOf(u: number, br: number | null): Lamp {
  if (br === null) return 'white';
  if (u < 1) return br <= BR_AMBER ? 'green' : 'white';
  if (br >= BR_RED) return 'red';
  return br >= BR_AMBER ? 'amber' : 'green';
}

/** The model's figures if baseline and growth stayed as they are. */
export function steadyState({ R, B, g, L }: { R: number; B: number; g: number; L: number }) {
  const { movable, fixed } = costParts(R, B, g);
  const mf = movable / (movable + fixed);
  const [x, dhat] = [L / B, Math.sqrt((2 * R * g) / B)];
  const uInst = (x - 1) / dhat;
  const pp = penaltyAt(uInst);
  const br = pp === null ? null : mf * pp;
  const uAmber = positionOf(BR_AMBER, mf);
  const burn = Math.max(0, L - B) / (R * B);
  return {
    nStar: Math.sqrt((2 * R * B) / g),
    dhat,
    x,
    uInst,
    mf,
    pp,
    br,
    lamp: lampOf(uInst, br),
    uAmberLeft: 1 / uAmber,
    uAmber,
    uRed: positionOf(BR_RED, mf),
    walletInterval: uAmber ** 2,
    burn,
    hBreak: burn > 0 ? 1 / burn : null,
    xWall: 1 + R,
  };
}

/** How expired caches lower the ratio, and cold restarts the best interval. */
export function expiryCorrections({
  R,
  pExpire,
  survive,
  pCold,
}: Record<'R' | 'pExpire' | 'survive' | 'pCold', number>) {
  return { rEff: R / (1 + pExpire * (1 - survive) * (R - 1)), nStarFactor: Math.sqrt((1 + (R - 1) * pCold) / R) };
}
