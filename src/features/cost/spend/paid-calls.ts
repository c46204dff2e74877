// A model call as it is counted, and a form in which many of them are quick to store and to pass between threads.
import { asNumber, asObject, asString, type JsonObject } from '../../../io/bytes/json.ts';
import type { Usage } from '../../../runtimes/events.ts';
import { findLikeness, type Likeness } from './likeness.ts';
import type { BilledCall } from './spend.ts';

export interface PaidCall extends BilledCall, Pick<Usage, 'subagent' | 'origin'> {
  /** A hash of its id within its file. */
  key: number;
  /** The same in every file that repeats the call. */
  identity: number;
  /** In epoch ms. */
  at: number | undefined;
}

/** What most of a session's calls have in common. */
type Terms = Pick<PaidCall, 'model' | 'tier' | 'subagent' | 'calls' | 'isOutputPartial' | 'origin'>;

export type CallTest = (terms: Terms) => boolean;

/** The state keeps this form, and each call's `identity`, for good. To change either takes a new version of that. */
export interface PackedCalls {
  terms: Terms[];
  /** For each call, its place in `terms` and its own figures. */
  figures: Float64Array;
}

const NUMBERS_PER_CALL = 10;
/** In ms, more than six weeks. A prompt and a time then add up to another's only by a rare chance. */
const WEIGHT_OF_TOKEN = 4_000_000_007;

export function paidCallOf(usage: Usage, key: number, model: string | undefined): PaidCall {
  const { at = '', input, output, cacheRead, cacheWrite, cacheWriteHour } = usage;
  const { calls, tier, recordedUsd, isOutputPartial, hasProviderId, subagent, origin } = usage;
  const time = Date.parse(at) || undefined;
  return {
    key,
    identity: key + (input + cacheRead + cacheWrite) * WEIGHT_OF_TOKEN + (hasProviderId ? 0 : (time ?? 0)),
    at: time,
    input,
    output,
    cacheRead,
    cacheWrite,
    cacheWriteHour,
    recordedUsd,
    model,
    tier,
    subagent,
    calls,
    isOutputPartial,
    origin,
  };
}

export function packed(all: PaidCall[]): PackedCalls {
  const terms: Terms[] = [];
  const numbers = new Float64Array(all.length * NUMBERS_PER_CALL);
  let at = 0;
  for (const call of all) {
    numbers[at++] = placeAmong(terms, call);
    numbers[at++] = call.key;
    numbers[at++] = call.identity;
    numbers[at++] = call.at ?? 0;
    numbers[at++] = call.input;
    numbers[at++] = call.output;
    numbers[at++] = call.cacheRead;
    numbers[at++] = call.cacheWrite;
    numbers[at++] = call.cacheWriteHour;
    numbers[at++] = call.recordedUsd ?? 0;
  }
  return { terms, figures: numbers };
}

/** Adds the call's terms if they are new. */
function placeAmong(terms: Terms[], { model, tier, subagent, calls, isOutputPartial, origin }: PaidCall): number {
  const place = terms.findLastIndex(
    (other) =>
      other.model === model &&
      other.tier === tier &&
      other.subagent === subagent &&
      other.calls === calls &&
      other.isOutputPartial === isOutputPartial &&
      other.origin === origin,
  );
  return place < 0 ? terms.push({ model, tier, subagent, calls, isOutputPartial, origin }) - 1 : place;
}

/** With the figures in base64. Written by hand, since `JSON.stringify` takes long to see that they need no escapes. */
export function stringifyPacked({ terms, figures }: PackedCalls): string {
  const bytes = Buffer.from(figures.buffer, figures.byteOffset, figures.byteLength);
  return `{"terms":${JSON.stringify(terms)},"figures":"${bytes.toString('base64')}"}`;
}

/** Nothing unless it is what `stringifyPacked` wrote. */
export function checkPacked({ terms, figures }: JsonObject): PackedCalls | undefined {
  if (!Array.isArray(terms) || typeof figures !== 'string') return undefined;
  const bytes = new Uint8Array(Buffer.from(figures, 'base64'));
  const isWhole = bytes.length % (NUMBERS_PER_CALL * Float64Array.BYTES_PER_ELEMENT) === 0;
  if (!isWhole || !new Float64Array(bytes.buffer).every(Number.isFinite)) return undefined;
  const checkTerms = ({ model, tier, subagent, calls, isOutputPartial, origin }: JsonObject): Terms => ({
    model: asString(model),
    tier: asString(tier),
    subagent: asString(subagent),
    calls: asNumber(calls),
    isOutputPartial: isOutputPartial === true,
    origin: asString(origin),
  });
  return { terms: terms.map(asObject).map(checkTerms), figures: new Float64Array(bytes.buffer) };
}

/** The identities of the calls that pass `test`, with no object made for any. */
export function listIdentities({ terms, figures }: PackedCalls, test?: CallTest): Float64Array {
  const identities = new Float64Array(figures.length / NUMBERS_PER_CALL);
  const passes = terms.map((each) => test?.(each));
  let count = 0;
  for (let at = 0; at < figures.length; at += NUMBERS_PER_CALL)
    if (passes[(figures[at] ?? 0) | 0] !== false) identities[count++] = figures[at + 2] ?? 0;
  return identities.subarray(0, count);
}

export function isEmpty({ figures }: PackedCalls): boolean {
  return figures.length === 0;
}

export function unpacked({ terms, figures }: PackedCalls, test?: CallTest): PaidCall[] {
  const passes = terms.map((each) => test?.(each));
  const all: PaidCall[] = [];
  for (let at = 0; at < figures.length; at += NUMBERS_PER_CALL) {
    const place = (figures[at] ?? 0) | 0;
    if (passes[place] !== false) all.push(readCall(figures, at, terms[place]));
  }
  return all;
}

/** Calls in a row that are alike become one. Only the first keeps its identity. */
export function sumAlike({ terms, figures }: PackedCalls): PackedCalls {
  const sums: PaidCall[] = [];
  for (let at = 0; at < figures.length;) {
    const call = readCall(figures, at, terms[(figures[at] ?? 0) | 0]);
    const likeness = findLikeness(call);
    sums.push(call);
    at += NUMBERS_PER_CALL;
    if (likeness) at = addAlike(call, likeness, figures, at);
  }
  return packed(sums);
}

function readCall(numbers: Float64Array, at: number, terms: Terms = {}): PaidCall {
  const { model, tier, subagent, calls, isOutputPartial, origin } = terms;
  return {
    key: numbers[at + 1] ?? 0,
    identity: numbers[at + 2] ?? 0,
    at: numbers[at + 3] || undefined,
    input: numbers[at + 4] ?? 0,
    output: numbers[at + 5] ?? 0,
    cacheRead: numbers[at + 6] ?? 0,
    cacheWrite: numbers[at + 7] ?? 0,
    cacheWriteHour: numbers[at + 8] ?? 0,
    recordedUsd: numbers[at + 9] ?? 0,
    model,
    tier,
    subagent,
    calls,
    isOutputPartial,
    origin,
  };
}

/** Adds to `call` those that follow it from `start` on, and gives the place of the first that is unlike it. */
function addAlike(call: PaidCall, { from, to, above, upTo }: Likeness, numbers: Float64Array, start: number): number {
  const place = numbers[start - NUMBERS_PER_CALL];
  let at = start;
  for (; at < numbers.length && numbers[at] === place && numbers[at + 9] === 0; at += NUMBERS_PER_CALL) {
    const time = numbers[at + 3] ?? 0;
    const promptTokens = (numbers[at + 4] ?? 0) + (numbers[at + 6] ?? 0) + (numbers[at + 7] ?? 0);
    if (time < from || time >= to || promptTokens <= above || promptTokens > upTo) break;
    call.calls = (call.calls ?? 1) + 1;
    call.input += numbers[at + 4] ?? 0;
    call.output += numbers[at + 5] ?? 0;
    call.cacheRead += numbers[at + 6] ?? 0;
    call.cacheWrite += numbers[at + 7] ?? 0;
    call.cacheWriteHour += numbers[at + 8] ?? 0;
  }
  return at;
}
