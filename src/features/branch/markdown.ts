// A pull request's description. It names no session, since its readers cannot open one.
import { cutEnd } from '../../text/cut.ts';
import { oneLine } from '../../text/safe.ts';
import { andMore, capitalise } from '../../text/words.ts';
import type { BranchAudit, BranchCheck, BranchSession } from './branch.ts';
import {
  describeCommit,
  describeOutcome,
  describeTotals,
  listOwnCommits,
  listUnexplained,
  rankChecks,
} from './wording.ts';

const MOST_ITEMS = 12;

export function writeDescription(audit: BranchAudit, isFull = false): string {
  const { sessions, commits, checks, findings } = audit;
  const section = (heading: string, all: string[], ifNone?: string) => {
    const items = [...new Set(all)];
    const shown = isFull ? items : items.slice(0, MOST_ITEMS);
    const lines = [...shown, ...(items.length > shown.length ? [`and ${items.length - shown.length} more`] : [])];
    const body = lines.length > 0 ? lines.map((line) => `- ${escapeText(line)}`) : [ifNone ?? []].flat();
    return body.length > 0 ? ['', `## ${heading}`, '', ...body] : [];
  };
  const describeTask = ({ id, task, title }: BranchSession) => {
    const own = listOwnCommits(commits, id).reverse();
    const request = task ?? title;
    return `${request ? `"${cutEnd(request, 240)}"` : 'A request that is not recorded'} led to ${andMore(own.map(describeCommit), 2, '; ')}`;
  };
  const describeCheck = (check: BranchCheck) => `\`${check.command.replaceAll('`', "'")}\` ${describeOutcome(check)}.`;
  const isVerified = ({ verdict, isCurrent }: BranchCheck) => verdict === 'passed' && isCurrent;
  const ranked = rankChecks(checks);
  const open = ranked.filter(
    (check) => !isVerified(check) && (isFull || !check.isNarrow || check.verdict === 'failed'),
  );
  const verified = ranked.filter(isVerified).map(describeCheck);
  const decisions = sessions.flatMap((session) => session.decisions);
  const unexplained = listUnexplained(commits).map((commit) => `No session explains ${describeCommit(commit)}`);
  return [
    `**${capitalise(audit.standing)}.** ${escapeText(audit.reason)}`,
    ...section('What was asked', sessions.map(describeTask)),
    ...section('What was decided', decisions),
    ...section('What was verified', verified, 'No check is seen to have passed at the tip.'),
    ...section('What was not verified', open.map(describeCheck)),
    ...section('Where to look first', [...findings.map(({ text }) => text), ...unexplained]),
    ...section('Warnings', audit.warnings),
    '',
    `From the agents' transcripts. ${describeTotals(audit)}`,
  ].join('\n');
}

/** Outside code, a quoted text must not mention people, load images, hide what follows or start a block. */
function escapeText(text: string): string {
  return oneLine(text).replace(/(?<![`\\])`[^`]+`(?!`)|[\\`<[]|^[#>]|(?<!\w)@[\w/-]+/g, (found) => {
    if (found.length === 1) return `\\${found}`;
    return found.startsWith('@') ? `\`${found}\`` : found;
  });
}
