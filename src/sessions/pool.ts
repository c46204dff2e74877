// Shares work on many transcripts between this thread and a few workers. Whatever a worker does not deliver, this thread does itself.
import type { MessagePort, Worker } from 'node:worker_threads';
import { errorMessage } from '../io/failure.ts';
import { countCores } from '../io/process/cores.ts';
import { noteWorkers } from '../io/process/v8-tuning.ts';
import type { Environment } from '../runtimes/environment.ts';
import { RUNTIMES } from '../runtimes/index.ts';
import { skillPath } from '../text/command.ts';
import type { Listed } from './catalogue.ts';

/** A worker needs about as long to start as this many bytes take to read. */
const BYTES_PER_THREAD = 32 << 20;
/** Each has a heap of its own, and all must fit in 250 MB. */
const MOST_THREADS = 3;
/** With a small nursery, garbage is collected before it adds up. */
const YOUNG_HEAP_MB = 8;
/** A worker that has died says nothing, so it is waited for only this long. */
const PATIENCE_MS = 2000;

/** Workers are given items this far past the last that was asked for, so that neither those nor results pile up. */
const LEAD = 2000;
const BATCH_ITEMS = 250;

/** Places in the shared memory: counts of items sent, of deliveries and of started workers, and then a claim for each item. */
const [SENT, DELIVERED, STARTED, CLAIMS] = [0, 1, 2, 3];

/** Its terms and results must survive `structuredClone`. Doing an item twice must do no harm. */
export interface PoolJob<Terms, Item extends Listed, Result> {
  name: string;
  start(terms: Terms): (item: Item) => Result;
}

export interface Workload<Item> {
  items: Item[];
  /** About how much is to be read. */
  bytes: number;
  env: Environment;
  /** For work whose threads take more memory than usual. */
  mostThreads?: number;
}

export interface WorkerTask {
  job: string;
  terms: unknown;
  shared: Int32Array;
  port: MessagePort;
}

/** The next items, with `null` for one that no worker is to take. */
type Batch = ((Omit<Listed, 'runtime'> & { runtime: string }) | null)[];
type Delivery<Result> = [at: number, done?: { result: Result }];

/** `use` should ask for the results in the items' order, and may stop at any. */
export function withPool<Terms, Item extends Listed, Result, T>(
  job: PoolJob<Terms, Item, Result>,
  terms: Terms,
  { items, bytes, env, mostThreads = MOST_THREADS }: Workload<Item>,
  use: (resultOf: (item: Item) => Result) => T,
): T {
  const work = job.start(terms);
  const workers = Math.min(threadsFor(bytes, env, mostThreads), items.length) - 1;
  if (workers < 1) return use(work);
  const pool = new Pool(items, work);
  try {
    pool.start(workers, job.name, terms);
    return use((item) => pool.resultOf(item));
  } finally {
    pool.stop();
  }
}

function threadsFor(bytes: number, env: Environment, most: number): number {
  const asked = Number(env.SESSION_OBSERVER_THREADS);
  if (asked >= 1) return Math.floor(asked);
  if (bytes < 2 * BYTES_PER_THREAD) return 1;
  const cores = countCores();
  return Math.min(most, cores, Math.floor(bytes / BYTES_PER_THREAD));
}

class Pool<Item extends Listed, Result> {
  private readonly threads = process.getBuiltinModule('node:worker_threads');
  private readonly log = process.getBuiltinModule('node:util').debuglog('session-observer');
  private readonly items: Item[];
  private readonly places: Map<Item, number>;
  private readonly work: (item: Item) => Result;
  private readonly shared: Int32Array;
  private readonly ports: MessagePort[] = [];
  private readonly workers: Worker[] = [];
  private readonly ready = new Map<number, Delivery<Result>[1]>();
  private sent = 0;
  private ahead = 0;
  private received = 0;

  constructor(items: Item[], work: (item: Item) => Result) {
    this.items = items;
    this.places = new Map(items.map((item, at) => [item, at]));
    this.work = work;
    this.shared = new Int32Array(new SharedArrayBuffer(4 * (CLAIMS + items.length)));
  }

  start(workers: number, job: string, terms: unknown): void {
    noteWorkers('starting');
    const warn = (error: unknown) => this.log('a worker failed: %s', errorMessage(error));
    for (let count = 0; count < workers; count++) {
      const { port1, port2: port } = new this.threads.MessageChannel();
      this.ports.push(port1);
      const workerData: WorkerTask = { job, terms, shared: this.shared, port };
      const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_HEAP_MB };
      try {
        const options = { workerData, transferList: [port], argv: process.argv.slice(2), execArgv: [], resourceLimits };
        this.workers.push(new this.threads.Worker(skillPath('scripts', 'pool-worker.mjs'), options).on('error', warn));
      } catch (error) {
        warn(error);
      }
    }
    this.sendUpTo(LEAD);
  }

  resultOf(item: Item): Result {
    if (Atomics.load(this.shared, STARTED) === this.workers.length) noteWorkers('running');
    const at = this.places.get(item);
    if (at === undefined) return this.work(item);
    this.places.delete(item);
    this.sendUpTo(at + LEAD);
    if (claim(this.shared, at)) return this.work(item);
    this.awaitResult(at);
    const done = this.ready.get(at);
    this.ready.delete(at);
    return done ? done.result : this.work(item);
  }

  stop(): void {
    noteWorkers('none');
    for (const worker of this.workers) void worker.terminate();
    for (const port of this.ports) port.close();
    this.log('workers did %d of %d', this.received, this.items.length);
  }

  private sendUpTo(end: number): void {
    while (this.sent < Math.min(end, this.items.length)) {
      // A database may be read from a temporary copy, which a worker that is cut off would leave behind.
      const batch: Batch = this.items
        .slice(this.sent, this.sent + BATCH_ITEMS)
        .map((item) => (item.runtime.stampOf ? null : { ...item, runtime: item.runtime.name }));
      // oxlint-disable-next-line unicorn/require-post-message-target-origin
      for (const port of this.ports) port.postMessage(batch);
      this.sent += batch.length;
      Atomics.store(this.shared, SENT, this.sent);
      Atomics.notify(this.shared, SENT);
    }
  }

  /** Works on later items in the meantime. */
  private awaitResult(at: number): void {
    for (;;) {
      const delivered = Atomics.load(this.shared, DELIVERED);
      this.receive();
      if (this.ready.has(at)) return;
      this.ahead = Math.max(this.ahead, at) + 1;
      const later = this.items[this.ahead];
      if (!later && Atomics.wait(this.shared, DELIVERED, delivered, PATIENCE_MS) === 'timed-out') return;
      if (later && claim(this.shared, this.ahead)) this.ready.set(this.ahead, tried(this.work, later));
    }
  }

  private receive(): void {
    for (const port of this.ports) {
      for (let got; (got = this.threads.receiveMessageOnPort(port));) {
        const [at, done]: Delivery<Result> = got.message;
        this.ready.set(at, done);
        if (done) this.received += 1;
      }
    }
  }
}

/** A worker's side: it takes each item that nobody has claimed. */
export function workOn<Terms, Item extends Listed, Result>(job: PoolJob<Terms, Item, Result>, task: WorkerTask): void {
  const { shared, port } = task;
  const work = job.start(task.terms as Terms);
  Atomics.add(shared, STARTED, 1);
  for (const [at, item] of receiveItems(task)) {
    if (!item || !claim(shared, at)) continue;
    const runtime = RUNTIMES.find(({ name }) => name === item.runtime);
    // oxlint-disable-next-line unicorn/require-post-message-target-origin
    port.postMessage([at, tried(work, { ...item, runtime } as Item)] satisfies Delivery<Result>);
    Atomics.add(shared, DELIVERED, 1);
    Atomics.notify(shared, DELIVERED);
  }
}

function* receiveItems({ shared, port }: WorkerTask): Generator<[at: number, item: Batch[number]]> {
  const { receiveMessageOnPort } = process.getBuiltinModule('node:worker_threads');
  for (let at = 0; at < shared.length - CLAIMS;) {
    Atomics.wait(shared, SENT, at);
    const batch: Batch | undefined = receiveMessageOnPort(port)?.message;
    if (!batch) return;
    for (const item of batch) yield [at++, item];
  }
}

function claim(shared: Int32Array, at: number): boolean {
  return Atomics.exchange(shared, CLAIMS + at, 1) === 0;
}

/** Nothing on an error. The item is done again when its result is asked for, and the error is thrown then. */
function tried<Item, Result>(work: (item: Item) => Result, item: Item): { result: Result } | undefined {
  try {
    return { result: work(item) };
  } catch {
    return undefined;
  }
}
