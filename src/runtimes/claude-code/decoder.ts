import { asObject, asString, asText, type JsonObject } from '../../io/bytes/json.ts';
import type { Line } from '../../io/bytes/lines.ts';
import type { AuthoredText } from '../decoding/authorship.ts';
import { blocksOf, outputText, questionsOf, textIn } from '../decoding/content.ts';
import { EventWriter, type WriterState } from '../decoding/event-writer.ts';
import { PLAN_QUESTION, proposedPlanOf } from '../decoding/plans.ts';
import type { Span } from '../events.ts';
import type { Decoder } from '../readers/log.ts';
import { NeedsHistory, type ReadRequest, type Session } from '../runtime.ts';
import { mergedSpans } from '../spans.ts';
import { Branches, type Link } from './branches.ts';
import { CallIds, type CallIdsState } from './call-ids.ts';
import { DoubtedExits } from './endings.ts';
import { BOOKKEEPING, callIdOf, hashOfId, stopsForTool, type Outline } from './outline.ts';
import { BackgroundOutput } from './outputs.ts';
import { InputQueue, type Waiting } from './queue.ts';
import { authoredTextOf, isInterrupt, isPrompt, queuedTextOf, refusalFeedback, typedCommand } from './speaker.ts';
import { emitSubagentCalls } from './subagent-calls.ts';
import { answerOf, backgroundEnds, toolResult, toolUse } from './tools.ts';
import { linkOf, parentOf, startsContext, startsTurn } from './tree.ts';
import { TurnMarks, type TurnsState } from './turns.ts';
import { emitUsage, isFromClient } from './usage.ts';

/** The client adds it to a summary, for its own model. Another reader must not take it up. */
const ORDER_TO_GO_ON = /\n(?:Please c|C)ontinue the conversation from where [^\n]*\n?$/;

/** What the client writes for a message in which the model said nothing. */
const NO_CONTENT = '(no content)';
const ASK_TOOL = 'AskUserQuestion';
const FINAL_STOP_REASONS = new Set<unknown>(['end_turn', 'stop_sequence', 'refusal']);

export interface ClaudeState {
  writer: WriterState;
  branches: number[];
  queue: Waiting[];
  background: [string, string][];
  doubted: string[];
  callIds: CallIdsState;
  turns: TurnsState;
  lastReply: number;
  command?: Omit<LastCommand, 'text'>;
}

/** A command that is written like one of the client's own, and may yet turn out to be a prompt, as /goal is. */
interface LastCommand {
  index: number;
  /** The client has told the model something since. */
  hasBody: boolean;
  text?: string;
}

export class ClaudeDecoder implements Decoder<ClaudeState, Outline> {
  private readonly out: EventWriter;
  private readonly branches: Branches;
  private readonly queue: InputQueue;
  private readonly inSubagent: boolean;
  private readonly isResumed: boolean;
  /** Queued inputs that were taken back. */
  private readonly unsent: Span[] = [];
  private readonly background: BackgroundOutput;
  private readonly doubted: DoubtedExits;
  private readonly callIds: CallIds;
  private readonly turns: TurnMarks;
  private lastReply: number;
  private command: LastCommand | undefined;

  constructor(session: Session, request: ReadRequest, saved: ClaudeState | undefined) {
    this.out = new EventWriter(request, saved?.writer);
    this.branches = new Branches(saved?.branches);
    this.queue = new InputQueue(saved?.queue);
    this.background = new BackgroundOutput(saved?.background);
    this.doubted = new DoubtedExits(saved?.doubted);
    this.callIds = new CallIds(saved?.callIds);
    this.turns = new TurnMarks(this.out, saved?.turns);
    this.command = saved?.command && { ...saved.command };
    this.inSubagent = session.subagent;
    this.isResumed = saved !== undefined;
    this.lastReply = saved?.lastReply ?? -1;
  }

  save(): ClaudeState {
    const { out, branches, queue, turns, lastReply } = this;
    const command = this.command && { index: this.command.index, hasBody: this.command.hasBody };
    return {
      writer: out.save(),
      branches: branches.save(),
      queue: queue.waiting,
      background: this.background.save(),
      doubted: this.doubted.save(),
      callIds: this.callIds.state,
      turns: turns.state,
      lastReply,
      command,
    };
  }

  needs({ kind, reply }: Outline, line: Line): boolean {
    const { wants, turnOpen } = this.out;
    if (kind === 'result') return this.out.needsResult(line, callIdOf);
    if (kind === 'bookkeeping' || kind === 'attachment' || kind === 'progress') return false;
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
    if (isReply || kind === 'result') this.turns.state.endsInReply = false;
    if (kind === 'call') this.out.hiddenTool(kind);
    if (kind === 'result') this.callIds.note('result');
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
    const { hasPrompt } = this.branches;
    if (typeof uuid === 'string' && !this.link(hashOfId(uuid), parentOf(record), linkOf(record))) return;
    if (hasPrompt && startsContext(record)) this.clear();
    if (type === 'assistant') this.assistant(record);
    else if (type === 'user') this.user(record);
    else if (type === 'attachment') this.attachment(asObject(record.attachment));
    else if (type === 'system') this.system(record);
    else if (type === 'queue-operation') this.queueOperation(record);
    else if (type === 'progress') this.progress(asObject(record.data), record);
    else if (!BOOKKEEPING.has(asString(type) ?? '')) {
      this.out.emit({ kind: 'unknown', type: asString(type) ?? '(none)' });
    }
  }

  /** Puts a record in the tree. False if it is a repeat. */
  private link(id: number, parentId: number | null | undefined, link: Link): boolean {
    const step = this.branches.add(id, parentId, link, this.out.index);
    if (step === 'jump') this.withdraw();
    return step !== 'repeat';
  }

  private clear(): void {
    this.turns.close();
    this.out.emit({ kind: 'compaction', isClear: true });
  }

  private progress(data: JsonObject, record: JsonObject): void {
    if (data.hookEvent === 'Stop') this.out.endTurn('completed');
    else if (data.type === 'agent_progress') emitSubagentCalls(this.out, data, record, this.doubted);
  }

  /** The model answers with no prompt to answer, so the command before was one. */
  private promptByCommand({ index, hasBody, text }: LastCommand): void {
    if (!hasBody) return;
    if (text === undefined) throw new NeedsHistory();
    this.out.user({ author: 'command', text, typed: typedCommand(text) }, { replaces: [index] });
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
    if (isFromClient(record)) {
      if (record.isApiErrorMessage !== true) return this.turns.close('interrupted');
      out.startTurn();
      return out.endTurn('failed', errorOf(outputText(message.content)));
    }
    const command = out.turnOpen ? undefined : this.command;
    this.command = undefined;
    out.startTurn();
    if (command) this.promptByCommand(command);
    this.lastReply = out.index;
    if (out.wants.usage) emitUsage(out, record, this.callIds);
    let spoke = false;
    for (const block of blocksOf(message.content)) {
      if (block.type === 'tool_use') this.toolCall(block, record);
      if (block.type !== 'text' || block.text === NO_CONTENT) continue;
      out.assistant(asString(block.text) ?? '', { mayEndTurn: !message.stop_reason || undefined });
      spoke = true;
    }
    this.turns.state.endsInReply = spoke && !message.stop_reason && blocksOf(message.content).at(-1)?.type === 'text';
    // Print mode writes no other sign of the end. If a Stop hook carries on, the next record opens a new turn.
    if (spoke && FINAL_STOP_REASONS.has(message.stop_reason)) out.endTurn('completed');
  }

  private toolCall({ id, name, input }: JsonObject, record: JsonObject): void {
    const callId = asString(id) ?? '';
    const plan = proposedPlanOf(asText(name), input);
    if (plan !== undefined) return this.out.ask(callId, asText(name), PLAN_QUESTION, 'blocking', plan);
    const questions = name === ASK_TOOL ? questionsOf(input) : undefined;
    if (questions?.length) return this.out.ask(callId, ASK_TOOL, questions, 'blocking');
    if (this.inSubagent && this.out.wants.tools) this.doubted.note(callId, input);
    this.out.call(callId, asString(name) ?? 'tool', input, (tool) => toolUse(tool, input, asString(record.cwd)));
  }

  private user(record: JsonObject): void {
    const blocks = blocksOf(asObject(record.message).content);
    if (record.isCompactSummary === true) this.out.summary(textIn(blocks).replace(ORDER_TO_GO_ON, ''));
    for (const block of blocks) {
      if (block.type === 'tool_result') this.toolResult(block, record);
      else if (block.type === 'text') this.userText(asString(block.text) ?? '', record, false);
    }
    if (blocks.length > 0 && blocks.every(({ type }) => type === 'image')) this.userText('[Image]', record, false);
  }

  private toolResult(block: JsonObject, record: JsonObject): void {
    const { out } = this;
    const callId = asString(block.tool_use_id) ?? '';
    this.turns.state.endsInReply = false;
    this.callIds.note('result');
    const question = out.takeQuestion(callId);
    if (question) out.emit({ kind: 'answer', callId, tool: question.tool, ...answerOf(question, block, record) });
    else out.result(callId, () => this.doubted.settle(callId, record, toolResult(block, record, out.wants)));
    if (out.wants.nestedCalls) this.background.note(out, callId, record);
    const feedback = refusalFeedback(record, block);
    if (feedback?.trim()) out.user({ author: 'human', text: feedback });
  }

  private userText(text: string, marks: JsonObject, asAttachment: boolean): void {
    if (!text.trim()) return;
    const { out } = this;
    const authored = (asAttachment ? queuedTextOf : authoredTextOf)(text, marks, this.inSubagent);
    const prompts = isPrompt(authored);
    const copy =
      marks.promptSource === 'typed'
        ? {}
        : this.queue.deliver(authored.typed ?? text, asAttachment, prompts && !asAttachment, this.lastReply);
    const waited = copy.replaces?.some((index) => index < this.lastReply) === true;
    const isAtPrompt = !asAttachment && startsTurn(marks);
    this.callIds.note(prompts && isAtPrompt ? 'prompt' : 'result');
    if (prompts && isAtPrompt) {
      // A prompt that the model has not answered yet may have more blocks or records.
      if (this.lastReply >= 0) this.turns.close();
      this.lastReply = -1;
      out.startTurn();
    }
    out.user(authored, copy, asAttachment || marks.promptSource === 'queued' || waited);
    if (out.wants.tools && authored.author === 'injected')
      for (const end of backgroundEnds(text)) out.emit({ kind: 'background-end', ...end });
    if (!prompts && (isAtPrompt || isInterrupt(authored))) this.turns.afterClientText(authored, marks);
    if (isAtPrompt) this.noteCommand(authored, marks);
  }

  private noteCommand({ author, text, typed }: AuthoredText, marks: JsonObject): void {
    if (author === 'command' && typed === undefined) this.command = { index: this.out.index, hasBody: false, text };
    else if (this.out.turnOpen || text.startsWith('<local-command-caveat>')) this.command = undefined;
    else if (this.command && marks.isMeta === true) this.command.hasBody = true;
  }

  private attachment(attachment: JsonObject): void {
    if (attachment.type !== 'queued_command') return;
    for (const { text } of blocksOf(attachment.prompt)) this.userText(asString(text) ?? '', attachment, true);
  }

  private system(record: JsonObject): void {
    const { subtype, content } = record;
    if (subtype === 'turn_duration') this.out.endTurn('completed');
    else if (subtype === 'stop_hook_summary') this.turns.afterStopHooks(record);
    else if (subtype === 'compact_boundary') {
      if (asObject(record.compactMetadata).trigger === 'manual') this.turns.close();
      this.out.emit({ kind: 'compaction' });
    } else if (subtype === 'local_command' && typeof content === 'string' && content.includes('<command-name>')) {
      // These run at once, even in mid-turn.
      this.out.user({ author: 'command', text: content });
    }
  }

  private queueOperation({ operation, content }: JsonObject): void {
    const text = asString(blocksOf(content).find(({ type }) => type === 'text')?.text);
    if (operation === 'dequeue') this.queue.take('dequeued', text, this.out.index);
    else if (operation === 'remove') this.queue.take('absorbed', text, this.out.index);
    else if (operation === 'enqueue') {
      const authored = text?.trim() ? queuedTextOf(text, {}, this.inSubagent) : undefined;
      const shown = authored?.author === 'human';
      this.queue.enqueue(this.out.index, text ?? '', shown);
      if (shown || authored?.author === 'command') this.out.user(authored, {}, true);
    } else if (operation === 'popAll') {
      const popped = this.queue.popAll(text);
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
