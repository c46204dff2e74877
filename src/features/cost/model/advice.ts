// The rent rule: restart once the rent paid in this epoch would exceed what a restart costs.
import type { CostCurve } from './curve.ts';

/** In cached-token reads. `handoff` is the cost of writing and loading one. */
export function rentRule({ R, B, stock, rent }: CostCurve, handoff: number, isCold: boolean) {
  const excess = Math.max(0, stock - B);
  const nextRent = excess * (isCold ? R : 1);
  // With a cold cache the baseline is written again either way.
  const restartCost = handoff + (isCold ? 0 : (R - 1) * B);
  return {
    restart: excess > 0 && rent + nextRent > restartCost,
    restartCost,
    excess,
    nextRent,
    nextCall: stock * (isCold ? R : 1),
    paybackCalls: excess > 0 ? 1 + Math.max(0, Math.ceil((restartCost - nextRent) / excess)) : null,
  };
}
