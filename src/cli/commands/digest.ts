import { markdownOf } from '../../digest/markdown.ts';
import type { Digest } from '../../digest/types.ts';
import { isDamageWarning } from '../../digest/warnings.ts';
import { EXIT } from '../../io/failure.ts';
import { writeOut } from '../../io/output.ts';
import type { Output } from '../../library/delivery.ts';
import { catchUp, review } from '../../library/review.ts';
import { printJson, type Command } from '../command.ts';
import { DIGEST_FLAGS, TARGET_FLAGS, type FlagName, type Options } from '../flags.ts';
import { warn } from '../report.ts';

const PAGING_FLAGS: FlagName[] = [
  'from',
  'to',
  'around',
  'limit',
  'first',
  'last',
  'offset',
  'reverse',
  'sinceCompact',
  'since',
];

export const reviewCommand: Command = {
  name: 'review',
  operands: '[SESSION]',
  summary: "Print a session's conversation",
  flags: [...TARGET_FLAGS, 'markRead', ...DIGEST_FLAGS, ...PAGING_FLAGS],
  async run(options) {
    await review({ ...options, skipFallbacks: !options.json }, printer(options));
  },
};

export const catchUpCommand: Command = {
  name: 'catch-up',
  operands: '[SESSION]',
  summary: 'Print what you have not read yet, and mark it as read',
  flags: [...TARGET_FLAGS, ...DIGEST_FLAGS],
  async run(options) {
    return exitOf(await catchUp({ ...options, skipFallbacks: !options.json }, printer(options)));
  },
};

export function exitOf(digest: Digest): number {
  return digest.schemaVersion === 2 && digest.cursorEvidence.status.delivery === 'uncertain' ? EXIT.untrusted : 0;
}

function printer({ json, since }: Options): Output {
  return (digest, isSaved) => {
    for (const warning of digest.warnings.filter(isDamageWarning)) warn(warning);
    if (json) printJson(digest);
    else writeOut(markdownOf(digest, since !== undefined || !isSaved));
  };
}
