// V8's own settings suit a server that runs for days. Changing them takes a few milliseconds, so only work that repays it does.
import { countCores } from './cores.ts';

const V8_VERSION = process.versions.v8.split('.', 2).join('.');

const SHORT_READ_BYTES = 512 << 10;
const BUSY_BYTES = 1 << 20;
const BUSY_SESSIONS = 1000;
const LONG_READ_BYTES = 16 << 20;
const LARGE_BYTES = 128 << 20;
const LARGE_SESSIONS = 6000;
const HUGE_SESSIONS = 20_000;
const LARGE_ROWS = 500;

/** Each flag, with V8's own value and ours. */
type Tuning = [flag: string, usual: number, tuned: number][];

type Workers = 'none' | 'starting' | 'running';

/** What a read makes dies young, and fresh memory for it costs more than collecting it often. */
const SMALL_NURSERY: Tuning = [['semi-space-growth-factor', 2, 1]];

/** Garbage would grow to several times what is live, and `review --debug` of 1 GB pass 200 MB. */
const SMALL_HEAP: Tuning = [...SMALL_NURSERY, ['heap-growing-percent', 0, 30]];

/** Where what is live is itself half of the 250 MB that we allow ourselves. */
const SMALLEST_HEAP: Tuning = [['heap-growing-percent', 0, 5]];

/**
 * By V8's version. Node 20 and 22 have no quick optimiser, so a read is half over before the slow one has finished.
 * It is best started sooner, unless workers need the core that it takes.
 */
const OPTIMISING: Record<string, { alone: Tuning; withWorkers?: Tuning }> = {
  '11.3': { alone: [['interrupt-budget', 67_584, 40_000]] },
  '12.4': {
    alone: [['invocation-count-for-turbofan', 3000, 1000]],
    withWorkers: [['invocation-count-for-turbofan', 3000, 8000]],
  },
};

/** For Node 22 on two cores, where the optimiser's four threads would push our own aside. */
const ONE_COMPILER: Tuning = [['concurrent-turbofan-max-threads', 0, 1]];

/** Only budgets may change: lowering `max-inlined-bytecode-size` aborts the process if a function is being compiled. */
const LESS_INLINING: Tuning = [['max-inlined-bytecode-size-cumulative', 920, 100]];

/** V8 would first compile each regular expression for an interpreter, which costs more than it saves. */
const NATIVE_PATTERNS: Tuning = [['regexp-tier-up-ticks', 1, 0]];

/** V8 would make machine code at once of every function that was ever hot while the bytecode was saved. */
const NO_MACHINE_CODE: Tuning = [['baseline-batch-compilation-threshold', 4096, 1_000_000]];

let isAllowed = false;
let bytesExpected = 0;
let isLongRead = false;
let workers: Workers = 'none';
const applied = new Set<Tuning>();

/** For our own commands. The library leaves its host's V8 alone. */
export function allowTuning(): void {
  isAllowed = true;
}

/** For one file that is about to be decoded. */
export function expectBytes(count: number): void {
  bytesExpected += count;
  if (bytesExpected > SHORT_READ_BYTES) undo(NO_MACHINE_CODE);
  if (hasReadMuch()) tuneForBusyThread();
  expectTotalBytes(count);
  if (count > LARGE_BYTES) apply(SMALL_HEAP);
}

export function hasReadMuch(): boolean {
  return bytesExpected > BUSY_BYTES;
}

/** For files that are decoded one after another. */
export function expectTotalBytes(count: number): void {
  isLongRead ||= count > LONG_READ_BYTES;
  tuneForLongRead();
}

/** A thread that starts after a flag has changed can use no bytecode, not even Node's own, and takes twice as long. */
export function noteWorkers(state: Workers): void {
  workers = state;
  if (state === 'starting') undo(NATIVE_PATTERNS, NO_MACHINE_CODE, ONE_COMPILER);
  if (state === 'running') tuneForLongRead();
}

function tuneForBusyThread(): void {
  undo(NO_MACHINE_CODE);
  if (workers !== 'none') return;
  apply(NATIVE_PATTERNS, V8_VERSION === '12.4' && countCores() <= 2 ? ONE_COMPILER : undefined);
}

function tuneForLongRead(): void {
  if (!isLongRead || workers === 'starting') return;
  const optimising = OPTIMISING[V8_VERSION];
  const budget = workers === 'none' ? optimising?.alone : optimising?.withWorkers;
  apply(NATIVE_PATTERNS, SMALL_NURSERY, optimising && LESS_INLINING, budget);
}

/** For work that runs much code and hundreds of regular expressions, each only a few times unless there is much to read. */
export function expectColdCode(): void {
  apply(NATIVE_PATTERNS, NO_MACHINE_CODE);
}

export function expectSessions(count: number): void {
  if (count > BUSY_SESSIONS) tuneForBusyThread();
  if (count > LARGE_SESSIONS) apply(SMALL_HEAP);
  if (count > HUGE_SESSIONS) apply(SMALLEST_HEAP);
}

/** For rows of a database that may each lead to whole files. */
export function expectRows(count: number): void {
  if (count <= LARGE_ROWS) return;
  tuneForBusyThread();
  apply(SMALL_HEAP);
}

/** Bytecode is only valid under the flags that it was saved with, so they go back to V8's own first. */
export function undoTuning(): void {
  undo(...applied);
}

function apply(...tunings: (Tuning | undefined)[]): void {
  const fresh = tunings.filter((tuning): tuning is Tuning => isAllowed && tuning !== undefined && !applied.has(tuning));
  for (const tuning of fresh) applied.add(tuning);
  setFlags(fresh.flat().map(([flag, , tuned]) => `--${flag}=${tuned}`));
}

function undo(...tunings: Tuning[]): void {
  const undone = tunings.filter((tuning) => applied.delete(tuning));
  setFlags(undone.flat().map(([flag, usual]) => `--${flag}=${usual}`));
}

function setFlags(flags: string[]): void {
  if (flags.length > 0) process.getBuiltinModule('node:v8').setFlagsFromString(flags.join(' '));
}
