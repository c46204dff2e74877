import assert from 'node:assert/strict';
import { readdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { Home, texts, until } from '../../support/home.mjs';
import { Claude, Codex, Cursor, WRITERS } from '../../support/sessions.mjs';

/** With this debounce, only a finished turn, a question or a flush gives a delta. */
const PATIENT = '--debounce-sec 3600 --max-pending-sec 3600';
const QUICK = '--poll-sec 0.05 --debounce-sec 0.05';

const said = (watcher) => watcher.events('delta').flatMap(({ digest }) => texts(digest));
const hears = (watcher, text) => until(() => said(watcher).includes(text), text);
const behind = (home) => until(() => home.json('watch-ctl status').targets[0].recordsBehind > 0);

async function watching(Writer, flags, command = 'watch') {
  const home = new Home();
  const peer = new Writer(home, { secondsAgo: 7200 }).turn('old', 'Old.');
  const watcher = home.start(`${command} --json ${flags}`);
  await watcher.next('baseline');
  return { home, peer, watcher };
}

/** A rollout as Codex has just created it, until the watcher has seen it so. */
async function leaveEmpty(home, name) {
  home.write(`.codex/sessions/2026/03/02/${name}.jsonl`, '');
  for (let looks = 0; looks < 2; looks++) {
    const now = new Date().toISOString();
    await until(() => home.json('watch-ctl status').watcher.lastPollAt > now, 'the watcher to look');
  }
}

async function stop({ child, done, events }) {
  child.kill('SIGTERM');
  assert.deepEqual([(await done).status, events().at(-1).reason], [0, 'signal']);
}

for (const Writer of WRITERS) {
  test(`${Writer.name}: watch skips the backlog, emits a finished turn at once, and shares catch-up's position`, async () => {
    const { home, peer, watcher } = await watching(Writer, PATIENT);
    peer.turn('new', 'New.');
    await hears(watcher, 'New.');
    const manual = home.json('catch-up');
    assert.deepEqual([said(watcher), texts(manual)], [['new', 'New.'], []]);
    assert.ok(manual.warnings[0].includes(`watcher pid ${watcher.child.pid}`));
    assert.equal(home.json('state get').sessions[peer.pin].watchedByPid, watcher.child.pid);
    await stop(watcher);
    assert.equal(home.json('watch-ctl status').noActiveWatcher, true);
  });

  test(`${Writer.name}: catch-up-then-watch gives the backlog, and a turn in progress after the debounce`, async () => {
    const { peer, watcher } = await watching(Writer, QUICK, 'catch-up-then-watch');
    peer.user('in progress');
    await hears(watcher, 'in progress');
    assert.deepEqual([said(watcher), watcher.events('baseline-gap')], [['old', 'Old.', 'in progress'], []]);
    await stop(watcher);
  });

  test(`${Writer.name}: a watcher waits for a session, and loses none of its first words`, async () => {
    const home = new Home();
    const watcher = home.start(`watch --json ${QUICK} --heartbeat-sec 0.05`);
    assert.equal((await watcher.next('heartbeat')).targetCount, 0);
    new Writer(home).turn('first', 'First.');
    await hears(watcher, 'First.');
    assert.deepEqual(said(watcher), ['first', 'First.']);
    await stop(watcher);
  });

  test(`${Writer.name}: a newer session is announced once, and not switched to`, async () => {
    const { home, peer, watcher } = await watching(Writer, QUICK);
    const newer = new Writer(home, { secondsAgo: 0 }).turn('other', 'Other.');
    assert.equal((await watcher.next('newer-session-candidate')).candidate.sessionId, newer.id);
    newer.turn('again', 'Again.');
    peer.turn('own', 'Own.');
    await hears(watcher, 'Own.');
    assert.deepEqual([said(watcher), watcher.events('newer-session-candidate').length], [['own', 'Own.'], 1]);
    await stop(watcher);
  });

  test(`${Writer.name}: a deleted transcript is unhealthy, and is taken up again when it is back`, async () => {
    const { home, peer, watcher } = await watching(Writer, `${QUICK} --heartbeat-sec 0.05`);
    const bytes = readFileSync(peer.path);
    rmSync(peer.path);
    await until(() => watcher.events('heartbeat').some(({ healthy }) => !healthy));
    assert.deepEqual(home.json('watch-ctl status').health.reasons, ['transcript-read-error']);
    renameSync(home.write('restored', bytes), peer.path);
    peer.turn('back', 'Back.');
    await hears(watcher, 'Back.');
    assert.deepEqual(said(watcher), ['back', 'Back.']);
    await stop(watcher);
  });
}

test('a question is emitted at once', async () => {
  const { peer, watcher } = await watching(Claude, PATIENT);
  peer.user('go').call('AskUserQuestion', { questions: [{ question: 'Which?' }] });
  await hears(watcher, '[AskUserQuestion] Which?');
  await stop(watcher);
});

test('writes that never pause are emitted after --max-pending-sec', async () => {
  const { peer, watcher } = await watching(Claude, '--debounce-sec 3600 --max-pending-sec 0.1');
  peer.user('busy');
  await hears(watcher, 'busy');
  await stop(watcher);
});

test('--quiet-empty consumes growth with no messages in silence', async () => {
  const { home, peer, watcher } = await watching(Claude, `${QUICK} --quiet-empty`);
  peer.add({ type: 'mode' });
  await until(() => home.json('state get').sessions[peer.pin].lastRecordIndex === 3);
  await stop(watcher);
  assert.deepEqual(watcher.events('delta'), []);
});

test('the watcher stays with a Codex thread through a revert', async () => {
  const { home, peer, watcher } = await watching(Codex, PATIENT);
  const meta = { history_base: { thread_id: peer.id, end_byte_offset: statSync(peer.path).size } };
  peer.turn('drop', 'Dropped.');
  await hears(watcher, 'Dropped.');
  const name = `rollout-2026-03-02T10-00-00-${peer.id}_next`;
  await leaveEmpty(home, name);
  new Codex(home, { id: peer.id, name, meta }).turn('instead', 'Instead.');
  await hears(watcher, 'Instead.');
  assert.deepEqual(said(watcher), ['drop', 'Dropped.', 'instead', 'Instead.']);
  assert.ok(watcher.events('delta').some(({ digest }) => digest.historyWithdrawn));
  await stop(watcher);
});

test('the watcher stays with a Claude Code session that moves to a worktree', async () => {
  const { home, peer, watcher } = await watching(Claude, PATIENT);
  home.write('.claude/projects/-srv-tree/keep', '');
  renameSync(peer.path, (peer.path = home.at(`.claude/projects/-srv-tree/${peer.id}.jsonl`)));
  peer.turn('moved', 'Moved.');
  await hears(watcher, 'Moved.');
  assert.deepEqual(said(watcher), ['moved', 'Moved.']);
  await stop(watcher);
});

test('a Cursor rewrite is routine; changed history blocks the watcher until a reset', async () => {
  const { home, peer, watcher } = await watching(Cursor, QUICK);
  home.write(peer.path, readFileSync(peer.path, 'utf8').replace(/.*turn_ended.*\n/, ''));
  peer.turn('next', 'Next.');
  await hears(watcher, 'Next.');
  home.write(peer.path, readFileSync(peer.path, 'utf8').replace('Old.', 'Changed.'));
  await until(() => home.json('watch-ctl status').health.reasons.includes('cursor-continuity-blocked'));
  assert.deepEqual(
    [said(watcher), home.json('watch-ctl status').targets[0].continuityState],
    [['next', 'Next.'], 'blocked'],
  );
  home.json(`state reset --session ${peer.pin}`);
  await hears(watcher, 'Changed.');
  await stop(watcher);
});

test('both keeps looking for the runtime that is missing', async () => {
  const { home, peer, watcher } = await watching(Claude, `--runtime both ${QUICK}`);
  const id = '01a00000-0000-7000-8000-000000000001';
  await leaveEmpty(home, `rollout-2026-03-02T09-00-00-${id}`);
  new Codex(home, { id }).turn('x', 'From Codex.');
  peer.turn('c', 'From Claude.');
  await hears(watcher, 'From Codex.');
  await hears(watcher, 'From Claude.');
  assert.deepEqual(
    home.json('watch-ctl status').targets.map(({ runtime }) => runtime),
    ['claude-code', 'codex'],
  );
  await stop(watcher);
});

test('skipping unread records is a gap, and --strict-baseline refuses it', async () => {
  const home = new Home();
  const peer = new Claude(home).turn('a', 'b');
  home.json('catch-up');
  peer.turn('c', 'd');
  assert.equal(home.json('watch --strict-baseline', { exit: 1 }).type, 'error');
  const watcher = home.start('watch --json --event-log logs/events.jsonl');
  await watcher.next('baseline');
  const [gap] = watcher.events();
  assert.deepEqual([gap.type, gap.skippedFromIndex, gap.skippedToIndex, gap.nextIndex], ['baseline-gap', 2, 3, 4]);
  peer.turn('e', 'Private words.');
  await hears(watcher, 'Private words.');
  await stop(watcher);
  const log = readFileSync(`${home.state}/logs/events.jsonl`, 'utf8');
  assert.deepEqual([...new Set(log.match(/"type":"[\w-]+"/g))], ['"type":"baseline-gap"', '"type":"delta"']);
  assert.doesNotMatch(log, /Private/);
});

test('an event log must be an ordinary file in the state folder', () => {
  const home = new Home();
  home.write(`${home.state}/folder/file`, '');
  symlinkSync(home.path, `${home.state}/out`);
  symlinkSync(home.at('nowhere'), `${home.state}/dangling`);
  for (const path of [
    '../x',
    home.at('x'),
    'out/x',
    'dangling',
    'folder',
    '.',
    'state.json',
    'a.lock',
    'b.tmp',
    'c.bak',
    'positions/x',
  ]) {
    assert.equal(home.json(['watch', '--event-log', path], { exit: 1 }).code, 'BAD_VALUE', path);
  }
  assert.deepEqual(readdirSync(home.path).sort(), ['.local', 'tmp']);
});

test('a tie is an error event', () => {
  const home = new Home();
  for (const id of ['a', 'b']) new Claude(home, { id }).turn('a', 'b');
  assert.equal(home.json('watch', { exit: 1 }).type, 'error');
});

test('one reader gets one watcher for a session, and a killed one blocks nobody', async () => {
  const { home, peer, watcher } = await watching(Claude, PATIENT);
  assert.equal(home.json('watch', { exit: 1 }).code, 'ALREADY_WATCHED');
  const other = home.start('watch --json --as other');
  await other.next('baseline');
  peer.user('undelivered');
  await behind(home);
  watcher.child.kill('SIGKILL');
  await watcher.done;
  const next = home.start('catch-up-then-watch --json');
  await hears(next, 'undelivered');
  await hears(other, 'undelivered');
  await Promise.all([stop(next), stop(other)]);
});

test('a watcher that died in another pid namespace blocks nobody', async () => {
  const { home, watcher } = await watching(Claude, '');
  watcher.child.kill('SIGKILL');
  await watcher.done;
  const path = `${home.state}/watchers/${readdirSync(`${home.state}/watchers`).find((name) => name.endsWith('.json'))}`;
  const record = JSON.parse(readFileSync(path, 'utf8'));
  home.write(path, JSON.stringify({ ...record, at: Date.now() - 7000, process: { pid: 2, domain: 'sandbox' } }));
  const next = home.start('watch --json');
  await next.next('baseline');
  await stop(next);
});

test('a closed stdout ends the watcher, and the message stays unread', async () => {
  const { home, peer, watcher } = await watching(Claude, PATIENT);
  watcher.child.stdout.destroy();
  peer.turn('lost?', 'No.');
  assert.equal((await watcher.done).status, 1);
  assert.deepEqual(texts(home.json('catch-up')), ['lost?', 'No.']);
});

test('pause holds, flush emits anyway, resume releases, and stop ends it', async () => {
  const { home, peer, watcher } = await watching(Codex, QUICK);
  assert.equal(home.json('watch-ctl pause').control.pid, watcher.child.pid);
  peer.turn('held', 'Held.');
  await behind(home);
  assert.deepEqual([home.json('watch-ctl status').watcher.paused, said(watcher)], [true, []]);
  home.json('watch-ctl flush');
  await hears(watcher, 'Held.');
  peer.turn('still', 'Still held.');
  await behind(home);
  home.json('watch-ctl resume');
  await hears(watcher, 'Still held.');
  assert.equal(home.json(`watch-ctl stop --session codex:rollout-2026-03-02T09-00-00-${peer.id}`).signaled, false);
  assert.deepEqual([(await watcher.done).status, watcher.events().at(-1).reason], [0, 'control-stop']);
  assert.equal(home.json('watch-ctl flush').control, null);
});

test('directives given while the watcher is not running are all kept', async () => {
  const { home, peer, watcher } = await watching(Claude, PATIENT);
  watcher.child.kill('SIGSTOP');
  peer.user('pending');
  home.json('watch-ctl flush');
  home.json('watch-ctl pause');
  watcher.child.kill('SIGCONT');
  await hears(watcher, 'pending');
  assert.equal(home.json('watch-ctl status').paused, true);
  await stop(watcher);
});

test('a directive needs one watcher: by pid, or by runtime, session and cwd', async () => {
  const { home, watcher } = await watching(Claude, '--runtime claude-code');
  new Codex(home).turn('a', 'b');
  const second = home.start('watch --json --runtime codex');
  await second.next('baseline');
  assert.equal(home.json('watch-ctl pause', { exit: 3 }).ambiguousWatcher, true);
  assert.equal(home.json('watch-ctl pause --runtime cursor', { exit: 3 }).noMatchingWatcher, true);
  assert.equal(home.json('watch-ctl pause --runtime codex --cwd /srv', { exit: 3 }).watchers.length, 2);
  assert.equal(home.json('watch-ctl pause --runtime codex').watcher.pid, second.child.pid);
  assert.equal(home.json(`watch-ctl pause --pid ${watcher.child.pid} --runtime codex`).watcher.pid, watcher.child.pid);
  assert.match(home.run('watch-ctl').stdout, /^Usage: session-observer watch-ctl status/);
  await Promise.all([stop(watcher), stop(second)]);
});

test('a time-out flushes what is pending, and text output has its fixed line starts', async () => {
  const home = new Home();
  const peer = new Claude(home).turn('a', 'b');
  const watcher = home.start(`--watch ${PATIENT} --max-runtime-min 0.05 --heartbeat-sec 1`);
  await until(() => watcher.output.stdout.includes('baseline claude-code:'));
  peer.user('pending');
  const { status, stdout } = await watcher.done;
  assert.equal(status, 0);
  assert.match(stdout, /^\[session-observer\] Watcher is now active\./);
  assert.match(
    stdout,
    /recordsBehind=1 healthy=true targets=1[^]*### User\n\npending\n\n[^]*watch stopped reason=max-runtime deltaEvents=1\n$/,
  );
});
