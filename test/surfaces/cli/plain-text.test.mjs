// What commands print without --json, where other tests read only their JSON.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Home, SHOP, until } from '../../support/home.mjs';
import { Claude, Codex, Metered } from '../../support/sessions.mjs';

test('cost --buckets names what the context is made of', () => {
  const { home, pin } = new Metered(new Home()).user('Go.').reads(`${SHOP}/cart.js`).work(3);
  const { stdout } = home.run(`cost ${pin} --buckets`);
  assert.match(stdout, /40k {2}the first call: .*\n.*cart\.js\n/);
});

test('unfollow says whom it stopped following', () => {
  const { home, pin } = new Codex(new Home()).turn('Go.', 'Done.');
  home.json(`follow ${pin} --as claude-code:me`);
  assert.equal(home.run('unfollow --as claude-code:me').stdout, `No longer following ${pin}.\n`);
  assert.equal(home.run('unfollow --as claude-code:me').stdout, 'Nothing was being followed.\n');
});

test('events prints a line for each change', async (t) => {
  const home = new Home();
  const { child, output } = home.start('events');
  t.after(() => child.kill());
  // Those from before its first look are no change.
  await until(() => new Codex(home).turn('Go.', 'All done.') && output.stdout.includes('\n'));
  assert.match(output.stdout, /^\d\d:\d\d:\d\dZ \w+ .* \(codex:\S+, shop\)/);
});

test('a watcher tells of what it skipped and of its health, and so does watch-ctl', async (t) => {
  const peer = new Claude(new Home()).turn('Go.', 'Done.');
  const { home, pin } = peer;
  home.json(`catch-up ${pin}`);
  peer.turn('More.', 'Done.');
  const { child, output } = home.start(`watch ${pin} --heartbeat-sec 0.1`);
  t.after(() => child.kill());
  await until(() => output.stdout.includes('heartbeat recordsBehind=0 healthy=true'));
  assert.ok(output.stdout.includes(`warning baseline-gap ${pin} skippedRange=2-3`));
  const { stdout } = home.run('watch-ctl status');
  assert.match(stdout, new RegExp(`^Watcher pid ${child.pid}: active, healthy, .*\\n {2}${pin} recordsBehind=0\\n$`));
});

test('each of these mistakes is named, with the exit code of its kind', () => {
  const { home, pin } = new Claude(new Home()).turn('Go.', 'Done.');
  const silent = new Claude(home).queue('dequeue');
  for (const [command, exit, message] of [
    ['usage --since 1d --until 3d', 1, /--since 1d is after --until 3d/],
    [`cost ${pin} --ratio 0.5`, 1, /--ratio 0.5 is below 1/],
    [`handoff prepare ${pin} --budget 5`, 1, /--budget 5 is too small/],
    [`handoff prepare ${silent.pin}`, 2, /Nothing has been said in/],
    [`follow ${pin} --as claude-code:me --max-wakes 2`, 1, /go with --wake/],
    ['search tax --in logs', 1, /--in has no place "logs"/],
    ['install --home . --home tmp', 1, /Only one --home/],
    [`output ${pin} seven`, 1, /seven is not a ref/],
    ['register nonsense at a.jsonl', 1, /is not of the form/],
    ['untag nothing', 2, /There is no tag "nothing"\.\nThere are none/],
    ['review nothing-like-it', 2, /Give an id from `list --all`/],
    [`turns ${pin} --before 1`, 0, /has no turns before that/],
    ['handoff list', 0, /There is no handoff for this project/],
  ]) {
    const { status, stdout, stderr } = home.run(command);
    assert.match(stdout + stderr, message);
    assert.equal(status, exit, command);
  }
});
