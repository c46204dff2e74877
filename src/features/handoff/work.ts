// What was done, in a handoff's words. The facts are those of `audit`, and the repository's.
import { shortPath } from '../../text/layout.ts';
import { checkRunsOf, codeChangedBy, standingChecks, type CheckRun } from '../work/audit/checks.ts';
import { claimsOf } from '../work/audit/claims.ts';
import { commitsAmong, gitActionsOf, type GitAction } from '../work/audit/git.ts';
import { isScratch, notesOf } from '../work/audit/notes.ts';
import { commandsByTurn, runOf } from '../work/command-runs.ts';
import { changedFilesOf, type ChangedFile } from '../work/edits/changed-files.ts';
import { endingOf } from '../work/ending.ts';
import { commandInLine } from '../work/turns-text.ts';
import { stepsOf, type NumberedStep } from '../work/work.ts';
import { brief, code, listOf, quote } from './quotes.ts';
import type { Repository } from './repository.ts';
import type { WorkRecord } from './work-record.ts';

const LAST_COMMANDS = 4;
const LAST_CHECKS = 6;
const OUR_OWN = /session-observer(?:\.mjs)?['"]? (?:handoff|cost)\b/;

/** A search that finds nothing exits 1, and is no warning to anyone. */
const LOOKUP = /^(?:grep|rg|test|which|diff|command -v) [^;&|]*$/;

export interface Done {
  steps: NumberedStep[];
  /** The latest change comes last. */
  files: ChangedFile[];
  runs: CheckRun[];
  git: GitAction[];
  cwd: string;
}

export function doneIn(record: WorkRecord, cwd: string): Done {
  const steps = stepsOf(record).filter(({ step }) => !OUR_OWN.test(step.command ?? ''));
  const files = changedFilesOf(steps)
    .filter(({ path, isNew, action }) => !isScratch(path, cwd) && !(isNew && action === 'delete'))
    .sort((a, b) => (a.turns.at(-1) ?? 0) - (b.turns.at(-1) ?? 0));
  return { steps, files, runs: checkRunsOf(steps), git: gitActionsOf(steps), cwd };
}

export function skillsOf({ details }: WorkRecord): string[] {
  return [...details].flatMap(([{ status }, { skill }]) => (skill && status !== 'error' ? skill : []));
}

export function checksOf({ steps, runs, files, cwd }: Done): string[] {
  if (runs.length === 0) return files.length > 0 ? ['No run of tests, a linter or a build is recorded.'] : [];
  const standing = standingChecks(runs).slice(-LAST_CHECKS);
  return standing.map((run) => {
    const { step, check, turn, ref, at } = run;
    const changed = codeChangedBy(steps.slice(at + 1), cwd).map((path) => shortPath(path, cwd));
    return [
      `Turn ${turn} (${ref}), ${endingOf(runOf(run))}: ${commandOf(step.command)}`,
      check.summary && check.verdict !== 'passed' ? `, saying ${quote(check.summary, 160)}.` : '.',
      changed.length > 0 ? ` Written to after it: ${listOf(changed, 4)}.` : '',
    ].join('');
  });
}

export function gotchasOf(record: WorkRecord, { steps, files, runs, git, cwd }: Done): string[] {
  // Once anything has worked again, an earlier failure may well have been got round.
  const since = steps.slice(steps.findLastIndex(({ step }) => step.command && step.status === 'completed') + 1);
  const failures = since
    .filter(
      ({ step: { command, status, refused, check, exitCode } }) =>
        command && exitCode && status === 'error' && !refused && !check && !(exitCode === 1 && LOOKUP.test(command)),
    )
    .slice(-3)
    .map(({ step, turn }) => {
      const error = record.details.get(step)?.error;
      return `${commandOf(step.command)} failed the last time it ran, in turn ${turn}, with exit ${step.exitCode}${error ? `: ${quote(error, 160)}` : '.'}`;
    });
  const claim = claimsOf(record, { steps, runs, git, project: cwd }).at(-1);
  const isDoubted = claim && claim.status !== 'backed' && claim.turn === record.turns.length;
  return [
    ...notesOf(files, git, runs, cwd).map((note) => brief(note, 400)),
    ...(isDoubted ? [`The claim ${quote(claim.quote)} is ${claim.status}: see the checks.`] : []),
    ...failures,
    ...record.warnings.map(({ text }) => `Something may be missing here. ${brief(text, 300)}`),
  ];
}

/** What is committed and what is not. `branch` is the transcript's, for when there is no repository to ask. */
export function checkoutOf(
  { steps, git, files, cwd }: Done,
  repository: Repository | undefined,
  branch: string | undefined,
): string[] {
  if (repository) {
    const { commit, uncommitted, tracking } = repository;
    const place = `${repository.branch ? `Branch ${code(repository.branch)}` : 'A detached HEAD'}${commit ? ` at ${commit.slice(0, 7)}` : ', with no commit yet'}`;
    const changes = uncommitted.length > 0 ? `Uncommitted: ${listOf(uncommitted, 8)}.` : 'Nothing is uncommitted.';
    return [`${place}${tracking ? `, ${brief(tracking)}` : ''}. ${changes}`];
  }
  const last = git.findLast(({ kind, hasWorked }) => kind === 'commit' && hasWorked !== false);
  const later = changedFilesOf(steps.slice((last?.at ?? -1) + 1)).filter(({ path }) =>
    files.some((file) => file.path === path),
  );
  const recorded = branch && `The client recorded the branch ${code(branch)}, which the session may have left.`;
  const place = last?.branch ? `Its last commit was on the branch ${code(last.branch)}.` : recorded;
  const names = listOf(
    later.map(({ path }) => shortPath(path, cwd)),
    8,
  );
  const since =
    later.length > 0
      ? `Written to after its last git commit, in turn ${last?.turn}: ${names}.`
      : `No edit is recorded after its last git commit, in turn ${last?.turn}.`;
  return [
    ...(place ? [`${place} The repository could not be read.`] : []),
    ...(last ? [since] : files.length > 0 ? ['The agent is not seen to have committed. The user may have.'] : []),
  ];
}

export function environmentOf(record: WorkRecord, { git, steps }: Done, repository: Repository | undefined): string[] {
  const made = commitsAmong(git);
  const isSame = ({ hash = '-' }: { hash?: string }, other: { hash: string }) =>
    hash.startsWith(other.hash) || other.hash.startsWith(hash);
  const commits = [
    ...made
      .filter((commit) => !repository || (commit.hash && !repository.commits.some((other) => isSame(commit, other))))
      .map(
        ({ hash, subject, turn }) =>
          `${['Commit', hash, subject && quote(subject, 80)].filter(Boolean).join(' ')}, in turn ${turn}${repository ? ', is not among the latest of this branch' : ''}.`,
      ),
    ...(repository?.commits.toReversed() ?? []).map((commit) => {
      const turn = made.find((other) => isSame(other, commit))?.turn;
      return `Commit ${commit.hash} ${quote(commit.subject, 80)}, ${turn ? `in turn ${turn}` : 'made since the session began'}.`;
    }),
  ];
  const push = git.findLast(({ kind, hasWorked }) => kind === 'push' && hasWorked);
  const errorOf = (ref: string) => {
    const failed = steps.findLast((each) => each.ref === ref)?.step;
    const error = failed && record.details.get(failed)?.error;
    return error ? `, saying ${quote(error, 160)}` : '';
  };
  const { length } = record.turns;
  const runs = (commandsByTurn(record.turns.slice(-1), length)[0] ?? [])
    .filter(({ command }) => !OUR_OWN.test(command))
    .slice(-LAST_COMMANDS);
  return [
    ...git.flatMap(({ url, turn }) => (url ? `Pull request ${url}, in turn ${turn}.` : [])).slice(-5),
    ...commits.slice(-10),
    ...(push ? [`The last push that is seen to have worked was in turn ${push.turn}.`] : []),
    ...(runs.length > 0
      ? [
          `The last commands:${runs.map((run) => `\n  - ${run.ref}, ${endingOf(run)}: ${commandOf(run.command)}${errorOf(run.ref)}`).join('')}`,
        ]
      : []),
  ];
}

export function commandOf(command = ''): string {
  return code(commandInLine(brief(command, 1000)), 150);
}
