import { asCount, asNumber, asObject, asObjects, asString, asText, type JsonObject } from '../../io/bytes/json.ts';
import { CommonEventWriter, type CommonWriterState, type Ending } from '../decoding/common-event-writer.ts';
import { exitCodeOf } from '../decoding/content.ts';
import { hunksIn } from '../decoding/patch.ts';
import type { RecordedChange } from '../events.ts';
import type { ReadRequest, Session } from '../runtime.ts';
import { RunningShells, type ShellsState } from './shells.ts';
import { readFolder } from './store.ts';
import { type TotalsState, usedUntilExit } from './totals.ts';
import { UncountedCalls, type UncountedState } from './uncounted.ts';

const SILENT =
  /^(?:session|model|system|subagent|hook|human_response|permission|skill|tool)\.|^assistant\.(?:reasoning|intent|usage)$/;

export interface CopilotState {
  writer: CommonWriterState;
  /** What the model has done in this step. The client's own turn marks bracket a step. */
  step: 'nothing' | 'spoke' | 'called';
  /** In autopilot a reply need not end the turn: the client may tell the model to go on. */
  isAutopilot: boolean;
  /** Where the client is now. `/cwd` moves it. */
  cwd?: string;
  totals: TotalsState;
  uncounted: UncountedState;
  shells: ShellsState;
}

export class CopilotDecoder {
  private readonly out: CommonEventWriter;
  private readonly agentId: string | undefined;
  private step: CopilotState['step'];
  private isAutopilot: boolean;
  private cwd: string | undefined;
  private readonly totals: TotalsState;
  private readonly shells: RunningShells;
  private readonly uncounted: UncountedCalls;

  constructor(session: Session, request: ReadRequest, saved: CopilotState | undefined) {
    this.out = new CommonEventWriter(session, request, saved?.writer);
    this.agentId = session.subagent ? session.sessionId : undefined;
    this.step = saved?.step ?? 'nothing';
    this.isAutopilot = saved?.isAutopilot ?? false;
    this.cwd = saved?.cwd;
    this.totals = { last: [], messages: 0, hasCalls: false, ...saved?.totals };
    this.shells = new RunningShells(saved?.shells);
    this.uncounted = new UncountedCalls(this.out, saved?.uncounted);
  }

  save(): CopilotState {
    return {
      writer: this.out.save(),
      step: this.step,
      isAutopilot: this.isAutopilot,
      cwd: this.cwd,
      totals: this.totals,
      shells: this.shells.save(),
      uncounted: this.uncounted.state,
    };
  }

  decode(record: JsonObject, index: number): void {
    const { out } = this;
    const data = asObject(record.data);
    if (record.type === 'assistant.message') this.totals.messages += 1;
    this.cwd = readFolder(record) ?? this.cwd;
    // Older versions mark a subagent's events only by the call that started it.
    if ((record.agentId ?? data.parentToolCallId ?? undefined) !== this.agentId) return;
    out.locate(index, record.timestamp);
    switch (record.type) {
      case 'user.message':
        return this.userMessage(data);
      case 'assistant.message':
        this.uncounted.noteMessage(data);
        return this.assistantMessage(data);
      case 'assistant.turn_end':
        if (this.step === 'spoke' && this.isAutopilot) out.inferEnd();
        else if (this.step === 'spoke') out.endTurn('completed');
        this.step = 'nothing';
        return;
      case 'assistant.turn_start':
        return out.resumeTurn();
      case 'session.task_complete':
        out.reply(asText(data.summary));
        return data.success === false ? undefined : out.endTurn('completed');
      case 'tool.execution_complete':
        out.toolResult(asText(data.toolCallId), () => endingOf(data));
        return out.wants.tools ? this.shells.noteResult(out, asText(data.toolCallId), endingOf(data)) : undefined;
      case 'permission.requested':
        return out.emit({
          kind: 'approval',
          callId: asText(asObject(data.permissionRequest).toolCallId),
          isAwaited: true,
        });
      case 'permission.completed':
        return this.permission(asText(data.toolCallId), asObject(data.result));
      case 'session.usage_record':
        this.totals.hasCalls = true;
        this.uncounted.state.hasRecords = true;
        return this.usage(asObject(data.usage));
      case 'session.compaction_complete':
        this.usage(asObject(data.compactionTokensUsed), true);
        if (data.success === false) return;
        out.emit({ kind: 'compaction' });
        return out.summary(asString(data.summaryContent));
      case 'abort':
        return out.endTurn('interrupted');
      case 'session.error':
        return out.endTurn('failed', asString(data.message));
      case 'session.shutdown':
        for (const [model, used] of usedUntilExit(this.totals, data))
          out.usage(used, { model, calls: used.calls, spendOnly: true, ...this.uncounted.settle() });
        return out.endTurn('unknown');
      default:
        return SILENT.test(asText(record.type)) ? undefined : out.unknown(record);
    }
  }

  private userMessage({
    content,
    source = 'user',
    delivery = 'idle',
    isAutopilotContinuation,
    attachments,
    agentMode,
  }: JsonObject): void {
    const text = asString(content) || (asObjects(attachments).length > 0 ? '[Attachment]' : '');
    const isPrompt = source === 'user' || (this.agentId !== undefined && asText(source).startsWith('agent-'));
    if (isPrompt) this.isAutopilot = agentMode === 'autopilot';
    if (isAutopilotContinuation === true) this.out.notice(text);
    else if (isPrompt) this.out.prompt(text, delivery !== 'idle');
    else this.out.injected(text);
  }

  private assistantMessage({ content, toolRequests }: JsonObject): void {
    const calls = asObjects(toolRequests);
    this.out.reply(asString(content) ?? '');
    for (const { toolCallId, name, arguments: input } of calls) {
      this.shells.noteCall(asText(toolCallId), asText(name), input);
      this.out.toolCall(asText(toolCallId), asString(name) ?? 'tool', input, this.cwd);
    }
    this.step = calls.length > 0 || this.step === 'called' ? 'called' : 'spoke';
  }

  private permission(callId: string, { kind, feedback }: JsonObject): void {
    this.out.emit({ kind: 'approval', callId, isAwaited: false });
    this.out.feedback(asString(feedback));
    // Such a call gets no completion.
    if (kind === 'cancelled') this.out.toolResult(callId, () => ({ output: '', failed: true, refused: true }));
  }

  private usage(usage: JsonObject, isCompaction = false): void {
    // A compaction's cache writes are only in its bill.
    const billed = asObjects(asObject(usage.copilotUsage).tokenDetails).find(
      ({ tokenType }) => tokenType === 'cache_write',
    );
    const counts = {
      prompt: usage.inputTokens,
      output: usage.outputTokens,
      cacheRead: usage.cacheReadTokens,
      cacheWrite: usage.cacheWriteTokens || billed?.tokenCount,
    };
    this.out.usage(counts, {
      model: asString(usage.model),
      contextWindow: asCount(usage.maxPromptTokens),
      spendOnly: isCompaction || undefined,
      ...(isCompaction ? {} : this.uncounted.settle()),
    });
    if (isCompaction && counts.prompt) this.uncounted.noteCompaction();
  }
}

function endingOf({ success, result, error, shellExecution }: JsonObject): Ending {
  const { message, code } = asObject(error);
  const output = asString(asObject(result).content ?? message) ?? '';
  const stated = /exit code (\d+)>\s*$/.exec(output.slice(-100))?.[1];
  const exitCode = asNumber(asObject(shellExecution).exitCode) ?? exitCodeOf(stated);
  const choices = [[output.replace(/^User (?:selected|responded): /, '')]];
  return {
    output: stated === undefined ? output : output.slice(0, output.lastIndexOf('<')),
    exitCode,
    failed: success === false || Boolean(exitCode),
    refused: code === 'denied' || code === 'rejected',
    choices,
    changes: changesIn(asString(asObject(result).detailedContent) ?? ''),
  };
}

/** Of a diff for one file. It counts the end of the file as one more empty line, so it is not exact. */
function changesIn(diff: string): RecordedChange[] | undefined {
  const hunks = /^\n?diff --git /.test(diff) && !diff.includes('\ndiff --git ', 1) ? hunksIn(diff) : undefined;
  return hunks ? [{ before: diff.includes('\ncreate file mode') ? null : undefined, hunks }] : undefined;
}
