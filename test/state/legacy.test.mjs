import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { copyFolder, fixture, Home, jsonl, readJson, texts } from '../support/home.mjs';

const CURSOR = '.cursor/projects/home-dev-shop/agent-transcripts/k1/k1.jsonl';
const say = (role, text) => ({ role, message: { content: [{ type: 'text', text }] } });
const unread = (home, flags, exit) => texts(home.json(`catch-up ${flags} --debounce-sec 0`, { exit }));

function upgraded() {
  const home = new Home('1.x');
  copyFolder(fixture('1.x/state'), home.state);
  home.append(CURSOR, jsonl([say('user', 'Use SQLite.'), say('assistant', 'Creating the table.')]));
  return home;
}

function edit(home, path, change) {
  home.write(path, change(readFileSync(home.at(path), 'utf8')));
}

test("every reader starts from 1.x's positions, and its files are never written", () => {
  const home = upgraded();
  home.append('.claude/projects/-home-dev-shop/c1.jsonl', jsonl([{ type: 'user', message: { content: 'new' } }]));
  home.append(CURSOR, jsonl([say('assistant', 'Stored.')]));
  assert.equal(Object.keys(home.json('state get').sessions).length, 3);
  for (const reader of ['one', 'two']) {
    const news = ['claude-code', 'codex', 'cursor'].map((runtime) =>
      unread(home, `--runtime ${runtime} --as ${reader}`),
    );
    assert.deepEqual(news, [['new'], [], ['Stored.']]);
  }
  home.json('state clear');
  assert.equal(unread(home, '--runtime codex').length, 4);
  for (const name of readdirSync(fixture('1.x/state')))
    assert.deepEqual(readJson(`${home.state}/${name}`), readJson(fixture('1.x/state', name)));
});

test('a Cursor position of 1.x survives a dropped footer and a grown last line, and not a changed history', () => {
  const home = upgraded();
  edit(home, CURSOR, (text) =>
    text.replace('{"type":"turn_ended","status":"aborted"}\n', '').replace('the table.', 'the table now.'),
  );
  assert.deepEqual(unread(home, '--runtime cursor'), ['Creating the table now.']);
  edit(home, CURSOR, (text) => text.replace('Style the', 'Paint the'));
  assert.equal(home.json('catch-up --runtime cursor --as other --debounce-sec 0', { exit: 4 }).code, 'PREFIX_MISMATCH');
});

test('a Cursor entry in the oldest format blocks until it is reset', () => {
  const home = new Home('1.x');
  home.write(
    `${home.state}/state.json`,
    JSON.stringify({ sessions: { 'cursor:k1': { lastRecordIndex: 3 }, 'claude-code:c1': { lastRecordIndex: 8 } } }),
  );
  assert.deepEqual(unread(home, '--runtime claude-code'), ['The total is in place.']);
  assert.equal(home.json('catch-up --runtime cursor', { exit: 4 }).code, 'LEGACY_CURSOR_UNVERIFIED');
  assert.equal(home.json('state get').sessions['cursor:k1'].recoveryRequired, true);
  home.json('state reset --session cursor:k1');
  assert.equal(unread(home, '--runtime cursor').length, 6);
});

test('a damaged state.json is kept and warned of; a damaged Cursor file stops Cursor only', () => {
  const home = upgraded();
  for (const name of ['state.json', 'cursor-state.json']) home.write(`${home.state}/${name}`, '{');
  assert.match(home.json('catch-up --runtime codex').warnings[0], /state\.json\.corrupt-\d+\.bak/);
  assert.equal(home.json('catch-up --runtime cursor', { exit: 1 }).code, 'CURSOR_STATE_RECOVERY_REQUIRED');
  assert.equal(home.json('state reset --runtime cursor').recovery.performed, true);
  assert.equal(unread(home, '--runtime cursor').length, 8);
});

test("a fork's index in 1.x counted its own file only", () => {
  const home = new Home('codex');
  const { path, sessionId } = readJson(fixture('codex/expected.json')).find(({ scenario }) => scenario === 'side-chat');
  const entry = { lastRecordIndex: 9, transcriptPath: `/home/dev/${path}` };
  home.write(
    `${home.state}/state.json`,
    JSON.stringify({ schemaVersion: 1, sessions: { [`codex:${sessionId}`]: entry } }),
  );
  assert.deepEqual(unread(home, sessionId), ['Safe to repeat.']);
});
