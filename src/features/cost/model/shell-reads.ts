// The files that a shell command prints, where its output can be divided among them.
import { quickHash } from '../../../io/bytes/hash.ts';
import { isPattern } from '../../../text/glob.ts';
import type { Invocation } from '../../../work/shell/invocation.ts';
import { pathIn } from '../../../work/shell/parser.ts';

/** What one part of a command line prints. An `echo` is kept as a hash, so that a checkpoint holds no text. */
export type Printed = { path: string; firstLine?: number; isNumbered?: boolean } | { echo: string; length: number };

const READERS = new Set(['cat', 'nl', 'head', 'sed', 'grep', 'rg']);
const RANGE = /^(?:head(?: -n ?\d+| -\d+)?|sed -n (\d+),\d+p)$/;

/** Nothing unless every part is a plain read, a `cd` or a literal `echo`, with an `echo` between any two reads. */
export function printedBy(invocations: Invocation[]): Printed[] | undefined {
  const printed: Printed[] = [];
  for (const [at, invocation] of invocations.entries()) {
    const { program, args, values, joint, isRedirected, isConditional } = invocation;
    if (isRedirected || isConditional || values.includes(undefined) || joint === '||' || joint === '&')
      return undefined;
    if (program === 'cd' || program === '' || invocations[at - 1]?.joint === '|') continue;
    const text = args.join(' ');
    if (program === 'echo' && joint !== '|' && !/^-[neE]+$/.test(args[0] ?? '')) {
      if (text) printed.push({ echo: quickHash(text), length: text.length });
      continue;
    }
    const read = readBy(invocation, joint === '|' ? invocations[at + 1] : undefined);
    if (!read || 'path' in (printed.at(-1) ?? {})) return undefined;
    printed.push(read);
  }
  return printed.some((part) => 'path' in part) ? printed : undefined;
}

function readBy({ program, args, folder }: Invocation, filter: Invocation | undefined): Printed | undefined {
  if (!READERS.has(program)) return undefined;
  const name = args.at(-1) ?? '-';
  const path = name.startsWith('-') || isPattern(name) ? undefined : pathIn(folder, name);
  const words = [program, ...args.slice(0, -1)].join(' ');
  if (!path || filter?.joint === '|') return undefined;
  if (/^(?:grep|rg) -[iEFw]*n[iEFw]* /.test(words))
    return args.length === 3 && !filter ? { path, isNumbered: true } : undefined;
  const isWhole = /^(?:cat(?: -n)?|nl -ba)$/.test(words);
  if (isWhole && !filter) return { path };
  const range = filter ? isWhole && RANGE.exec([filter.program, ...filter.args].join(' ')) : RANGE.exec(words);
  return range ? { path, firstLine: Number(range[1] ?? 1) } : undefined;
}

/** Each file's share of the output. Nothing if an `echo` is missing from it, as when the client has cut it. */
export function divide(printed: Printed[], output: string): [Extract<Printed, { path: string }>, string][] {
  const shares: ReturnType<typeof divide> = [];
  let from = 0;
  for (const [at, part] of printed.entries()) {
    if ('path' in part) {
      shares.push([part, output.slice(from)]);
      continue;
    }
    const end = endOfEcho(part, output, from);
    const share = shares.at(-1);
    if (end === undefined) return [];
    if (share && share[0] === printed[at - 1]) share[1] = output.slice(from, end - part.length);
    from = end + 1;
  }
  return shares;
}

/** It ends a line, and need not start one: a file may lack its last newline. */
function endOfEcho({ echo, length }: Extract<Printed, { echo: string }>, output: string, from: number) {
  for (let start = from; start <= output.length;) {
    const found = output.indexOf('\n', start);
    const end = found < 0 ? output.length : found;
    if (end - start >= length && quickHash(output.slice(end - length, end)) === echo) return end;
    start = end + 1;
  }
  return undefined;
}
