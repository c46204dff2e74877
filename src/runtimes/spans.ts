import type { Span } from './events.ts';

export function isInSpans(index: number, spans: readonly Span[]): boolean {
  return spans.some(({ from, to }) => from <= index && index < to);
}
