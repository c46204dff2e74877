import assert from 'node:assert/strict';
import { mkdirSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { Home, texts } from '../support/home.mjs';
import { Claude, Codex, Cursor } from '../support/sessions.mjs';

const raw = String.raw;

const SAME = [
  ['/Users/zoë/café'.normalize('NFC'), '/Users/zoë/café'.normalize('NFD')],
  ['/Users/dev/Shop', '/Users/dev/shop'],
  ['/private/tmp/shop', '/tmp/shop'],
  [raw`C:\work\shop`, raw`\\?\C:\work\shop`],
  [raw`C:\Work\Shop`, 'c:/work/shop/'],
  [raw`C:\work\shop`, '/c/work/shop'],
  ['/mnt/d/work/shop', raw`D:\work\shop`],
  [raw`\\server\share\shop`, raw`\\?\UNC\server\share\shop`],
  ['/home/dev/shop', raw`\\wsl.localhost\Ubuntu\home\dev\shop`],
];
const DIFFERENT = [
  ['/home/dev/Shop', '/home/dev/shop'],
  [raw`C:\work\shop`, raw`D:\work\shop`],
  [raw`\\one\share\shop`, raw`\\two\share\shop`],
];

for (const Writer of [Claude, Codex]) {
  test(`a folder is found in any spelling, and no other is: ${Writer.name}`, () => {
    const isFound = ([recorded, asked]) => {
      const home = new Home();
      new Writer(home, { cwd: recorded }).turn('Go', 'Gone.');
      return home.run(['review', '--cwd', asked]).stdout.includes('Gone.');
    };
    assert.deepEqual(
      [...SAME, ...SAME.map((pair) => pair.toReversed()), [raw`C:\work\shop`, '/c:/work/shop']].filter(
        (pair) => !isFound(pair),
      ),
      [],
    );
    assert.deepEqual(DIFFERENT.filter(isFound), []);
  });
}

test("a Cursor folder's name that fits two projects gets a warning", () => {
  const home = new Home();
  const [cwd, other] = [home.at('my-shop'), home.at('my/shop')];
  mkdirSync(cwd);
  new Cursor(home, { cwd }).turn('Go', 'Gone.');
  const warnings = () => home.json(['review', '--cwd', cwd]).warnings.join();
  assert.equal(warnings(), '');
  mkdirSync(other, { recursive: true });
  assert.ok(warnings().includes(other), warnings());
});

test("state follows a reader out of Claude Code's sandbox and back", () => {
  const home = new Home();
  const peer = new Claude(home).turn('One', 'Done one.');
  const inside = { env: { TMPDIR: home.at(`tmp/claude-${process.getuid()}`) } };
  mkdirSync(inside.env.TMPDIR);
  // A file in its place blocks the state folder, for root too.
  home.write('.local/state', '');
  assert.deepEqual(texts(home.json('catch-up', inside)), ['One', 'Done one.']);
  const { token } = home.json(`handoff prepare ${peer.pin}`, inside);
  rmSync(home.at('.local/state'));
  peer.turn('Two', 'Done two.');
  assert.deepEqual(texts(home.json('catch-up')), ['Two', 'Done two.']);
  assert.deepEqual(texts(home.json('catch-up', inside)), []);
  assert.match(home.json(`handoff load ${token}`).document, /Done one/);
});

test("Gemini CLI's sessions are found where its sandbox keeps them", () => {
  const home = new Home('gemini-cli');
  const ids = () => home.json('list --all').sessions.map(({ id }) => id);
  const before = ids();
  assert.equal(home.shell('mkdir -p .cache && mv .gemini .cache').status, 0);
  assert.ok(before.length > 0);
  assert.deepEqual(ids(), before);
});
