// Recognises records from their first bytes: Codex writes its keys in a fixed order.
import type { JsonObject } from '../../io/json.ts';
import type { Line } from '../../io/lines.ts';
import { detach } from '../../io/strings.ts';

export const OPENING =
  /\{"(?:timestamp":"|record_type":|type":"(?:session_meta|response_item|event_msg|message|function_call))/;

const HEAD = new RegExp(
  String.raw`^\{"timestamp":"([^"]+Z)",(?:"ordinal":(\d+),)?"type":"(\w+)","payload":\{(?:"type":"(\w+)"` +
    String.raw`(?:,"thread_id":"[^"]*","turn_id":"[^"]*","item":\{"type":"(\w+)"|` +
    String.raw`(?:,"id":"[^"]*")?,(?:"role":"(\w+)"|"name":"([\w.-]+)"))?)?`,
);

export function outline({ bytes, start, end }: Line): JsonObject | undefined {
  const line = bytes.toString('latin1', start, end);
  const head = HEAD.exec(line);
  // A second record would bring a second timestamp, and a rare letter is quick to search for.
  if (!head || !line.endsWith('}') || line.includes('Z","', head[0].length)) return undefined;
  const [, timestamp, ordinal, type, payloadType, itemType, role, name] = head;
  const payload = { type: payloadType, item: itemType && { type: itemType }, role, name };
  return {
    timestamp: type === 'compacted' ? detach(timestamp ?? '') : undefined,
    ordinal: ordinal && Number(ordinal),
    type,
    payload,
  };
}
