// Times commands against a yardstick in the same run, so that the ratios hold on a noisy machine.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { ClaudeTranscript, CodexTranscript } from '../support/corpus.mjs';
import { SCRIPT } from '../support/home.mjs';
import { median } from './statistics.mjs';

const RUNS = Number(process.env.RUNS ?? 15);

const PARSE_EVERYTHING = `
  import fs from 'node:fs';
  const root = process.argv[2];
  const files = root.endsWith('.jsonl') ? [root] : fs.readdirSync(root, { recursive: true }).filter((f) => f.endsWith('.jsonl')).map((f) => root + '/' + f);
  const buffer = Buffer.allocUnsafe(4 << 20);
  for (const file of files) {
    const fd = fs.openSync(file);
    for (let kept = 0, read; (read = fs.readSync(fd, buffer, kept, buffer.length - kept)); ) {
      const bytes = buffer.subarray(0, kept + read);
      let from = 0;
      for (let end; (end = bytes.indexOf(10, from)) >= 0; from = end + 1) JSON.parse(bytes.toString('utf8', from, end));
      kept = bytes.copy(buffer, 0, from);
    }
    fs.closeSync(fd);
  }`;

export function commandWorkloads(home) {
  const empty = home.write('empty.mjs', '');
  const parser = home.write('parse.mjs', PARSE_EVERYTHING);
  const peak = home.write(
    'peak.cjs',
    `process.on('exit', () => require('fs').writeSync(3, String(process.resourceUsage().maxRSS)));`,
  );

  function time(args, input) {
    const began = performance.now();
    const stdio = Array(4).fill('pipe');
    const run = spawnSync(process.execPath, args, {
      env: home.env,
      input,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
      stdio,
    });
    return { ...run, ms: performance.now() - began };
  }

  /** `cold` starts each run with no state. `grows` gains a turn before each. A run counts only if it holds the `answer`. */
  function workload({ args, input, cold, grows, parse, answer }) {
    const once = (nodeFlags = []) => {
      if (cold) rmSync(home.state, { recursive: true, force: true });
      grows?.turn({ steps: 3 });
      const run = time([...nodeFlags, SCRIPT, ...args], input);
      assert.ok(run.status === 0 && run.stdout.includes(answer()), `wrong answer: ${run.stderr}`);
      return run;
    };
    return () => {
      once();
      const pairs = Array.from({ length: RUNS }, () => [once().ms, time(parse ? [parser, parse] : [empty]).ms]);
      const ratio = median(pairs.map(([ms, base]) => ms / base)).toFixed(2);
      const megabytes = (once(['-r', peak]).output[3] / 1024).toFixed(0);
      return `${median(pairs.map(([ms]) => ms)).toFixed(0)} ms, ${ratio} x ${parse ? 'parse' : 'start'}, ${megabytes} MB`;
    };
  }

  const lastWords = (session) => () => session.messages.at(-1).text.slice(0, 40);
  const workloads = {};
  for (const [seed, Writer] of [ClaudeTranscript, CodexTranscript].entries()) {
    const big = new Writer(home.path, { seed: 71 + 10 * seed, cwd: `/home/dev/big-${seed}` }).growTo(100e6);
    const [pin, answer] = [`--session=${big.runtime}:${big.id}`, lastWords(big)];
    workloads[`review-100mb-${big.runtime}`] = workload({ args: ['review', pin], cold: true, parse: big.path, answer });
    workloads[`catch-up-100mb-${big.runtime}`] = workload({ args: ['catch-up', pin], grows: big, answer });
    workloads[`cost-100mb-${big.runtime}`] = workload({
      args: ['cost', pin, '--json'],
      cold: true,
      parse: big.path,
      answer: () => big.usage.cacheRead,
    });
    const input = JSON.stringify({ session_id: big.id, transcript_path: big.path });
    workloads['statusline-100mb'] ??= workload({ args: ['statusline'], input, grows: big, answer: () => 'a call' });
    workloads[`show-100mb-${big.runtime}`] = workload({ args: ['show', pin, '--json'], grows: big, answer });
  }
  const usual = new CodexTranscript(home.path, { seed: 91, start: Date.now() - 60_000 }).growTo(1e6);
  usual.turn({ reply: 'The quokka migration is finished.' });
  const prompt = JSON.stringify({ hook_event_name: 'UserPromptSubmit', session_id: 'nobody' });
  return {
    ...workloads,
    'review-among-5000': workload({ args: ['review', '--cwd', usual.cwd], cold: true, answer: lastWords(usual) }),
    'list-5000': workload({ args: ['list', '--json'], grows: usual, answer: () => usual.id }),
    'list-5000-first': workload({ args: ['list', '--json'], cold: true, answer: () => usual.id }),
    'search-5000': workload({
      args: ['search', 'Quokka', '--all-projects'],
      cold: true,
      parse: home.path,
      answer: () => usual.id,
    }),
    'hook-quiet': workload({ args: ['hook', '--host', 'claude-code'], input: prompt, answer: () => '' }),
  };
}
