import { common, SESSION_OPERAND, TARGET_FLAGS } from '../../commands/common-flags.ts';
import { command } from '../../commands/declaration.ts';
import { print } from '../../commands/print.ts';

export const TURNS = command({
  name: 'turns',
  summary: 'Show what was said beside what was done',
  example: 'tax-work -n 3',
  operands: SESSION_OPERAND,
  flags: {
    ...TARGET_FLAGS,
    n: { type: 'count', value: 'N', help: 'How many turns (default 5)' },
    before: { type: 'count', value: 'N', help: 'Only the turns before number N' },
    full: { type: 'switch', help: 'List every call, and lift the limit on size' },
    ...common('noRedact'),
  },
  isFrequent: true,
  runsColdCode: true,
  async run(options) {
    const { turns } = await import('./turns.ts');
    const { turnsLines } = await import('./turns-text.ts');
    print(options, turns(options), (result) => turnsLines(result, options.full));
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
  isFrequent: true,
  runsColdCode: true,
  async run(options) {
    const { output } = await import('./output.ts');
    const { outputLines } = await import('./output-text.ts');
    print(options, output(options), outputLines);
  },
});
