import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { claudeCall } from '../support/calls.mjs';
import { Home } from '../support/home.mjs';
import { Claude, Metered } from '../support/sessions.mjs';
import { loadSource } from '../support/source.mjs';

const { SharedParts, readResumable, saveResumable } = await loadSource(
  'state/derived/shared.ts',
  'state/derived/resumable.ts',
);

const DAY_SECONDS = 86_400;

test('a crowded day is put away when another begins, also one that was looked at before', () => {
  const home = new Home();
  const path = home.write('sessions.db', '');
  const at = (day, number) => [
    { runtime: { sharesFiles: true }, sessionId: `${day}-${number}`, path },
    { size: 1, mtimeMs: day * DAY_SECONDS * 1000 },
  ];
  const parts = new SharedParts({ primary: home.state }, 'calls', 50);
  for (const day of [1, 2]) assert.equal(parts.get(...at(day, 0)), undefined);
  for (let number = 0; number < 60; number++) parts.set(...at(1, number), number);
  assert.ok(!existsSync(`${home.state}/cache/calls`));
  parts.set(...at(2, 0), 0);
  assert.ok(existsSync(`${home.state}/cache/calls`));
  assert.equal(parts.get(...at(1, 59)), 59);
});

test('a shared part holds only for the same revision, and is not saved once its transcript is gone', () => {
  const home = new Home();
  const [kept, gone] = ['kept', 'gone'].map((name) => ({ runtime: {}, path: home.write(name, '') }));
  const stamp = { size: 5, mtimeMs: 1000, ctimeMs: 1000 };
  const open = () => new SharedParts({ primary: home.state }, 'calls');
  const parts = open();
  for (const transcript of [kept, gone]) parts.set(transcript, stamp, 'value', 1 << 20);
  rmSync(gone.path);
  parts.save();
  assert.deepEqual([open().get(kept, stamp), open().get(gone, stamp)], ['value', undefined]);
  for (const change of [{ size: 6 }, { mtimeMs: 1001 }, { ctimeMs: 1001 }])
    assert.equal(open().get(kept, { ...stamp, ...change }), undefined);
});

/** Saves a part for a file that holds `before`, and reads it once the file holds `after`. */
function resumeAfter(before, after) {
  const home = new Home();
  const folders = { primary: home.state };
  const write = (text, ctimeMs) => {
    const path = home.write('session.jsonl', text);
    return { runtime: { name: 'demo' }, sessionId: 'one', path, size: text.length, mtimeMs: 1000, ctimeMs };
  };
  saveResumable(folders, 'calls', write(before, 1), 'saved');
  return readResumable(folders, 'calls', write(after, 2));
}

test('a resumable part outlasts growth, and no other change', () => {
  const text = 'a'.repeat(2 << 20);
  const edited = `${text.slice(0, 1_234_567)}b${text.slice(1_234_568)}`;
  assert.equal(resumeAfter(text, `${text}more`), 'saved');
  for (const after of [edited, `${edited}more`, text.slice(1)]) assert.equal(resumeAfter(text, after), undefined);
});

test('above 4 MiB, the samples include the start and the end', () => {
  const text = 'a'.repeat(5 << 20);
  assert.equal(resumeAfter(text, `${text}more`), 'saved');
  for (const after of [`b${text}`, `${text.slice(1)}bmore`]) assert.equal(resumeAfter(text, after), undefined);
});

/** Each is given the transcript's new text, which is as long as the old. */
const REWRITES = {
  'of the same size': (peer, text) => writeFileSync(peer.path, text),
  'with the old mtime'(peer, text) {
    const { atime, mtime } = statSync(peer.path);
    writeFileSync(peer.path, text);
    utimesSync(peer.path, atime, mtime);
    assert.equal(statSync(peer.path).mtime.getTime(), mtime.getTime());
  },
  'and growth'(peer, text) {
    writeFileSync(peer.path, text);
    peer.user('More.');
  },
};

for (const [name, rewrite] of Object.entries(REWRITES)) {
  test(`usage, list and cost read a transcript afresh after a rewrite ${name}`, () => {
    const home = new Home();
    // `list` saves its part only where there are enough sessions for that to pay.
    for (let count = 0; count < 20; count++) new Claude(home, { secondsAgo: 7200 }).turn('Other.', 'Done.');
    const peer = new Claude(home, { secondsAgo: 7200 }).user('Fix the cart.');
    peer.add(claudeCall(peer, { input_tokens: 1e6 }));
    for (let count = 0; count < 30; count++) peer.turn('Go on.', 'word '.repeat(8000));
    const read = () => [
      home.json('usage').total.spendUsd,
      home.json('list --limit 50').sessions.find(({ id }) => id === peer.pin).title,
      home.json(`cost ${peer.pin}`).spendUsd,
    ];
    assert.deepEqual(read(), [3, 'Fix the cart.', 3]);
    for (const part of ['calls', 'header', 'cost']) assert.ok(existsSync(`${home.state}/cache/${part}`), part);
    const text = readFileSync(peer.path, 'utf8');
    rewrite(peer, text.replace('the cart', 'the menu').replace('"input_tokens":1000000', '"input_tokens":2000000'));
    assert.deepEqual(read(), [6, 'Fix the menu.', 6]);
  });
}

test('any command removes the cache files that are over 30 days old', () => {
  const home = new Home();
  const { pin } = new Claude(home).turn('Hello', 'Hi.');
  for (const command of ['list', 'usage', 'state get', `review ${pin}`, `cost ${pin}`]) {
    rmSync(`${home.state}/cache`, { recursive: true, force: true });
    const files = [29, 31].map((days) => {
      const path = home.write(`${home.state}/cache/calls/${days}.cache`, '');
      home.age(path, days * DAY_SECONDS);
      return path;
    });
    home.json(command);
    assert.deepEqual(files.map(existsSync), [true, false], command);
  }
});

test("deleting the cache keeps a plan's limits", () => {
  const home = new Home();
  const peer = new Metered(home).user('Go.').work(30);
  const limits = { five_hour: { used_percentage: 40, resets_at: Math.round(Date.now() / 1000) + 3600 } };
  const input = JSON.stringify({ session_id: peer.id, transcript_path: peer.path, rate_limits: limits });
  home.run('statusline', { input });
  rmSync(`${home.state}/cache`, { recursive: true });
  assert.deepEqual(
    home.json('usage').quota.map(({ usedPercent }) => usedPercent),
    [40],
  );
});
