import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { test } from 'node:test';
import { Home, jsonl, SHOP, texts } from '../support/home.mjs';

const ROOT = '.gemini/antigravity-cli';

test('results find their calls with no ids, also that of a command in the background', () => {
  const home = new Home('antigravity');
  const { turns } = home.json('turns a1b2c3d4');
  assert.deepEqual(
    turns.flatMap(({ commands }) => commands.map(({ exitCode, verdict }) => [exitCode, verdict])),
    [
      [3, null],
      [0, 'passed'],
    ],
  );
  assert.match(home.json('diff a1b2c3d4').files[0].patch, /\+export const rate = 19;/);
  assert.equal(home.json('show a1b2c3d4').title, 'Tax Work');
});

test("a subagent's work is its parent's, an answer is shown, and only an error with no retry fails the turn", () => {
  const home = new Home('antigravity');
  assert.equal(home.json('list --all').sessions.length, 2);
  const { turns } = home.json('turns b2c3d4e5');
  assert.deepEqual(
    turns.map(({ outcome, files }) => [outcome, files.map(({ path }) => path)]),
    [
      ['completed', [`${SHOP}/notes.md`]],
      ['failed', []],
    ],
  );
  assert.match(texts(home.json('review b2c3d4e5'))[2], /Which file\?: "notes.md"/);
});

test("with no history, the project is the first command's folder, and the whole transcript is preferred to the cut one", () => {
  const home = new Home('antigravity');
  rmSync(home.at(`${ROOT}/history.jsonl`));
  assert.equal(home.json('show a1b2c3d4').cwd, SHOP);
  const step = (content) => jsonl([{ step_index: 0, source: 'MODEL', type: 'PLANNER_RESPONSE', content }]);
  home.write(`${ROOT}/brain/long/.system_generated/logs/transcript.jsonl`, step('A <truncated 9 bytes>'));
  home.write(`${ROOT}/brain/long/.system_generated/logs/transcript_full.jsonl`, step('A whole text'));
  assert.deepEqual(texts(home.json('review antigravity:long')), ['A whole text']);
});
