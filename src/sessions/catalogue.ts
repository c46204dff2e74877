// The one way to find sessions.
import { dirname, extname } from 'node:path';
import { attempt, isExpected, toFailure } from '../io/failure.ts';
import { statOf } from '../io/files/files.ts';
import { withSkipped } from '../io/files/skipped.ts';
import { plainPath } from '../io/paths/spelling.ts';
import { expectSessions } from '../io/process/v8-tuning.ts';
import type { Description, Filter, Runtime, Session, Stamp, Transcript } from '../runtimes/runtime.ts';
import type { Context } from './context.ts';

const ACTIVE_MS = 60_000;

/** A: the same folder. B: a folder above or below. C: only the store's folder name matches. */
export type Tier = 'A' | 'B' | 'C';

export interface Match {
  session: Session;
  tier: Tier;
}

export interface Listed extends Transcript {
  runtime: Runtime;
  /** The user named it, and it lies outside the store. */
  isRegistered?: boolean;
}

export function idOf({ runtime, sessionId }: Pick<Session, 'runtime' | 'sessionId'>): string {
  return `${runtime.name}:${sessionId}`;
}

/** A store that cannot be read is a failure if it is the only one asked for, and otherwise one of `storeProblems`. */
export function listTranscripts(context: Context, runtimes: readonly Runtime[], filter: Filter): Listed[] {
  const listStore = (runtime: Runtime, store: string) => {
    try {
      context.storeProblems.delete(store);
      const { found, skipped } = withSkipped(() => runtime.list(store, filter));
      if (skipped[0])
        context.storeProblems.set(
          store,
          `Some ${runtime.name} sessions may be missing (${skipped[0]}). Check that you may read that path.`,
        );
      expectSessions(found.length);
      return found;
    } catch (error) {
      if (!isExpected(error) || (runtimes.length === 1 && context.storesOf(runtime).length === 1)) throw error;
      const { message, hint } = toFailure(error);
      context.storeProblems.set(store, `No ${runtime.name} session can be read: ${message} ${hint}`);
      return [];
    }
  };
  const registered = [...context.registered()];
  const listed: Listed[] = [];
  for (const runtime of runtimes) {
    const stores = context.storesOf(runtime);
    const databases = context.findDatabases(runtime);
    for (const store of stores) {
      // Marked in place, since there can be tens of thousands.
      for (const found of listStore(runtime, store) as Listed[]) {
        found.runtime = runtime;
        if (databases) found.databases = databases;
        listed.push(found);
      }
    }
    const own = registered.filter(([id]) => id.startsWith(`${runtime.name}:`));
    if (own.length === 0 || !stores.some((store) => context.isOwnStore(runtime, store))) continue;
    for (const [id, path] of own)
      listed.push({
        runtime,
        sessionId: id.slice(runtime.name.length + 1),
        path,
        store: stores[0] ?? '',
        databases,
        isRegistered: true,
      });
  }
  return listed;
}

/** Nothing for a transcript that is gone. */
export function stampOf(transcript: Listed): Stamp | undefined {
  const { runtime, path } = transcript;
  if (runtime.stampOf) return attempt(() => runtime.stampOf?.(transcript));
  const stats = statOf(path);
  return stats?.isFile() ? stats : undefined;
}

/** Its file holds this conversation alone and all of it, so a look at the bytes can rule it out. */
export function isOneFile({ runtime, continuesEarlierFile }: Listed): boolean {
  return !runtime.stampOf && !continuesEarlierFile;
}

export function revisionOf({ size, mtimeMs, ctimeMs, revision }: Stamp): string {
  return `${size} ${mtimeMs} ${revision ?? ctimeMs}`;
}

/** Like `revisionOf`, but it also changes with the session's databases, whichever of their sessions was written to. */
export function readFullRevision(session: Session): string {
  const files = session.databases?.flatMap((path) => [path, `${path}-wal`]) ?? [];
  return [session, ...files.flatMap((path) => statOf(path) ?? [])].map(revisionOf).join();
}

export function restamped(session: Session, { size, mtimeMs, ctimeMs, revision }: Stamp): Session {
  return { ...session, size, mtimeMs, ctimeMs, revision };
}

/** A transcript that cannot be read is still a session, so that asking for it gives the real cause. */
export function openSession(
  context: Pick<Context, 'project'>,
  transcript: Listed,
  stamp = stampOf(transcript),
): Session | undefined {
  if (!stamp) return undefined;
  const { runtime, path, isRegistered } = transcript;
  const located = isRegistered ? { ...transcript, store: dirname(dirname(path)) } : transcript;
  const description = attempt(() => runtime.describe(located, context.project));
  return sessionOf(transcript, description ?? { cwd: null, subagent: false }, stamp);
}

/** Each session once, oldest first. */
export function openSessions(context: Context, transcripts: Listed[]): Session[] {
  return newestCopies(transcripts.flatMap((transcript) => openSession(context, transcript) ?? []));
}

// Spelt out, so that all sessions have one shape: a spread makes 50,000 of them several times as large.
export function sessionOf(transcript: Listed, description: Description, stamp: Stamp): Session {
  const { runtime, path, store, continuesEarlierFile, databases, isRegistered } = transcript;
  const { cwd, slugOnly, cwdSlug, cwdEvidence, subagent, parentId, continuedIn, version, branch } = description;
  return {
    runtime,
    sessionId: (!isRegistered && description.sessionId) || transcript.sessionId,
    path,
    store,
    continuesEarlierFile,
    databases,
    cwd: cwd && plainPath(cwd),
    slugOnly,
    cwdSlug,
    cwdEvidence,
    subagent,
    parentId,
    continuedIn,
    version,
    branch,
    remote: description.remote,
    isNeverListed: isRegistered || description.isNeverListed,
    size: stamp.size,
    mtimeMs: stamp.mtimeMs,
    ctimeMs: stamp.ctimeMs,
    revision: stamp.revision,
  };
}

/** Oldest first. */
export function subagentsOf(context: Pick<Context, 'project'>, parent: Session): Session[] {
  return childrenAmong(openPossibleSubagents(context, parent), parent);
}

/** Its subagents, each followed by its own. */
export function findDescendants(context: Pick<Context, 'project'>, root: Session): Session[] {
  const possible = openPossibleSubagents(context, root);
  const found = new Map<string, Session>();
  const visit = (parent: Session) => {
    const isListed = parent === root || root.runtime.listsDescendants;
    for (const child of isListed ? childrenAmong(possible, parent) : subagentsOf(context, parent)) {
      if (found.has(child.sessionId) || child.sessionId === root.sessionId) continue;
      found.set(child.sessionId, child);
      visit(child);
    }
  };
  visit(root);
  return [...found.values()];
}

/** The furthest session above a subagent whose transcript exists, or else the session itself. */
export function findRoot(context: Pick<Context, 'project'>, session: Session): Session {
  const { runtime, store, databases } = session;
  const line = new Map([[session.sessionId, session]]);
  // The loop also visits what it adds.
  for (const { subagent, parentId: id } of line.values()) {
    if (!subagent || id === undefined || line.has(id)) break;
    const found = runtime.list(store, { id, subagents: true }).find(({ sessionId }) => sessionId === id);
    const parent = found && openSession(context, { ...found, runtime, databases });
    if (parent) line.set(id, parent);
  }
  return [...line.values()].at(-1) ?? session;
}

function openPossibleSubagents(context: Pick<Context, 'project'>, parent: Session): Session[] {
  const { runtime, store, databases } = parent;
  return runtime
    .list(store, { parent })
    .flatMap((found) => openSession(context, { ...found, runtime, databases }) ?? []);
}

function childrenAmong(sessions: Session[], parent: Session): Session[] {
  return newestCopies(sessions.filter(({ subagent, parentId }) => subagent && parentId === parent.sessionId));
}

export function tierOf({ project }: Context, session: Session): Tier | undefined {
  const relation = session.cwd === null ? 'none' : project.relationTo(session.cwd);
  if (relation === 'same') return 'A';
  if (relation === 'nested') return 'B';
  return session.slugOnly ? 'C' : undefined;
}

/** The sessions of the context's project, without subagents. */
export function projectSessions(context: Context, runtimes: readonly Runtime[]): Match[] {
  const listed = listTranscripts(context, runtimes, { project: context.project });
  return openSessions(context, listed).flatMap((session) => {
    const tier = session.subagent ? undefined : tierOf(context, session);
    return tier ? [{ session, tier }] : [];
  });
}

/** The session with this id, in any project. */
export function sessionById(context: Context, runtime: Runtime, given: string): Session | undefined {
  const id = runtime.canonicalId?.(given) ?? given;
  const listed = listTranscripts(context, [runtime], { id, subagents: true }).filter(
    ({ sessionId }) => sessionId === id,
  );
  return openSessions(context, listed)[0];
}

/** The sessions written to last, from any project. */
export function recentSessions(context: Context, runtimes: readonly Runtime[], count: number): Session[] {
  const recent: Session[] = [];
  for (const { transcript } of newestFirst(attempt(() => listTranscripts(context, runtimes, {})) ?? [])) {
    const session = openSession(context, transcript);
    if (!session || session.subagent) continue;
    recent.push(session);
    if (recent.length === count) break;
  }
  return recent;
}

export function newestFirst(transcripts: Listed[]): { transcript: Listed; mtimeMs: number; size: number }[] {
  return transcripts
    .map((transcript) => {
      const { mtimeMs = 0, size = 0 } = stampOf(transcript) ?? {};
      return { transcript, mtimeMs, size };
    })
    .sort((a, b) => b.mtimeMs - a.mtimeMs);
}

/** One session can be in several places: in two homes, left behind by a move, or copied to a new id. */
export function newestCopies(sessions: Session[]): Session[] {
  const byId = new Map<string, Session>();
  for (const session of sessions.toSorted((a, b) => a.mtimeMs - b.mtimeMs)) {
    const id = idOf(session);
    const older = byId.get(id);
    if (!older || !outranksNewer(older, session)) byId.set(id, session);
  }
  return [...byId.values()].filter((session) => {
    const { runtime, continuedIn } = session;
    const later =
      continuedIn && continuedIn !== session.sessionId && byId.get(idOf({ runtime, sessionId: continuedIn }));
    return !(later && attempt(() => runtime.isContainedIn?.(session, later)));
  });
}

/** Copying to another home can give a file a new time. A log only grows, and of equal ones the older is the original. */
function outranksNewer(older: Session, newer: Session): boolean {
  const { rewritesInPlace, sharesFiles } = older.runtime;
  if (older.store === newer.store) return false;
  const isComparable = !rewritesInPlace && !sharesFiles && extname(older.path) === extname(newer.path);
  return isComparable ? older.size >= newer.size : older.mtimeMs === newer.mtimeMs;
}

export function isActive({ mtimeMs }: Session): boolean {
  return Date.now() - mtimeMs < ACTIVE_MS;
}

/** What names a session in a command that we print. */
export function selectorOf(session: Session): string {
  return session.isLoose ? session.path : idOf(session);
}
