// Runs the built script, and the yardsticks that it is timed against.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, linkSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Home, SCRIPT } from '../support/home.mjs';
import { installed } from '../support/packages.mjs';

const tools = new Home();
const EMPTY = tools.write('empty.mjs', '');
// Not maxRSS, which a process inherits from its parent.
const PEAK = tools.write(
  'peak.cjs',
  `process.on('exit', () => require('fs').writeSync(3, /VmHWM:\\s+(\\d+)/.exec(require('fs').readFileSync('/proc/self/status', 'utf8'))[1]));`,
);
const NO_WASM = tools.write('no-wasm.cjs', 'delete globalThis.WebAssembly;');
const PARSER = join(import.meta.dirname, 'parse.mjs');

/** A run counts only if its output holds the `answer`. */
function timed([program, ...args], { env = tools.env, input, answer = '' } = {}) {
  const began = performance.now();
  const run = spawnSync(program, args, { env, input, maxBuffer: 1 << 28, stdio: Array(4).fill('pipe') });
  const ms = performance.now() - began;
  assert.ok(run.status === 0 && run.stdout.includes(String(answer)), `${program}: ${run.error ?? run.stderr}`);
  return { ms, megabytes: run.output[3] / 1024 };
}

/** `cold` starts with no state. Asking for `memory` adds to the time. */
export function runOurs(home, { args, cold, input, answer, memory, env, withoutWasm }) {
  if (cold) rmSync(home.state, { recursive: true, force: true });
  const preloads = [memory && PEAK, withoutWasm && NO_WASM].filter(Boolean).flatMap((file) => ['-r', file]);
  return timed([process.execPath, ...preloads, SCRIPT, ...args], { env: { ...home.env, ...env }, input, answer });
}

/** The same command, with Node's own compile cache in place of ours. */
export function runWithNodeCache(home, args) {
  const core = pathToFileURL(join(dirname(SCRIPT), 'core.mjs')).href;
  const script = tools.write(
    'node-cache.mjs',
    `import core from '${core}'; process.exitCode = (await core('${core}').cli().run(process.argv.slice(2))).exit;`,
  );
  return timed([process.execPath, script, ...args], { env: { ...home.env, NODE_COMPILE_CACHE: tools.at('compiled') } });
}

export const start = () => timed([process.execPath, EMPTY]);
export const parse = (path) => () => timed([process.execPath, PARSER, path]);
export const ripgrep = (text, folder) => () =>
  timed(['rg', '--hidden', '--no-ignore', '--ignore-case', '--files-with-matches', text, folder], { answer: '.jsonl' });

/** Its own binary, without the Node script that launches it, on a home that holds just that session. */
export function ccusage(home, { path, usage }) {
  const alone = new Home();
  const link = alone.path + path.slice(home.path.length);
  mkdirSync(dirname(link), { recursive: true });
  linkSync(path, link);
  const binary = ccusageBinary();
  return () => timed([binary, 'session', '--offline', '--json'], { env: alone.env, answer: usage.cacheRead });
}

export function ccusageDaily({ env }) {
  const binary = ccusageBinary();
  return () => timed([binary, 'daily', '--offline', '--json'], { env, answer: 'totalCost' });
}

function ccusageBinary() {
  const binary = `${installed('ccusage@20.0.24')}/node_modules/@ccusage/ccusage-${process.platform}-${process.arch}/bin/ccusage`;
  chmodSync(binary, 0o755);
  return binary;
}
