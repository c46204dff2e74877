import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { test } from 'node:test';
import { ClaudeTranscript } from '../../support/corpus.mjs';
import { Home, texts } from '../../support/home.mjs';
import { Claude, Codex } from '../../support/sessions.mjs';
import { copyOfSkill } from '../../support/setup.mjs';

function installedSkill() {
  const home = new Home();
  new Claude(home).turn('one', 'two');
  const script = copyOfSkill(home.at('skill'));
  const cached = () => readdirSync(home.at('skill/.cache')).filter((name) => name.startsWith('review.'));
  return { home, script, cached, review: (env) => texts(home.json('review', { script, env })) };
}

test('bytecode is kept beside the scripts, and is not used for a bundle that has changed', () => {
  const { home, script, cached, review } = installedSkill();
  assert.deepEqual(review(), ['one', 'two']);
  const [first] = cached();
  const bundle = home.at('skill/scripts/core.mjs');
  // Of the same length, which is all that V8 compares.
  const mayBeWrapped = new RegExp('Assistant'.split('').join('(?:\\\\\n)?'), 'g');
  home.write(
    bundle,
    readFileSync(bundle, 'utf8').replace(mayBeWrapped, (word) => word.toUpperCase()),
  );
  assert.match(home.run('review', { script }).stdout, /### ASSISTANT/);
  assert.ok(cached().length === 1 && cached()[0] !== first);
});

test('bytecode that is damaged is replaced', () => {
  const { home, cached, review } = installedSkill();
  review();
  const path = home.at(`skill/.cache/${cached()[0]}`);
  const zeroPage = (bytes) => bytes.fill(0, bytes.length >> 1, (bytes.length >> 1) + 4096);
  const flipBit = (bytes) => bytes.fill(bytes.at(-100) ^ 1, bytes.length - 100, bytes.length - 99);
  for (const damage of [zeroPage, flipBit, (bytes) => bytes.subarray(0, 5000), () => Buffer.from('x')]) {
    const damaged = damage(readFileSync(path));
    home.write(path, damaged);
    assert.deepEqual(review(), ['one', 'two']);
    assert.ok(!readFileSync(path).equals(damaged));
  }
  const { ino } = statSync(path);
  review();
  assert.equal(statSync(path).ino, ino);
});

test('a later run adds the functions that the first did not call', () => {
  const { home, script } = installedSkill();
  const list = (env) => {
    home.run('list --all', { script, env, allProjects: true });
    const [name] = readdirSync(home.at('skill/.cache')).filter((each) => each.startsWith('list.'));
    return statSync(home.at(`skill/.cache/${name}`));
  };
  const [withNoSession, withOne] = [list(new Home().env), list()];
  assert.ok(withOne.size > withNoSession.size);
  assert.equal(list().ino, withOne.ino);
});

test("a file that has stopped growing takes in another agent's reader at once", () => {
  const { home, script, cached } = installedSkill();
  const review = (runtime) => {
    assert.equal(home.run(`review --runtime ${runtime}`, { script }).status, 0);
    return statSync(home.at(`skill/.cache/${cached()[0]}`));
  };
  new Codex(home).turn('three', 'four');
  review('claude-code');
  const { size } = review('claude-code');
  const path = home.at(`skill/.cache/${cached()[0]}`);
  utimesSync(path, new Date(), new Date(Date.now() + 600_000));
  assert.ok(review('codex').size > size);
});

test('a catch-up keeps the bytecode of a short read, and not that of a long one', () => {
  const { home, script } = installedSkill();
  const session = new ClaudeTranscript(home.path).growTo(2e6);
  const keepsBytecode = () => {
    assert.equal(home.run(`catch-up claude-code:${session.id}`, { script }).status, 0);
    return existsSync(home.at('skill/.cache'));
  };
  assert.equal(keepsBytecode(), false);
  session.turn();
  assert.equal(keepsBytecode(), true);
});

test('nothing is kept when that is switched off or cannot be done', () => {
  const { home, review } = installedSkill();
  assert.deepEqual(review({ NODE_DISABLE_COMPILE_CACHE: '1' }), ['one', 'two']);
  assert.ok(!existsSync(home.at('skill/.cache')));
  home.write('skill/.cache', 'a file, where the folder would be');
  assert.deepEqual(review(), ['one', 'two']);
});

test('bytecode is kept, and then used, in a store so large that V8 is asked to collect garbage sooner', () => {
  const { home, script } = installedSkill();
  for (let count = 0; count < 6001; count++) home.write(`.claude/projects/-elsewhere/${count}.jsonl`, '');
  const search = () => {
    assert.equal(home.json('search two --all-projects', { script }).hits.length, 1);
    const [name] = readdirSync(home.at('skill/.cache')).filter((each) => each.startsWith('search.'));
    return statSync(home.at(`skill/.cache/${name}`)).ino;
  };
  search();
  assert.equal(search(), search());
});
