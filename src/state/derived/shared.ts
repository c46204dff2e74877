// The small parts of derived records. A file for each session would cost more than the work, so all the sessions
// that were last written on one day share a file. A value holds only while its transcript is unchanged.
import { existsSync } from 'node:fs';
import type { Stamp } from '../../runtimes/runtime.ts';
import { revisionOf, type Listed } from '../../sessions/catalogue.ts';
import type { StateFolders } from '../folders.ts';
import { CacheFile, type RecordPart } from './files.ts';

const DAY_MS = 86_400_000;
/** Opening a transcript takes about as long as reading this much of it. */
const OPENING_BYTES = 16 << 10;
/** Less than this is read again about as fast as it is saved. */
const WORTH_SAVING_BYTES = 256 << 10;
/** Saving is about this many times as quick as reading, byte for byte. */
const SAVING_SPEED = 8;

type Entry<Value> = [key: string, [revision: string, value: Value]];

interface Day<Value> {
  file: CacheFile<Entry<Value>[]>;
  entries: Map<string, Entry<Value>[1]>;
  fileBytes: number;
  unsavedBytes: number;
}

export class SharedParts<Value> {
  private readonly folders: StateFolders;
  private readonly part: RecordPart;
  private readonly days = new Map<number, Day<Value>>();
  private readonly mostHeld: number;
  private lastNumber: number | undefined;

  /** `mostHeld` limits the sessions in memory. It suits only a caller that takes them in the order of their times. */
  constructor(folders: StateFolders, part: RecordPart, mostHeld = Infinity) {
    this.mostHeld = mostHeld;
    this.folders = folders;
    this.part = part;
  }

  get(transcript: Listed, stamp: Stamp): Value | undefined {
    const entry = this.dayFor(stamp).entries.get(transcriptKey(transcript));
    return entry?.[0] === revisionOf(stamp) ? entry[1] : undefined;
  }

  /** `bytesRead` is how much of the transcript it took to work the value out. */
  set(transcript: Listed, stamp: Stamp, value: Value, bytesRead = 0): void {
    const day = this.dayFor(stamp);
    day.entries.set(transcriptKey(transcript), [revisionOf(stamp), value]);
    day.unsavedBytes += OPENING_BYTES + bytesRead;
  }

  /** Writes the days for which that pays, and lets go of all. */
  save(): void {
    const days = [...this.days.values()];
    this.days.clear();
    if (days.reduce((sum, { unsavedBytes }) => sum + unsavedBytes, 0) < WORTH_SAVING_BYTES) return;
    for (const { file, entries, fileBytes, unsavedBytes } of days)
      if (unsavedBytes > fileBytes / SAVING_SPEED)
        file.write([...entries].filter(([key]) => existsSync(key.slice(key.indexOf('\n') + 1))));
  }

  private dayFor({ mtimeMs }: Stamp): Day<Value> {
    const number = Math.floor(mtimeMs / DAY_MS);
    if (number !== this.lastNumber && this.mostHeld < Infinity && this.sessionsHeld() > this.mostHeld) this.save();
    this.lastNumber = number;
    let day = this.days.get(number);
    if (!day) {
      const file = new CacheFile<Entry<Value>[]>(this.folders, this.part, `day-${number}`);
      const { value = [], bytes = 0 } = file.read() ?? {};
      day = { file, entries: new Map(value), fileBytes: bytes, unsavedBytes: 0 };
      this.days.set(number, day);
    }
    return day;
  }

  private sessionsHeld(): number {
    return [...this.days.values()].reduce((sum, { entries }) => sum + entries.size, 0);
  }
}

/** A file's name may not hold its session's id, and some files hold several sessions. */
export function transcriptKey({ path, sessionId, runtime }: Listed): string {
  return `${runtime.sharesFiles ? sessionId : ''}\n${path}`;
}
