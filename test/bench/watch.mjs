// Measures a watcher with default flags. CPU time and memory come from /proc, so this needs Linux.
import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { ClaudeTranscript, CodexTranscript } from '../support/corpus.mjs';
import { SCRIPT } from '../support/home.mjs';
import { median, percentile } from './statistics.mjs';
import { mainStore } from './stores.mjs';

const IDLE_SEC = 120;
const DELTAS = 10_000;

const cpuMs = (pid) =>
  readdirSync(`/proc/${pid}/task`).reduce(
    (sum, task) => sum + parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8')) / 1e6,
    0,
  );
const megabytes = (pid) => (/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024).toFixed(0);

async function withWatcher(Writer, seed, use) {
  const { home } = mainStore();
  const session = new Writer(home.path, { seed, cwd: `/home/dev/watched-${seed}`, start: Date.now() - 60_000 }).growTo(
    1e6,
  );
  const child = spawn(process.execPath, home.argv(['watch', '--json', '--cwd', session.cwd]), { env: home.env });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  let turns = 0;
  /** Appends a finished turn, and gives the ms from the start of the write to its arrival. */
  async function roundTrip() {
    const reply = `Reply number ${++turns}.`;
    session.begin('Go on.').step().finish(reply);
    const began = performance.now();
    session.flush();
    while (!(await lines.next()).value.includes(reply));
    return performance.now() - began;
  }
  await lines.next();
  try {
    return await use(child.pid, roundTrip);
  } finally {
    child.kill();
  }
}

async function latency(_pid, roundTrip) {
  const times = [];
  for (let run = 0; run < 50; run++) {
    await sleep(100 + Math.random() * 200);
    times.push(await roundTrip());
  }
  return `median ${median(times).toFixed(1)} ms, 95th percentile ${percentile(times, 0.95).toFixed(1)} ms`;
}

async function idle(pid) {
  await sleep(10_000);
  const before = cpuMs(pid);
  await sleep(IDLE_SEC * 1000);
  return `${((cpuMs(pid) - before) / IDLE_SEC / 10).toFixed(2)}% of a core over ${IDLE_SEC} s`;
}

async function memory(pid, roundTrip) {
  const sizes = [];
  for (let delta = 1; delta <= DELTAS; delta++) {
    await roundTrip();
    if (delta % 1000 === 0) sizes.push(megabytes(pid));
  }
  return `${sizes.join(', ')} MB after each 1,000 deltas`;
}

/** `script` gives the command a terminal. */
async function idleCommand(args) {
  const { home } = mainStore();
  const line = `echo $$ > ${home.at('pid')}; exec ${process.execPath} ${SCRIPT} ${args}`;
  const child = spawn('script', ['-qc', line, '/dev/null'], {
    env: { ...home.env, TERM: 'xterm' },
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  await sleep(2000);
  const pid = Number(readFileSync(home.at('pid'), 'utf8'));
  try {
    return await idle(pid);
  } finally {
    process.kill(pid);
    child.kill();
  }
}

export const watchWorkloads = {
  'watch-idle-events': () => idleCommand('events'),
  'watch-idle-ui': () => idleCommand('ui'),
  'watch-latency-claude-code': () => withWatcher(ClaudeTranscript, 101, latency),
  'watch-latency-codex': () => withWatcher(CodexTranscript, 102, latency),
  'watch-idle': () => withWatcher(CodexTranscript, 103, idle),
  'watch-memory': () => withWatcher(ClaudeTranscript, 104, memory),
};
