// Finds what a record in the client's usual layout says about spend, without parsing it. Anything else is left to the parser.
// It uses regular expressions, which run at full speed at once: a count of tokens is over before V8 has warmed up.
import { latin1Of, type Line } from '../../io/bytes/lines.ts';
import { execAt, matchesAt, PLAIN } from '../../io/bytes/patterns.ts';
import { readModelRecord, readSubagentStep, type ModelRecord } from './model-record.ts';
import { holdsTreeRecord, isBookkeeping } from './outline.ts';
import { isDelegation } from './tools.ts';

/**
 * A `lead-in` is a thought or a remark before a tool call, whose record has the same usage. A `ModelRecord` starts no
 * subagent. Any `other` record holds no usage.
 */
export type SpendOutline = ModelRecord | 'lead-in' | 'other';

/** Most lines are shorter, and so are copied only once. */
const SHORT_LINE_BYTES = 2048;
const HEAD_BYTES = 512;
const ENDING_BYTES = 160;

const linkWith = (isSidechain: string) =>
  new RegExp(
    `\\{"parentUuid":(?:"[^"]*"|null),"isSidechain":${isSidechain},` +
      '(?:"(?:promptId|agentId|userType|cwd|sessionId|version|gitBranch|slug)":"[^"]*",)*',
    'y',
  );
const [MAIN_LINK, ANY_LINK] = [linkWith('false'), linkWith('(?:false|true)')];
const OTHER =
  /"attachment":\{|"type":"(?:user",|system",|progress","data":\{(?:"type":"(?!agent_progress")|"message":\{"type":"user",))/y;
const QUEUE_OPERATION = '{"type":"queue-operation",';
/** It captures the time of a subagent's step, the model, the id, the name of a tool, and the start of a thought or of a plain remark. */
const BEFORE_CONTENT = new RegExp(
  `(?:"type":"progress","data":\\{"message":\\{"type":"assistant",("timestamp":"[^"]*",))?` +
    `"message":\\{"model":"(?!<)(${PLAIN})","id":"(${PLAIN})","type":"message","role":"assistant","content":\\[\\{"type":"` +
    `(?:tool_use","id":"[^"]*","name":"(${PLAIN})"|(thinking"|text","text":"[!#-')-[\\]-~])|text")`,
  'y',
);
const END_OF_CONTENT = '}],"stop_reason":';
/** With another record fused after it, or with its end torn off, a line ends differently. It is matched backwards. */
const ENDING =
  /(?<="(?:gitBranch|slug|messageUuid|uuid|toolUseID|sourceToolAssistantUUID|permissionMode|uuid":"[^"]*","timestamp)":"[^"]*"\}\}?)/y;

export function outlineSpend(line: Line, inSubagent: boolean): SpendOutline | undefined {
  const isAll = line.end - line.start <= SHORT_LINE_BYTES;
  const head = latin1Of(line, isAll ? SHORT_LINE_BYTES : HEAD_BYTES);
  const link = inSubagent ? ANY_LINK : MAIN_LINK;
  if (!matchesAt(link, head, 0)) return isOutsideTree(isAll ? head : latin1Of(line)) ? 'other' : undefined;
  const from = link.lastIndex;
  if (matchesAt(OTHER, head, from)) {
    const isOneRecord = isAll
      ? endsWhole(head) && !holdsRecord(head, from)
      : endsWhole(line.bytes.toString('latin1', line.end - ENDING_BYTES, line.end)) &&
        !holdsTreeRecord(line, line.start + from);
    return isOneRecord ? 'other' : undefined;
  }
  return outlineModelRecord(isAll ? head : latin1Of(line), from);
}

/**
 * A quote inside a string is escaped, so no text can pass for the end of the content. A tool's input can, but what
 * follows it then closes too many brackets to match.
 */
function outlineModelRecord(text: string, from: number): SpendOutline | undefined {
  const before = execAt(BEFORE_CONTENT, text, from);
  if (!before || holdsRecord(text, from)) return undefined;
  const { 0: start, 1: stepTime, 2: model = '', 3: id = '', 4: tool, 5: words } = before;
  const contentAt = from + start.length;
  const contentEnd = text.indexOf(END_OF_CONTENT, contentAt);
  if (contentEnd < 0 || mayCallLater(text.slice(contentAt, contentEnd))) return undefined;
  const restAt = contentEnd + END_OF_CONTENT.length;
  if (words && text.startsWith('"tool_use"', restAt)) return endsWhole(text) ? 'lead-in' : undefined;
  if (stepTime) return readSubagentStep(text, restAt, model, id);
  return isDelegation(tool) ? undefined : readModelRecord(text, restAt, model, id);
}

function mayCallLater(content: string): boolean {
  return content.includes('},{"') && content.includes('"tool_use"');
}

function isOutsideTree(text: string): boolean {
  if (text.startsWith(QUEUE_OPERATION)) return text.endsWith('}') && !text.includes('{"', 1);
  return !text.startsWith('{"type":"cost-state"') && isBookkeeping(text);
}

function holdsRecord(text: string, from: number): boolean {
  return text.includes('{"parent', from);
}

function endsWhole(text: string): boolean {
  return matchesAt(ENDING, text, text.length);
}
