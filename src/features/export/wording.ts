// The sentences that both formats have.
import { formatUtc } from '../../text/dates.ts';
import { capitalise, plural } from '../../text/words.ts';
import type { Audit } from '../audit/audit.ts';
import type { Document } from './document.ts';

type TurnRange = Pick<Document, 'firstTurn' | 'lastTurn' | 'totalTurns'>;

export const ORIGIN_NOTE =
  "Exported by session-observer from the agent's transcript. Recognised secrets are masked, and of what tools printed only each check's result is kept.";
export const NO_CHANGE = 'No change to a file is recorded.';

export function describeTurns({ firstTurn, lastTurn, totalTurns }: TurnRange): string {
  if (firstTurn === 1 && lastTurn === totalTurns) return plural(totalTurns, 'turn');
  return `${firstTurn === lastTurn ? `turn ${firstTurn}` : `turns ${firstTurn} to ${lastTurn}`} of ${totalTurns}`;
}

export function describeStanding({ audit, lastTurn, totalTurns }: Document): string {
  const word = capitalise(audit.standing);
  return lastTurn < totalTurns ? `${word}, after turn ${lastTurn}` : word;
}

export function listFacts(document: Document): string[] {
  const { id, cwd, branch, turns } = document;
  const facts = [id.split(':')[0], cwd, branch && `branch ${branch}`, formatTime(turns[0]?.timestamp)];
  return [...facts, describeTurns(document)].flatMap((fact) => fact || []);
}

export function formatTime(timestamp: string | undefined): string | undefined {
  const date = new Date(timestamp ?? NaN);
  return Number.isNaN(date.getTime()) ? undefined : formatUtc(date);
}

export function describeCheck({ summary, changedSince, subagent }: Audit['checks'][number]): string {
  const changed = changedSince.length > 0 && `${plural(changedSince.length, 'file')} changed since`;
  return [subagent && 'by a subagent', summary, changed].filter(Boolean).join(' · ');
}
