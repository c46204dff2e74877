// Recognises, without parsing them, the records that hold no dialogue. Anything unusual is left to the parser.
import type { JsonObject } from '../../io/json.ts';
import type { Line } from '../../io/lines.ts';

/** Records outside the conversation's tree. */
export const BOOKKEEPING = new Set(
  `agent-color agent-name agent-setting ai-title api-request api-request-blob api-request-route api-request-shape
   atis-latch call-started cost-state custom-title declined-call file-history-delta file-history-snapshot last-prompt
   mode permission-mode pr-link relocated summary tag tools-used worktree-state`.split(/\s+/),
);

export const OPENING = new RegExp(
  `\\{"(?:parentUuid":|type":"(?:user|assistant|system|queue-operation|${[...BOOKKEEPING].join('|')})")`,
);

const BOOKKEEPING_HEAD = /^\{"type":"([\w-]+)"/;
const TREE_HEAD = new RegExp(
  String.raw`^\{"parentUuid":"([\w-]+)","isSidechain":(true|false),(?:"promptId":"[\w-]+",)?(?:"agentId":"[\w-]+",)?(?:` +
    String.raw`"attachment":\{"type":"(\w+)"|` +
    String.raw`"type":"user","message":\{"role":"user","content":\[\{"(tool_use_id|type":"tool_result)"|` +
    String.raw`"message":\{"model":"[^"<]+","id":"[\w-]+","type":"message","role":"assistant","content":\[\{"type":"` +
    String.raw`(?:thinking"|tool_use","id":"[\w-]+","name":"([\w.-]+)"))`,
);
/** A tree record's last fields. With another record fused after it, the line ends differently. */
const TREE_TAIL = /"gitBranch":"[^"]*"(?:,"\w+":(?:"[^"]*"|\w+|\{[^{}]*\}))*\}$/;
const TAIL_BYTES = 320;

const OWN_ID = /"type":"(?:assistant|attachment)","uuid":"([\w-]+)"/;
const ID_AFTER_RESULT =
  /(?<="is_error":false\}|(?<!"is_error":true,"tool_use_id":"[\w-]+)["\]]\})\]\},"uuid":"([\w-]+)"/y;

const RESULT = { content: [{ type: 'tool_result' }] };
const THINKING = { content: [] };

export function outline({ bytes, start, end }: Line): JsonObject | undefined {
  const line = bytes.toString('latin1', start, end);
  const head = TREE_HEAD.exec(line);
  if (!head) return bookkeepingOutline(line);
  const [opening, parentUuid, sidechain, attachment, result, tool] = head;
  if (attachment === 'queued_command' || tool === 'AskUserQuestion') return undefined;
  if (!TREE_TAIL.test(line.slice(-TAIL_BYTES)) || holdsTreeRecord(line, opening.length)) return undefined;

  const type = attachment ? 'attachment' : result ? 'user' : 'assistant';
  const uuid = result
    ? idOfPlainResult(line)
    : attachment || !line.includes('},{"')
      ? OWN_ID.exec(line)?.[1]
      : undefined;
  const message = result ? RESULT : tool ? { content: [{ type: 'tool_use', name: tool }] } : THINKING;
  return uuid ? { type, uuid, parentUuid, isSidechain: sidechain === 'true', message } : undefined;
}

/** A failed result, or one with a second block, may hold words that the person typed. */
function idOfPlainResult(line: string): string | undefined {
  const contentEnd = line.indexOf(']},"uu');
  if (contentEnd < 0 || line.slice(0, contentEnd).includes('},{"') || line.includes('Feedb', contentEnd))
    return undefined;
  ID_AFTER_RESULT.lastIndex = contentEnd;
  return ID_AFTER_RESULT.exec(line)?.[1];
}

function bookkeepingOutline(line: string): JsonObject | undefined {
  const type = BOOKKEEPING_HEAD.exec(line)?.[1];
  if (!type || !BOOKKEEPING.has(type) || !line.endsWith('}')) return undefined;
  return line.includes('}{"') || line.includes('queue-') || holdsTreeRecord(line, 0) ? undefined : { type };
}

// Searching from a rare letter is several times faster than from the start of `"parentUuid":`.
function holdsTreeRecord(line: string, from: number): boolean {
  for (let at = line.indexOf('Uuid":', from); at >= 0; at = line.indexOf('Uuid":', at + 1)) {
    if (line.endsWith('"parent', at)) return true;
  }
  return false;
}
