import type { Options } from '../../commands/common-flags.ts';
import { print } from '../../commands/print.ts';
import { ownProcess } from '../../io/process.ts';
import { removeDashboard, saveDashboard } from '../../state/dashboards.ts';
import { createRequest } from '../../target/request.ts';
import type { Handler } from '../cli/bundle.ts';
import { commandOf, dashboardStatus, openInBrowser, startDashboard, stopDashboard } from './control.ts';
import { demoSource, replaySource } from './replay.ts';
import { serve } from './server.ts';
import { liveSource, type DashboardSource } from './source.ts';
import { startedLines, statusLines, stoppedLines } from './text.ts';

export const dashboardHandlers: Record<string, Handler> = {
  dashboard: (options) => run(['dashboard'], options, () => liveSource(options)),
  demo: (options) => run(['demo'], options, () => demoSource(options)),
  replay({ operands: [file = ''] = [], ...options }) {
    return run(['replay', file], options, () => replaySource(file, options));
  },
  'dashboard status': async (options) => print(options, await dashboardStatus(options), statusLines),
  'dashboard stop': async (options) => print(options, await stopDashboard(options), stoppedLines),
};

async function run(words: string[], options: Options, sourceFor: () => DashboardSource): Promise<void> {
  if (options.detach) return print(options, await startDashboard(options, words), startedLines);
  const request = createRequest(options);
  const source = sourceFor();
  const { url, stop, stopped } = await serve(source, options.port ?? 0);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  try {
    const shows = commandOf(words, options, request);
    if (source.kind === 'live') await saveDashboard(request.folders, { url, shows, process: ownProcess() });
    print(options, { schemaVersion: 1, url, pid: process.pid, reused: false }, () => [url, 'Press Ctrl-C to stop.']);
    if (!options.noOpen) await openInBrowser(request, url);
    await stopped;
  } finally {
    removeDashboard(request.folders, url);
  }
}
