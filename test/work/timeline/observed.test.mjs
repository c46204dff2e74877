// Claude Code records what changed while a shell command ran, whoever changed it.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import { applied, claudeEdit, codexChange, run, runObserved } from '../../support/edits.mjs';
import { Home } from '../../support/home.mjs';
import { Claude, ClaudeSubagent, Codex } from '../../support/sessions.mjs';

const [OLD, NEW] = ['export const postageInEuros = 5;', 'export const postageInEuros = 6;'];
const CHANGE = [OLD, NEW];
const PASSED = '# tests 3\n# pass 3\n# fail 0';

function begin() {
  const home = new Home();
  for (const name of ['a.js', 'b.js']) home.write(`shop/${name}`, `${NEW}\n`);
  return new Claude(home, { cwd: home.at('shop'), secondsAgo: 100 }).user('Raise the postage.');
}

const ask = ({ home, cwd }, ...args) => JSON.parse(home.run([...args, '--cwd', cwd, '--json']).stdout);
const listNames = (files) => files.map(({ path }) => basename(path));
const listCounts = (peer) =>
  ask(peer, 'diff', peer.pin).files.map(({ path, added, exact }) => [basename(path), added, exact]);

/** The files that each command puts down to the session. */
function listByCommand(peer) {
  const isOwn = ({ id }) => id === peer.pin;
  return {
    diff: listNames(ask(peer, 'diff', peer.pin).files),
    audit: listNames(ask(peer, 'audit', peer.pin).files),
    turns: listNames(ask(peer, 'turns', peer.pin).turns[0].files),
    check: listNames(ask(peer, 'check', 'a.js', 'b.js').files.filter(({ conflicts }) => conflicts.some(isOwn))),
    blame: ['a.js', 'b.js'].filter((name) => ask(peer, 'blame', name).ranges.some(isOwn)),
  };
}

const inEach = (...names) => ({ diff: names, audit: names, turns: names, check: names, blame: names });

for (const exitCode of [0, 1]) {
  test(`every command sees what a script changed before it exited ${exitCode}`, () => {
    const peer = runObserved(begin(), 'python3 raise.py', { 'a.js': CHANGE }, { exitCode });
    assert.deepEqual(listByCommand(peer), inEach('a.js'));
    const [{ patch, exact }] = ask(peer, 'diff', peer.pin).files;
    assert.deepEqual([exact, applied({ 'a.js': `${OLD}\n` }, patch)('a.js')], [true, `${NEW}\n`]);
  });
}

test('a file whose lines were not kept is listed without them', () => {
  const peer = begin().call('Bash', { command: './generate' });
  peer.result('', { toolUseResult: { bashEditDiff: { files: [], changedFiles: [`${peer.cwd}/a.js`], moreFiles: 1 } } });
  assert.deepEqual(listCounts(peer), [['a.js', null, false]]);
});

test('a file that a line names twice, or by a pattern, has its change once', () => {
  for (const command of ['sed -i s/5/7/ a.js; sed -i s/7/6/ a.js', 'sed -i s/5/6/ *.js && npx prettier --write .'])
    assert.deepEqual(listCounts(runObserved(begin(), command, { 'a.js': CHANGE })), [['a.js', 1, true]], command);
});

test("what changes during a command that cannot write is not the session's", () => {
  assert.deepEqual(listByCommand(runObserved(begin(), 'sleep 30; git status', { 'a.js': CHANGE })), inEach());
});

const editAsClaude = ({ home, cwd }, secondsAgo) =>
  claudeEdit(new Claude(home, { cwd, secondsAgo }).user('Edit.'), 'b.js', `${OLD}\n`, OLD, NEW);
const RIVALS = {
  'Claude Code': editAsClaude,
  Codex: ({ home, cwd }, secondsAgo) =>
    codexChange(new Codex(home, { cwd, secondsAgo }).user('Edit.'), 'b.js', {
      type: 'update',
      unified_diff: `@@ -1 +1 @@\n-${OLD}\n+${NEW}\n`,
    }),
};
const runSlowScript = (peer) => runObserved(peer, 'node raise.js', { 'a.js': CHANGE, 'b.js': CHANGE }, { seconds: 20 });

for (const [name, edit] of Object.entries(RIVALS)) {
  test(`an edit that a session of ${name} recorded while the command ran is that session's`, () => {
    const peer = runSlowScript(begin());
    const rival = edit(peer, 90);
    assert.deepEqual(listByCommand(peer), inEach('a.js'));
    assert.deepEqual(listByCommand(rival), inEach('b.js'));
    assert.equal(ask(peer, 'check').ok, true);
    assert.deepEqual(listNames(ask(peer, 'recap').sessions.find(({ id }) => id === peer.pin).files), ['a.js']);
  });
}

test('an edit from before or after the command takes nothing from it', () => {
  const peer = runSlowScript(begin());
  for (const secondsAgo of [110, 70]) editAsClaude(peer, secondsAgo);
  assert.deepEqual(listNames(ask(peer, 'diff', peer.pin).files), ['a.js', 'b.js']);
  assert.equal(ask(peer, 'check').ok, false);
});

test("a subagent's edit counts once, as the subagent's", () => {
  const peer = runSlowScript(begin().call('Agent', {}).result('Launched.'));
  const child = new ClaudeSubagent(peer, 'a1', { secondsAgo: 90 }).user('Edit.', {});
  claudeEdit(child, 'b.js', `${OLD}\n`, OLD, NEW);
  const { added, exact, subagent } = ask(peer, 'diff', peer.pin).files.find(({ path }) => path.endsWith('b.js'));
  assert.deepEqual([added, exact, subagent], [1, true, child.pin]);
});

test("neither the session's own edit just before, nor a fork's copy of it, is a rival", () => {
  const peer = claudeEdit(begin(), 'a.js', 'first\n', 'first', OLD);
  runObserved(peer, 'node raise.js', { 'a.js': CHANGE });
  const fork = new Claude(peer.home, { cwd: peer.cwd, secondsAgo: 50 });
  fork.raw(readFileSync(peer.path, 'utf8').replaceAll(peer.id, fork.id));
  assert.equal(applied({ 'a.js': 'first\n' }, ask(peer, 'diff', peer.pin).files[0].patch)('a.js'), `${NEW}\n`);
});

const AFTER_PASSING_TESTS = [
  ['npm test', 'verified'],
  ['npm test 2>&1 | tail -5', 'verified'],
  ['node generate.js && npm test', 'verified'],
  ['npx prettier --write .', 'verified'],
  ['npx prettier --write $(./list-changed | tail -9)', 'verified'],
  ['said=$(node generate.js)', 'unverified'],
  ['npm run format', 'verified'],
  ['git pull', 'verified'],
  ['node generate.js', 'unverified'],
  ['npm test && node generate.js', 'unverified'],
  ['node generate.js && npx prettier --write .', 'unverified'],
  ['npm test && sed -i s/5/6/ "$FILE"', 'unverified'],
];

test('a script makes a check stale, and a formatter, git or the check itself does not', () => {
  const found = AFTER_PASSING_TESTS.map(([command]) => {
    const peer = run(claudeEdit(begin(), 'b.js', `${OLD}\n`, OLD, NEW), 'npm test', PASSED);
    runObserved(peer, command, { 'a.js': CHANGE }, { output: command.includes('test') ? PASSED : '' });
    return [command, ask(peer, 'audit', peer.pin).standing];
  });
  assert.deepEqual(found, AFTER_PASSING_TESTS);
});

test('a formatter and git write no lines, and what git brings matters only to check', () => {
  const formatted = runObserved(begin(), 'npx prettier --write .', { 'a.js': CHANGE });
  assert.deepEqual(listByCommand(formatted), { ...inEach('a.js'), blame: [] });
  assert.deepEqual(listByCommand(runObserved(begin(), 'git pull', { 'a.js': CHANGE })), {
    ...inEach(),
    check: ['a.js'],
  });
});

test('an edit is exact again after a stash is popped', () => {
  const peer = claudeEdit(begin(), 'a.js', `${OLD}\n`, OLD, NEW);
  runObserved(peer, 'git stash', { 'a.js': [NEW, OLD] }, { output: 'Saved working directory and index state WIP' });
  assert.deepEqual(listCounts(peer), [['a.js', 1, false]]);
  runObserved(peer, 'git stash pop', { 'a.js': CHANGE }, { output: 'Dropped refs/stash@{0}' });
  assert.deepEqual(listCounts(peer), [['a.js', 1, true]]);
});

test("a resumed record follows a rival's transcript as it appears and goes", () => {
  const peer = runSlowScript(begin()).reply('Done.');
  for (let turn = 0; turn < 12; turn++) {
    peer.secondsAgo -= 3;
    peer.user(`Step ${turn}.`).call('Read', {}).result('x'.repeat(100_000)).reply('Read.');
  }
  const listResumed = () => {
    const resumed = ask(peer, 'audit', peer.pin);
    assert.deepEqual(resumed.files, ask(peer, 'audit', peer.pin, '--no-redact').files);
    return listNames(resumed.files);
  };
  assert.deepEqual(
    [listResumed(), listResumed()],
    [
      ['a.js', 'b.js'],
      ['a.js', 'b.js'],
    ],
  );
  const rival = editAsClaude(peer, 90);
  assert.deepEqual([listResumed(), listResumed()], [['a.js'], ['a.js']]);
  rmSync(rival.path);
  assert.deepEqual(listResumed(), ['a.js', 'b.js']);
});
