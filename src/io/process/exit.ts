// `process.exit` waits for V8's compiler threads. Right after busy work, one of them may be waiting for this thread to
// collect garbage, and then neither ever goes on: https://github.com/nodejs/node/issues/54918.

/** Long enough, with nothing else to do, for the compiler to have finished. */
const IDLE_MS = 200;

/** Lets Node end by itself. Whatever would keep it running, such as a timer or a child process, is cut off after a moment. */
export function exitWith(code: number): void {
  process.exitCode = code;
  setTimeout(() => process.exit(code), IDLE_MS).unref();
}

/** For Ctrl-C, `kill` and a terminal that closes. They then no longer end the process by themselves. */
export function onStopSignal(listener: () => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, listener);
}
