// The changes that the sessions of a project record as their own, and when they made them.
import { numberHash } from '../../io/bytes/hash.ts';
import { canonicalPath } from '../../io/paths/paths.ts';
import { Project } from '../../io/paths/project.ts';
import { pathKey } from '../../io/paths/spelling.ts';
import { RecentMap } from '../../io/recent-map.ts';
import { RUNTIMES } from '../../runtimes/index.ts';
import type { Session } from '../../runtimes/runtime.ts';
import {
  listTranscripts,
  newestCopies,
  openSession,
  readFullRevision,
  stampOf,
  tierOf,
} from '../../sessions/catalogue.ts';
import type { Context } from '../../sessions/context.ts';
import { worktreeRootOf } from '../../sessions/worktrees.ts';
import { readStartTime, readTimeline } from './read.ts';
import type { Step } from './step.ts';
import { isStep } from './timeline.ts';
import { timeOf } from './turn-state.ts';

/** `blame` and `recap` ask about the same sessions again and again. */
const known = new RecentMap<string, { startedAt: number; writes?: OwnWrites }>(500);

/** In epoch ms. */
export interface Span {
  from: number;
  to: number;
}

/** An author is a subagent of which the transcript tells, or `''` for the session itself. */
export interface OwnWrites {
  byFile: Map<number, (Span & { author: string })[]>;
  /** By the hash of each call's id. */
  authors: Map<number, string>;
}

/** The sessions and subagents of a session's checkout that were written to since then, itself among them. */
export function listNeighbours(context: Context, { cwd }: Session, since: number): Session[] {
  if (cwd === null) return [];
  const project = new Project(worktreeRootOf(cwd) ?? cwd, [context.ownHome, ...context.homes]);
  const within = { ...context, project };
  const sessions = listTranscripts(within, RUNTIMES, { project, subagents: true }).flatMap((transcript) => {
    const stamp = stampOf(transcript);
    return (stamp && stamp.mtimeMs >= since && openSession(within, transcript, stamp)) || [];
  });
  return newestCopies(sessions).filter((session) => tierOf(within, session));
}

/** Nothing for a session that began after `until`, which is then not read. */
export function readOwnWrites(session: Session, until: number): OwnWrites | undefined {
  const key = `${session.path} ${session.sessionId} ${readFullRevision(session)}`;
  const entry = known.get(key) ?? { startedAt: readStartTime(session) };
  known.set(key, entry);
  if (entry.startedAt > until) return undefined;
  if (entry.writes) return entry.writes;
  const { all, result } = readTimeline(session);
  const writes = collectWrites(all.filter(isStep));
  if (!result.missingResults) entry.writes = writes;
  return writes;
}

/** Nothing where the call has no time. */
export function measureSpan(step: Step): Span | undefined {
  const from = timeOf(step);
  return from === undefined ? undefined : { from, to: Date.parse(step.endedAt ?? '') || from };
}

/** A hash can be stored, which a path that is not masked cannot. */
export function hashPath(path: string): number {
  return numberHash(pathKey(canonicalPath(path)));
}

function collectWrites(steps: Step[]): OwnWrites {
  const writes: OwnWrites = { byFile: new Map(), authors: new Map() };
  for (const step of steps) {
    const { callId, subagent: author = '', files, status, command } = step;
    writes.authors.set(numberHash(callId), author);
    const span = measureSpan(step);
    // An edit with no result yet may still be refused.
    if (!span || (status === 'pending' && !command)) continue;
    for (const { path, action, isObserved } of files) {
      if (action === 'read' || isObserved) continue;
      const file = hashPath(path);
      if (!writes.byFile.has(file)) writes.byFile.set(file, []);
      writes.byFile.get(file)?.push({ ...span, author });
    }
  }
  return writes;
}
