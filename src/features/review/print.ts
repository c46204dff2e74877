import { printJson } from '../../commands/print.ts';
import { warn } from '../../commands/report.ts';
import { EXIT } from '../../io/failure.ts';
import { writeOut } from '../../io/output.ts';
import type { Output } from './delivery.ts';
import { markdownOf } from './digest/markdown.ts';
import type { Digest } from './digest/types.ts';
import { isDamageWarning } from './digest/warnings.ts';

export function exitOf(digest: Digest): number {
  return digest.schemaVersion === 2 && digest.cursorEvidence.status.delivery === 'uncertain' ? EXIT.untrusted : 0;
}

export function digestPrinter({ json, since }: { json?: boolean; since?: string }): Output {
  return (digest, isSaved) => {
    for (const warning of digest.warnings.filter(isDamageWarning)) warn(warning);
    if (json) printJson(digest);
    else writeOut(markdownOf(digest, since !== undefined || !isSaved));
  };
}
