// The audit of some turns. They are judged with all that came before them, since a claim can rest on an earlier run.
import type { Target } from '../../target/resolve.ts';
import { Excerpts } from '../../text/excerpts.ts';
import { assess } from '../../work/assessment.ts';
import { accountFor } from '../../work/record.ts';
import { listSources, type Work } from '../../work/work.ts';
import { auditOf, type Audit } from '../audit/audit.ts';
import type { FileDiff } from '../diff/diff.ts';
import { sumLines } from '../diff/text.ts';
import type { AuditFigures } from '../rendering/figures.ts';

export type PartAudit = AuditFigures &
  Pick<Audit, 'standing' | 'reason' | 'findings' | 'commits' | 'claims' | 'warnings'>;

/** The standing is that at the end of the last turn. The lists have only what happened in these turns. */
export function auditPart(target: Target, work: Work, [first, last]: [number, number], files: FileDiff[]): PartAudit {
  const soFar = { ...work, turns: work.turns.slice(0, last) };
  const account = accountFor(soFar, target.session, new Excerpts({}));
  const subagents = listSources(target.session, work).slice(1);
  const audit = auditOf(target, { full: true }, { account: () => account, warnings: work.warnings, subagents });
  // A check is often the last of a long command line, which the conversation has.
  const ownWords = new Map(assess(account).checks.map(({ ref, words }) => [ref, words]));
  const keepOwn = <Item extends { turn: number }>(items: Item[]) => items.filter(({ turn }) => turn >= first);
  const [claims, commits] = [keepOwn(audit.claims), keepOwn(audit.commits)];
  return {
    standing: audit.standing,
    reason: audit.reason,
    findings: keepOwn(audit.findings),
    checks: keepOwn(audit.checks).map((check) => ({ ...check, command: ownWords.get(check.ref) || check.command })),
    pullRequests: keepOwn(audit.pullRequests),
    claims,
    commits,
    claimsByStatus: { unchecked: claims.filter(({ status }) => status === 'unchecked').length },
    totals: { files: files.length, ...sumLines(files), claims: claims.length, commits: commits.length },
    warnings: audit.warnings,
  };
}
