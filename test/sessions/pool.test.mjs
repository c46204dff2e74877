// Threads and caches never change an answer.
import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { ClaudeTranscript, CodexTranscript, fillStore } from '../support/corpus.mjs';
import { filesUnder } from '../support/drills.mjs';
import { Home } from '../support/home.mjs';
import { seeded } from '../support/random.mjs';
import { homeOfAllRuntimes } from '../support/release.mjs';
import { copyOfSkill } from '../support/setup.mjs';

function run(home, command, threads, script) {
  const env = { SESSION_OBSERVER_THREADS: threads, NODE_DEBUG: 'session-observer' };
  const { status, stdout, stderr } = home.run(`${command} --json`, { env, script, allProjects: true });
  assert.equal(status, 0, stderr);
  return { answer: JSON.parse(stdout), byWorkers: Number(/workers did (\d+)/.exec(stderr)?.[1] ?? 0) };
}

function uncached(home, ...args) {
  rmSync(home.state, { recursive: true, force: true });
  return run(home, ...args);
}

test('several threads answer as one does', () => {
  const home = homeOfAllRuntimes();
  fillStore(home.path, 500, 1 + seeded(1)(1000));
  const { path } = new ClaudeTranscript(home.path, { seed: 3 }).turn();
  home.append(path, 'damage\n{"type":"novelty"}\n');
  for (const command of [
    'usage --by session --full',
    'usage --by day',
    'recap --since 2020-01-01 --until yesterday',
    'search [a-z]{4}\\.$ --regex --all-projects --limit 3000',
    'search test --in all --all-projects --limit 30',
  ]) {
    const [alone, shared] = [1, 3].map((threads) => uncached(home, command, threads));
    assert.deepEqual(shared.answer, alone.answer, command);
    assert.ok((alone.answer.hits ?? alone.answer.rows ?? alone.answer.sessions).length >= 30, command);
    // The last stops at its limit, perhaps before a worker has started.
    if (!command.endsWith('30')) assert.ok(shared.byWorkers > 0 && alone.byWorkers === 0, command);
  }
});

test('threads answer as one does with more sessions than a worker is given at its start', () => {
  const home = new Home();
  fillStore(home.path, 2600);
  const [alone, shared] = [1, 3].map((threads) => uncached(home, 'usage --by session --full', threads));
  assert.equal(alone.answer.rows.length, 2600);
  assert.deepEqual(shared.answer, alone.answer);
  assert.ok(shared.byWorkers > 0);
});

test('without its workers, the main thread does all the work', () => {
  const home = new Home();
  fillStore(home.path, 40);
  copyOfSkill(home.at('skill'));
  rmSync(home.at('skill/scripts/pool-worker.mjs'));
  const { answer } = uncached(home, 'usage', 3, home.at('skill/scripts/session-observer.mjs'));
  assert.deepEqual([answer.total, answer.warnings], [uncached(home, 'usage', 1).answer.total, []]);
});

test('what is cached answers as a fresh read does, while sessions grow', () => {
  const home = new Home();
  const random = seeded(2);
  const sessions = [ClaudeTranscript, CodexTranscript].flatMap((Writer) =>
    [1, 2].map((seed) => new Writer(home.path, { seed: seed + Writer.name.length * 10 }).growTo(seed * 200_000)),
  );
  for (let round = 0; round < 5; round++) {
    run(home, 'usage', 2);
    sessions[random(sessions.length)].turn();
    const command = 'usage --by session';
    assert.deepEqual(run(home, command, 2).answer, uncached(home, command, 1).answer);
  }
});

test('a cache that is damaged or cut short is not used', () => {
  const home = new Home();
  fillStore(home.path, 40);
  new ClaudeTranscript(home.path).growTo(300_000);
  const { answer } = run(home, 'usage --by session', 1);
  for (const damaged of [
    (bytes) => bytes.fill(1, bytes.length >> 1, (bytes.length >> 1) + 8),
    (bytes) => bytes.subarray(0, 2),
  ]) {
    const caches = filesUnder(`${home.state}/cache`).filter((path) => path.endsWith('.cache'));
    assert.ok(['calls', 'header'].every((purpose) => caches.some((path) => path.includes(purpose))));
    for (const path of caches) writeFileSync(path, damaged(readFileSync(path)));
    assert.deepEqual(run(home, 'usage --by session', 1).answer, answer);
  }
});
