// What was done: files, commands and commits, as the transcript and the repository show them.
import type { FileUse } from '../../runtimes/events.ts';
import { shortPath } from '../../text/layout.ts';
import { commandsByTurn, type CommandRun } from '../work/command-runs.ts';
import { endingOf } from '../work/ending.ts';
import { filesOf, isStep, type Step } from '../work/timeline/timeline.ts';
import { brief, code, listOf, quote } from './quotes.ts';
import type { Repository } from './repository.ts';
import type { WorkRecord } from './work-record.ts';

const LAST_COMMANDS = 6;
/** How far back a failed command is still worth a warning. */
const TURNS_OF_RUNS = 1000;
const OUR_OWN = /session-observer(?:\.mjs)?['"]? (?:handoff|cost)\b/;
const TEST_RUN =
  /(?:^|[;&|] {0,9})(?:\w{1,50}=\S{0,200} |env |time |timeout \d+ ){0,9}(?:(?:npm|pnpm|yarn|bun|cargo|go|make|mvn|dotnet)(?: run)? test|(?:npx |uv run |python3? -m )?(?:pytest|jest|vitest)|node --test)\b/;

/** A search that finds nothing exits 1, and is no warning to anyone. */
const LOOKUP = /^(?:grep|rg|test|which|diff|command -v) [^;&|]*$/;

export interface Touched extends FileUse {
  turn: number;
}

/** Each file once, with its latest change, or else its latest read. The latest come last. */
export function touchedFiles(record: WorkRecord): Touched[] {
  const files = new Map<string, Touched>();
  for (const [step, turn] of stepsOf(record).filter(([{ status }]) => status !== 'pending')) {
    for (const use of filesOf(step)) {
      if (use.action === 'read' && (files.get(use.path)?.action ?? 'read') !== 'read') continue;
      files.delete(use.path);
      files.set(use.path, { ...use, turn });
    }
  }
  return [...files.values()];
}

export function skillsOf({ details }: WorkRecord): string[] {
  return [...details].flatMap(([{ status }, { skill }]) => (skill && status !== 'error' ? skill : []));
}

export function gotchasOf(record: WorkRecord, cwd: string): string[] {
  const steps = stepsOf(record);
  const runs = runsOf(record);
  const latestRuns = new Map(runs.map((run) => [run.command, run]));
  const lastTest = runs.findLast(({ command }) => TEST_RUN.test(command));
  const failures = [...latestRuns.values()]
    .filter(({ failed, refused, command, exitCode }) => failed && !refused && !(exitCode === 1 && LOOKUP.test(command)))
    .sort((a, b) => a.turn - b.turn)
    .slice(-5)
    .map(({ command, turn, exitCode }) => {
      const [step] = steps.findLast(([each]) => each.command === command) ?? [];
      const error = step && record.details.get(step)?.error;
      const how = `${exitCode === null ? '' : `, with exit ${exitCode}`}${error ? `: ${quote(error, 160)}` : '.'}`;
      const isMended = TEST_RUN.test(command) && lastTest && lastTest.failed === false;
      return `${code(command)} failed the last time it ran, in turn ${turn}${how}${isMended ? ` Later, ${code(lastTest.command)} passed.` : ''}`;
    });

  const testAt = steps.findLastIndex(([{ command = '', refused }]) => !refused && TEST_RUN.test(command));
  const [test, testedIn] = steps[testAt] ?? [];
  const later = steps.slice(testAt + 1).flatMap(([step]) => (step.status === 'pending' ? [] : filesOf(step)));
  const untested = [...new Set(later.flatMap(({ path, action }) => (action === 'read' ? [] : shortPath(path, cwd))))];
  return [
    ...failures,
    ...(test?.command && untested.length > 0
      ? [`Changed since the last ${code(test.command)}, in turn ${testedIn}: ${listOf(untested, 6)}.`]
      : []),
    ...record.warnings.map(({ text }) => `Something may be missing here. ${brief(text, 300)}`),
  ];
}

/** `branch` is the transcript's, for when there is no repository to ask. */
export function environmentOf(
  record: WorkRecord,
  repository: Repository | undefined,
  branch: string | undefined,
): string[] {
  const traced = stepsOf(record).flatMap(([step, turn]) => {
    const details = record.details.get(step);
    return details ? { turn, ...details } : [];
  });
  const made = traced.flatMap(({ commits = [], turn }) => commits.map((commit) => ({ ...commit, turn })));
  const isSame = (a: { hash: string }, b: { hash: string }) => a.hash.startsWith(b.hash) || b.hash.startsWith(a.hash);
  const commits = [
    ...made
      .filter((commit) => !repository?.commits.some((other) => isSame(commit, other)))
      .map(
        ({ hash, subject, turn }) =>
          `Commit ${hash} ${quote(subject, 80)}, in turn ${turn}${repository ? ', is not among the latest of this branch' : ''}.`,
      ),
    ...(repository?.commits.toReversed() ?? []).map((commit) => {
      const turn = made.find((other) => isSame(commit, other))?.turn;
      return `Commit ${commit.hash} ${quote(commit.subject, 80)}, ${turn ? `in turn ${turn}` : 'made since the session began'}.`;
    }),
  ];
  const pullRequests = new Map(traced.flatMap(({ pullRequests: urls = [], turn }) => urls.map((url) => [url, turn])));
  const runs = runsOf(record).slice(-LAST_COMMANDS);
  return [
    ...(repository ? [checkoutOf(repository)] : []),
    ...(!repository && branch
      ? [`The session was on the branch ${code(branch)}. Its repository could not be read.`]
      : []),
    ...[...pullRequests].slice(-5).map(([url, turn]) => `Pull request ${url}, in turn ${turn}.`),
    ...commits.slice(-10),
    ...(runs.length > 0
      ? [
          `The last commands:${runs.map((run) => `\n  - Turn ${run.turn}, ${endingOf(run)}: ${code(run.command)}`).join('')}`,
        ]
      : []),
  ];
}

function checkoutOf({ branch, commit, uncommitted, tracking }: Repository): string {
  const place = `${branch ? `Branch ${code(branch)}` : 'A detached HEAD'}${commit ? ` at ${commit.slice(0, 7)}` : ', with no commit yet'}`;
  const changes = uncommitted.length > 0 ? `Uncommitted: ${listOf(uncommitted, 8)}.` : 'Nothing is uncommitted.';
  return `${place}${tracking ? `, ${brief(tracking)}` : ''}. ${changes}`;
}

function stepsOf({ numbered }: WorkRecord): [Step, number][] {
  return numbered.filter((entry): entry is [Step, number] => isStep(entry[0]));
}

function runsOf({ turns }: WorkRecord): (CommandRun & { turn: number })[] {
  const skipped = Math.max(0, turns.length - TURNS_OF_RUNS);
  return commandsByTurn(turns.slice(skipped))
    .flatMap((runs, at) => runs.map((run) => ({ ...run, turn: skipped + at + 1 })))
    .filter(({ command }) => !OUR_OWN.test(command));
}
