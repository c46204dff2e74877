// Another's work: a change that a peer made, that is still there, and that is not committed. `check` and the guard share this.
import { dirname } from 'node:path';
import { errorMessage, isExpected, type CouldNotTell } from '../../io/failure.ts';
import { readText, statOf } from '../../io/files/files.ts';
import { groupedBy } from '../../io/groups.ts';
import { isUnder, nearestExisting, realPath } from '../../io/paths/paths.ts';
import { pathKey } from '../../io/paths/spelling.ts';
import { findCheckoutRoot } from '../../sessions/worktrees.ts';
import type { Request } from '../../target/request.ts';
import { expandPattern, isPattern, reaches } from '../../text/glob.ts';
import { Checkout, type DirtyFile } from './checkout.ts';
import { rootOf, type Conflict } from './conflicts.ts';
import type { Company } from './peers.ts';
import type { RosterEntry } from './roster.ts';
import { mayNameFiles, readWritten, squeeze, type Written } from './written.ts';

/** Outside a repository nothing is ever committed, so a change counts for this long. */
const WITHOUT_GIT_MS = 30 * 60_000;
/** How far a file's time may lie from the end of the command that changed it. */
const SLACK_MS = 10_000;
const MAX_COMPARED_BYTES = 2 << 20;

export interface PeerWork extends Conflict, DirtyFile {
  at: string;
  /** The session whose transcript records it. */
  member: RosterEntry;
  /** The lines that it added and that are still there, squeezed. None where the record does not show them. */
  lines: string[];
}

export interface Survey {
  work: PeerWork[];
  /** The uncommitted files among those asked about that only the caller has changed. */
  own: DirtyFile[];
  /** Why some work may be missing. */
  problems: string[];
}

export interface SurveyLimits {
  /** How much of the end of each transcript to read. A large one is then passed over if that names none of the files. */
  tailBytes?: number;
  gitTimeoutMs?: number;
}

interface Found {
  file: DirtyFile;
  member: RosterEntry;
  changes: Written[];
}

/** `paths` are canonical files, folders or patterns. `findCompany` is called only if something there is uncommitted. */
export function surveyWork(
  request: Request,
  paths: string[],
  findCompany: () => Company,
  limits: SurveyLimits = {},
): Survey {
  const survey: Survey = { work: [], own: [], problems: [] };
  for (const [root, asked] of groupedBy(paths, findCheckoutRoot)) {
    const checkout = root === undefined ? undefined : new Checkout(root, request.env, limits.gitTimeoutMs);
    const listed = checkout?.listDirty(asked);
    const patterns = asked.flatMap(expandPattern);
    const isAsked = (path: string) => patterns.some((each) => reaches(each, path));
    const dirty = listed && !('problem' in listed) ? listed.filter(({ path }) => isAsked(path)) : undefined;
    if (dirty?.length === 0 || (!checkout && !asked.some((path) => mayHoldWork(request, path)))) continue;

    const { members, peers, kin } = findCompany();
    const search = (member: RosterEntry) => {
      const written = readOrNote(request, member, dirty, limits, survey.problems);
      const files = dirty ?? listChangedFiles(written, isAsked, checkout ? 0 : Date.now() - WITHOUT_GIT_MS);
      return matchChanges(member, written, files);
    };
    const theirs = peers.flatMap(search);
    if (theirs.length === 0) continue;
    const ours = members.filter(({ row }) => kin.has(row.id)).flatMap(search);
    const commits = listed && 'problem' in listed ? listed : findCommits(checkout, [...theirs, ...ours]);
    if ('problem' in commits) {
      survey.problems.push(`Could not tell what is uncommitted in ${root}: ${commits.problem}.`);
      continue;
    }
    const work = theirs.flatMap((found) => describeWork(withoutOwn(found, ours), commits, members) ?? []);
    const own = ours.filter(
      (found) => !work.some(({ path }) => path === found.file.path) && describeWork(found, commits, members),
    );
    survey.work.push(...work);
    survey.own.push(...new Map(own.map(({ file }) => [file.path, file])).values());
  }
  survey.work.sort((a, b) => b.at.localeCompare(a.at));
  return survey;
}

/** Outside a repository, only the project's own folder counts: temporary files are nobody's work. */
function mayHoldWork({ project }: Request, path: string): boolean {
  const folder = realPath(project.path);
  return (
    (isUnder(path, folder) || isUnder(folder, path)) &&
    statOf(isPattern(path) ? nearestExisting(dirname(path)) : path) !== undefined
  );
}

function readOrNote(
  request: Request,
  { row, session }: RosterEntry,
  dirty: DirtyFile[] | undefined,
  { tailBytes }: SurveyLimits,
  problems: string[],
): Written[] {
  try {
    const paths = dirty?.map(({ path }) => path);
    if (!session.path || (tailBytes && paths && !mayNameFiles(session, paths, tailBytes))) return [];
    return readWritten(request, session, tailBytes);
  } catch (error) {
    if (!isExpected(error)) throw error;
    problems.push(`${row.id} cannot be read: ${errorMessage(error)}`);
    return [];
  }
}

/** Where git does not say which files are changed. */
function listChangedFiles(written: Written[], isAsked: (path: string) => boolean, since: number): DirtyFile[] {
  const paths = new Set(written.filter(({ at }) => at > since).map(({ path }) => path));
  return [...paths]
    .filter((path) => isAsked(path) && statOf(path)?.isFile())
    .map((path) => ({ path, isTracked: false, isStaged: false, isUnstaged: true }));
}

function matchChanges(member: RosterEntry, written: Written[], files: DirtyFile[]): Found[] {
  const byPath = groupedBy(written, ({ path }) => pathKey(path));
  const wide = written.filter(({ lines }) => lines.length === 0);
  return files.flatMap((file) => {
    const named = byPath.get(pathKey(file.path)) ?? [];
    const changes = named.length > 0 ? named : wide.filter((change) => isWithin(change, file.path));
    return changes.length > 0 ? { file, member, changes } : [];
  });
}

/** A change to a folder or a pattern is taken to be a file's only if the file's state fits it. */
function isWithin({ path, action, at }: Written, file: string): boolean {
  if (!reaches(path, file)) return false;
  const stats = statOf(file);
  return action === 'write' ? stats !== undefined && Math.abs(stats.ctimeMs - at) < SLACK_MS : !stats;
}

function findCommits(checkout: Checkout | undefined, found: Found[]): Map<string, number> | CouldNotTell {
  const tracked = new Set(found.flatMap(({ file }) => (file.isTracked ? file.path : [])));
  const earliest = found.reduce((least, { changes }) => Math.min(least, changes[0]?.at ?? least), Date.now());
  return checkout && tracked.size > 0 ? checkout.findCommitTimes([...tracked], earliest) : new Map();
}

/** Without the caller's own calls, of which a fork has copies, and the unrecorded changes that it has written over. */
function withoutOwn(found: Found, ours: Found[]): Found {
  const own = ours.filter(({ file }) => file.path === found.file.path).flatMap(({ changes }) => changes);
  const isCopy = ({ callId, lines }: Written) =>
    own.some((each) => each.callId === callId && each.lines.join() === lines.join());
  const isReplaced = ({ at, lines }: Written) => lines.length === 0 && own.some((each) => each.isWhole && each.at > at);
  return { ...found, changes: found.changes.filter((change) => !isCopy(change) && !isReplaced(change)) };
}

/** Nothing if the changes were committed, or are gone from the file. */
function describeWork(
  { file, member, changes }: Found,
  commits: Map<string, number>,
  members: RosterEntry[],
): PeerWork | undefined {
  const stats = statOf(file.path);
  const committedAt = commits.get(file.path) ?? 0;
  const open = changes.filter(({ at, action }) => at >= committedAt && (action === 'write') === (stats !== undefined));
  const last = open.at(-1);
  if (!last) return undefined;

  const text = stats && stats.size <= MAX_COMPARED_BYTES ? readText(file.path) : undefined;
  const squeezed = squeeze(text ?? '');
  const lines = [...new Set(open.flatMap((change) => change.lines))].filter((line) => squeezed.includes(line));
  if (text !== undefined && lines.length === 0 && open.every((change) => change.lines.length > 0)) return undefined;
  const { id, name, status } = rootOf(member, members);
  const subagent = id === member.row.id ? null : member.row.id;
  const at = new Date(last.at).toJSON();
  return { ...file, action: last.action, at, inOpenTurn: false, id, name, status, subagent, member, lines };
}
