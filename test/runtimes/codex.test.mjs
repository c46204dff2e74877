import assert from 'node:assert/strict';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { test } from 'node:test';
import zlib from 'node:zlib';
import { skipUnreadable } from '../support/growth.mjs';
import { Home, texts } from '../support/home.mjs';
import { Codex } from '../support/sessions.mjs';
import { loadSource } from '../support/source.mjs';

function revert(home, peer, offset) {
  const name = `rollout-2026-03-02T10-00-00-${peer.id}_second`;
  const meta = offset ? { history_base: { thread_id: peer.id, end_byte_offset: offset } } : {};
  return new Codex(home, { id: peer.id, name, meta });
}

test('a revert moves the thread to a new file, and the reader is told what went', () => {
  const home = new Home();
  const peer = new Codex(home).turn('keep', 'Kept.');
  const offset = statSync(peer.path).size;
  peer.turn('drop', 'Dropped.');
  home.json('catch-up');
  home.json('catch-up --as early --oldest-first --max-turns 1');
  const next = revert(home, peer, offset).turn('instead', 'Done instead.');

  const digest = home.json('catch-up');
  assert.deepEqual(
    [texts(digest), digest.historyWithdrawn, digest.transcriptPath],
    [['instead', 'Done instead.'], true, next.path],
  );
  const early = home.json('catch-up --as early');
  assert.deepEqual([texts(early), early.historyWithdrawn], [['Kept.', 'instead', 'Done instead.'], false]);
  next.turn('more', 'More.');
  assert.deepEqual(texts(home.json('catch-up')), ['more', 'More.']);
});

test('reverting the first turn leaves nothing of the old file', () => {
  const home = new Home();
  const peer = new Codex(home).turn('drop', 'Dropped.');
  home.json('catch-up');
  revert(home, peer).turn('anew', 'Anew.');
  const digest = home.json('catch-up');
  assert.deepEqual([texts(digest), digest.historyWithdrawn], [['anew', 'Anew.'], true]);
});

test('a fork whose parent is gone shows its own part, with a warning', () => {
  const home = new Home();
  new Codex(home, { meta: { history_base: { thread_id: 'gone', end_byte_offset: 9 } } }).turn('own', 'Own.');
  const digest = home.json('review');
  assert.deepEqual(texts(digest), ['own', 'Own.']);
  assert.match(digest.warnings[0], /earlier transcript that is missing/);
});

test('a position survives archiving and compression into several frames', { skip: skipUnreadable('.zst') }, () => {
  const home = new Home();
  const peer = new Codex(home).turn('one', 'two');
  home.json('catch-up');
  const bytes = readFileSync(peer.turn('three', 'four').path);
  rmSync(peer.path);
  const frames = [bytes.subarray(0, 500), bytes.subarray(500)].map((part) => zlib.zstdCompressSync(part));
  home.write(`.codex/archived_sessions/rollout-2026-03-02T09-00-00-${peer.id}.jsonl.zst`, Buffer.concat(frames));
  assert.deepEqual(texts(home.json('catch-up')), ['three', 'four']);
});

test('a compressed rollout that cannot be read is refused by name', () => {
  const home = new Home();
  home.write('.codex/sessions/2026/03/02/rollout-2026-03-02T09-00-00-z.jsonl.zst', 'not zstd');
  assert.equal(
    home.json('review --session codex:z', { exit: 1 }).code,
    zlib.zstdDecompressSync ? 'ZSTD_UNREADABLE' : 'ZSTD_UNAVAILABLE',
  );
});

test("a pin may be the thread's id or the file's stem", () => {
  const home = new Home();
  const { id } = new Codex(home).turn('one', 'two');
  home.json(`catch-up --session codex:rollout-2026-03-02T09-00-00-${id}`);
  assert.deepEqual(texts(home.json(`catch-up --session codex:${id}`)), []);
});

test('unknown injected text gives way once the file shows that it has events', () => {
  const home = new Home();
  new Codex(home)
    .response('user', '<novel_context>x</novel_context>')
    .turn('# Context from my IDE setup:\nfiles\n## My request for Codex:\nhello', 'Hi.');
  assert.deepEqual(texts(home.json('review')), ['hello', 'Hi.']);
});

test('an answer that the client may have given is not counted as human', () => {
  const home = new Home();
  const questions = [{ id: 'db', header: 'DB', question: 'Which?', options: [{ label: 'A' }, { label: 'B' }] }];
  const peer = new Codex(home).user('go').call('request_user_input', { questions, autoResolutionMs: 60_000 });
  assert.match(
    home.json('catch-up').entries[1].text,
    /^\[request_user_input\] DB — Which\?\n {3}options: A \| B\n {3}\(.+\)$/,
  );
  peer.result(JSON.stringify({ answers: { db: { answers: ['A', 'B'] } } }));
  const { entries, engagement } = home.json('catch-up');
  assert.deepEqual(
    [entries[0].text, entries[0].origin, engagement.operatorAskUserAnswers],
    ['[request_user_input → answered] DB: "A, B"', undefined, 0],
  );
});

test('a failed command is an error in every generation', () => {
  const home = new Home('codex');
  const statuses = (id) => home.json(`review ${id} --include-tools`).entries.flatMap(({ status }) => status ?? []);
  assert.deepEqual(statuses('01a2ab7c-b8e5'), ['completed', 'completed', 'error']);
  assert.deepEqual(statuses('01a2ab7b-ca6b'), ['completed', 'error', 'error', 'completed', 'completed']);
  assert.deepEqual(statuses('01a2ab7f-8b4b'), ['pending']);
});

test('a reader that found the old file before a revert does not move the position back', async () => {
  const home = new Home();
  const peer = new Codex(home).turn('keep', 'Kept.');
  const offset = statSync(peer.path).size;
  peer.turn('drop', 'Dropped.');
  const { resolveTarget, deliver } = await loadSource('target/resolve.ts', 'features/review/delivery.ts');
  const late = resolveTarget({ env: home.env, cwd: peer.cwd, session: peer.pin }, 'catch-up');
  home.json('catch-up');
  revert(home, peer, offset).turn('instead', 'Done.');
  assert.deepEqual(texts(home.json('catch-up')), ['instead', 'Done.']);
  assert.deepEqual(texts((await deliver(late, {}, 'catch-up', {})).digest), []);
  assert.deepEqual(texts(home.json('catch-up')), []);
});

test(
  'a rollout that is compressed just after it was found is still read',
  { skip: skipUnreadable('.zst') },
  async () => {
    const peer = new Codex(new Home()).turn('Hello', 'Hi.');
    const { resolveTarget, deliver } = await loadSource('target/resolve.ts', 'features/review/delivery.ts');
    const target = resolveTarget({ env: peer.home.env, cwd: peer.cwd, session: peer.pin }, 'wait');
    peer.home.write(`${peer.path}.zst`, zlib.zstdCompressSync(readFileSync(peer.path)));
    rmSync(peer.path);
    assert.deepEqual(texts((await deliver(target, {}, 'catch-up', {})).digest), ['Hello', 'Hi.']);
  },
);
