// Secrets that only their source, or another place in the session, shows to be such. All are made up.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Home, jsonl, SHOP, texts } from '../support/home.mjs';
import { request } from '../support/mcp.mjs';
import { Claude, ClaudeSubagent, Codex, WRITERS } from '../support/sessions.mjs';
import { loadSource } from '../support/source.mjs';

const [OLD, NEW] = ['Old7pQ2xLm9sTt4w', 'k9Xq2mVt7LpZw4Rb'];

const edit = (session, name, originalFile, oldString, newString) =>
  session
    .call('Edit', { file_path: `${SHOP}/${name}`, old_string: oldString, new_string: newString })
    .result('Updated.', { toolUseResult: { originalFile, oldString, newString, structuredPatch: [] } });

/** Enough for its bytes to be screened, and for its account to be cached. */
function grow(session) {
  for (let turn = 0; turn < 12; turn++) session.turn('Go on.', 'Working on it. '.repeat(7000));
  return session;
}

function assertMasked(home, args, secret = NEW) {
  const { stdout, status } = home.run(args);
  assert.equal(status, 0, String(args));
  assert.match(stdout, /\[REDACTED\]/, String(args));
  assert.ok(!stdout.includes(secret.slice(0, 5)), `${args}: ${stdout.slice(0, 2000)}`);
}

test('a changed password is masked by the file around it, also if it is a plain word', () => {
  const files = [
    (value) => `env:\n  - name: DB_PASSWORD\n    value: ${value}\n`,
    (value) => `variable "db_password" {\n  type    = string\n  default = "${value}"\n}\n`,
    (value) => `user,password\n${'ann,-\n'.repeat(9)}bob,${value}\n`,
  ];
  for (const [file, before, after] of [
    ...files.map((each) => [each, OLD, NEW]),
    [(value) => `DB_PASSWORD=${value}\n`, 'marmalade', 'quokkas'],
  ]) {
    const home = new Home();
    const { pin } = edit(new Claude(home).user('Change it.'), 'settings', file(before), before, after);
    for (const args of [`diff ${pin}`, `output ${pin} 1.1`, 'search settings --in edits'])
      for (const secret of [before, after]) assertMasked(home, args, secret);
    assert.equal(home.json(`diff ${pin}`).files[0].exact, false);
    assert.deepEqual(home.json(`search ${after.slice(0, 5)} --in all`).hits, []);
  }
});

test("a call's input is masked before it becomes JSON, and its output by its command", () => {
  const home = new Home();
  const claude = new Claude(home).user('Go.');
  claude.call('Write', { file_path: `${SHOP}/a.conf`, content: 'host\n\tpassword\thunter22\n' }).result('Made.');
  claude.call('Bash', { command: 'printenv DB_PASSWORD' }).result('marmalade');
  claude.call('Bash', { command: 'printenv DB_HOST' }).result('shop-db01');
  assertMasked(home, `output ${claude.pin} 1.1`, 'hunter22');
  assertMasked(home, `output ${claude.pin} 1.2`, 'marmalade');
  assert.equal(home.json(`output ${claude.pin} 1.3`).output, 'shop-db01');
  const codex = new Codex(home).user('Go.').call('exec_command', { cmd: 'cd api && gh auth token' }).result(NEW);
  assertMasked(home, `output ${codex.pin} 1.1`);
});

test('a value that was recognised once is masked in every view of the session', () => {
  for (const Writer of WRITERS) {
    const home = new Home();
    const { pin } = new Writer(home)
      .turn(`Try ${NEW} on staging.`, 'It was refused.')
      .turn(`Connect with DB_PASSWORD=${NEW}`, `I connected with ${NEW}, and it worked.`);
    for (const command of ['review', 'catch-up', 'turns', 'audit', 'show', 'handoff prepare'])
      assertMasked(home, `${command} ${pin} --json`);
    for (const args of ['search connected', 'list --all --json', 'list --all --json', 'recap'])
      assertMasked(home, args);
    assert.deepEqual(home.json(['search', '--regex', 'with k9X']).hits, []);
    assert.equal(home.json('search k9X --no-redact').hits.length, 3);
    assert.ok(home.run(`review ${pin} --no-redact`).stdout.includes(`connected with ${NEW}`));
  }
});

test('a value that only a subagent saw with its name is masked in its parent', () => {
  const parent = new Claude(new Home()).user('Find the password.').call('Task', { prompt: 'Find it.' });
  new ClaudeSubagent(parent, 'a1').user('Find it.').call('Bash', { command: 'cat .env' }).result(`DB_PASSWORD=${NEW}`);
  const { home, pin } = parent.result(`It is ${NEW}.`).reply(`I connected with ${NEW}.`);
  for (const args of [`review ${pin} --debug`, `catch-up ${pin}`, 'search connected', 'list --all --json'])
    assertMasked(home, args);
});

test('a value that only its parent saw with its name is masked in a subagent', () => {
  const parent = new Claude(new Home())
    .user('Deploy.')
    .call('Bash', { command: 'cat .env' })
    .result(`DB_PASSWORD=${NEW}`);
  const { home, pin } = new ClaudeSubagent(parent, 'a1').user(`Log in with ${NEW}.`).reply(`${NEW} works.`);
  for (const command of ['review', 'show', 'turns', 'audit']) assertMasked(home, `${command} ${pin}`);
  assertMasked(home, 'search works --include-subagents');
});

test('a value that one subagent saw with its name is masked in another', () => {
  const parent = new Claude(new Home()).user('Deploy.').call('Task', { prompt: 'Find it.' }).result(`It is ${NEW}.`);
  new ClaudeSubagent(parent, 'a1').user('Find it.').call('Bash', { command: 'cat .env' }).result(`DB_PASSWORD=${NEW}`);
  const { home, pin } = new ClaudeSubagent(parent, 'a2').user(`Log in with ${NEW}.`).reply('It works.');
  assertMasked(home, `review ${pin}`);
});

test('a list or a search of many subagents masks what any of them saw, and opens each transcript only a few times', () => {
  const parent = new Claude(new Home()).user('Deploy.');
  new ClaudeSubagent(parent, 'a0').user('Find it.').call('Bash', { command: 'cat .env' }).result(`DB_PASSWORD=${NEW}`);
  for (let count = 1; count <= 40; count++)
    new ClaudeSubagent(parent, `a${count}`).user(`Log in to db${count}Host9 with ${NEW}.`).reply('It works.');
  const { home } = parent;
  const counter = home.write(
    'count.cjs',
    `const fs = require('fs'), { openSync } = fs;
     let count = 0;
     fs.openSync = (path, ...rest) => ((count += String(path).endsWith('agent-a7.jsonl')), openSync(path, ...rest));
     process.on('exit', () => fs.writeSync(2, 'opened ' + count));`,
  );
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(counter)}` };
  for (const command of ['list', 'search Host9']) {
    const args = `${command} --include-subagents --limit 50`;
    const { stderr } = home.run(args, { env, allProjects: true });
    assert.ok(Number(/opened (\d+)/.exec(stderr)[1]) < 20, `${command} ${stderr}`);
    rmSync(home.state, { recursive: true, force: true });
    assertMasked(home, args);
  }
});

test('a subagent that has changed is masked with the kin that it has now, beside a parent that was read earlier', async () => {
  const { createRequest, findRepeats, runtimeNamed, sessionById, subagentsOf } = await loadSource(
    'target/request.ts',
    'work/secrets/repeats.ts',
    'runtimes/index.ts',
    'sessions/catalogue.ts',
  );
  const written = new Claude(new Home()).user('Deploy.');
  new ClaudeSubagent(written, 'a1').user(`Log in with ${NEW}.`);
  const context = createRequest({ env: { HOME: written.home.path } });
  const parent = sessionById(context, runtimeNamed('claude-code'), written.id);
  assert.deepEqual(findRepeats(NEW, [parent]), []);
  const [child] = subagentsOf(context, parent);
  new ClaudeSubagent(written, 'a2').user('Find it.').call('Bash', { command: 'cat .env' }).result(`DB_PASSWORD=${NEW}`);
  assert.deepEqual(findRepeats(NEW, [parent, child]), [NEW]);
});

test("a value that only a subagent's subagent saw is masked in those above it", () => {
  const root = new Codex(new Home())
    .user('Delegate.')
    .call('spawn_agent', {})
    .result('{}')
    .reply(`Log in with ${NEW}.`);
  const under = ({ home, id }, secondsAgo) =>
    new Codex(home, { meta: { source: { subagent: { thread_spawn: { parent_thread_id: id } } } }, secondsAgo });
  const child = under(root, 590).user('Find it.').call('spawn_agent', {}).result('{}').reply(`It is ${NEW} there.`);
  under(child, 580).user('Read.').call('exec_command', { cmd: 'cat .env' }).result(`DB_PASSWORD=${NEW}`).reply('Done.');
  for (const { pin } of [root, child])
    for (const command of ['review', 'show', 'turns']) assertMasked(root.home, `${command} ${pin}`);
});

test('in a large session it is found in tool calls that were read long ago, and is never cached', () => {
  const sources = [
    (session) => session.call('Bash', { command: 'cat .env' }).result(`PORT=80\nDB_PASSWORD="${NEW}"`),
    (session) => session.call('Bash', { command: 'printenv DB_PASSWORD' }).result(NEW),
    (session) => edit(session, '.env', `DB_PASSWORD=${OLD}\n`, OLD, NEW),
  ];
  for (const addSource of sources) {
    const home = new Home();
    const session = grow(addSource(new Claude(home).user(`Try ${NEW} on staging.`)).reply('Done.'));
    home.run(`catch-up ${session.pin}`);
    session.turn('Which one?', `It is ${NEW}.`);
    for (const command of ['catch-up', 'audit', 'audit', 'show']) assertMasked(home, `${command} ${session.pin}`);
    const holders = readdirSync(home.path, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .filter((path) => readFileSync(path).includes(NEW));
    assert.deepEqual(holders, [session.path]);
  }
});

test('a cut leaves no half of a repeated secret', () => {
  const home = new Home();
  const { pin } = new Claude(home).turn(`${'word '.repeat(98)}${NEW}`, `So DB_PASSWORD=${NEW}`);
  assert.match(home.json(`audit ${pin}`).task, /word \.\.\.$/);
});

test('ordinary words and names are masked only where they are recognised', () => {
  const home = new Home();
  const reply = 'The postgres image is up, and lexer_string_token1 is at 3fa9c21d.';
  const { pin } = new Claude(home).turn('Set DB_PASSWORD=postgres and API_TOKEN=lexer_string_token1', reply);
  assert.deepEqual(texts(home.json(`review ${pin}`)), ['Set DB_PASSWORD=[REDACTED] and API_TOKEN=[REDACTED]', reply]);
});

test('hits inside secrets do not crowd out an older true one', () => {
  const home = new Home();
  const session = new Claude(home).turn('What is k9X?', 'A model.');
  for (let turn = 0; turn < 10; turn++) session.turn(`Use DB_PASSWORD=${NEW}`, 'Done.');
  const { hits, more } = home.json('search k9X --limit 1');
  assert.deepEqual([hits.map(({ excerpt }) => excerpt), more], [['What is k9X?'], false]);
});

test('an MCP caller sees secrets only if it asks, and the server was started to allow it', () => {
  const home = new Home();
  const { pin } = new Claude(home).turn(`Use DB_PASSWORD=${NEW}`, 'Done.');
  const ask = (command, noRedact) => {
    const input = jsonl([request(1, 'tools/call', { name: 'review_session', arguments: { session: pin, noRedact } })]);
    return home.run(command, { input }).stdout;
  };
  assert.match(ask('mcp', true), /noRedact is refused/);
  assert.match(ask('mcp --no-redact', false), /DB_PASSWORD=\[REDACTED\]/);
  assert.ok(ask('mcp --no-redact', true).includes(NEW));
});
