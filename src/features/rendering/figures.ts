// The few numbers at the top of a view, and its warnings.
import { oneLine } from '../../text/safe.ts';
import { plural } from '../../text/words.ts';
import type { Claim } from '../../work/account.ts';
import type { WorkStanding } from '../../work/assessment.ts';
import type { Audit, StandingCheck } from '../audit/audit.ts';
import { inline } from './inline.ts';
import { endingOfCheck, STANDING_TONES, type Ending } from './labels.ts';
import { el, type Markup, type Part } from './markup.ts';
import { lineCounts } from './patch.ts';

export interface AuditFigures extends Pick<Audit, 'checks' | 'pullRequests' | 'claimsByStatus'> {
  totals: Pick<Audit['totals'], 'files' | 'added' | 'removed' | 'claims' | 'commits'>;
}

export function figure(label: string, value: Part, note: string, tone = ''): Markup {
  return el(
    `div.card.${tone}`,
    {},
    el('dt', {}, label),
    el('dd', {}, el('strong', {}, value), el('span.meta', {}, oneLine(note))),
  );
}

export function banners(warnings: string[]): Part {
  return warnings.map((warning) => el('p.banner', {}, oneLine(warning)));
}

export function renderStanding(standing: WorkStanding, reason: string, heading: string = standing): Markup {
  return el(
    `div.card.standing.${STANDING_TONES[standing]}`,
    {},
    el('strong', {}, heading),
    el('p.prose', {}, inline(oneLine(reason))),
  );
}

export function figuresOf(
  { totals, checks, pullRequests, claimsByStatus: { unchecked } }: AuditFigures,
  doubts: Claim[],
  wordEnding: (check: StandingCheck) => Ending = endingOfCheck,
): Part {
  const last = checks.at(-1);
  const [tone, words] = (last && wordEnding(last)) ?? ['', 'None ran'];
  const failed = checks.filter((check) => check !== last && check.verdict === 'failed').length;
  const outdated = checks.filter(({ changedSince }) => changedSince.length > 0).length;
  const changed = last?.changedSince.length ? 'code changed since' : outdated && `${outdated} ran before later edits`;
  const checkNote = [failed && `${plural(failed, 'other')} failed`, changed].filter(Boolean);
  const isContradicted = doubts.some(({ status }) => status === 'contradicted');
  return [
    figure('Changed', [plural(totals.files, 'file'), totals.files > 0 && lineCounts(totals)], 'in recorded edits'),
    figure(
      'Last check',
      words,
      checkNote.join(', ') || (last ? `in turn ${last.turn}` : 'as far as is recorded'),
      tone === 'green' && checkNote.length > 0 ? 'amber' : tone,
    ),
    figure(
      'Claims',
      wordClaims(doubts.length, unchecked, totals.claims),
      `${totals.claims} on tests, builds or git`,
      isContradicted ? 'red' : doubts.length > 0 ? 'amber' : '',
    ),
    figure('Commits', String(totals.commits), plural(pullRequests.length, 'pull request')),
  ];
}

function wordClaims(doubted: number, unchecked: number | undefined, total: number): string {
  if (doubted > 0) return `${doubted} in doubt`;
  if (unchecked) return `${unchecked} unchecked`;
  return total > 0 ? 'Backed' : 'None found';
}
