import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { Home, SHOP } from '../../support/home.mjs';
import { Claude, Codex, WRITERS } from '../../support/sessions.mjs';

const SECRET = `ghp_${'aB3'.repeat(12)}`;

for (const Writer of WRITERS) {
  test(`${Writer.name}: goal is the first real ask and task the latest, however far back they are`, () => {
    const home = new Home();
    const peer = new Writer(home).turn('hi', 'Hello.').turn('Build a cart.', 'Built.').turn('Add tax.', 'Shall I?');
    for (let count = 0; count < 40; count++) peer.turn('Yes, go ahead!', 'filler '.repeat(3000));
    const shown = peer.turn('ok continue', 'Finished.').home.json(['show', peer.pin]);
    assert.deepEqual(
      [shown.goal, shown.task, shown.lastUserMessage, shown.lastAssistantMessage, shown.activity],
      ['Build a cart.', 'Add tax.', 'ok continue', 'Finished.', 'idle'],
    );
  });
}

test('calls pair with results by id, not by order', () => {
  const home = new Home();
  const peer = new Claude(home, { secondsAgo: 5 })
    .user('Check.')
    .call('Bash', { command: 'slow' })
    .call('Bash', { command: 'quick' });
  const shown = peer.result('Exit code 2', { failed: true }).home.json(['show', peer.pin]);
  assert.deepEqual([shown.activity, shown.pendingTools.map(({ text }) => text)], ['tool-running', ['Bash: slow']]);
  assert.deepEqual(
    shown.recentTools.map(({ status }) => status),
    ['pending', 'error'],
  );
});

test('recorded sessions show their question, branch, files and subagents', () => {
  const home = new Home('claude-code');
  const asking = home.json('show a6fe');
  assert.deepEqual(
    [asking.pendingQuestion, asking.branch],
    ['Which currency should be the default? (EUR | USD)', 'main'],
  );
  assert.deepEqual(
    home.json('show f95a').subagents.map(({ name }) => name),
    ['Count files'],
  );
  assert.ok(
    home.json('show a4750079').files.some(({ path, action }) => path === `${SHOP}/NOTES.md` && action === 'write'),
  );
  assert.deepEqual(
    new Home('codex').json('show 01a2ab7e-5bd6').subagents.map(({ id }) => id.slice(0, 19)),
    ['codex:01a2ab7e-5c4e'],
  );
  assert.equal(home.run('show a6fe --mode brief').stdout.trim().split('\n').length, 1);
});

async function summarised(answer, flags, env) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, key: request.headers['x-api-key'], body: JSON.stringify(await json(request)) });
    answer(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const home = new Home();
  const peer = new Codex(home).turn(`Deploy with ${SECRET}`, 'Deployed.');
  const address = `http://127.0.0.1:${server.address().port}`;
  const run = home.start(`show ${peer.pin} --mode summary --json ${flags}`, {
    env: { ANTHROPIC_BASE_URL: address, ANTHROPIC_API_KEY: 'dummy', ...env },
  });
  const shown = JSON.parse((await run.done).stdout);
  server.close();
  return { shown, requests };
}

const OPTED_IN = { SESSION_OBSERVER_SUMMARY_PROVIDER: 'anthropic' };
const answers = (response) => response.end(JSON.stringify({ content: [{ type: 'text', text: 'It deployed.' }] }));

test('a key alone sends nothing anywhere', async () => {
  const { shown, requests } = await summarised(answers, '');
  assert.deepEqual([shown.provider, requests], ['local', []]);
  assert.match(shown.summary, /Deploy with .*Deployed\./);
});

test('the hosted summary is sent masked text, even with --no-redact', async () => {
  const { shown, requests } = await summarised(answers, '--no-redact', OPTED_IN);
  assert.deepEqual(
    [shown.provider, shown.summary, requests[0].url, requests[0].key],
    ['anthropic', 'It deployed.', '/v1/messages', 'dummy'],
  );
  assert.ok(requests[0].body.includes('Deploy with') && !requests[0].body.includes(SECRET));
});

test('any failure of the provider gives the local summary, and says why', async () => {
  for (const answer of [
    (response) => response.writeHead(529).end(),
    (response) => response.end('<html>'),
    (response) => response.destroy(),
  ]) {
    const { shown } = await summarised(answer, '', OPTED_IN);
    assert.equal(shown.provider, 'local');
    assert.match(shown.warnings[0], /made locally, because/);
  }
});
