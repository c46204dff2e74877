import { periodOf } from '../../../commands/period.ts';
import type { OwnPrices } from '../../../features/cost/prices/pricing.ts';
import type { Family } from '../../../features/cost/spend/family-spend.ts';
import type { KeptSpend } from '../../../features/cost/spend/kept-spend.ts';
import { tokensOf, type Spend } from '../../../features/cost/spend/spend.ts';
import { explainSum } from '../../../features/cost/spend/sum-notes.ts';
import { makeGroupings, makeProjectNamer } from '../../../features/cost/usage/groupings.ts';
import { tallyOf } from '../../../features/cost/usage/tally.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import type { Request } from '../../../target/request.ts';
import { localDate } from '../../../text/dates.ts';
import type { UsageCell, UsageView } from '../types.ts';

/** In cells, which the page adds up in whatever way it is asked to. */
export function usageAmong(
  request: Request,
  families: Family[],
  prices: OwnPrices,
  kept: KeptSpend,
): Omit<UsageView, 'today' | 'quota'> {
  const nameProject = makeProjectNamer(families);
  const { day, session, project, runtime, model, home } = makeGroupings(request, nameProject);
  const byRoot = new Map<Session, Spend>();
  const { groups, total, unmetered, notes, warnings } = tallyOf(request, families, {
    prices,
    kept,
    period: periodOf({}),
    keyOf: (call, root) => `${day(call, root)} ${root.sessionId} ${root.runtime.name} ${model(call, root)}`,
    onFamily: (root, spend) => byRoot.set(root, spend),
  });
  const cells = [...groups.values()].map(({ spend, call, root }): UsageCell => ({
    day: day(call, root),
    id: session(call, root),
    project: project(call, root),
    runtime: runtime(call, root),
    home: home(call, root),
    model: model(call, root),
    usd: spend.usd,
    tokens: tokensOf(spend.usage),
    calls: spend.usage.calls,
    isPriced: spend.unpricedModels.length === 0,
    doubtful: keepIfDoubtful(spend, byRoot.get(root) ?? spend),
    absence: root.keptIn ? 'deleted' : root.subagent ? 'subagent' : undefined,
  }));
  const unknown = unmetered
    .filter((each) => each.runtime.recordsNoUsage && !each.subagent)
    .map((each) => ({
      day: localDate(new Date(each.mtimeMs)),
      project: nameProject(each),
      runtime: each.runtime.name,
      home: request.findHome(each)?.name ?? 'unknown',
    }));
  const ofCells = explainSum(total).notes;
  return { cells, unknown, notes: [...notes.filter((note) => !ofCells.includes(note)), ...warnings] };
}

/** Only the whole session shows whether its partial calls are more than interruptions, and its subagents missing. */
function keepIfDoubtful(part: Spend, { partialCalls, sessionsLackingSubagents }: Spend): Spend | undefined {
  const spend = { ...part, partialCalls: partialCalls > 0 ? part.partialCalls : 0, sessionsLackingSubagents };
  return explainSum(spend).notes.length > 0 ? spend : undefined;
}
