// A relay can give every response the same message id, and no request id.
import type { Usage } from '../events.ts';

export interface CallIdsState {
  /** Of the latest call. */
  id?: string;
  promptTokens?: number;
  /** How many calls before it had that id. */
  repeats: number;
  /** What the model has been sent since. */
  since?: 'result' | 'prompt';
}

/** Tells the records of one call from those of the next. */
export class CallIds {
  state: CallIdsState;

  constructor(saved: CallIdsState | undefined) {
    this.state = { repeats: 0, ...saved };
  }

  /** Until a call needs telling apart, what the model is sent makes no difference. */
  get isInUse(): boolean {
    return this.state.id !== undefined;
  }

  note(sent: 'result' | 'prompt'): void {
    if (this.state.since !== 'prompt') this.state.since = sent;
  }

  /** What to add to the reading's id. Results also come between one call's records, but do not change its prompt. */
  nextSuffix({ callId: id, input, cacheRead, cacheWrite }: Omit<Usage, 'index'>): string {
    const last = this.state;
    const promptTokens = input + cacheRead + cacheWrite;
    const isNext = last.since === 'prompt' || (last.since === 'result' && promptTokens !== last.promptTokens);
    const repeats = id === last.id ? last.repeats + Number(isNext) : 0;
    this.state = { id, promptTokens, repeats };
    return repeats > 0 ? ` ${repeats}` : '';
  }
}
