// What is committed and pushed: as the repository says now, or else only as the session's own commands show.
import { shortPath } from '../../../text/layout.ts';
import type { Commit } from '../../../work/account.ts';
import { presentPath } from '../../../work/edits/changed-files.ts';
import type { Repository } from '../../../work/git/repository.ts';
import { stepsOf } from '../../../work/work.ts';
import type { Sources } from '../sources.ts';
import { findRebases } from './rebases.ts';
import type { Fact } from './types.ts';

const LAST_COMMITS = 10;
const LAST_PULL_REQUESTS = 5;

export function gatherGit(sources: Sources): Fact[] {
  const { repository, account } = sources;
  const made = account.git.commits.filter(({ undoneBy }) => undoneBy !== 'amend');
  const opened = account.git.pullRequests
    .slice(-LAST_PULL_REQUESTS)
    .map(({ url, turn }): Fact => ({ kind: 'pull-request', url, turn }));
  if (!repository || 'problem' in repository) return [...recordedState(sources, made, repository?.problem), ...opened];
  return [{ kind: 'repository', repository }, ...opened, ...commitsIn(repository, made).slice(-LAST_COMMITS)];
}

function commitsIn({ commits }: Repository, made: Commit[]): Fact[] {
  const isSame = ({ hash }: Commit, other: { hash: string }) =>
    hash !== null && (hash.startsWith(other.hash) || other.hash.startsWith(hash));
  return [
    ...made
      .filter((commit) => commit.hash && !commits.some((other) => isSame(commit, other)))
      .map(({ hash, subject, turn }): Fact => ({ kind: 'commit', hash, subject, turn, isElsewhere: true })),
    ...commits
      .toReversed()
      .map((commit): Fact => ({ kind: 'commit', ...commit, turn: made.find((own) => isSame(own, commit))?.turn })),
  ];
}

function recordedState(
  { account: { git }, changed, branch, cwd, record }: Sources,
  made: Commit[],
  problem: string | undefined,
): Fact[] {
  const live = made.filter(({ undoneBy }) => !undoneBy);
  const last = live.at(-1);
  const paths = changed.flatMap((file) =>
    file.changedAt > (last?.at ?? 0) && !file.takenBack ? shortPath(presentPath(file), cwd) : [],
  );
  const unsettledIn = git.lastCommit?.hasWorked === undefined ? git.lastCommit?.ref : undefined;
  const rebases = findRebases(stepsOf(record), made);
  const facts: (Fact | false)[] = [
    Boolean(problem ?? git.branch ?? branch) && {
      kind: 'no-repository',
      problem,
      branch: git.branch ?? branch,
      isClientsWord: !git.branch,
    },
    (last !== undefined || paths.length > 0) && { kind: 'since-commit', turn: last?.turn, paths, unsettledIn },
    ...made.slice(-LAST_COMMITS).map(({ hash, subject, turn, undoneBy, ref }): Fact => ({
      kind: 'commit',
      hash,
      subject,
      turn,
      undoneBy,
      rebasedIn: rebases.get(ref),
    })),
    (git.lastPush ? git.lastPush.hasWorked === true : last !== undefined) && {
      kind: 'push',
      turn: git.lastPush?.turn,
      later: live.filter(({ isPushed }) => !isPushed).length,
    },
  ];
  return facts.filter((fact) => fact !== false);
}
