// Seeded properties of the readers, over every recording and over generated and damaged transcripts.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ClaudeTranscript, CodexTranscript } from '../support/corpus.mjs';
import { inOlderLayout } from '../support/older-layout.mjs';
import { fixture, Home, readJson } from '../support/home.mjs';
import { seeded } from '../support/random.mjs';
import { loadSource } from '../support/source.mjs';

const source = await loadSource('features/review/review.ts', 'target/resolve.ts', 'runtimes/runtime.ts');

const subjects = ['claude-code', 'codex', 'cursor'].flatMap((runtime) => {
  const home = new Home(runtime);
  return readJson(fixture(runtime, 'expected.json'))
    .filter(({ path }) => path.startsWith('.') && path.endsWith('.jsonl'))
    .map(({ scenario, sessionId, path }) => ({
      home,
      name: `${runtime} ${scenario}`,
      pin: `${runtime}:${sessionId}`,
      path: home.at(path),
    }));
});
for (const Writer of [ClaudeTranscript, CodexTranscript]) {
  const home = new Home();
  const { runtime, id, path } = new Writer(home.path, { seed: 5 }).growTo(600_000);
  subjects.push({ home, name: `${runtime} generated`, pin: `${runtime}:${id}`, path });
}
{
  const home = new Home();
  const { id, path } = new ClaudeTranscript(home.path, { seed: 6 }).growTo(600_000);
  home.write(path, inOlderLayout(readFileSync(path, 'utf8')));
  subjects.push({ home, name: 'claude-code older chat', pin: `claude-code:${id}`, path });
}
const logs = subjects.filter(({ pin }) => !pin.startsWith('cursor'));

const open = ({ home, pin }) => source.resolveTarget({ env: home.env, session: pin }, 'review').session;
const plain = (event) => {
  const onDemand = { text: event.text, at: event.at, spans: event.spans?.() };
  return JSON.parse(JSON.stringify({ ...event, ...onDemand, source: undefined, heldChars: undefined }));
};

function read(session, request) {
  const events = [];
  const result = session.runtime.read(session, { wants: {}, ...request, emit: (event) => events.push(plain(event)) });
  return { events, ...result };
}

/** Runs `check` while the subject's file is replaced, and puts the file back. */
async function withFile({ home, path }, check) {
  const bytes = readFileSync(path);
  try {
    await check(bytes, (content) => home.write(path, content));
  } finally {
    home.write(path, bytes);
  }
}

function cutsOf(bytes, random) {
  // Past the first line, which names the session. Half of the cuts fall at the end of a line.
  const from = bytes.indexOf(10) + 1;
  const anywhere = () => from + random(bytes.length - from + 1);
  const cuts = Array.from({ length: 24 }, (_, at) =>
    at % 2 ? anywhere() : Math.max(from, bytes.indexOf(10, anywhere()) + random(2)),
  );
  return [...cuts.sort((a, b) => a - b), bytes.length];
}

const DAMAGE = [
  (line, next) => line + next,
  (line, next, random) => line.slice(0, random(line.length)) + next,
  (line, next, random) => `${line.slice(0, random(line.length))}\n${next}`,
  (line, next) => `${line}\0\0\0\n\0\0\n\0${next}`,
  (line, next) => `${line}\r\n\n${next}`,
  (line, next) => `${line}\n{"type":"novelty"}\n[1]\n${next}`,
];

function damaged(bytes, random) {
  const lines = bytes.toString().split('\n');
  for (let count = 0; count < 6 && lines.length > 4; count++) {
    const at = 1 + random(lines.length - 3);
    lines.splice(at, 2, DAMAGE[random(DAMAGE.length)](lines[at], lines[at + 1], random));
  }
  return lines.join('\n');
}

for (const [seed, subject] of logs.entries()) {
  test(`skipping lines equals parsing them all: ${subject.name}`, () =>
    withFile(subject, (bytes, put) => {
      const random = seeded(seed);
      const session = open(subject);
      for (const content of [bytes, ...Array.from({ length: 4 }, () => damaged(bytes, random))]) {
        put(content);
        for (const wants of [{}, { tools: true }, { usage: true, turnTimes: true }]) {
          const [skipping, parsing] = [read(session, { wants }), read(session, { wants, parseAll: true })];
          // Only a line that is parsed can be found broken inside, and a skipped line holds nothing to lose.
          const found = ({ events }) => events.filter(({ kind }) => kind !== 'damage');
          assert.deepEqual(found(skipping), found(parsing));
          assert.deepEqual(skipping.position, parsing.position);
        }
      }
    }));

  test(`reading in chunks gives the events of reading whole: ${subject.name}`, () =>
    withFile(subject, (bytes, put) => {
      const random = seeded(seed);
      const session = open(subject);
      for (const wants of [{}, { tools: true, usage: true, turnTimes: true }]) {
        let [events, checkpoint, resumed] = [[], undefined, 0];
        for (const cut of cutsOf(bytes, random)) {
          put(bytes.subarray(0, cut));
          let step;
          try {
            step = read(session, { wants, checkpoint });
            events.push(...step.events);
            resumed += 1;
          } catch (error) {
            if (!(error instanceof source.NeedsHistory)) throw error;
            step = read(session, { wants });
            events = step.events;
          }
          checkpoint = JSON.parse(JSON.stringify(step.checkpoint));
        }
        assert.deepEqual(events, read(session, { wants }).events);
        assert.ok(resumed > 18, `only ${resumed} reads resumed`);
      }
    }));
}

for (const [seed, subject] of subjects.entries()) {
  test(`catching up in chunks delivers each message of a review once: ${subject.name}`, () =>
    withFile(subject, async (bytes, put) => {
      const options = { env: subject.home.env, session: subject.pin, as: subject.name, debounceSec: 0, full: true };
      const whole = await source.review(options);
      const digests = [];
      for (const cut of cutsOf(bytes, seeded(seed))) {
        put(bytes.subarray(0, cut));
        digests.push(await source.catchUp(options));
      }
      const said = ({ role, text }) => `${role}: ${text}`;
      const [due, got] = [whole.entries.map(said), digests.flatMap(({ entries }) => entries.map(said))];
      const wasRewound = digests.some(({ historyWithdrawn }) => historyWithdrawn);
      // Sorted, because a queued prompt is delivered when it is typed and reviewed where it took effect.
      assert.deepEqual(got.filter((text) => !wasRewound || due.includes(text)).sort(), due.sort());
      if (whole.schemaVersion === 1) assert.deepEqual(digests.at(-1).engagement, whole.engagement);
    }));
}

test('the recordings do exercise skipping', () => {
  for (const subject of logs.filter(({ name }) => name.endsWith('chat'))) {
    const session = open(subject);
    const { parse } = JSON;
    let parsed = 0;
    JSON.parse = (text) => ((parsed += 1), parse(text));
    const { nextIndex } = session.runtime.read(session, { wants: {}, emit() {} });
    JSON.parse = parse;
    assert.ok(parsed < nextIndex / 2, `${subject.name}: parsed ${parsed} of ${nextIndex}`);
  }
});
