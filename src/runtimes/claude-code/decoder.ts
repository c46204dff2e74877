import { asObject, asString, type JsonObject } from '../../io/json.ts';
import type { Line } from '../../io/lines.ts';
import { blocksOf, outputText, questionsOf } from '../decoding/content.ts';
import { EventWriter, type WriterState } from '../decoding/event-writer.ts';
import type { Span } from '../events.ts';
import type { Decoder } from '../readers/log.ts';
import { NeedsHistory, type ReadRequest, type Session } from '../runtime.ts';
import { mergedSpans } from '../spans.ts';
import { Branches, type Link } from './branches.ts';
import { BOOKKEEPING, callIdOf, hashOfId, stopsForTool, type Outline } from './outline.ts';
import { InputQueue, type Waiting } from './queue.ts';
import { authoredTextOf, isInterrupt, refusalFeedback } from './speaker.ts';
import { answersOf, backgroundEnds, toolResult, toolUse } from './tools.ts';
import { usageOf } from './usage.ts';

const ASK_TOOL = 'AskUserQuestion';
const FINAL_STOP_REASONS = new Set<unknown>(['end_turn', 'stop_sequence', 'refusal']);

export interface ClaudeState {
  writer: WriterState;
  branches: number[];
  queue: Waiting[];
  lastReply: number;
}

export class ClaudeDecoder implements Decoder<ClaudeState, Outline> {
  private readonly out: EventWriter;
  private readonly branches: Branches;
  private readonly queue: InputQueue;
  private readonly inSubagent: boolean;
  private readonly isResumed: boolean;
  /** Queued inputs that were taken back. */
  private readonly unsent: Span[] = [];
  private lastReply: number;

  constructor(session: Session, request: ReadRequest, saved: ClaudeState | undefined) {
    this.out = new EventWriter(request, saved?.writer);
    this.branches = new Branches(saved?.branches);
    this.queue = new InputQueue(saved?.queue);
    this.inSubagent = session.subagent;
    this.isResumed = saved !== undefined;
    this.lastReply = saved?.lastReply ?? -1;
  }

  save(): ClaudeState {
    const { out, branches, queue, lastReply } = this;
    return { writer: out.save(), branches: branches.save(), queue: queue.waiting, lastReply };
  }

  needs({ kind, reply }: Outline, line: Line): boolean {
    const { wants, turnOpen } = this.out;
    if (kind === 'result') return this.out.needsResult(line, callIdOf);
    if (kind === 'bookkeeping' || kind === 'attachment') return false;
    if (kind === 'turn-end') return turnOpen;
    if (kind === 'reply' && (wants.turnTimes || this.out.titleRequested)) return true;
    // The record of the call that follows has the same usage.
    const precedesCall = wants.usageOnce && (reply ? !reply.isFinal : kind === 'thinking' && stopsForTool(line));
    if (precedesCall && turnOpen) return false;
    return (kind === 'call' && wants.tools === true) || wants.usage === true || !turnOpen;
  }

  skim({ kind, id, parentId, isSidechain, reply }: Outline, index: number, line: Line): void {
    if (kind === 'bookkeeping' || (isSidechain && !this.inSubagent)) return;
    const isReply = kind === 'call' || kind === 'thinking' || kind === 'reply';
    this.out.index = index;
    if (!this.link(id, parentId, isReply ? 'reply' : 'other')) return;
    if (isReply) this.lastReply = index;
    if (kind === 'call') this.out.hiddenTool(kind);
    // The record holds its output twice.
    if (kind === 'result') this.out.skipResult((line.end - line.start) / 2);
    if (reply) this.out.deferReply(reply.line, replyText);
    if (reply?.isFinal) this.out.endTurn('completed');
  }

  decode(record: JsonObject, index: number): void {
    const { type, uuid } = record;
    if (record.isSidechain === true && !this.inSubagent) return;
    this.out.index = index;
    this.out.at = asString(record.timestamp);
    if (typeof uuid === 'string' && !this.link(hashOfId(uuid), parentOf(record), linkOf(record))) return;
    if (type === 'assistant') this.assistant(record);
    else if (type === 'user') this.user(record);
    else if (type === 'attachment') this.attachment(asObject(record.attachment));
    else if (type === 'system') this.system(record);
    else if (type === 'queue-operation') this.queueOperation(record);
    else if (type !== 'progress' && !BOOKKEEPING.has(asString(type) ?? '')) {
      this.out.emit({ kind: 'unknown', type: asString(type) ?? '(none)' });
    }
  }

  /** Puts a record in the tree. False if it is a repeat. */
  private link(id: number, parentId: number | null | undefined, link: Link): boolean {
    const step = this.branches.add(id, parentId, link, this.out.index);
    if (step === 'jump') this.withdraw();
    return step !== 'repeat';
  }

  private withdraw(): void {
    if (this.isResumed) throw new NeedsHistory();
    const abandoned = this.branches.abandonedNow();
    const unsentNow = this.unsent.length;
    this.out.withdraw(() => mergedSpans([...abandoned(), ...this.unsent.slice(0, unsentNow)]));
  }

  private assistant(record: JsonObject): void {
    const { out } = this;
    const message = asObject(record.message);
    if (message.model === '<synthetic>' || record.isApiErrorMessage === true) {
      if (record.isApiErrorMessage !== true) return out.endTurn('interrupted');
      out.startTurn();
      return out.endTurn('failed', errorOf(outputText(message.content)));
    }
    out.startTurn();
    this.lastReply = out.index;
    const usage = out.wants.usage && usageOf(record, out.index);
    if (usage) out.emit(usage);
    let spoke = false;
    for (const block of blocksOf(message.content)) {
      if (block.type === 'tool_use') this.toolCall(block, record);
      if (block.type !== 'text') continue;
      out.assistant(asString(block.text) ?? '');
      spoke = true;
    }
    // Print mode writes no other sign of the end. If a Stop hook carries on, the next record opens a new turn.
    if (spoke && FINAL_STOP_REASONS.has(message.stop_reason)) out.endTurn('completed');
  }

  private toolCall({ id, name, input }: JsonObject, record: JsonObject): void {
    const callId = asString(id) ?? '';
    const questions = name === ASK_TOOL ? questionsOf(input) : undefined;
    if (questions?.length) return this.out.ask(callId, ASK_TOOL, questions, 'blocking');
    this.out.call(callId, asString(name) ?? 'tool', input, (tool) => toolUse(tool, input, asString(record.cwd)));
  }

  private user(record: JsonObject): void {
    const blocks = blocksOf(asObject(record.message).content);
    for (const block of blocks) {
      if (block.type === 'tool_result') this.toolResult(block, record);
      else if (block.type === 'text') this.userText(asString(block.text) ?? '', record, false);
    }
    if (blocks.length > 0 && blocks.every(({ type }) => type === 'image')) this.userText('[Image]', record, false);
  }

  private toolResult(block: JsonObject, record: JsonObject): void {
    const { out } = this;
    const callId = asString(block.tool_use_id) ?? '';
    const question = out.takeQuestion(callId);
    if (question) {
      const answers = answersOf(record.toolUseResult, question.questions);
      const isTextOnly = answers.length === 0 && block.is_error !== true;
      if (isTextOnly) answers.push({ label: 'Answer', choices: [outputText(block.content)] });
      out.emit({ kind: 'answer', callId, tool: ASK_TOOL, answers, byHuman: answers.length > 0 });
    } else {
      out.result(callId, () => toolResult(block, record));
    }
    const feedback = refusalFeedback(record, block);
    if (feedback?.trim()) out.user({ author: 'human', text: feedback });
  }

  private userText(text: string, marks: JsonObject, asAttachment: boolean): void {
    if (!text.trim()) return;
    const authored = authoredTextOf(text, marks, this.inSubagent);
    const mayDiffer = authored.author !== 'injected' && !asAttachment;
    const copy =
      marks.promptSource === 'typed' ? {} : this.queue.deliver(authored.typed ?? text, asAttachment, mayDiffer);
    const waited = copy.replaces?.some((index) => index < this.lastReply) === true;
    const queued = asAttachment || marks.promptSource === 'queued' || waited;
    const isPrompt = authored.author === 'command' ? authored.typed !== undefined : authored.author !== 'injected';
    if (isPrompt && !asAttachment && startsTurn(marks)) {
      // A prompt that the model has not answered yet may have more blocks or records.
      if (this.lastReply >= 0) this.out.endTurn('unknown');
      this.lastReply = -1;
      this.out.startTurn();
    }
    this.out.user(authored, copy, queued);
    if (this.out.wants.tools && authored.author === 'injected')
      for (const end of backgroundEnds(text)) this.out.emit({ kind: 'background-end', ...end });
    if (isInterrupt(authored)) this.out.endTurn('interrupted');
  }

  private attachment(attachment: JsonObject): void {
    if (attachment.type !== 'queued_command') return;
    for (const { text } of blocksOf(attachment.prompt)) this.userText(asString(text) ?? '', attachment, true);
  }

  private system(record: JsonObject): void {
    const { subtype, content } = record;
    if (subtype === 'turn_duration') this.out.endTurn('completed');
    else if (subtype === 'compact_boundary') this.out.emit({ kind: 'compaction' });
    else if (subtype === 'local_command' && typeof content === 'string' && content.includes('<command-name>')) {
      this.userText(content, {}, false);
    }
  }

  private queueOperation({ operation, content }: JsonObject): void {
    const text = asString(blocksOf(content).find(({ type }) => type === 'text')?.text);
    if (operation === 'dequeue') this.queue.take('dequeued', text);
    else if (operation === 'remove') this.queue.take('absorbed', text);
    else if (operation === 'enqueue') {
      const authored = text?.trim() ? authoredTextOf(text, {}, this.inSubagent) : undefined;
      const shown = authored?.author === 'human';
      this.queue.enqueue(this.out.index, text ?? '', shown);
      if (shown) this.out.user(authored, {}, true);
    } else if (operation === 'popAll') {
      const popped = this.queue.popAll();
      this.unsent.push(...popped.map((index) => ({ from: index, to: index + 1 })));
      if (popped.length > 0) this.withdraw();
    }
  }
}

/** Older versions end a usage limit's message with its reset time, in epoch seconds. */
function errorOf(text: string): string {
  return text.replace(
    /\|(\d{10})$/,
    (_, seconds: string) => ` (resets at ${new Date(Number(seconds) * 1000).toJSON()})`,
  );
}

function replyText({ message }: JsonObject): string | undefined {
  return asString(blocksOf(asObject(message).content)[0]?.text);
}

/** `null` only where a missing parent means that the conversation starts afresh. */
function parentOf(record: JsonObject): number | null | undefined {
  const parent = asString(record.parentUuid) ?? asString(record.logicalParentUuid);
  if (parent !== undefined) return hashOfId(parent);
  if (record.parentUuid !== null) return undefined;
  const carriesOn =
    record.type === 'assistant' || record.isCompactSummary === true || record.subtype === 'compact_boundary';
  return carriesOn || (record.type === 'user' && !startsTurn(record)) ? undefined : null;
}

function linkOf(record: JsonObject): Link {
  if (record.type === 'assistant') return 'reply';
  if (asObject(record.attachment).type === 'queued_command') return 'prompt';
  if (record.type !== 'user' || record.isMeta === true || record.isCompactSummary === true) return 'other';
  return startsTurn(record) ? 'prompt' : 'other';
}

/** Text beside a tool result belongs to the turn that is running. */
function startsTurn(record: JsonObject): boolean {
  const { content } = asObject(record.message);
  return !Array.isArray(content) || !content.some((block) => asObject(block).type === 'tool_result');
}
