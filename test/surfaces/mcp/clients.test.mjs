// What depends on the client: its roots, its revision of the protocol, and its cancelling.
import assert from 'node:assert/strict';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Home, jsonl, SHOP, texts, until } from '../../support/home.mjs';
import { request } from '../../support/mcp.mjs';
import { Claude } from '../../support/sessions.mjs';

const META = 'io.modelcontextprotocol/';
const stateless = (capabilities) => ({
  [`${META}protocolVersion`]: '2026-07-28',
  [`${META}clientCapabilities`]: capabilities,
});
const review = (id, more) => request(id, 'tools/call', { name: 'review_session', arguments: {}, ...more });
const rootsOf = (...folders) => ({ roots: folders.map((folder) => ({ uri: `file://${folder}` })) });

/** Started in the home folder, with a session there and one in the shop. */
function server(t, env) {
  const home = new Home();
  const peer = new Claude(home).turn('Add tax', 'Added.');
  new Claude(home, { cwd: home.path, secondsAgo: 5 }).turn('Tidy my notes', 'Tidied.');
  const running = home.start('mcp', { allProjects: true, env: env?.(home) });
  t.after(() => running.child.kill('SIGKILL'));
  let count = 0;
  const send = (message) => running.child.stdin.write(typeof message === 'string' ? message : jsonl([message]));
  return { home, peer, send, ask: (message) => (send(message), running.next(undefined, ++count)) };
}

test("a server in the home folder takes the client's one root, and asks which of several", async (t) => {
  const { ask } = server(t);
  await ask(request(0, 'initialize', { protocolVersion: '2025-11-25', capabilities: { roots: {} } }));
  const answered = async (roots) => {
    const { id, method } = await ask(review(1));
    assert.equal(method, 'roots/list');
    return (await ask({ jsonrpc: '2.0', id, result: roots })).result.structuredContent;
  };
  assert.deepEqual(texts(await answered(rootsOf(SHOP))), ['Add tax', 'Added.']);
  assert.match((await answered(rootsOf(SHOP, '/c%3A/my%20work'))).hint, /one of \/home\/dev\/shop, c:\/my work/);
});

test('without a handshake, the roots come with a second call', async (t) => {
  const { ask } = server(t);
  const _meta = stateless({ roots: {} });
  const { result } = await ask(review(1, { _meta }));
  assert.deepEqual([result.resultType, result.inputRequests], ['input_required', { roots: { method: 'roots/list' } }]);
  const again = await ask(review(2, { _meta, inputResponses: { roots: rootsOf(SHOP) } }));
  assert.deepEqual(texts(again.result.structuredContent), ['Add tax', 'Added.']);
  assert.equal('id' in (await ask('{\n')), false);
});

test('without roots it asks for cwd, unless the call says what it is about', async (t) => {
  const { ask, peer } = server(t);
  assert.equal((await ask(review(1))).result.structuredContent.code, 'NO_PROJECT');
  for (const given of [{ cwd: SHOP }, { session: peer.pin }])
    assert.deepEqual(texts((await ask(review(1, { arguments: given }))).result.structuredContent), [
      'Add tax',
      'Added.',
    ]);
  assert.equal((await ask(review(1, { name: 'list_sessions' }))).result.isError, undefined);
});

test('a batch is answered as one, in the revision that has batches', async (t) => {
  const { ask } = server(t);
  const batch = [
    request(1, 'ping'),
    { jsonrpc: '2.0', method: 'notifications/initialized' },
    7,
    review(2, { arguments: { cwd: SHOP } }),
  ];
  await ask(request(0, 'initialize', { protocolVersion: '2025-03-26' }));
  assert.deepEqual(
    (await ask(batch)).map(({ id, error }) => [id, error?.code]),
    [
      [1, undefined],
      [null, -32600],
      [2, undefined],
    ],
  );
  await ask(request(0, 'initialize', { protocolVersion: '2025-06-18' }));
  assert.equal((await ask(batch)).error.code, -32600);
});

test('cancelling ends the agent that writes a handoff, and nothing is saved', async (t) => {
  const { home, peer, send, ask } = server(t, ({ path }) => ({ PATH: `${path}/bin` }));
  chmodSync(home.write('bin/claude', '#!/bin/sh\necho $$ > "$HOME/pid"\nexec /bin/sleep 60\n'), 0o755);
  send(review(1, { name: 'prepare_handoff', arguments: { session: peer.pin, writer: 'agent' } }));
  const pid = await until(() => existsSync(home.at('pid')) && Number(readFileSync(home.at('pid'))));
  send({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } });
  await until(() => home.shell(`kill -0 ${pid}`).status !== 0);
  assert.equal((await ask(request(2, 'ping'))).id, 2);
  assert.deepEqual(home.json('handoff list').handoffs, []);
});
