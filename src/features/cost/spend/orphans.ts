// A fork marks the calls that it copied. They count for it only if the session that made them is gone.
import { numberHash } from '../../../io/bytes/hash.ts';
import { groupedBy } from '../../../io/groups.ts';
import type { Runtime, Session } from '../../../runtimes/runtime.ts';
import { idOf, listTranscripts, newestCopies } from '../../../sessions/catalogue.ts';
import type { Request } from '../../../target/request.ts';
import { findActive } from './holders.ts';
import type { KeptSpend } from './kept-spend.ts';
import { Makers } from './makers.ts';
import type { PaidCall } from './paid-calls.ts';

export interface HeldCalls {
  calls: PaidCall[];
  copies: PaidCall[];
}

type Read = (session: Session) => HeldCalls;
export type Fork = [session: Session, copies: PaidCall[]];

/**
 * The `key`s of the copies that each fork keeps. Of several forks of one session, only one keeps a call. With `kept`, a
 * session whose spend is kept does not count as gone.
 */
export function adoptOrphans(request: Request, forks: Fork[], read: Read, kept?: KeptSpend): Map<Session, Set<number>> {
  const byRuntime = groupedBy(forks, ([{ runtime }]) => runtime);
  return new Map([...byRuntime].flatMap(([runtime, own]) => adoptWithin(request, runtime, own, read, kept)));
}

/** A copy can lie at another place in its file, and so have another identity. */
export function identifyCopy(
  { redatesCopies }: Runtime,
  { input, cacheRead, cacheWrite, output, at }: PaidCall,
): number {
  return numberHash(`${input} ${cacheRead} ${cacheWrite} ${redatesCopies ? output : at}`);
}

function adoptWithin(
  request: Request,
  runtime: Runtime,
  forks: Fork[],
  read: Read,
  kept?: KeptSpend,
): [Session, Set<number>][] {
  const listed = listTranscripts(request, [runtime], {});
  const present = new Set([...listed, ...forks.map(([session]) => session)].map(({ sessionId }) => sessionId));
  const isCounted = (id: string) => present.has(id) || Boolean(kept?.findById(runtime, id).length);
  const origins = new Set(forks.flatMap(([, copies]) => copies.flatMap(({ origin }) => origin ?? [])));
  const counted = new Set([...origins].filter(isCounted));
  const isUnclaimed = ({ origin }: PaidCall) => origin === undefined || !counted.has(origin);
  const unclaimed = forks.flatMap(([, copies]) => copies.filter(isUnclaimed));
  if (unclaimed.length === 0) return [];

  const times = unclaimed.map(({ at = 0 }) => at).sort((a, b) => a - b);
  const from = runtime.redatesCopies ? 0 : (times[0] ?? 0);
  const gone = kept?.findGone([runtime], listed, from).filter(({ subagent }) => !subagent) ?? [];
  const active = [...findActive(request, listed, from, times.at(-1) ?? 0), ...gone];
  const forksById = new Map(forks.map(([session]) => [idOf(session), session]));
  const others = newestCopies([...active, ...forksById.values()]).filter((session) => !forksById.has(idOf(session)));

  const identify = (call: PaidCall) => identifyCopy(runtime, call);
  const orphans = new Set(unclaimed.map(identify));
  const keepers = new Makers((session) => read(session).copies.filter(isUnclaimed));
  for (const session of [...forksById.values(), ...others]) {
    const { calls, copies } = read(session);
    for (const call of calls) orphans.delete(identify(call));
    keepers.note(session, Float64Array.from(copies.filter(isUnclaimed), identify));
  }
  return forks.map(([session, copies]) => {
    const isKept = (copy: PaidCall) =>
      isUnclaimed(copy) && orphans.has(identify(copy)) && keepers.isMaker(session, identify(copy));
    return [session, new Set(copies.filter(isKept).map(({ key }) => key))];
  });
}
