// What `usage` has counted: a file for each session, in a folder for each store. Transcripts get deleted, so this is
// no cache. A file's name tells the session and its revision, so that those of present sessions need not be opened.
import { join, sep } from 'node:path';
import { quickHash } from '../io/bytes/hash.ts';
import { asNumber, asObject, asString, asStrings, type JsonObject } from '../io/bytes/json.ts';
import { namesIn, removeFile, writeAtomically } from '../io/files/files.ts';
import type { Session } from '../runtimes/runtime.ts';
import { VERSION } from '../text/version.ts';
import { fileNameFor, type StateFolders } from './folders.ts';
import { readDated, recordPathsIn, serialise } from './records.ts';

const FOLDER = 'spend';
const FILE_NAME = /^(.+)\.(\d+)-\w+\.json$/;

/** Numbers, ids and paths. It holds nothing that was said or done. */
export interface SpendRow extends Pick<Session, 'sessionId' | 'path' | 'cwd' | 'remote' | 'subagent' | 'parentId'> {
  runtime: string;
  size: number;
  mtimeMs: number;
  /** The repositories that it was counted for, though it ran in another folder. */
  countedFor: string[];
  spent: JsonObject;
}

export interface SpendFile {
  path: string;
  /** Of the transcript. */
  mtimeMs: number;
}

/** The rows of one agent's store. */
export class SpendShelf {
  private readonly folder: string;
  /** By `fileNameFor` the session's id, the latest first. A kill can leave an earlier one. */
  private readonly files = new Map<string, SpendFile[]>();

  constructor({ primary }: StateFolders, runtime: string, store: string) {
    this.folder = join(primary, FOLDER, `${runtime}.${quickHash(store)}`);
    for (const name of namesIn(this.folder)) {
      const [, key, time] = FILE_NAME.exec(name) ?? [];
      if (!key) continue;
      const [file, others] = [{ path: this.folder + sep + name, mtimeMs: Number(time) }, this.files.get(key)];
      this.files.set(key, others ? [...others, file].sort((a, b) => b.mtimeMs - a.mtimeMs) : [file]);
    }
  }

  /** The latest file of each session but these. */
  listExcept(sessionIds: string[]): SpendFile[] {
    const present = new Set(this.files.size > 0 ? sessionIds.map(fileNameFor) : []);
    return [...this.files].flatMap(([key, [latest]]) => (latest && !present.has(key) ? latest : []));
  }

  find(sessionId: string): SpendFile | undefined {
    return this.files.get(fileNameFor(sessionId))?.[0];
  }

  isCurrent(session: Session): boolean {
    return this.find(session.sessionId)?.path === this.pathFor(session);
  }

  /** `spent` is JSON. */
  save(session: Session, row: Omit<SpendRow, 'spent'>, spent: string): void {
    const [key, path] = [fileNameFor(session.sessionId), this.pathFor(session)];
    writeAtomically(
      path,
      serialise({ at: Date.now(), ...row }).replace(/\}\n$/, () => `,"spent":${spent}}\n`),
    );
    for (const earlier of this.files.get(key) ?? []) if (earlier.path !== path) removeFile(earlier.path);
    this.files.set(key, [{ path, mtimeMs: session.mtimeMs }]);
  }

  /** A new release may count better, so it writes each row again. */
  private pathFor({ sessionId, size, mtimeMs, revision = '' }: Session): string {
    const stamp = `${Math.max(0, Math.ceil(mtimeMs))}-${quickHash(`${VERSION} ${size} ${revision}`)}`;
    return `${this.folder}${sep}${fileNameFor(sessionId)}.${stamp}.json`;
  }
}

/** Nothing for a file that is missing, damaged or of another version. */
export function readSpendRow(file: string): SpendRow | undefined {
  const record = readDated(file);
  const [runtime, sessionId, path] = [record?.runtime, record?.sessionId, record?.path].map(asString);
  const [size, mtimeMs] = [record?.size, record?.mtimeMs].map(asNumber);
  if (!record || !runtime || !sessionId || !path || size === undefined || mtimeMs === undefined) return undefined;
  return {
    runtime,
    sessionId,
    path,
    size,
    mtimeMs,
    cwd: asString(record.cwd) ?? null,
    remote: asString(record.remote),
    subagent: record.subagent === true,
    parentId: asString(record.parentId),
    countedFor: asStrings(record.countedFor),
    spent: asObject(record.spent),
  };
}

/** Every file of every store, with its session's id, and for a subagent that of the session that started it. */
export function listKeptSpend({ primary }: StateFolders): { file: string; id: string; rootId: string | undefined }[] {
  const files = namesIn(join(primary, FOLDER)).flatMap((name) => recordPathsIn(join(primary, FOLDER, name)));
  return files.flatMap((file) => {
    const row = readSpendRow(file);
    if (!row) return [];
    const { runtime, sessionId, subagent, parentId } = row;
    return { file, id: `${runtime}:${sessionId}`, rootId: subagent ? `${runtime}:${parentId}` : undefined };
  });
}
