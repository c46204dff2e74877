import { asCount, asObject, asString, type JsonObject } from '../../io/json.ts';
import type { Usage } from '../events.ts';

/** The usage on an assistant record. Every record of one API message repeats it. */
export function usageOf(record: JsonObject, index: number): Omit<Usage, 'index'> | undefined {
  const message = asObject(record.message);
  const usage = asObject(message.usage);
  const counts = [
    usage.input_tokens,
    usage.output_tokens,
    usage.cache_read_input_tokens,
    usage.cache_creation_input_tokens,
  ];
  const [input = 0, output = 0, cacheRead = 0, flatWrite = 0] = counts.map(asCount);
  const split = asObject(usage.cache_creation);
  const cacheWriteHour = asCount(split.ephemeral_1h_input_tokens) ?? 0;
  const cacheWrite = cacheWriteHour + (asCount(split.ephemeral_5m_input_tokens) ?? 0) || flatWrite;
  if (counts.includes(null) || input + output + cacheRead + cacheWrite === 0) return undefined;
  const requestedBy = asString(record.requestSessionId);
  return {
    kind: 'usage',
    callId: asString(message.id) ?? `record-${index}`,
    model: asString(message.model),
    input,
    output,
    cacheRead,
    cacheWrite,
    cacheWriteHour,
    inherited: record.forkedFrom !== undefined || (requestedBy !== undefined && requestedBy !== record.sessionId),
  };
}
