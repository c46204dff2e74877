/** A seeded source of whole numbers below a limit. Set SEED to try others. */
export function seeded(seed) {
  let state = Math.imul(seed + Number(process.env.SEED ?? 0) * 7919 + 1, 2654435761) | 1;
  return (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
}
