// Who else is changing these files?
import { join } from 'node:path';
import { Failure } from '../../io/failure.ts';
import { namesIn, statOf } from '../../io/files/files.ts';
import { absolutePath, canonicalPath, isUnder, pathBelow, realPath } from '../../io/paths/paths.ts';
import { RUNTIMES } from '../../runtimes/index.ts';
import { QUIET_DAY_MS } from '../../sessions/quiet.ts';
import { findCheckoutRoot, listSisterWorktrees, worktreeRootOf } from '../../sessions/worktrees.ts';
import { identifyCaller } from '../../target/caller.ts';
import type { Request, RequestOptions } from '../../target/request.ts';
import { commandLine } from '../../text/command.ts';
import { Excerpts } from '../../text/excerpts.ts';
import { makeTextMasker } from './bare-texts.ts';
import { changesOf, overlapsOf, touches, type Conflict, type Overlap } from './conflicts.ts';
import { keepNear, sortMembers } from './peers.ts';
import { findHeld, isHeldBy, mayShareFile, toConflict } from './reserved.ts';
import { Roster } from './roster.ts';
import { surveyWork, type PeerWork } from './uncommitted.ts';

/** How far below its store a transcript can lie. */
const STORE_DEPTH = 5;

export interface CheckOptions extends RequestOptions {
  /** Files, folders or patterns. With none: every file of the project that several sessions are changing. */
  paths?: string[];
}

export interface Checked {
  schemaVersion: 1;
  ok: boolean;
  files: Overlap[];
  /** The same files, as other sessions are changing them in sister worktrees. They do not count for `ok`. */
  inOtherWorktrees: Overlap[];
  /** What could not be read. */
  warnings: string[];
}

export function check(options: CheckOptions = {}): Checked {
  const request = identifyCaller(options);
  const roster = new Roster(request, { runtimes: RUNTIMES, subagents: true, isBare: true });
  const { members } = roster.take();
  const company = sortMembers(roster, members);
  const asked = (options.paths ?? []).map((given) => absolutePath(given, request.project.path));
  const project = realPath(request.project.path);
  const { work, problems } = surveyWork(request, asked.length > 0 ? asked.map(canonicalPath) : [project], () =>
    keepNear(
      company,
      asked.flatMap((path) => findCheckoutRoot(path) ?? []),
    ),
  );
  const recent = changesOf(roster, members);
  const held = findHeld(request);
  const changes = [...recent, ...listUncommitted(work, recent)];
  const others = [
    ...changes.filter(({ id }) => !company.selves.includes(id)),
    ...held.filter((each) => !isHeldBy(each, company.kin)).map(toConflict),
  ];
  const conflictsAt = (realFile: string) =>
    others.filter((change) =>
      change.action === 'reserve' ? mayShareFile(change.path, realFile) : touches(change, realFile),
    );
  const files =
    asked.length > 0
      ? asked.map((path) => ({ path, conflicts: conflictsAt(canonicalPath(path)) }))
      : overlapsOf([...changes, ...held.map(toConflict)]).filter(({ path }) => isUnder(path, project));
  const root = worktreeRootOf(project) ?? project;
  const sisters = listSisterWorktrees(root);
  const ours = recent
    .map(({ path }) => path)
    .filter((path) => !sisters.some((folder) => isUnder(folder, root) && isUnder(path, folder)));
  const twinsOf = (path: string) =>
    isUnder(path, root) ? sisters.map((folder) => join(folder, pathBelow(path, root) ?? '')) : [];
  const elsewhere = [...new Set(asked.length > 0 ? asked : ours)]
    .map((path) => ({
      path,
      conflicts: twinsOf(canonicalPath(path))
        .flatMap(conflictsAt)
        .filter((change) => !touches(change, canonicalPath(path))),
    }))
    .filter(({ conflicts }) => conflicts.length > 0);
  const ok = files.every(({ conflicts }) => conflicts.length === 0);
  if (ok) refuseIfBlind(request);
  if (ok && problems[0])
    throw new Failure('COULD_NOT_TELL', problems[0], {
      hint: 'Another session may have work there. Mend that, and check again.',
    });
  const excerpts = new Excerpts({});
  const mask = makeTextMasker(roster, members);
  const masked = ({ path, conflicts }: Overlap) => ({
    path: excerpts.whole(path),
    conflicts: excerpts.files(conflicts).map((each) => ({ ...each, name: mask(each.id, each.name) })),
  });
  return {
    schemaVersion: 1,
    ok,
    files: files.map(masked),
    inOtherWorktrees: elsewhere.map(masked),
    warnings: [...roster.warningsOn(members.filter((member) => roster.mayBeWriting(member))), ...problems],
  };
}

/** The work that `recent` does not hold already. */
function listUncommitted(work: PeerWork[], recent: Conflict[]): Conflict[] {
  return work
    .filter((each) => !recent.some((change) => change.id === each.id && touches(change, each.path)))
    .map(({ path, action, at, inOpenTurn, id, name, status, subagent }) => ({
      path,
      action,
      at,
      inOpenTurn,
      id,
      name,
      status,
      subagent,
      isUncommitted: true,
    }));
}

/** A store that is in use and cannot be read may hide the very session that is changing these files. */
function refuseIfBlind({ storeProblems, homeFlags }: Request): void {
  const [, problem] = [...storeProblems].find(([store]) => [store, `${store}-wal`].some((path) => isInUse(path))) ?? [];
  if (problem === undefined) return;
  throw new Failure('COULD_NOT_TELL', `Could not tell whether another session is changing these files. ${problem}`, {
    hint: 'That store was written in the last day. Make it readable, and check again.',
    next: [commandLine('doctor', ...homeFlags)],
  });
}

function isInUse(path: string, depth = 0): boolean {
  const stats = statOf(path);
  if (stats && Date.now() - stats.mtimeMs < QUIET_DAY_MS) return true;
  return (
    depth < STORE_DEPTH &&
    stats?.isDirectory() === true &&
    namesIn(path).some((name) => isInUse(join(path, name), depth + 1))
  );
}
