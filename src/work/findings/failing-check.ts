// A check's failure that no later run has put right.
import { groupedBy } from '../../io/groups.ts';
import { pathKey } from '../../io/paths/spelling.ts';
import { cutEnd } from '../../text/cut.ts';
import { shortPath } from '../../text/layout.ts';
import { andMore } from '../../text/words.ts';
import type { Account, CheckRun } from '../account.ts';
import { changesAfter } from '../checks/standing.ts';
import { foundAt, type Sighting } from './finding.ts';

/** For each tool or task in a folder, its failed runs. The latest come first. */
export function standingFailures({ checks }: Account): CheckRun[][] {
  const failures = checks.filter(({ verdict, isAside }) => verdict === 'failed' && !isAside).reverse();
  return [...groupedBy(failures, ({ scope }) => `${scope.name}\n${scope.place}`).values()];
}

export function failingChecks(account: Account): Sighting[] {
  const project = pathKey(account.project ?? '');
  return standingFailures(account).flatMap(([last, ...earlier]) => {
    if (!last) return [];
    const { place } = last.scope;
    const where = place === project || place.includes(' > ') ? '' : ` in ${shortPath(place, project)}`;
    const summary = last.summary ? `: ${cutEnd(last.summary, 100).replace(/\.$/, '')}` : '';
    const others = [...new Set(earlier.map(({ ref }) => ref))].filter((ref) => ref !== last.ref);
    const sentences = [
      `\`${cutEnd(last.words, 100)}\`${last.isInDoubt ? ', or a later check of its line,' : ''} failed${where}${summary}.`,
      account.codeChanges.length > 0 && tellOfEarlierFailure(last),
      whatFollowed(last, account),
      others.length > 0 && `It also failed, with other arguments, in ${andMore(others, 4)}.`,
    ];
    return foundAt(last.ref, sentences.filter(Boolean).join(' '));
  });
}

function tellOfEarlierFailure({ streak, ref }: CheckRun): string | undefined {
  if (!streak?.isFromBeforeChanges) return undefined;
  return `${streak.ref === ref ? 'That was' : `It had also failed in ${streak.ref},`} before the session's first recorded change.`;
}

function whatFollowed(failure: CheckRun, account: Account): string | undefined {
  const isAlike = ({ scope, kinds, isSlight }: CheckRun) =>
    scope.name === failure.scope.name || (!isSlight && kinds.includes('tests') && failure.kinds.includes('tests'));
  const lesser = account.recentRuns.findLast((run) => run.at > failure.at && run.verdict === 'passed' && isAlike(run));
  if (lesser) return `\`${cutEnd(lesser.words, 60)}\` passed later (${lesser.ref}), but is not known to repeat it.`;
  return changesAfter(failure, account).length > 0 ? 'Code was changed since, but it has not passed again.' : undefined;
}
