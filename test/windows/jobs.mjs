// The main jobs, on Windows. run.mjs starts this under Wine.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { claudeEdit } from '../support/edits.mjs';
import { Home, jsonl, readJson, texts, until } from '../support/home.mjs';
import { request } from '../support/mcp.mjs';
import { Claude, Codex, Metered } from '../support/sessions.mjs';
import { EVERYTHING } from '../support/setup.mjs';

assert.equal(process.platform, 'win32');

/** A user whose commands run in their project's folder. */
function user() {
  const home = new Home();
  const profile = home.at('Zoë Müller');
  Object.assign(home, { path: profile, state: join(profile, '.local/state/session-observer') });
  // As Git Bash can leave it.
  Object.assign(home.env, { USERPROFILE: profile, HOME: 'C:\\nowhere' });
  const cwd = home.at('café shop');
  mkdirSync(cwd, { recursive: true });
  const here = { cwd, allProjects: true };
  return {
    home,
    cwd,
    here,
    run: (args, options) => home.run(args, { ...here, ...options }),
    json: (args, options) => home.json(args, { ...here, ...options }),
  };
}

test('review, list and catch-up', () => {
  const { home, cwd, json, run } = user();
  const peer = new Claude(home, { cwd }).turn('Füge 税 hinzu', 'Done ✓');
  assert.match(run('review').stdout, /Füge 税 hinzu[^]*Done ✓/);
  assert.deepEqual(
    json('list --all').sessions.map(({ id }) => id),
    [peer.pin],
  );
  assert.equal(texts(json('catch-up')).length, 2);
  peer.turn('More', 'Added.');
  assert.deepEqual([texts(json('catch-up')), texts(json('catch-up'))], [['More', 'Added.'], []]);
  assert.ok(existsSync(home.state));
  const inGitBash = `/${cwd[0].toLowerCase()}${cwd.slice(2).replaceAll('\\', '/')}`;
  for (const spelling of [inGitBash, `\\\\?\\${cwd}`, cwd.toUpperCase()])
    assert.equal(json(['review', '--cwd', spelling]).sessionId, peer.id, spelling);
});

test('catch-up waits for a program that has its state open', async () => {
  const { home, cwd, here, json } = user();
  const peer = new Claude(home, { cwd }).turn('One', 'Done.');
  json('catch-up');
  peer.turn('Two', 'Done too.');
  const files = readdirSync(home.state, { recursive: true }).map((name) => join(home.state, name));
  const held = files.filter((path) => statSync(path).isFile()).map((path) => openSync(path, 'r'));
  const { output, done } = home.start('catch-up', here);
  await until(() => output.stdout.includes('Done too.'));
  await sleep(200);
  held.forEach(closeSync);
  assert.equal((await done).status, 0);
  assert.deepEqual(texts(json('catch-up')), []);
});

test('turns, diff and check', () => {
  const { home, cwd, run } = user();
  const claude = new Claude(home, { cwd, secondsAgo: 5 }).user('Edit');
  claudeEdit(claude, join(cwd, 'src', 'a.js'), 'one\n', 'one', 'two').reply('Edited.');
  const codex = new Codex(home, { cwd: `\\\\?\\${cwd}`, secondsAgo: 5 })
    .user('Write')
    .call('shell', { command: ['powershell.exe', '-Command', 'Set-Content src\\b.js x 2>$null'] })
    .result('Exit code: 0\nWall time: 1 seconds\nOutput:\n');
  assert.match(run(`turns ${codex.pin}`).stdout, /src\\b\.js/);
  assert.match(run(`diff ${claude.pin}`).stdout, /^--- a\/src\/a\.js\n\+\+\+ b\/src\/a\.js\n@@.*\n-one\n\+two/m);
  assert.deepEqual(
    ['src/B.js', 'src\\c.js'].map((path) => run(['check', path]).status),
    [5, 0],
  );
});

test('a session whose process has gone is not waiting on you', async () => {
  const { home, cwd, json } = user();
  const { id } = new Claude(home, { cwd, secondsAgo: 5 }).user('Go').call('Bash', { command: 'make' });
  const child = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'], { stdio: 'ignore' });
  const { pid } = child;
  home.write(`.claude/sessions/${pid}.json`, JSON.stringify({ pid, sessionId: id, cwd, status: 'waiting' }));
  assert.notEqual(json('list --all').sessions[0].status, 'ended');
  child.kill();
  await once(child, 'exit');
  assert.equal(json('list --all').sessions[0].status, 'ended');
});

test('wait', async () => {
  const { home, cwd, here, json } = user();
  const peer = new Claude(home, { cwd, secondsAgo: 0 }).turn('One', 'Done.');
  json('catch-up');
  const { done } = home.start('wait --json', here);
  await sleep(3000);
  peer.turn('Two', 'Done too.');
  assert.deepEqual(texts(JSON.parse((await done).stdout)), ['Two', 'Done too.']);
});

test('install; then the hook, the status line and the server, as they were installed; then uninstall', () => {
  const { home, cwd, json } = user();
  const [me, peer] = [new Metered(home, { cwd }).user('Hi').work(5), new Codex(home, { cwd }).turn('One', 'Done.')];
  assert.equal(json(EVERYTHING).ok, true);
  assert.deepEqual([...new Set(json(EVERYTHING).steps.map(({ action }) => action))], ['unchanged']);
  assert.deepEqual(json('doctor').problems, []);

  const options = { env: home.env, cwd, encoding: 'utf8' };
  const shell = (command, input) =>
    spawnSync(command, { ...options, shell: true, input: `\ufeff\ufeff${JSON.stringify(input)}` }).stdout;
  const { hooks, statusLine } = readJson(home.at('.claude/settings.json'));
  const call = { session_id: me.id, transcript_path: me.path, cwd };
  json(`follow ${peer.pin}`, { env: { CLAUDE_CODE_SESSION_ID: me.id } });
  peer.turn('Two', 'Fertig ✓');
  assert.match(
    shell(hooks.UserPromptSubmit[0].hooks[0].command, { ...call, hook_event_name: 'UserPromptSubmit' }),
    /Fertig ✓/,
  );
  assert.match(shell(statusLine.command, call), /\$\d/);
  const { command, args } = readJson(home.at('.claude.json')).mcpServers['session-observer'];
  const input = jsonl([request(1, 'tools/call', { name: 'review_session', arguments: { runtime: 'codex' } })]);
  assert.match(spawnSync(command, args, { ...options, input }).stdout, /Fertig ✓/);

  assert.equal(json('uninstall').ok, true);
  assert.deepEqual(readdirSync(home.at('.claude/skills')), []);
  assert.equal(existsSync(home.at('.claude/settings.json')), false);
});

test('an agent that npm installed as a batch file writes a handoff', () => {
  const { home, cwd, json } = user();
  const { pin } = new Claude(home, { cwd }).turn('Add tax', 'Added.');
  home.write('bin/agent.js', `require('fs').readFileSync(0); console.log('## Decisions\\n- Got ' + process.argv[2]);`);
  home.write('bin/claude.cmd', '@node "%~dp0agent.js" %*\r\n');
  const { writer, document } = json(`handoff prepare ${pin} --writer agent`, {
    env: { PATH: `${home.at('bin')};${home.env.PATH}` },
  });
  assert.equal(writer, 'agent', document);
  assert.match(document, /Got --print/);
});
