// The user's own additions to the catalogue: tags, transcripts kept outside their agents' stores, and selections.
import { join } from 'node:path';
import { writeAtomically } from '../io/files.ts';
import { fileNameFor, type StateFolders } from './folders.ts';
import { dateAfter, readDated, recordPathsIn, serialise } from './records.ts';

/** `tags` maps a name to a session's id. The others map an id to its transcript, and to paths left out of its baseline. */
type Table = 'tags' | 'registered' | 'excluded';

/** The table's entries, oldest first. */
export function readTable(folders: StateFolders, table: Table): Map<string, string> {
  const records = folders.readable().flatMap((folder) => recordPathsIn(join(folder, table)).map(readDated));
  const entries = new Map<string, string>();
  for (const { key, value } of records.filter((record) => record !== undefined).sort((a, b) => a.at - b.at)) {
    if (typeof key !== 'string') continue;
    entries.delete(key);
    if (typeof value === 'string') entries.set(key, value);
  }
  return entries;
}

/** `null` removes the entry. That too is a dated record, so that it outranks a copy in the other folder. */
export function setEntry(folders: StateFolders, table: Table, key: string, value: string | null): Promise<void> {
  const pathIn = (folder: string) => join(folder, table, `${fileNameFor(key)}.json`);
  const at = dateAfter(folders.readable().map((folder) => readDated(pathIn(folder))));
  return folders.write((folder) => writeAtomically(pathIn(folder), serialise({ at, key, value })));
}
