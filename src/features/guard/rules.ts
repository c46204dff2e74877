// Which of a call's deeds meet another's work. It looks at neither the disk nor a transcript.
import { pathKey } from '../../io/paths/spelling.ts';
import { expandPattern, isPattern, reaches } from '../../text/glob.ts';
import type { DirtyFile } from '../status/checkout.ts';
import { squeeze } from '../status/written.ts';
import type { FileAct, Intent, Sweep } from './intent.ts';

type Work = DirtyFile & { lines: string[] };

export interface Clash<Each extends Work> {
  by: FileAct | Sweep;
  work: Each[];
}

export interface Clashes<Each extends Work> {
  /** These deny the call. */
  grave: Clash<Each>[];
  /** The work in the files that it only edits. */
  edited: Each[];
}

/** Each sweep's `folder` must be the top of its worktree. Work that was staged despite a warning may be committed. */
export function findClashes<Each extends Work>(
  { acts, sweeps }: Intent,
  all: Each[],
  wasStagedKnowingly: (work: Each) => boolean,
): Clashes<Each> {
  const isSettled = ({ kind }: Sweep, work: Each) =>
    kind === 'committed' && !work.isUnstaged && wasStagedKnowingly(work);
  const met = acts.map((act) => ({ by: act, work: all.filter(({ path }) => isReached(act, path)) }));
  const grave = [
    ...met.map(({ by, work }) => ({ by, work: work.filter((each) => destroys(by, each)) })),
    ...sweeps.map((sweep) => ({
      by: sweep,
      work: all.filter((each) => takes(sweep, each) && !isSettled(sweep, each)),
    })),
  ];
  return {
    grave: grave.filter(({ work }) => work.length > 0),
    edited: [...new Set(met.flatMap(({ work }) => work))],
  };
}

/** Whether the work is gone from the checkout afterwards. */
export function removesWork({ kind }: FileAct | Sweep): boolean {
  return kind !== 'staged' && kind !== 'committed' && kind !== 'switched';
}

export function takes(sweep: Sweep, { path, isTracked, isStaged, isUnstaged }: DirtyFile): boolean {
  const isNamed = listReach(sweep).some((each) => reaches(each, path));
  switch (sweep.kind) {
    case 'switched':
      return isNamed;
    case 'staged':
      return isNamed && isUnstaged && (isTracked || sweep.takesUntracked);
    case 'committed':
      // A commit that names files leaves the rest of what is staged alone.
      return isNamed && (takesOnlyStaged(sweep) ? isStaged : isTracked);
    case 'stashed':
      return isNamed && (isTracked || sweep.takesUntracked);
    case 'discarded':
      if (sweep.takes === 'untracked')
        return isNamed && !isTracked && !sweep.spared?.some((each) => reaches(each, path));
      return isNamed && isTracked && (isUnstaged || sweep.takes === 'uncommitted');
  }
}

/** The paths that a sweep can take files from. */
export function listReach(sweep: Sweep): string[] {
  if (sweep.kind === 'switched' || sweep.paths === 'all' || takesOnlyStaged(sweep)) return [sweep.folder];
  return sweep.paths.flatMap(expandPattern);
}

function takesOnlyStaged(sweep: Sweep): boolean {
  return sweep.kind === 'committed' && sweep.paths !== 'all' && sweep.paths.length === 0;
}

/** A copy or a move into a folder leaves what is there. */
function isReached({ kind, path }: FileAct, file: string): boolean {
  return expandPattern(path).some((each) =>
    kind === 'overwrite' && !isPattern(each) ? pathKey(each) === pathKey(file) : reaches(each, file),
  );
}

/** A new text that keeps all of the other's lines is only an edit. */
function destroys({ kind, text }: FileAct, { lines }: Work): boolean {
  if (kind === 'edit') return false;
  if (text === undefined || lines.length === 0) return true;
  const squeezed = squeeze(text);
  return !lines.every((line) => squeezed.includes(line));
}
