import { asCount, asNumber, asObject, asObjects, asString, type JsonObject } from '../../io/bytes/json.ts';
import { groupedBy } from '../../io/groups.ts';
import type { EventWriter } from '../decoding/event-writer.ts';
import type { Usage } from '../events.ts';
import type { CallIds } from './call-ids.ts';

export type Reading = Omit<Usage, 'index'>;

/** An assistant record that no model wrote. */
export function isFromClient({ message, isApiErrorMessage }: JsonObject): boolean {
  return isApiErrorMessage === true || asObject(message).model === '<synthetic>';
}

/** The usage on an assistant record. Every record of one API message repeats it. */
export function emitUsage(out: EventWriter, record: JsonObject, ids: CallIds | undefined, subagent?: string): void {
  const message = asObject(record.message);
  if (out.wants.usageOnce && leadsInToCall(message)) return;
  const usage = asObject(message.usage);
  const { iterations } = usage;
  const readings =
    Array.isArray(iterations) && iterations.length > 1
      ? iterationsOf(record, asObjects(iterations), out.index)
      : [readingOf(record, usage, out.index)];
  const own = readings.at(-1);
  const suffix = own && !own.hasProviderId && ids ? ids.nextSuffix(own) : '';
  for (const reading of readings) {
    if (!reading) continue;
    reading.callId += suffix;
    out.emit(subagent ? asSubagents(reading, subagent) : reading);
  }
}

export function asSubagents(reading: Reading, subagent: string): Reading {
  return { ...reading, subagent, spendOnly: true };
}

/** A thought or a remark. The record of the tool call that follows has the same usage. */
function leadsInToCall({ stop_reason: reason, content }: JsonObject): boolean {
  const [first, second] = asObjects(content);
  return reason === 'tool_use' && !second && (first?.type === 'thinking' || first?.type === 'text');
}

export function emitBills(out: EventWriter, { modelUsage, hasUnknownModelCost }: JsonObject): void {
  // The client then guesses too.
  if (hasUnknownModelCost === true) return;
  for (const [model, given] of Object.entries(asObject(modelUsage))) {
    const { costUSD, inputTokens, outputTokens, cacheReadInputTokens, cacheCreationInputTokens } = asObject(given);
    const counts = [inputTokens, outputTokens, cacheReadInputTokens, cacheCreationInputTokens];
    const tokens = counts.reduce((total: number, count) => total + (asCount(count) ?? 0), 0);
    const usd = asNumber(costUSD) ?? 0;
    if (usd > 0 && tokens > 0) out.emit({ kind: 'bill', model, usd, tokens });
  }
}

/** One message can take several calls, an advisor's among them. The last of the model's own shows the context. */
function iterationsOf(record: JsonObject, iterations: JsonObject[], index: number): (Reading | undefined)[] {
  const last = iterations.findLast(({ type }) => type === 'message') ?? iterations.at(-1) ?? {};
  const others = iterations.flatMap((each) => {
    const reading = each === last ? undefined : readingOf(record, each, index);
    if (!reading) return [];
    const isAdvisor = each.type === 'advisor_message';
    const model = asString(each.model ?? (isAdvisor ? record.advisorModel : reading.model));
    return { ...reading, model, tier: isAdvisor ? undefined : reading.tier, recordedUsd: undefined };
  });
  const sums = [...groupedBy(others, ({ model }) => model).values()].map((group) =>
    group.reduce<Reading | undefined>(
      (sum, each) => ({
        ...each,
        callId: `${each.callId} ${each.model}`,
        spendOnly: true,
        calls: group.length,
        input: each.input + (sum?.input ?? 0),
        output: each.output + (sum?.output ?? 0),
        cacheRead: each.cacheRead + (sum?.cacheRead ?? 0),
        cacheWrite: each.cacheWrite + (sum?.cacheWrite ?? 0),
        cacheWriteHour: each.cacheWriteHour + (sum?.cacheWriteHour ?? 0),
      }),
      undefined,
    ),
  );
  return [...sums, readingOf(record, last, index)];
}

function readingOf(record: JsonObject, usage: JsonObject, index: number): Reading | undefined {
  const message = asObject(record.message);
  const { input_tokens: sent, output_tokens: made, cache_read_input_tokens: read } = usage;
  const written = usage.cache_creation_input_tokens;
  if (sent === null || made === null || read === null || written === null) return undefined;
  const input = asCount(sent) ?? 0;
  const output = asCount(made) ?? 0;
  const cacheRead = asCount(read) ?? 0;
  const split = asObject(usage.cache_creation);
  const cacheWriteHour = asCount(split.ephemeral_1h_input_tokens) ?? 0;
  const splitTotal = cacheWriteHour + (asCount(split.ephemeral_5m_input_tokens) ?? 0);
  const cacheWrite = splitTotal || (asCount(written) ?? 0);
  if (input + output + cacheRead + cacheWrite === 0) return undefined;
  const requestedBy = asString(record.requestSessionId);
  const id = asString(message.id);
  return {
    kind: 'usage',
    callId: id ?? `record-${index}`,
    model: asString(message.model),
    input,
    output,
    cacheRead,
    cacheWrite,
    cacheWriteHour,
    inherited: record.forkedFrom !== undefined || (requestedBy !== undefined && requestedBy !== record.sessionId),
    tier: tierOfSpeed(asString(asObject(message.usage).speed)),
    recordedUsd: asNumber(record.costUSD),
    isOutputPartial: !message.stop_reason,
    hasProviderId: id !== undefined && record.requestId !== undefined,
  };
}

export function tierOfSpeed(speed: string | undefined): Reading['tier'] {
  return speed && speed !== 'standard' ? speed : undefined;
}
