// How much of a run's output got through its pipes and redirects.
import type { Invocation } from '../shell/invocation.ts';
import { hasOption, splitArguments } from '../shell/operands.ts';
import type { OutputSigns } from './output-signs.ts';
import type { CheckLine, Run } from './runs.ts';
import type { CheckTool } from './tools/tool.ts';

/** With these, a runner goes on after a failure, and need not tell of it again at its end. */
const KEEPS_GOING = /^(?:-k|-r|-ws|--(?:workspaces|recursive|no-bail|continue|keep-going|fail-never))$/;
const IGNORES_FAILURE = /^-Dmaven\.test\.failure\.ignore|^--exit-zero$/;
const COVERAGE = /^(?:c8|nyc|--cover(?:age)?|--cov-fail-under\S*)$/;
const ROOM_FOR_A_SUMMARY = 12;
/** A pattern that could take long to try. */
const COSTLY = /\)[*+{]|(?:[*+][^|*+]*){5}/;

/** `end`: whatever is hidden, a failure would show. With `some`, it may not. */
type OutputView = 'whole' | 'end' | 'some';

/** `tools` are those whose lines would show the failure. */
export function viewOfRun(run: Run, line: CheckLine, output: OutputSigns, tools: CheckTool[]): OutputView {
  if (run.invocation.args.some((arg) => IGNORES_FAILURE.test(arg)) && run.filters.length > 0) return 'some';
  const filters = run.invocation.isRedirected ? logReaders(run, line) : run.filters;
  if (output.isCut || !filters || filters.some(({ isRedirected }) => isRedirected)) return 'some';
  const views = filters.map((filter, at) => viewThrough(filter, output, tools, filters.slice(0, at)));
  // A coverage threshold fails a run in a line of its own.
  const hasThreshold = [...run.invocation.launchers, ...run.invocation.args].some((word) => COVERAGE.test(word));
  if (views.includes('some') || (hasThreshold && views.includes('end') && output.lineCount < ROOM_FOR_A_SUMMARY))
    return 'some';
  const keepsGoing =
    run.invocation.args.some((arg) => KEEPS_GOING.test(arg)) && run.isTask && !run.tool?.alwaysTellsFailure;
  if (keepsGoing && filters.some(({ program }, at) => program === 'tail' && views[at] === 'end')) return 'some';
  return views.includes('end') ? 'end' : 'whole';
}

/** For `check > log; tail log`: the program that prints the log, with its own filters. */
function logReaders({ invocation: { redirects }, end }: Run, { invocations }: CheckLine): Invocation[] | undefined {
  const name = redirects.find(({ action }) => action === 'write')?.path.replace(/^.*[\\/]/, '');
  const from = invocations.findIndex(({ args }, at) => at > end && name !== undefined && args.at(-1)?.endsWith(name));
  const reader = invocations[from];
  if (!reader) return undefined;
  const to = invocations.findIndex(({ joint }, at) => at >= from && joint !== '|');
  return [{ ...reader, args: reader.args.slice(0, -1) }, ...invocations.slice(from + 1, to + 1)];
}

function viewThrough(
  { program, args }: Invocation,
  output: OutputSigns,
  tools: CheckTool[],
  before: Invocation[],
): OutputView {
  const count = args.includes('-c') ? 0 : Number(/\d+/.exec(args.join(' '))?.[0] ?? 10);
  // Empty lines at the ends of a result are often trimmed.
  const isAll = output.lineCount + 1 < count;
  if (program === 'tee' || program === 'cat' || (isAll && (program === 'head' || program === 'tail'))) return 'whole';
  const printsOnlyFailures =
    tools.length > 0 && tools.every(({ isQuiet, alwaysTellsFailure }) => isQuiet && alwaysTellsFailure);
  if (program === 'head' && count > 1 && printsOnlyFailures) return 'end';
  if (program === 'tail') {
    const said = output.lastLines.join('\n');
    const isAfterGrep = before.some(isGrep);
    const missesFailure = ({ summaryStart, passesInParts, alwaysTellsFailure }: CheckTool) =>
      (summaryStart && !summaryStart.test(said) && count < ROOM_FOR_A_SUMMARY) ||
      (passesInParts && !alwaysTellsFailure && (isAfterGrep || count < 3));
    return tools.some(missesFailure) ? 'some' : 'end';
  }
  if (!/^(?:e?grep|rg)$/.test(program) || tools.length === 0) return 'some';
  return tools.every(({ failureLines }) => failureLines?.every((text) => letsThrough(program, args, text)))
    ? 'end'
    : 'some';
}

function letsThrough(program: string, args: string[], text: string): boolean {
  const given = splitArguments(args, /^-[ABCem]$/);
  if (hasOption(given, /^-[a-zA-Z]*[cqlomxw]/)) return false;
  const listed = args.filter((_, at) => args[at - 1] === '-e');
  const written = (listed.length > 0 ? listed : given.operands.slice(0, 1)).join('|');
  const isBasic = program === 'grep' && !hasOption(given, /^-[a-zA-Z]*[EP]/) && listed.length < 2;
  // In a basic pattern, these characters are special only after a backslash.
  const source = isBasic
    ? written.replace(/\\?[|()+?{}]/g, (mark) => (mark.length > 1 ? mark.slice(1) : `\\${mark}`))
    : written;
  if (source.length > 500 || COSTLY.test(source)) return false;
  try {
    const pattern = new RegExp(source.replaceAll('[[:space:]]', '\\s'), hasOption(given, /^-[a-zA-Z]*i/) ? 'i' : '');
    return pattern.test(text) !== hasOption(given, /^-[a-zA-Z]*v/);
  } catch {
    return false;
  }
}

/** Its filters only drop the lines that they name, as `grep -v ok` does, so even an unforeseen error would show. */
export function onlyDropsLines({ filters }: Run): boolean {
  const greps = filters.filter(isGrep);
  return greps.length > 0 && greps.every(({ args }) => args.some((arg) => /^-[a-zA-Z]*v/.test(arg)));
}

export function isGrep({ program }: Invocation): boolean {
  return /grep|rg/.test(program);
}
