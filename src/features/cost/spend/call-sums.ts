// What most counts need of a session's calls: their identities, and the sums of those that are alike.
import type { Period } from '../../../commands/period.ts';
import type { SessionCalls } from './calls.ts';
import { isAcrossBound } from './likeness.ts';
import { listIdentities, sumAlike, unpacked, type CallTest, type PackedCalls, type PaidCall } from './paid-calls.ts';

export interface CallSums extends Omit<SessionCalls, 'calls' | 'checkpoint'> {
  identities: Float64Array;
  sums: PackedCalls;
}

export function sumUpCalls({ calls, copies, delegatedAt, warnings }: SessionCalls): CallSums {
  return { identities: listIdentities(calls), sums: sumAlike(calls), copies, delegatedAt, warnings };
}

/** Nothing if the period may take in only a part of one. */
export function unpackSums({ sums }: CallSums, test: CallTest, period: Period): PaidCall[] | undefined {
  const all = unpacked(sums, test);
  return all.some((sum) => isAcrossBound(sum, period)) ? undefined : all;
}
