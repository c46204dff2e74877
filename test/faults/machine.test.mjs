// The machine misbehaves: its disk, its clock, its other processes. The disks and namespaces are real, and the test's own.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { assertStoredFilesOpen, filesUnder, preloading, rounds, SteppingClock, Tally } from '../support/drills.mjs';
import { skipUnreadable } from '../support/growth.mjs';
import { Home, SCRIPT, until } from '../support/home.mjs';
import { seeded } from '../support/random.mjs';
import { Claude, Codex, WRITERS } from '../support/sessions.mjs';

const [BLOCK, BLOCKS] = [4096, 32];
const DAY_MS = 86_400_000;
const WATCH = 'catch-up-then-watch --json --poll-sec 0.02 --debounce-sec 0.01';
const NAMESPACES = ['--map-root-user', '--pid', '--fork', '--mount-proc'];
const skip = spawnSync('unshare', [...NAMESPACES, 'true']).status !== 0 && 'needs Linux user namespaces';

/** A small disk, mounted where only its holder and we can reach it. */
async function smallDisk(t, home) {
  const point = home.write('disk/.keep', '').replace('/.keep', '');
  const script = `mount -t tmpfs -o size=${BLOCK * BLOCKS} none "$0" && echo && while read mode; do mount -o remount,$mode "$0" && echo; done`;
  const holder = spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, point], { env: home.env });
  t.after(() => holder.stdin.end());
  const lines = createInterface(holder.stdout);
  await once(lines, 'line');
  const path = `/proc/${holder.pid}/root${point}`;
  return {
    path,
    async remount(mode) {
      holder.stdin.write(`${mode}\n`);
      await once(lines, 'line');
    },
    leaveFree(blocks) {
      rmSync(`${path}/filler`, { force: true });
      assert.throws(() => writeFileSync(`${path}/filler`, Buffer.alloc(BLOCK * (BLOCKS + 1))), { code: 'ENOSPC' });
      writeFileSync(`${path}/filler`, readFileSync(`${path}/filler`).subarray(BLOCK * blocks));
    },
  };
}

function catchUp(home, tally, env) {
  const { status, stdout, stderr } = home.run('catch-up --json --debounce-sec 0', { env });
  assert.ok([0, 4].includes(status), stderr + stdout);
  tally.hearOutput(stdout);
  tally.assertAllHeard();
  return JSON.parse(stdout);
}

for (const Writer of WRITERS) {
  test(`${Writer.name}: a disk that fills or turns read-only loses no message and no position`, { skip }, async (t) => {
    const home = new Home();
    const disk = await smallDisk(t, home);
    const tally = new Tally(new Writer(home));
    const random = seeded(1);
    const STATE_DIR = `${disk.path}/state`;
    for (let round = 0; round < rounds(8, 100); round++) {
      await disk.remount('rw');
      disk.leaveFree(random(5));
      if (random(4) === 0) await disk.remount('ro');
      catchUp(home, tally.say(), { STATE_DIR, ...(random(2) && { TMPDIR: disk.path }) });
      assertStoredFilesOpen(disk.path);
    }
    await disk.remount('rw');
    disk.leaveFree(BLOCKS);
    catchUp(home, tally, { STATE_DIR });
    assert.deepEqual(catchUp(home, tally, { STATE_DIR }).entries, []);
  });

  test(`${Writer.name}: a clock that steps loses no message, repeats none, and keeps a reset in force`, () => {
    const home = new Home();
    const clock = new SteppingClock(home);
    const tally = new Tally(new Writer(home));
    const random = seeded(2);
    const step = () => clock.setOffBy((random(2001) - 1000) * [1000, DAY_MS][random(2)]).env;
    for (let round = 0; round < rounds(5, 60); round++) {
      const isReset = random(4) === 0;
      if (isReset) home.json(`state reset --session ${tally.peer.pin}`, { env: step() });
      const args = `catch-up --session ${tally.peer.pin} --debounce-sec 0 --full`;
      tally.say();
      const digest = home.json(args, { env: step() });
      tally.hear(digest);
      assert.equal(digest.entries.length, isReset ? tally.said : 2);
    }
    tally.assertAllHeard();
  });

  test(`${Writer.name}: a watcher goes on through steps of the clock`, async (t) => {
    const home = new Home();
    const clock = new SteppingClock(home);
    const tally = new Tally(new Writer(home)).say();
    const watcher = home.start(`${WATCH} --session ${tally.peer.pin}`, { env: clock.env });
    t.after(() => watcher.child.kill('SIGKILL'));
    const random = seeded(3);
    for (let round = 0; round < rounds(5, 60); round++) {
      await until(() => tally.hearWatcher(watcher), `round ${round}`);
      tally.say();
      clock.setOffBy((random(2001) - 1000) * [1000, DAY_MS][random(2)]);
    }
    await until(() => tally.hearWatcher(watcher), 'the last delta');
  });
}

test('a handoff on a full disk is refused with the cause, and the one before it stays whole', { skip }, async (t) => {
  const home = new Home();
  const disk = await smallDisk(t, home);
  const { pin } = new Claude(home).turn('Add the tax rule', 'Added.');
  const env = { STATE_DIR: `${disk.path}/state`, TMPDIR: disk.path };
  const { token } = home.json(`handoff prepare ${pin}`, { env });
  for (const free of [0, 1, 2]) {
    disk.leaveFree(free);
    assert.equal(home.json(`handoff prepare ${pin}`, { env, exit: 1 }).code, 'STATE_UNWRITABLE');
    assertStoredFilesOpen(disk.path);
  }
  disk.leaveFree(0);
  assert.match(home.json(`handoff load ${token}`, { env }).document, /Add the tax rule/);
});

test('a lock that was left in another pid namespace is taken over', { skip }, () => {
  const home = new Home();
  const tally = new Tally(new Claude(home)).say();
  const locks = () =>
    filesUnder(home.state).filter((path) => path.endsWith('.lock') && readFileSync(path).at(-1) === 125);
  // The shell stays as pid 1, which ignores a SIGKILL from inside.
  const command = [...NAMESPACES, 'sh', '-c', '"$@"; :', '-', process.execPath, ...home.argv('catch-up')];
  for (let point = 0; locks().length === 0; point++) {
    assert.ok(point < 20, 'no kill left a lock');
    rmSync(home.state, { recursive: true, force: true });
    spawnSync('unshare', command, { env: { ...home.env, ...preloading('kill-at.cjs', { KILL_AT: point }) } });
  }
  catchUp(home, tally);
  assert.deepEqual(locks(), []);
});

const UPHEAVALS = {
  'moved away and written anew'(path, bytes) {
    renameSync(path, `${path}.1`);
    writeFileSync(path, bytes);
  },
  'replaced by a rename'(path, bytes) {
    writeFileSync(`${path}.next`, bytes);
    renameSync(`${path}.next`, path);
  },
  'emptied and filled in two writes': async (path, bytes, random) => {
    const cut = random(bytes.length);
    writeFileSync(path, bytes.subarray(0, cut));
    await new Promise((resolve) => setTimeout(resolve, random(60)));
    writeFileSync(path, bytes.subarray(cut), { flag: 'a' });
  },
};

for (const Writer of [Claude, Codex]) {
  test(`${Writer.name}: a transcript that is rotated and rewritten under a watcher loses no message`, async (t) => {
    const home = new Home();
    const tally = new Tally(new Writer(home)).say();
    const watcher = home.start(`${WATCH} --full --session ${tally.peer.pin}`);
    t.after(() => watcher.child.kill('SIGKILL'));
    await until(() => tally.hearWatcher(watcher), 'the backlog');
    const [random, upheavals] = [seeded(4), Object.entries(UPHEAVALS)];
    for (let round = 0; round < rounds(9, 150); round++) {
      const [name, upheave] = upheavals[round % upheavals.length];
      const { path } = tally.say().peer;
      await upheave(path, readFileSync(path), random);
      tally.say();
      await until(() => tally.hearWatcher(watcher), `a delta from a file that was ${name}`);
    }
    assertStoredFilesOpen(home.state);
  });
}

test(
  'a database in a folder that cannot be written is read from a copy',
  { skip: skip || skipUnreadable('a.db') },
  () => {
    const home = new Home('opencode');
    const script =
      'mount --bind "$HOME/.local/share" "$HOME/.local/share" && mount -o remount,bind,ro "$HOME/.local/share" && exec "$@"';
    const command = ['sh', '-c', script, 'sh', process.execPath, SCRIPT, 'usage', '--json'];
    const { stdout, stderr } = spawnSync('unshare', ['--map-root-user', '--mount', ...command], { env: home.env });
    const { total } = home.json('usage', { allProjects: true });
    assert.ok(total.usage.calls > 0);
    assert.deepEqual(JSON.parse(stdout).total, total, String(stderr));
  },
);
