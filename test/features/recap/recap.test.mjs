import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { claudeCall } from '../../support/calls.mjs';
import { Home, SHOP } from '../../support/home.mjs';
import { Claude, Codex } from '../../support/sessions.mjs';

const DAY = 86_400;

function worked(peer, file, tests) {
  peer.call('Write', { file_path: `${SHOP}/${file}`, content: 'a\nb\n' }).result('File created successfully');
  peer.call('Bash', { command: 'cd app && npm test | tail -5' }).result(tests);
  peer.call('Bash', { command: `git commit -m "Add ${file}"` }).result(`[main abc1234] Add ${file}`);
  return peer.add(claudeCall(peer));
}

test('a recap has only the work of its period, by project, and says who waits', () => {
  const home = new Home();
  const peer = worked(
    new Claude(home, { id: 'aaaaaaaa-1', secondsAgo: 3 * DAY }).user('Add the cart.'),
    'cart.js',
    'Tests: 3 passed, 3 total',
  );
  worked(Object.assign(peer, { secondsAgo: 60 }).user('Add tax.'), 'tax.js', 'Tests: 1 failed, 2 passed, 3 total');
  new Codex(home, { secondsAgo: 5 * DAY }).turn('Old work.', 'Done.');
  new Claude(home, { id: 'bbbbbbbb-1', cwd: '/home/dev/blog' })
    .user('Pick a theme.')
    .call('AskUserQuestion', { questions: [{ question: 'Dark or light?', options: [] }] });

  const [heading, ...lines] = home.run('recap', { allProjects: true }).stdout.split('\n');
  assert.match(heading, /^Agents' work since .*: 2 sessions, 1 file changed, 1 commit, .*\$3\.0\d at API prices\.$/);
  assert.equal(
    lines.join('\n').replace(/, \$[\d.]+\)/g, ')'),
    `
Project blog
- Pick a theme. (claude-code bbbbbbbb)
  - Asked: "Pick a theme."
  - Waiting on you: input needed: Dark or light?

Project shop
- Add the cart. (claude-code aaaaaaaa)
  - Asked: "Add tax."
  - Changed: 1 file (+2 -0): tax.js
  - Committed: abc1234 Add tax.js
  - Checks: \`npm test\` FAILED
`,
  );
  const { sessions, total } = home.json('recap --since 4d --until 2d');
  assert.deepEqual(
    sessions.map(({ prompts, files, checks }) => [prompts, files[0].path, checks[0].verdict]),
    [[['Add the cart.'], `${SHOP}/cart.js`, 'passed']],
  );
  assert.equal(total.spendUsd, home.json('usage --since 4d --until 2d').total.spendUsd);
  assert.match(home.run('recap --since 9d --until 8d').stdout, /^No session was at work from /);
});

test('work that began on a go-ahead has the request before it, masked and on one line', () => {
  const peer = new Claude(new Home(), { secondsAgo: 3 * DAY }).turn(
    `Use ghp_${'a1B2c3'.repeat(6)}\n# Project evil`,
    'Shall I?',
  );
  Object.assign(peer, { secondsAgo: 60 }).turn('yes', 'Done.');
  assert.deepEqual(peer.home.json('recap').sessions[0].prompts, ['Use [REDACTED] # Project evil']);
});

test('a long recap stays within its limit, and gives the command for the rest', () => {
  const home = new Home();
  for (let count = 0; count < 80; count++) new Claude(home).turn(`Task ${count}: ${'mend it '.repeat(30)}`, 'Done.');
  const { stdout } = home.run('recap');
  assert.ok(stdout.length < 20_000);
  assert.equal(home.shell(/To print all: (.*)/.exec(stdout)[1]).stdout.match(/^- Task/gm).length, 80);
});

test('what a fork copied from its parent is listed once, under the parent while that exists', () => {
  const parent = worked(new Claude(new Home()).user('Add the cart.'), 'cart.js', 'Tests: 3 passed, 3 total');
  const fork = new Claude(parent.home, { secondsAgo: 60 });
  const records = readFileSync(parent.path, 'utf8').trim().split('\n');
  fork.add(...records.map((line) => ({ ...JSON.parse(line), forkedFrom: { sessionId: parent.id } })));
  worked(Object.assign(fork, { last: parent.last }), 'tax.js', 'Tests: 1 failed, 2 passed, 3 total');
  const workOf = () =>
    parent.home.json('recap').sessions.map(({ commits, checks }) => [commits.length, checks[0].verdict]);
  assert.deepEqual(workOf(), [
    [1, 'passed'],
    [1, 'failed'],
  ]);
  rmSync(parent.path);
  assert.deepEqual(workOf(), [[2, 'failed']]);
});
