import { print } from '../../commands/print.ts';
import type { Handler } from '../../surfaces/cli/bundle.ts';
import { direct, DIRECTIVES } from './control.ts';
import { watchStatus, type WatcherStatus } from './status.ts';

const directiveHandlers = DIRECTIVES.map((directive): [string, Handler] => [
  `watch-ctl ${directive}`,
  async (options) => print(options, await direct(directive, options), ({ message }) => [message]),
]);

export const watchControlHandlers: Record<string, Handler> = {
  'watch-ctl status': (options) =>
    print(options, watchStatus(options), (status) =>
      status.active ? status.watchers.flatMap(watcherLines) : [status.message],
    ),
  ...Object.fromEntries(directiveHandlers),
};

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
