// A file or skill in the context: what loading it again would take, and what has been spent on it.
import { newlinesIn, tokensIn, type Density } from './tokens.ts';

/** The tokens that wrap each kind of call and result. */
export const FRAMING = { read: 40, write: 90, shell: 10, symbol: 50, edit: 85 };
/** Stands for "to the end of the file", since JSON has no infinity. */
const LAST_LINE = 1e9;

export interface Resource {
  lines: number;
  adjustment: number;
  context: number;
  /** The ranges of lines that `lines` counts. */
  covered: [number, number][];
  spent: number;
  reads: number;
  edits: number;
  pureRereads: number;
  wasReadWhole: boolean;
}

export type ResourceChange =
  | { kind: 'read-all' | 'write'; tokens: number; context: number }
  /** Line numbers with their tokens. */
  | { kind: 'read-lines'; lines: [number, number][]; context: number }
  | { kind: 'edit'; grown: number; spent: number };

export function newResource(): Resource {
  return {
    lines: 0,
    adjustment: 0,
    context: 0,
    covered: [],
    spent: 0,
    reads: 0,
    edits: 0,
    pureRereads: 0,
    wasReadWhole: false,
  };
}

export function tokensOfResource({ lines, adjustment, context }: Resource): number {
  return Math.max(0, lines + adjustment + context);
}

export function applyChange(resource: Resource, change: ResourceChange): void {
  if (change.kind === 'edit' || change.kind === 'write') resource.edits += 1;
  else resource.reads += 1;
  if (change.kind === 'read-all' && resource.wasReadWhole) resource.pureRereads += 1;
  if (change.kind !== 'read-lines') resource.wasReadWhole = change.kind === 'read-all';
  if (change.kind === 'edit') {
    resource.adjustment += change.grown;
    resource.spent += change.spent;
    return;
  }
  resource.context = change.context;
  resource.spent += change.context;
  if (change.kind === 'read-lines') return addLines(resource, change.lines);
  resource.spent += change.tokens;
  Object.assign(resource, { lines: change.tokens, adjustment: 0, covered: [[1, LAST_LINE]] });
}

/** A line that is counted already keeps its size: `adjustment` has the edits since. */
function addLines(resource: Resource, lines: [number, number][]): void {
  for (const [line, tokens] of lines) {
    resource.spent += tokens;
    if (resource.covered.some(([from, to]) => from <= line && line <= to)) continue;
    resource.lines += tokens;
    const before = resource.covered.findLast(([, to]) => to === line - 1);
    if (before) before[1] = line;
    else resource.covered.push([line, line]);
  }
}

export function churnOf(resource: Resource): { churn: number; lamp: 'green' | 'amber' | 'red' } {
  const { spent, pureRereads } = resource;
  const tokens = tokensOfResource(resource);
  const churn = tokens > 0 ? Math.max(tokens, Math.round(spent)) / tokens : 1;
  const isWasteful = spent - tokens >= 2500 && (churn > 5 || pureRereads >= 2);
  if (isWasteful) return { churn, lamp: 'red' };
  return { churn, lamp: churn >= 3 ? 'amber' : 'green' };
}

export function edit(removed: string, added: string, density: Density): ResourceChange {
  const [before, after] = [tokensIn(removed, density), tokensIn(added, density)];
  const numbering = ((newlinesIn(added) - newlinesIn(removed)) * 4) / density[0];
  return { kind: 'edit', grown: after - before + numbering, spent: before + after + FRAMING.edit };
}

/** Priced as a read would show it, with a number and a tab before each line. */
export function write(text: string, density: Density): ResourceChange {
  const count = newlinesIn(text.replace(/\n$/, '')) + 1;
  let prefixes = count;
  for (let power = 1; power <= count; power *= 10) prefixes += count - power + 1;
  const tokens = tokensIn(text, density) + (prefixes - newlinesIn(text)) / density[0];
  return { kind: 'write', tokens, context: FRAMING.write };
}

/** What a tool printed: the whole file, or its lines from `firstLine` on. */
export function read(shown: string, firstLine: number | undefined, context: number, density: Density): ResourceChange {
  if (firstLine === undefined)
    return { kind: 'read-all', tokens: tokensIn(shown, density) - newlinesIn(shown) / density[0], context };
  const lines = shown.replace(/\n$/, '').split('\n');
  return { kind: 'read-lines', lines: lines.map((line, at) => [firstLine + at, tokensIn(line, density)]), context };
}

/** The lines that were read, as in `10-40,90-120`, if that was only a part of the file, in a few pieces. */
export function partialLines(resource: Resource | undefined): string | null {
  const ranges = resource?.covered.toSorted(([a], [b]) => a - b) ?? [];
  if (ranges.length === 0 || ranges.length > 10 || ranges.some(([, to]) => to === LAST_LINE)) return null;
  return ranges.map(([from, to]) => `${from}-${to}`).join();
}
