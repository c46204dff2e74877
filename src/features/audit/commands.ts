import { common, SESSION_OPERAND, TARGET_FLAGS } from '../../commands/common-flags.ts';
import { command } from '../../commands/declaration.ts';
import { print } from '../../commands/print.ts';

export const AUDIT = command({
  name: 'audit',
  summary:
    "Say how a session's work or a range of commits stands: failing checks, false claims, and what else to look at",
  example: 'tax-work',
  operands: SESSION_OPERAND,
  flags: {
    ...TARGET_FLAGS,
    commits: {
      type: 'text',
      value: 'RANGE',
      help: 'Review these commits, such as main..HEAD, whichever sessions made them',
    },
    markdown: { type: 'switch', help: "With a range: write a pull request's description" },
    ...common('full', 'noRedact'),
  },
  isFrequent: true,
  runsColdCode: true,
  async run(options) {
    const { chooseRange } = await import('../branch/choice.ts');
    const range = chooseRange(options);
    if (range) {
      const { reportBranch, reportLines } = await import('../branch/report.ts');
      return print(options, reportBranch(range), (result) => reportLines(result, options.full));
    }
    const { audit } = await import('./audit.ts');
    const { auditLines } = await import('./text.ts');
    print(options, audit(options), (result) => auditLines(result, options.full));
  },
});
