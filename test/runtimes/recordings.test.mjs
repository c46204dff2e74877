import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { allSamples, skipUnreadable } from '../support/growth.mjs';
import { fixture, Home, readJson, SHOP } from '../support/home.mjs';

function assertConversation(want, digest) {
  assert.equal(digest.sessionId, want.sessionId);
  const all = digest.entries.map(({ text }) => text).join('\n');
  for (const needle of want.mustNotAppear ?? []) assert.ok(!all.includes(needle), `shows ${needle}`);

  const phrases = ({ text }) => text.split('\n').map((line) => line.replace(/<[^>]+>|^[-#] /g, '').trim());
  const free = want.messages
    .filter(({ via }) => via)
    .flatMap(phrases)
    .filter(Boolean);
  for (const phrase of free) assert.ok(all.includes(phrase), `lacks ${phrase}`);

  const plain = ({ role, text }) => `${role}: ${text.trim()}`;
  const due = want.messages.filter(({ via }) => !via).map(plain);
  const isFree = ({ text }) => [...free, ...(want.alsoTyped ?? [])].some((phrase) => text.includes(phrase));
  const shown = digest.entries.filter(
    (entry) => entry.kind === 'message' && (due.includes(plain(entry)) || !isFree(entry)),
  );
  assert.deepEqual(shown.map(plain), due);
}

function assertOutput({ args, exit = 0, mustAppear = [], mustNotAppear = [], json = {} }, home) {
  const { status, stdout, stderr } = home.run(args);
  assert.equal(status, exit, stderr);
  for (const needle of mustAppear) assert.ok(stdout.includes(needle), `lacks ${needle}`);
  for (const needle of mustNotAppear) assert.ok(!stdout.includes(needle), `shows ${needle}`);
  for (const [path, due] of Object.entries(json)) {
    const got = path.split('.').reduce((value, key) => value?.[key], JSON.parse(stdout));
    if (typeof due === 'number') assert.ok(Math.abs(got - due) < 1e-9, `${path} is ${got}, not ${due}`);
    else assert.deepEqual(got, due, path);
  }
}

for (const [runtime] of allSamples()) {
  const home = new Home(runtime);
  for (const want of readJson(fixture(runtime, 'expected.json'))) {
    test(`${runtime}: ${want.scenario}`, { skip: skipUnreadable(want.path) }, () => {
      const store = want.path.split('/')[0];
      const env = store.startsWith('.')
        ? {}
        : { [runtime === 'codex' ? 'CODEX_HOME' : 'CLAUDE_CONFIG_DIR']: home.at(store) };
      const digest = home.json(
        ['review', '--session', `${runtime}:${want.sessionId}`, '--cwd', want.cwd, '--debounce-sec', 0],
        { env },
      );
      assertConversation(want, digest);
      assert.equal(digest.recordedCwd, want.cwd);
      assert.deepEqual(digest.warnings, []);
    });
  }
}

for (const name of readdirSync(fixture('cases'))) {
  const want = readJson(fixture('cases', name, 'case.json'));
  const isDatabase = ['goose', 'opencode'].includes(want.runtime);
  test(`${name}: ${want.why}`, { skip: isDatabase && skipUnreadable('.db') }, () => {
    const home = new Home(`cases/${name}`);
    if (want.args) return assertOutput(want, home);
    const env = Object.fromEntries(
      Object.entries(want.env ?? {}).map(([key, value]) => [key, value.replace('$HOME', home.path)]),
    );
    assertConversation(
      want,
      home.json(['review', '--runtime', want.runtime, '--cwd', want.cwd, '--debounce-sec', 0], { env }),
    );
  });
}

for (const runtime of ['gemini-cli', 'opencode', 'copilot-cli', 'dsh']) {
  const { sessionId, path } = readJson(fixture(runtime, 'expected.json')).find(({ scenario }) =>
    scenario.startsWith('tools'),
  );
  test(`${runtime}: files, exit codes, answers and refusals`, { skip: skipUnreadable(path) }, () => {
    const home = new Home(runtime);
    const { turns } = home.json(`turns ${runtime}:${sessionId} -n 20`);
    const work = turns.find(({ prompt }) => prompt.startsWith('Add a tax module'));
    assert.deepEqual(
      work.files.map(({ action, path: file }) => `${action} ${file}`),
      [`write ${SHOP}/src/tax.js`, `read ${SHOP}/src/cart.js`],
    );
    assert.deepEqual(
      work.commands.map(({ exitCode, failed }) => [exitCode, failed]),
      [[3, true]],
    );
    const refused = turns.filter(({ commands }) => commands.some((command) => command.refused));
    assert.ok(refused.length > 0 && refused.every(({ files }) => files.length === 0));
    const { document } = home.json(`handoff prepare ${runtime}:${sessionId}`);
    assert.match(document, /the user answered ".*Half (?:up|even)/);
  });
}
