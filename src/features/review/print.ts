import type { Options } from '../../commands/common-flags.ts';
import { printJson } from '../../commands/print.ts';
import { warn } from '../../commands/report.ts';
import { EXIT } from '../../io/failure.ts';
import { writeOut } from '../../io/output.ts';
import type { Handler } from '../../surfaces/cli/bundle.ts';
import type { Output } from './delivery.ts';
import { markdownOf } from './digest/markdown.ts';
import type { Digest } from './digest/types.ts';
import { isDamageWarning } from './digest/warnings.ts';
import { catchUp, review } from './review.ts';

export const digestHandlers = {
  review: async (options) => exitOf(await review({ ...options, skipFallbacks: !options.json }, digestPrinter(options))),
  'catch-up': async (options) =>
    exitOf(await catchUp({ ...options, skipFallbacks: !options.json }, digestPrinter(options))),
} satisfies Record<string, Handler>;

export function exitOf(digest: Digest): number {
  return digest.schemaVersion === 2 && digest.cursorEvidence.status.delivery === 'uncertain' ? EXIT.untrusted : 0;
}

export function digestPrinter({ json, since }: Options): Output {
  return (digest, isSaved) => {
    for (const warning of digest.warnings.filter(isDamageWarning)) warn(warning);
    if (json) printJson(digest);
    else writeOut(markdownOf(digest, since !== undefined || !isSaved));
  };
}
