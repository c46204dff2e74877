// Which session made a call that several transcripts hold with no mark, as after an older client's fork.
import { statOf } from '../../../io/files/files.ts';
import { lazy } from '../../../io/lazy.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import { idOf } from '../../../sessions/catalogue.ts';
import type { PaidCall } from './paid-calls.ts';

interface Holder {
  session: Session;
  /** The numbers by which its calls are known in every transcript. */
  identities: Float64Array;
  rank?: number[];
}

/** The calls that were noted for a session. Few sessions are ever asked. */
type ListCalls = (session: Session) => PaidCall[];

/** Note every session before asking. The answers do not depend on the order, or on when a file was last written. */
export class Makers {
  private readonly listCalls: ListCalls;
  private readonly sessions: Session[] = [];
  /** Where each session's identities end. An array for each would take several times the memory. */
  private readonly ends: number[] = [];
  private identities = new Float64Array();
  /** A sorted list is several times as quick to make as a map of so many numbers. */
  private readonly sorted = lazy(() => this.identities.slice(0, this.ends.at(-1)).sort());
  private readonly contested = lazy(() => this.findContested());
  private readonly sharing = lazy(() => new Set([...this.contested().values()].flat().map(({ session }) => session)));

  constructor(listCalls: ListCalls) {
    this.listCalls = listCalls;
  }

  note(session: Session, identities: Float64Array): void {
    const start = this.ends.at(-1) ?? 0;
    const end = start + identities.length;
    if (end > this.identities.length) {
      const larger = new Float64Array(2 * end);
      larger.set(this.identities);
      this.identities = larger;
    }
    this.identities.set(identities, start);
    this.sessions.push(session);
    this.ends.push(end);
  }

  has(identity: number): boolean {
    const sorted = this.sorted();
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((sorted[middle] ?? 0) < identity) low = middle + 1;
      else high = middle;
    }
    return sorted[low] === identity;
  }

  /** If not, it made all of its calls. */
  sharesCalls(session: Session): boolean {
    return this.sharing().has(session);
  }

  isMaker(session: Session, identity: number): boolean {
    const holders = this.contested().get(identity);
    return !holders || holders.reduce((a, b) => (this.precedes(b, a) ? b : a)).session === session;
  }

  /** The holders of each call that is held more than once. */
  private findContested(): Map<number, Holder[]> {
    const sorted = this.sorted();
    const contested = new Map<number, Holder[]>();
    for (let at = 1; at < sorted.length; at++) if (sorted[at] === sorted[at - 1]) contested.set(sorted[at] ?? 0, []);
    if (contested.size === 0) return contested;
    for (const [at, session] of this.sessions.entries()) {
      const holder = { session, identities: this.identities.subarray(this.ends[at - 1], this.ends[at]) };
      for (const identity of holder.identities) contested.get(identity)?.push(holder);
    }
    return contested;
  }

  private precedes(one: Holder, other: Holder): boolean {
    const [ranks, otherRanks] = [(one.rank ??= this.rank(one)), (other.rank ??= this.rank(other))];
    const at = ranks.findIndex((rank, place) => rank !== otherRanks[place]);
    return at < 0 ? idOf(one.session) < idOf(other.session) : Number(ranks[at]) < Number(otherRanks[at]);
  }

  /** The strongest evidence first. At the first that differs, the lower is the original. */
  private rank({ session, identities }: Holder): number[] {
    const { birthtimeMs = 0 } = statOf(session.path) ?? {};
    const times = this.listCalls(session).map(({ at = 0 }) => at);
    const [firstAt = 0] = times;
    // A copy's file is younger than the calls in it. So is every file of a store that was moved here.
    if (birthtimeMs > 0 && birthtimeMs <= firstAt) return [Number(session.subagent), firstAt, 0, 0, 0, birthtimeMs];
    // A fork is made in order to go on, so the one that went on later, or not yet, is the original. Resuming it does not change that.
    const shared = identities.findLastIndex((identity) => this.contested().has(identity)) + 1;
    return [Number(session.subagent), firstAt, 1, -(times[shared] ?? Infinity), shared, birthtimeMs];
  }
}
