import { quickHash } from '../../io/bytes/hash.ts';
import { asObject, asString, asText, type JsonObject } from '../../io/bytes/json.ts';
import { authoredPrompt } from '../decoding/authorship.ts';
import { questionsOf } from '../decoding/content.ts';
import type { Copy, EventWriter } from '../decoding/event-writer.ts';
import type { Message } from '../events.ts';
import { asyncAnswersOf, isHeartbeat, partsOf, readDelegation, textsOf, withoutAppContext } from './speaker.ts';

const ASYNC_ASK_TOOL = 'request_user_input_async';
const CLIENT_NOTICES = new Set<unknown>(['Compact task completed', '<EXTERNAL SESSION IMPORTED>']);

export interface MessagesState {
  hasEvents: boolean;
  /** While there are no events: the latest response items of one role, which an event may yet replace. */
  provisional?: { role: Message['role']; indexes: number[]; hash: string };
  goal?: string;
  hasTask?: boolean;
  /** The latest prompt, since /review writes its own twice in a row. */
  lastPrompt?: { index: number; hash: string };
}

/**
 * Codex stores each message twice: as an event, and as a response item among injected text. Events are the truth.
 * Response items stand in until the first event shows that this file has them.
 */
export class Messages {
  readonly state: MessagesState;
  private readonly out: EventWriter;
  private readonly inSubagent: boolean;
  /** It is hashed only if it has to be compared or saved. */
  private unhashedPrompt: { index: number; text: string } | undefined;

  constructor(out: EventWriter, inSubagent: boolean, saved: MessagesState | undefined) {
    this.out = out;
    this.inSubagent = inSubagent;
    this.state = { hasEvents: false, ...saved };
  }

  save(): MessagesState {
    const { state, unhashedPrompt: last } = this;
    if (last) state.lastPrompt = { index: last.index, hash: hashOf(last.text) };
    this.unhashedPrompt = undefined;
    return state;
  }

  responseItem(item: JsonObject, isSummary: boolean): void {
    const { out, state } = this;
    if (item.role === 'assistant' && !state.hasEvents && !isSummary) {
      const texts = textsOf(item.content);
      for (const text of texts) out.assistant(text);
      state.provisional = { role: 'assistant', indexes: [out.index], hash: hashOf(texts.join('')) };
    }
    if (item.role !== 'user') return;
    if (state.hasEvents && !/^[<#]/.test(textsOf(item.content)[0] ?? '')) return;
    const parts = partsOf(item);
    for (const { text, author } of parts) if (author) out.user({ author, text });
    const typed = parts.flatMap(({ text, author }) => (author ? [] : text));
    if (state.hasEvents || typed.length === 0) return;
    for (const text of typed) this.prompt(text, {});
    const earlier = state.provisional?.role === 'user' ? state.provisional.indexes : [];
    state.provisional = { role: 'user', indexes: [...earlier, out.index], hash: hashOf(typed.join('')) };
  }

  /** True for a prompt that only repeats the record before it. */
  isEcho(text: string): boolean {
    const { index } = this.out;
    const last =
      (this.unhashedPrompt ?? this.state.lastPrompt)?.index === index - 1 ? this.save().lastPrompt : undefined;
    this.unhashedPrompt = { index, text };
    return last !== undefined && last.hash === hashOf(text);
  }

  userEvent(text: string, hasImage: boolean): void {
    const copy = this.firstEvent('user', text);
    const answers = asyncAnswersOf(text);
    if (answers.length > 0) this.out.emit({ kind: 'answer', tool: ASYNC_ASK_TOOL, answers, byHuman: true });
    else if (text.trim() || hasImage) this.prompt(text.trim() ? text : '[Image]', copy);
  }

  agentEvent(text: string, event: JsonObject): void {
    const copy = this.firstEvent('assistant', text);
    const questions = event.questions ? questionsOf(event) : [];
    if (questions.length > 0) this.out.emit({ kind: 'question', tool: ASYNC_ASK_TOOL, questions, answering: 'async' });
    else if (!CLIENT_NOTICES.has(event.message))
      this.out.assistant(text, {
        ...copy,
        mayEndTurn: (event.phase === 'final_answer' && event.delivery !== 'async') || undefined,
        isPlan: event.type === 'Plan' || undefined,
      });
  }

  /** `/goal` leaves no other trace of what was typed, and the event repeats whenever the goal's status changes. */
  goalEvent(event: JsonObject): void {
    const { objective, createdAt } = asObject(event.goal);
    const text = asString(objective);
    const goal = quickHash(`${asText(createdAt)} ${text}`);
    if (text && goal !== this.state.goal) this.out.user({ author: 'human', text });
    this.state.goal = goal;
  }

  private prompt(raw: string, copy: Copy): void {
    const { out, state } = this;
    if (isHeartbeat(raw)) return out.user({ author: 'injected', text: raw }, copy);
    const delegated = readDelegation(raw);
    // The first is the thread's task. Later ones are messages between sessions, which are hidden in every runtime.
    if (delegated) out.user({ author: state.hasTask ? 'injected' : 'parent-agent', text: delegated }, copy);
    else out.user(authoredPrompt(withoutAppContext(raw), this.inSubagent), copy);
    state.hasTask ||= state.hasEvents;
  }

  private firstEvent(role: Message['role'], text: string): Copy {
    const { provisional } = this.state;
    this.state.hasEvents = true;
    this.state.provisional = undefined;
    if (provisional?.role !== role) return {};
    const repeats = provisional.hash === hashOf(text);
    return repeats || role === 'user' ? { replaces: provisional.indexes, repeats } : {};
  }
}

function hashOf(text: string): string {
  return quickHash(text.trim());
}
