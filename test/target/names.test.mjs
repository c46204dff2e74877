import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { Home, SHOP, texts } from '../support/home.mjs';
import { runningClaude, skipOffLinux as skip } from '../support/processes.mjs';
import { Claude, Codex, WRITERS } from '../support/sessions.mjs';

test('every kind of selector works on every command that takes one', { skip }, async () => {
  const home = new Home();
  const peer = new Claude(home, { cwd: '/home/dev/blog' }).turn('a', 'Found.');
  new Codex(home).turn('a', 'Other.');
  const { pid } = await runningClaude(home, { sessionId: peer.id, cwd: peer.cwd, status: 'idle', name: 'Night Shift' });
  for (const selector of [peer.pin, peer.id, peer.id.slice(0, 13), 'night shift', 'Nigh', pid, peer.path, peer.cwd])
    assert.equal(home.json(['show', selector]).id, peer.pin, selector);
  home.json(['tag', 'Nigh', 'as', 'owl']);
  for (const command of ['show', 'turns', 'review', 'catch-up'])
    assert.match(home.run([command, 'owl']).stdout, /Found\./, command);
  assert.equal(home.json('search Found --session owl').hits[0].id, peer.pin);
});

test('a name that several have is ambiguous, unless one of them runs', { skip }, async () => {
  const home = new Home('claude-code');
  home.json(['show', 'Shop maintenance'], { exit: 3 });
  const sessionId = 'a6fe186e-7c33-4c11-9fdf-6bdafde9554a';
  await runningClaude(home, { sessionId, cwd: SHOP, status: 'idle' });
  assert.equal(home.json(['show', 'Shop maintenance']).sessionId, sessionId);
});

test('a mistyped name gets the nearest, as a command that works', () => {
  const home = new Home('codex');
  const { next } = home.json('show cart-fxi', { exit: 2 });
  assert.match(home.shell(next[0]).stdout, /cart-fix/);
});

test('a tag names its session in list, moves, and can be taken off', () => {
  const home = new Home();
  const [first, second] = [new Codex(home).turn('a', 'b'), new Claude(home).turn('a', 'b')];
  home.json(['tag', first.pin, 'as', 'api']);
  assert.equal(home.json(['tag', second.pin, 'as', 'api']).movedFrom, first.pin);
  assert.deepEqual(
    home
      .json('list')
      .sessions.filter(({ name }) => name === 'api')
      .map(({ id }) => id),
    [second.pin],
  );
  home.json('state clear');
  assert.equal(home.json('untag api').id, second.pin);
  home.json('show api', { exit: 2 });
  for (const name of ['123', 'codex', 'a:b', '../x']) home.json(['tag', first.pin, 'as', name], { exit: 1 });
});

for (const Writer of WRITERS) {
  test(`${Writer.name}: a transcript kept elsewhere is read once registered, and left in place when forgotten`, () => {
    const home = new Home();
    const peer = new Writer(home).turn('Asked.', 'Kept.');
    const path = home.write('elsewhere/log.jsonl', readFileSync(peer.path));
    rmSync(peer.path);
    home.json(['register', Writer === Codex ? 'claude-code:x' : 'codex:x', 'at', path], { exit: 1 });
    home.json(['register', peer.pin, 'at', path, '--as', 'kept']);
    assert.deepEqual(home.json(['list', '--all', '--home', new Home().path]).sessions, []);
    assert.deepEqual(texts(home.json('review kept')), ['Asked.', 'Kept.']);
    assert.equal(home.json('show kept').name, 'kept');
    assert.deepEqual(home.json(['forget', peer.id.slice(0, 8)]).tags, ['kept']);
    home.json(['review', peer.pin], { exit: 2 });
    assert.ok(existsSync(path));
  });
}

test('doctor reports stores, versions and unknown record types', () => {
  const home = new Home('claude-code');
  assert.deepEqual(home.json('doctor').problems, []);
  new Claude(home).turn('a', 'b').add({ type: 'hologram' });
  const [report] = JSON.parse(home.run('doctor --json').stdout).runtimes;
  assert.deepEqual(
    [report.versions, report.unknownTypes, report.stores[0].found],
    [['2.1.358'], { hologram: 1 }, true],
  );
});
