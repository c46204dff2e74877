// The tasks that a runner such as npm or make is told to run, and what their names say that they check.
import type { Invocation } from '../shell/invocation.ts';
import { readScope, type Scope } from './scope.ts';
import type { CheckKind, CheckTool } from './tools/tool.ts';

const TASK_KINDS: [CheckKind, RegExp][] = [
  ['tests', /(?:^|[\W_])(?:tests?|specs?|e2e|coverage|unit|t)(?:$|[\W_])/],
  ['types', /type-?check|check[:-]types|(?:^|:)(?:types|tsc)$/],
  ['format', /(?:fmt|format|prettier)[:_-]check|check[:_-](?:fmt|format)/],
  ['lint', /lint|(?:^|[\W_])(?:vet|clippy)$/],
  ['build', /(?:^|[\W_])(?:build|compile)(?:$|[\W_])/],
  ['all', /(?:^|[\W_])(?:ci|check|checks|verify|validate|precommit|qa)(?:$|[:.])/],
];
const NO_TASK =
  /^(?:install|i|add|remove|rm|uninstall|update|up|view|info|ls|list|why|init|create|link|publish|pack|audit|outdated|config|settings|env|tasks|trust|use|which|require|show)$/;
const RUN_VERB = /^(?:run|run-script|run-many|workspaces|foreach|task|r)$/;
const RUNNER_OPTION = /^(?:-[Ffw]|--(?:filter|workspace|file)|workspace)$/;

interface Task {
  kind: CheckKind | undefined;
  scope: Scope;
  alsoRuns: string[];
}

export function kindOfTask(name: string): CheckKind | undefined {
  return TASK_KINDS.find(([, pattern]) => pattern.test(name))?.[0];
}

/** `from` is how many arguments belong to the runner's name. Nothing where it runs no task, as in `npm install`. */
export function readTask(runner: CheckTool, invocation: Invocation, from: number): Task | undefined {
  const { program, args, values } = invocation;
  const isMake = program.endsWith('make');
  const places = args.flatMap((arg, at) =>
    at < from || /^-|=|^\d+$/.test(arg) || RUNNER_OPTION.test(arg) || RUNNER_OPTION.test(args[at - 1] ?? '') ? [] : at,
  );
  const first = args[places[0] ?? -1] ?? 'i';
  if (isMake ? args.includes('-n') : NO_TASK.test(first) || (program === 'npm' && first === 'ci')) return undefined;
  const named = places.filter((at) => !RUN_VERB.test(args[at] ?? '')).slice(0, isMake ? undefined : 1);
  const tasks = named
    .map((at) => (args[at] === 't' ? 'test' : (args[at] ?? '')))
    .filter((task) => !/\.[cm]?[jt]sx?$/.test(task));
  const [kind, ...others] = new Set(tasks.flatMap((task) => kindOfTask(task) ?? []));
  const isPlainMake = isMake && tasks.every((task) => task === 'all' || task === 'clean') && tasks.join() !== 'clean';
  const isOwn = (at: number) =>
    named.includes(at) ||
    at < from ||
    (at === places[0] && RUN_VERB.test(first)) ||
    (args[at] === '-s' && at < (named[0] ?? 0));
  const rest = {
    ...invocation,
    args: args.filter((_, at) => !isOwn(at)),
    values: values.filter((_, at) => !isOwn(at)),
  };
  const family = runner.name ?? program;
  return {
    kind: others.length > 0 ? 'all' : (kind ?? (isPlainMake ? 'build' : undefined)),
    scope: readScope([family, ...(tasks.length > 0 ? tasks : named.map((at) => args[at]))].join(' '), runner, rest, 0),
    alsoRuns: tasks.length > 1 ? tasks.map((task) => `${family} ${task}`) : [],
  };
}
