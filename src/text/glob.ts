/** Whether a name fits a pattern with `*` and `?`. It never backtracks, so no pattern can hold us up. */
export function fits(pattern: string, name: string | undefined): boolean {
  if (name === undefined) return false;
  let reached = [0];
  for (const char of pattern.split('')) {
    const [from = Infinity] = reached;
    reached =
      char === '*'
        ? Array.from({ length: Math.max(0, name.length + 1 - from) }, (_, at) => from + at)
        : reached.filter((at) => at < name.length && (char === '?' || char === name[at])).map((at) => at + 1);
  }
  return reached.includes(name.length);
}
