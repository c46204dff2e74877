/** The most that a command prints, unless it is asked for all. */
export const MAX_CHARS = 20_000;

/** The first `limit` characters and `...`, without splitting a surrogate pair. */
export function cutEnd(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, '')}...`;
}

/** Fits `limit` by dropping the middle: a long reply opens with its point and closes with its questions. */
export function cutMiddle(text: string, limit: number): string {
  const kept = limit - 60;
  const head = text.slice(0, Math.ceil(kept * 0.6)).replace(/[\ud800-\udbff]$/, '');
  const tail = text.slice(-Math.floor(kept * 0.4)).replace(/^[\udc00-\udfff]/, '');
  return `${head}\n[... ${text.length - head.length - tail.length} characters cut ...]\n${tail}`;
}
