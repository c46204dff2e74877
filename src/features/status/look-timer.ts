// When a long-running command should read the sessions again. Thousands are slow to read, so it waits for a sign of change.
import { watch } from 'node:fs';
import type { FSWatcher } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../../io/failure.ts';
import { entriesIn, statOf } from '../../io/files/files.ts';
import type { Runtime } from '../../runtimes/runtime.ts';
import { listTranscripts, newestFirst } from '../../sessions/catalogue.ts';
import { runningSessionsOf } from '../../sessions/presence.ts';
import type { Request } from '../../target/request.ts';

/** With no cause, looks take one part in this many of the time. They catch what sends no notification. */
const IDLE_SHARE = 250;
const MAX_IDLE_MS = 60_000;
/** Looks go on for this long after a cause, since a status can lag behind a write. */
const ALERT_MS = 2500;
const MAX_FOLDERS = 1000;
/** A look that takes less is not worth watching folders to avoid. */
const CHEAP_MS = 5;

export class LookTimer {
  private readonly request: Request;
  private readonly runtimes: readonly Runtime[];
  private readonly watchers = new Map<string, FSWatcher>();
  private lookMs = 0;
  private lookedAt = -Infinity;
  private causeAt = -Infinity;
  /** Until then, folders may be coming and going. */
  private unsettledUntil = Infinity;
  private clients = '';

  constructor(request: Request, runtimes: readonly Runtime[]) {
    this.request = request;
    this.runtimes = runtimes;
  }

  /** How long to sleep before asking again: a tenth of a core at most, and always within the second. */
  get pauseMs(): number {
    return Math.min(Math.max(250, 10 * this.lookMs), 750);
  }

  /** Runs `look` if it is due. */
  ifDue<T>(look: () => T): T | undefined {
    if (!this.isDue()) return undefined;
    const began = performance.now();
    const seen = look();
    this.lookedAt = performance.now();
    this.lookMs = this.lookedAt - began;
    return seen;
  }

  close(): void {
    for (const watcher of this.watchers.values()) watcher.close();
    this.watchers.clear();
  }

  private isDue(): boolean {
    if (this.lookMs < CHEAP_MS || this.runtimes.some(({ isTerminal }) => isTerminal)) return true;
    const now = performance.now();
    const clients = this.clientsNow();
    if (clients !== this.clients) this.noteCause(true);
    this.clients = clients;
    if (this.unsettledUntil > this.lookedAt) this.watchFolders();
    return (
      this.causeAt + ALERT_MS > this.lookedAt || now - this.lookedAt > Math.min(IDLE_SHARE * this.lookMs, MAX_IDLE_MS)
    );
  }

  /** A process can end, and a store appear, with no notification. */
  private clientsNow(): string {
    const { request } = this;
    const ofStore = (runtime: Runtime, store: string) => [
      statOf(store)?.ino,
      runningSessionsOf(request, runtime, store),
    ];
    return JSON.stringify(
      this.runtimes.map((runtime) => request.storesOf(runtime).map((store) => ofStore(runtime, store))),
    );
  }

  private noteCause(mayMoveFolders: boolean): void {
    this.causeAt = performance.now();
    if (mayMoveFolders) this.unsettledUntil = this.causeAt;
  }

  private watchFolders(): void {
    const wanted = this.folders();
    for (const [folder, watcher] of this.watchers) {
      if (wanted.has(folder)) continue;
      watcher.close();
      this.watchers.delete(folder);
    }
    for (const folder of wanted) {
      if (this.watchers.has(folder)) continue;
      const watcher = attempt(() => watch(folder, { persistent: false }, (type) => this.noteCause(type === 'rename')));
      if (watcher)
        this.watchers.set(
          folder,
          watcher.on('error', () => this.noteCause(true)),
        );
    }
  }

  /** Where the latest transcripts are, and where new ones would come. */
  private folders(): Set<string> {
    const { request, runtimes } = this;
    const stores = runtimes.flatMap((runtime) => request.storesOf(runtime).map((store) => ({ runtime, store })));
    const folders = new Set(
      stores.flatMap(({ runtime, store }) => [store, ...runtime.watchFolders(store, request.project).slice(0, 20)]),
    );
    const transcripts = attempt(() => listTranscripts(request, runtimes, { subagents: true })) ?? [];
    for (const { transcript } of newestFirst(transcripts)) {
      for (
        let folder = dirname(transcript.path);
        !folders.has(folder) && folder.startsWith(transcript.store);
        folder = dirname(folder)
      )
        folders.add(folder);
    }
    const inStores = stores.flatMap(({ store }) =>
      entriesIn(store).flatMap((entry) => (entry.isDirectory() ? join(store, entry.name) : [])),
    );
    return new Set([...new Set([...folders, ...inStores])].slice(0, MAX_FOLDERS));
  }
}
