// A recap keeps each session's work. Whatever changes, it must answer as it would with nothing kept.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import { claudeEdit, run, runObserved } from '../../support/edits.mjs';
import { Home } from '../../support/home.mjs';
import { Claude, ClaudeSubagent } from '../../support/sessions.mjs';
import { RED } from '../../support/stories.mjs';

const HOUR = 3600;
const [OLD, NEW] = ['export const postageInEuros = 5;', 'export const postageInEuros = 6;'];

/** It is long enough for its work to be worth keeping. */
function begin(secondsAgo = HOUR) {
  const home = new Home();
  home.write('shop/a.js', `${NEW}\n`);
  const peer = new Claude(home, { cwd: home.at('shop'), secondsAgo }).user('Raise the postage.');
  return peer.call('Read', {}).result('word '.repeat(60_000));
}

function write(peer, path) {
  return peer.call('Write', { file_path: path, content: 'a\n' }).result('File created successfully');
}

/** The session as a recap has it now, checked against a recap with no state, and against the one after. */
function recap({ home, pin }, ...flags) {
  const ask = (env) => {
    const {
      since: _since,
      until: _until,
      ...rest
    } = JSON.parse(home.run(['recap', '--json', ...flags], { allProjects: true, env }).stdout);
    return rest;
  };
  const fresh = ask({ STATE_DIR: new Home().at('state') });
  assert.deepEqual([ask(), ask()], [fresh, fresh]);
  return fresh.sessions.find(({ id }) => id === pin);
}

const listFiles = (...args) => recap(...args)?.files.map(({ path }) => basename(path)) ?? [];

function listKept({ home }) {
  const folder = `${home.state}/cache/recap`;
  return readdirSync(folder).map((name) => `${folder}/${name}`);
}

test('kept work is used while nothing changes, and holds no secret', () => {
  const secret = `ghp_${'Zq8vXk2Lw9'.repeat(4).slice(0, 36)}`;
  const peer = run(
    begin().user(`Use ${secret} to publish.`),
    `TOKEN=${secret} npm test -- ${secret}`,
    `Error: ${secret}`,
  );
  recap(peer);
  const [file] = listKept(peer);
  const { ino } = statSync(file);
  assert.ok(recap(peer, '--no-redact').prompts.join().includes(secret));
  assert.ok(!recap(peer).prompts.join().includes(secret));
  assert.equal(statSync(file).ino, ino);
  assert.ok(!readFileSync(file, 'utf8').includes(secret.slice(4)));
});

test('kept work follows the period, and the growth of the session', () => {
  const peer = begin(9 * HOUR);
  write(peer, `${peer.cwd}/early.js`).reply('Done.');
  write(Object.assign(peer, { secondsAgo: 3 * HOUR }).user('Go on.'), `${peer.cwd}/late.js`).reply('Done.');
  assert.deepEqual(listFiles(peer), ['early.js', 'late.js']);
  assert.deepEqual(listFiles(peer, '--since', '6h'), ['late.js']);
  assert.deepEqual(listFiles(peer, '--since', '12h', '--until', '6h'), ['early.js']);
  assert.deepEqual(listFiles(peer, '--since', '7h', '--until', '6h'), []);
  assert.deepEqual(listFiles(peer), ['early.js', 'late.js']);
  write(peer.user('One more.'), `${peer.cwd}/last.js`);
  assert.deepEqual(listFiles(peer), ['early.js', 'late.js', 'last.js']);
});

test('kept work follows a subagent as it appears, grows and goes', () => {
  const peer = begin().call('Agent', { prompt: 'Do it.' });
  assert.deepEqual(listFiles(peer), []);
  const child = write(new ClaudeSubagent(peer, 'a1', { secondsAgo: HOUR - 60 }).user('Do it.'), `${peer.cwd}/one.js`);
  assert.deepEqual(listFiles(peer), ['one.js']);
  write(child, `${peer.cwd}/two.js`);
  assert.deepEqual(listFiles(peer), ['one.js', 'two.js']);
  rmSync(child.path);
  assert.deepEqual(listFiles(peer), []);
  assert.ok(listKept(peer).length > 0);
});

test('kept work follows a subagent from before the period, whose file is copied in later', () => {
  const peer = begin(5 * HOUR)
    .call('Agent', { prompt: 'Do it.' })
    .result('Done.');
  run(write(Object.assign(peer, { secondsAgo: 60 }), `${peer.cwd}/one.js`), 'npm test', RED, 1);
  const before = recap(peer, '--since', '1h');
  const child = run(new ClaudeSubagent(peer, 'a1', { secondsAgo: 4 * HOUR }).user('Do it.'), 'ls');
  utimesSync(child.path, new Date(), Date.now() / 1000 - 4 * HOUR);
  assert.notDeepEqual(recap(peer, '--since', '1h'), before);
});

test('kept work follows a rival for a change that a command observed', () => {
  const peer = runObserved(begin(), 'node raise.js', { 'a.js': [OLD, NEW] });
  assert.deepEqual(listFiles(peer), ['a.js']);
  assert.ok(listKept(peer).length > 0);
  const rival = new Claude(peer.home, { cwd: peer.cwd });
  const { timestamp } = JSON.parse(readFileSync(peer.path, 'utf8').trim().split('\n').at(-1));
  Object.defineProperty(rival, 'timestamp', { value: timestamp });
  claudeEdit(rival.user('Raise it too.'), 'a.js', `${OLD}\n`, OLD, NEW);
  assert.deepEqual(listFiles(peer), []);
  rmSync(rival.path);
  assert.deepEqual(listFiles(peer), ['a.js']);
});

test('a verdict follows the output that the client moved to a file of its own', () => {
  const peer = begin();
  const file = peer.home.write(peer.path.replace('.jsonl', '/tool-results/b1.txt'), 'ok  \ta\t1s\n');
  run(peer, 'go test ./... | cat', `<persisted-output>\nOutput too large (50KB). Full output saved to: ${file}\n`);
  peer.home.age(file, HOUR);
  assert.equal(recap(peer).checks[0].verdict, 'passed');
  assert.ok(listKept(peer).length > 0);
  peer.home.append(file, 'FAIL\tb\t1s\n');
  assert.equal(recap(peer).checks[0].verdict, 'failed');
});

test('kept work follows the repository that a folder belongs to', () => {
  const peer = begin();
  const { home } = peer;
  write(peer, home.at('other/b.js'));
  const before = recap(peer);
  home.write('.git/HEAD', 'ref: refs/heads/main\n');
  assert.notDeepEqual(recap(peer), before);
});
