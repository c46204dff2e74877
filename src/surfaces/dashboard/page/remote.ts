// A value from the server, which is fetched when the page is drawn with it.
import { errorMessage } from '../../../io/failure.ts';
import { oneLine } from '../../../text/safe.ts';
import { Refusal } from './api.ts';
import { h, type Child } from './dom.ts';
import { redraw, state } from './store.ts';

/** Before a costly value is fetched again, we wait this many times as long as it took, up to a limit. */
const [REST_FACTOR, LONGEST_REST_MS] = [9, 30_000];

export class Remote<T> {
  value: T | undefined;
  problem: string | undefined;
  private subject: string | undefined;
  private version: unknown;
  /** The pulse at which the server could not be reached. The next one tries again. */
  private lostAt: number | undefined;
  private isFetching = false;
  private readonly isCostly: boolean;
  private rest: ReturnType<typeof setTimeout> | undefined;

  constructor({ isCostly = false } = {}) {
    this.isCostly = isCostly;
  }

  /** Another `subject` drops the value at once, and another `version` keeps it until the new one is here.
   * One request runs at a time, so a slow answer is never overtaken, and a fast replay never queues up. */
  want(subject: string, version: string | number, fetchValue: () => Promise<T>): this {
    if (subject !== this.subject) {
      this.subject = subject;
      this.value = this.problem = this.version = this.lostAt = undefined;
    }
    const isDue = version !== this.version || (this.lostAt ?? state.pulse) !== state.pulse;
    const mayWait = this.isCostly && this.version !== undefined && (this.rest !== undefined || document.hidden);
    if (isDue && !mayWait && !this.isFetching) void this.fetch(version, fetchValue);
    return this;
  }

  /** The next `want` starts afresh, even for the same subject. */
  forget(): void {
    this.subject = undefined;
  }

  /** The value drawn, or else why there is none. */
  show(draw: (value: T) => Child, waiting = 'Reading…'): Child {
    if (this.value !== undefined) return draw(this.value);
    return this.problem ? h('p.empty', {}, oneLine(this.problem)) : h('p.empty.loading', { role: 'status' }, waiting);
  }

  private async fetch(version: unknown, fetchValue: () => Promise<T>): Promise<void> {
    const { subject } = this;
    const began = performance.now();
    this.isFetching = true;
    this.version = version;
    this.lostAt = undefined;
    try {
      const value = await fetchValue();
      if (subject === this.subject) [this.value, this.problem] = [value, undefined];
    } catch (error) {
      if (subject === this.subject) this.fail(error);
    }
    this.isFetching = false;
    if (this.isCostly) this.restFor(Math.min(LONGEST_REST_MS, REST_FACTOR * (performance.now() - began)));
    redraw();
  }

  private restFor(ms: number): void {
    clearTimeout(this.rest);
    this.rest = setTimeout(() => {
      this.rest = undefined;
      redraw();
    }, ms);
  }

  private fail(error: unknown): void {
    this.problem = errorMessage(error);
    if (error instanceof Refusal) this.value = undefined;
    else this.lostAt = state.pulse;
  }
}
