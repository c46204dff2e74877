// Reads the usage on a record of the model's without parsing it, where the record has one of the client's usual layouts.
import { nameSubagent } from './subagent-calls.ts';
import { asSubagents, tierOfSpeed, type Reading } from './usage.ts';
import { COUNT, execAt, PLAIN } from '../../io/bytes/patterns.ts';

export interface ModelRecord {
  timestamp: string;
  /** As `emitUsage` would give it. */
  reading: Reading;
  /** What it says of the call, as it is written. */
  usageText: string;
}

const VALUE = '(?:null|\\d+|"[^"]*")';
const FLAT = `\\{(?:"\\w+":${VALUE},?)*\\}`;
const NESTED = `\\{(?:"\\w+":(?:${VALUE}|${FLAT}),?)*\\}`;

/** Fields that bear on no spend: of the usage, of the message, and of the record. */
const OTHER_USAGE = `(?:,"(?:service_tier|inference_geo)":${VALUE}|,"server_tool_use":${FLAT})*`;
const OTHER_MESSAGE = `(?:,"(?:stop_sequence|stop_details|diagnostics|context_management|container)":(?:${VALUE}|${NESTED}))*`;
const OTHER_RECORD = '(?:,"(?!requestSessionId"|advisorModel"|forkedFrom")\\w+":"[^"]*"){0,30}';

const OUTPUT = `(?:,"output_tokens":(${COUNT}))?`;
const LIFETIMES = `"ephemeral_(?:5m_input_tokens":(${COUNT}),"ephemeral_1h|1h_input_tokens":(${COUNT}),"ephemeral_5m)_input_tokens":(${COUNT})`;
/** With several iterations, a message stands for several calls. */
const USAGE =
  `\\{"input_tokens":(${COUNT}),"cache_creation_input_tokens":(${COUNT}),"cache_read_input_tokens":(${COUNT})${OUTPUT}${OTHER_USAGE}` +
  `,"cache_creation":\\{${LIFETIMES}\\}${OUTPUT}${OTHER_USAGE}(?:,"iterations":\\[(?:${NESTED})?\\])?(?:,"speed":"(\\w*)")?\\}`;
const TO_REQUEST_ID = `((?:null|"(\\w*)")${OTHER_MESSAGE},"usage":${USAGE})${OTHER_MESSAGE}\\},"requestId":"[^"]*"`;
const TIMESTAMP = `,"timestamp":"(${PLAIN})"`;
const REST_OF_RECORD = new RegExp(
  `${TO_REQUEST_ID}${OTHER_RECORD}?,"type":"assistant","uuid":"[^"]*"${TIMESTAMP}${OTHER_RECORD}\\}$`,
  'y',
);
const REST_OF_STEP = new RegExp(
  `${TO_REQUEST_ID},"uuid":"[^"]*"\\},"normalizedMessages":\\[\\],"type":"agent_progress",`,
  'y',
);
const END_OF_STEP = new RegExp(
  `"agentId":"(${PLAIN})"\\}(?:,"(?:toolUseID|parentToolUseID|uuid)":"[^"]*")*${TIMESTAMP}\\}$`,
  'y',
);

/** `from` is where the value of the message's `stop_reason` starts. */
export function readModelRecord(line: string, from: number, model: string, id: string): ModelRecord | undefined {
  const found = execAt(REST_OF_RECORD, line, from);
  return found && readFound(found, model, id, found[12]);
}

/** The same for a subagent's record that is wrapped in one of progress. */
export function readSubagentStep(line: string, from: number, model: string, id: string): ModelRecord | undefined {
  const found = execAt(REST_OF_STEP, line, from);
  const ending = found && execAt(END_OF_STEP, line, line.lastIndexOf('"agentId":"'));
  const record = ending && readFound(found, model, id, ending[2]);
  return record && { ...record, reading: asSubagents(record.reading, nameSubagent({ agentId: ending[1] })) };
}

function readFound(found: RegExpExecArray, model: string, id: string, timestamp = ''): ModelRecord | undefined {
  const { 1: usageText = '', 2: stopReason, 3: input, 4: written, 5: read, 6: earlyOutput } = found;
  const { 7: minutesFirst, 8: hourFirst, 9: secondLifetime, 10: output = earlyOutput, 11: speed } = found;
  const cacheWriteHour = Number(hourFirst ?? secondLifetime);
  const reading: Reading = {
    kind: 'usage',
    callId: id,
    model,
    input: Number(input),
    output: Number(output),
    cacheRead: Number(read),
    cacheWrite: cacheWriteHour + Number(minutesFirst ?? secondLifetime) || Number(written),
    cacheWriteHour,
    inherited: false,
    tier: tierOfSpeed(speed),
    recordedUsd: undefined,
    isOutputPartial: !stopReason,
    hasProviderId: true,
  };
  return reading.output > 0 ? { timestamp, reading, usageText } : undefined;
}
