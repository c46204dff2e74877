import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chat, CLIENTS, run } from './chat-rig.mjs';
import { install, observer, OBSERVER, until, write } from './rig.mjs';

const RESUME = { 'gemini-cli': ['--resume', 'latest'], 'copilot-cli': ['--continue'] };

install();
chat.on('Peer job', ['Peer job done.']);
await run(CLIENTS.pi.words('Peer job'));
const { token } = observer('handoff prepare --runtime pi --next-task Continue');

function peerSays(prompt, reply, ...before) {
  chat.on(prompt, ...before, [reply]);
  return run([...CLIENTS.pi.words(prompt), '--continue']);
}

for (const [runtime, resume] of Object.entries(RESUME)) {
  const { words, shell } = CLIENTS[runtime];
  const says = (prompt, more, ...replies) => (chat.on(prompt, ...replies), run([...words(prompt), ...more]));

  test(`${runtime} is told of a handoff, gets a peer's news with its next prompt, and is woken`, async () => {
    await says(`Follow, ${runtime}`, [], [shell(`${OBSERVER} follow --runtime pi`)], ['Following.']);
    await chat.hears(`Follow, ${runtime}`, token);
    const { id } = observer(`list --all --runtime ${runtime}`).sessions[0];
    await peerSays(`News for ${runtime}`, `ALDER-${runtime}`);
    await says(`Carry on, ${runtime}`, resume, ['Carrying on.']);
    assert.match(await chat.hears(`Carry on, ${runtime}`, `ALDER-${runtime}`), /session_observer_news/);

    const peer = peerSays(`Slow job for ${runtime}`, `BIRCH-${runtime}`, [
      CLIENTS.pi.shell(`until [ -e /tmp/${runtime} ]; do sleep 0.1; done`),
    ]);
    await chat.hears(`Slow job for ${runtime}`);
    chat.on(`BIRCH-${runtime}`, ['Woken.']);
    const follower = says(
      `Wait, ${runtime}`,
      resume,
      [shell(`${OBSERVER} follow --runtime pi --wake`)],
      ['Stopping now.'],
    );
    const typed = () =>
      observer(`review ${id}`)
        .entries.filter(({ origin }) => origin !== 'automatic-control')
        .map(({ text }) => text);
    await until(() => typed().includes('Stopping now.'));
    write(`/tmp/${runtime}`, '');
    await Promise.all([peer, follower]);
    assert.deepEqual(typed(), [
      `Follow, ${runtime}`,
      'Following.',
      `Carry on, ${runtime}`,
      'Carrying on.',
      `Wait, ${runtime}`,
      'Stopping now.',
      'Woken.',
    ]);
  });
}
