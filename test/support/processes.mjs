// Real processes that stand in for running clients. Linux only.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readlinkSync } from 'node:fs';
import { after } from 'node:test';

export const skipOffLinux = process.platform !== 'linux' && 'needs /proc';

const children = [];
after(() => children.forEach((child) => child.kill('SIGKILL')));

async function started(program, args) {
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  children.push(child);
  await once(child.stdout, 'data');
  return { pid: child.pid, kill: () => (child.kill('SIGKILL'), once(child, 'exit')) };
}

/** Writes `entry` to Claude Code's registry as that of a process that really runs. */
export async function runningClaude(home, entry) {
  const { pid, kill } = await started('sh', ['-c', 'echo; read line']);
  const procStart = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ')[19];
  const pidDomain = `linux:0123456789abcdef0123456789abcdef:${readlinkSync('/proc/self/ns/pid')}`;
  const update = (fields) =>
    home.write(`.claude/sessions/${pid}.json`, JSON.stringify({ ...entry, pid, procStart, pidDomain, ...fields }));
  update();
  return { pid, kill, update };
}

/** Holds a thread's writer lock, as Codex does. */
export function runningCodex(home, id, codexHome = '.codex') {
  const lock = home.write(`${codexHome}/thread-writer-locks/${id}.lock`, '');
  return started('flock', ['--no-fork', lock, 'sh', '-c', 'echo; read line']);
}
