// What a person typed, as opposed to what Codex sends the model in the user role.
import { asObject, asObjects, asString, asStrings, parseJson, type JsonObject } from '../../io/json.ts';
import { isBootstrap } from '../decoding/authorship.ts';
import { blocksOf } from '../decoding/content.ts';
import type { Answer } from '../events.ts';

const NOTICE =
  /^\s*(?:<\/?(?:user_shell_command|turn_aborted|subagent_notification|hook_prompt|user_action|codex_internal_context|image)[\s>]|Side conversation boundary\.)/;
const EDITOR_CONTEXT = /^\s*# (?:Context from my IDE setup|Files mentioned by the user):/;
const EDITOR_REQUEST = '## My request for Codex:';
const ASYNC_REPLY = /^\s*<send_user_message_question_reply>([^]*)<\/send_user_message_question_reply>\s*$/;

const CONVERSATION = new Set<unknown>([
  'user_message',
  'agent_message',
  'UserMessage',
  'AgentMessage',
  'function_call',
  'custom_tool_call',
]);

export function textsOf(content: unknown): string[] {
  return blocksOf(content)
    .map(({ text }) => text)
    .filter((text) => typeof text === 'string');
}

/** Sorts the parts of a user-role response item. Only a guess from the text, so message events outrank it. */
export function partsOf(item: JsonObject): { text: string; author: 'bootstrap' | 'injected' | undefined }[] {
  const kinds = asStrings(asObject(item.internal_chat_message_metadata_passthrough).content_item_kinds);
  return blocksOf(item.content).flatMap(({ text }, at) => {
    if (typeof text !== 'string' || !text.trim()) return [];
    const kind = kinds[at] ?? 'unknown';
    if (isBootstrap(text) && kind !== 'user.text') return { text, author: 'bootstrap' };
    return { text, author: NOTICE.test(text) || (kind !== 'user.text' && kind !== 'unknown') ? 'injected' : undefined };
  });
}

export function withoutEditorContext(text: string): string {
  const request = EDITOR_CONTEXT.test(text) ? text.indexOf(EDITOR_REQUEST) : -1;
  return request < 0 ? text : text.slice(request + EDITOR_REQUEST.length).trim();
}

/** The answers in a reply to a question that did not block the turn. */
export function asyncAnswersOf(text: string): Answer['answers'] {
  const replies = ASYNC_REPLY.exec(text)?.[1];
  return asObjects(replies && parseJson(replies)).map(({ question, answer }) => ({
    label: asString(question) ?? 'Answer',
    choices: asStrings(answer),
  }));
}

/** True for the model's work and for what a person said. */
export function isConversation(record: JsonObject): boolean {
  const payload = asObject(record.payload ?? record);
  if (payload.type === 'message')
    return payload.role === 'assistant' || (payload.role === 'user' && partsOf(payload).some(({ author }) => !author));
  return CONVERSATION.has(payload.type) || CONVERSATION.has(asObject(payload.item).type);
}
