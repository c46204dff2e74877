import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { events } from '../../../scripts/index.mjs';
import { Home, SHOP, until } from '../../support/home.mjs';
import { runningClaude, skipOffLinux as skip } from '../../support/processes.mjs';
import { Claude, Codex, Cursor, WRITERS } from '../../support/sessions.mjs';

function listening(home, options) {
  const stream = events({ home: home.path, env: home.env, ...options });
  return async () => {
    const { kind, id, detail } = (await stream.next()).value;
    return [kind, id, detail];
  };
}

/** Starts another session and takes its event, which proves that there has been a look since. */
async function looksAgain(home, next) {
  const { pin } = new Codex(home).turn('a', 'b');
  assert.deepEqual(await next(), ['started', pin, 'b']);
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
  assert.deepEqual(
    stream
      .events()
      .filter((event) => event.id === id)
      .map(({ kind }) => kind),
    ['started', 'exited'],
  );
  stream.child.kill('SIGTERM');
  assert.equal((await stream.done).status, 0);
  assert.match(home.run('events --kinds wating').stderr, /waiting/);
});

for (const Writer of WRITERS) {
  test(`${Writer.name}: a turn's end is told even if the next has begun`, async () => {
    const home = new Home();
    const peer = new Writer(home, { secondsAgo: 0 }).turn('a', 'Old.').user('One.');
    const next = listening(home);
    peer.reply('Did one.').user('Two.');
    assert.deepEqual(
      [await next(), await next()],
      [
        ['idle', peer.pin, 'Did one.'],
        ['busy', peer.pin, 'Two.'],
      ],
    );
    peer.reply('Did two.');
    assert.deepEqual(await next(), ['idle', peer.pin, 'Did two.']);
  });
}

test('a file caught in mid-rewrite is no exit', async () => {
  const home = new Home();
  const peer = new Cursor(home, { secondsAgo: 0 }).user('One.');
  const [whole, next] = [readFileSync(peer.path), listening(home)];
  home.write(peer.path, '');
  await looksAgain(home, next);
  peer.raw(whole).reply('Done.');
  assert.deepEqual(await next(), ['idle', peer.pin, 'Done.']);
});

test('a registry that is ahead of the transcript gives one idle', { skip }, async () => {
  const home = new Home();
  const peer = new Claude(home, { secondsAgo: 0 }).user('One.');
  const client = await runningClaude(home, { sessionId: peer.id, status: 'busy' });
  const next = listening(home);
  client.update({ status: 'idle', statusUpdatedAt: Date.now() });
  assert.equal((await next())[0], 'idle');
  peer.reply('Late.');
  await looksAgain(home, next);
  await client.kill();
  assert.equal((await next())[0], 'exited');
});

test('among many sessions, where looks wait for a cause, a new session and an old one that goes on are both told', async () => {
  const home = new Home();
  const peers = Array.from({ length: 600 }, () => new Claude(home).turn('a', 'b'));
  const next = listening(home);
  const first = next();
  // Longer than looks go on with no cause.
  await setTimeout(4000);
  peers[300].user('Go on.');
  assert.deepEqual(await first, ['busy', peers[300].pin, 'Go on.']);
  await looksAgain(home, next);
});
