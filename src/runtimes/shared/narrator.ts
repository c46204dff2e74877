import type { Asked, Message, Outcome, Question, SessionEvent, ToolResult, ToolUse, Wants } from '../events.ts';
import { NeedsHistory, type ReadRequest } from '../runtime.ts';
import { isTitleRequest } from './authorship.ts';

/** Calls that never get a result must not make checkpoints grow. */
const MAX_OPEN_CALLS = 200;

export interface NarratorState {
  turnOpen: boolean;
  titleRequested: boolean;
  /** Call ids with their tools' names. */
  openCalls: [string, string][];
  openQuestions: string[];
}

type Unlocated<Event> = Event extends SessionEvent ? Omit<Event, 'index' | 'at'> : never;

/** Emits events for a decoder, and keeps what all runtimes track alike: the turn, and the calls that await a result. */
export class Narrator {
  readonly wants: Wants;
  /** The record being decoded. */
  index = 0;
  at: string | undefined;
  turnOpen: boolean;
  private titleRequested: boolean;
  private readonly sink: ReadRequest['emit'];
  private readonly openCalls: Map<string, string>;
  /** A checkpoint keeps only the ids, as it holds no text. */
  private readonly openQuestions: Map<string, Unlocated<Question> | undefined>;

  constructor(request: ReadRequest, saved: NarratorState | undefined) {
    this.wants = request.wants;
    this.sink = request.emit;
    this.turnOpen = saved?.turnOpen ?? false;
    this.titleRequested = saved?.titleRequested ?? false;
    this.openCalls = new Map(saved?.openCalls);
    this.openQuestions = new Map(saved?.openQuestions.map((id) => [id, undefined]));
  }

  save(): NarratorState {
    const { turnOpen, titleRequested } = this;
    return { turnOpen, titleRequested, openCalls: [...this.openCalls], openQuestions: [...this.openQuestions.keys()] };
  }

  emit(event: Unlocated<SessionEvent>): void {
    this.sink({ index: this.index, at: this.at, ...event });
  }

  startTurn(): void {
    if (this.turnOpen) return;
    this.turnOpen = true;
    this.emit({ kind: 'turn-start' });
  }

  endTurn(outcome: Outcome, error?: string): void {
    if (!this.turnOpen) return;
    this.turnOpen = false;
    this.openQuestions.clear();
    this.emit({ kind: 'turn-end', outcome, error });
  }

  user(message: Omit<Unlocated<Message>, 'kind' | 'role'>): void {
    if (message.author === 'human') this.titleRequested = false;
    if (message.author === 'bootstrap' && isTitleRequest(message.text)) this.titleRequested = true;
    this.emit({ kind: 'message', role: 'user', ...message });
  }

  assistant(text: string, copy?: Pick<Message, 'replaces' | 'repeats'>): void {
    if (!text.trim()) return;
    const author = this.titleRequested ? 'bootstrap' : 'model';
    this.titleRequested = false;
    this.sink({ kind: 'message', index: this.index, at: this.at, role: 'assistant', author, text, ...copy });
  }

  ask(callId: string, tool: string, questions: Asked[], answering: Question['answering']): void {
    const question = { kind: 'question', callId, tool, questions, answering } as const;
    this.openQuestions.set(callId, question);
    this.emit(question);
  }

  get awaitsAnswer(): boolean {
    return this.openQuestions.size > 0;
  }

  /** Closes and returns the question that this call asked, if it asked one. */
  takeQuestion(callId: string): Unlocated<Question> | undefined {
    const question = this.openQuestions.get(callId);
    if (this.openQuestions.delete(callId) && !question) throw new NeedsHistory();
    return question;
  }

  isOpenCall(callId: string): boolean {
    return this.openCalls.has(callId);
  }

  call(callId: string, name: string, input: unknown, classify: (name: string, input: unknown) => ToolUse): void {
    if (!this.wants.tools) return this.sink({ kind: 'hidden-tool', index: this.index, part: 'call' });
    this.openCalls.set(callId, name);
    if (this.openCalls.size > MAX_OPEN_CALLS) this.openCalls.delete(this.openCalls.keys().next().value ?? '');
    this.emit({ kind: 'tool-call', callId, name, input, ...classify(name, input) });
  }

  result(callId: string, describe: () => Pick<ToolResult, 'output' | 'failed' | 'exitCode'>): void {
    if (!this.wants.tools) return this.sink({ kind: 'hidden-tool', index: this.index, part: 'result' });
    this.emit({ kind: 'tool-result', callId, name: this.openCalls.get(callId), ...describe() });
    this.openCalls.delete(callId);
  }
}
