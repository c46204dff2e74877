import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ClaudeTranscript, CodexTranscript } from '../support/corpus.mjs';
import { Home } from '../support/home.mjs';
import { loadSource } from '../support/source.mjs';

const { resolveTarget } = await loadSource('target/resolve.ts');

function eventsOf(home, selector, kind) {
  const { session } = resolveTarget({ env: home.env, selector }, 'review');
  const events = [];
  session.runtime.read(session, { wants: { tools: true, usage: true }, emit: (event) => events.push(event) });
  return events.filter((event) => event.kind === kind);
}

for (const Writer of [ClaudeTranscript, CodexTranscript]) {
  test(`${Writer.name}: usage adds up to what was billed, once for each call`, () => {
    const home = new Home();
    const { id, usage } = new Writer(home.path).growTo(300_000);
    const calls = [...new Map(eventsOf(home, id, 'usage').map((call) => [call.callId, call])).values()];
    const sum = (field) => calls.reduce((total, call) => total + call[field], 0);
    assert.deepEqual(
      {
        calls: calls.length,
        input: sum('input'),
        output: sum('output'),
        cacheRead: sum('cacheRead'),
        cacheWrite: sum('cacheWrite'),
      },
      usage,
    );
  });
}

test("a fork's copied calls are marked as inherited", () => {
  for (const [runtime, id] of [
    ['claude-code', 'e52e0540'],
    ['codex', '01a2ab7d-9b41'],
  ]) {
    const inherited = eventsOf(new Home(runtime), id, 'usage').map((call) => call.inherited);
    assert.deepEqual([inherited[0], inherited.at(-1), inherited.filter((is) => !is).length], [true, false, 1]);
  }
});

test('tool calls are classed, with their files and commands', () => {
  const uses = (runtime, id) =>
    eventsOf(new Home(runtime), id, 'tool-call').map(({ toolClass, files, command }) =>
      [toolClass, command, ...files.map(({ action, path }) => `${action}:${path}`)].filter(Boolean).join(' '),
    );
  assert.deepEqual(uses('claude-code', 'a4750079').slice(1, 4), [
    'read read:/home/dev/shop/src/tax.js',
    'shell ls',
    'write write:/home/dev/shop/cart.js',
  ]);
  assert.deepEqual(uses('codex', '01a2ab7c-b8e5').slice(2, 6), [
    'other',
    'write write:/home/dev/shop/src/sum.js',
    'other',
    'shell echo FAIL-$((6*7))-REED >&2; exit 1',
  ]);
  assert.deepEqual(uses('codex', '01a2ab7b-d514').at(-1), 'write write:src/sum.js');
  assert.deepEqual(uses('cursor', 'cd613e30').slice(0, 2), [
    'read read:/home/dev/shop/src/cart.js',
    'shell cat notes/TOOL-ARG.log',
  ]);
});
