import { common, SESSION_OPERAND, TARGET_FLAGS } from '../../commands/common-flags.ts';
import { command } from '../../commands/declaration.ts';
import { print, printJson } from '../../commands/print.ts';
import { terminalColumns, writeOut } from '../../io/output.ts';

export const TURNS = command({
  name: 'turns',
  summary: 'Show what was said beside what was done',
  example: 'tax-work -n 3',
  operands: SESSION_OPERAND,
  flags: {
    ...TARGET_FLAGS,
    n: { type: 'count', value: 'N', help: 'How many turns (default 5)' },
    before: { type: 'count', value: 'N', help: 'Only the turns before number N' },
    full: { type: 'switch', help: 'List every call, also in a long turn' },
    ...common('noRedact'),
  },
  isFrequent: true,
  async run(options) {
    const { turns } = await import('./turns.ts');
    const { turnsLines } = await import('./turns-text.ts');
    print(options, turns(options), (result) => turnsLines(result, options.full));
  },
});

export const AUDIT = command({
  name: 'audit',
  summary: 'Say what a session changed, how its checks stand, and which claims the record does not back',
  example: 'tax-work',
  operands: SESSION_OPERAND,
  flags: { ...TARGET_FLAGS, ...common('full', 'noRedact') },
  isFrequent: true,
  async run(options) {
    const { audit } = await import('./audit/audit.ts');
    const { auditLines } = await import('./audit/text.ts');
    print(options, audit(options), (result) => auditLines(result, options.full));
  },
});

export const DIFF = command({
  name: 'diff',
  summary: 'Show what a session changed, as patches',
  example: 'tax-work src/tax.js --turn 2-3',
  operands: {
    ...SESSION_OPERAND,
    paths: { type: 'list', value: '[PATH...]', help: 'Files or folders, or the ends of their paths' },
  },
  flags: {
    ...TARGET_FLAGS,
    turn: { type: 'text', value: 'N[-M]', help: 'Only these turns' },
    stat: { type: 'switch', help: 'Only the files and their counts of lines' },
    ...common('full', 'noRedact'),
  },
  isFrequent: true,
  async run(options) {
    const { diff } = await import('./diff/diff.ts');
    const { diffLines } = await import('./diff/text.ts');
    const result = diff(options);
    if (options.json) return printJson(result);
    // Not wrapped, so that it stays a patch.
    writeOut(`${diffLines(result, terminalColumns() !== undefined && !process.env.NO_COLOR).join('\n')}\n`);
  },
});

export const OUTPUT = command({
  name: 'output',
  summary: 'Show one tool call with all of its result',
  example: 'tax-work 7.3',
  operands: {
    selector: { ...SESSION_OPERAND.selector, value: 'SESSION' },
    ref: { type: 'text', value: 'REF', help: 'The call, as turns and audit name it' },
  },
  flags: { ...TARGET_FLAGS, ...common('full', 'noRedact') },
  async run(options) {
    const { output } = await import('./output/output.ts');
    const { outputLines } = await import('./output/text.ts');
    print(options, output(options), outputLines);
  },
});

export const BLAME = command({
  name: 'blame',
  summary: "Say which session wrote a file's lines, in which turn, and what it had been asked",
  example: 'src/tax.js:10-20',
  operands: { file: { type: 'text', value: 'FILE[:FROM-TO]', help: 'A file as it is now, or some of its lines' } },
  flags: { ...common('cwd', 'home', 'full', 'noRedact', 'json') },
  isFrequent: true,
  async run(options) {
    const { blame } = await import('./blame/blame.ts');
    const { blameLines } = await import('./blame/text.ts');
    print(options, blame(options), (result) => blameLines(result, options.full));
  },
});
