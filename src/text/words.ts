export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : many}`;
}

/** The first `limit` of the names, and how many more there are. */
export function andMore(names: string[], limit: number, separator = ', '): string {
  return names.slice(0, limit).join(separator) + (names.length > limit ? ` and ${names.length - limit} more` : '');
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function age(seconds: number): string {
  if (seconds < 60) return `${Math.max(0, Math.floor(seconds))}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m`;
  return seconds < 172_800 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86_400)}d`;
}

/** The option that `word` is most likely a slip for. */
export function nearest(word: string, options: readonly string[]): string | undefined {
  const cost = (option: string) => (word && option.startsWith(word) ? 0.5 : editDistance(word.slice(0, 100), option));
  const costs = options.map(cost);
  return options[costs.indexOf(costs.reduce((a, b) => Math.min(a, b), Infinity))];
}

/** At least half of it is right. */
export function mayBeSlipFor(word: string, option: string): boolean {
  return 2 * editDistance(word.slice(0, 100), option) <= word.length;
}

function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, at) => at);
  for (let line = 0; line < from.length; line++) {
    const next = [line + 1];
    for (let at = 0; at < to.length; at++) {
      const replaced = (row[at] ?? 0) + (from[line] === to[at] ? 0 : 1);
      next.push(Math.min(replaced, (row[at + 1] ?? 0) + 1, (next[at] ?? 0) + 1));
    }
    row = next;
  }
  return row[to.length] ?? 0;
}

/** With each run of white space as one space, and none at the ends. */
export function collapsed(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
