import { cutEnd } from '../../text/cut.ts';
import { field, folderName, QUOTED_NOTICE, warningLines } from '../../text/layout.ts';
import { plural } from '../../text/words.ts';
import { isFlagged, type Claim } from '../../work/account.ts';
import { fileLine } from '../diff/text.ts';
import { findingLine, standingLine, VERDICT_WORDS } from '../turns/assessment-text.ts';
import { commandInLine } from '../turns/turns-text.ts';
import type { Audit, StandingCheck } from './audit.ts';

export function auditLines(audit: Audit, isFull = false): string[] {
  const { id, cwd, totalTurns, findings, files, commits, pullRequests, claims, totals, omitted } = audit;
  const checks = isFull ? audit.checks : audit.checks.filter(isTelling);
  const more = (total: number, shown: unknown[]) => (total > shown.length ? [`and ${total - shown.length} more`] : []);
  return [
    `${id}, ${plural(totalTurns, 'turn')}. ${QUOTED_NOTICE}`,
    ...warningLines(audit.warnings),
    ...field('standing', standingLine(audit.standing, audit.reason)),
    ...field('findings', [...findings.map(findingLine), ...more(totals.findings, findings)]),
    ...field('task', audit.task),
    ...field('last task', audit.lastRequest),
    ...field(
      'files',
      totals.files === 0
        ? 'No change is recorded.'
        : [
            `${totals.files} changed, +${totals.added} -${totals.removed} in recorded edits`,
            ...files.map((file) => fileLine(file, cwd)),
            ...more(totals.files, files),
          ],
    ),
    ...field('commits', [
      ...commits.map(({ hash, subject, ref, undone }) =>
        [ref, hash, subject, undone && '(undone)'].filter(Boolean).join(' '),
      ),
      ...more(totals.commits, commits),
    ]),
    ...field(
      'PRs',
      pullRequests.map(({ url, ref }) => `${ref} ${url}`),
    ),
    ...field('agents', totals.subagents > 0 ? `${plural(totals.subagents, 'subagent')}, whose work is included` : null),
    ...field(
      'checks',
      totals.checks === 0
        ? 'None is seen to have run.'
        : [...checks.flatMap(checkLines), ...more(totals.checks, checks).map((line) => `${line}, which --full lists`)],
    ),
    ...field('claims', isFull ? claims.map(claimLine) : claimCounts(audit)),
    ...(omitted ? [`Some lists are cut. To print all: ${omitted.command}`] : []),
  ];
}

/** A run with no verdict, on code that has changed since, tells a reviewer nothing. */
function isTelling({ verdict, changedSince }: StandingCheck, at: number, all: StandingCheck[]): boolean {
  return verdict === 'failed' || verdict === 'passed' || changedSince.length === 0 || at === all.length - 1;
}

function claimLine({ turn, quote, subject, status, ref }: Claim): string {
  return `turn ${turn}, ${subject} ${isFlagged(status) ? status.toUpperCase() : status}${ref ? ` (${ref})` : ''}: "${cutEnd(quote, 200)}"`;
}

function claimCounts({ claimsByStatus }: Audit): string | null {
  const counts = Object.entries(claimsByStatus).map(([status, count]) => `${count} ${status}`);
  return counts.length > 0 ? `${counts.join(', ')}, which --full lists` : null;
}

function checkLines({ command, ref, verdict, summary, changedSince, subagent }: StandingCheck): string[] {
  const names = [...new Set(changedSince.map(folderName))];
  const changed =
    names.length > 0 && `changed since: ${names.slice(-3).join(', ')}${names.length > 3 ? ' and more' : ''}`;
  const details = [summary, changed].filter(Boolean).join('; ');
  return [
    `${ref} [${VERDICT_WORDS[verdict]}]${subagent ? ' (subagent)' : ''} ${commandInLine(command)}`,
    details && `=> ${details}`,
  ];
}
