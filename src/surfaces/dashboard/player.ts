// Steps through a session in time. It has no timer: the place is worked out whenever someone asks.
import { Failure } from '../../io/failure.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { readSession, type Fold } from '../../sessions/read.ts';
import type { Playback } from './types.ts';

/** At speed 1, a step lasts as long as it really did, within these bounds. */
const [SHORTEST_STEP_MS, LONGEST_STEP_MS] = [1000, 10_000];
const SHOWN = new Set(['message', 'question', 'answer', 'usage', 'turn-end', 'compaction', 'withdrawal']);

interface Stop {
  /** How many records are in view. */
  until: number;
  at: number;
  /** When it is reached, at speed 1. */
  playMs: number;
}

export class Player {
  private readonly stops: Stop[];
  private speed: number;
  private playMs = 0;
  /** When `playMs` was last brought up to date. Absent while paused. */
  private since: number | undefined = performance.now();

  constructor(session: Session, speed: number) {
    this.stops = stopsOf(session);
    this.speed = speed;
    if (this.stops.length === 0)
      throw new Failure('BAD_VALUE', `${session.path} holds no conversation yet.`, { hint: 'Name another session.' });
  }

  get stop(): Stop {
    return this.stops[this.step] ?? { until: 0, at: Date.now(), playMs: 0 };
  }

  /** Moves on to the present. In between, everything reads the same place. */
  advance(): Playback {
    const end = this.stops.at(-1)?.playMs ?? 0;
    if (this.since !== undefined) {
      const now = performance.now();
      this.playMs = Math.min(end, this.playMs + (now - this.since) * this.speed);
      this.since = this.playMs < end ? now : undefined;
    }
    return { step: this.step + 1, steps: this.stops.length, speed: this.speed, playing: this.since !== undefined };
  }

  set({ step, speed, playing }: Partial<Playback>): void {
    const before = this.advance();
    const isRestart = playing && before.step === before.steps;
    const wanted = step ?? (isRestart ? 1 : undefined);
    if (wanted !== undefined) this.playMs = this.stops[Math.min(Math.max(wanted, 1), before.steps) - 1]?.playMs ?? 0;
    if (speed) this.speed = speed;
    if (playing !== undefined) this.since = playing ? performance.now() : undefined;
  }

  private get step(): number {
    return this.stops.findLastIndex(({ playMs }) => playMs <= this.playMs);
  }
}

function stopsOf(session: Session): Stop[] {
  const times = new Map<number, number>();
  const fold: Fold<void> = {
    wants: { usage: true, usageOnce: true, turnTimes: true },
    add(event) {
      const isUnseen =
        event.kind === 'usage'
          ? event.spendOnly
          : event.kind === 'message' && (event.queued || event.author === 'bootstrap' || event.author === 'injected');
      if (SHOWN.has(event.kind) && !isUnseen) times.set(event.index + 1, Date.parse(event.at ?? ''));
    },
    finish() {},
  };
  const { nextIndex } = readSession(session, () => fold).result;
  let last = { until: 0, at: [...times.values()].find(Boolean) ?? session.mtimeMs, playMs: 0 };
  const stops = [...times].map(([until, time], step) => {
    const at = Math.max(time || 0, last.at);
    const gap = step === 0 ? 0 : Math.min(Math.max(at - last.at, SHORTEST_STEP_MS), LONGEST_STEP_MS);
    last = { until, at, playMs: last.playMs + gap };
    return last;
  });
  last.until = nextIndex;
  return stops;
}
