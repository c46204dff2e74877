// What a step did to files and in git. It is worked out when the call is made, and again when its result comes.
import type { ToolResult } from '../../runtimes/events.ts';
import type { GitFact } from '../git/fact.ts';
import { gitFacts, usesGit } from '../git/facts.ts';
import { gitLinesIn, PULL_REQUEST_TOOL, pullRequestIn } from '../git/git-lines.ts';
import { shellFiles } from '../shell/files.ts';
import type { Invocation } from '../shell/invocation.ts';
import { addObserved } from './observed.ts';
import type { Step, StepFile } from './step.ts';

const NOTHING: never[] = [];
/** A command that is polled prints its lines a few at a time. */
const saidByGit = new WeakMap<Step, string[]>();
/** Agents repeat their commands, and most of those work. */
const filesOfLines = new WeakMap<Invocation[], StepFile[]>();

type Said = Pick<ToolResult, 'output' | 'preambleChars'>;

export function settleEffects(step: Step, result?: Said): void {
  settleNamedEffects(step, result);
  if (!step.observed) return;
  step.files = addObserved(step, [
    ...step.named,
    ...filesInLine(step.invocations, false),
    ...step.git.flatMap(putBack),
  ]);
}

function settleNamedEffects(step: Step, result: Said | undefined): void {
  const { invocations, named, status, exitCode, name } = step;
  const hasFailed = status === 'error';
  // A call that failed changed nothing, unless it was a command line that got as far as running.
  const hasNotRun = hasFailed && (exitCode === undefined || step.refused === true);
  if (invocations.length === 0 || hasNotRun) {
    const urls = !hasFailed && result && PULL_REQUEST_TOOL.test(name) ? pullRequestIn(result.output ?? '') : NOTHING;
    step.files = hasFailed ? NOTHING : named;
    step.git =
      urls.length > 0
        ? urls.map((url) => ({ kind: 'pull-request', url, hasWorked: true, folder: undefined, at: 0 }))
        : NOTHING;
    return;
  }
  if (invocations.some(usesGit)) {
    const said = [
      ...new Set([...(saidByGit.get(step) ?? []), ...gitLinesIn(result?.output?.slice(result.preambleChars) ?? '')]),
    ];
    if (said.length > 0) saidByGit.set(step, said);
    step.git = gitFacts(invocations, { said, exitCode }, step.folder);
  }
  const own = hasFailed
    ? filesInLine(invocations, true)
    : (filesOfLines.get(invocations) ?? filesInLine(invocations, false));
  if (!hasFailed) filesOfLines.set(invocations, own);
  step.files = named.length + step.git.length === 0 ? own : [...named, ...own, ...step.git.flatMap(putBack)];
}

function filesInLine(invocations: Invocation[], hasFailed: boolean): StepFile[] {
  if (hasFailed && invocations.length === 1 && !invocations[0]?.isRedirected) return NOTHING;
  return shellFiles(invocations, hasFailed).flatMap((uses, at) => uses.map((use) => ({ ...use, at })));
}

function putBack(fact: GitFact): StepFile[] {
  if (fact.kind !== 'discarded' || fact.paths === 'all' || fact.takes === 'untracked' || fact.hasWorked === false)
    return [];
  return fact.paths.map((path) => ({ path, action: 'write', by: 'git', at: fact.at }));
}
