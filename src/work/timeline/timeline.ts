// The live events of a read, slimmed to what says who did what.
import { detach } from '../../io/bytes/strings.ts';
import { RecentMap } from '../../io/recent-map.ts';
import type {
  Answer,
  Message,
  Question,
  SessionEvent,
  ToolCall,
  TurnEnd,
  TurnStart,
  Wants,
} from '../../runtimes/events.ts';
import type { Runtime, Session } from '../../runtimes/runtime.ts';
import { idOf } from '../../sessions/catalogue.ts';
import { History } from '../../sessions/history.ts';
import type { Fold } from '../../sessions/read.ts';
import { promptOf } from '../../sessions/requests.ts';
import { folderOfCall, locate, parseCall } from '../shell/parser.ts';
import { settleEffects } from './effects.ts';
import { labelOf } from './labels.ts';
import { readNegativeAnswer } from './negative-answers.ts';
import { noteObserved } from './observed.ts';
import type { Step } from './step.ts';

/** A command in the background can end this many calls later. */
const OPEN_STEPS = 5000;
const NOTHING: never[] = [];

export type TimelineItem = Message | Question | Answer | Step | TurnStart | TurnEnd;

export class Timeline implements Fold<TimelineItem[]> {
  readonly wants: Wants;
  /** Rewound ones too. */
  readonly all: TimelineItem[] = [];
  private readonly steps = new RecentMap<string, Step>(OPEN_STEPS);
  private readonly history: History;
  private readonly runtime: Runtime;
  private readonly cwd: string | undefined;

  constructor(
    history: History,
    { cwd, runtime }: Session,
    wants: Wants = { tools: true, nestedCalls: true, turnTimes: true },
  ) {
    this.wants = wants;
    this.history = history;
    this.cwd = cwd ?? undefined;
    this.runtime = runtime;
  }

  add(event: SessionEvent): void {
    switch (event.kind) {
      case 'message':
        if (event.author === 'model' || promptOf(event) !== undefined) this.all.push(event);
        return;
      case 'turn-start':
        if (event.resumes && this.all.at(-1)?.kind === 'turn-end') this.all.pop();
        else this.all.push(event);
        return;
      case 'question':
      case 'answer':
      case 'turn-end':
        return void this.all.push(event);
      case 'tool-call':
        return this.call(event);
      case 'approval': {
        const step = this.steps.get(event.callId);
        if (step) step.mayNeedApproval = event.isAwaited;
        return;
      }
      case 'background-end': {
        const step = this.steps.get(event.callId);
        if (!step) return;
        step.status = event.failed ? 'error' : 'completed';
        step.exitCode = event.exitCode;
        return settleEffects(step);
      }
      case 'hidden-tool': {
        const step = event.callId === undefined ? undefined : this.steps.get(event.callId);
        if (step?.status === 'pending') step.status = 'completed';
        return;
      }
      case 'tool-result': {
        const step = this.steps.get(event.callId);
        if (!step) return;
        step.exitCode = event.exitCode ?? step.exitCode;
        step.refused ||= event.refused;
        const isRecorded = event.output !== undefined || event.nested;
        if (event.failed) step.status = 'error';
        else if (step.status !== 'error') step.status = isRecorded ? 'completed' : 'over';
        step.endedAt = event.at;
        step.negativeAnswer = readNegativeAnswer(step, event.output);
        step.isExcused = event.isExcused;
        noteObserved(step, event);
        return settleEffects(step, event);
      }
    }
  }

  stepOf(callId: string): Step | undefined {
    return this.steps.get(callId);
  }

  finish(): TimelineItem[] {
    const { history } = this;
    return this.all.filter(({ kind, index }) => (kind === 'message' ? history.isFinal(index) : history.isLive(index)));
  }

  private call(call: ToolCall): void {
    const { index, at, callId, name, toolClass, command, nested, scriptCommands, mayNeedApproval, subagent } = call;
    if (subagent && this.steps.get(callId)) return;
    const folder = folderOfCall(call, this.cwd);
    const named = call.files.length > 0 ? call.files.flatMap((use) => locate(use, folder)) : NOTHING;
    const text = labelOf(call);
    const label = text === command ? command : detach(text);
    const step: Step = {
      kind: 'step',
      index,
      at,
      callId,
      name,
      toolClass,
      command,
      invocations: command ? parseCall(call, folder) : NOTHING,
      nested,
      scriptCommands,
      mayNeedApproval,
      label,
      named,
      files: NOTHING,
      git: NOTHING,
      folder,
      status: 'pending',
      subagent: subagent && idOf({ runtime: this.runtime, sessionId: subagent }),
    };
    settleEffects(step);
    this.steps.set(call.callId, step);
    this.all.push(step);
  }
}

export function isReply(item: TimelineItem): item is Message {
  return item.kind === 'message' && item.author === 'model';
}

export function isTurnMark(item: TimelineItem): item is TurnStart | TurnEnd {
  return item.kind === 'turn-start' || item.kind === 'turn-end';
}

export function isStep(item: TimelineItem): item is Step {
  return item.kind === 'step';
}
