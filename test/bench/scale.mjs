// Peak memory at the largest sizes, and the time beside that for a tenth of the input. Needs 8 GB of temporary space.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { Home } from '../support/home.mjs';
import { LARGE_SESSIONS, LAST_PROMPT } from '../support/large-sessions.mjs';
import { median } from './statistics.mjs';
import { bigSession, crowdedHome, lastWords, NEEDLE, pinOf, WRITERS } from './stores.mjs';
import { runOurs } from './timing.mjs';

/** `generate(size)` gives a home, and each command's arguments and answer. */
const workload = (size, generate) => () => {
  const [tenth, whole] = [size / 10, size].map((each) => {
    const { home, commands } = generate(each);
    // Or the first runs would compete with the writing of the files.
    spawnSync('sync');
    const results = Object.entries(commands).map(([name, [args, answer]]) => {
      const runs = Array.from({ length: 3 }, () => runOurs(home, { args, answer, cold: true, memory: true }));
      return { name, ms: median(runs.map(({ ms }) => ms)), megabytes: Math.max(...runs.map((run) => run.megabytes)) };
    });
    rmSync(home.path, { recursive: true });
    return results;
  });
  const lineOf = ({ name, ms, megabytes }, at) =>
    `\n  ${name.padEnd(30)} ${ms.toFixed(0)} ms, ${(ms / tenth[at].ms).toFixed(1)} x a tenth, ${megabytes.toFixed(0)} MB`;
  return whole.map(lineOf).join('');
};

function commandsOn(home, session) {
  const [pin, words] = [pinOf(session), lastWords(session.turn({ reply: `The ${NEEDLE} is fed.` }))];
  const commands = {
    review: [['review', pin], words],
    'review --debug': [['review', pin, '--debug'], words],
    show: [['show', pin], words],
    turns: [['turns', pin], words],
    audit: [['audit', pin], 'checks'],
    diff: [['diff', pin], session.id],
    cost: [['cost', pin, '--json'], session.usage.cacheRead],
    search: [['search', NEEDLE, pin], session.id],
    handoff: [['handoff', 'prepare', pin, '--json'], words],
  };
  return { home, commands };
}

const longTranscript = (runtime) => (bytes) => {
  const home = new Home();
  return commandsOn(home, bigSession(home, runtime, bytes));
};

const longLine = (runtime) => (bytes) => {
  const home = new Home();
  const session = bigSession(home, runtime, 1e5);
  // Claude Code writes a result twice on its line.
  const output = 'a line of "output"\n'.repeat(bytes / (runtime === 'codex' ? 22 : 44));
  return commandsOn(home, session.begin('Print the log.').step(undefined, { output }).finish('Printed.').flush());
};

const largeSession = (runtime) => () => {
  const home = new Home();
  home.age(LARGE_SESSIONS[runtime](home, 200e6), 60);
  const args = ['catch-up', `${runtime}:large`];
  const runs = [{ answer: LAST_PROMPT, cold: true }, { answer: 'No new messages' }].map((run) =>
    runOurs(home, { args, memory: true, ...run }),
  );
  rmSync(home.path, { recursive: true });
  return runs
    .map(({ ms, megabytes }) => `${ms.toFixed(0)} ms, ${megabytes.toFixed(0)} MB`)
    .join(', and with nothing new ');
};

function manySessions(count) {
  const { home, usual } = crowdedHome(count);
  const commands = {
    find: [['review', '--cwd', usual.cwd], lastWords(usual)],
    list: [['list', '--json'], usual.id],
    'list --all --json': [['list', '--all', '--json'], usual.id],
    search: [['search', NEEDLE, '--all-projects'], usual.id],
    usage: [['usage', '--json'], 'spendUsd'],
  };
  return { home, commands };
}

export const scaleWorkloads = {
  ...Object.fromEntries(
    Object.keys(LARGE_SESSIONS).map((runtime) => [`scale-200MB-${runtime}`, largeSession(runtime)]),
  ),
  ...Object.fromEntries(
    Object.keys(WRITERS).flatMap((runtime) => [
      [`scale-1gb-${runtime}`, workload(1e9, longTranscript(runtime))],
      [`scale-80mb-line-${runtime}`, workload(80e6, longLine(runtime))],
    ]),
  ),
  'scale-50000-sessions': workload(50_000, manySessions),
};
