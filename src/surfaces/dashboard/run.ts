import { print } from '../../commands/print.ts';
import { onStopSignal } from '../../io/process/exit.ts';
import { ownProcess } from '../../io/process/process.ts';
import { removeDashboard, saveDashboard } from '../../state/dashboards.ts';
import { createRequest } from '../../target/request.ts';
import { commandOf, openInBrowser, startDashboard, type DashboardOptions } from './control.ts';
import { awaitJobs } from './jobs/thread.ts';
import { serve } from './server.ts';
import type { DashboardSource } from './source.ts';
import { startedLines } from './text.ts';

/** Serves until stopped or, with `detach`, leaves a server running. `words` are the command that does so. */
export async function runDashboard(
  words: string[],
  options: DashboardOptions & { detach?: boolean; json?: boolean },
  sourceFor: () => DashboardSource,
): Promise<void> {
  if (options.detach) return print(options, await startDashboard(options, words), startedLines);
  const request = createRequest(options);
  const source = sourceFor();
  const { url, stop, stopped } = await serve(source, options.port ?? 0);
  onStopSignal(stop);
  try {
    const shows = commandOf(words, options, request);
    if (source.kind === 'live') await saveDashboard(request.folders, { url, shows, process: ownProcess() });
    print(options, { schemaVersion: 1, url, pid: process.pid, reused: false }, () => [url, 'Press Ctrl-C to stop.']);
    if (!options.noOpen) await openInBrowser(request, url);
    await stopped;
  } finally {
    removeDashboard(request.folders, url);
    await awaitJobs();
  }
}
