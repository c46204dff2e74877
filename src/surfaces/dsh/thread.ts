// Runs jobs in the plugin's thread, which is started when it is first needed, and again if it has died.
import { Worker } from 'node:worker_threads';
import { errorMessage } from '../../io/failure.ts';
import type { Job, JobOutcome } from './messages.ts';

/** Beyond this the thread ends, and not its host. */
const HEAP_MB = 1024;
/** A job that is stuck holds up all the others. This leaves time for an agent to write a handoff. */
const JOB_MS = 240_000;

export class Thread {
  private readonly script: string;
  private readonly waiting = new Map<number, (outcome: JobOutcome) => void>();
  private worker: Worker | undefined;
  private count = 0;

  constructor(script: string) {
    this.script = script;
  }

  /** It never rejects. */
  run(job: Job): Promise<JobOutcome> {
    return new Promise((resolve) => {
      const deadline = setTimeout(() => this.stop(), JOB_MS).unref();
      this.waiting.set(++this.count, (outcome) => {
        clearTimeout(deadline);
        resolve(outcome);
      });
      try {
        this.worker ??= this.start();
        this.worker.ref();
        // oxlint-disable-next-line unicorn/require-post-message-target-origin
        this.worker.postMessage([this.count, job]);
      } catch (error) {
        this.fail(error);
      }
    });
  }

  stop(): void {
    void this.worker?.terminate();
  }

  private start(): Worker {
    const worker = new Worker(this.script, { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: HEAP_MB } });
    let cause: unknown = 'it was stopped';
    return worker
      .on('message', ([number, outcome]: [number, JobOutcome]) => {
        this.waiting.get(number)?.(outcome);
        this.waiting.delete(number);
        // An idle thread must not keep a headless run from ending.
        if (this.waiting.size === 0) worker.unref();
      })
      .on('error', (error) => (cause = error))
      .on('exit', () => this.fail(cause));
  }

  private fail(cause: unknown): void {
    const problem = `session-observer could not run (${errorMessage(cause)}). Run its install --for dsh --plugin again.`;
    for (const resolve of this.waiting.values()) resolve({ problem });
    this.waiting.clear();
    this.worker = undefined;
  }
}
