// What git did, as typed facts.

/** Absolute files, folders or patterns. `all` is the whole worktree. */
export type Reach = string[] | 'all';

export type Deed =
  | { kind: 'staged'; paths: Reach; takesUntracked: boolean }
  /** `paths` are those that it took beside what was staged. */
  | {
      kind: 'committed';
      hash?: string;
      branch?: string;
      subject?: string;
      paths: Reach;
      amends: boolean;
      skipsHooks: boolean;
      hadNothing: boolean;
    }
  | { kind: 'pushed'; force?: 'plain' | 'with-lease'; skipsHooks: boolean; wasUpToDate: boolean; branch?: string }
  /** `takes`: the changes that are not staged, all that are not committed, or the files that git does not track. */
  /** `spared` are patterns for the files that it was told to leave. */
  | {
      kind: 'discarded';
      verb: string;
      paths: Reach;
      spared?: string[];
      takes: 'unstaged' | 'uncommitted' | 'untracked';
    }
  /** The branch was moved to another commit. */
  | { kind: 'reset'; target: string; isHard: boolean }
  | { kind: 'stashed'; paths: Reach; takesUntracked: boolean }
  /** `entry` counts from the latest. */
  | { kind: 'unstashed'; entry: number | 'all'; applies: boolean; drops: boolean }
  | { kind: 'switched'; branch: string | undefined; isNew: boolean }
  /** Other commits' changes came into the worktree. */
  | { kind: 'merged' }
  /** The commits so far got a branch of their own, so no reset can lose them. */
  | { kind: 'branched' }
  | { kind: 'pull-request'; url: string | undefined; title?: string };

export type GitFact = Deed & {
  /** Nothing where the record does not show it. */
  hasWorked?: boolean | undefined;
  /** The line in which git turned it down. Not masked. */
  refusal?: string;
  folder: string | undefined;
  /** Its invocation's place in the line. */
  at: number;
};
