// Recognises the records that bear on no spend, with a regular expression: it runs at full speed before V8 has warmed up.
import { latin1Of, type Line } from '../../io/bytes/lines.ts';
import { isOneRecord, type Outline } from './outline.ts';

const HEAD_BYTES = 320;

const ENVELOPE = '^\\{"timestamp":"[^"]*",(?:"ordinal":\\d+,)?"type":"';
/** Past a record's own timestamp. */
const BODY_AT = '{"timestamp":"0000-00-00T00:00:00.000Z'.length;
const CALL = '(?:function|custom_tool)_call",(?:"(?:id|status|call_id)":"[^"]*",)*"name":"(?!spawn_agent")\\w+"';
const RESPONSE = `${CALL}|(?:function_call_output|custom_tool_call_output|message|reasoning)"`;
const ITEM =
  '"thread_id":"[^"]*","turn_id":"[^"]*","item":\\{"type":"(?:CommandExecution|FileChange|Reasoning|AgentMessage|UserMessage)"';
const EVENT = `item_completed",${ITEM}|(?:(?:agent|user)_message|agent_reasoning|(?:exec_command|patch_apply|mcp_tool_call)_end|task_complete)"`;
const NOTHING = new RegExp(
  `${ENVELOPE}(?:response_item","payload":\\{"type":"(?:${RESPONSE})|event_msg","payload":\\{"type":"(?:${EVENT})|compacted"|world_state")`,
);
const COUNT = new RegExp(`${ENVELOPE}event_msg","payload":\\{"type":"token_count"`);
const USAGE = new RegExp(`${ENVELOPE}token_usage_record"`);
const ANY_RESPONSE = new RegExp(`${ENVELOPE}response_item"`);
const HEADER = new RegExp(`${ENVELOPE}session_meta","payload":\\{(?:"\\w+":"[^"]*",)*?"timestamp":"[^"]*"`);

export function outlineSpend(line: Line): Outline | undefined {
  const head = latin1Of(line, HEAD_BYTES);
  const kind = findKind(head, line);
  if (kind) return isOneRecord(line, line.start + BODY_AT) ? kind : undefined;
  const header = HEADER.exec(head)?.[0];
  return header && isOneRecord(line, line.start + header.length) ? 'header' : undefined;
}

function findKind(head: string, line: Line): Outline | undefined {
  if (NOTHING.test(head)) return 'nothing';
  if (COUNT.test(head)) return 'count';
  if (USAGE.test(head)) return 'usage';
  return ANY_RESPONSE.test(head) && !latin1Of(line).includes('spawn_agent') ? 'nothing' : undefined;
}
