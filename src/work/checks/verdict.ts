// Judges a command line: each of its checks by the rules, and the line by its checks.
import { parseCall } from '../shell/parser.ts';
import { decidesLine, isDecisive, isFallbackOf, stopsChain } from './exit-codes.ts';
import { OutputSigns, type Sign } from './output-signs.ts';
import { decide, type Ending, type RuleName, type Verdict } from './rules.ts';
import { findRuns, type CheckLine, type Run } from './runs.ts';
import { signsFor } from './sign-owners.ts';
import { kindOfTask } from './tasks.ts';
import { TASK_RUNNERS } from './tools/task-runners.ts';
import type { CheckKind, CheckTool } from './tools/tool.ts';

const TEST_FAILURE = /\b[1-9]\d* (?:fail(?:ed|ing|ures?)?)\b|--- FAIL|(?:fail|Failed:) [1-9]|test result: FAILED/;
const WORST_FIRST: Verdict[] = ['failed', 'unknown', 'empty', 'passed'];

interface Decided {
  verdict: Verdict;
  rule: RuleName;
  /** The line of output that decides it. Not masked. */
  summary: string | undefined;
}

/** One check of a line. */
export interface JudgedRun extends Decided {
  run: Run;
  /** What it is seen to check. A task's come from its name and its output. */
  kinds: CheckKind[];
  /** For a task: the tools whose lines it printed, the tasks that it named, and the checks that it announced. */
  inner: { tools: CheckTool[]; tasks: string[]; runs: Run[]; packages: string[] };
  /** Its failure may be that of a later check of the line. */
  isInDoubt: boolean;
  /** Where it failed and also printed passes: its lines of failure. Not masked. */
  failedParts?: string;
}

export interface Judgement extends Decided {
  runs: JudgedRun[];
}

const NOTHING_INNER: JudgedRun['inner'] = { tools: [], tasks: [], runs: [], packages: [] };

/** Where the output holds no sign, the verdict depends only on the line and on how it ended. */
const signless = new WeakMap<CheckLine, Map<string, Judgement | undefined>>();
const settled = new WeakMap<CheckLine, boolean>();

/** For a line that has no result yet. */
export function unjudged(line: CheckLine): Judgement | undefined {
  return judge(line, new OutputSigns(), { exitCode: undefined, hasFailed: false });
}

/** Nothing if the line is no check. The result may be shared, and must not be changed. */
export function judge(line: CheckLine, output: OutputSigns, ending: Ending): Judgement | undefined {
  if (output.lineCount > 0 || output.isCut) return judgeRuns(line, output, ending);
  const known = signless.get(line) ?? new Map<string, Judgement | undefined>();
  const key = `${ending.exitCode} ${ending.hasFailed}`;
  if (!known.has(key)) signless.set(line, known.set(key, judgeRuns(line, output, ending)));
  return known.get(key);
}

function judgeRuns(line: CheckLine, output: OutputSigns, ending: Ending): Judgement | undefined {
  const isNamed = line.runs.some(({ kind }) => kind);
  if (!isNamed && !output.signs.some(isTestSummary)) return undefined;
  // Of several programs that we do not know, we cannot tell which ran the tests, so one stands for all.
  const runs = isNamed ? line.runs : line.runs.slice(0, 1);
  const judged = judgeEach({ ...line, runs }, output, ending);
  passThoseFollowed(judged, line);
  const failed = judged.filter(({ verdict }) => verdict === 'failed');
  for (const [at, each] of failed.entries())
    each.isInDoubt = failed.slice(at + 1).some(({ summary }) => summary === each.summary);
  const isPassedOver = ({ run, verdict }: JudgedRun) =>
    verdict === 'unknown' && judged.some((each) => each.verdict === 'passed' && isFallbackOf(each.run, line, run.at));
  const reached = judged.filter((each) => each.rule !== 'not-reached' && !isPassedOver(each));
  const begun = withFallbacksTaken(reached, line, output, ending);
  const [worst] = WORST_FIRST.flatMap((verdict) => begun.filter((each) => each.verdict === verdict).sort(byTelling));
  return worst && { verdict: worst.verdict, rule: worst.rule, summary: worst.summary, runs: begun };
}

function judgeEach(line: CheckLine, output: OutputSigns, ending: Ending): JudgedRun[] {
  const { runs } = line;
  const owned = runs.map((run) => signsFor(run, runs, output.signs));
  // A tool's line that can be only one run's shows that this run began.
  const proofs = owned.map((signs) =>
    signs.filter((sign) => sign.tools.length > 0 && owned.every((other) => other === signs || !other.includes(sign))),
  );
  const endsChain = ({ rule, verdict }: JudgedRun, at: number) =>
    rule === 'never-started' || (verdict === 'failed' && proofs[at]?.some(({ says }) => says === 'failed'));
  const judged: JudgedRun[] = [];
  for (const [at, run] of runs.entries()) {
    const signs = owned[at] ?? [];
    const isFollowed = runs.some(
      (next, place) => place > at && isDecisive(run, line, next.at) && proofs[place]?.length,
    );
    const isCutOff = judged.some(
      (earlier, place) =>
        stopsChain(earlier.run, line, run.at) &&
        (endsChain(earlier, place) || failedAtSameWork(earlier, owned[place] ?? [], run)),
    );
    const { rule, verdict, sign } = decide({ ...ending, run, line, output, signs, isFollowed, isCutOff });
    const inner = run.isTask ? innerChecks(run, runs, signs, output) : NOTHING_INNER;
    const kinds = kindsOfRun(run, signs, inner);
    const failedParts = verdict === 'failed' ? listFailedParts(signs) : undefined;
    judged.push({ run, verdict, rule, summary: sign?.line, kinds, inner, isInDoubt: false, failedParts });
  }
  return judged;
}

function listFailedParts(signs: Sign[]): string | undefined {
  const failures = signs.flatMap(({ says, line }) => (says === 'failed' || says === 'likely-failure' ? line : []));
  const hasPassedPart = signs.some(({ says, line }) => says === 'passed' && !failures.includes(line));
  return hasPassedPart ? failures.join(' ') : undefined;
}

/** In `a && b`, a pass of `b` proves one of `a`. */
function passThoseFollowed(judged: JudgedRun[], line: CheckLine): void {
  for (let at = judged.length - 2; at >= 0; at--) {
    const [each, next] = [judged[at], judged[at + 1]];
    const isProven =
      each && next?.verdict === 'passed' && next.rule !== 'no-complaint' && isDecisive(each.run, line, next.run.at);
    if (isProven && each.verdict === 'unknown' && !each.run.tool?.exitsZero)
      Object.assign(each, { verdict: 'passed', rule: 'next-check-began' });
  }
}

/** True if exit code 0 would be proof that every check of the line passed. */
export function isSettledByExit(line: CheckLine): boolean {
  const isSettled = settled.get(line) ?? line.runs.every((run) => decidesLine(run, line) && !run.tool?.exitsZero);
  settled.set(line, isSettled);
  return isSettled;
}

/** A test run compiles first, so where it passed nothing, a compiler's error is its own and not a later build's. */
function failedAtSameWork({ run, verdict }: JudgedRun, signs: Sign[], later: Run): boolean {
  const doesItsWork = run.tool?.includes?.includes(later.scope.name) === true;
  return verdict === 'failed' && doesItsWork && signs.every(({ says }) => says !== 'passed');
}

function byTelling(a: JudgedRun, b: JudgedRun): number {
  const worth = ({ summary, kinds }: JudgedRun) => (summary ? 1 + Number(kinds.includes('tests')) : 0);
  return worth(b) - worth(a);
}

function isTestSummary({ says, tools, line }: Sign): boolean {
  return (
    tools.some(({ kind }) => kind === 'tests') && (says === 'passed' || (says === 'failed' && TEST_FAILURE.test(line)))
  );
}

function innerChecks(run: Run, runs: Run[], signs: Sign[], output: OutputSigns): JudgedRun['inner'] {
  if (signs.length + output.announcedLines.length + output.announcedTasks.length === 0) return NOTHING_INNER;
  const isOwn = (kind: CheckKind | undefined) =>
    runs.length === 1 || (kind !== undefined && (kind === run.kind || run.kind === 'all'));
  const announced = output.announcedLines.flatMap(
    (command) => findRuns(parseCall({ command, syntax: 'posix' }, run.invocation.folder)).runs,
  );
  const passes = signs.filter(({ says }) => says === 'passed');
  return {
    tools: [...new Set(passes.flatMap(({ tools }) => tools))],
    tasks: output.announcedTasks.filter((task) => isOwn(kindOfTask(task))),
    runs: announced.filter(({ kind }) => kind && isOwn(kind)),
    packages: passes.flatMap(({ line }) => /\bok\s+(\S+)\s/.exec(line)?.[1] ?? []),
  };
}

function kindsOfRun({ kind, isTask, alsoRuns }: Run, signs: Sign[], inner: JudgedRun['inner']): CheckKind[] {
  if (!isTask) return kind ? [kind] : [];
  // A line that several kinds of tool print shows none of them.
  const shown = signs.flatMap(({ tools }) => {
    const [first, ...others] = new Set(tools.flatMap((tool) => (TASK_RUNNERS.includes(tool) ? [] : tool.kind)));
    return first && others.length === 0 ? first : [];
  });
  const announced = inner.runs.flatMap((each) => each.kind ?? []);
  const named = [...alsoRuns, ...inner.tasks].flatMap((task) => kindOfTask(task) ?? []);
  return [...new Set([kind ?? 'tests', ...shown, ...named, ...announced])];
}

/** In `a || a`, the second try has the last word. Where the two differ, the output of both is mixed. */
function withFallbacksTaken(
  runs: JudgedRun[],
  line: CheckLine,
  output: OutputSigns,
  { exitCode }: Ending,
): JudgedRun[] {
  const [first, second, third] = runs;
  if (!first || !second || third) return runs;
  if (first.run.tool !== second.run.tool || line.invocations[first.run.end]?.joint !== '||') return runs;
  const lastSign = output.signs.findLast(
    ({ says }) => says === 'passed' || says === 'failed' || says === 'likely-failure',
  );
  if (lastSign?.says !== 'passed' || first.verdict === 'passed') return runs;
  const isPass = exitCode === 0 && lastSign.tools.some(({ passesInParts }) => !passesInParts);
  return [
    {
      ...second,
      verdict: isPass ? 'passed' : 'unknown',
      rule: isPass ? 'passed-on-retry' : 'no-evidence',
      summary: lastSign.line,
    },
  ];
}
