// What an exit code proves of one run: the line's own, or one that the line printed.
import { mayBeUnfinished } from '../shell/joints.ts';
import { isHarmless, type CheckLine, type Run } from './runs.ts';

/** `timeout`, and the signals that stop a run from outside. */
export const STOPPED = new Set([124, 130, 137, 143]);
const STATUS_VARIABLE = /^(.*?)(\$?\?|\$\{?PIPESTATUS\[0\]\}?|\$\{?pipestatus\[1\]\}?)(.*)$/;

/** If this run fails, invocation number `until` is not reached, or fails too. */
export function stopsChain(run: Run, { invocations }: CheckLine, until: number): boolean {
  const { isConditional, hasPipefail, groupEndsAfter = -1 } = run.invocation;
  const isPiped = run.end > run.at || (groupEndsAfter >= 0 && until > run.at + groupEndsAfter);
  if (isConditional || (isPiped && !hasPipefail)) return false;
  return invocations.slice(run.end, until).every(({ joint }) => joint === '&&' || joint === '|');
}

/** Invocation number `until` is reached, and succeeds, only if this run has succeeded. */
export function isDecisive(run: Run, line: CheckLine, until: number): boolean {
  return stopsChain(run, line, until) && !mayBeUnfinished(line.invocations, run.at);
}

/** Exit code 0 of the line is then the run's own. */
export function decidesLine(run: Run, line: CheckLine): boolean {
  return isDecisive(run, line, line.invocations.length - 1);
}

/** As in `check && echo ok || { …; later; }`: invocation number `later` runs only if this run fails. */
export function isFallbackOf(run: Run, { invocations }: CheckLine, later: number): boolean {
  const or = invocations.findIndex(({ joint }, at) => at >= run.at && joint !== '&&');
  if (invocations[or]?.joint !== '||' || or >= later) return false;
  const [chain, fallback] = [invocations.slice(run.at + 1, or + 1), invocations.slice(or + 1, later + 1)];
  return !run.invocation.isConditional && chain.every(isHarmless) && fallback.every((each) => each.isInFallback);
}

/** The code from `; echo "exit $?"`, or 0 where the words of `&& echo ok` were printed. */
export function echoedCode(run: Run, line: CheckLine, lastLines: string[]): number | undefined {
  const { invocations } = line;
  const at = invocations.findIndex(({ program }, index) => index > run.end && program === 'echo');
  const { args = [], values = [] } = invocations[at] ?? {};
  const said = args.join(' ');
  if (!said || invocations.filter((each) => each.args.join(' ') === said).length > 1) return undefined;
  const [, before, variable = '', after = ''] = (values.includes(undefined) && STATUS_VARIABLE.exec(said)) || [];
  if (before === undefined) return isDecisive(run, line, at) && lastLines.includes(said.trim()) ? 0 : undefined;
  // `PIPESTATUS` does not see into a substitution.
  const isLastCode = variable.endsWith('?') || run.invocation.capturedAs !== undefined;
  if (at !== run.end + 1 || (isLastCode && !isDecisive(run, line, run.end))) return undefined;
  const [start, end] = [before.trimStart(), after.trimEnd()];
  const code = lastLines
    .flatMap((text) =>
      text.startsWith(start) && text.endsWith(end) ? text.slice(start.length, text.length - end.length) : [],
    )
    .findLast((text) => /^\d{1,3}$/.test(text));
  return code === undefined ? undefined : Number(code);
}

/** Between these places, the line has only checks with their filters, and harmless programs. */
export function hasOnlyChecks({ invocations, runs }: CheckLine, from = 0, to = invocations.length): boolean {
  return invocations.every(
    (each, at) => at < from || at >= to || isHarmless(each) || runs.some((run) => at >= run.at && at <= run.end),
  );
}
