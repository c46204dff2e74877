import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { Home, readJson, ROOT, SCRIPT } from '../../support/home.mjs';
import { EVERYTHING, treeOf } from '../../support/setup.mjs';

const LAUNCHER = '.local/share/session-observer/node';
const AGENTS = 'claude-code,codex,cursor,gemini-cli,copilot-cli,dsh,opencode,goose';

const problems = (home, options) =>
  home.json('doctor', options).problems.filter(({ problem }) => !problem.startsWith('No agent'));

test('entries start with no node on the PATH, and after that Node has made way for another', () => {
  const home = new Home();
  home.env.HOME = home.at("Zoë d'Arc");
  const [old, upgraded] = ['v22.1.0', 'v24.2.0'].map((version) => home.at(`versions/${version}/node`));
  for (const folder of [home.env.HOME, dirname(old)]) mkdirSync(folder, { recursive: true });
  copyFileSync(process.execPath, old);
  const install = () => spawnSync(old, [SCRIPT, ...EVERYTHING.split(' '), '--for', 'claude-code'], { env: home.env });
  assert.equal(install().status, 0);
  assert.doesNotMatch(String(install().stdout), /added|updated/);

  const env = { HOME: home.env.HOME, PATH: '/nowhere' };
  const { command } = readJson(`${env.HOME}/.claude/settings.json`).statusLine;
  const started = () => String(spawnSync(`${env.HOME}/${LAUNCHER}`, ['-p', 'process.execPath'], { env }).stdout).trim();
  assert.equal(started(), old);
  renameSync(dirname(old), dirname(upgraded));
  chmodSync(home.write('versions/v18.0.0/node', '#!/bin/sh\nexit 1\n'), 0o755);
  assert.equal(started(), upgraded);
  assert.match(String(spawnSync('/bin/sh', ['-c', command], { env, input: '{}' }).stdout), /measuring/);
  assert.deepEqual(problems(home), []);
  home.json('uninstall');
  assert.equal(existsSync(`${env.HOME}/${LAUNCHER}`), false);
});

test('entries that run a bare node get the launcher, in every format', () => {
  const home = new Home();
  home.json(`${EVERYTHING} --for ${AGENTS}`);
  const settings = () => Object.entries(treeOf(home.path)).filter(([path]) => /\.(?:json|toml|ya?ml)$/.test(path));
  const wanted = settings();
  for (const [path, text] of wanted)
    home.write(path, text.replaceAll(home.at(LAUNCHER), 'node').replace(/,\s*"loop_limit": null/, ''));
  home.json(`${EVERYTHING} --for ${AGENTS}`);
  const plain = (files) => files.map(([path, text]) => [path, text.replace(/\s/g, '')]);
  assert.deepEqual(plain(settings()), plain(wanted));
  assert.equal(readJson(home.at('.cursor/hooks.json')).hooks.stop[0].loop_limit, null);
});

test('doctor starts each entry, and names the one that does not start', () => {
  const home = new Home();
  home.json(`${EVERYTHING} --for ${AGENTS}`);
  assert.deepEqual(problems(home), []);
  rmSync(home.at(LAUNCHER));
  const found = problems(home);
  assert.equal(found.filter(({ problem }) => /does not start.*not found|No such file/.test(problem)).length, 14);
  home.shell(found[0].fix);
  assert.deepEqual(problems(home), []);
});

test('the launcher stays while any agent uses it', () => {
  const home = new Home();
  home.json('install --mcp --for codex,cursor');
  const removed = (flags) => home.json(`uninstall ${flags}`).steps.some(({ part }) => part === 'launcher');
  assert.deepEqual(['--dry-run', '--for codex --dry-run', '--for codex'].map(removed), [true, false, false]);
  assert.match(readFileSync(home.at(LAUNCHER), 'utf8'), /^#!\/bin\/sh/);
  assert.equal(removed('--for cursor'), true);
});

test('a Node that is too old gets one sentence', () => {
  const home = new Home();
  const env = { NODE_OPTIONS: `--require ${home.write('old.cjs', 'delete process.getBuiltinModule;')}` };
  for (const script of [SCRIPT, `${ROOT}/scripts/probe-local.mjs`]) {
    const { status, stderr } = home.run('hook', { env, script });
    assert.equal(status, 1);
    assert.match(stderr, /^session-observer needs Node 20\.19.*this is v[\d.]+\n$/);
  }
});
