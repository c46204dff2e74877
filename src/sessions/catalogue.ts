// The one way to find sessions.
import { attempt } from '../io/failure.ts';
import { statOf } from '../io/files.ts';
import type { Filter, Runtime, Session, Transcript } from '../runtimes/runtime.ts';
import type { Context } from './context.ts';

/** A: the same folder. B: a folder above or below. C: only the store's folder name matches. */
export type Tier = 'A' | 'B' | 'C';

export interface Match {
  session: Session;
  tier: Tier;
}

export interface Listed extends Transcript {
  runtime: Runtime;
}

export function idOf({ runtime, sessionId }: Pick<Session, 'runtime' | 'sessionId'>): string {
  return `${runtime.name}:${sessionId}`;
}

export function listTranscripts(context: Context, runtimes: readonly Runtime[], filter: Filter): Listed[] {
  return runtimes.flatMap((runtime) =>
    context.storesOf(runtime).flatMap((store) => runtime.list(store, filter).map((found) => ({ ...found, runtime }))),
  );
}

/** A transcript that cannot be read is still a session, so that asking for it gives the real cause. */
export function openSession(context: Context, transcript: Listed): Session | undefined {
  const stats = statOf(transcript.path);
  if (!stats?.isFile()) return undefined;
  const description = attempt(() => transcript.runtime.describe(transcript, context.project));
  return {
    ...transcript,
    ...(description ?? { cwd: null, subagent: false }),
    sessionId: description?.sessionId ?? transcript.sessionId,
    size: stats.size,
    mtimeMs: stats.mtimeMs,
  };
}

export function tierOf({ project }: Context, session: Session): Tier | undefined {
  const relation = session.cwd === null ? 'none' : project.relationTo(session.cwd);
  return relation === 'same' ? 'A' : relation === 'nested' ? 'B' : session.slugOnly ? 'C' : undefined;
}

/** The sessions of the context's project, without subagents. */
export function projectSessions(context: Context, runtimes: readonly Runtime[]): Match[] {
  const listed = listTranscripts(context, runtimes, { project: context.project });
  return newestCopies(listed.flatMap((transcript) => openSession(context, transcript) ?? [])).flatMap((session) => {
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
  return newestCopies(listed.flatMap((transcript) => openSession(context, transcript) ?? []))[0];
}

/** The sessions written to last, from any project. */
export function recentSessions(context: Context, runtimes: readonly Runtime[], count: number): Session[] {
  const newestFirst = listTranscripts(context, runtimes, {})
    .map((transcript) => ({ transcript, mtimeMs: statOf(transcript.path)?.mtimeMs ?? 0 }))
    .sort((a, b) => b.mtimeMs - a.mtimeMs);
  const recent: Session[] = [];
  for (const { transcript } of newestFirst) {
    const session = openSession(context, transcript);
    if (session && !session.subagent && recent.push(session) === count) break;
  }
  return recent;
}

/** One session can be in several places: in two homes, or left behind by a move. */
export function newestCopies(sessions: Session[]): Session[] {
  const oldestFirst = sessions.toSorted((a, b) => a.mtimeMs - b.mtimeMs);
  return [...new Map(oldestFirst.map((session) => [idOf(session), session])).values()];
}
