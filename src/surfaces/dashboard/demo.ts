// Generated sessions, as a runtime of their own, so that the demo needs no agent and no file.
import type { SessionEvent, ToolUse } from '../../runtimes/events.ts';
import { RECORD_INDEX, type Runtime, type Session } from '../../runtimes/runtime.ts';

/** The step at which the demo opens: far enough in for every chart to have something to show. */
export const DEMO_START = 160;

const FILES =
  `src/cart/total.ts src/cart/discounts.ts src/cart/cart.test.ts src/checkout/payment.ts src/checkout/address.ts
  src/db/orders.ts src/db/schema.sql docs/pricing.md package-lock.json`.split(/\s+/);

const WORK = [
  [
    'The cart total is a cent off on some orders. Find out why.',
    'Each line was rounded before the sum. `total()` now rounds once.',
  ],
  ['Do discounts have the same fault?', 'They did, for percentages. I fixed it and added **three tests**.'],
  ['Move all money to integer cents.', 'The cart and checkout now hold cents. The database still stores decimals.'],
  [
    'Write the migration for the orders table.',
    'It adds `total_cents`, fills it in batches, and keeps the old column for one release.',
  ],
  [
    'Refunds fail in staging. Look at the log.',
    'The payment client was sent dollars where it expects cents. Fixed, with a test.',
  ],
  ['Validate postcodes at checkout.', 'They are now checked by country. An unknown country accepts any.'],
  ['Bring the pricing page up to date.', 'It now explains rounding, with the example from the first bug.'],
] as const;

type Unplaced<Event> = Event extends SessionEvent ? Omit<Event, 'index' | 'at'> : never;

class Script {
  readonly events: SessionEvent[] = [];
  private readonly model: string;
  private time: number;
  private seed = 7;
  private cached = 0;
  private context = 17_000;

  constructor(model: string, minutesAgo: number) {
    this.model = model;
    this.time = Date.now() - minutesAgo * 60_000;
  }

  add(event: Unplaced<SessionEvent>): this {
    this.events.push({ ...event, index: this.events.length, at: new Date(this.time).toJSON() });
    return this;
  }

  /** A prompt, and the tool calls that follow it. */
  work(prompt: string, steps: number): this {
    this.add({ kind: 'turn-start' }).add({ kind: 'message', role: 'user', author: 'human', text: prompt });
    for (let step = 0; step < steps; step++) this.step(step === steps - 1);
    return this;
  }

  reply(text: string): this {
    this.call().add({ kind: 'message', role: 'assistant', author: 'model', text });
    return this.add({ kind: 'turn-end', outcome: 'completed' });
  }

  /** Long enough for the cache to go cold. */
  pause(): void {
    this.time += 9 * 60_000;
    this.cached = 0;
  }

  compact(): void {
    this.add({ kind: 'compaction' });
    this.cached = 15_000;
    this.context = 19_000;
  }

  private step(isLast: boolean): void {
    const place = Math.floor(this.random() ** 1.6 * FILES.length);
    const path = FILES[place] ?? '';
    const runningSessions = this.random();
    if (isLast || runningSessions < 0.3) {
      const use = {
        toolClass: 'shell' as const,
        files: [],
        command: isLast || runningSessions < 0.2 ? 'npm test' : 'git diff',
      };
      this.tool(
        'Bash',
        use,
        'a line of output\n'.repeat(20 + runningSessions * 300),
        !isLast && runningSessions < 0.05 ? 1 : 0,
      );
    } else if (runningSessions < 0.55) {
      const use: ToolUse = { toolClass: 'read', files: [{ path, action: 'read' }], content: { kind: 'read', path } };
      this.tool('Read', use, 'a line of generated source\n'.repeat(80 + 6 * place ** 2));
    } else {
      const edits = [{ path: FILES[place % 6] ?? '', removed: 'an old line\n', added: 'a new line\n'.repeat(4) }];
      const files = edits.map((edit) => ({ path: edit.path, action: 'write' as const }));
      this.tool('Edit', { toolClass: 'write', files, content: { kind: 'edits', edits } }, 'Edited.');
    }
  }

  private tool(name: string, use: ToolUse, output: string, exitCode?: number): void {
    const callId = `tool-${this.events.length}`;
    this.call().add({ kind: 'tool-call', callId, name, input: use.command ?? use.files[0]?.path, ...use });
    this.add({ kind: 'tool-result', callId, name, output, failed: Boolean(exitCode), exitCode });
    this.context += Math.round(output.length / 2.45);
  }

  private call(): this {
    const { model, cached: cacheRead, context } = this;
    const output = Math.round(80 + this.random() * 300);
    this.time += 3000 + this.random() * 9000;
    this.cached = context;
    this.context = context + output;
    const counts = { input: 3, output, cacheRead, cacheWrite: context - cacheRead, cacheWriteHour: 0 };
    return this.add({ kind: 'usage', callId: `call-${this.events.length}`, model, ...counts, inherited: false });
  }

  /** Seeded, so that the demo is the same every time. */
  private random(): number {
    this.seed = (this.seed * 48_271) % 2_147_483_647;
    return this.seed / 2_147_483_647;
  }
}

/** The first is the one that plays. */
export function demoSessions(): [Session, ...Session[]] {
  const long = new Script('claude-sonnet-4-6', 120);
  for (const [turn, [prompt, reply]] of [...WORK, ...WORK, ...WORK].slice(0, 17).entries()) {
    if (turn === 5) long.compact();
    if (turn === 3 || turn === 7 || turn === 14) long.pause();
    long.work(prompt, 12 + ((turn * 5) % 9)).reply(reply);
  }
  const options = [{ label: 'Keep it for one release' }, { label: 'Drop it now' }];
  const asking = new Script('gpt-5.4', 104).work('Retire the first version of the orders endpoint.', 14).add({
    kind: 'question',
    tool: 'ask',
    questions: [{ text: 'Two clients still call /v1/orders. What should happen to it?', options }],
    answering: 'blocking',
  });
  const done = new Script('claude-opus-4-6', 118).work('Proofread the install guide.', 6);
  done.reply('I fixed four typos and one dead link.');
  return [
    sessionOf('checkout-rework', '/demo/shop', long),
    sessionOf('orders-api', '/demo/api', asking),
    sessionOf('install-guide', '/demo/docs', done),
  ];
}

function sessionOf(sessionId: string, cwd: string, { events }: Script): Session {
  const runtime: Runtime = {
    name: 'demo',
    indexBase: RECORD_INDEX,
    store: () => '',
    caller: () => ({ present: false, ids: [] }),
    list: () => [],
    describe: () => ({ cwd, subagent: false }),
    watchFolders: () => [],
    read(_, { emit, until }) {
      const shown = events.slice(0, until);
      for (const event of shown) emit(event);
      return { nextIndex: shown.length, position: {}, continuity: 'new', unreadFrom: 0 };
    },
  };
  return { runtime, sessionId, cwd, path: '', store: '', subagent: false, size: 0, mtimeMs: Date.now() };
}
