// Recognises, from their first bytes, the records that hold no dialogue: Codex writes its keys in a fixed order.
import { latin1Of, type Line } from '../../io/bytes/lines.ts';
import { Literal } from '../../io/bytes/literal.ts';
import { matchesAt } from '../../io/bytes/patterns.ts';
import { isDigit, Prefixes } from '../../io/bytes/prefixes.ts';
import { startsWord } from '../decoding/deferred-reply.ts';

export const OPENING =
  /\{"(?:timestamp":"|record_type":|type":"(?:session_meta|response_item|event_msg|message|function_call))/;

/** `effect` is a command or patch that ran; `copy` is a plain message as the model is sent it. */
type Kind =
  | 'call'
  | 'result'
  | 'effect'
  | 'usage'
  | 'count'
  | 'copy'
  | 'compaction'
  | 'header'
  | 'turn-start'
  | 'turn-end'
  | 'nothing';

/** A kind of record, or the line of a plain reply. */
export type Outline = Kind | { reply: string };

/** Kinds that take a second look. */
type Guess = Kind | 'named-call' | 'prompt' | 'reply';

const RESPONSE = 'response_item","payload":{"type":"';
const EVENT = 'event_msg","payload":{"type":"';
const ITEM = `${EVENT}item_completed","thread_id":"*","turn_id":"*","item":{"type":"`;

const envelopes = new Prefixes([
  [true, '{"timestamp":"*","ordinal":#,"type":"'],
  [true, '{"timestamp":"*","type":"'],
]);

const kinds = new Prefixes<Guess>([
  ...['', '"id":"*",'].flatMap((id): [Guess, string][] => [
    ['named-call', `${RESPONSE}function_call",${id}"name":"`],
    ['prompt', `${RESPONSE}message",${id}"role":"user","content":[{"type":"input_text","text":"`],
    ['copy', `${RESPONSE}message",${id}"role":"assistant"`],
    ['nothing', `${RESPONSE}message",${id}"role":"developer"`],
  ]),
  ['call', `${RESPONSE}custom_tool_call"`],
  ['result', `${RESPONSE}custom_tool_call_output"`],
  ['result', `${RESPONSE}function_call_output"`],
  ['effect', `${EVENT}exec_command_end"`],
  ['effect', `${ITEM}CommandExecution"`],
  ['effect', `${ITEM}FileChange"`],
  ['count', `${EVENT}token_count"`],
  ['usage', 'token_usage_record"'],
  ['usage', 'turn_context"'],
  ['reply', `${ITEM}AgentMessage","id":"*","content":[{"type":"Text","text":"`],
  ['turn-start', `${EVENT}task_started"`],
  ['turn-end', `${EVENT}task_complete"`],
  ['compaction', 'compacted"'],
  ['nothing', `${RESPONSE}reasoning"`],
  ['nothing', `${RESPONSE}additional_tools"`],
  ['nothing', `${EVENT}agent_reasoning"`],
  ['effect', `${EVENT}patch_apply_end"`],
  ['nothing', `${ITEM}Reasoning"`],
  ['nothing', `${ITEM}McpToolCall"`],
  ['nothing', 'world_state"'],
]);

const ASK_TOOL = new Literal('request_user_input"');
/** What injected text starts with, or an escape that could hide it. */
const MARKUP = [...'<#\\'].map((char) => char.charCodeAt(0));
/** A second record on the line would bring a second timestamp, and a rare letter is quick to search for. */
const END_OF_TIMESTAMP = new Literal('Z","');
/** Of a reply that asks nothing and is delivered at once. It is matched backwards. */
const PLAIN_ENDING = /(?<="\}\](?:,"phase":"\w+")?\}(?:,"\w+_at_ms":\d+)*\}\})/y;
const CLOSING_BRACE = 125;

export function outline(line: Line): Outline | undefined {
  const { bytes } = line;
  const kind = envelopes.match(line, line.start) && kinds.match(line, envelopes.end);
  if (!kind || !isOneRecord(line, envelopes.end)) return undefined;
  if (kind === 'named-call') return ASK_TOOL.isAt(line, kinds.end) ? undefined : 'call';
  if (kind === 'prompt') return MARKUP.includes(bytes[kinds.end] ?? 0) ? undefined : 'copy';
  if (kind !== 'reply' && kind !== 'turn-end') return kind;
  const text = latin1Of(line);
  if (kind === 'turn-end') return text.includes('"error":') ? undefined : kind;
  const isPlain = startsWord(bytes[kinds.end]) && matchesAt(PLAIN_ENDING, text, text.length) && !text.includes('\0');
  return isPlain ? { reply: text } : undefined;
}

/** `from` is just after its own timestamp. */
export function isOneRecord(line: Line, from: number): boolean {
  for (let at = END_OF_TIMESTAMP.indexIn(line, from); at >= 0; at = END_OF_TIMESTAMP.indexIn(line, at + 1)) {
    // A call's id can end in that letter too.
    if (isDigit(line.bytes[at - 1]) && isDigit(line.bytes[at - 2])) return false;
  }
  return line.bytes[line.end - 1] === CLOSING_BRACE;
}

const CALL_ID_KEY = new Literal('call_id":"');
const COMMAND_ID_KEY = new Literal('Execution","id":"');

/** This and the next are for the line that was outlined last. */
export function callIdOfResult(line: Line): string | undefined {
  return CALL_ID_KEY.stringAfter(line, kinds.end, 200);
}

/** Nothing for what a script ran: that record is its call too. */
export function callIdOfEffect(line: Line): string | undefined {
  const id = COMMAND_ID_KEY.stringAfter(line, kinds.end - 'Execution"'.length, 30);
  return id?.startsWith('call_') ? id : undefined;
}

const SIGNS_OF_FORK = ['forked_from_id"', 'history_start_ordinal"'].map((key) => new Literal(key));

/** A header is some 40 KB of instructions, and only a fork's says how to read what follows. */
export function isOfFork(header: Line): boolean {
  return SIGNS_OF_FORK.some((key) => key.indexIn(header, header.start) >= 0);
}
