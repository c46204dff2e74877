// One chat as the editor keeps it: a row that lists its messages, called bubbles, and a row for each.
import { asNumber, asObject, asObjects, asText, parseObject, type JsonObject } from '../../../io/bytes/json.ts';
import { Failure } from '../../../io/failure.ts';
import { expectRows } from '../../../io/process/v8-tuning.ts';
import { readCall, type ChatCall } from './calls.ts';
import { withRows } from './database.ts';

const USER = 1;

/** Times are in epoch ms. Bubbles from before October 2025 have none. */
export type Bubble =
  | { kind: 'prompt'; at?: number; text: string | undefined }
  /** A reply, or thinking. */
  | { kind: 'text'; at?: number; turnMs?: number }
  | { kind: 'call'; at?: number; call: ChatCall }
  /** It is listed, has no readable row, and may have been a call. */
  | { kind: 'gap'; at?: undefined };

/** Nothing if the database has no such chat, as for a session of Cursor's CLI. Bubbles that are not listed were rewound. */
export function readChat(path: string, sessionId: string): Bubble[] | undefined {
  const spellings = [...new Set([sessionId, sessionId.toLowerCase(), sessionId.toUpperCase()])];
  return withRows(path, (readRow) => {
    const findRow = (makeKey: (id: string) => string) =>
      spellings.reduce<string | undefined>((found, id) => found ?? readRow(makeKey(id)), undefined);
    const row = findRow((id) => `composerData:${id}`);
    if (row === undefined) return undefined;
    const { fullConversationHeadersOnly: headers, _v: version } = asObject(parseObject(row));
    if (!Array.isArray(headers)) throw unknownChatFailure(path, version);
    expectRows(headers.length);
    return asObjects(headers).map((header) => {
      const bubble = findRow((id) => `bubbleId:${id}:${asText(header.bubbleId)}`);
      return readBubble(header, parseObject(bubble ?? ''));
    });
  });
}

function readBubble(header: JsonObject, bubble: JsonObject | undefined): Bubble {
  if (!bubble) return standIn(header);
  const at = asNumber(bubble.createdAt) ?? (Date.parse(asText(bubble.createdAt)) || undefined);
  if (bubble.type === USER) return { kind: 'prompt', at, text: asText(bubble.text) };
  const tool = asObject(bubble.toolFormerData);
  if (tool.name === undefined) return { kind: 'text', at, turnMs: asNumber(bubble.turnDurationMs) };
  return { kind: 'call', at, call: readCall(tool) };
}

function standIn({ type, grouping }: JsonObject): Bubble {
  if (type === USER) return { kind: 'prompt', text: undefined };
  const { hasText, hasThinking, toolCallId } = asObject(grouping);
  return (hasText || hasThinking) && !toolCallId ? { kind: 'text' } : { kind: 'gap' };
}

function unknownChatFailure(path: string, version: unknown): Failure {
  const named = asNumber(version) ?? 'unknown';
  return new Failure('UNKNOWN_SCHEMA', `${path} has this chat in a form that we do not know (version ${named}).`, {
    hint: 'Update session-observer.',
  });
}
