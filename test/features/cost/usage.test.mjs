import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { claudeCall, codexCount } from '../../support/calls.mjs';
import { ClaudeTranscript, CodexTranscript } from '../../support/corpus.mjs';
import { Home } from '../../support/home.mjs';
import { Claude, ClaudeSubagent, Codex, Cursor } from '../../support/sessions.mjs';

const rowsOf = (home, flags, options) =>
  home.json(`usage ${flags}`, options).rows.map(({ key, spendUsd }) => [key, spendUsd]);

function calledAt(home, times, options) {
  const peer = new Claude(home, options).user('Go.');
  return peer.add(...times.map((at) => claudeCall(peer, { at })));
}

test("days, weeks and months are the user's, also across a change to summer time", () => {
  const home = new Home();
  // In Berlin, March 29 has 23 hours.
  calledAt(home, [
    '2026-03-28T22:59:00Z',
    '2026-03-28T23:00:00Z',
    '2026-03-29T21:59:00Z',
    '2026-03-29T22:00:00Z',
    '2026-03-31T22:30:00Z',
  ]);
  const berlin = { env: { TZ: 'Europe/Berlin' } };
  assert.deepEqual(rowsOf(home, '', berlin), [
    ['2026-03-28', 3],
    ['2026-03-29', 6],
    ['2026-03-30', 3],
    ['2026-04-01', 3],
  ]);
  assert.deepEqual(rowsOf(home, '--by week', berlin), [
    ['2026-03-23', 9],
    ['2026-03-30', 6],
  ]);
  assert.deepEqual(rowsOf(home, '--by month', berlin), [
    ['2026-03', 12],
    ['2026-04', 3],
  ]);
  assert.deepEqual(rowsOf(home, '--since 2026-03-29 --until 2026-03-29', berlin), [['2026-03-29', 6]]);
  const { since, until } = home.json('usage --since 2026-12 --until 2026-12', { env: { TZ: 'UTC' } });
  assert.deepEqual([since, until], ['2026-12-01T00:00:00.000Z', '2027-01-01T00:00:00.000Z']);
  assert.match(home.run('usage --since 2026-02-30').stderr, /is not a time[^]*3h, 7d, today, yesterday/);
});

test('a period can begin or end between two calls that are cached as one sum', () => {
  const home = new Home();
  calledAt(home, ['2026-04-02T10:01:00Z', '2026-04-02T10:05:00Z', '2026-04-02T10:09:00Z']).turn(
    'Go on.',
    'word '.repeat(60_000),
  );
  const countCalls = (flags) => home.json(`usage --until 2026-04-03 ${flags}`).total.usage.calls;
  assert.equal(countCalls('--since 2026-04'), 3);
  assert.deepEqual(
    readdirSync(`${home.state}/cache`).filter((part) => part.endsWith('calls')),
    ['calls'],
  );
  assert.equal(countCalls('--since 2026-04-02T10:03:00Z'), 2);
  assert.equal(home.json('usage --since 2026-04 --until 2026-04-02T10:03:00Z').total.usage.calls, 1);
  assert.ok(existsSync(`${home.state}/cache/single-calls`));
});

test('a call counts when its one record has a remark after the tool call', () => {
  const peer = new Claude(new Home()).user('Go.');
  const record = claudeCall(peer);
  const content = [
    { type: 'tool_use', id: 'c1', name: 'Bash', input: { command: 'ls' } },
    { type: 'text', text: 'Listing.' },
  ];
  peer.add({ ...record, message: { ...record.message, content, stop_reason: 'tool_use' } });
  assert.equal(peer.home.json('usage').total.usage.calls, 1);
});

test('a call counts once, for the older session, however many files repeat it', () => {
  const home = new Home();
  const first = calledAt(home, ['2026-04-02T10:00:00Z'], { secondsAgo: 900 });
  const resumed = new Claude(home);
  resumed
    .raw(readFileSync(first.path, 'utf8').replaceAll(first.id, resumed.id))
    .add(claudeCall(resumed, { input_tokens: 2e6 }));
  assert.deepEqual(rowsOf(home, '--by session'), [
    [resumed.pin, 6],
    [first.pin, 3],
  ]);
});

test('worktrees are one project, and the text says what the sum leaves out', () => {
  const home = new Home();
  calledAt(home, ['2026-04-02T10:00:00Z']);
  calledAt(home, ['2026-04-02T11:00:00Z'], { cwd: '/home/dev/shop/.claude/worktrees/tax' });
  codexCount(new Codex(home, { cwd: '/home/dev/blog' }).line('turn_context', { model: 'gpt-99' }).user('Go.'), 1);
  new Cursor(home).turn('Hello', 'Hi.');
  home.write(
    '.codex/sessions/2026/03/02/rollout-2026-03-02T09-00-00-00000000-0000-0000-0000-000000000001.jsonl.zst',
    'no zstd',
  );
  assert.deepEqual(rowsOf(home, '--by runtime --cwd /home/dev/shop'), [['claude-code', 6]]);
  const { stdout } = home.run('usage --by project', { allProjects: true });
  assert.equal(
    stdout.split('\n').slice(0, 6).join('\n'),
    `At least $6.00 in all, at API prices.

Project      Cost  Calls  Input  Output  Cache read  Cache write
shop        $6.00      2   2.0M       0           0            0
blog     no price      1   100k       0           0            0
Total      $6.00+      3   2.1M       0           0            0`,
  );
  assert.match(stdout, /No price is known for gpt-99[^]*1 of cursor[^]*Warning: codex:0{8}-/);
});

for (const runtime of ['claude-code', 'codex', 'gemini-cli', 'copilot-cli']) {
  test(`${runtime}: every grouping of the recordings has the same total, which is that of their costs`, () => {
    const home = new Home(runtime);
    const { total, rows } = home.json('usage --by session');
    assert.ok(total.usage.calls > 0);
    for (const by of ['day', 'week', 'month', 'project', 'model', 'runtime']) {
      const grouped = home.json(`usage --by ${by}`).rows;
      assert.equal(
        grouped.reduce((sum, row) => sum + row.usage.cacheRead + row.usage.output, 0),
        total.usage.cacheRead + total.usage.output,
        by,
      );
      assert.equal(grouped.reduce((sum, row) => sum + row.spendUsd, 0).toFixed(6), total.spendUsd.toFixed(6), by);
    }
    for (const { key, usage } of rows.slice(0, 6)) assert.deepEqual(home.json(`cost ${key}`).total.usage, usage, key);
  });
}

for (const Writer of [ClaudeTranscript, CodexTranscript]) {
  test(`${Writer.name}: a session that has grown gives the same from its cache as without`, () => {
    const home = new Home();
    const session = new Writer(home.path, { seed: 3 }).growTo(3e5);
    home.json('usage');
    assert.equal(readdirSync(`${home.state}/cache/calls`).length, 1);
    session.growTo(6e5);
    const { total } = home.json('usage');
    assert.equal(total.usage.output, session.usage.output);
    assert.deepEqual(home.json('usage').total, total);
    rmSync(home.state, { recursive: true });
    assert.deepEqual(home.json('usage').total, total);
  });
}

test('a long table gives the command for its other rows', () => {
  const home = new Home();
  calledAt(
    home,
    Array.from({ length: 45 }, (_, day) => new Date(Date.UTC(2026, 3, 1 + day, 12)).toJSON()),
  );
  const [, command] = /5 earlier rows\. To print all: (.*)/.exec(home.run('usage').stdout);
  assert.equal(home.shell(command).stdout.match(/^2026-/gm).length, 45);
});

test("a subagent's calls in the period go to a parent that was last written before it", () => {
  const parent = new Claude(new Home(), { secondsAgo: 3 * 86_400 }).user('Delegate.');
  const child = new ClaudeSubagent(parent, 'a1', { secondsAgo: 60 }).user('Go.', {});
  child.add(claudeCall(child));
  assert.deepEqual(
    parent.home.json('usage --since 1d --by session').rows.map(({ key, spendUsd }) => [key, spendUsd]),
    [[parent.pin, 3]],
  );
});

test('repositories with one folder name are told apart by their paths', () => {
  const home = new Home();
  for (const cwd of [
    '/home/dev/north/api',
    '/home/dev/north/api/.claude/worktrees/tax',
    '/home/dev/south/api',
    '/home/dev/blog',
    '/home/dev/.codex/worktrees/1f2e/blog',
  ])
    calledAt(home, ['2026-04-02T10:00:00Z'], { cwd });
  const all = { allProjects: true };
  assert.deepEqual(rowsOf(home, '--by project', all), [
    ['blog', 6],
    ['north/api', 6],
    ['south/api', 3],
  ]);
  assert.deepEqual(
    home.json('recap', all).sessions.map(({ project }) => project),
    ['blog', 'blog', 'north/api', 'north/api', 'south/api'],
  );
  assert.deepEqual(rowsOf(home, '--by project --cwd /home/dev/south/api'), [['api', 3]]);
});

test('3M is refused, since it could be months or minutes', () => {
  const home = new Home();
  for (const flag of ['--since', '--until']) {
    const { status, stderr } = home.run(`usage ${flag} 3M`);
    assert.equal(status, 1);
    assert.match(stderr, /3M could be months or minutes[^]*give 3m[^]*as in 90d/);
  }
  for (const period of ['3m', '3H', '7D']) assert.ok(home.json(`usage --since ${period}`).since);
});
