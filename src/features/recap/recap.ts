// `recap`: what all agents did in a period.
import { boundsAsText, type Period, periodOf } from '../../commands/period.ts';
import { errorMessage, isExpected } from '../../io/failure.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { idOf } from '../../sessions/catalogue.ts';
import { NamesAndPresence } from '../../sessions/names.ts';
import { namingSession } from '../../sessions/problems.ts';
import { readPrices } from '../../state/prices.ts';
import { createRequest, type Request } from '../../target/request.ts';
import { Excerpts } from '../../text/excerpts.ts';
import { firstFew } from '../../text/warnings.ts';
import { pricingWith, problemsAmong } from '../cost/prices/pricing.ts';
import { withCounter } from '../cost/spend/counting.ts';
import { addCall, noSpend, notesOn, partialCallsOf, spendOn, wholeUsdOf } from '../cost/spend/spend.ts';
import { callsInPeriod, familiesOf, type Progress, type StoreOptions } from '../cost/spend/store-calls.ts';
import { projectOf } from '../cost/usage/groupings.ts';
import { sumOf, type UsageSum } from '../cost/usage/usage.ts';
import { Roster } from '../status/roster.ts';
import type { Status } from '../status/status.ts';
import { keeping } from '../work/edits/changed-files.ts';
import { readWork, type Work } from '../work/work.ts';
import { type PeriodWork, workInPeriod } from './period-work.ts';

const DAY_MS = 86_400_000;

export interface RecapOptions extends StoreOptions {
  full?: boolean;
  noRedact?: boolean;
}

export interface RecapSession extends PeriodWork {
  id: string;
  project: string;
  cwd: string | null;
  title: string | null;
  /** As it is now. */
  status: Status;
  waitingFor: string | null;
  /** What it waits for, is doing or said last. */
  detail: string;
  /** Of the calls that have a price, with its subagents'. `null` if it has none. */
  spendUsd: number | null;
}

export interface Recap {
  schemaVersion: 1;
  since: string | null;
  until: string | null;
  /** By project, and in each the oldest first. */
  sessions: RecapSession[];
  total: UsageSum & Record<'sessions' | 'prompts' | 'files' | 'commits', number>;
  isLowerBound: boolean;
  notes: string[];
  warnings: string[];
}

export function recap(options: RecapOptions = {}, progress?: Progress): Recap {
  const period = recapPeriodOf(options);
  const request = createRequest(options);
  const prices = readPrices(request.folders);
  const priceOf = pricingWith(prices);
  const families = familiesOf(request, options, period.from);
  const [callsByFamily, callWarnings] = withCounter(
    request,
    families.flatMap(({ members }) => members),
    (counter) => {
      const calls = families.map((family, done) => {
        progress?.(done, families.length);
        return callsInPeriod(counter, family, period);
      });
      return [calls, counter.warnings] as const;
    },
  );
  const roster = new Roster(request, { runtimes: [], noRedact: options.noRedact });
  const names = new NamesAndPresence(request);
  const excerpts = new Excerpts(options);

  const total = noSpend();
  const warnings: string[] = [];
  let partialCalls = 0;
  const sessions = families.flatMap((family, done): RecapSession | [] => {
    progress?.(done, families.length);
    const { root } = family;
    const calls = callsByFamily[done] ?? [];
    const spend = spendOn(calls, priceOf);
    for (const call of calls) addCall(total, call, priceOf);
    partialCalls += partialCallsOf(spend);
    const work = workOf(request, root, warnings);
    const inPeriod = work && workInPeriod(work, root, period, excerpts);
    const row = inPeriod && roster.rosterEntryOf(root, names)?.row;
    if (!inPeriod || !row) return [];
    const { id, cwd, title, status, waitingFor, detail } = row;
    const spendUsd = spend.usd === 0 ? wholeUsdOf(spend) : spend.usd;
    return { id, project: projectOf(root), cwd, title, status, waitingFor, detail, ...inPeriod, spendUsd };
  });

  const countOf = (list: 'prompts' | 'commits') => sessions.reduce((sum, session) => sum + session[list].length, 0);
  const paths = new Set(sessions.flatMap(({ files }) => files.map(({ path }) => path)));
  return {
    schemaVersion: 1,
    ...boundsAsText(period),
    sessions: sessions.sort((a, b) => Number(a.project > b.project) - Number(a.project < b.project)),
    total: {
      sessions: sessions.length,
      prompts: countOf('prompts'),
      files: paths.size,
      commits: countOf('commits'),
      ...sumOf(total),
    },
    isLowerBound: partialCalls > 0 || total.unpricedModels.length > 0,
    notes: notesOn(total, partialCalls),
    warnings: [
      ...request.storeProblems.values(),
      ...problemsAmong(prices),
      ...firstFew([...new Set([...callWarnings, ...warnings])]),
    ],
  };
}

/** A day, unless a start is given. */
function recapPeriodOf(options: RecapOptions): Period {
  const period = periodOf(options);
  return options.since === undefined ? { ...period, from: Math.min(period.to, Date.now()) - DAY_MS } : period;
}

function workOf(request: Request, session: Session, warnings: string[]): Work | undefined {
  try {
    const work = readWork(request, session, keeping());
    warnings.push(...namingSession(session, work.warnings));
    return work;
  } catch (error) {
    if (!isExpected(error)) throw error;
    warnings.push(`${idOf(session)} is not counted: ${errorMessage(error)}`);
    return undefined;
  }
}
