// The account of a session's work: all that later judgements need of its steps and replies so far.
// It is plain data whose text is masked and short, so that it can be stored and added to.
import type { Todo } from '../runtimes/decoding/todos.ts';
import type { Verdict } from './checks/rules.ts';
import type { Scope } from './checks/scope.ts';
import type { CheckKind } from './checks/tools/tool.ts';
import type { ChangedFile } from './edits/changed-files.ts';

/** Where in a session something happened. */
export interface Moment {
  turn: number;
  ref: string;
  /** Its place in the order of all that the account has taken in. */
  at: number;
}

/** One run of one check. */
export interface CheckRun extends Moment {
  key: string;
  scope: Scope;
  /** Names its row in the table of tools. */
  tool: string | undefined;
  kinds: CheckKind[];
  isSlight: boolean;
  /** It ran in a temporary folder, outside the project. */
  isAside: boolean;
  verdict: Verdict;
  /** Its failure may be that of a later check of the same line. */
  isInDoubt: boolean;
  /** The whole command line, and the check's own part of it. */
  command: string;
  words: string;
  summary: string | null;
  /** For a run of which some parts passed: what it printed of those that failed. */
  failedParts?: string;
  subagent?: string;
  /** In epoch ms. */
  time?: number;
  /** For a failure: the failures of this check since it last passed. */
  streak?: { count: number; ref: string; time?: number; isFromBeforeChanges: boolean };
}

/** A command that is no check, which a reply may still report on. */
export interface OtherRun extends Moment {
  /** Hashes of all its words, and then of the first few. */
  names: number[];
  isFormatter: boolean;
  hasFailed: boolean;
}

export interface Commit extends Moment {
  /** `null` where git printed nothing, and the command does not give it. */
  hash: string | null;
  subject: string | null;
  branch?: string;
  folder?: string;
  undoneBy?: 'amend' | 'reset';
  isPushed: boolean;
}

/** A try at committing or pushing. */
export interface GitTry extends Moment {
  hasWorked?: boolean;
  refusal?: string;
  /** Git found nothing to commit, or nothing to push. */
  hadNothing: boolean;
  folder?: string;
  /** The branch that it pushed, where that is known. */
  branch?: string;
}

export interface Discard extends Moment {
  verb: string;
  paths: string[];
  /** The places of the commits that it dropped, in `commits`. */
  commits: number[];
}

export interface GitAccount {
  commits: Commit[];
  /** A reset can reach only the commits from this one on. */
  branchFrom: number;
  /** As git last named it. */
  branch?: string;
  /** When other commits' changes last came into the worktree. */
  mergedAt?: number;
  /** It has left its committed work for another branch, and has done nothing there yet. */
  isVisiting?: boolean;
  pullRequests: { url: string; turn: number; ref: string }[];
  lastCommit?: GitTry;
  lastPush?: GitTry;
  /** The session's own that are still there, the latest first. */
  stashes: (Moment & { hidesWork: boolean; wasApplied: boolean })[];
  discards: Discard[];
  skippedHooks: Moment[];
  forcedPushes: (Moment & { hasLease: boolean })[];
}

export type ClaimSubject = 'tests' | 'lint' | 'types' | 'build' | 'commit' | 'push';

export interface Claim {
  turn: number;
  /** The sentence, list item or table row. */
  quote: string;
  subject: ClaimSubject;
  status: 'backed' | 'contradicted' | 'stale' | 'unbacked' | 'unchecked';
  /** The call that decides it. */
  ref: string | null;
}

/** The record speaks against it, or shows that nothing supports it. */
export function isFlagged(status: Claim['status']): boolean {
  return status !== 'backed' && status !== 'unchecked';
}

/** A check that the user, or a plan that the user approved, said to run. */
export interface Requirement extends Pick<CheckRun, 'key' | 'kinds' | 'words' | 'turn' | 'at'> {
  /** Without it, any check of its kind will do. */
  run?: Pick<CheckRun, 'scope' | 'tool'>;
  source: 'request' | 'plan';
}

export interface Account {
  /** The top of the worktree in which the session began. */
  project: string | null;
  turns: number;
  hasSteps: boolean;
  /** Counts what has been taken in. */
  now: number;
  /** The first request, and the last if there is another. */
  task: string | null;
  lastRequest: string | null;
  /** The start of the first request, with its line breaks. */
  opening?: string;
  files: ChangedFile[];
  /** The latest changes of code, one for each file, oldest first. */
  codeChanges: { path: string; at: number }[];
  /** The runs that no later one has replaced, in order. */
  checks: CheckRun[];
  /** The latest run of each of the latest checks, replaced or not. */
  recentRuns: CheckRun[];
  /** The same for other commands, where the exit code is their own. */
  otherRuns: OtherRun[];
  hasRunTests: boolean;
  /** The last failure of each long streak, by the streak's first ref. */
  loops: Record<string, CheckRun>;
  git: GitAccount;
  claims: Claim[];
  /** Those that no run has met. */
  required: Requirement[];
  /** Those of a plan that awaits the user's word. */
  offered?: Requirement[];
  todos?: { list: Todo[]; turn: number; ref: string };
  /** The last turn has ended in a reply. */
  closing?: { saysDone: boolean };
  subagents: string[];
  /** When something last happened that can run a check or use git without our seeing it. */
  unseenAt: number;
  /** The same for a subagent, until its steps are seen. */
  delegatedAt: number;
  /** The files that were changed in turns that were rewound. */
  rewoundPaths: string[];
}

export function emptyAccount(project: string | null): Account {
  return {
    project,
    turns: 0,
    hasSteps: false,
    now: 0,
    task: null,
    lastRequest: null,
    files: [],
    codeChanges: [],
    checks: [],
    recentRuns: [],
    otherRuns: [],
    hasRunTests: false,
    loops: {},
    git: {
      commits: [],
      branchFrom: 0,
      pullRequests: [],
      stashes: [],
      discards: [],
      skippedHooks: [],
      forcedPushes: [],
    },
    claims: [],
    required: [],
    subagents: [],
    unseenAt: 0,
    delegatedAt: 0,
    rewoundPaths: [],
  };
}
