import { common, SESSION_OPERAND, TARGET_FLAGS } from '../../commands/common-flags.ts';
import { command } from '../../commands/declaration.ts';
import { printJson } from '../../commands/print.ts';
import { terminalColumns, writeOut } from '../../io/terminal/output.ts';

export const DIFF = command({
  name: 'diff',
  summary: 'Show what a session changed, as patches',
  example: 'tax-work src/tax.js --turn 2-3',
  operands: {
    ...SESSION_OPERAND,
    paths: { type: 'list', value: '[PATH...]', help: 'Files, folders or patterns, or the ends of their paths' },
  },
  flags: {
    ...TARGET_FLAGS,
    turn: { type: 'text', value: 'N[-M]', help: 'Only these turns' },
    stat: { type: 'switch', help: 'Only the files and their counts of lines' },
    ...common('full', 'noRedact'),
  },
  isFrequent: true,
  runsColdCode: true,
  async run(options) {
    const { diff } = await import('./diff.ts');
    const { diffLines } = await import('./text.ts');
    const result = diff(options);
    if (options.json) return printJson(result);
    // Not wrapped, so that it stays a patch.
    writeOut(`${diffLines(result, terminalColumns() !== undefined && !process.env.NO_COLOR).join('\n')}\n`);
  },
});
