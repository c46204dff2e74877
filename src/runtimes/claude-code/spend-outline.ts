// Finds what a record in the client's usual layout says about spend, without parsing it. Anything else is left to the parser.
// It uses regular expressions, which run at full speed at once: a count of tokens is over before V8 has warmed up.
import { latin1Of, type Line } from '../../io/bytes/lines.ts';
import { matchesAt, PLAIN } from '../../io/bytes/patterns.ts';
import { readModelRecord, type ModelRecord } from './model-record.ts';
import { holdsTreeRecord, isBookkeeping } from './outline.ts';
import { isDelegation } from './tools.ts';

/**
 * An `input` is anything else that the model may be sent. A `lead-in` is a thought or a remark before a tool call, whose
 * record has the same usage. A `ModelRecord` starts no subagent.
 */
export type SpendOutline = ModelRecord | 'input' | 'lead-in' | 'nothing';

const HEAD_BYTES = 640;
const ENDING_BYTES = 160;

const LINK =
  /\{"parentUuid":"[^"]*","isSidechain":(?:false|true),(?:"(?:promptId|agentId|userType|cwd|sessionId|version|gitBranch|slug)":"[^"]*",)*/y;
const SIDECHAIN = /\{"parentUuid":"[^"]*","isSidechain":true/y;
const INPUT = /"type":"user","message":|"attachment":\{"type":"queued_command"/y;
const NOTHING =
  /"attachment":\{"type":"|"type":"system",|"type":"progress","data":\{(?:"type":"(?!agent_progress")|"message":\{"type":"user",)/y;
/** It captures the model, the id, the name of a tool, and the start of a thought or of a plain remark. */
const BEFORE_CONTENT = new RegExp(
  `"message":\\{"model":"(?!<)(${PLAIN})","id":"(${PLAIN})","type":"message","role":"assistant","content":\\[\\{"type":"` +
    `(?:tool_use","id":"[^"]*","name":"(${PLAIN})"|(thinking"|text","text":"[!#-')-[\\]-~])|text")`,
  'y',
);
const END_OF_CONTENT = '}],"stop_reason":';
/** With another record fused after it, or with its end torn off, a line ends differently. */
const ENDING =
  /"(?:gitBranch|slug|messageUuid|uuid|toolUseID|sourceToolAssistantUUID|permissionMode|uuid":"[^"]*","timestamp)":"[^"]*"\}\}?$/;

export function outlineSpend(line: Line, inSubagent: boolean): SpendOutline | undefined {
  const head = latin1Of(line, HEAD_BYTES);
  if (!matchesAt(LINK, head, 0))
    return !head.startsWith('{"type":"cost-state"') && isBookkeeping(line, head) ? 'nothing' : undefined;
  const from = LINK.lastIndex;
  if ((!inSubagent && matchesAt(SIDECHAIN, head, 0)) || holdsTreeRecord(line, line.start + from)) return undefined;
  BEFORE_CONTENT.lastIndex = from;
  const before = BEFORE_CONTENT.exec(head);
  if (before) return outlineModelRecord(line, before);
  const kind = matchesAt(INPUT, head, from) ? 'input' : matchesAt(NOTHING, head, from) && 'nothing';
  return kind && endsWhole(line) ? kind : undefined;
}

/**
 * A quote inside a string is escaped, so no text can pass for the end of the content. A tool's input can, but what
 * follows it then closes too many brackets to match.
 */
function outlineModelRecord(line: Line, before: RegExpExecArray): SpendOutline | undefined {
  const { 1: model = '', 2: id = '', 3: tool, 4: words } = before;
  const text = line.bytes.toString('latin1', line.start + before.index + before[0].length, line.end);
  const contentEnd = text.indexOf(END_OF_CONTENT);
  // A second block may be a call.
  if (contentEnd < 0 || text.slice(0, contentEnd).includes('},{"')) return undefined;
  const restAt = contentEnd + END_OF_CONTENT.length;
  if (words && text.startsWith('"tool_use"', restAt))
    return ENDING.test(text.slice(-ENDING_BYTES)) ? 'lead-in' : undefined;
  return isDelegation(tool) ? undefined : readModelRecord(text, restAt, model, id);
}

function endsWhole({ bytes, start, end }: Line): boolean {
  return ENDING.test(bytes.toString('latin1', Math.max(start, end - ENDING_BYTES), end));
}
