// Boils events down to what the ledger needs, and counts what was spent on the way.
import type { SessionEvent, Span, ToolResult, Usage } from '../runtimes/events.ts';
import { isInSpans } from '../runtimes/spans.ts';
import { FRAMING } from './resource.ts';
import { densityOf, tokensIn } from './tokens.ts';
import { planOf, touchesOf, type Plan, type Touch } from './touches.ts';

/** Calls that never get a result must not make checkpoints grow. */
const MAX_OPEN_CALLS = 50;
/** The records of one model call lie close together. */
const RECENT_CALLS = 4;
export const COUNTS = ['input', 'output', 'cacheRead', 'cacheWrite', 'cacheWriteHour'] as const;

export type Tokens = Record<(typeof COUNTS)[number], number>;

export interface ModelCall extends Pick<Usage, 'cacheRead' | 'at' | 'contextWindow'> {
  kind: 'call';
  model: string;
  stock: number;
  /** Unknown if it wrote nothing. */
  cachesForAnHour: boolean | undefined;
}

export type Fact = { index: number } & (
  | ModelCall
  | { kind: 'result'; touches: Touch[]; group?: string; chars: number }
  | { kind: 'prompt' }
  | { kind: 'epoch' }
);

export interface FactsState {
  /** By model. It includes rewound turns, and not what a fork's parent paid for. */
  spent: [model: string, Tokens & { calls: number }][];
  recent: [callId: string, Tokens][];
  /** `after` is how many model calls were on record once the one that made this tool call was. */
  open: [callId: string, Plan & { after: number }][];
  /** Results that were recorded ahead of the usage of the call that asked for them. */
  early: Fact[];
  calls: number;
  usageIndex: number;
  model: string;
  skill?: string;
}

export class Facts {
  readonly state: FactsState;
  private readonly all: Fact[] = [];
  private withdrawn: Span[] = [];
  private readonly cwd: string | undefined;

  constructor(cwd: string | null, saved?: FactsState) {
    this.cwd = cwd ?? undefined;
    this.state = saved ?? { spent: [], recent: [], open: [], early: [], calls: 0, usageIndex: -1, model: '' };
  }

  get live(): Fact[] {
    if (this.withdrawn.length === 0) return this.all;
    return this.all.filter(({ index }) => !isInSpans(index, this.withdrawn));
  }

  /** Of most results, only the size matters. */
  needsResult(callId: string): boolean {
    const plan = this.state.open.findLast((call) => call[0] === callId)?.[1];
    return plan !== undefined && (plan.shows ?? plan.touches ?? plan.matchesIn ?? plan.skill) !== undefined;
  }

  add(event: SessionEvent): void {
    const { state, all } = this;
    const { index } = event;
    if (event.kind === 'usage') this.usage(event);
    else if (event.kind === 'tool-result') this.result(event);
    else if (event.kind === 'hidden-tool' && event.callId)
      this.result({ callId: event.callId, index, failed: false }, event.size);
    else if (event.kind === 'withdrawal') this.withdrawn = event.spans;
    else if (event.kind === 'compaction') all.push({ kind: 'epoch', index });
    else if (event.kind === 'tool-call') {
      const after = state.calls + (state.usageIndex === index || event.nested ? 0 : 1);
      state.open.push([event.callId, Object.assign(planOf(event, this.cwd, densityOf(state.model)), { after })]);
      if (state.open.length > MAX_OPEN_CALLS) state.open.shift();
    } else if (event.kind === 'message' && event.author === 'human') all.push({ kind: 'prompt', index });
    else if (event.kind === 'message' && event.author === 'injected' && state.skill !== undefined) {
      const change = {
        kind: 'read-all',
        tokens: tokensIn(event.text, densityOf(state.model)),
        framing: FRAMING.read,
      } as const;
      all.push({ kind: 'result', index, touches: [[`skill:${state.skill}`, change]], chars: 0 });
      state.skill = undefined;
    }
  }

  private usage(usage: Usage): void {
    const { state } = this;
    const { callId, index } = usage;
    state.usageIndex = index;
    if (usage.model !== undefined && usage.model !== state.model) state.model = usage.model;
    const { model } = state;
    let counted = state.recent.findLast((call) => call[0] === callId)?.[1];
    const isNew = !counted;
    if (!counted) {
      counted = noTokens();
      if (state.recent.push([callId, counted]) > RECENT_CALLS) state.recent.shift();
    }
    if (isNew && !usage.spendOnly) {
      state.calls += 1;
      state.skill = undefined;
      const { input, cacheRead, cacheWrite, cacheWriteHour, at, contextWindow } = usage;
      const cachesForAnHour = cacheWrite > 0 ? 2 * cacheWriteHour > cacheWrite : undefined;
      const stock = input + cacheRead + cacheWrite;
      this.all.push({ kind: 'call', index, model, stock, cacheRead, cachesForAnHour, at, contextWindow });
      if (state.early.length > 0) this.all.push(...state.early.splice(0));
    }
    if (usage.inherited || sumOf(usage) <= sumOf(counted)) return;
    let total = state.spent.find(([name]) => name === model)?.[1];
    if (!total) state.spent.push([model, (total = { ...noTokens(), calls: 0 })]);
    if (isNew) total.calls += 1;
    recount(total, counted, usage);
    recount(counted, counted, usage);
  }

  private result({ callId, index, output = '', failed }: Omit<ToolResult, 'kind'>, size = output.length): void {
    const { state } = this;
    const at = state.open.findLastIndex((call) => call[0] === callId);
    const plan = at < 0 ? undefined : state.open.splice(at, 1)[0]?.[1];
    if (!plan) return;
    if (!failed) state.skill = plan.skill ?? state.skill;
    const touches = failed ? [] : touchesOf(plan, output, densityOf(state.model));
    const fact: Fact = {
      kind: 'result',
      index,
      touches,
      group: plan.group,
      chars: (plan.inputChars ?? 0) + size,
    };
    const isEarly = state.calls < plan.after && state.early.length < MAX_OPEN_CALLS;
    (isEarly ? state.early : this.all).push(fact);
  }
}

export function noTokens(): Tokens {
  return { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cacheWriteHour: 0 };
}

function sumOf({ input, output, cacheRead, cacheWrite }: Tokens): number {
  return input + output + cacheRead + cacheWrite;
}

/** Takes a call's earlier counts out of `total`, and puts the new ones in. Written out, since a loop is slower. */
function recount(total: Tokens, before: Tokens, now: Tokens): void {
  total.input += now.input - before.input;
  total.output += now.output - before.output;
  total.cacheRead += now.cacheRead - before.cacheRead;
  total.cacheWrite += now.cacheWrite - before.cacheWrite;
  total.cacheWriteHour += now.cacheWriteHour - before.cacheWriteHour;
}
