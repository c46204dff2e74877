import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { skipUnreadable, sqlite } from '../support/growth.mjs';
import { fixture, Home, SHOP, texts } from '../support/home.mjs';

const DATABASE = '.local/share/opencode/opencode.db';
const [RESUMED, UNDONE, COMPACTED] = ['ses_d548bd1b7', 'ses_d548b2652', 'ses_d548a6876'];
const upgrade = (home) => copyFileSync(fixture('opencode', 'upgraded.db'), home.at(DATABASE));

function change(home, sql, name = DATABASE) {
  const database = new sqlite.DatabaseSync(home.at(name));
  database.exec(sql);
  database.close();
}

describe('OpenCode', { skip: skipUnreadable(DATABASE) }, () => {
  test("a reader's position outlasts the upgrade, and nothing comes twice", () => {
    const home = new Home('opencode');
    const catchUp = (id) => home.json(`catch-up ${id} --include-tools`);
    const [before, { usage }] = [texts(home.json(`review ${RESUMED}`)), home.json(`cost ${COMPACTED}`)];
    [RESUMED, UNDONE, COMPACTED].forEach(catchUp);
    upgrade(home);
    assert.deepEqual(texts(catchUp(RESUMED)), ['Write that test.', 'The test is written.']);
    assert.deepEqual(texts(home.json(`review ${RESUMED}`)), [...before, 'Write that test.', 'The test is written.']);
    assert.deepEqual([texts(catchUp(COMPACTED)), home.json(`cost ${COMPACTED}`).usage], [[], usage]);
    const undone = catchUp(UNDONE);
    assert.deepEqual([texts(undone), undone.historyWithdrawn], [['Deploy it instead.', 'It is deployed.'], true]);
    assert.ok(!texts(home.json(`review ${UNDONE}`)).includes('I listed the variable names.'));
  });

  test('after the upgrade, a deleted session stays gone, and what OpenCode 1 adds is still read', () => {
    const home = new Home('opencode');
    upgrade(home);
    const now = Date.now() + 1e10;
    change(
      home,
      `DELETE FROM session_v2 WHERE id LIKE '${COMPACTED}%';
       INSERT INTO message SELECT 'msg_z', id, ${now}, ${now}, '{"role":"user"}' FROM session WHERE id LIKE '${RESUMED}%';
       INSERT INTO part SELECT 'prt_z', id, session_id, 0, 0, '{"type":"text","text":"From 1.x"}' FROM message WHERE id = 'msg_z'`,
    );
    assert.ok(home.json('list --all').sessions.every(({ sessionId }) => !sessionId.startsWith(COMPACTED)));
    assert.deepEqual(texts(home.json(`review ${RESUMED}`)).slice(-2), ['The test is written.', 'From 1.x']);
  });

  test("OpenCode 2: a background command's end, a move to another folder, and a patch that applies", () => {
    const home = new Home('opencode');
    const [tested, moved] = home.json('turns ses_d3f704fed').turns;
    assert.deepEqual(
      tested.commands.map(({ exitCode }) => exitCode),
      [1],
    );
    assert.deepEqual(
      moved.files.map(({ path }) => path),
      [`${SHOP}/docs/guide.md`],
    );
    const [{ patch, exact }] = home.json('diff ses_d3f7082d0').files;
    assert.deepEqual([patch.split('\n').at(-2), exact], ['+export const rate = 19;', true]);
    assert.equal(home.json('cost ses_d3f70792b').usage.calls, 1);
  });

  test('a changed table of OpenCode 2 is named', () => {
    const home = new Home('opencode');
    change(home, 'ALTER TABLE session_message RENAME COLUMN seq TO place', DATABASE.replace('.db', '-v2.db'));
    assert.match(home.json('review ses_d3f7082d0', { exit: 1 }).message, /schema that we do not know.*seq/);
  });
});
