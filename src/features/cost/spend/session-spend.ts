// What one session has cost, with its subagents.
import { Project } from '../../../io/paths/project.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import { findDescendants, idOf, listTranscripts, newestCopies } from '../../../sessions/catalogue.ts';
import type { Request } from '../../../target/request.ts';
import { firstFew } from '../../../text/warnings.ts';
import type { FactsState } from '../model/facts.ts';
import type { PriceOf } from '../prices/pricing.ts';
import { findContinuations } from './continuations.ts';
import { withCounter } from './counting.ts';
import { addUpFamily } from './family-spend.ts';
import { findActive, readFirstCallTime } from './holders.ts';
import { spendSoFar } from './running-spend.ts';
import { excuseInterruptions, noSpend, type Spend } from './spend.ts';

export interface SessionSpend {
  own: Spend;
  subagents: { id: string; spend: Spend }[];
  total: Spend;
  /** It begins with copies of calls that count for another session. */
  isFork: boolean;
  /** About its subagents. The caller has the session's own. */
  warnings: string[];
}

export function sessionSpendOf(
  request: Request,
  session: Session,
  { spent, hasAskedForSubagent }: FactsState,
  priceOf: PriceOf,
): SessionSpend {
  const neighbours = findNeighbours(request, session);
  const continuations = findContinuations([session, ...neighbours]);
  const findLatest = (each: Session) => continuations.get(idOf(each)) ?? each;
  const halves = neighbours.filter((each) => findLatest(each) === session);
  const rivals = newestCopies(neighbours.filter((each) => findLatest(each) !== findLatest(session)));
  const children = newestCopies([...halves, session].flatMap((half) => findDescendants(request, half)));

  const quick = spendSoFar(spent, priceOf);
  const isAlone = children.length + rivals.length === 0 && !spent.holdsOthersCalls && !hasAskedForSubagent;
  // Only the full count knows what the client recorded for a model with no price.
  if (isAlone && quick.unpricedModels.length === 0) return spendAlone(quick);

  const members = [session, ...children];
  return withCounter(request, [...members, ...rivals], (counter) => {
    const { parts, total } = addUpFamily(counter, { root: session, members }, priceOf);
    const [own, ...subagents] = parts;
    const warnings = children.flatMap((child) => counter.warnings.get(child) ?? []);
    const isFork = counter.copiedUntil.has(idOf(session));
    return { own: own?.spend ?? noSpend(), subagents, total, isFork, warnings: firstFew(warnings) };
  });
}

export function spendAlone(own: Spend): SessionSpend {
  return { own, subagents: [], total: excuseInterruptions(own), isFork: false, warnings: [] };
}

/** The other sessions of its project that were under way at its first call. It may be a copy of any of them. */
function findNeighbours(request: Request, session: Session): Session[] {
  const { runtime, cwd, sessionId } = session;
  // A call with another date is another call, so such copies are known by their marks alone.
  if (session.subagent || session.isLoose || runtime.redatesCopies) return [];
  const project = cwd === null ? undefined : new Project(cwd, request.homes);
  const listed = listTranscripts(request, [runtime], { project }).filter((each) => each.sessionId !== sessionId);
  const firstAt = listed.length > 0 ? readFirstCallTime(session) : undefined;
  if (firstAt === undefined) return [];
  return findActive(request, listed, firstAt, firstAt).filter((each) => each.sessionId !== sessionId);
}
