// Claude Code's live registry: a file for each running process.
import { dirname, join } from 'node:path';
import { namesIn, readObject, readText, statOf } from '../../io/files.ts';
import { asNumber, asString, asText, isCount, type JsonObject } from '../../io/json.ts';
import { isRunning, ownProcess } from '../../io/process.ts';
import type { LivenessTest, Presence, RunningSessions } from '../presence.ts';

/** `shell` is the prompt, with a command running in the background. */
const STATUSES = new Map<unknown, Presence['status']>([
  ['busy', 'busy'],
  ['idle', 'idle'],
  ['shell', 'idle'],
  ['waiting', 'waiting'],
]);

export function runningSessions(store: string, probe: LivenessTest): RunningSessions | undefined {
  const folder = join(dirname(store), 'sessions');
  if (!statOf(folder)?.isDirectory()) return undefined;
  const found: RunningSessions = { folder, presences: [], damaged: [] };
  // The `.key` files beside the entries are private.
  for (const name of namesIn(folder).filter((each) => /^\d+\.json$/.test(each))) {
    const entry = readObject(join(folder, name)) ?? {};
    const { pid, sessionId } = entry;
    if (!isCount(pid) || pid === 0 || typeof sessionId !== 'string') {
      found.damaged.push(join(folder, name));
      continue;
    }
    const status = STATUSES.get(entry.status);
    const waitingFor = status === 'waiting' ? asString(entry.waitingFor) : undefined;
    found.presences.push({
      sessionId,
      pid,
      isAlive: isAlive(pid, entry, probe),
      status,
      waitingFor,
      asks: status === 'waiting' && waitingFor !== 'dialog open',
      since: asNumber(entry.statusUpdatedAt) ?? asNumber(entry.updatedAt),
      name: asString(entry.name),
      cwd: asString(entry.cwd),
    });
  }
  return found;
}

/** SIGKILL leaves an entry behind, and its pid may since have gone to another process. */
function isAlive(pid: number, { pidDomain, procStart }: JsonObject, probe: LivenessTest): boolean | undefined {
  if (probe.isAlive) return probe.isAlive(pid);
  if (probe.isForeign) return undefined;
  const { domain } = ownProcess();
  const namespace = /pid:\[\d+\]$/.exec(asString(pidDomain) ?? '')?.[0];
  // Some versions give the start as `ps` prints it. A clock step shifts that, so only ticks can prove a reuse.
  const started = /^\d+$/.test(asText(procStart)) ? asText(procStart) : undefined;
  const running = isRunning({ pid, domain, started });
  if (namespace && !domain.endsWith(namespace)) return running && started ? true : undefined;
  if (!running || started) return running;
  const command = readText(`/proc/${pid}/cmdline`);
  return !command || procStart !== undefined || /claude|node|bun/i.test(command);
}
