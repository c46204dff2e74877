// `usage`: what all agents on this machine have used.
import { boundsAsText, periodOf } from '../../../commands/period.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import { NamesAndPresence } from '../../../sessions/names.ts';
import { warnOfDeletion } from '../../../sessions/retention.ts';
import { readPrices } from '../../../state/prices.ts';
import { createRequest, namedRuntime } from '../../../target/request.ts';
import { Excerpts } from '../../../text/excerpts.ts';
import { titleOf } from '../../status/about.ts';
import { PRICES_DATED } from '../prices/newer-models.ts';
import type { Progress } from '../spend/counting.ts';
import { KeptSpend } from '../spend/kept-spend.ts';
import type { Spend } from '../spend/spend.ts';
import { familiesOf, type StoreOptions } from '../spend/store-calls.ts';
import type { Quota } from '../types.ts';
import { type Grouping, isByTime, makeGroupings, makeProjectNamer } from './groupings.ts';
import { quotaOf, tallyOf } from './tally.ts';

/** The most rows that text shows, and that get a title, without `full`. */
export const SHOWN_ROWS = 40;

export interface UsageOptions extends StoreOptions {
  /** Default: `day`. */
  by?: Grouping;
  full?: boolean;
  noRedact?: boolean;
}

export interface UsageSum {
  usage: Spend['usage'];
  /** Of the calls that have a price. */
  spendUsd: number;
}

export interface UsageRow extends UsageSum {
  key: string;
  /** Those of its models that `spendUsd` leaves out. */
  unpricedModels: string[];
  /** Only by session. */
  project?: string;
  title?: string | null;
  /** Its transcript is gone, and it counts as it did when it was last read. */
  isGone?: boolean;
}

export interface UsageReport {
  schemaVersion: 1;
  by: Grouping;
  since: string | null;
  until: string | null;
  total: UsageSum;
  /** By time, the oldest first. Otherwise the costliest first. */
  rows: UsageRow[];
  unpricedModels: string[];
  /** More was spent than the record shows. */
  isLowerBound: boolean;
  notes: string[];
  quota: Quota[];
  pricesDated: string;
  warnings: string[];
}

/** With `isReadOnly`, it counts the spend that is kept, and adds nothing to it. */
export function usage(options: UsageOptions = {}, progress?: Progress, { isReadOnly = false } = {}): UsageReport {
  const { by = 'day' } = options;
  const period = periodOf(options);
  const request = createRequest(options);
  const kept = new KeptSpend(request, { isReadOnly });
  const families = familiesOf(request, options, period.from, kept);
  const nameProject = makeProjectNamer(families);
  const keyOf = makeGroupings(request, nameProject)[by];
  const terms = { prices: readPrices(request.folders), period, keyOf, progress, kept };
  const { groups, total, isLowerBound, notes, warnings } = tallyOf(request, families, terms);
  const excerpts = new Excerpts(options);
  const names = new NamesAndPresence(request);
  const about = (root: Session, place: number) => ({
    project: nameProject(root),
    title: !root.keptIn && (options.full || place < SHOWN_ROWS) ? titleOf(root, names, excerpts) : null,
    ...(root.keptIn && { isGone: true }),
  });
  const rows = [...groups]
    .sort(([a, one], [b, other]) => (isByTime(by) ? 0 : other.spend.usd - one.spend.usd) || (a < b ? -1 : 1))
    .map(([key, { spend, root }], place) => ({
      key,
      ...sumOf(spend),
      unpricedModels: spend.unpricedModels,
      ...(by === 'session' && about(root, place)),
    }));
  const answer = { runtime: namedRuntime(options.runtime), from: period.from, seen: families.map(({ root }) => root) };
  return {
    schemaVersion: 1,
    by,
    ...boundsAsText(period),
    total: sumOf(total),
    rows,
    unpricedModels: total.unpricedModels,
    isLowerBound,
    notes,
    quota: quotaOf(request, families),
    pricesDated: PRICES_DATED,
    warnings: [
      ...warnings,
      ...warnOfDeletion(request, answer, 'those that usage did not count before then are missing'),
    ],
  };
}

export function sumOf({ usage: counts, usd }: Spend): UsageSum {
  return { usage: counts, spendUsd: usd + 0 };
}
