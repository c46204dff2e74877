import { watchStatus, type WatcherStatus } from './status.ts';

export function watchersLines(status: ReturnType<typeof watchStatus>): string[] {
  return status.active ? status.watchers.flatMap(watcherLines) : [status.message];
}

function watcherLines(watcher: WatcherStatus): string[] {
  const { pid, reader, cwd, paused, healthy, healthReasons, eventCount, targets } = watcher;
  const health = healthy ? 'healthy' : `unhealthy (${healthReasons.join(', ')})`;
  return [
    `Watcher pid ${pid}: ${paused ? 'paused' : 'active'}, ${health}, reader=${reader} deltaEvents=${eventCount} cwd=${cwd}`,
    ...targets.map(
      ({ key, recordsBehind, error }) => `  ${key} recordsBehind=${recordsBehind}${error ? ` ${error}` : ''}`,
    ),
    ...(targets.length === 0 ? ['  waiting for a session'] : []),
  ];
}
