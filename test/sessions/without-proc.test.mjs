// Who is running, as it is found on macOS: with the real ps and lsof.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { Home, ROOT, SHOP } from '../support/home.mjs';
import { Claude, Codex } from '../support/sessions.mjs';

const skip = ['ps', 'lsof'].some((program) => spawnSync(program, ['-h']).error) && 'needs ps and lsof';

function onMac(...fixtures) {
  const home = new Home(...fixtures);
  home.env.NODE_OPTIONS = `--require ${JSON.stringify(join(ROOT, 'test/support/without-proc.cjs'))}`;
  return home;
}

/** A process that keeps `file` open. */
async function running(t, file = '/dev/null') {
  const child = spawn('sh', ['-c', 'exec 3<"$0"; echo; read line', file]);
  t.after(() => child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  return { pid: child.pid, kill: () => (child.kill('SIGKILL'), once(child, 'exit')) };
}

function stateOf(home, id) {
  const { status, evidence } = home.json('list --all').sessions.find(({ sessionId }) => sessionId === id);
  return `${status} by ${evidence}`;
}

test('Claude Code runs only while its pid has the start that it wrote down', { skip }, async (t) => {
  const home = onMac();
  const { id } = new Claude(home, { secondsAgo: 5 }).user('Go').call('Bash', { command: 'make' });
  const { pid, kill } = await running(t);
  const env = { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' };
  const start = execFileSync('ps', ['-o', 'lstart=', '-p', String(pid)], { env, encoding: 'utf8' }).trim();
  const register = (procStart) =>
    home.write(
      `.claude/sessions/${pid}.json`,
      JSON.stringify({ pid, sessionId: id, cwd: SHOP, status: 'waiting', procStart }),
    );
  register(start);
  assert.equal(stateOf(home, id), 'waiting by process');
  register('Tue Sep 15 14:00:01 2020');
  assert.match(stateOf(home, id), /^ended/);
  register(start);
  await kill();
  assert.match(stateOf(home, id), /^ended/);
});

test('Codex runs only while its lock file is open', { skip }, async (t) => {
  const home = onMac();
  const { id } = new Codex(home, { secondsAgo: 5 }).user('Go').call('exec_command', { cmd: 'make' });
  const { kill } = await running(t, home.write(`.codex/thread-writer-locks/${id}.lock`, ''));
  assert.equal(stateOf(home, id), 'busy by process');
  await kill();
  assert.match(stateOf(home, id), /^ended/);
});

test("Copilot's lock does not count for a process that started after it was written", { skip }, async (t) => {
  const home = onMac('copilot-cli');
  const [{ sessionId: id }] = home.json('list --all').sessions;
  const { pid } = await running(t);
  const lock = home.write(`.copilot/session-state/${id}/inuse.${pid}.lock`, '');
  assert.match(stateOf(home, id), /^(?!ended)\w+ by process/);
  home.age(lock, 600);
  assert.match(stateOf(home, id), /^ended/);
});

test('locks and positions work', { skip }, () => {
  const home = onMac();
  new Claude(home).turn('Go', 'Gone.');
  assert.deepEqual(
    [1, 2].map(() => home.json('catch-up').entries.length),
    [2, 0],
  );
});
