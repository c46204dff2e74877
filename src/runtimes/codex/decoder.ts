import {
  asNumber,
  asObject,
  asObjects,
  asString,
  parseObject,
  stringify,
  type JsonObject,
} from '../../io/bytes/json.ts';
import { latin1Of, type Line } from '../../io/bytes/lines.ts';
import { isRejectedCall, outputText, questionsOf } from '../decoding/content.ts';
import { EventWriter, type WriterState } from '../decoding/event-writer.ts';
import type { Outcome } from '../events.ts';
import type { LogFile } from '../readers/log-position.ts';
import type { Decoder } from '../readers/log.ts';
import { NeedsHistory, type ReadRequest, type Session } from '../runtime.ts';
import { Rewinds } from '../spans.ts';
import { Messages, type MessagesState } from './messages.ts';
import { callIdOfEffect, callIdOfResult, isOfFork, type Outline } from './outline.ts';
import { Processes, type ProcessesState } from './processes.ts';
import { shapeOf, type Shape } from './records.ts';
import { textsOf } from './speaker.ts';
import {
  answersOf,
  changedContent,
  changedFiles,
  commandOf,
  folderOf,
  recordedChanges,
  toolResult,
  toolUse,
} from './tools.ts';
import { UsageReader, type UsageReaderState } from './usage.ts';

const REACHED_LIMIT = /used_percent": ?\d{3}/;
const ASK_TOOL = 'request_user_input';
/** The turn goes on after these. */
const LESSER_ERROR = /thread_rollback_failed|active_turn_not_steerable/;

interface FileState {
  hasMeta?: boolean;
  /** A subagent's file opens with a copy of its parent's history, which ends at this ordinal. */
  ownFrom?: number;
  isInherited?: boolean;
  /** The thread whose calls the inherited ones are. */
  origin?: string;
  /** The id of a fork that copied its parent. Ids sort by time, so a turn with a lower one is a copy. */
  forkId?: string;
  /** It is a subagent's fork, whose copied turns are not shown. */
  skipsInherited?: boolean;
  /** An error has ended the turn, whose own last record is still to come. */
  hasFailed?: boolean;
}

export interface CodexState {
  writer: WriterState;
  messages: MessagesState;
  usageReader: UsageReaderState;
  processes: ProcessesState;
  file: FileState;
}

export class CodexDecoder implements Decoder<CodexState, Outline> {
  private readonly out: EventWriter;
  private readonly messages: Messages;
  private readonly usageReader: UsageReader;
  private readonly processes: Processes;
  private readonly inSubagent: boolean;
  private readonly isResumed: boolean;
  private file: FileState;
  /** Where each live prompt begins, for a rollback to count back through. */
  private readonly prompts: number[] = [];
  private turnFrom: number | undefined;
  private readonly rewinds = new Rewinds();

  constructor(session: Session, request: ReadRequest, saved: CodexState | undefined) {
    this.out = new EventWriter(request, saved?.writer);
    this.messages = new Messages(this.out, session.subagent, saved?.messages);
    this.usageReader = new UsageReader(saved?.usageReader);
    this.processes = new Processes(this.out, saved?.processes);
    this.inSubagent = session.subagent;
    this.file = { ...saved?.file };
    this.isResumed = saved !== undefined;
  }

  save(): CodexState {
    return {
      writer: this.out.save(),
      messages: this.messages.save(),
      usageReader: this.usageReader.state,
      processes: this.processes.save(),
      file: this.file,
    };
  }

  beginFile({ end }: LogFile): void {
    this.file = { isInherited: end !== undefined };
  }

  needs(outline: Outline, line: Line): boolean {
    const { out } = this;
    if (outline === 'nothing') return false;
    if (this.file.ownFrom !== undefined || this.file.skipsInherited) return true;
    if (outline === 'header') return !this.file.hasMeta && (this.file.isInherited === true || isOfFork(line));
    if (outline === 'compaction') return out.wants.summaries === true;
    if (typeof outline !== 'string') return !this.messages.state.hasEvents || out.titleRequested;
    if (outline === 'turn-end') return out.wants.turnTimes === true;
    if (outline === 'count' && out.wants.usageOnce && this.usageReader.hasNoUseForCounts) return false;
    if (outline === 'turn-start') return out.wants.usage === true || out.wants.turnTimes === true;
    if (outline === 'usage') return out.wants.usage === true;
    if (outline === 'count')
      return out.wants.usage === true || (out.wants.turnTimes === true && this.bearsOnLimit(line));
    if (outline === 'result') return out.needsResult(line, callIdOfResult);
    if (outline === 'effect') return out.needsResult(line, callIdOfEffect);
    if (outline === 'copy') return !this.messages.state.hasEvents;
    return out.wants.tools === true || out.awaitsAnswer;
  }

  /** A turn's error says when a plan's limit resets, so a count matters where it reaches the limit or leaves it. */
  private bearsOnLimit(line: Line): boolean {
    return this.usageReader.state.resetsAt !== undefined || REACHED_LIMIT.test(latin1Of(line));
  }

  skim(outline: Outline, index: number, line: Line): void {
    this.out.index = index;
    if (typeof outline !== 'string')
      this.out.deferReply(
        outline.reply,
        replyText,
        outline.reply.includes('phase":"final_answer"', outline.reply.lastIndexOf(']')) || undefined,
      );
    else if (outline === 'call') this.out.hiddenTool(outline);
    else if (outline === 'result') this.out.skipResult(line.end - line.start);
    else if (outline === 'turn-start') this.startTurn();
    else if (outline === 'turn-end') this.endTurn('completed');
    else if (outline === 'compaction') this.compaction();
    else if (outline === 'header') this.file.hasMeta = true;
  }

  decode(record: JsonObject, index: number): void {
    const { out, file } = this;
    if (file.ownFrom !== undefined && (asNumber(record.ordinal) ?? Infinity) < file.ownFrom) return;
    file.ownFrom = undefined;
    const shape = shapeOf(record);
    const { channel, type, body, holds } = shape;
    if (file.skipsInherited && !this.beginsOwnTurn(shape)) return;
    file.skipsInherited = undefined;
    out.index = index;
    out.at = asString(record.timestamp);
    if (!holds) out.emit({ kind: 'unknown', type });
    else if (holds === 'usage') this.usage(shape);
    else if (channel === 'response') this.responseItem(shape, record);
    else if (channel !== 'record') this.event(shape);
    else if (type === 'compacted') {
      this.compaction();
      out.summary(asString(body.message));
    } else if (type === 'session_meta' && !file.hasMeta) {
      file.hasMeta = true;
      file.origin = asString(file.isInherited ? body.id : body.forked_from_id);
      file.ownFrom = asNumber(body.subagent_history_start_ordinal);
      if (body.forked_from_id && !body.history_base && !file.isInherited) file.forkId = asString(body.id);
      file.skipsInherited = (this.inSubagent && file.forkId !== undefined && file.ownFrom === undefined) || undefined;
    }
  }

  private beginsOwnTurn({ type, body, holds }: Shape): boolean {
    // The copy's last total must not count as this session's first call, and its settings still hold.
    if (holds === 'usage' && type !== 'token_usage_record' && this.out.wants.usage)
      this.usageReader.read(type, body, 0);
    return type === 'task_started' && (asString(body.turn_id) ?? '~') >= (this.file.forkId ?? '');
  }

  /** With no time, since the record is too big to parse for it. */
  private compaction(): void {
    this.out.at = undefined;
    this.out.emit({ kind: 'compaction' });
  }

  private usage({ type, body }: Shape): void {
    if (type === 'token_count' && this.out.wants.turnTimes) this.usageReader.noteLimits(body);
    const reading = this.out.wants.usage && this.usageReader.read(type, body, this.out.index);
    if (!reading) return;
    reading.inherited = this.file.isInherited === true;
    if (reading.inherited) reading.origin = this.file.origin;
    this.out.emit(reading);
  }

  private responseItem({ type, body, holds }: Shape, record: JsonObject): void {
    const { out } = this;
    if (type === 'message')
      return this.messages.responseItem(body, asObject(record.metadata).compaction_output === true);
    if (holds !== 'tools') return;
    const callId = asString(body.call_id) ?? '';
    if (type.endsWith('_output')) {
      const question = out.takeQuestion(callId);
      if (!question) {
        out.result(callId, () => toolResult(body.output));
        if (out.wants.nestedCalls) this.processes.result(callId, body.output);
        return;
      }
      const answers = answersOf(body.output, question.questions);
      const byHuman = answers.length > 0 && question.answering !== 'timed';
      const wasNeverAsked = (answers.length === 0 && isRejectedCall(outputText(body.output))) || undefined;
      return out.emit({ kind: 'answer', callId, tool: ASK_TOOL, answers, byHuman, wasNeverAsked });
    }
    const input = body.arguments ?? body.input ?? body.action;
    if (body.name === ASK_TOOL) {
      const asked = typeof input === 'string' ? parseObject(input) : asObject(input);
      const questions = questionsOf(asked);
      const answering = asNumber(asked?.autoResolutionMs) === undefined ? 'blocking' : 'timed';
      if (questions.length > 0) return out.ask(callId, ASK_TOOL, questions, answering);
    }
    const name = asString(body.name) ?? type;
    out.call(callId, name, input, toolUse);
    if (out.wants.nestedCalls) this.processes.call(callId, name, input, record.ordinal !== undefined);
  }

  private event({ type, body, holds }: Shape): void {
    const { out, messages } = this;
    if (holds === 'tools') return out.wants.tools ? this.effect(type, body) : undefined;
    switch (type) {
      case 'user_message':
      case 'UserMessage':
        return this.prompt(body);
      case 'agent_message':
      case 'AgentMessage':
      case 'Plan':
        return messages.agentEvent(asString(body.message ?? body.text) ?? textsOf(body.content).join(''), body);
      case 'thread_goal_updated':
        return messages.goalEvent(body);
      case 'thread_rolled_back':
        return this.rollBack(asNumber(body.num_turns) ?? 0);
      case 'task_started':
        if (out.wants.usage) this.usageReader.read(type, body, out.index);
        if (this.file.forkId) this.file.isInherited = (asString(body.turn_id) ?? '~') < this.file.forkId;
        return this.startTurn();
      case 'task_complete':
        return body.error ? this.endTurn('failed', this.errorOf(body.error)) : this.endTurn('completed');
      case 'error':
        return this.fail(body);
      case 'turn_aborted':
        return this.endTurn('interrupted');
    }
  }

  /** The message can be the provider's JSON. A usage limit's reset time is in the token counts. */
  private errorOf(error: unknown): string {
    const message = asString(asObject(error).message ?? error) ?? 'the turn failed';
    const inner = asString(asObject(parseObject(message)?.error).message) ?? message;
    const { resetsAt } = this.usageReader.state;
    return resetsAt && this.out.wants.turnTimes ? `${inner} (resets at ${new Date(resetsAt * 1000).toJSON()})` : inner;
  }

  private fail(error: JsonObject): void {
    if (!this.out.turnOpen || LESSER_ERROR.test(stringify(error.codex_error_info))) return;
    this.endTurn('failed', this.errorOf(error));
    this.file.hasFailed = true;
  }

  private startTurn(): void {
    this.file.hasFailed = undefined;
    this.turnFrom = this.out.index;
    this.out.endTurn('unknown');
    this.out.startTurn();
  }

  /** Early versions mark only the end of an interrupted turn. */
  private endTurn(outcome: Outcome, error?: string): void {
    if (this.file.hasFailed) return void (this.file.hasFailed = undefined);
    this.out.startTurn();
    this.out.endTurn(outcome, error);
  }

  private prompt(event: JsonObject): void {
    const text = asString(event.message) ?? textsOf(event.content).join('\n');
    if (this.messages.isEcho(text)) return;
    this.prompts.push(this.turnFrom ?? this.out.index);
    this.turnFrom = undefined;
    this.messages.userEvent(text, hasImages(event));
  }

  private rollBack(turns: number): void {
    if (this.isResumed) throw new NeedsHistory();
    const [from] = turns > 0 ? this.prompts.splice(-turns) : [];
    if (from === undefined) return;
    this.out.withdraw(this.rewinds.add({ from, to: this.out.index }));
  }

  /** What really ran. In code mode the model's call is only a script, and these items are its commands and patches. */
  private effect(type: string, item: JsonObject): void {
    const { out } = this;
    // A `!` command is the person's own.
    if (item.source === 'user_shell') return;
    const callId = asString(item.call_id ?? item.id) ?? '';
    const isPatch = type === 'FileChange' || type === 'patch_apply_end';
    const name = isPatch ? 'apply_patch' : 'exec_command';
    if (type !== 'exec_command_end' && !callId.startsWith('call_') && !out.isOpenCall(callId)) {
      const use = isPatch
        ? { toolClass: 'write' as const, files: changedFiles(item.changes), content: changedContent(item.changes) }
        : { toolClass: 'shell' as const, files: [], ...commandOf(item.command), cwd: folderOf(item) };
      out.nestedCall(callId, name, item.command, use);
    }
    const [output, exitCode] = [asString(item.aggregated_output), asNumber(item.exit_code)];
    const refused = item.status === 'declined';
    const failed = Boolean(exitCode) || item.status === 'failed' || item.success === false || refused;
    const changes = isPatch && out.wants.changes ? recordedChanges(item.changes) : undefined;
    const isWhole = output ? true : undefined;
    out.emit({ kind: 'tool-result', callId, name, output, exitCode, failed, refused, nested: true, isWhole, changes });
  }
}

function hasImages({ images, local_images: local, content }: JsonObject): boolean {
  const attached = [images, local].some((list) => Array.isArray(list) && list.length > 0);
  return attached || asObjects(content).some(({ type }) => type === 'image' || type === 'local_image');
}

function replyText({ payload }: JsonObject): string | undefined {
  return payload === undefined ? undefined : textsOf(asObject(asObject(payload).item).content).join('');
}
