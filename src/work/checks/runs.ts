// The checks that a command line runs.
import { unwrapFind } from '../shell/run-by-find.ts';
import type { Invocation } from '../shell/invocation.ts';
import { findPipelineEnd } from '../shell/joints.ts';
import { readScope, type Scope } from './scope.ts';
import { kindOfTask, readTask } from './tasks.ts';
import { TOOLS } from './tools/index.ts';
import { TASK_RUNNERS } from './tools/task-runners.ts';
import type { CheckKind, CheckTool } from './tools/tool.ts';

/** With these, a tool only tells or lists. */
const NO_RUN =
  /^(?:--help|-h|--version|--list\w*|--list-(?!different)\w+|-list|--collect-only|--co|--dry-run|--showConfig|--init|--print(?:-config|=.*)?|--no-run)$/;
/** For other tools, these letters mean `--verbose`. */
const ASKS_VERSION =
  /^(?:(?:(?:vue-)?tsc|tsgo|eslint|stylelint|prettier|jest|vitest|rspec|rubocop|make|mvn|gradlew?) -v|(?:ruff|mypy|pytest|mocha|oxlint|rustc|shellcheck) -V)$/;
/** Programs that can print an old log or a file, and never run a check. */
const PRINTER =
  /^(?:cat|bat|head|tail|less|more|sed|awk|[ef]?grep|rg|ag|jq|yq|nl|cut|sort|uniq|diff|strings|zcat|unzip|tar|gh|glab|curl|wget|printf|kubectl|journalctl|tmux|screen|find|sqlite3|aws|gcloud|git (?:log|show|diff|grep|blame|cat-file|notes))(?: |$)/;
const HARMLESS =
  /^(?:cd|pushd|popd|export|set|unset|source|\.|mkdir|rm|cp|mv|touch|chmod|sleep|true|pwd|wc|date|tee|tr|apply_patch|echo|printf|)$/;
const SILENT = /^(?:ls|which|test|\[|exit)$/;
const INTERPRETER = /^(?:(?:ba|z)?sh|node|tsx|bun|python[\d.]*|ruby|php|perl|pwsh)$/;
/** Every operand of a script may narrow it. */
const SCRIPT: CheckTool = { command: /./, kind: 'all' };
export const GIT_HOOK = 'git hook';

export interface Run {
  /** Nothing for a script that we know only by its name, or not at all. */
  tool?: CheckTool;
  /** Nothing where only its output can say that it is a check. */
  kind?: CheckKind;
  /** It is a task or a script, which can run anything. */
  isTask: boolean;
  scope: Scope;
  /** The other tasks that it names, as in `make lint test`. */
  alsoRuns: string[];
  invocation: Invocation;
  /** The programs that its output goes through. */
  filters: Invocation[];
  /** Where its pipeline starts and ends in the line. */
  at: number;
  end: number;
}

export interface CheckLine {
  invocations: Invocation[];
  runs: Run[];
}

type Named = Pick<Run, 'tool' | 'kind' | 'isTask' | 'scope'> & Partial<Pick<Run, 'alsoRuns'>>;

const known = new WeakMap<Invocation[], CheckLine>();
const starts = new Map<CheckTool, RegExp>();

export function findRuns(invocations: Invocation[]): CheckLine {
  const line = known.get(invocations) ?? readLine(invocations);
  known.set(invocations, line);
  return line;
}

/** It prints nothing of note, and is seldom why a line failed. */
export function isHarmless({ program }: Invocation): boolean {
  return HARMLESS.test(program);
}

function readLine(invocations: Invocation[]): CheckLine {
  const runs = invocations.flatMap((written, at): Run | [] => {
    const invocation = unwrapFind(written) ?? written;
    const named = classify(invocation);
    if (!named || (!named.kind && invocations[at - 1]?.joint === '|')) return [];
    const end = findPipelineEnd(invocations, at);
    const filters = [...invocations.slice(at + 1, end + 1), ...listGroupFilters(invocations, at, end)];
    return { alsoRuns: [], ...named, invocation, filters, at, end };
  });
  const named = runs.filter(({ kind }) => kind);
  // Beside a program that prints files, a summary in the output may be an old one.
  const prints = invocations.some(
    (each, at) => invocations[at - 1]?.joint !== '|' && !each.capturedAs && isPrinter(each),
  );
  if (named.length > 0 || prints) return { invocations, runs: named };
  const inView = runs.filter(({ invocation }) => !invocation.capturedAs);
  return { invocations, runs: inView.length > 0 ? inView : runs };
}

/** What the whole group is piped through, where the pipeline from `at` to `end` is in one. */
function listGroupFilters(invocations: Invocation[], at: number, end: number): Invocation[] {
  const groupEnd = at + (invocations[at]?.groupEndsAfter ?? -1);
  return groupEnd < end ? [] : invocations.slice(groupEnd + 1, findPipelineEnd(invocations, groupEnd) + 1);
}

export function isPrinter({ program, args, input }: Invocation): boolean {
  return input === undefined && !args.includes('--check') && PRINTER.test(`${program} ${args[0]}`);
}

function classify(invocation: Invocation): Named | undefined {
  const { program, args } = invocation;
  if (program === 'git' && (args[0] === 'commit' || args[0] === 'push'))
    return { isTask: true, scope: readScope(`${GIT_HOOK} ${args[0]}`, undefined, invocation, args.length) };
  if (program === 'git' || PRINTER.test(program) || HARMLESS.test(program) || SILENT.test(program)) return undefined;
  const text = [program, ...args.slice(0, 30)].join(' ').slice(0, 400);
  if (args.length === 1 && ASKS_VERSION.test(text)) return undefined;
  const [runner, runnerStart] = matchAmong(TASK_RUNNERS, text);
  const [tool, start] = matchAmong(runner ? [] : TOOLS, text);
  if (args.some((arg) => NO_RUN.test(arg) && !tool?.harmless?.test(arg))) return undefined;
  if (tool)
    return {
      tool,
      kind: tool.kind,
      isTask: false,
      scope: readScope(tool.name ?? start, tool, invocation, start.split(' ').length - 1),
    };
  if (runner) {
    const task = readTask(runner, invocation, runnerStart.split(' ').length - 1);
    return task && { ...task, tool: runner, isTask: true };
  }
  return classifyScript(invocation);
}

/** Any other program may be a check too, which its output will show. */
function classifyScript(invocation: Invocation): Named | undefined {
  const { program, args, script } = invocation;
  if (program === 'docker' && !args.some((arg) => arg === 'run' || arg === 'exec')) return undefined;
  if (INTERPRETER.test(program) && args.some((arg) => /^-[cep]?$/.test(arg))) return undefined;
  const scriptAt = !script && INTERPRETER.test(program) ? args.findIndex((arg) => !arg.startsWith('-')) : -1;
  const path = script ?? args[scriptAt];
  // A script's name says less than a task's: `build-index.py` and `check-links.sh` are no checks of the code.
  const name = /(?:^|\/)(?:run[_-]?)?(tests?|ci|check|lint|build|verify)(?:[_-]all)?(?:\.sh)?$/.exec(path ?? '')?.[1];
  const scope = readScope(path?.replace(/^\.\//, '') ?? program, SCRIPT, invocation, scriptAt + 1);
  return { kind: name ? kindOfTask(name) : undefined, isTask: true, scope };
}

function matchAmong(tools: CheckTool[], text: string): [CheckTool | undefined, string] {
  const letters = /^[a-z]{0,3}/i.exec(text)?.[0] ?? '';
  for (const tool of tools) {
    // Compiling every row's pattern would take longer than judging a few turns.
    if (!tool.command.source.includes(letters)) continue;
    if (!starts.has(tool)) starts.set(tool, new RegExp(`^(?:${tool.command.source})(?= |$)`));
    const start = starts.get(tool)?.exec(text)?.[0];
    if (start) return [tool, start];
  }
  return [undefined, ''];
}
