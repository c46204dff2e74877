import { Failure } from '../../io/failure.ts';
import { isUnder, joinPath } from '../../io/paths/paths.ts';
import { idOf } from '../../sessions/catalogue.ts';
import { presenceIn, runningSessionsOf } from '../../sessions/presence.ts';
import { QUIET_DAY_MS } from '../../sessions/quiet.ts';
import { isCallersOwn } from '../../target/request.ts';
import { ownOrNamedTarget, type Target, type TargetOptions } from '../../target/resolve.ts';
import { Excerpts } from '../../text/excerpts.ts';
import { sentencesOf, warningsWith } from '../../text/warnings.ts';
import { adviceOf } from './advice.ts';
import { bucketsOf } from './buckets.ts';
import { diskCostStore } from './cost-store.ts';
import { costingOf, type Costing } from './costing.ts';
import { landmarksOf, readingOf, type CostCurve } from './model/curve.ts';
import { expiryCorrections, steadyState } from './model/formulas.ts';
import { PRICES_DATED } from './prices/newer-models.ts';
import { quotaAmong } from './quota.ts';
import { explainSpend } from './spend/notes.ts';
import { type SessionSpend, sessionSpendOf } from './spend/session-spend.ts';
import { type Spend, wholeUsdOf } from './spend/spend.ts';
import type { Cost, Quota, Spent } from './types.ts';

const FORK_NOTE = 'It began as a copy of another session, and the copied calls count for that one.';

export interface CostOptions extends TargetOptions {
  /** Files, folders or `skill:NAME` that a restart would not load again. Relative ones start at the session's folder. */
  exclude?: string | string[];
  /** The same, for what it would load, though git ignores it or it lies outside the project. */
  include?: string | string[];
  /** Keep those two for the session. */
  save?: boolean;
  /** The price of a cache write, in cache reads. */
  ratio?: number;
}

export function cost(options: CostOptions = {}): Promise<Cost> {
  return costOf(ownOrNamedTarget(options, 'cost'), options);
}

export async function costOf(target: Target, { ratio, save, exclude, include }: CostOptions): Promise<Cost> {
  if (ratio !== undefined && ratio < 1)
    throw new Failure('BAD_VALUE', `--ratio ${ratio} is below 1.`, {
      hint: 'A write costs more than a read: 12.5 is usual.',
    });
  const { request, session } = target;
  const keysOf = (paths: string | string[] = []) =>
    [paths].flat().map((path) => (path.startsWith('skill:') ? path : (joinPath(session.cwd ?? '.', path) ?? path)));
  const baseline = save || exclude || include ? { excluded: keysOf(exclude), included: keysOf(include) } : undefined;
  const costStore = diskCostStore(request.folders);
  const costing = costingOf(costStore, session, { baseline, ratio });
  if (save) await costStore.setBaseline(idOf(session), costing.baseline);
  const known = [...costing.ledger.epoch.resources.keys()];
  const warnings = Object.values(baseline ?? {})
    .flat()
    .filter((path) => !known.some((key) => isUnder(key, path)))
    .map((path) => `Nothing under ${path} is in the context, so choosing it changes nothing.`);
  return reportOf(
    { ...target, warnings: [...target.warnings, ...warningsWith('notice', ...warnings)] },
    costing,
    Date.now(),
    standingOf(target, costing),
  );
}

/** What a report needs beside the session's own ledger. */
export interface Standing {
  spend: SessionSpend;
  quota: Quota[];
  hasEnded: boolean;
}

export function standingOf({ request, session }: Target, { facts, choices, ledger }: Costing): Standing {
  const running = runningSessionsOf(request, session.runtime, session.store);
  const presence = presenceIn(running, session);
  const isGone = presence
    ? presence.isAlive === false
    : running !== undefined && !session.isNeverListed && !session.subagent;
  const lastAt = Date.parse(ledger.epoch.last?.at ?? '') || session.mtimeMs;
  return {
    spend: sessionSpendOf(request, session, facts, choices.priceOf),
    quota: quotaAmong(request, [session]),
    hasEnded: !isCallersOwn(request, session) && (isGone || (!presence?.isAlive && Date.now() - lastAt > QUIET_DAY_MS)),
  };
}

export function reportOf(
  { session, warnings }: Target,
  costing: Costing,
  now: number,
  { spend, quota, hasEnded }: Standing,
): Cost {
  const { ledger, facts, choices, baseline } = costing;
  const { epoch, reminders } = ledger;
  const { chosen, byDefault } = epoch.curves ?? {};
  const buckets = bucketsOf(epoch, choices);
  const { isLowerBound, notes } = explainSpend(spend.total);
  const excerpts = new Excerpts({});
  return {
    schemaVersion: 1,
    id: idOf(session),
    model: epoch.last?.model || null,
    ...spentOf(spend.own),
    subagents: spend.subagents.map(({ id, spend: own }) => ({ id, ...spentOf(own) })),
    total: spentOf(spend.total),
    pricedUsd: spend.total.usd + 0,
    unpricedModels: spend.total.unpricedModels,
    isLowerBound,
    notes: spend.isFork ? [FORK_NOTE, ...notes] : notes,
    quota,
    hasEnded,
    pricesDated: PRICES_DATED,
    context: chosen ? { tokens: chosen.stock, window: epoch.last?.contextWindow ?? null } : null,
    epoch: { number: epoch.number, calls: chosen?.calls ?? 0, misses: epoch.misses },
    reading: chosen
      ? {
          ...readingOf(chosen),
          bestInterval: chosen.u > 0 ? chosen.calls / chosen.u : null,
          bestIntervalWithMisses: bestIntervalWithMisses(chosen, epoch.misses),
          landmarks: landmarksOf(chosen),
        }
      : null,
    reason: chosen ? null : whyNoReading(facts.calls, spend.own),
    advice: adviceOf(epoch, choices.priceOf, now),
    clocks: byDefault ? { cycle: byDefault.W, wallet: byDefault.wallet } : null,
    reminders,
    ...baseline,
    buckets: buckets && {
      ...buckets,
      resources: buckets.resources.map((each) => ({ ...each, path: excerpts.whole(each.path) })),
      tools: buckets.tools.map((each) => ({ ...each, name: excerpts.whole(each.name) })),
    },
    warnings: [...sentencesOf([...warnings, ...costing.warnings]), ...spend.warnings],
  };
}

function spentOf(spend: Spend): Spent {
  return { usage: spend.usage, spendUsd: wholeUsdOf(spend) };
}

function whyNoReading(calls: number, { usage }: Spend): string {
  if (calls > 0) return 'no model call is on record since the context was last reset';
  return usage.calls > 0
    ? 'its transcript records only totals, and not the size of the context'
    : 'its transcript records no token usage';
}

/** The calls between restarts that cost least, at this epoch's growth and its share of misses. */
function bestIntervalWithMisses(curve: CostCurve, misses: number): number | null {
  const { R, B, g, L } = readingOf(curve);
  const { rEff } = expiryCorrections({ R, pExpire: misses / curve.calls, survive: 0, pCold: 1 });
  return g > 0 ? steadyState({ R: rEff, B, g, L }).nStar : null;
}
