// The edits, commands and model calls that a transcript holds in a form of its own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readEvents } from '../support/events.mjs';
import { Home, jsonl, SHOP } from '../support/home.mjs';
import { Claude, Codex, Cursor } from '../support/sessions.mjs';
import { loadSource } from '../support/source.mjs';

const { readChanges } = await loadSource('runtimes/opencode/changes.ts');

const logOf = (runtime, records) => ({ runtime, path: new Home().write('log.jsonl', jsonl(records)) });
const copilot = (...events) =>
  logOf(
    'copilot-cli',
    events.map(([type, data]) => ({ type, data })),
  );
/** The last reading of each call. */
const calls = (peer) => [
  ...new Map(readEvents(peer, 'usage', { usage: true }).map((each) => [each.callId, each])).values(),
];

test("pi: a codemode script's calls are seen, and one that did not finish has no result", () => {
  const bash = (id, status, error) => ({ id, name: 'bash', status, arguments: { command: 'make' }, error });
  const write = { id: 'w', name: 'write', status: 'ok', arguments: { path: 'a.js', content: 'x' } };
  const nestedCalls = {
    calls: [write, bash('a', 'ok'), bash('b', 'error', 'Command exited with code 2'), bash('c', 'unfinished')],
  };
  const peer = logOf('pi', [
    { type: 'message', message: { role: 'toolResult', toolCallId: 's', toolName: 'codemode', nestedCalls } },
  ]);
  assert.deepEqual(
    readEvents(peer, 'tool-call').map(({ command, files }) => command ?? files[0].path),
    ['a.js', 'make', 'make', 'make'],
  );
  assert.deepEqual(
    readEvents(peer, 'tool-result').flatMap(({ nested, callId, exitCode }) => (nested ? [[callId, exitCode]] : [])),
    [
      ['w', undefined],
      ['a', 0],
      ['b', 2],
    ],
  );
});

test('Copilot CLI: each call runs in the folder that the session was in at the time', () => {
  const run = [
    'assistant.message',
    { toolRequests: [{ toolCallId: 'c', name: 'bash', arguments: { command: 'ls' } }] },
  ];
  const peer = copilot(
    ['session.start', { context: { cwd: SHOP } }],
    run,
    ['session.context_changed', { cwd: '/b' }],
    run,
    ['session.resume', { context: { cwd: '/c' } }],
    run,
  );
  assert.deepEqual(
    readEvents(peer, 'tool-call').map(({ cwd }) => cwd),
    [SHOP, '/b', '/c'],
  );
});

test('Copilot CLI: a command that outlasts its call ends when its shell is read, not when that is used again', () => {
  const step = (toolCallId, name, content) => [
    ['assistant.message', { toolRequests: [{ toolCallId, name, arguments: { shellId: '4' } }] }],
    ['tool.execution_complete', { toolCallId, success: true, result: { content } }],
  ];
  const peer = copilot(
    ...step('run', 'bash', 'a\n<command with shellId: 4 is still running after 30 seconds.>'),
    ...step('poll', 'read_bash', 'b\n<shellId: 4 completed with exit code 2>'),
    ...step('next', 'bash', 'c\n<shellId: 4 completed with exit code 0>'),
  );
  const own = readEvents(peer, 'tool-result').filter(({ callId }) => callId === 'run');
  assert.deepEqual(
    own.map(({ output, exitCode }) => [output[0], exitCode]),
    [
      ['a', undefined],
      ['b', 2],
    ],
  );
});

test("Cursor: an edit's text comes from its call", () => {
  const use = (name, input) => ({ type: 'tool_use', name, input });
  const peer = new Cursor(new Home())
    .user('Edit.')
    .note(
      'Editing.',
      use('Write', { path: 'a', contents: 'one' }),
      use('StrReplace', { path: 'a', old_string: 'one', new_string: 'two' }),
      use('ApplyPatch', '*** Begin Patch\n*** Update File: a\n@@\n-two\n+three\n*** End Patch'),
      use('Write', { path: 'b' }),
    );
  assert.deepEqual(
    readEvents(peer, 'tool-call').map(({ content }) => content?.edits.map(({ removed, added }) => [removed, added])),
    [[[undefined, 'one']], [['one', 'two']], [['two\n', 'three\n']], undefined],
  );
});

test("OpenCode: a diff is exact once the call's own text shows its indentation", () => {
  const patch = '@@ -4,3 +4,3 @@\n if (a) {\n-\tb();\n+\tc();\n }\n';
  const restored = { hunks: '@@ -4,3 +4,3 @@\n \t\tif (a) {\n-\t\t\tb();\n+\t\t\tc();\n \t\t}\n', areHunksExact: true };
  const edited = (newString) => readChanges({ filediff: { patch } }, { newString }, '');
  const patched = (lines) =>
    readChanges(
      { files: [{ filePath: '/p/a.js', type: 'update', patch }] },
      { patchText: `*** Update File: a.js\n@@\n${lines}` },
      '',
    );
  assert.deepEqual(edited('(a) {\n\t\t\tc();'), [restored]);
  assert.deepEqual(patched('-\t\t\tb();\n+\t\t\tc();\n'), [{ path: '/p/a.js', ...restored }]);
  assert.deepEqual(edited('c();'), [{ hunks: patch }]);
  assert.deepEqual(edited('(a) {\n      c();'), [{ hunks: patch }]);
  assert.deepEqual(patched('+\t\t\tother();\n'), [{ path: '/p/a.js', hunks: patch }]);
});

test("Claude Code: a relay's one message id does not merge calls, nor do results split one", () => {
  const peer = new Claude(new Home());
  const say = (input_tokens, block = { type: 'tool_use', id: 't', name: 'Bash', input: {} }) => {
    const record = peer.block(block, 'tool_use', { input_tokens, output_tokens: 5 });
    record.message.id = 'relay';
    return peer.add(record);
  };
  peer.user('One.');
  for (const tokens of [100, 100, 200]) say(tokens).result('ok');
  peer.user('Two.');
  say(200, { type: 'text', text: 'Done.' });
  assert.deepEqual(
    calls(peer).map(({ input }) => input),
    [100, 200, 200],
  );
});

test('Codex: any tier but the standard one is passed on', () => {
  const peer = new Codex(new Home());
  for (const [at, tier] of ['default', 'fast', 'warp', null].entries())
    peer
      .line('turn_context', { service_tier: tier })
      .line('token_usage_record', { response_id: 'relay', usage: { input_tokens: at + 1 } });
  assert.deepEqual(
    calls(peer).map(({ tier }) => tier),
    [undefined, 'priority', 'warp', undefined],
  );
});

test('pi: the part of a cache write that is kept for an hour is told apart', () => {
  const message = { role: 'assistant', content: [], usage: { cacheWrite: 90, cacheWrite1h: 60 } };
  const [{ cacheWrite, cacheWriteHour }] = calls(logOf('pi', [{ type: 'message', message }]));
  assert.deepEqual([cacheWrite, cacheWriteHour], [90, 60]);
});

test("Copilot CLI: a compaction's cache writes are taken from its bill", () => {
  const copilotUsage = {
    tokenDetails: [
      { tokenType: 'input', tokenCount: 2 },
      { tokenType: 'cache_write', tokenCount: 88 },
    ],
  };
  const compactionTokensUsed = {
    inputTokens: 100,
    outputTokens: 5,
    cacheReadTokens: 10,
    cacheWriteTokens: 0,
    copilotUsage,
  };
  const [{ input, cacheRead, cacheWrite }] = calls(copilot(['session.compaction_complete', { compactionTokensUsed }]));
  assert.deepEqual([input, cacheRead, cacheWrite], [2, 10, 88]);
});

test('Copilot CLI: calls are partial until the totals at exit replace them', () => {
  const reply = ['assistant.message', { content: 'Hi', model: 'm', outputTokens: 10 }];
  const compaction = ['session.compaction_complete', { compactionTokensUsed: { inputTokens: 50, outputTokens: 5 } }];
  const exit = [
    'session.shutdown',
    { modelMetrics: { m: { requests: { count: 2 }, usage: { inputTokens: 900, outputTokens: 20 } } } },
  ];
  const read = (...events) =>
    calls(copilot(...events)).map(
      ({ input, output, isOutputPartial }) => `${input} ${output}${isOutputPartial ? ' partial' : ''}`,
    );
  assert.deepEqual(read(reply, compaction, reply), ['50 5', '0 20 partial']);
  assert.deepEqual(read(reply, compaction, reply, exit), ['50 5', '900 20']);
  assert.deepEqual(read(reply, reply, exit, reply), ['900 20', '0 10 partial']);
});
