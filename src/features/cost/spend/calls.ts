// Every call that a session paid for, unpriced, so that the cache of them outlasts a change of prices or time zone.
import { detach } from '../../../io/bytes/strings.ts';
import { numberHash } from '../../../io/bytes/hash.ts';
import type { Bill } from '../../../runtimes/events.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import type { PoolJob } from '../../../sessions/pool.ts';
import { type Checkpoint, type Fold, readSession } from '../../../sessions/read.ts';
import { COMPARED_WHOLE_BYTES } from '../../../state/derived/resumable.ts';
import type { Warning } from '../../../text/warnings.ts';
import { plainId } from '../prices/model-ids.ts';
import { packed, paidCallOf, unpacked, type PackedCalls, type PaidCall } from './paid-calls.ts';
import { supersedes, tokensOf } from './spend.ts';

/** A session that has been quiet for longer is unlikely to grow. */
const RESUMED_WITHIN_MS = 2 * 86_400_000;

interface Folded {
  calls: PackedCalls;
  /** Those that the transcript marks as another session's. */
  copies: PackedCalls;
  /** When it asked for a subagent, in epoch ms, or 0 where that is not on record. */
  delegatedAt: number[];
}

export interface SessionCalls extends Folded {
  warnings: Warning[];
  checkpoint: Checkpoint<null> | undefined;
}

export const CALLS_JOB: PoolJob<null, Session, SessionCalls> = {
  name: 'calls',
  start: () => (session) => callsOf(session),
};

/** With what an `earlier` read gave, only what is new is read. */
export function callsOf(session: Session, earlier?: SessionCalls): SessionCalls {
  const isResumable = mayResume(session);
  const { value, warnings, checkpointWith } = readSession(session, (_, resumed) => callsFold(resumed && earlier), {
    checkpoint: earlier?.checkpoint,
    keepsNoPlace: !isResumable,
  });
  return { ...value, warnings, checkpoint: isResumable ? checkpointWith(null) : undefined };
}

/** To show that a smaller one has only grown takes about as long as to count it again. */
export function mayResume({ size, mtimeMs }: Session): boolean {
  return size > COMPARED_WHOLE_BYTES && Date.now() - mtimeMs < RESUMED_WITHIN_MS;
}

function callsFold(earlier: Folded | undefined): Fold<Folded> {
  const byKey = (saved?: PackedCalls) => new Map((saved ? unpacked(saved) : []).map((call) => [call.key, call]));
  const [calls, copies] = [byKey(earlier?.calls), byKey(earlier?.copies)];
  const delegatedAt = [...(earlier?.delegatedAt ?? [])];
  let model = [...copies.values(), ...calls.values()].at(-1)?.model;
  return {
    wants: { usage: true, usageOnce: true, onlySpend: true, tools: true, resultOf: () => false },
    add(event) {
      if (event.kind === 'bill') shareOut(event, calls.values());
      if (event.kind === 'tool-call' && event.toolClass === 'delegate')
        delegatedAt.push(Date.parse(event.at ?? '') || 0);
      if (event.kind !== 'usage') return;
      // A name that is cut from a line would keep all of the line in memory, for each call.
      if (!event.spendOnly && event.model !== undefined && event.model !== model) model = detach(event.model);
      const key = numberHash(event.callId);
      const held = event.inherited ? copies : calls;
      const known = held.get(key);
      if (!known || supersedes(event, known))
        held.set(key, paidCallOf(event, key, event.spendOnly ? (event.model ?? model) : model));
    },
    finish: () => ({ calls: packed([...calls.values()]), copies: packed([...copies.values()]), delegatedAt }),
  };
}

/** A bill can cover calls that are not in this file, so each call gets its share by tokens. */
function shareOut({ model, usd, tokens }: Bill, calls: Iterable<PaidCall>): void {
  const billed = plainId(model);
  for (const call of calls)
    if (call.model === model || plainId(call.model ?? '') === billed)
      call.recordedUsd = (usd * tokensOf(call)) / tokens;
}
