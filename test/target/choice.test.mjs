import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { Home, texts } from '../support/home.mjs';
import { Claude, Codex, Cursor, WRITERS } from '../support/sessions.mjs';

const chosen = (home, args = '', env) => home.json(`review ${args}`, { env }).sessionId;

for (const Writer of WRITERS) {
  test(`${Writer.name}: the latest message wins over a long old session, and one with no human never does`, () => {
    const home = new Home();
    new Writer(home, { id: 'old', secondsAgo: 30 * 86_400 }).turn('a', 'b').turn('c', 'd').turn('e', 'f');
    new Writer(home, { id: 'live', secondsAgo: 100 }).turn('a', 'b');
    new Writer(home, { id: 'empty', secondsAgo: 0 }).add({ type: 'metadata', cwd: '/home/dev/shop' });
    const { sessionId, fallbacks } = home.json('review');
    assert.deepEqual([sessionId, fallbacks.map((other) => other.sessionId)], ['live', ['empty', 'old']]);
  });

  test(`${Writer.name}: two sessions within five seconds tie`, () => {
    const home = new Home();
    new Writer(home, { id: 'first', secondsAgo: 100 }).turn('a', 'b');
    new Writer(home, { id: 'second', secondsAgo: 102 }).turn('a', 'b');
    const { ties, candidates, next } = home.json('catch-up', { exit: 3 });
    assert.deepEqual([ties, candidates.map(({ sessionId }) => sessionId)], [true, ['first', 'second']]);
    assert.equal(home.shell(next[1]).status, 0);
    assert.equal(home.json('locate').ties[0].sessionId, 'second');
  });

  test(`${Writer.name}: a folder above matches, but not a home folder or a neighbour`, () => {
    const home = new Home();
    for (const cwd of ['/', '/home/dev', '/home/dev/shop2', '/home/dev/shop-admin'])
      new Writer(home, { cwd }).turn('a', 'b');
    home.json('review', { exit: 2 });
    new Writer(home).turn('a', 'b');
    assert.equal(home.json('review --cwd /home/dev/shop/src/api/').matchedTier, 'B');
  });

  test(`${Writer.name}: a symlinked project is the same project`, () => {
    const home = new Home();
    mkdirSync(home.at('real'));
    symlinkSync(home.at('real'), home.at('link'));
    new Writer(home, { cwd: home.at('real') }).turn('a', 'b');
    assert.equal(home.json(['review', '--cwd', home.at('link')]).matchedTier, 'A');
  });
}

test("the caller's own session is never chosen, and a peer of its runtime is", () => {
  const home = new Home();
  const env = { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'self' };
  new Claude(home, { id: 'self', secondsAgo: 0 }).turn('a', 'b');
  home.json('review --runtime claude-code', { env, exit: 2 });
  assert.equal(chosen(home, 'self', env), 'self');
  new Claude(home, { id: 'peer' }).turn('a', 'b');
  assert.equal(chosen(home, '', env), 'peer');
  home.json('review', { env: { CLAUDECODE: '1' }, exit: 2 });
});

test("auto takes the runtime last read here, else the only one that is not the caller's", () => {
  const home = new Home();
  const env = { SESSION_OBSERVER_SELF: 'claude-code:self' };
  new Claude(home, { id: 'peer' }).turn('a', 'b');
  new Codex(home, { id: 'codex' }).turn('a', 'b');
  assert.equal(chosen(home, '', env), 'codex');
  new Cursor(home, { id: 'cursor' }).turn('a', 'b');
  assert.deepEqual(home.json('review', { env, exit: 3 }).runtimes, ['codex', 'cursor']);
  for (const name of ['cursor', 'codex', 'cursor']) {
    home.json(`review --runtime ${name} --mark-read`, { env });
    assert.equal(chosen(home, '', env), name);
  }
  home.json('review', { exit: 3 });
});

test('of several inherited ids, the caller is the session written to last', () => {
  const home = new Home();
  new Claude(home, { id: 'launcher', secondsAgo: 50 }).turn('a', 'b');
  new Codex(home, { id: 'caller', secondsAgo: 0 }).turn('a', 'b');
  const env = { CLAUDE_CODE_SESSION_ID: 'launcher', CODEX_THREAD_ID: 'caller' };
  assert.equal(home.json('catch-up', { env }).sessionId, 'launcher');
  assert.equal(home.json('state get', { env }).reader, 'codex:caller');
});

test('a snippet matches what was said, across quotes and line breaks, and not the JSON around it', () => {
  const home = new Home();
  new Claude(home, { id: 'wanted' }).turn('Say "hello\nworld" twice', 'ok').call('Bash', { command: 'make zebra' });
  new Claude(home, { id: 'newer', secondsAgo: 0 }).turn('a', 'b');
  const { winner, snippet } = home.json(['locate', '--snippet', '"HELLO world"']);
  assert.deepEqual([winner.sessionId, snippet.matches[0].snippetMatch.context], ['wanted', 'Say "hello world" twice']);
  assert.match(home.json('review --snippet zebra').warnings[0], /claude-code:wanted/);
  assert.equal(home.json('review --snippet parentUuid', { exit: 2 }).snippet, 'parentUuid');
});

test('a selector is an id in any project, its start, a transcript or a folder', () => {
  const home = new Home();
  const { path } = new Claude(home, { id: 'abc-1', cwd: '/srv/blog' }).turn('a', 'b');
  new Codex(home, { id: 'abd-2' }).turn('a', 'b');
  for (const selector of ['claude-code:abc-1', 'abc', '--session abc', 'claude-code:ab', path, '/srv/blog']) {
    assert.equal(chosen(home, selector), 'abc-1');
  }
  assert.equal(home.json('review ab', { exit: 3 }).candidates.length, 2);
  assert.equal(home.json('review abd-3', { exit: 2 }).nearest, 'codex:abd-2');
  assert.equal(home.json('review codex', { exit: 2 }).hint, 'Use --runtime codex.');
  home.json('review --session codex:nope', { exit: 1 });
  home.json('review --session cursor:nope', { exit: 2 });
});

test("no match lists the project's worktrees and five recent sessions", () => {
  const home = new Home();
  const git = (...args) =>
    assert.equal(
      spawnSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', ...args], { cwd: home.path, env: home.env })
        .status,
      0,
    );
  git('init', 'main');
  git('-C', 'main', 'commit', '--allow-empty', '-m', 'start');
  git('-C', 'main', 'worktree', 'add', '../sister');
  for (let n = 0; n < 7; n++)
    new Codex(home, { id: `s${n}`, cwd: home.at('main'), secondsAgo: n * 100 }).turn('a', 'b');
  const { sisters, globalRecent, next } = home.json(['review', '--cwd', home.at('sister')], { exit: 2 });
  assert.deepEqual(sisters, [home.at('main'), home.at('sister')]);
  assert.deepEqual(
    globalRecent.map(({ sessionId }) => sessionId),
    ['s0', 's1', 's2', 's3', 's4'],
  );
  assert.match(home.shell(next[0]).stdout, /^Winner: codex:s0\n {2}Tier: A\n/);
});

test('fallbacks hold at most twenty', () => {
  const home = new Home();
  for (let n = 0; n < 60; n++) new Claude(home, { id: `s${n}`, secondsAgo: n * 10 }).turn('a', 'b');
  assert.deepEqual(
    home.json('locate').fallbacks.map(({ sessionId }) => sessionId),
    Array.from({ length: 20 }, (_, n) => `s${n + 1}`),
  );
});

test('--home reads other homes, and the commands that we print keep to them', () => {
  const [home, first, second] = [new Home(), new Home(), new Home()];
  new Claude(home, { id: 'own', secondsAgo: 0 }).turn('a', 'b');
  new Claude(first, { id: 'first' }).turn('a', 'b');
  new Claude(second, { id: 'second', secondsAgo: 50 }).turn('far', 'away');
  const digest = home.json(`review --home ${first.path} --home ${second.path} --max-turns 1`);
  assert.deepEqual([texts(digest), digest.fallbacks.length], [['away'], 1]);
  assert.match(home.shell(digest.omitted.command).stdout, /\nfar\n/);
});

test('whoami never guesses', () => {
  const home = new Home();
  const who = (env, exit) => home.json('whoami', { env, exit });
  new Codex(home, { id: 'x' }).turn('a', 'b');
  assert.equal(who({ SESSION_OBSERVER_SELF: 'codex', SESSION_OBSERVER_SESSION_ID: 'x' }).source, 'explicit-self');
  assert.equal(
    who({ CODEX_THREAD_ID: 'x', CODEX_SESSION_ID: 'root', CLAUDE_CODE_SESSION_ID: '' }).source,
    'harness-environment',
  );
  assert.equal(who({ SESSION_OBSERVER_SELF: 'codex', CLAUDE_CODE_SESSION_ID: 'c' }).source, 'same-cwd-transcript');
  assert.equal(who({ CODEX_THREAD_ID: 'x', CLAUDE_CODE_SESSION_ID: 'c' }, 3).signals.length, 2);
  new Codex(home, { id: 'elsewhere', cwd: '/srv/blog' });
  assert.equal(who({ CODEX_THREAD_ID: 'elsewhere' }, 2).noIdentity, true);
  new Codex(home, { id: 'y' });
  assert.equal(who({ CODEX_SANDBOX: 'seatbelt' }, 3).candidates.length, 2);
});

for (const Writer of WRITERS) {
  test(`${Writer.name}: a person may ask for a tab title`, () => {
    const home = new Home();
    new Writer(home).turn('Generate a dynamic browser tab title for the product page', 'Done.');
    assert.equal(home.json('review').entries.length, 2);
  });
}

test('an answer or a queued prompt makes a session the latest, and injected text does not', () => {
  const home = new Home();
  const asked = new Claude(home, { id: 'asked', secondsAgo: 900 }).turn('a', 'b');
  const notified = new Codex(home, { id: 'notified', secondsAgo: 900 }).turn('a', 'b');
  new Claude(home, { id: 'idle' }).turn('a', 'b');
  new Codex(home, { id: 'spoke' }).turn('a', 'b');
  asked.secondsAgo = notified.secondsAgo = 0;
  asked.result('answered', { toolUseResult: { answers: {} } });
  notified.response('user', '<subagent_notification>\nx');
  assert.deepEqual([chosen(home, '--runtime claude-code'), chosen(home, '--runtime codex')], ['asked', 'spoke']);
});

test('a client that was opened and left does not make the runtime ambiguous', () => {
  const home = new Home();
  new Codex(home);
  new Claude(home, { id: 'peer' }).turn('a', 'b');
  assert.equal(chosen(home), 'peer');
});

test('of two copies of a session, every selector reads the newer', () => {
  const home = new Home();
  new Claude(home, { id: 'twin', cwd: '/a', secondsAgo: 0 }).turn('a', 'new');
  new Claude(home, { id: 'twin', cwd: '/b' }).turn('a', 'old');
  assert.deepEqual(
    ['twin', 'claude-code:twin'].map((selector) => texts(home.json(`review ${selector}`))[1]),
    ['new', 'new'],
  );
});

test('a Cursor transcript that is empty for a moment does not lose its place to an older one', () => {
  const home = new Home();
  new Cursor(home, { secondsAgo: 86_400 }).turn('old', 'Old.');
  const live = new Cursor(home).turn('a', 'b');
  home.json('catch-up');
  home.write(live.path, '');
  assert.equal(home.json('catch-up --debounce-sec 0', { exit: 4 }).sessionId, live.id);
});

test('a project whose only transcript is in an unknown format says so', () => {
  const home = new Home();
  new Claude(home).add({ type: 'utterance', cwd: '/home/dev/shop' });
  assert.match(home.json('review', { exit: 3 }).message, /format may have changed/);
});
