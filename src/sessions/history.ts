// What only a whole read shows: which records were taken back or replaced, and which could not be read.
import type { Damage, SessionEvent, Span, UnknownRecord, Withdrawal } from '../runtimes/events.ts';
import { isInSpans } from '../runtimes/spans.ts';

export class History {
  readonly damage: Damage[] = [];
  readonly unknown: UnknownRecord[] = [];
  private readonly withdrawals: Withdrawal[] = [];
  private readonly replaced = new Set<number>();
  private spans: Span[] | undefined = [];

  note(event: SessionEvent): void {
    switch (event.kind) {
      case 'message':
        if (event.replaces) for (const index of event.replaces) this.replaced.add(index);
        return;
      case 'withdrawal':
        this.spans = undefined;
        return void this.withdrawals.push(event);
      case 'damage':
        return void this.damage.push(event);
      case 'unknown':
        return void this.unknown.push(event);
    }
  }

  /** The record of the latest rewind. */
  get rewoundAt(): number | undefined {
    return this.withdrawals.at(-1)?.index;
  }

  /** All that is withdrawn so far. It is the same array until the next rewind. */
  withdrawn(): Span[] {
    return (this.spans ??= this.withdrawals.at(-1)?.spans() ?? []);
  }

  isLive(index: number): boolean {
    return !isInSpans(index, this.withdrawn());
  }

  /** True for a message that is live, and is not the provisional copy of a later one. */
  isFinal(index: number): boolean {
    return this.isLive(index) && !this.replaced.has(index);
  }

  /** A test for records that were not withdrawn, going by the first `recordCount` of them. */
  liveAsOf(recordCount: number): (index: number) => boolean {
    const spans = this.withdrawals.findLast(({ index }) => index < recordCount)?.spans() ?? [];
    return (index) => !isInSpans(index, spans);
  }
}
