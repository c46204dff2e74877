import { SESSION_OPERAND, TARGET_FLAGS } from '../../commands/common-flags.ts';
import { command } from '../../commands/declaration.ts';
import { print } from '../../commands/print.ts';

export const EXPORT = command({
  name: 'export',
  summary: "Write a session's audit, conversation and diffs to one file, masked, to show to someone",
  example: 'tax-work --out tax-work.html',
  operands: SESSION_OPERAND,
  flags: {
    ...TARGET_FLAGS,
    out: { type: 'text', value: 'FILE', help: 'The file to write: a page if it ends in .html, Markdown if in .md' },
    turn: { type: 'text', value: 'N[-M]', help: 'Only these turns' },
    force: { type: 'switch', help: 'Replace the file if it exists' },
  },
  runsColdCode: true,
  async run(options) {
    const { exportSession } = await import('./export.ts');
    const { exportedLines } = await import('./text.ts');
    print(options, exportSession(options), exportedLines);
  },
});
