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
  /** By `fileNameFor` the session's id: the name of its latest file. Only that is held, since there can be tens of thousands. */
  private readonly latest = new Map<string, string>();
  /** The names of the earlier files that a kill has left. */
  private readonly earlier = new Map<string, string[]>();

  constructor({ primary }: StateFolders, runtime: string, store: string) {
    this.folder = join(primary, FOLDER, `${runtime}.${quickHash(store)}`);
    for (const name of namesIn(this.folder)) {
      const key = FILE_NAME.exec(name)?.[1];
      if (!key) continue;
      const other = this.latest.get(key);
      const isLatest = !other || timeIn(name) > timeIn(other);
      if (isLatest) this.latest.set(key, name);
      if (other) this.earlier.set(key, [...(this.earlier.get(key) ?? []), isLatest ? other : name]);
    }
  }

  /** The latest file of each session but these. */
  listExcept(sessionIds: string[]): SpendFile[] {
    if (this.latest.size === 0) return [];
    const others = new Map(this.latest);
    for (const id of sessionIds) others.delete(fileNameFor(id));
    return [...others.values()].map((name) => this.fileNamed(name));
  }

  find(sessionId: string): SpendFile | undefined {
    const name = this.latest.get(fileNameFor(sessionId));
    return name === undefined ? undefined : this.fileNamed(name);
  }

  isCurrent(session: Session): boolean {
    const key = fileNameFor(session.sessionId);
    return this.latest.get(key) === nameFile(key, session);
  }

  /** `spent` is JSON. */
  save(session: Session, row: Omit<SpendRow, 'spent'>, spent: string): void {
    const key = fileNameFor(session.sessionId);
    const name = nameFile(key, session);
    writeAtomically(
      this.folder + sep + name,
      serialise({ at: Date.now(), ...row }).replace(/\}\n$/, () => `,"spent":${spent}}\n`),
    );
    for (const old of [this.latest.get(key), ...(this.earlier.get(key) ?? [])])
      if (old && old !== name) removeFile(this.folder + sep + old);
    this.earlier.delete(key);
    this.latest.set(key, name);
  }

  private fileNamed(name: string): SpendFile {
    return { path: this.folder + sep + name, mtimeMs: timeIn(name) };
  }
}

/** A new release may count better, so it writes each row again. */
function nameFile(key: string, { size, mtimeMs, revision = '' }: Session): string {
  const stamp = `${Math.max(0, Math.ceil(mtimeMs))}-${quickHash(`${VERSION} ${size} ${revision}`)}`;
  // A template would be held as a tree of its pieces.
  return [key, stamp, 'json'].join('.');
}

function timeIn(name: string): number {
  return Number(FILE_NAME.exec(name)?.[2]);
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
