// A store that is one SQLite file for all sessions. What was selected is kept until the file changes.
import { statOf } from '../../io/files.ts';
import { withDatabase, type Select } from '../../io/sqlite.ts';
import type { Description, Details, Filter, Runtime, Stamp, Transcript } from '../runtime.ts';

/** A write this soon after another may leave the file's time as it was. */
const RACY_MS = 50;

/** In a store with more sessions than this, old ones are not asked for their latest rows. */
const FEW_SESSIONS = 200;
const OLD_MS = 2 * 86_400_000;
/** A guess, since their messages are not counted. */
const OLD_SESSION_BYTES = 1 << 20;

/** About what one message takes. */
export const MESSAGE_BYTES = 2048;

export interface SessionRow extends Description, Details {
  sessionId: string;
  updatedAt: number;
}

export interface Tables {
  /** The databases in a store. */
  filesIn(store: string): string[];
  sessions(select: Select): SessionRow[];
  /** Of one session: how many messages it has, and the time and a mark of their latest change. */
  latest(select: Select, id: string): { messages: number; at: number; mark: string };
}

interface Snapshot {
  version: string | undefined;
  sessions: Map<string, SessionRow>;
  stamps: Map<string, Stamp>;
}

export function databaseStore(
  tables: Tables,
): Pick<Runtime, 'sharesFiles' | 'list' | 'stampOf' | 'describe' | 'details' | 'watchFolders'> {
  const snapshots = new Map<string, Snapshot>();
  const snapshotOf = (path: string): Snapshot => {
    const stats = [path, `${path}-wal`].map(statOf);
    const version = stats.map((each) => `${each?.ino} ${each?.size} ${each?.mtimeMs}`).join();
    const kept = snapshots.get(path);
    if (kept?.version === version) return kept;
    const isRacy = stats.some((each) => each?.size && Math.abs(Date.now() - each.mtimeMs) < RACY_MS);
    const rows = stats[0]?.size ? withDatabase(path, tables.sessions) : [];
    const snapshot = {
      version: isRacy ? undefined : version,
      sessions: new Map(rows.map((row) => [row.sessionId, row])),
      stamps: new Map(),
    };
    snapshots.set(path, snapshot);
    return snapshot;
  };
  // What `list` saw last is recent enough for these, and one look serves thousands of sessions.
  const rowOf = ({ path, sessionId }: Transcript) =>
    snapshots.get(path)?.sessions.get(sessionId) ?? snapshotOf(path).sessions.get(sessionId);

  return {
    sharesFiles: true,
    list: (store, filter) =>
      tables.filesIn(store).flatMap((path) => {
        const rows = [...snapshotOf(path).sessions.values()].filter((row) => isWanted(row, filter));
        return rows.map(({ sessionId }) => ({ sessionId, path, store }));
      }),
    stampOf(transcript) {
      const { path, sessionId } = transcript;
      const known = rowOf(transcript);
      const isOld =
        known && (snapshots.get(path)?.sessions.size ?? 0) > FEW_SESSIONS && Date.now() - known.updatedAt > OLD_MS;
      if (isOld) return { size: OLD_SESSION_BYTES, mtimeMs: known.updatedAt };
      const { sessions, stamps } = snapshotOf(path);
      const row = sessions.get(sessionId);
      if (!row || stamps.has(sessionId)) return stamps.get(sessionId);
      const { messages, at, mark } = withDatabase(path, (select) => tables.latest(select, sessionId));
      const stamp = { size: messages * MESSAGE_BYTES, mtimeMs: Math.max(row.updatedAt, at), revision: mark };
      stamps.set(sessionId, stamp);
      return stamp;
    },
    describe(transcript) {
      const { cwd = null, subagent = false, parentId, version } = rowOf(transcript) ?? {};
      return { cwd, subagent, parentId, version };
    },
    details: (session) => ({ title: rowOf(session)?.title }),
    watchFolders: (store) => [store, ...tables.filesIn(store).flatMap((path) => [path, `${path}-wal`])],
  };
}

function isWanted(row: SessionRow, { id, parent, subagents, project }: Filter): boolean {
  if (id !== undefined && row.sessionId !== id) return false;
  if (parent && row.parentId !== parent.sessionId) return false;
  if (!parent && !subagents && row.subagent) return false;
  return !project || (row.cwd !== null && project.relationTo(row.cwd) !== 'none');
}
