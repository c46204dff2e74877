// Node compiles all of a file before running any of it. So the entry script is small, and loads one bundle.
import type { Options } from '../../commands/common-flags.ts';
import { report } from '../../commands/report.ts';
import { ownTheHeap } from '../../io/heap.ts';

/** Returns the exit code, if that is not 0. */
export type Handler = (options: Options) => number | void | Promise<number | void>;

export type Run = (name: string, options: Options) => Promise<number>;

/** What a bundle exports. It reports its own failures, since each bundle has its own copy of their class. */
export function runnerOf(handlers: Record<string, Handler>): Run {
  return async (name, options) => {
    ownTheHeap();
    try {
      return (await handlers[name]?.(options)) ?? 0;
    } catch (error) {
      return report(error, options.json === true);
    }
  };
}
