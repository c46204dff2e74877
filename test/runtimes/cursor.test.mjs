import assert from 'node:assert/strict';
import { readFileSync, renameSync } from 'node:fs';
import { test } from 'node:test';
import { fixture, Home, readJson, texts, unwritable } from '../support/home.mjs';
import { Cursor } from '../support/sessions.mjs';

for (const rewrite of readJson(fixture('cursor/rewrites/expected.json'))) {
  test(`${rewrite.scenario}: ${rewrite.notes}`, () => {
    const home = new Home();
    const peer = new Cursor(home);
    const catchUp = (name, exit) => {
      home.write(peer.path, readFileSync(fixture('cursor/rewrites', name)));
      return home.json('catch-up --debounce-sec 0', { exit });
    };
    const said = ({ entries }) => entries.map(({ role, text }) => ({ role, text }));
    assert.deepEqual(said(catchUp(rewrite.before)), rewrite.messagesBefore);
    if (rewrite.during) assert.deepEqual(said(catchUp(rewrite.during)), []);
    if (!rewrite.historyChanged) {
      assert.deepEqual(said(catchUp(rewrite.after)), rewrite.newMessages);
      return assert.deepEqual(said(catchUp(rewrite.after)), []);
    }
    for (const { code, continuityBlocked } of [catchUp(rewrite.after, 4), catchUp(rewrite.after, 4)]) {
      assert.deepEqual([code, continuityBlocked], ['PREFIX_MISMATCH', true]);
    }
    home.json(`state reset --session ${peer.pin}`);
    assert.deepEqual(said(catchUp(rewrite.after)), rewrite.messagesAfter);
  });
}

test('each entry says how final it is, and the narrow projection keeps only confirmed replies', () => {
  const home = new Home();
  const peer = new Cursor(home)
    .user('a')
    .note('working')
    .reply('done')
    .user('b')
    .note('half')
    .end('error')
    .user('c')
    .note('open');
  assert.deepEqual(
    home.json('review').entries.map(({ text, availability }) => `${text} ${availability}`),
    [
      'a completed',
      'working completed',
      'done completed',
      'b terminal-incomplete',
      'half terminal-incomplete',
      'c pending-lifecycle',
      'open pending-lifecycle',
    ],
  );
  const narrow = () => texts(home.json('catch-up --projection confirmed-completion'));
  assert.deepEqual(narrow(), ['done']);
  peer.end();
  assert.deepEqual([narrow(), narrow()], [['open'], []]);
});

test('a footer after text that was delivered is an event, not a repeat', () => {
  const home = new Home();
  const peer = new Cursor(home).user('a').note('done');
  const { entryKey } = home.json('catch-up').entries[1];
  peer.end();
  const { entries, cursorEvidence } = home.json('catch-up');
  const [{ finalEntryKey, contentPreviouslyObservable, lifecycle }] = cursorEvidence.lifecycleEvents;
  assert.deepEqual([entries, finalEntryKey, contentPreviouslyObservable, lifecycle], [[], entryKey, true, 'success']);
});

test('a line that only gains a tool call does not repeat its text', () => {
  const home = new Home();
  const peer = new Cursor(home).user('a');
  const before = readFileSync(peer.path);
  peer.note('Reading.');
  home.json('catch-up --include-tools');
  home.write(peer.path, before);
  peer.note('Reading.', { type: 'tool_use', name: 'Read', input: { path: 'x' } });
  assert.deepEqual(texts(home.json('catch-up --include-tools')), ['[Read] {"path":"x"}']);
});

test('text that keeps changing is held back, and comes once it is still', async () => {
  const home = new Home();
  const peer = new Cursor(home, { secondsAgo: 0 }).user('a').note('steady');
  const before = readFileSync(peer.path, 'utf8');
  let step = 0;
  const grow = () =>
    renameSync(
      home.write('next', `${before}{"role":"assistant","message":{"content":"growing ${step++}"}}\n`),
      peer.path,
    );
  grow();
  const writer = setInterval(grow, 20);
  const { stdout } = await home.start('catch-up --json --debounce-sec 1').done;
  clearInterval(writer);
  const held = JSON.parse(stdout);
  assert.deepEqual(
    [texts(held), held.accounting.buffered],
    [['a', 'steady'], { fromIndex: 2, count: 1, reason: 'stability-wait' }],
  );
  assert.deepEqual(texts(home.json('catch-up --debounce-sec 0.01')), [`growing ${step - 1}`]);
});

test('a file that has long been quiet is not waited for', () => {
  const home = new Home();
  new Cursor(home, { secondsAgo: 7200 }).user('a').note('open');
  assert.deepEqual(texts(home.json('review --debounce-sec 3600')), ['a', 'open']);
});

test('an uncertain delivery is replayed once, with exit 4', () => {
  const home = new Home();
  new Cursor(home).turn('a', 'b');
  assert.equal(home.run('catch-up', { stdio: ['ignore', unwritable(), 'pipe'] }).status, 1);
  const replay = home.json('catch-up', { exit: 4 });
  assert.deepEqual([texts(replay), replay.cursorEvidence.status.delivery], [['a', 'b'], 'uncertain']);
  assert.deepEqual(texts(home.json('catch-up')), []);
});

test('replies that say nothing are filtered and counted', () => {
  const home = new Home();
  const wake =
    '<session_observer_wake automatic="true" runtime="codex" lease_id="L" peer="codex:x" records="1-2">go</session_observer_wake>';
  new Cursor(home).turn('a', '[no-op] nothing').turn(wake, 'Acknowledged.').turn('b', 'OK');
  const digest = home.json('review');
  const { automaticControls, emptyOrNoOp } = digest.accounting.filtered;
  assert.deepEqual([texts(digest), automaticControls, emptyOrNoOp], [['a', 'b', 'OK'], 1, 2]);
});

test('a subfolder is told from a neighbour with the same slug by the disk', () => {
  const home = new Home();
  const project = home.at('shop');
  new Cursor(home, { cwd: `${project}/admin` }).turn('a', 'b');
  home.json(['review', '--cwd', project], { exit: 2 });
  home.write('shop/admin/file', '');
  assert.equal(home.json(['review', '--cwd', project]).matchedTier, 'B');
});
