import { statOf } from '../io/files.ts';

/** Folder times can hide a change, so they are not trusted for longer than this. */
const RESCAN_MS = 60_000;

/** Says when a scan for transcripts is worth its cost, from the times of the folders that they appear in. */
export class Lookout {
  folders: string[] = [];
  private readonly findFolders: () => string[];
  private seen: string | undefined;
  private scannedAt = 0;

  constructor(findFolders: () => string[]) {
    this.findFolders = findFolders;
  }

  hasNews(): boolean {
    if (this.seen === this.times() && performance.now() - this.scannedAt < RESCAN_MS) return false;
    this.folders = [...new Set(this.findFolders())];
    this.seen = this.times();
    this.scannedAt = performance.now();
    return true;
  }

  private times(): string {
    return this.folders.map((folder) => statOf(folder)?.mtimeMs).join();
  }
}
