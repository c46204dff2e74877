// How a process ends. Forcing its exit right after its work can hang, too rarely for a test to wait for.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { preloading } from '../support/drills.mjs';
import { Home, jsonl } from '../support/home.mjs';
import { request } from '../support/mcp.mjs';
import { Claude } from '../support/sessions.mjs';
import { installWriter, STUCK, stuckWriterEnded, stuckWriterStarted } from '../support/writers.mjs';

const UNFORCED = /ended by itself$/;

function peerWithStuckWriter() {
  const home = new Home();
  const { pin } = new Claude(home).turn('Add tax', 'Added.');
  installWriter(home, 'claude', STUCK);
  return { home, pin, env: { PATH: home.at('bin') } };
}

test('a command ends by itself, with its own exit code', () => {
  const home = new Home();
  const { pin } = new Claude(home).turn('Add tax', 'Added.');
  for (const [args, exit] of [
    [`turns ${pin}`, 0],
    ['catch-up', 0],
    ['show no-such-session', 2],
    ['no-such-command', 1],
  ]) {
    const { status, stderr } = home.run(args, { env: preloading('ending.cjs') });
    assert.equal(status, exit, args);
    assert.match(stderr, UNFORCED, args);
  }
});

test('a command that something holds open ends all the same', () => {
  const { status, stderr } = new Home().run('show no-such-session', {
    env: preloading('ending.cjs', { HELD_OPEN: 1 }),
  });
  assert.equal(status, 2);
  assert.doesNotMatch(stderr, UNFORCED);
});

test('an interrupted handoff ends its writer, and saves nothing', async () => {
  const { home, pin, env } = peerWithStuckWriter();
  const running = home.start(`handoff prepare ${pin} --writer agent`, { env });
  await stuckWriterStarted(home);
  running.child.kill('SIGINT');
  const { status, stdout } = await running.done;
  assert.deepEqual([status, stdout], [1, '']);
  await stuckWriterEnded(home);
  assert.deepEqual(
    readdirSync(home.path, { recursive: true }).filter((path) => /handoffs.*\.json$/.test(path)),
    [],
  );
});

test('an MCP server that is told to stop ends by itself', async () => {
  const running = new Home().start('mcp', { env: preloading('ending.cjs') });
  running.child.stdin.write(jsonl([request(1, 'ping')]));
  await running.next();
  running.child.kill('SIGTERM');
  const { status, stderr } = await running.done;
  assert.equal(status, 0);
  assert.match(stderr, UNFORCED);
});

test('an MCP server that is told to stop ends the writer of a handoff', async () => {
  const { home, pin, env } = peerWithStuckWriter();
  const running = home.start('mcp', { env });
  const params = { name: 'prepare_handoff', arguments: { session: pin, writer: 'agent' } };
  running.child.stdin.write(jsonl([request(1, 'tools/call', params)]));
  await stuckWriterStarted(home);
  running.child.kill('SIGTERM');
  assert.equal((await running.done).status, 0);
  await stuckWriterEnded(home);
});
