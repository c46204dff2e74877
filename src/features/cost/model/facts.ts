// Boils events down to what the ledger needs, and counts what was spent on the way.
import type { Message, SessionEvent, ToolCall, ToolResult, Usage } from '../../../runtimes/events.ts';
import { effectsOf, expectedEffectOf, type ExpectedEffect, type FileEffect } from './file-effects.ts';
import { FRAMING } from './resource.ts';
import { densityOf, tokensIn, type Density } from './tokens.ts';

/** Calls that never get a result must not make checkpoints grow. */
const MAX_OPEN_CALLS = 50;
/** The records of one model call lie close together. */
const RECENT_CALLS = 4;
const NO_EFFECTS: FileEffect[] = [];
export const COUNTS = ['input', 'output', 'cacheRead', 'cacheWrite', 'cacheWriteHour'] as const;

export type Tokens = Record<'input' | 'output' | 'cacheRead' | 'cacheWrite' | 'cacheWriteHour', number>;

type Totals = Tokens & { model: string; calls: number };

export interface ModelCall extends Pick<Usage, 'cacheRead' | 'at' | 'contextWindow'> {
  kind: 'call';
  model: string;
  stock: number;
  /** Unknown if it wrote nothing. */
  cachesForAnHour: boolean | undefined;
}

export type Fact = { index: number } & (
  | ModelCall
  | { kind: 'result'; effects: FileEffect[]; group?: string; chars: number }
  | { kind: 'prompt' }
  | { kind: 'epoch' }
);

export interface FactsState {
  /** By model. It includes rewound turns, and not what a fork's parent paid for. */
  spent: Totals[];
  recent: (Tokens & { callId: string })[];
  /** `after` is how many model calls were on record once the one that made this tool call was. */
  open: { callId: string; expected: ExpectedEffect; after: number }[];
  /** Results that were recorded ahead of the usage of the call that asked for them. */
  early: Fact[];
  calls: number;
  /** How many calls have been in `recent`, which is a ring. */
  counted: number;
  usageIndex: number;
  model: string;
  skill?: string;
}

export class Facts {
  readonly state: FactsState;
  private readonly cwd: string | undefined;
  private readonly emit: (fact: Fact) => void;
  private density: Density;
  private totals: Totals | undefined;

  constructor(cwd: string | null, saved: FactsState | undefined, emit: Facts['emit']) {
    this.cwd = cwd ?? undefined;
    this.state = saved ?? {
      spent: [],
      recent: [],
      open: [],
      early: [],
      calls: 0,
      counted: 0,
      usageIndex: -1,
      model: '',
    };
    this.emit = emit;
    this.density = densityOf(this.state.model);
  }

  /** Of most results, only the size matters. */
  needsResult(callId: string): boolean {
    return (this.state.open[this.placeOf(callId)]?.expected.kind ?? 'growth') !== 'growth';
  }

  add(event: SessionEvent): void {
    const { kind, index } = event;
    if (kind === 'usage') this.usage(event);
    else if (kind === 'tool-call') this.toolCall(event);
    else if (kind === 'hidden-tool') this.result(event.callId, index, event.size ?? 0, undefined);
    else if (kind === 'tool-result') this.result(event.callId, index, event.output?.length ?? 0, event);
    else if (kind === 'message' && event.author !== 'model') this.message(event);
    else if (kind === 'compaction') this.emit({ kind: 'epoch', index });
  }

  private toolCall(call: ToolCall): void {
    const { state } = this;
    const after = state.calls + (state.usageIndex === call.index || call.nested ? 0 : 1);
    state.open.push({ callId: call.callId, expected: expectedEffectOf(call, this.cwd, this.density), after });
    if (state.open.length > MAX_OPEN_CALLS) state.open.shift();
  }

  private message({ author, text, index }: Message): void {
    const { state } = this;
    if (author === 'human') this.emit({ kind: 'prompt', index });
    if (author !== 'injected' || state.skill === undefined) return;
    const change = { kind: 'read-all', tokens: tokensIn(text, this.density), context: FRAMING.read } as const;
    this.emit({ kind: 'result', index, effects: [[`skill:${state.skill}`, change]], chars: 0 });
    state.skill = undefined;
  }

  private usage(usage: Usage): void {
    const { state } = this;
    const { callId, input, output, cacheRead, cacheWrite, cacheWriteHour } = usage;
    state.usageIndex = usage.index;
    if (usage.model !== undefined && usage.model !== state.model) {
      state.model = usage.model;
      this.density = densityOf(usage.model);
      this.totals = undefined;
    }
    const counted = state.recent.find((call) => call.callId === callId);
    if (counted) return this.correct(counted, usage);
    state.recent[state.counted++ % RECENT_CALLS] = { callId, input, output, cacheRead, cacheWrite, cacheWriteHour };
    if (!usage.spendOnly) this.modelCall(usage);
    if (usage.inherited || sumOf(usage) === 0) return;
    const totals = this.totalsOfModel();
    totals.calls += 1;
    addTokens(totals, usage, 1);
  }

  /** Of the records of one call, that with the largest counts is right. */
  private correct(counted: Tokens, usage: Usage): void {
    if (usage.inherited || sumOf(usage) <= sumOf(counted)) return;
    addTokens(this.totalsOfModel(), counted, -1);
    addTokens(this.totalsOfModel(), usage, 1);
    for (const count of COUNTS) counted[count] = usage[count];
  }

  private modelCall({ index, input, cacheRead, cacheWrite, cacheWriteHour, at, contextWindow }: Usage): void {
    const { state } = this;
    state.calls += 1;
    state.skill = undefined;
    const cachesForAnHour = cacheWrite > 0 ? 2 * cacheWriteHour > cacheWrite : undefined;
    const stock = input + cacheRead + cacheWrite;
    this.emit({ kind: 'call', index, model: state.model, stock, cacheRead, cachesForAnHour, at, contextWindow });
    if (state.early.length > 0) this.releaseEarly();
  }

  private releaseEarly(): void {
    for (const fact of this.state.early.splice(0)) this.emit(fact);
  }

  private totalsOfModel(): Totals {
    if (this.totals) return this.totals;
    const { spent, model } = this.state;
    const found = spent.find((each) => each.model === model);
    this.totals = found ?? noTotals(model);
    if (!found) spent.push(this.totals);
    return this.totals;
  }

  private result(callId: string | undefined, index: number, size: number, result: ToolResult | undefined): void {
    const { state } = this;
    const at = this.placeOf(callId);
    const call = state.open[at];
    if (!call) return;
    state.open.splice(at, 1);
    const { expected, after } = call;
    const hasWorked = result !== undefined && !result.failed;
    if (hasWorked && expected.kind === 'skill') state.skill = expected.name;
    const fact: Fact =
      expected.kind === 'growth'
        ? { kind: 'result', index, effects: NO_EFFECTS, group: expected.group, chars: expected.inputChars + size }
        : {
            kind: 'result',
            index,
            effects: hasWorked ? effectsOf(expected, result, this.density) : NO_EFFECTS,
            chars: 0,
          };
    if (state.calls < after && state.early.length < MAX_OPEN_CALLS) state.early.push(fact);
    else this.emit(fact);
  }

  private placeOf(callId: string | undefined): number {
    const { open } = this.state;
    let at = open.length - 1;
    while (at >= 0 && open[at]?.callId !== callId) at -= 1;
    return at;
  }
}

export function noTokens(): Tokens {
  return { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cacheWriteHour: 0 };
}

/** Totals pass 2^31. -0 has V8 store them as doubles from the start, instead of recompiling all of this when they do. */
function noTotals(model: string): Totals {
  return { model, calls: 0, input: -0, output: -0, cacheRead: -0, cacheWrite: -0, cacheWriteHour: -0 };
}

function sumOf({ input, output, cacheRead, cacheWrite }: Tokens): number {
  return input + output + cacheRead + cacheWrite;
}

/** Written out, since a loop is slower. */
function addTokens(total: Tokens, more: Tokens, sign: 1 | -1): void {
  total.input += sign * more.input;
  total.output += sign * more.output;
  total.cacheRead += sign * more.cacheRead;
  total.cacheWrite += sign * more.cacheWrite;
  total.cacheWriteHour += sign * more.cacheWriteHour;
}
