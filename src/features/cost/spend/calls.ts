// Every call that a session paid for, unpriced, so that the cache of them outlasts a change of prices or time zone.
import type { Bill, Usage } from '../../../runtimes/events.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import { idOf, revisionOf } from '../../../sessions/catalogue.ts';
import type { PoolJob } from '../../../sessions/pool.ts';
import { type Checkpoint, type Fold, readSession } from '../../../sessions/read.ts';
import { hasCache, readCache, writeCache, type CacheFolder } from '../../../state/cache.ts';
import type { Warning } from '../../../text/warnings.ts';
import { plainId } from '../prices/model-ids.ts';
import { type BilledCall, supersedes, tokensOf } from './spend.ts';

/** A smaller transcript is read about as fast as its cache. */
const CACHED_FROM_BYTES = 32 << 10;

export interface PaidCall extends BilledCall, Pick<Usage, 'callId' | 'hasProviderId' | 'subagent'> {}

export interface SessionCalls {
  calls: PaidCall[];
  /** It records usage, if only what its parent paid for. */
  hasUsage: boolean;
  warnings: Warning[];
}

interface Saved extends SessionCalls {
  revision: string;
  checkpoint: Checkpoint<null> | undefined;
}

export const CALLS_JOB: PoolJob<CacheFolder, Session, SessionCalls> = {
  name: 'calls',
  start: (folders) => (session) => callsOf(folders, session),
};

/** About how much `callsOf` will have to read. */
export function uncachedBytesOf(folders: CacheFolder, session: Session): number {
  return session.size >= CACHED_FROM_BYTES && hasCache(folders, 'calls', idOf(session)) ? 0 : session.size;
}

export function callsOf(folders: CacheFolder, session: Session): SessionCalls {
  const isCached = session.size >= CACHED_FROM_BYTES;
  const revision = `${session.path} ${revisionOf(session)}`;
  const saved = isCached ? readCache<Saved>(folders, 'calls', idOf(session)) : undefined;
  if (saved?.revision === revision) return saved;
  const { value, warnings, checkpointWith } = readSession(session, (_, resumed) => callsFold(resumed && saved), {
    checkpoint: saved?.checkpoint,
  });
  const found = { ...value, warnings, revision, checkpoint: checkpointWith(null) };
  if (isCached) writeCache(folders, 'calls', idOf(session), found);
  return found;
}

/** The same in every file that repeats the call. */
export function identityOf({ callId, hasProviderId, at, input, cacheRead, cacheWrite }: PaidCall): string {
  return `${callId} ${input + cacheRead + cacheWrite} ${hasProviderId ? '' : at}`;
}

function callsFold(earlier: SessionCalls | undefined): Fold<Omit<SessionCalls, 'warnings'>> {
  const calls = new Map(earlier?.calls.map((call) => [call.callId, call]));
  let hasUsage = earlier?.hasUsage ?? false;
  let model = earlier?.calls.at(-1)?.model;
  return {
    wants: { usage: true, usageOnce: true, bills: true },
    add(event) {
      if (event.kind === 'bill') shareOut(event, calls.values());
      if (event.kind !== 'usage') return;
      hasUsage = true;
      if (!event.spendOnly) model = event.model ?? model;
      const known = calls.get(event.callId);
      if (!event.inherited && (!known || supersedes(event, known))) calls.set(event.callId, paidCallOf(event, model));
    },
    finish: () => ({ calls: [...calls.values()], hasUsage }),
  };
}

function paidCallOf(usage: Usage, lastModel: string | undefined): PaidCall {
  const { callId, model = lastModel, at, input, output, cacheRead, cacheWrite, cacheWriteHour } = usage;
  const { calls, tier, recordedUsd, isOutputPartial, hasProviderId, subagent } = usage;
  return {
    callId,
    model,
    at,
    input,
    output,
    cacheRead,
    cacheWrite,
    cacheWriteHour,
    calls,
    tier,
    recordedUsd,
    isOutputPartial: isOutputPartial || undefined,
    hasProviderId,
    subagent,
  };
}

/** A bill can cover calls that are not in this file, so each call gets its share by tokens. */
function shareOut({ model, usd, tokens }: Bill, calls: Iterable<PaidCall>): void {
  const billed = plainId(model);
  for (const call of calls)
    if (call.model === model || plainId(call.model ?? '') === billed)
      call.recordedUsd = (usd * tokensOf(call)) / tokens;
}
