// scripts/pool-worker.mjs: a thread of the pool in sessions/pool.ts. It loads only the job that it is given.
import { workerData } from 'node:worker_threads';
import { fillOrder, type Order } from '../../sessions/pool.ts';

export async function serve(): Promise<void> {
  const order: Order = workerData;
  if (order.job === 'search') fillOrder((await import('../../features/search/session-search.ts')).SEARCH_JOB, order);
  if (order.job === 'calls') fillOrder((await import('../../features/cost/spend/calls.ts')).CALLS_JOB, order);
}
