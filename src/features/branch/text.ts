// A range on one screen: how the tip stands, what to look at, and then who did what.
import { field, QUOTED_NOTICE, warningLines } from '../../text/layout.ts';
import { shortIdsOf } from '../../text/short-ids.ts';
import { clip } from '../../text/width.ts';
import { plural } from '../../text/words.ts';
import { describeSpend } from '../cost/spend/notes.ts';
import { dollars } from '../cost/words.ts';
import { standingLine } from '../turns/assessment-text.ts';
import type { BranchAudit, BranchSession } from './branch.ts';
import {
  describeCommit,
  describeOutcome,
  describeTotals,
  listOwnCommits,
  listUnexplained,
  rankChecks,
} from './wording.ts';

const LIMITS = { findings: 6, checks: 6, sessions: 14, unexplained: 6, merges: 2 };

export function branchLines(audit: BranchAudit, isFull = false): string[] {
  const { range, findings, checks, sessions, commits } = audit;
  const shorten = shortenIds(audit);
  let isCut = false;
  const fit = (lines: string[], limit: number) => {
    if (isFull || lines.length <= limit + 1) return lines;
    isCut = true;
    return [...lines.slice(0, limit), `and ${lines.length - limit} more`];
  };
  const cut = (text: string, columns: number) => (isFull ? text : clip(text, columns));
  const describeSession = ({ id, task, title, spendUsd }: BranchSession) => {
    const count = listOwnCommits(commits, id).length;
    const facts = [id.split(':')[0], plural(count, 'commit'), describeSpend(spendUsd, [id])].filter(Boolean);
    return `${shorten(id)} (${facts.join(', ')}) ${cut(task ?? title ?? '', 70)}`;
  };
  const findingLines = findings.map(
    ({ kind, session, ref, turn, text }) => `${kind} (${shorten(session)} ${ref ?? `turn ${turn}`}): ${cut(text, 200)}`,
  );
  const checkLines = rankChecks(checks).map(
    (check) => `${cut(check.command, 60)}: ${describeOutcome(check)} (${shorten(check.session)} ${check.ref})`,
  );
  const commitLines = (some: typeof commits) => some.map((commit) => cut(describeCommit(commit), 100));
  const tracedLines = commits.flatMap((commit) => {
    const links = commit.sessions.map(({ id, by }) => `${shorten(id)} by ${by}`);
    return links.length > 0 ? `${describeCommit(commit)} (${links.join(', ')})` : [];
  });
  const lines = [
    `${range}, ${describeTotals(audit)}${describeTotalSpend(sessions)} ${QUOTED_NOTICE}`,
    ...warningLines(audit.warnings),
    ...field('standing', standingLine(audit.standing, audit.reason)),
    ...field('findings', fit(findingLines, LIMITS.findings)),
    ...field('checks', fit(checkLines, LIMITS.checks)),
    ...field('sessions', fit(sessions.map(describeSession), LIMITS.sessions)),
    ...field('commits', isFull ? tracedLines : []),
    ...field('untraced', fit(commitLines(listUnexplained(commits)), LIMITS.unexplained)),
    ...field('merges', fit(commitLines(commits.filter(({ isMerge }) => isMerge)), LIMITS.merges)),
  ];
  const hasMore = isCut || (!isFull && tracedLines.length > 0);
  return hasMore ? [...lines, `To print all, with each commit's sessions: ${audit.fullCommand}`] : lines;
}

function describeTotalSpend(sessions: BranchSession[]): string {
  const usd = sessions.reduce((sum, { spendUsd }) => sum + (spendUsd ?? 0), 0);
  return usd > 0 ? ` The sessions cost at least ${dollars(usd)} at API prices.` : '';
}

/** Gives for each session's id one that is short, and that any command takes. */
function shortenIds({ sessions }: BranchAudit): (id: string) => string {
  const dropRuntime = (id: string) => id.slice(id.indexOf(':') + 1);
  const short = shortIdsOf(sessions.map(({ id }) => dropRuntime(id)));
  return (id) => short.get(dropRuntime(id)) ?? id;
}
