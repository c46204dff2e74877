import type { Options } from '../../commands/common-flags.ts';
import { print } from '../../commands/print.ts';
import { ownProcess } from '../../io/process.ts';
import { postDashboard, withdrawDashboard } from '../../state/dashboards.ts';
import { createRequest } from '../../target/request.ts';
import type { Handler } from '../cli/bundle.ts';
import { commandOf, dashboardStatus, openInBrowser, startDashboard, stopDashboard } from './control.ts';
import { demoScene, replayScene } from './replay.ts';
import { serve } from './server.ts';
import { liveScene, type Scene } from './source.ts';
import { startedLines, statusLines, stoppedLines } from './text.ts';

export const dashboardHandlers: Record<string, Handler> = {
  dashboard: (options) => run(['dashboard'], options, () => liveScene(options)),
  demo: (options) => run(['demo'], options, () => demoScene(options)),
  replay({ operands: [file = ''] = [], ...options }) {
    return run(['replay', file], options, () => replayScene(file, options));
  },
  'dashboard status': async (options) => print(options, await dashboardStatus(options), statusLines),
  'dashboard stop': async (options) => print(options, await stopDashboard(options), stoppedLines),
};

async function run(words: string[], options: Options, sceneOf: () => Scene): Promise<void> {
  if (options.detach) return print(options, await startDashboard(options, words), startedLines);
  const request = createRequest(options);
  const scene = sceneOf();
  const { url, stop, stopped } = await serve(scene, options.port ?? 0);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  try {
    const shows = commandOf(words, options, request);
    if (scene.kind === 'live') await postDashboard(request.folders, { url, shows, process: ownProcess() });
    print(options, { schemaVersion: 1, url, pid: process.pid, reused: false }, () => [url, 'Press Ctrl-C to stop.']);
    if (!options.noOpen) await openInBrowser(request, url);
    await stopped;
  } finally {
    withdrawDashboard(request.folders, url);
  }
}
