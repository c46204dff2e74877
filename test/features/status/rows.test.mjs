// Finding one's way: what a row of the list says, and what then names that session.
import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { test } from 'node:test';
import { Home, texts } from '../../support/home.mjs';
import { Claude, Codex } from '../../support/sessions.mjs';

test('a row has a title, a branch, a project and the command that resumes it', () => {
  const home = new Home();
  const cwd = '/home/dev/my shop/.worktrees/3';
  const session = new Claude(home, { cwd })
    .turn('hi', 'Hello.')
    .turn('Implement the following plan:\n\n# Gift cards\n\nOne table.', 'Done.');
  const rowOf = () => home.json(['list', '--cwd', cwd]).sessions[0];
  const { name, title, branch, project, resumeCommand } = rowOf();
  assert.deepEqual(
    [name, title, branch, project, resumeCommand],
    [
      `3-claude-${session.id.slice(-4)}`,
      'Gift cards',
      'main',
      'my shop',
      `cd '${cwd}' && claude --resume ${session.id}`,
    ],
  );
  session.add({ type: 'ai-title', aiTitle: 'Sell gift cards' });
  assert.equal(rowOf().title, 'Sell gift cards');
  assert.match(
    home.run(['list', '--cwd', cwd]).stdout,
    new RegExp(`${session.id.slice(0, 8)} +Sell gift cards +claude +my shop on main`),
  );
});

test("a worktree's project is its repository, wherever it lies", () => {
  const home = new Home();
  home.shell(
    'git init -q shop && cd shop && git -c user.name=a -c user.email=a@b commit -q --allow-empty -m a && git worktree add -q ../elsewhere',
  );
  for (const cwd of [
    home.at('elsewhere'),
    '/u/.codex/worktrees/a1b2/shop/src',
    '/u/shop.worktrees/fix',
    '/u/shop/.claude/worktrees/fix',
  ]) {
    new Codex(home, { cwd }).turn('a', 'b');
    assert.equal(home.json(`list --cwd ${cwd}`).sessions[0].project, 'shop', cwd);
  }
});

test('list --since keeps the sessions that have moved since then, ended ones too', () => {
  const home = new Home();
  const [recent, older] = [3600, 3 * 86_400, 30 * 86_400].map(
    (secondsAgo) => new Claude(home, { secondsAgo }).turn('a', 'b').pin,
  );
  const idsSince = (time) => home.json(`list --since ${time}`).sessions.map(({ id }) => id);
  assert.deepEqual([idsSince('2h'), idsSince('7d')], [[recent], [recent, older]]);
  for (const wrong of ['soon', '2026-02-30'])
    assert.equal(home.json(`list --since ${wrong}`, { exit: 1 }).code, 'BAD_VALUE');
});

test('any part of an id that we print names its session', () => {
  const home = new Home();
  const { id, pin } = new Codex(home).turn('a', 'b');
  new Codex(home).turn('c', 'd');
  for (const selector of [
    id.slice(0, 8),
    id.slice(-4),
    `codex:${id.slice(0, 8)}`,
    `--session codex:${id.slice(0, 13)}`,
  ])
    assert.equal(home.json(`show ${selector}`).id, pin, selector);
});

test('a transcript outside any store is named by its path, also in the commands that we print', () => {
  const home = new Home();
  for (const Writer of [Claude, Codex]) {
    const { path, pin } = new Writer(new Home()).turn('one', 'two').turn('three', 'four');
    copyFileSync(path, home.at('saved copy.jsonl'));
    const digest = home.json(['review', 'saved copy.jsonl', '--last', 1]);
    assert.deepEqual([`${digest.runtime}:${digest.sessionId}`, texts(digest)], [pin, ['four']]);
    assert.match(home.shell(digest.omitted.command).stdout, /one[^]*three/);
  }
  assert.equal(home.run(['review', home.write('notes.txt', 'no transcript')]).status, 2);
});

test('an ambiguous name gives a few choices, each with its first request', () => {
  const home = new Home();
  for (let count = 0; count < 12; count++) new Claude(home).turn('Add tax.', 'b');
  const { status, stdout } = home.run('review shop');
  assert.deepEqual([status, stdout.match(/"Add tax\."/g).length, stdout.match(/--session claude/g).length], [3, 5, 3]);
});

test('text wraps to the width of a terminal', () => {
  const home = new Home();
  const { pin } = new Claude(home).turn('Add tax.', 'word '.repeat(100));
  const command = [process.execPath, ...home.argv(`show ${pin}`)].join(' ');
  const lines = home.shell(`script -qc "stty cols 60; ${command}" /dev/null`).stdout.split(/\r?\n/);
  assert.ok(lines.filter((line) => /^ {10}word/.test(line)).length > 5);
  assert.ok(lines.every(({ length }) => length <= 60));
});
