// A ledger cannot take a fact back. So the latest facts wait here, where a rewind can still drop them.
import type { Span } from '../../../runtimes/events.ts';
import { isInSpans } from '../../../runtimes/spans.ts';
import type { Fact } from './facts.ts';

/** More than most rewinds reach, and few enough to be short-lived garbage. */
const HELD_FACTS = 300;

export class RewindBuffer {
  private spans: Span[];
  private readonly held: Fact[] = [];
  private readonly enter: (fact: Fact) => void;
  private readonly withdrawn: () => Span[];
  private passedTo = -1;
  private hasErred = false;

  /** `withdrawn` gives all that is known to be withdrawn by now. */
  constructor(enter: RewindBuffer['enter'], withdrawn: () => Span[]) {
    this.enter = enter;
    this.withdrawn = withdrawn;
    this.spans = withdrawn();
  }

  add(fact: Fact): void {
    this.held.push(fact);
    if (this.held.length >= 2 * HELD_FACTS) this.pass(HELD_FACTS);
  }

  /** Passes on the rest. False if a rewind reached past what was held, so that a second pass is needed. */
  finish(): boolean {
    this.pass(Infinity);
    return !this.hasErred;
  }

  private heed(spans: Span[]): void {
    const passed = (all: Span[]) =>
      all.flatMap(({ from, to }) => (from <= this.passedTo ? [from, Math.min(to, this.passedTo + 1)] : [])).join();
    this.hasErred ||= passed(spans) !== passed(this.spans);
    this.spans = spans;
  }

  private pass(count: number): void {
    if (this.withdrawn() !== this.spans) this.heed(this.withdrawn());
    const { spans, enter } = this;
    const facts = this.held.splice(0, count);
    facts.forEach((fact) => {
      if (!isInSpans(fact.index, spans)) enter(fact);
    });
    this.passedTo = facts.reduce((last, { index }) => Math.max(last, index), this.passedTo);
  }
}
