import assert from 'node:assert/strict';
import { test } from 'node:test';
import { events } from '../../scripts/index.mjs';
import { Home, SHOP, until } from '../support/home.mjs';
import { runningClaude, skipOffLinux as skip } from '../support/processes.mjs';
import { Claude, Codex } from '../support/sessions.mjs';

function listening(home, options) {
  const stream = events({ home: home.path, env: home.env, ...options });
  return async () => {
    const { kind, id, detail } = (await stream.next()).value;
    return [kind, id, detail];
  };
}

test('each change of a session is one event', async () => {
  const home = new Home();
  const peer = new Codex(home, { secondsAgo: 0 }).turn('a', 'Old.');
  const next = listening(home);
  peer.user('Ship it.');
  assert.deepEqual(await next(), ['busy', peer.pin, 'Ship it.']);
  peer.call('request_user_input', { questions: [{ id: 'q', question: 'Abroad?', options: [] }] });
  assert.deepEqual(await next(), ['waiting', peer.pin, 'Abroad?']);
  peer.result('{"answers":{"q":{"answers":["Yes"]}}}').reply('Shipped.');
  assert.deepEqual(await next(), ['idle', peer.pin, 'Shipped.']);
  peer.turn('Between two looks.', 'Quick.');
  assert.deepEqual(await next(), ['idle', peer.pin, 'Quick.']);
  peer.user('Again.').event('task_complete', { error: { message: 'Usage limit reached.' } });
  assert.deepEqual(await next(), ['error', peer.pin, 'error: Usage limit reached.']);
});

test('a second writer of a file is an overlap', async () => {
  const home = new Home();
  const edit = () => new Claude(home, { secondsAgo: 0 }).user('Edit.').call('Write', { file_path: `${SHOP}/a.js` });
  edit();
  const next = listening(home, { kinds: ['overlap'] });
  const second = edit();
  const [kind, id, detail] = await next();
  assert.deepEqual([kind, id], ['overlap', second.pin]);
  assert.match(detail, /a\.js/);
});

test('the command prints starts and exits as they happen, and ends on a signal', { skip }, async () => {
  const home = new Home();
  const stream = home.start('events --json --kinds started,exited');
  // Sessions that start before its first look are no change, so they are started until one is seen.
  const clients = new Map();
  const { id } = await until(async () => {
    const peer = new Claude(home, { secondsAgo: 0 });
    clients.set(peer.pin, await runningClaude(home, { sessionId: peer.id, cwd: SHOP, status: 'idle' }));
    return stream.events()[0];
  });
  await clients.get(id).kill();
  await until(() => stream.events().some((event) => event.kind === 'exited' && event.id === id));
  assert.deepEqual(stream.events().filter((event) => event.id === id).map(({ kind }) => kind), ['started', 'exited']);
  stream.child.kill('SIGTERM');
  assert.equal((await stream.done).status, 0);
  assert.match(home.run('events --kinds wating').stderr, /waiting/);
});
