import { common, COMMON_FLAGS, DIGEST_FLAGS, SESSION_OPERAND, TARGET_FLAGS } from '../../commands/common-flags.ts';
import { command } from '../../commands/declaration.ts';
import { print } from '../../commands/print.ts';
import { warn } from '../../commands/report.ts';

export const REVIEW = command({
  name: 'review',
  summary: "Print a session's conversation",
  example: '--runtime codex --last 10',
  operands: SESSION_OPERAND,
  flags: {
    ...COMMON_FLAGS,
    from: { type: 'count', value: 'I', help: 'Start at record I' },
    to: { type: 'count', value: 'I', help: 'End with record I' },
    around: { type: 'count', value: 'I', help: 'Show the entries around record I' },
    limit: { type: 'count', value: 'N', help: 'With --around: how many entries (default 20)' },
    first: { type: 'count', value: 'N', help: 'Show the first N entries' },
    last: { type: 'count', value: 'N', help: 'Show the last N entries' },
    offset: {
      type: 'count',
      value: 'N',
      help: 'Skip N entries: from the end with --last or --reverse, else from the start',
    },
    reverse: { type: 'switch', help: 'Print the newest entry first' },
    sinceCompact: { type: 'switch', help: 'Start at the latest compaction' },
    since: { type: 'text', value: 'CURSOR', help: "Show what follows an earlier digest's nextCursor; stores nothing" },
  },
  isFrequent: true,
  ignoresUnusedFlags: true,
  runsColdCode: true,
  async run(options) {
    const { review } = await import('./review.ts');
    const { digestPrinter, exitOf } = await import('./print.ts');
    return exitOf(await review({ ...options, skipFallbacks: !options.json }, digestPrinter(options)));
  },
});

export const CATCH_UP = command({
  name: 'catch-up',
  summary: 'Print what you have not read yet, and mark it as read',
  example: '--runtime codex',
  operands: SESSION_OPERAND,
  flags: { ...TARGET_FLAGS, ...DIGEST_FLAGS },
  isFrequent: true,
  isUsuallyShort: true,
  ignoresUnusedFlags: true,
  async run(options) {
    const { catchUp } = await import('./review.ts');
    const { digestPrinter, exitOf } = await import('./print.ts');
    return exitOf(await catchUp({ ...options, skipFallbacks: !options.json }, digestPrinter(options)));
  },
});

export const STATE_GET = command({
  name: 'state get',
  summary: 'Show the stored read positions',
  example: '--json',
  flags: { all: { type: 'switch', help: 'Show the older positions too' }, ...common('as', 'json') },
  ignoresUnusedFlags: true,
  async run(options) {
    const { getState } = await import('./state.ts');
    const { stateLines } = await import('./state-text.ts');
    const state = getState(options);
    for (const warning of state.warnings) warn(warning);
    print(options, state, () => stateLines(state, options.all));
  },
});

export const STATE_RESET = command({
  name: 'state reset',
  summary: 'Make a session, or all of a runtime, unread (for every reader, unless --as)',
  example: '--runtime codex',
  operands: SESSION_OPERAND,
  flags: { ...common('session', 'runtime', 'as', 'json') },
  ignoresUnusedFlags: true,
  async run(options) {
    const { resetState } = await import('./state.ts');
    const { resetLines } = await import('./state-text.ts');
    print(options, await resetState(options), resetLines);
  },
});

export const STATE_CLEAR = command({
  name: 'state clear',
  summary: 'Forget every read position (of every reader, unless --as)',
  example: '--as reviewer',
  flags: { ...common('as', 'json') },
  ignoresUnusedFlags: true,
  async run(options) {
    const { clearState } = await import('./state.ts');
    print(options, await clearState(options), () => ['Cleared the read positions.']);
  },
});
