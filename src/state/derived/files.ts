// The files of cache/. They only save time, so one that is not exactly what this build wrote is ignored.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bytesHash, numberHash } from '../../io/bytes/hash.ts';
import { attempt } from '../../io/failure.ts';
import { isFile, namesIn, removeFile, statOf, writeAtomically } from '../../io/files/files.ts';
import { fileNameFor, type StateFolders } from '../folders.ts';

/** Set by build.mjs. */
declare const BUILD_ID: string;

const DAY_MS = 86_400_000;
const KEPT_MS = 30 * DAY_MS;
const CHECKSUM_CHARS = 12;

/** The parts of a session's derived record. Each is made only by the commands that need it. */
export type RecordPart = 'header' | 'calls' | 'single-calls' | 'work' | 'tally' | 'cost' | 'traces' | 'recap';

interface Encoding {
  /** A file is valid only for the same one. */
  name: string;
  encode(value: unknown): Buffer;
  decode(bytes: Buffer): unknown;
}

const AS_JSON: Encoding = {
  name: 'json',
  encode: (value) => Buffer.from(JSON.stringify(value)),
  decode: (bytes) => JSON.parse(bytes.toString()),
};

/** For megabytes of numbers. Loading it takes longer than the other parts take to parse. */
const AS_BINARY: Encoding = {
  name: process.versions.v8,
  encode: (value) => process.getBuiltinModule('node:v8').serialize(value),
  decode: (bytes) => process.getBuiltinModule('node:v8').deserialize(bytes),
};

/** Its value must survive JSON. Only calls may hold typed arrays too. */
export class CacheFile<Value> {
  private readonly path: string;
  private readonly encoding: Encoding;

  constructor({ primary }: StateFolders, part: RecordPart, key: string) {
    this.path = join(primary, 'cache', part, `${fileNameFor(key)}.cache`);
    this.encoding = part === 'calls' || part === 'single-calls' ? AS_BINARY : AS_JSON;
  }

  read(): { value: Value; bytes: number } | undefined {
    const file = isFile(this.path) ? attempt(() => readFileSync(this.path)) : undefined;
    const content = file?.subarray(CHECKSUM_CHARS);
    if (!content || file?.toString('latin1', 0, CHECKSUM_CHARS) !== this.checksum(content)) return undefined;
    return { value: this.encoding.decode(content) as Value, bytes: content.length };
  }

  /** Does nothing where the state folder cannot be written. */
  write(value: Value): void {
    const content = this.encoding.encode(value);
    attempt(() => writeAtomically(this.path, Buffer.concat([Buffer.from(this.checksum(content)), content])));
  }

  private checksum(content: Buffer): string {
    return bytesHash(content, numberHash(BUILD_ID + this.encoding.name))
      .toString(36)
      .padEnd(CHECKSUM_CHARS);
  }
}

/** Removes the files that have not been written for a month. */
export function pruneCache(folders: StateFolders): void {
  const cache = join(folders.primary, 'cache');
  if (!statOf(cache)) return;
  onceADay(folders, 'pruned', () => {
    for (const folder of namesIn(cache).map((name) => join(cache, name)))
      for (const path of namesIn(folder).map((name) => join(folder, name)))
        if (Date.now() - (statOf(path)?.mtimeMs ?? Infinity) > KEPT_MS) removeFile(path);
  });
}

export function onceADay({ primary }: StateFolders, chore: string, action: () => void): void {
  const mark = join(primary, 'cache', `${chore}.json`);
  if (Math.abs(Date.now() - (statOf(mark)?.mtimeMs ?? 0)) < DAY_MS) return;
  attempt(() => {
    writeAtomically(mark, '{}\n');
    action();
  });
}
