// Seeded: the readers that look only for spend find what the whole decoders do, however a record is laid out.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ClaudeTranscript, CodexTranscript } from '../support/corpus.mjs';
import { fixture, Home, readJson } from '../support/home.mjs';
import { inOlderLayout } from '../support/older-layout.mjs';
import { seeded } from '../support/random.mjs';
import { loadSource } from '../support/source.mjs';

const source = await loadSource('target/resolve.ts', 'runtimes/runtime.ts');

const ROUNDS = 6;
const WHOLE = { usage: true, usageOnce: true, tools: true };
const SPEND = { ...WHOLE, onlySpend: true, resultOf: () => false };
const DECOY = { input_tokens: 7e8, output_tokens: 7e8, total_tokens: 14e8 };
const DECOY_MESSAGE = { content: [{ type: 'text' }], stop_reason: 'end_turn', stop_sequence: null, usage: DECOY };
const DECOY_RECORD = { message: DECOY_MESSAGE, requestId: 'req_1', type: 'assistant', uuid: 'a', timestamp: 'b' };

const subjects = ['claude-code', 'codex'].flatMap((runtime) => {
  const home = new Home(runtime);
  return readJson(fixture(runtime, 'expected.json'))
    .filter(({ path }) => path.startsWith('.') && path.endsWith('.jsonl'))
    .map(({ scenario, sessionId, path }) => ({ home, name: scenario, runtime, id: sessionId, path: home.at(path) }));
});
for (const [Writer, name, layOut = (text) => text] of [
  [ClaudeTranscript, 'generated'],
  [ClaudeTranscript, 'older', inOlderLayout],
  [CodexTranscript, 'generated'],
]) {
  const home = new Home();
  const { runtime, id, path } = new Writer(home.path, { seed: 5 }).growTo(600_000);
  home.write(path, layOut(readFileSync(path, 'utf8')));
  subjects.push({ home, name, runtime, id, path });
}

/** Each changes a record of the kind that it is about, and leaves the others as they are. */
const CHANGES = [
  (record) => onBlock(record, (block) => (block.text &&= `See ${JSON.stringify(DECOY_RECORD)}`)),
  (record) => onBlock(record, (block) => (block.input &&= DECOY_RECORD)),
  (record) => onBlock(record, (block) => (block.content &&= JSON.stringify(DECOY_RECORD))),
  (record) => onBlock(record, (block) => (block.name &&= 'Agent')),
  (record) => (record.toolUseResult &&= DECOY_RECORD),
  (record) => onReply(record, ({ content }) => content.push({ type: 'tool_use', id: 'c', name: 'Task', input: {} })),
  (record) => onReply(record, (message) => (message.model = 'modèle "注文"')),
  (record) => onReply(record, (message) => (message.model = '<synthetic>')),
  (record) => onReply(record, (message) => (message.diagnostics = { usage: DECOY })),
  (record) => onReply(record, ({ usage = {} }) => (usage.speed = 'fast')),
  (record) => onReply(record, ({ usage = {} }) => (usage.iterations = [{ ...usage, type: 'message' }])),
  (record) => onReply(record, ({ usage = {} }) => (usage.iterations = [DECOY, { ...usage, type: 'message' }])),
  (record) => onReply(record, ({ usage = {} }) => (usage.cache_creation = splitLifetimes('5m', '1h'))),
  (record) => onReply(record, ({ usage = {} }) => (usage.cache_creation = splitLifetimes('1h', '5m'))),
  (record) => onReply(record, ({ usage = {} }) => Object.assign(usage, { output_tokens: null })),
  (record) => onReply(record, () => (record.last = DECOY_RECORD)),
  (record) => onReply(record, () => (record.costUSD = 0.25)),
  (record) => onReply(record, () => (record.requestSessionId = 'another')),
  (record) => onReply(record, () => (record.forkedFrom = { sessionId: 'another', messageUuid: 'a' })),
  (record) => onReply(record, () => delete record.requestId),
  (record) => onReply(record, () => Object.assign(record, tellAsProgress(record))),
  (record) => onReply(record, () => wrapAsSubagentStep(record)),
  (record) => (record.isSidechain = record.type === 'assistant' || record.isSidechain),
  ({ payload = {} }) => (payload.name &&= 'spawn_agent'),
  ({ payload = {} }) => (payload.call_id &&= 'call_aZ'),
  ({ payload = {} }) => payload.usage && Object.assign(payload, { model: 'modèle', response_id: undefined }),
  ({ payload = {} }) => payload.info && (payload.info.model_context_window = null),
  ({ payload = {} }) => (payload.output &&= JSON.stringify({ type: 'token_usage_record', payload: { usage: DECOY } })),
];

function splitLifetimes(first, second) {
  return { [`ephemeral_${first}_input_tokens`]: 300, [`ephemeral_${second}_input_tokens`]: 7 };
}

function onReply({ type, message }, change) {
  if (type === 'assistant') change(message);
}

function onBlock({ message }, change) {
  if (Array.isArray(message?.content) && message.content[0]) change(message.content[0]);
}

function tellAsProgress(record) {
  const data = { message: { ...record }, type: 'agent_progress', agentId: 'a1' };
  return { type: 'progress', data, message: undefined };
}

/** In the client's own order of keys. */
function wrapAsSubagentStep(record) {
  const { parentUuid, isSidechain, message, requestId, uuid, timestamp } = record;
  const inner = { type: 'assistant', timestamp: '2026-01-01T00:00:00.000Z', message, requestId, uuid: 'inner' };
  const data = {
    message: inner,
    normalizedMessages: [],
    type: 'agent_progress',
    prompt: '"agentId":"a2"}',
    agentId: 'a1',
  };
  for (const key of Object.keys(record)) delete record[key];
  Object.assign(record, { parentUuid, isSidechain, type: 'progress', data, toolUseID: 'call', uuid, timestamp });
}

/** As JSON, with the keys of some objects in another order, or with spaces. */
function layOutOddly(value, random) {
  if (Array.isArray(value)) return `[${value.map((item) => layOutOddly(item, random))}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const space = random(6) === 0 ? ' ' : '';
  const fields = Object.entries(value)
    .filter(([, inner]) => inner !== undefined)
    .map(([key, inner]) => `${JSON.stringify(key)}:${space}${layOutOddly(inner, random)}`);
  for (let swaps = random(4) === 0 ? 3 : 0; swaps > 0; swaps--) fields.push(...fields.splice(random(fields.length), 1));
  return `{${fields.join(`,${space}`)}}`;
}

/** The first line names the session, and stays. */
function changeLines(text, change) {
  const [first, ...lines] = text.trim().split('\n');
  return `${[first, ...lines.map(change)].join('\n')}\n`;
}

function vary(text, random) {
  return changeLines(text, (line) => {
    const record = JSON.parse(line);
    if (random(3) === 0) CHANGES[random(CHANGES.length)](record);
    return random(3) === 0 ? layOutOddly(record, random) : JSON.stringify(record);
  });
}

/** Repeats lines, tears them, and fuses them with the next. */
function damage(text, random) {
  const [first, ...lines] = text.split(/(?<=\n)/);
  const harm = (line) => [line + line, line.trimEnd(), line.slice(0, random(line.length))][random(40)] ?? line;
  return first + lines.map(harm).join('');
}

function read({ home, runtime, id }, request) {
  const { session } = source.resolveTarget({ env: home.env, session: `${runtime}:${id}` }, 'review');
  const events = [];
  const { checkpoint, nextIndex } = session.runtime.read(session, { ...request, emit: (event) => events.push(event) });
  return { events, checkpoint, nextIndex };
}

/** Of each call, the first of its fullest records. */
function sumUp(events, { withTimes = false } = {}) {
  const calls = new Map();
  for (const { index: _index, at, ...usage } of events.filter(({ kind }) => kind === 'usage')) {
    const key = `${usage.callId} ${usage.inherited}`;
    if (!(calls.get(key)?.output >= usage.output)) calls.set(key, withTimes ? { ...usage, at } : usage);
  }
  const delegations = events.filter(({ toolClass }) => toolClass === 'delegate').map(({ at }) => at);
  return { calls, delegations };
}

for (const [seed, subject] of subjects.entries()) {
  const { home, name, runtime, path } = subject;
  const original = readFileSync(path, 'utf8');

  test(`reading only for spend gives the calls of the whole decoder: ${runtime} ${name}`, (t) => {
    t.after(() => home.write(path, original));
    const random = seeded(seed);
    const [quick, whole] = [SPEND, WHOLE].map((wants) => sumUp(read(subject, { wants }).events, { withTimes: true }));
    assert.deepEqual(quick, whole);
    for (let round = 0; round < ROUNDS; round++) {
      home.write(path, round % 2 ? damage(original, random) : vary(original, random));
      // With `usageOnce`, a call whose last record is lost would be missed by both decoders.
      const skipping = read(subject, { wants: { ...SPEND, usageOnce: false } });
      const parsing = read(subject, { wants: { ...WHOLE, usageOnce: false }, parseAll: true });
      assert.deepEqual(sumUp(skipping.events, { withTimes: true }), sumUp(parsing.events, { withTimes: true }));
      assert.equal(skipping.nextIndex, parsing.nextIndex);
    }
  });

  test(`reading for spend in parts gives the calls of reading whole: ${runtime} ${name}`, (t) => {
    t.after(() => home.write(path, original));
    const random = seeded(seed);
    const text = vary(original, random);
    const start = text.indexOf('\n') + 1;
    const cuts = Array.from({ length: 8 }, () => start + random(text.length - start)).sort((a, b) => a - b);
    let [events, checkpoint] = [[], undefined];
    for (const cut of [...cuts, text.length]) {
      home.write(path, text.slice(0, cut));
      let step;
      try {
        step = read(subject, { wants: SPEND, checkpoint });
      } catch (error) {
        if (!(error instanceof source.NeedsHistory)) throw error;
        [events, step] = [[], read(subject, { wants: SPEND })];
      }
      events.push(...step.events);
      checkpoint = JSON.parse(JSON.stringify(step.checkpoint));
    }
    const whole = read(subject, { wants: SPEND }).events;
    assert.deepEqual(sumUp(events, { withTimes: true }), sumUp(whole, { withTimes: true }));
  });
}

test('usage counts what the writer paid for, in a transcript that is large enough to be read on from where it was', () => {
  for (const Writer of [ClaudeTranscript, CodexTranscript]) {
    const home = new Home();
    const session = new Writer(home.path, { seed: 7 }).growTo(5e6);
    for (let round = 0; round < 2; round++) {
      session.turn({ reply: JSON.stringify(DECOY_RECORD) });
      assert.deepEqual(home.json('usage').total.usage, { ...session.usage, cacheWriteHour: 0 });
    }
  }
});

test('a count of spend parses little of a transcript', (t) => {
  for (const subject of subjects.slice(-3)) {
    const parse = t.mock.method(JSON, 'parse');
    const { nextIndex } = read(subject, { wants: SPEND });
    const parsed = parse.mock.callCount();
    parse.mock.restore();
    assert.ok(parsed < nextIndex / 2, `${subject.name}: parsed ${parsed} of ${nextIndex}`);
  }
});

test("nor the steps of a subagent in its parent's file", (t) => {
  const subject = subjects.at(-3);
  const original = readFileSync(subject.path, 'utf8');
  t.after(() => subject.home.write(subject.path, original));
  const wrap = (record) => (onReply(record, () => wrapAsSubagentStep(record)), JSON.stringify(record));
  subject.home.write(
    subject.path,
    changeLines(original, (line) => wrap(JSON.parse(line))),
  );
  const parse = t.mock.method(JSON, 'parse');
  const quick = sumUp(read(subject, { wants: SPEND }).events, { withTimes: true });
  assert.ok(parse.mock.callCount() < quick.calls.size / 4, `parsed ${parse.mock.callCount()}`);
  assert.deepEqual(quick, sumUp(read(subject, { wants: WHOLE }).events, { withTimes: true }));
});
