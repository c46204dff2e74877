import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Home, jsonl, SHOP, texts } from '../support/home.mjs';

const said = (id, parentId, role, text) => ({
  type: 'message',
  id,
  parentId,
  message: { role, content: text, stopReason: 'stop' },
});
const header = (version) => ({ type: 'session', version, id: 'abc', cwd: SHOP });
const PATH = '.pi/agent/sessions/--home-dev-shop--/2026-03-02T09-00-00-000Z_abc.jsonl';

test('going back to a branch that was left brings it back, and a lost line takes nothing back', () => {
  const home = new Home();
  const path = home.write(
    PATH,
    jsonl([
      header(3),
      said('a', null, 'user', 'One'),
      said('b', 'a', 'assistant', 'First'),
      said('c', null, 'user', 'Other'),
    ]),
  );
  assert.deepEqual(texts(home.json('review pi:abc')), ['Other']);
  home.append(path, jsonl([said('d', 'b', 'user', 'Two'), said('f', 'lost', 'assistant', 'Second')]));
  assert.deepEqual(texts(home.json('review pi:abc')), ['One', 'First', 'Two', 'Second']);
});

test('a newer log version is named, and the other agents carry on', () => {
  const home = new Home('codex');
  home.write(PATH, jsonl([header(4), said('a', null, 'user', 'One')]));
  assert.match(home.json('review pi:abc', { exit: 1 }).message, /has log version 4, and we know up to 3/);
  const { sessions, warnings } = home.json('list --all');
  assert.ok(sessions.length > 0 && /log version 4/.test(warnings.join()));
});

test("a recording has its name and its edit's patch, and its fork pays only for its own call", () => {
  const home = new Home('pi');
  assert.equal(home.json('show 01a2c08f-e9ec').title, 'Tax work');
  assert.match(home.json('diff 01a2c08f-e9ec').files[0].patch, /\+export const rate = 19;/);
  assert.equal(home.json('cost 01a2c08f-f5f6').usage.calls, 1);
  assert.deepEqual(
    home
      .json('turns 01a2c08f-fb0b')
      .turns.slice(0, 3)
      .map(({ outcome }) => outcome),
    ['interrupted', 'failed', 'completed'],
  );
});

test('a skill is found as it was typed', () => {
  const home = new Home();
  home.write(
    PATH,
    jsonl([header(3), said('a', null, 'user', '<skill name="deploy" location="x">\nBody\n</skill>\n\nnow')]),
  );
  for (const flag of ['', '--regex'])
    assert.equal(home.json(`search /skill:deploy ${flag}`).hits[0].excerpt, '/skill:deploy now');
});

test('a file that was renamed is found by the id that is listed', () => {
  const home = new Home();
  home.write(PATH.replace('_abc', '_copy'), jsonl([{ ...header(3), id: 'abcdef12' }, said('a', null, 'user', 'One')]));
  assert.deepEqual(texts(home.json(`review ${home.json('list --all').sessions[0].id}`)), ['One']);
});
