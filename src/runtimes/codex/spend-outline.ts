// Recognises the records that bear on no spend, with a regular expression: it runs at full speed before V8 has warmed up.
import { matchesAt } from '../../io/bytes/patterns.ts';
import { latin1Of, type Line } from '../../io/bytes/lines.ts';
import { isOneRecord, type Outline } from './outline.ts';

const HEAD_BYTES = 320;

const ENVELOPE = /\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"/y;
const CALL = '(?:function|custom_tool)_call",(?:"(?:id|status|call_id)":"[^"]*",)*"name":"(?!spawn_agent")\\w+"';
const RESPONSE = `${CALL}|(?:function_call_output|custom_tool_call_output|message|reasoning)"`;
const ITEM =
  '"thread_id":"[^"]*","turn_id":"[^"]*","item":\\{"type":"(?:CommandExecution|FileChange|Reasoning|AgentMessage|UserMessage)"';
const EVENT = `item_completed",${ITEM}|(?:(?:agent|user)_message|agent_reasoning|(?:exec_command|patch_apply|mcp_tool_call)_end|task_complete)"`;
const NOTHING = new RegExp(
  `response_item","payload":\\{"type":"(?:${RESPONSE})|event_msg","payload":\\{"type":"(?:${EVENT})|compacted"|world_state"`,
  'y',
);
const COUNT = /event_msg","payload":\{"type":"token_count"/y;
const USAGE = /token_usage_record"/y;
const HEADER = /session_meta","payload":\{(?:"\w+":"[^"]*",)*?"timestamp":"[^"]*"/y;

export function outlineSpend(line: Line): Outline | undefined {
  const head = latin1Of(line, HEAD_BYTES);
  if (!matchesAt(ENVELOPE, head, 0)) return undefined;
  const from = ENVELOPE.lastIndex;
  const kind = findKind(head, from);
  return kind && isOneRecord(line, line.start + (kind === 'header' ? HEADER.lastIndex : from)) ? kind : undefined;
}

function findKind(head: string, from: number): Outline | undefined {
  if (matchesAt(NOTHING, head, from)) return 'nothing';
  if (matchesAt(COUNT, head, from)) return 'count';
  if (matchesAt(USAGE, head, from)) return 'usage';
  return matchesAt(HEADER, head, from) ? 'header' : undefined;
}
