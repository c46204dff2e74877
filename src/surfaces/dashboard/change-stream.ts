// Server-sent events. One only says that something has changed: the page then asks for what it shows.
import type { ServerResponse } from 'node:http';
import { attempt } from '../../io/failure.ts';
import { HEADERS } from './access.ts';
import { overviewOf } from './routes.ts';
import type { DashboardSource } from './source.ts';

const [LIVE_LOOK_MS, REPLAY_LOOK_MS] = [300, 80];

/** Looking may take at most about this share of the time, however many sessions there are. */
const DUTY = 0.1;

export class ChangeStream {
  private readonly source: DashboardSource;
  private readonly listeners = new Set<ServerResponse>();
  private timer: NodeJS.Timeout | undefined;
  private seen: string | undefined;

  constructor(source: DashboardSource) {
    this.source = source;
  }

  add(response: ServerResponse): void {
    response.writeHead(200, { ...HEADERS, 'content-type': 'text/event-stream' }).write('retry: 1000\n\n');
    response.on('close', () => this.listeners.delete(response));
    this.listeners.add(response);
    if (!this.timer) this.look();
  }

  send(): void {
    for (const listener of this.listeners) if (!listener.writableNeedDrain) listener.write('data: changed\n\n');
  }

  /** With no page open, nothing is read. */
  private look(): void {
    this.timer = undefined;
    if (this.listeners.size === 0) return;
    const began = performance.now();
    const stamp = attempt(() => JSON.stringify({ ...overviewOf(this.source, false), now: 0 }));
    if (stamp !== this.seen) this.send();
    this.seen = stamp;
    const pause = Math.max(this.source.player ? REPLAY_LOOK_MS : LIVE_LOOK_MS, (performance.now() - began) / DUTY);
    this.timer = setTimeout(() => this.look(), pause).unref();
  }
}
