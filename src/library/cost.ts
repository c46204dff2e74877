import { resolve } from 'node:path';
import { Excerpts } from '../activity/labels.ts';
import { expiryCorrections, steadyState } from '../cost/formulas.ts';
import { landmarksOf, readingOf, type Path } from '../cost/path.ts';
import { PRICES_DATED } from '../cost/prices.ts';
import { adviceOf, bucketsOf, spendOf } from '../cost/report.ts';
import { isUnder } from '../cost/selection.ts';
import { Failure } from '../io/failure.ts';
import { idOf } from '../sessions/catalogue.ts';
import { setEntry } from '../state/directory.ts';
import { costingOf } from './costing.ts';
import { createRequest } from './request.ts';
import { resolveTarget, type Target, type TargetOptions } from './target.ts';

export interface CostOptions extends TargetOptions {
  /** Files, folders or `skill:NAME` that a restart would not load again. Relative ones start at the session's folder. */
  exclude?: string[];
  save?: boolean;
  ratio?: number;
}

export function cost(options: CostOptions = {}): Promise<Cost> {
  return costOf(resolveTarget({ ...options, session: options.session ?? ownSession(options) }, 'cost'), options);
}

export async function costOf({ request, session, warnings }: Target, options: CostOptions) {
  const { ratio, save, exclude = save ? [] : undefined } = options;
  if (ratio !== undefined && ratio < 1)
    throw new Failure('BAD_VALUE', `--ratio ${ratio} is below 1.`, {
      hint: 'A write costs more than a read: 12.5 is usual.',
    });
  const id = idOf(session);
  const trial = exclude?.map((path) => (path.startsWith('skill:') ? path : resolve(session.cwd ?? '.', path)));
  const { ledger, facts, choices, excluded, priceOf } = costingOf(request.folders, session, { excluded: trial, ratio });
  if (save) await setEntry(request.folders, 'excluded', id, excluded.length > 0 ? JSON.stringify(excluded) : null);

  const { epoch, reminders } = ledger;
  const { chosen, booked } = epoch.paths ?? {};
  const unseen = (trial ?? []).filter((path) => ![...epoch.resources.keys()].some((key) => isUnder(key, path)));
  const buckets = bucketsOf(epoch, choices);
  const masks = new Excerpts({});
  return {
    schemaVersion: 1,
    id,
    model: epoch.last?.model || null,
    ...spendOf(facts, priceOf),
    pricesDated: PRICES_DATED,
    context: chosen ? { tokens: chosen.stock, window: epoch.last?.contextWindow ?? null } : null,
    epoch: { number: epoch.number, calls: chosen?.calls ?? 0, misses: epoch.misses },
    reading: chosen
      ? { ...readingOf(chosen), bestInterval: bestInterval(chosen, epoch.misses), landmarks: landmarksOf(chosen) }
      : null,
    reason: chosen
      ? null
      : facts.calls > 0
        ? 'no model call is on record since the context was last reset'
        : 'its transcript records no token usage',
    advice: adviceOf(epoch, priceOf, Date.now()),
    clocks: booked ? { cycle: booked.W, wallet: booked.wallet } : null,
    reminders,
    excluded,
    buckets: buckets && {
      ...buckets,
      resources: buckets.resources.map((each) => ({ ...each, path: masks.path(each.path) })),
      tools: buckets.tools.map((each) => ({ ...each, name: masks.path(each.name) })),
    },
    warnings: [
      ...warnings,
      ...unseen.map((path) => `Nothing under ${path} is in the context, so leaving it out changes nothing.`),
    ],
  };
}

export type Cost = Awaited<ReturnType<typeof costOf>>;

function ownSession(options: CostOptions): string | undefined {
  const { caller } = createRequest(options);
  const isAboutAnother = [options.selector, options.runtime, options.home].some((given) => given !== undefined);
  return isAboutAnother || caller?.sessionId === undefined
    ? undefined
    : idOf({ ...caller, sessionId: caller.sessionId });
}

/** The calls between restarts that cost least, at this epoch's growth and its share of misses. */
function bestInterval(path: Path, misses: number): number | null {
  const { R, B, g, L } = readingOf(path);
  const { rEff } = expiryCorrections({ R, pExpire: misses / path.calls, survive: 0, pCold: 1 });
  return g > 0 ? steadyState({ R: rEff, B, g, L }).nStar : null;
}
