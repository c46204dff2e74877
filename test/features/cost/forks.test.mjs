// A call counts for the session that made it, in `cost`, `usage` and `recap` alike.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { claudeCall, codexCount } from '../../support/calls.mjs';
import { Home, jsonl, SHOP } from '../../support/home.mjs';
import { Claude, ClaudeSubagent, Codex } from '../../support/sessions.mjs';

const readRecords = ({ path }) => readFileSync(path, 'utf8').trim().split('\n').map(JSON.parse);

function countCalls(home, peers, flags = '') {
  const { rows, total } = home.json(`usage --by session ${flags}`);
  const counts = peers.map(({ pin }) => rows.find(({ key }) => key === pin)?.usage.calls ?? 0);
  assert.deepEqual(
    peers.map(({ pin }) => home.json(`cost ${pin}`).total.usage.calls),
    counts,
  );
  // A recap tells only of sessions whose transcripts exist.
  const kept = rows.reduce((sum, { isGone, usage }) => sum + (isGone ? usage.calls : 0), 0);
  assert.equal(home.json(`recap --since 2020-01-01 ${flags}`).total.usage.calls, total.usage.calls - kept);
  return counts;
}

function work(peer, calls = 1) {
  for (let count = 0; count < calls; count++) peer.user('Go.').add(claudeCall(peer));
  return peer;
}

function forkClaude(parent, secondsAgo, marks = {}) {
  parent.home.waitForFileClock();
  const fork = new Claude(parent.home, { secondsAgo });
  fork.add(...readRecords(parent).map((record) => ({ ...record, ...marks, sessionId: fork.id })));
  return Object.assign(fork, { last: parent.last });
}

test('resuming a session does not move its calls to a fork that has no mark', () => {
  const parent = work(new Claude(new Home(), { secondsAgo: 9000 }), 2);
  const fork = work(forkClaude(parent, 8000));
  assert.deepEqual(countCalls(parent.home, [parent, fork]), [2, 1]);
  work(Object.assign(parent, { secondsAgo: 0 }));
  assert.deepEqual(countCalls(parent.home, [parent, fork]), [3, 1]);
  rmSync(parent.path);
  assert.deepEqual(countCalls(parent.home, [fork]), [3]);
});

test("cost says that a fork's copies are left out, for as long as they are", () => {
  const parent = work(new Claude(new Home(), { secondsAgo: 9000 }), 2);
  const fork = work(forkClaude(parent, 8000));
  const isNoted = ({ home, pin }) => /It began as a copy/.test(home.run(`cost ${pin}`).stdout);
  assert.deepEqual([parent, fork].map(isNoted), [false, true]);
  rmSync(parent.path);
  assert.equal(isNoted(fork), false);
});

test('a fork that has made no call yet takes none from a parent that goes on', () => {
  // The parent's file is older than its calls, as on the machine where it was written.
  const parent = new Claude(new Home(), { secondsAgo: 0 });
  parent.home.waitForFileClock();
  const fork = forkClaude(work(parent, 2), 0);
  work(parent);
  assert.deepEqual(
    [parent, fork].map(({ pin }) => parent.home.json(`cost ${pin}`).usage.calls),
    [3, 0],
  );
});

test('in a store that was moved, the session that the other only goes on from is the parent', () => {
  const fork = work(new Claude(new Home()), 3);
  const parent = new Claude(fork.home, { secondsAgo: 60 });
  parent.add(
    ...readRecords(fork)
      .slice(0, 4)
      .map((record) => ({ ...record, sessionId: parent.id })),
  );
  assert.deepEqual(countCalls(fork.home, [parent, fork]), [2, 1]);
});

test('in a store that was moved, resuming the parent takes no call from it, whichever file was copied first', () => {
  const home = new Home();
  const fork = new Claude(home, { secondsAgo: 8000 }).add();
  home.waitForFileClock();
  const parent = work(new Claude(home, { secondsAgo: 9000 }), 2);
  fork.add(...readRecords(parent).map((record) => ({ ...record, sessionId: fork.id })));
  work(Object.assign(fork, { last: parent.last }));
  assert.deepEqual(countCalls(home, [parent, fork]), [2, 1]);
  work(Object.assign(parent, { secondsAgo: 0 }));
  assert.deepEqual(countCalls(home, [parent, fork]), [3, 1]);
});

test('claude-code: one of the forks keeps the calls of a parent that is gone', () => {
  const parent = work(new Claude(new Home(), { secondsAgo: 9000 }), 2);
  const marks = { forkedFrom: { sessionId: parent.id } };
  const forks = [8000, 7000].map((secondsAgo) => work(forkClaude(parent, secondsAgo, marks)));
  assert.deepEqual(countCalls(parent.home, [parent, ...forks]), [2, 1, 1]);
  rmSync(parent.path);
  assert.deepEqual(countCalls(parent.home, forks), [3, 1]);
});

test('codex: copies with new times count for the fork only once the parent is gone', () => {
  const home = new Home();
  const turn = (peer, id, total) => {
    peer.line('turn_context', { model: 'gpt-5.4' }).event('task_started', { turn_id: id });
    const counts = { input_tokens: total, output_tokens: 7 };
    return peer.event('token_count', {
      info: { total_token_usage: { total_tokens: total }, last_token_usage: counts },
    });
  };
  const forkCodex = (from, id, secondsAgo) => {
    const fork = new Codex(home, { id, secondsAgo, meta: { forked_from_id: from.id } });
    return fork.add(...readRecords(from).map((record) => ({ ...record, timestamp: fork.timestamp })));
  };
  const first = turn(new Codex(home, { id: 'a', secondsAgo: 5 * 86_400 }), 'a1', 1000);
  const second = turn(forkCodex(first, 'b', 900), 'b1', 2000);
  const third = turn(forkCodex(second, 'c', 600), 'c1', 3000);
  codexCount(new Codex(home, { secondsAgo: 700 }).user('Unrelated.'), 1);
  assert.deepEqual(countCalls(home, [first, second, third]), [1, 1, 1]);
  assert.deepEqual(countCalls(home, [second, third], '--since 1d'), [1, 1]);
  rmSync(second.path);
  assert.deepEqual(countCalls(home, [first, third]), [1, 2]);
  rmSync(first.path);
  assert.deepEqual(countCalls(home, [third]), [3]);
});

test('pi: a copy is known at another place in its file, and in another project', () => {
  const home = new Home();
  const at = (minute) => `2026-04-02T10:0${minute}:00.000Z`;
  const reply = (id, parentId, minute) => {
    const usage = { input: 1000, output: 10 };
    const message = { role: 'assistant', content: [{ type: 'text', text: 'Done.' }], stopReason: 'stop', usage };
    return { type: 'message', id, parentId, timestamp: at(minute), message };
  };
  const write = (cwd, minute, records) => {
    const id = randomUUID();
    const header = { type: 'session', version: 3, id, timestamp: at(minute), cwd };
    const path = `.pi/agent/sessions/-${cwd.replaceAll('/', '-')}--/2026-04-02T10-0${minute}-00-000Z_${id}.jsonl`;
    return { pin: `pi:${id}`, path: home.write(path, jsonl([header, ...records])) };
  };
  const parent = write('/home/dev/blog', 0, [reply('a', null, 1), reply('b', null, 2)]);
  const fork = write(SHOP, 3, [reply('b', null, 2), reply('c', 'b', 4)]);
  assert.deepEqual(countCalls(home, [fork]), [1]);
  rmSync(parent.path);
  assert.deepEqual(countCalls(home, [fork]), [2]);
});

for (const isMarked of [false, true]) {
  test(`a continued session has the calls and subagents of its first half${isMarked ? ', if marked too' : ''}`, () => {
    const first = work(new Claude(new Home(), { secondsAgo: 900 }));
    work(new ClaudeSubagent(first, 'a1', { secondsAgo: 800 }));
    const second = work(forkClaude(first, 600, isMarked ? { requestSessionId: first.id } : {}));
    first.add({ type: 'continued-in', continuedInSessionId: second.id });
    assert.deepEqual(countCalls(first.home, [second]), [3]);
    assert.equal(first.home.json('usage --by session').rows.length, 1);
  });
}
