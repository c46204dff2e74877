import { common, SESSION_OPERAND, TARGET_FLAGS } from '../../commands/common-flags.ts';
import { command } from '../../commands/declaration.ts';
import { PERIOD_FLAGS } from '../../commands/period.ts';
import { print } from '../../commands/print.ts';
import { withProgress } from '../../commands/progress.ts';
import { errorMessage } from '../../io/failure.ts';
import { readJsonStdin } from '../../io/terminal/input.ts';
import { terminalColumns, writeOut } from '../../io/terminal/output.ts';

const RATIO_FLAG = {
  ratio: {
    type: 'amount',
    value: 'R',
    help: 'The price of a cache write in cache reads, for a model with no saved price',
  },
} as const;

export const COST = command({
  name: 'cost',
  summary: 'Say what a session has cost, and whether starting afresh is cheaper',
  example: 'tax-work --buckets',
  operands: {
    selector: {
      ...SESSION_OPERAND.selector,
      help: 'runtime:id, a tag, a name, a pid or a path. Default: your own session',
    },
  },
  flags: {
    ...common('runtime', 'cwd', 'session', 'snippet', 'home', 'json'),
    buckets: { type: 'switch', help: 'Show what the context is made of' },
    exclude: {
      type: 'list',
      value: 'PATH',
      help: 'What if a restart did not load this file or folder again? May be repeated',
    },
    include: { type: 'list', value: 'PATH', help: 'What if it did, though git ignores it? May be repeated' },
    save: { type: 'switch', help: 'Keep the --exclude and --include paths for this session; with none, forget them' },
    ...RATIO_FLAG,
  },
  isFrequent: true,
  async run(options) {
    const { cost } = await import('./cost.ts');
    const { costLines } = await import('./cost-text.ts');
    print(options, await cost(options), (result) => costLines(result, options));
  },
});

/** Which sessions are summed. */
export const STORE_FLAGS = {
  ...common('home', 'noRedact', 'json'),
  runtime: { ...TARGET_FLAGS.runtime, help: 'Only this agent, such as claude-code or codex' },
  cwd: { ...TARGET_FLAGS.cwd, help: 'Only this repository, wherever it lies. Default: all' },
  ...PERIOD_FLAGS,
  full: { type: 'switch', help: 'Leave nothing out' },
} as const;

export const USAGE = command({
  name: 'usage',
  summary: 'Say what all agents have used and cost, and how much of each plan is used',
  example: '--since 7d --by project',
  flags: {
    by: {
      type: 'text',
      value: 'WHAT',
      choices: ['day', 'week', 'month', 'project', 'session', 'model', 'runtime', 'home'],
      help: 'A row for each day (the default), week, month, project, session, model, runtime or home',
    },
    ...STORE_FLAGS,
  },
  isFrequent: true,
  async run(options) {
    const { usage } = await import('./usage/usage.ts');
    const { usageLines } = await import('./usage/text.ts');
    const report = withProgress((progress) => usage(options, progress));
    print(options, report, () => usageLines(report, options, terminalColumns()));
  },
});

export const STATUSLINE = command({
  name: 'statusline',
  summary: "Print one line for Claude Code's status line, from its JSON on stdin",
  example: '--ratio 12.5',
  flags: { ...RATIO_FLAG },
  isFrequent: true,
  isUsuallyShort: true,
  neverFails: true,
  lineOnFailure: 'session-observer: run the statusline command by hand to see its error',
  async run(options) {
    const { statusOf } = await import('./statusline.ts');
    const { statusLine } = await import('./statusline-text.ts');
    const status = await readJsonStdin()
      .then((stdin) => statusOf(stdin, options))
      .catch((error: unknown) => ({ waiting: [], quota: [], problem: errorMessage(error) }));
    writeOut(`${statusLine(status)}\n`);
  },
});
