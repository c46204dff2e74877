import { commandLine } from '../../text/command.ts';

type Dashboards = { url: string; pid: number; command: string }[];

const NONE = 'No dashboard is running.';

export function startedLines({ url, reused }: { url: string; reused: boolean }): string[] {
  return [
    url,
    `It ${reused ? 'was running already' : 'runs in the background'}. To end it: ${commandLine('dashboard', 'stop')}`,
  ];
}

export function statusLines({ dashboards }: { dashboards: Dashboards }): string[] {
  return dashboards.length > 0 ? dashboards.map(({ url, pid, command }) => `${url}  ${command}, pid ${pid}`) : [NONE];
}

export function stoppedLines({ stopped }: { stopped: Dashboards }): string[] {
  return stopped.length > 0 ? stopped.map(({ pid, command }) => `Stopped the ${command} with pid ${pid}.`) : [NONE];
}
