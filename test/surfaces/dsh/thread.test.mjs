import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Home } from '../../support/home.mjs';
import { loadSource } from '../../support/source.mjs';

const { Thread } = await loadSource('surfaces/dsh/thread.ts');

const WORKER = `import { parentPort } from 'node:worker_threads';
parentPort.on('message', ([number, { name }]) => {
  while (name === 'stuck');
  parentPort.postMessage([number, { value: name }]);
});`;

test('a job that is stuck is given up, and the next one runs', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const thread = new Thread(new Home().write('worker.mjs', WORKER));
  const stuck = thread.run({ name: 'stuck' });
  t.mock.timers.tick(240_000);
  assert.match((await stuck).problem, /it was stopped/);
  assert.deepEqual(await thread.run({ name: 'next' }), { value: 'next' });
});
