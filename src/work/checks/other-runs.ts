// Formatters and other commands that are no checks. They have no verdict, but a reply can say that they passed.
import { numberHash } from '../../io/bytes/hash.ts';
import type { Account, Moment, OtherRun } from '../account.ts';
import { formattedPaths } from '../shell/formatters.ts';
import type { Invocation } from '../shell/invocation.ts';
import { findLastChain, mayBeUnfinished } from '../shell/joints.ts';
import type { Step } from '../timeline/step.ts';
import { findRuns, isHarmless, isPrinter } from './runs.ts';

const KEPT_RUNS = 60;
/** The name of such a program does not say what it did. */
const TAKES_VERB = /^(?:git|gh|go|cargo|mise|make|just|[np]+m|yarn|bun|node|python3?|(?:ba|z|pw)?sh|docker|curl)$/;
/** From here on, exit codes tell of a program that was not found or was stopped. Cargo has 101 for an unknown command. */
const NOT_ITS_OWN_FROM = 100;
export const TASK_PROGRAMS = 'mise|make|just|task|npm|pnpm|yarn|bun';
const FORMAT_TASK = new RegExp(`^(?:${TASK_PROGRAMS}) (?:run )?(?:fmt|format)(?:[:_-](?:fix|write))?$`);

/** Agents repeat their commands, and a repeated command is parsed once. */
const formatters = new WeakMap<Invocation, boolean>();

/** The latest run that these words name. A reply often gives only the start of a command. */
export function otherRunNamed(words: string[], { otherRuns }: Account): OtherRun | undefined {
  const name = numberHash(words.join(' '));
  return otherRuns.findLast(({ names }) => names.includes(name));
}

/** The hash of all its words comes first, and then those of its first few. */
function hashNames({ program, args }: Invocation): number[] {
  const words = [program, ...args];
  const starts = (TAKES_VERB.test(program) ? [3, 4] : [1, 2, 3, 4]).filter((length) => length < words.length);
  return [words.length, ...starts].map((length) => numberHash(words.slice(0, length).join(' ')));
}

/** `git diff --check` looks only at white space. */
export function isFormatter(invocation: Invocation): boolean {
  const { program, args, values } = invocation;
  const isOne =
    formatters.get(invocation) ??
    ((program === 'git' && args.includes('--check')) ||
      FORMAT_TASK.test([program, ...args].join(' ')) ||
      formattedPaths(program, values) !== undefined);
  formatters.set(invocation, isOne);
  return isOne;
}

export function addOtherRuns(account: Account, { invocations, exitCode, check }: Step, moment: Moment): void {
  const isOneCheck = invocations.length === 1 && check?.runs[0]?.run.kind !== undefined;
  if (exitCode === undefined || exitCode >= NOT_ITS_OWN_FROM || isOneCheck) return;
  const checks = findRuns(invocations).runs.flatMap(({ kind, invocation }) => (kind ? invocation : []));
  const acting = invocations.filter((each) => !isHarmless(each));
  const lastChain = findLastChain(invocations);
  // Behind `&&`, a check's pass shows that it worked, and the line's own exit code may be a filter's.
  const isBeforePass = (at: number) =>
    invocations[at]?.joint === '&&' &&
    check?.runs.some(({ run, verdict }) => verdict === 'passed' && run.at === at + 1);
  for (const [at, invocation] of invocations.entries()) {
    if (isHarmless(invocation) || checks.includes(invocation) || isPrinter(invocation) || invocation.isConditional)
      continue;
    const isOwnCode = exitCode === 0 ? at >= lastChain || isBeforePass(at) : acting.length === 1;
    if (!isOwnCode || (exitCode === 0 && mayBeUnfinished(invocations, at))) continue;
    const names = hashNames(invocation);
    const others = account.otherRuns.filter((other) => other.names[0] !== names[0]);
    const run = { ...moment, names, isFormatter: isFormatter(invocation), hasFailed: exitCode !== 0 };
    account.otherRuns = [...others.slice(1 - KEPT_RUNS), run];
  }
}
