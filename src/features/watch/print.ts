import { jsonText } from '../../commands/print.ts';
import { PREFIX, warn } from '../../commands/report.ts';
import { EXIT, toFailure } from '../../io/failure.ts';
import { onStopSignal } from '../../io/process/exit.ts';
import { QueuedOutput } from '../../io/terminal/queued-output.ts';
import { oneLine } from '../../text/safe.ts';
import { markdownOf } from '../review/digest/markdown.ts';
import { ACTIVE_NOTICE, type WatchEvent } from './events.ts';
import { watch, type WatchOptions } from './watcher.ts';

const LAST_WRITE_MS = 300;

interface PrintedWatchOptions extends WatchOptions {
  json?: boolean;
  untilStopped?: boolean;
  interactive?: boolean;
}

/** Watches until a signal or a directive stops it, and prints each event. Returns the exit code. */
export async function printWatch(options: PrintedWatchOptions): Promise<number> {
  const stop = new AbortController();
  onStopSignal(() => stop.abort());
  const output = new QueuedOutput();
  const emit = (event: WatchEvent) => output.write(options.json ? `${jsonText(event)}\n` : textOf(event));
  const onStart = () => (options.json ? undefined : output.write(`${PREFIX}${ACTIVE_NOTICE}\n`));
  const isTakenWithin = (ms: number) => output.isTakenWithin(ms);
  const maxRuntimeMin = options.untilStopped || options.interactive ? 0 : options.maxRuntimeMin;
  try {
    const reason = await watch({ ...options, maxRuntimeMin }, { emit, isTakenWithin, onStart, signal: stop.signal });
    if (reason === 'control-stop') stop.abort();
    await finish(output, stop.signal);
    return 0;
  } catch (error) {
    const failure = toFailure(error);
    const { message, hint } = failure;
    emit({ ...failure.toJSON(), type: 'error', ts: new Date().toISOString(), message, hint, exit: EXIT.error });
    await finish(output, stop.signal).catch(() => undefined);
    warn(message);
    return EXIT.error;
  }
}

/** Waits for the last lines to be read, unless we were told to stop. */
async function finish(output: QueuedOutput, stop: AbortSignal): Promise<void> {
  while (!(await output.isTakenWithin(LAST_WRITE_MS))) {
    if (!stop.aborted) continue;
    // An ordinary exit would wait for the write.
    process.removeAllListeners('SIGTERM').kill(process.pid, 'SIGTERM');
  }
}

function textOf(event: WatchEvent): string {
  return event.type === 'delta' ? `${markdownOf(event.digest)}\n` : `${PREFIX}${oneLine(lineOf(event))}\n`;
}

function lineOf(event: Exclude<WatchEvent, { type: 'delta' }>): string {
  const idOf = ({ runtime, sessionId }: { runtime: string; sessionId: string }) => `${runtime}:${sessionId}`;
  switch (event.type) {
    case 'baseline':
      return `baseline ${idOf(event)} transcript=${event.transcriptPath} records=${event.recordCount}`;
    case 'baseline-gap':
      return `warning baseline-gap ${idOf(event)} skippedRange=${event.skippedFromIndex}-${event.skippedToIndex} ${event.message}`;
    case 'heartbeat':
      return `heartbeat recordsBehind=${event.recordsBehind} healthy=${event.healthy} targets=${event.targetCount} ${event.message}`;
    case 'newer-session-candidate':
      return `newer-session-candidate watched=${idOf(event.watched)} candidate=${idOf(event.candidate)} ${event.message}`;
    case 'stopped':
      return `watch stopped reason=${event.reason} deltaEvents=${event.eventCount}`;
    case 'error':
      return `watch error: ${event.message} ${event.hint}`;
  }
}
