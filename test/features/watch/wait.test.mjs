import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { test } from 'node:test';
import { Home, isListening, texts, until } from '../../support/home.mjs';
import { Claude, Codex, WRITERS } from '../../support/sessions.mjs';

function caughtUp(Writer) {
  const home = new Home();
  const peer = new Writer(home).turn('old', 'Old.').user('work');
  home.json('catch-up');
  return { home, peer };
}

/** Starts `wait`, does `act` once it has looked, and gives its result. */
async function waitFor(home, act) {
  const waiting = home.start('wait --json');
  await until(() => isListening(waiting.child));
  await act();
  const { status, stdout } = await waiting.done;
  assert.equal(status, 0);
  const digest = JSON.parse(stdout);
  return [digest.reason, ...texts(digest)];
}

function register(home, peer, fields) {
  return home.write(
    '.claude/sessions/1.json',
    JSON.stringify({ pid: process.pid, sessionId: peer.id, cwd: peer.cwd, status: 'busy', ...fields }),
  );
}

for (const Writer of WRITERS) {
  test(`${Writer.name}: wait returns when the turn ends, and at once if an ended turn is unread`, async () => {
    const { home, peer } = caughtUp(Writer);
    assert.deepEqual(await waitFor(home, () => peer.reply('Done.')), ['turn-ended', 'Done.']);
    peer.turn('more', 'More.');
    assert.match(home.run('wait').stdout, /\*\*reason:\*\* turn-ended\n[^]*More\./);
    assert.equal(home.json('wait --timeout-sec 0.05', { exit: 6 }).reason, 'timeout');
  });
}

test('a time-out gives the progress so far', () => {
  const { home, peer } = caughtUp(Codex);
  peer.note('Halfway.');
  assert.deepEqual(texts(home.json('wait --timeout-sec 0', { exit: 6 })), ['Halfway.']);
});

test('wait returns for a question, and for a failed turn', async () => {
  const { home, peer } = caughtUp(Codex);
  const ask = () => peer.call('request_user_input', { questions: [{ id: 'q', question: 'Which?' }] });
  assert.deepEqual(await waitFor(home, ask), ['waiting', '[request_user_input] Which?']);
  assert.deepEqual(await waitFor(home, () => peer.event('task_complete', { error: { message: 'limit' } })), ['error']);
});

test('wait returns for a permission prompt, but not twice for the same one', async () => {
  const { home, peer } = caughtUp(Claude);
  register(home, peer);
  assert.deepEqual(
    await waitFor(home, () => register(home, peer, { status: 'waiting', waitingFor: 'permission prompt' })),
    ['waiting'],
  );
  home.json('wait --timeout-sec 0.05', { exit: 6 });
});

test('wait returns when the peer exits, cleanly or not', async () => {
  const { home, peer } = caughtUp(Claude);
  const entry = register(home, peer);
  assert.deepEqual(await waitFor(home, () => rmSync(entry)), ['exited']);
  const client = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
  register(home, peer, { pid: client.pid });
  assert.deepEqual(await waitFor(home, () => client.kill('SIGKILL')), ['exited']);
});

test('in a transcript with no turn markers, a reply followed by quiet ends the wait', () => {
  const home = new Home();
  new Codex(home).response('user', 'a').response('assistant', 'b');
  assert.equal(home.json('wait --debounce-sec 0.05').reason, 'turn-ended');
});
