// Codex holds a lock file for each loaded thread. We only look: holding one, even for an instant, can fail a resume.
import { dirname, join } from 'node:path';
import { namesIn, readText, statOf } from '../../io/files.ts';
import { seesAllProcesses } from '../../io/process.ts';
import type { LivenessTest, RunningSessions } from '../presence.ts';

export function runningSessions(store: string, probe: LivenessTest): RunningSessions | undefined {
  const folder = join(dirname(store), 'thread-writer-locks');
  if (!statOf(folder)?.isDirectory()) return undefined;
  const names = namesIn(folder).filter((name) => name.endsWith('.lock'));
  const holders = probe.isForeign || names.length === 0 ? undefined : lockHolders();
  const isAlive = (holder: number | undefined) => {
    if (holder !== undefined) return probe.isAlive?.(holder) ?? true;
    // SIGKILL leaves the file behind, unlocked.
    return holders && seesAllProcesses() ? false : undefined;
  };
  const presences = names.map((name) => {
    const stats = statOf(join(folder, name));
    const pid = holders?.get(String(stats?.ino));
    return { sessionId: name.slice(0, -'.lock'.length), isAlive: isAlive(pid), pid, since: stats?.mtimeMs };
  });
  return { folder, presences, damaged: [] };
}

/** The pids that hold an `flock`, by inode. Linux only. */
function lockHolders(): Map<string, number> | undefined {
  const locks = readText('/proc/locks')?.matchAll(/^\d+: FLOCK +\w+ +WRITE +(\d+) +\w+:\w+:(\d+) /gm);
  return locks && new Map([...locks].map(([, pid, inode = '']) => [inode, Number(pid)]));
}
