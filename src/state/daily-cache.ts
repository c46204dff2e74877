// A cache with a file for each day on which sessions were last written, so that only some days are in memory at once.
import type { Session } from '../runtimes/runtime.ts';
import type { StateFolders } from './folders.ts';
import { TranscriptCache } from './transcript-cache.ts';

const DAY_MS = 86_400_000;
const MOST_SESSIONS_HELD = 6000;

/** It is quick for sessions that come in about the order of their times. */
export class DailyCache<Value> {
  private readonly folders: StateFolders;
  private readonly purpose: string;
  private readonly days = new Map<number, TranscriptCache<Value>>();
  private lastNumber: number | undefined;

  constructor(folders: StateFolders, purpose: string) {
    this.folders = folders;
    this.purpose = purpose;
  }

  get(session: Session): Value | undefined {
    return this.dayOf(session).get(session);
  }

  set(session: Session, value: Value, bytesRead: number): void {
    this.dayOf(session).set(session, value, bytesRead);
  }

  save(): void {
    for (const day of this.days.values()) day.save();
    this.days.clear();
  }

  private dayOf({ mtimeMs }: Session): TranscriptCache<Value> {
    const number = Math.floor(mtimeMs / DAY_MS);
    if (number !== this.lastNumber && this.sessionsHeld() > MOST_SESSIONS_HELD) this.save();
    this.lastNumber = number;
    const day = this.days.get(number) ?? new TranscriptCache<Value>(this.folders, this.purpose, `day-${number}`);
    this.days.set(number, day);
    return day;
  }

  private sessionsHeld(): number {
    return [...this.days.values()].reduce((sum, { size }) => sum + size, 0);
  }
}
