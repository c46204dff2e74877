import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { Home, SHOP } from '../../support/home.mjs';
import { Claude, Codex, Cursor } from '../../support/sessions.mjs';

const editing = (home, file, options) =>
  new Claude(home, options).user('Edit.').call('Edit', { file_path: file }).result('ok');
const conflictsOf = (home, args, options) =>
  JSON.parse(home.run(`check ${args} --json`, options).stdout).files.flatMap(({ conflicts }) =>
    conflicts.map(({ id }) => id),
  );

test('a write counts in an open turn or for five minutes, and a read never', () => {
  const home = new Home();
  const open = editing(home, `${SHOP}/open.js`, { secondsAgo: 900 });
  const recent = editing(home, `${SHOP}/src/recent.js`, { secondsAgo: 60 }).reply('Done.');
  editing(home, `${SHOP}/old.js`, { secondsAgo: 400 }).reply('Done.');
  new Claude(home, { secondsAgo: 5 })
    .user('Look.')
    .call('Read', { file_path: `${SHOP}/read.js` })
    .result('x');
  assert.deepEqual([conflictsOf(home, 'open.js'), conflictsOf(home, 'src')], [[open.pin], [recent.pin]]);
  assert.equal(home.json('check open.js', { exit: 5 }).ok, false);
  assert.equal(home.json('check old.js read.js').ok, true);
});

test("the caller's own writes are no conflict, and with no path every overlap is given", () => {
  const home = new Home();
  const own = new Codex(home, { secondsAgo: 5 })
    .user('a')
    .call('exec_command', { cmd: 'cd src && sed -i s/a/b/ cart.js solo.js' });
  const call = { type: 'tool_use', name: 'Write', input: { path: `${SHOP}/src/cart.js` } };
  const peer = new Cursor(home, { secondsAgo: 5 }).user('a').note('Writing.', call);
  assert.deepEqual(conflictsOf(home, 'src/cart.js src/solo.js', { env: { CODEX_THREAD_ID: own.id } }), [peer.pin]);
  assert.deepEqual(conflictsOf(home, '').sort(), [own.pin, peer.pin]);
  assert.deepEqual(home.json('list --files --runtime cursor').sessions[0].files, [
    { path: `${SHOP}/src/cart.js`, action: 'write' },
  ]);
});

test("a subagent's write is its parent's", () => {
  const home = new Home();
  const parent = new Codex(home, { secondsAgo: 5 }).user('Delegate.');
  const meta = { source: { subagent: { thread_spawn: { parent_thread_id: parent.id } } } };
  const child = new Codex(home, { secondsAgo: 5, meta }).user('a').call('exec_command', { cmd: 'rm -r src' });
  const [conflict] = home.json('check src/cart.js', { exit: 5 }).files[0].conflicts;
  assert.deepEqual([conflict.id, conflict.subagent, conflict.action], [parent.pin, child.pin, 'delete']);
  assert.deepEqual(conflictsOf(home, 'src/cart.js', { env: { CODEX_THREAD_ID: parent.id } }), []);
});

test('one file under two paths is one file', () => {
  const home = new Home();
  mkdirSync(home.at('real'));
  symlinkSync(home.at('real'), home.at('link'));
  const peer = editing(home, home.at('link/new.js'), { secondsAgo: 5 });
  assert.deepEqual(conflictsOf(home, home.at('real/new.js')), [peer.pin]);
});

test('a folder or a pattern covers the files in it', () => {
  const home = new Home();
  const wide = new Codex(home, { secondsAgo: 5 })
    .user('a')
    .call('exec_command', { cmd: 'rm -r lib; sed -i s/a/b/ src/*.js' });
  const narrow = editing(home, `${SHOP}/lib/x.js`, { secondsAgo: 5 });
  assert.deepEqual(conflictsOf(home, '').sort(), [narrow.pin, wide.pin]);
  assert.deepEqual(
    [conflictsOf(home, 'src/cart.js'), conflictsOf(home, 'src/cart.css src/deep/a.js')],
    [[wide.pin], []],
  );
});

test('a folder of transcripts that cannot be listed is told of', () => {
  const home = new Home();
  new Claude(home).turn('a', 'b');
  // A loop of links stops root too, which a mode would not.
  mkdirSync(home.at('.codex'));
  symlinkSync('sessions', home.at('.codex/sessions'));
  for (const command of ['check', 'list'])
    assert.match(home.json(command).warnings.join(), /codex sessions may be missing \(ELOOP/);
});
