// One watched session: decides when its growth becomes a delta.
import { Failure, toFailure } from '../../io/failure.ts';
import { idOf } from '../../sessions/catalogue.ts';
import type { WatchedSession } from '../../state/watchers.ts';
import type { Target } from '../../target/resolve.ts';
import { commandLine } from '../../text/command.ts';
import { deliver, isReadFailure, type Delivery, type DigestOptions, type Prepared } from '../review/delivery.ts';
import { markdownOf } from '../review/digest/markdown.ts';
import { hasNews } from '../review/digest/news.ts';
import type { Digest } from '../review/digest/types.ts';
import { ACTIVE_NOTICE, deltaOf, type WatchEvent } from './events.ts';
import { Tracker } from './tracker.ts';

export interface FeedOptions extends DigestOptions {
  debounceSec: number;
  maxPendingSec: number;
  quietEmpty?: boolean;
  strictBaseline?: boolean;
}

interface Outlet {
  emit(event: WatchEvent): void;
  /** Waits a moment for all that was emitted to be read. */
  isTaken(): Promise<boolean>;
}

export class Feed {
  readonly tracker: Tracker;
  readonly record: WatchedSession;
  private readonly options: FeedOptions;
  private readonly outlet: Outlet;
  /** Marks as read a delta that was still being written when we gave up the lock. */
  private markLate: Delivery['markLate'];
  /** While growth is undelivered: when it began, when it was last seen, and whether it was checked for an urgent part. */
  private pending: { since: number; changedAt: number; isPeeked: boolean } | undefined;

  constructor(target: Target, options: FeedOptions, outlet: Outlet) {
    const { session, request } = target;
    this.tracker = new Tracker(target);
    this.options = options;
    this.outlet = outlet;
    this.record = {
      key: idOf(session),
      runtime: session.runtime.name,
      sessionId: session.sessionId,
      transcriptPath: session.path,
      store: session.store,
      cwd: request.project.path,
      recordCount: 0,
      baselineRecordIndex: 0,
      engagementStatus: 'unknown',
      lockedAt: new Date().toISOString(),
      pendingSince: null,
      error: null,
    };
  }

  /** Announces the session, and delivers or skips what is unread. */
  async begin(catchesUp: boolean): Promise<void> {
    this.tracker.hasChanged();
    const when = (prepared: Prepared) => {
      this.announce(prepared, catchesUp);
      return !catchesUp;
    };
    const view = { ...this.options, oldestFirst: false, projection: undefined };
    const debounceSec = Math.min(this.options.debounceSec, 1);
    const recipient = { when, isTaken: this.outlet.isTaken };
    const baseline = await deliver(
      this.tracker.target,
      { ...view, debounceSec, takesUnsettled: true },
      'catch-up',
      recipient,
    );
    this.markLate = baseline.markLate;
    if (catchesUp) await this.deliver({ isDue: true, isQuiet: false });
  }

  noteStall(): void {
    this.record.error = { code: 'OUTPUT_BLOCKED', message: "Nobody is reading the watcher's output." };
  }

  /** Returns how many ms may pass before it has to be called again. */
  async step({ paused, flush }: { paused: boolean; flush: boolean }): Promise<number> {
    if (this.markLate && !(await this.outlet.isTaken())) return 0;
    await this.markLate?.();
    this.markLate = undefined;
    const now = performance.now();
    if (this.tracker.hasChanged())
      this.pending = { since: this.pending?.since ?? now, changedAt: now, isPeeked: false };
    // A failure may have been mended from outside, as by a reset.
    if (this.record.error || flush) this.pending ??= { since: now, changedAt: -Infinity, isPeeked: false };
    const { pending, options, record } = this;
    record.transcriptPath = this.tracker.target.session.path;
    record.pendingSince = pending ? (record.pendingSince ?? new Date().toISOString()) : null;
    if (!pending || (paused && !flush)) return Infinity;

    const quietAt = pending.changedAt + options.debounceSec * 1000;
    const dueAt = Math.min(quietAt, pending.since + options.maxPendingSec * 1000);
    const isDue = flush || now >= dueAt;
    if (isDue || !pending.isPeeked) await this.deliver({ isDue, isQuiet: now >= quietAt });
    pending.isPeeked = true;
    if (!this.pending) return Infinity;
    return Math.max(dueAt - performance.now(), this.pending === pending ? 0 : 10);
  }

  private async deliver({ isDue, isQuiet }: { isDue: boolean; isQuiet: boolean }): Promise<void> {
    // The debounce is for a turn in progress. An end, a question or an answer goes out at once.
    const when = ({ news, digest }: Prepared) =>
      isDue ||
      news.ended !== undefined ||
      digest.historyWithdrawn ||
      digest.entries.some(({ kind }) => kind === 'ask_user');
    const debounceSec = isDue && !isQuiet ? this.options.debounceSec : 0;
    try {
      const output = (digest: Digest) => this.output(digest);
      const { news, digest, isDelivered, markLate } = await deliver(
        this.tracker.target,
        { ...this.options, debounceSec },
        'catch-up',
        { when, output, isTaken: this.outlet.isTaken },
      );
      this.record.error = null;
      this.markLate = markLate;
      if (markLate) this.noteStall();
      if (!isDelivered) return;
      const now = performance.now();
      const changedAt = digest.more ? -Infinity : now;
      this.pending = digest.more || news.isUnsettled ? { since: now, changedAt, isPeeked: true } : undefined;
    } catch (error) {
      if (!isReadFailure(error)) throw error;
      // A file in mid-rewrite fails too, so only a failure that outlasts the debounce counts.
      if (!isDue) return;
      const { code, message, fields } = toFailure(error);
      this.record.error = { code: fields.continuityBlocked ? 'CONTINUITY_BLOCKED' : code, message };
      this.pending = undefined;
    }
  }

  private output(digest: Digest): void {
    const hasMoved = digest.range.nextIndex > digest.range.fromIndex;
    if (hasNews(digest) || (hasMoved && !this.options.quietEmpty))
      this.outlet.emit(deltaOf(digest, markdownOf(digest).length));
  }

  private announce({ digest, news, place }: Prepared, catchesUp: boolean): void {
    const { record } = this;
    const { session } = this.tracker.target;
    const { runtime, sessionId, transcriptPath, cwd } = record;
    const { fromIndex, nextIndex } = digest.range;
    if (!catchesUp && nextIndex > fromIndex && (!news.isFirst || session.runtime.hasStrictPositions)) {
      this.reportGap(fromIndex, nextIndex);
    }
    const counts = {
      recordCount: place.totalRecords,
      baselineRecordIndex: catchesUp ? fromIndex : nextIndex,
      engagementStatus: news.engagement,
    };
    Object.assign(record, counts);
    this.outlet.emit({
      type: 'baseline',
      message: ACTIVE_NOTICE,
      runtime,
      sessionId,
      transcriptPath,
      cwd,
      size: session.size,
      ...counts,
    });
  }

  /** Throws instead under `--strict-baseline`. */
  private reportGap(fromIndex: number, nextIndex: number): void {
    const { key, runtime, sessionId } = this.record;
    const { homeFlags } = this.tracker.target.request;
    const toIndex = nextIndex - 1;
    const range = `records ${fromIndex}-${toIndex} of ${key}`;
    if (this.options.strictBaseline) {
      throw new Failure('BASELINE_GAP', `Watching would skip the unread ${range}.`, {
        hint: 'The position is unchanged. Use catch-up-then-watch.',
        next: [commandLine('catch-up-then-watch', '--session', key)],
      });
    }
    const command = commandLine('review', '--session', key, '--from', fromIndex, '--to', toIndex, ...homeFlags);
    const message = `Skipped the unread ${range}. To print them: ${command}`;
    this.outlet.emit({
      type: 'baseline-gap',
      level: 'warning',
      runtime,
      sessionId,
      skippedFromIndex: fromIndex,
      skippedToIndex: toIndex,
      nextIndex,
      message,
    });
  }
}
