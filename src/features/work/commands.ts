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
    ...common('noRedact'),
  },
  isFrequent: true,
  async run(options) {
    const { turns } = await import('./turns.ts');
    const { turnsLines } = await import('./turns-text.ts');
    print(options, turns(options), turnsLines);
  },
});
