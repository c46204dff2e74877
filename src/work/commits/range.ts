// The commits that a range names, asked of git.
import { EXIT, Failure, type CouldNotTell } from '../../io/failure.ts';
import type { Context } from '../../sessions/context.ts';
import { worktreeRootOf } from '../../sessions/worktrees.ts';
import { gitIn, type AskGit } from '../git/run.ts';

const MAX_COMMITS = 5000;
const RANGE_HINT = 'Give a range as git log takes it, such as main..HEAD, or HASH^! for one commit.';

export interface RangeCommit {
  hash: string;
  parents: string[];
  /** In epoch ms. A rebase, an amend and a cherry-pick keep the first and renew the second. */
  authoredAt: number;
  committedAt: number;
  /** Not masked. */
  subject: string;
}

export interface Checkout {
  root: string;
  git: AskGit;
  isShallow: boolean;
}

export function openCheckout({ project, env }: Context): Checkout {
  const root = worktreeRootOf(project.path);
  if (!root)
    throw new Failure('NO_REPOSITORY', `${project.path} is not in a git repository.`, {
      exit: EXIT.notFound,
      hint: 'Run this in a clone of the repository, or name one with --cwd.',
    });
  const git = gitIn(root, root, env);
  const [isShallow] = requireAnswer(git('rev-parse', '--is-shallow-repository'));
  return { root, git, isShallow: isShallow === 'true' };
}

/** The latest first, and no commit before one of its children. `main...HEAD` gives what a pull request shows. */
export function listCommits(checkout: Checkout, range: string): RangeCommit[] {
  requireRevision(range);
  const ask = (...args: string[]) => checkout.git(...args, '--right-only', '--end-of-options', range, '--');
  const count = ask('rev-list', '--count', `--max-count=${MAX_COMMITS + 1}`);
  if ('problem' in count && /bad (?:revision|object)|invalid|ambiguous|unknown revision/i.test(count.problem))
    throw unknownRevision(checkout, range);
  if (Number(requireAnswer(count)[0]) > MAX_COMMITS)
    throw new Failure('TOO_LARGE', `${range} has more than ${MAX_COMMITS} commits, which is the limit.`, {
      hint: 'Give a shorter range, such as main..HEAD or HEAD~500..HEAD.',
    });
  return requireAnswer(ask('log', '--topo-order', '--format=%H,%P,%at,%ct,%s')).map(parseCommit);
}

export function findCommit(checkout: Checkout, revision: string): RangeCommit {
  requireRevision(revision);
  const named = checkout.git('rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`);
  const [commit] = 'problem' in named ? [] : listCommits(checkout, `${named[0]}^!`);
  if (!commit) throw unknownRevision(checkout, revision);
  return commit;
}

export function isMerge({ parents }: RangeCommit): boolean {
  return parents.length > 1;
}

/** A host adds the pull request's number to the subject when it merges. */
export function dropRequestNumber(subject: string): string {
  return subject.replace(/ \(#\d+\)$/, '');
}

function requireRevision(text: string): void {
  if (/^[^-\s][^\0\n]*$/.test(text)) return;
  const problem = text.startsWith('-') ? 'starts with a dash, so it names no commit' : 'names no commit';
  throw new Failure('BAD_VALUE', `${JSON.stringify(text)} ${problem}.`, { hint: RANGE_HINT });
}

function unknownRevision({ root, isShallow }: Checkout, text: string): Failure {
  return new Failure('UNKNOWN_REVISION', `git does not know "${text}" in ${root}.`, {
    exit: EXIT.notFound,
    hint: isShallow
      ? 'This clone is shallow, and may lack those commits. Run git fetch --unshallow, and fetch the branches that you name.'
      : `Check the names with git branch --all. A fresh clone may have only origin/main, and no main. ${RANGE_HINT}`,
  });
}

function requireAnswer(answer: string[] | CouldNotTell): string[] {
  if (!('problem' in answer)) return answer;
  throw new Failure('GIT_FAILED', `The commits cannot be read: ${answer.problem.replace(/\.$/, '')}.`, {
    hint: 'Check that git 2.30 or later is installed, and that git log works in this folder.',
  });
}

function parseCommit(line: string): RangeCommit {
  const [hash = '', parents = '', authored, committed, ...subject] = line.split(',');
  return {
    hash,
    parents: parents.split(' ').filter(Boolean),
    authoredAt: Number(authored) * 1000,
    committedAt: Number(committed) * 1000,
    subject: subject.join(','),
  };
}
