import { dirname } from 'node:path';
import { statOf } from '../io/files.ts';
import type { Target } from '../library/target.ts';
import { sessionById } from '../sessions/catalogue.ts';
import { Lookout } from './lookout.ts';

/** Stays with one session while its file grows, moves or is replaced. */
export class Tracker {
  readonly target: Target;
  private readonly lookout: Lookout;
  private seen: string | undefined;

  constructor(target: Target) {
    this.target = { ...target, tier: null, fallbacks: [], warnings: [] };
    this.lookout = new Lookout(() => {
      const { runtime, store, path } = this.target.session;
      return [dirname(path), ...runtime.nurseries(store, target.request.project)];
    });
  }

  /** What to listen to for changes. */
  get paths(): string[] {
    return [this.target.session.path, ...this.lookout.folders];
  }

  get isMissing(): boolean {
    return this.seen === 'missing';
  }

  /** True at first, and whenever the transcript has changed since the last call. */
  hasChanged(): boolean {
    const { target } = this;
    const { runtime, sessionId, path } = target.session;
    if (this.lookout.hasNews() || !statOf(path))
      target.session = sessionById(target.request, runtime, sessionId) ?? target.session;
    const stats = statOf(target.session.path);
    if (stats) target.session = { ...target.session, size: stats.size, mtimeMs: stats.mtimeMs };
    const before = this.seen;
    this.seen = stats ? [target.session.path, stats.ino, stats.size, stats.mtimeMs].join() : 'missing';
    return this.seen !== before;
  }
}
