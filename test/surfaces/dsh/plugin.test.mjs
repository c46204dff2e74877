// Each way in which a plugin could harm DeepSeek Harness, against a stand-in for it. The real one is in test/live/.
import assert from 'node:assert/strict';
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { Home, ROOT } from '../../support/home.mjs';

const PACKAGE = '.dsh/node_modules/session-observer-dsh';
const ROWS = '.dsh/cordis.patch.yml';

/** The installed plugin, with `worker` in place of the skill's own thread. */
async function loaded(t, worker) {
  const home = new Home();
  home.json('install --for dsh --plugin');
  home.write(`${PACKAGE}/skill.json`, JSON.stringify({ scripts: home.at('scripts') }));
  home.write('scripts/dsh-tools.json', '[{"name": "review"}]');
  home.write('scripts/dsh-worker.mjs', `import { parentPort as port } from 'node:worker_threads';\n${worker}`);
  const host = { tools: [] };
  (await import(pathToFileURL(home.at(`${PACKAGE}/index.mjs`)))).apply({
    tools: { register: (tool) => host.tools.push(tool) },
    sessions: { get: () => undefined },
    inject() {},
    effect: (start) => t.after(start()),
    on: (_, listener) => (host.listener = listener),
  });
  const agentOf = (header) => ({ session: { header: { id: 'one', ...header } } });
  return {
    home,
    call: (input) => host.tools[0].execute(input, { agent: agentOf() }),
    step: (header, turn = 1) =>
      host.listener({ agent: agentOf(header), turn, step: 1 }, async () => ({ kind: 'enter', messages: [] })),
  };
}

test('the package is a copy, which comes and goes with its row and leaves the MCP row alone', () => {
  const home = new Home();
  home.json('install --for dsh --plugin --mcp');
  assert.ok(
    ['', ...readdirSync(home.at(PACKAGE))].every((name) => !lstatSync(home.at(`${PACKAGE}/${name}`)).isSymbolicLink()),
  );
  assert.ok(home.json('install --for dsh --plugin --mcp').steps.every(({ action }) => action === 'unchanged'));
  home.json('uninstall --for dsh --plugin');
  assert.equal(existsSync(home.at(PACKAGE)), false);
  assert.deepEqual(readFileSync(home.at(ROWS), 'utf8').match(/"id":"[\w-]+"/g), ['"id":"mcp-session-observer"']);
});

test('no row is added without its package, no package is taken from under its row, and doctor names one that has gone', () => {
  const blocked = new Home();
  blocked.write('.dsh/node_modules', 'a file');
  blocked.json('install --for dsh --plugin', { exit: 1 });
  assert.equal(existsSync(blocked.at(ROWS)), false);

  const home = new Home();
  home.json('install --for dsh --plugin');
  const rows = readFileSync(home.at(ROWS), 'utf8');
  home.write(ROWS, `{ unclosed\n${rows}`);
  home.json('uninstall --for dsh --plugin', { exit: 1 });
  assert.equal(existsSync(home.at(PACKAGE)), true);
  home.write(ROWS, rows);
  rmSync(home.at(PACKAGE), { recursive: true });
  assert.match(home.json('doctor --runtime dsh').problems[0].problem, /is missing, so dsh cannot start/);
});

test('a read that blocks does not block the host, and a thread that dies is started again', async (t) => {
  const { home, call } = await loaded(
    t,
    `import { existsSync } from 'node:fs';
     port.on('message', ([number, { input }]) => {
       if (input.dies) throw new Error('Out of luck');
       while (!existsSync(input.gate));
       port.postMessage([number, { value: 'Read.' }]);
     });`,
  );
  await assert.rejects(call({ dies: true }), /could not run \(Out of luck\)/);
  const answer = call({ gate: home.at('gate') });
  // Only a host that still runs can open the gate.
  setTimeout(() => home.write('gate', ''), 50);
  assert.equal(await answer, 'Read.');
});

test("the notice has the form that its log's version needs, and is only for a new session that a person started", async (t) => {
  const { step } = await loaded(
    t,
    "port.on('message', ([number]) => port.postMessage([number, { value: 'Waiting.' }]));",
  );
  const sourcesOf = async (...given) =>
    (await step(...given)).messages.map(({ source: { kind, plugin } }) => [kind, plugin]);
  assert.deepEqual(await sourcesOf({ version: 3 }), [['plugin', 'session-observer-dsh']]);
  assert.deepEqual(await sourcesOf({ version: 4 }), [['plugin:session-observer-dsh', undefined]]);
  assert.deepEqual([await sourcesOf({ origin: 'subagent' }), await sourcesOf({}, 2)], [[], []]);
});

test('a host that has changed makes neither half throw', async (t) => {
  const logged = [];
  t.mock.method(console, 'error', (...parts) => logged.push(parts.join()));
  (await import(pathToFileURL(`${ROOT}/scripts/dsh-plugin/index.mjs`))).apply({});
  const modules = [];
  const page = { console, EventTarget, __ModuleLoader__: { load: (module) => modules.push(module) } };
  runInNewContext(readFileSync(`${ROOT}/scripts/dsh-plugin/client.js`, 'utf8'), page);
  modules[0].factory(() => ({})).apply({});
  assert.equal(logged.filter((line) => line.startsWith('session-observer-dsh')).length, 2);
});
