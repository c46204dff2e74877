import { resolve } from 'node:path';
import { common, SESSION_OPERAND, TARGET_FLAGS } from '../../commands/common-flags.ts';
import { command } from '../../commands/declaration.ts';
import { PERIOD_FLAGS } from '../../commands/period.ts';
import { jsonText, print } from '../../commands/print.ts';
import { EXIT } from '../../io/failure.ts';
import { terminalColumns, writeOut } from '../../io/terminal/output.ts';
import { oneLine } from '../../text/safe.ts';

/** How many sessions of each status a list shows in text. */
export const ROWS_IN_TEXT = 12;

/** Which sessions a command on many of them covers. */
export const ROSTER_FLAGS = {
  ...common('runtime', 'cwd', 'home', 'noRedact'),
  cwd: { ...TARGET_FLAGS.cwd, help: 'Only this project. Default: all' },
  includeSubagents: { type: 'switch', help: 'Include subagents' },
} as const;

export const LIST_FLAGS = {
  ...ROSTER_FLAGS,
  all: { type: 'switch', help: 'Include the sessions that have ended' },
  terminals: { type: 'switch', help: 'Include the sessions of tmux and screen' },
  limit: { type: 'count', value: 'N', help: `At most N sessions of each status (list's text: ${ROWS_IN_TEXT})` },
} as const;

export const LIST = command({
  name: 'list',
  summary: 'List the sessions on this machine by status; with --cwd, those of one project',
  example: '--cwd . --all',
  flags: {
    ...LIST_FLAGS,
    since: { ...PERIOD_FLAGS.since, help: `${PERIOD_FLAGS.since.help}. Ended sessions are listed too` },
    ids: { type: 'switch', help: 'Show ids in full' },
    files: { type: 'switch', help: 'Show the files that each session is changing' },
    ...common('json'),
  },
  isFrequent: true,
  async run(options) {
    const { list } = await import('./list.ts');
    const { listLines } = await import('./list-text.ts');
    const limit = options.limit ?? (options.json ? undefined : ROWS_IN_TEXT);
    print(options, list({ ...options, limit }), (result) =>
      listLines(result, options, terminalColumns() ?? (options.ids ? 260 : 200)),
    );
  },
});

export const SHOW = command({
  name: 'show',
  summary: 'Show what a session is doing',
  example: 'tax-work --mode brief',
  operands: SESSION_OPERAND,
  flags: {
    ...TARGET_FLAGS,
    mode: {
      type: 'text',
      value: 'NAME',
      choices: ['brief', 'structured', 'summary'],
      help: 'brief, structured (the default) or summary',
    },
    ...common('noRedact'),
  },
  isFrequent: true,
  runsColdCode: true,
  async run(options) {
    const { show } = await import('./show.ts');
    const { shownLines } = await import('./show-text.ts');
    print(options, await show(options), shownLines);
  },
});

export const CHECK = command({
  name: 'check',
  summary: 'Say whether another session is changing these files; with no path, whether any two overlap',
  example: 'src/cart.js',
  operands: {
    paths: { type: 'list', value: '[PATH...]', help: 'Files, folders or quoted patterns. With none: every overlap' },
  },
  flags: { ...common('cwd', 'home', 'json') },
  isFrequent: true,
  async run(options) {
    const { check } = await import('./check.ts');
    const { checkedLines } = await import('./check-text.ts');
    const result = check(options);
    print(options, result, () => checkedLines(result, resolve(options.cwd ?? '.')));
    return result.ok ? 0 : EXIT.conflict;
  },
});

export const EVENTS = command({
  name: 'events',
  summary: 'Print a line for each change of status, until stopped',
  example: '--kinds waiting,error',
  flags: {
    ...ROSTER_FLAGS,
    terminals: LIST_FLAGS.terminals,
    kinds: {
      type: 'list',
      value: 'A,B',
      help: 'Only these of started, exited, busy, idle, waiting, error, overlap, reserved, released',
    },
    ...common('json'),
  },
  async run(options) {
    const { changes } = await import('./events.ts');
    const { changeLine } = await import('./events-text.ts');
    const stop = new AbortController();
    const stream = changes({ ...options, signal: stop.signal });
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop.abort());
    for await (const change of stream) writeOut(`${options.json ? jsonText(change) : oneLine(changeLine(change))}\n`);
  },
});
