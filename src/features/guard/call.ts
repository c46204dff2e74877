// The check of one tool call against the other sessions' work and reservations. It only reads.
import { join } from 'node:path';
import { quickHash } from '../../io/bytes/hash.ts';
import { statOf } from '../../io/files/files.ts';
import { lazy } from '../../io/lazy.ts';
import { canonicalPath, pathBelow, realPath } from '../../io/paths/paths.ts';
import { findCheckoutRoot, listSisterWorktrees } from '../../sessions/worktrees.ts';
import { readReservations } from '../../state/reservations.ts';
import type { Threat } from '../../state/threats.ts';
import { readTold } from '../../state/told.ts';
import type { Request } from '../../target/request.ts';
import { isPattern } from '../../text/glob.ts';
import { changesOf, touches } from '../status/conflicts.ts';
import { findCompany, type Company } from '../status/peers.ts';
import { findHeld, isHeldBy, mayShareFile, type Held } from '../status/reserved.ts';
import { surveyWork, type PeerWork } from '../status/uncommitted.ts';
import type { Intent } from './intent.ts';
import { describeThreats } from './losses.ts';
import { findClashes, listReach, removesWork } from './rules.ts';
import { wordDenial, wordNote, wordReservation } from './wording.ts';

/** So much of a transcript can be read in a small part of the time that a call may be held up. */
const TAIL_BYTES = 8 << 20;
const MAX_OVERRULED = 200;

export interface CallCheck {
  denial?: string;
  /** Each is given once, by its key. */
  notes: { key: string; text: string }[];
  /** What would be lost if the call went ahead. */
  threats: Omit<Threat, 'at'>[];
  /** The keys of the others' work that it stages, to be noted if the call goes ahead. */
  overruled: string[];
  problems: string[];
}

export function checkCall(request: Request, given: Intent, gitTimeoutMs: number): CallCheck {
  const intent = placeOnDisk(given);
  const cwd = realPath(request.project.path);
  const paths = [...new Set([...intent.acts.map(({ path }) => path), ...intent.sweeps.flatMap(listReach)])];
  const listRoots = () => paths.flatMap((path) => findCheckoutRoot(path) ?? []);
  const company = lazy(() => findCompany(request, listRoots()));
  const { work, own, problems } = surveyWork(request, paths, company, { tailBytes: TAIL_BYTES, gitTimeoutMs });
  const told = readTold(request.folders, request.reader, 'warnings');
  const { grave, edited } = findClashes(intent, work, (each) => told.includes(keyStaging(each)));

  const [clash] = grave;
  const held = clash ? undefined : findReservation(request, intent, company);
  const notes = edited.map((each) => ({ key: keyNote(each), text: wordNote(each, each.member, false, cwd) }));
  const removed = grave.flatMap((each) => (removesWork(each.by) ? each.work : []));
  const staged = grave.flatMap((each) => (each.by.kind === 'staged' ? each.work.slice(0, MAX_OVERRULED) : []));
  return {
    denial: clash ? wordDenial(clash, own, cwd) : held && wordReservation(held, cwd),
    notes: grave.length > 0 ? [] : [...notes, ...noteSisters(intent, company, cwd)],
    threats: describeThreats(request.reader, removed),
    overruled: staged.map(keyStaging),
    problems,
  };
}

/** With links resolved, and each sweep at the top of its worktree. */
function placeOnDisk({ key, acts, sweeps }: Intent): Intent {
  return {
    key,
    acts: acts.map((act) => ({ ...act, path: canonicalPath(act.path) })),
    sweeps: sweeps.flatMap((sweep) => {
      const folder = findCheckoutRoot(sweep.folder);
      if (!folder) return [];
      if (sweep.kind === 'switched' || sweep.paths === 'all') return { ...sweep, folder };
      return { ...sweep, folder, paths: sweep.paths.map(canonicalPath) };
    }),
  };
}

function findReservation(request: Request, { acts, sweeps }: Intent, company: () => Company): Held | undefined {
  const restored = sweeps.flatMap((sweep) => (sweep.kind === 'discarded' && sweep.paths !== 'all' ? sweep.paths : []));
  const paths = [...acts.map(({ path }) => path), ...restored.filter((path) => statOf(path)?.isFile())];
  const met = readReservations(request.folders).filter(
    (each) => !isHeldBy(each, new Set([request.reader])) && paths.some((path) => mayShareFile(each.path, path)),
  );
  return findHeld(request, met).find((each) => !isHeldBy(each, company().kin));
}

/** The same files, as other sessions are changing them in other worktrees of the repository. */
function noteSisters({ acts }: Intent, company: () => Company, cwd: string): CallCheck['notes'] {
  const twins = acts.flatMap(({ path }) => {
    const root = isPattern(path) ? undefined : findCheckoutRoot(path);
    const below = root && pathBelow(path, root);
    if (!root || !below) return [];
    return listSisterWorktrees(root).map((folder) => join(folder, below));
  });
  if (twins.length === 0) return [];
  const { roster, peers } = company();
  return changesOf(roster, peers).flatMap((change) => {
    const member = peers.find(({ row }) => row.id === change.id);
    const isMet = !isPattern(change.path) && twins.some((twin) => touches(change, twin));
    return member && isMet ? { key: keyNote(change), text: wordNote(change, member, true, cwd) } : [];
  });
}

function keyNote({ id, path }: { id: string; path: string }): string {
  return quickHash(`note ${id} ${path}`);
}

function keyStaging({ id, path, at }: PeerWork): string {
  return quickHash(`staged ${id} ${path} ${at}`);
}
