// A made-up secret that a reply or a title repeats, with nothing around it to say what it is.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { events } from '../../../scripts/index.mjs';
import { Home, SHOP } from '../../support/home.mjs';
import { Claude, ClaudeSubagent, Codex } from '../../support/sessions.mjs';

const SECRET = 'k9Xq2mVt7LpZw4Rb';
const PROMPT = `Connect with DB_PASSWORD=${SECRET}`;

function startTitledEdit(home) {
  const session = new Claude(home, { secondsAgo: 0 }).user(PROMPT);
  session.add({ type: 'ai-title', aiTitle: `Log in with ${SECRET}` });
  return session.call('Write', { file_path: `${SHOP}/a.js` });
}

test('an event masks it, unless asked not to', async () => {
  for (const noRedact of [false, true]) {
    const home = new Home();
    const peer = new Codex(home, { secondsAgo: 0 }).user(PROMPT);
    const stream = events({ home: home.path, env: home.env, kinds: ['idle'], noRedact });
    peer.reply(`I used ${SECRET} there.`);
    assert.equal((await stream.next()).value.detail, `I used ${noRedact ? SECRET : '[REDACTED]'} there.`);
    await stream.return();
  }
});

test('an overlap masks it in the names of both sessions', async () => {
  const home = new Home();
  const first = startTitledEdit(home);
  const stream = events({ home: home.path, env: home.env, kinds: ['overlap'] });
  new Claude(home, { secondsAgo: 0 }).user('Edit.').call('Write', { file_path: `${SHOP}/a.js` });
  const { detail } = (await stream.next()).value;
  assert.equal(detail, `${SHOP}/a.js is also being changed by Log in with [REDACTED] (${first.pin})`);
  startTitledEdit(home);
  assert.equal((await stream.next()).value.name, 'Log in with [REDACTED]');
  await stream.return();
});

test('check masks it in the name of a session that writes or has reserved a file', () => {
  const home = new Home();
  const { pin } = startTitledEdit(home);
  home.json(`reserve b.js --as ${pin}`);
  const { files } = home.json('check a.js b.js', { exit: 5 });
  const names = files.flatMap(({ conflicts }) => conflicts.map(({ name }) => name));
  assert.deepEqual(names, ['Log in with [REDACTED]', 'Log in with [REDACTED]']);
});

test("show masks it in a subagent's last words", () => {
  const parent = new Claude(new Home()).user('Delegate.').call('Agent', {}).result('Launched.').reply('It runs.');
  new ClaudeSubagent(parent, 'a1').user(PROMPT, {}).reply(`I used ${SECRET} there.`);
  assert.equal(parent.home.json(`show ${parent.pin}`).subagents[0].detail, 'I used [REDACTED] there.');
});
