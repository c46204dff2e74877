import { join } from 'node:path';
import { attempt } from '../io/failure.ts';
import { readObject, writeAtomically } from '../io/files.ts';
import { ifIntact, withChecksum } from './checksum.ts';
import { fileNameFor, type StateFolders } from './folders.ts';

export function readCache<T>(folders: StateFolders, purpose: string, key: string): T | undefined {
  return ifIntact<T>(purpose + key, readObject(pathOf(folders, purpose, key)));
}

/** Does nothing where the state folder cannot be written. */
export function writeCache(folders: StateFolders, purpose: string, key: string, value: unknown): void {
  attempt(() => writeAtomically(pathOf(folders, purpose, key), JSON.stringify(withChecksum(purpose + key, value))));
}

function pathOf(folders: StateFolders, purpose: string, key: string): string {
  return join(folders.primary, 'cache', purpose, `${fileNameFor(key)}.json`);
}
