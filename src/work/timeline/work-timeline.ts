// A timeline that also keeps what each step came to: the verdict of a check, its edits, and the to-do list.
import { groupedBy } from '../../io/groups.ts';
import { RecentMap } from '../../io/recent-map.ts';
import { patchContent } from '../../runtimes/decoding/patch.ts';
import { todoChangeIn } from '../../runtimes/decoding/todos.ts';
import type { Edit, RecordedChange, SessionEvent, ToolCall, ToolResult } from '../../runtimes/events.ts';
import type { Session } from '../../runtimes/runtime.ts';
import type { History } from '../../sessions/history.ts';
import { OutputSigns } from '../checks/output-signs.ts';
import { findRuns, type CheckLine } from '../checks/runs.ts';
import { isSettledByExit, judge, unjudged } from '../checks/verdict.ts';
import { StepEdits, type KeepsHunks } from '../edits/step-edits.ts';
import { locate, pathIn } from '../shell/parser.ts';
import { movedOutput } from './moved-output.ts';
import { ownsText } from './observed.ts';
import type { Step } from './step.ts';
import { Timeline } from './timeline.ts';

/** A call whose result comes later than this many others is judged without it. */
const OPEN_CALLS = 300;

export interface WorkNeeds {
  /** Without it, no edit's text is kept. */
  keeps?: KeepsHunks;
  /** Judging checks takes most of the time. With this, no step has a `check`. */
  skipsVerdicts?: boolean;
}

interface OpenCall {
  step: Step;
  line?: CheckLine;
  signs?: OutputSigns;
  hasWholeOutput?: boolean;
  edits: Edit[];
  hasRecordedChanges?: boolean;
}

export class WorkTimeline extends Timeline {
  private readonly open = new RecentMap<string, OpenCall>(OPEN_CALLS);
  /** A client can write a result just ahead of its call. */
  private readonly early = new RecentMap<string, ToolResult>(10);
  private readonly stepEdits: StepEdits;
  private readonly session: Session;
  private readonly skipsVerdicts: boolean;

  constructor(history: History, session: Session, { keeps, skipsVerdicts = false }: WorkNeeds = {}) {
    const resultOf = (callId: string) => !onlyLooks(this.stepOf(callId)) && !this.hasEnded(callId);
    super(history, session, { tools: true, resultOf, nestedCalls: true, turnTimes: true, changes: true });
    this.session = session;
    this.stepEdits = new StepEdits(keeps);
    this.skipsVerdicts = skipsVerdicts;
  }

  override add(event: SessionEvent): void {
    const isRepeated = event.kind === 'tool-call' && event.subagent !== undefined && this.stepOf(event.callId);
    super.add(event);
    if (event.kind === 'tool-result' && !this.stepOf(event.callId)) this.early.set(event.callId, event);
    if (event.kind === 'tool-call' && !isRepeated) {
      this.begin(event);
      const result = this.early.get(event.callId);
      if (result) this.add(result);
    }
    if (event.kind === 'tool-call' || event.kind === 'tool-result') this.noteTodos(event);
    const call = (event.kind === 'tool-result' || event.kind === 'background-end') && this.open.get(event.callId);
    if (!call) return;
    if (event.kind === 'tool-result') this.takeResult(call, event);
    this.judge(call);
  }

  /** A client may record a command's end twice, and the second time adds nothing to its whole output and exit code. */
  private hasEnded(callId: string): boolean {
    const call = this.open.get(callId);
    return call?.hasWholeOutput === true && call.step.exitCode === 0;
  }

  private begin({ callId, command, content }: ToolCall): void {
    const step = this.stepOf(callId);
    if (!step) return;
    step.source = this.session;
    const line = command && !this.skipsVerdicts ? findRuns(step.invocations) : undefined;
    const asked =
      command?.includes('*** Begin Patch') && command.includes('apply_patch') ? patchContent(command) : content;
    const call = {
      step,
      line: line?.runs.length ? line : undefined,
      edits: asked?.kind === 'edits' ? asked.edits : [],
    };
    if (!command && !step.named.some(({ action }) => action !== 'read')) return;
    this.open.set(callId, call);
    if (call.line) step.check = unjudged(call.line);
  }

  private noteTodos(event: ToolCall | ToolResult): void {
    const change = todoChangeIn(event);
    const step = change && this.stepOf(event.callId);
    if (step) step.todos = change;
  }

  private takeResult(call: OpenCall, result: ToolResult): void {
    const { step } = call;
    if (step.observed) this.takeObservedEdits(step, result.changes ?? []);
    else if (step.status !== 'error') this.takeEdits(call, result.changes ?? []);
    else step.edits = undefined;
    if (result.output === undefined || !call.line || call.hasWholeOutput) return;
    const moved = result.outputFile ? movedOutput(this.session, result.outputFile) : undefined;
    if (result.outputFile) step.outputFiles = [...(step.outputFiles ?? []), result.outputFile];
    call.hasWholeOutput = result.isWhole;
    if (result.isWhole || !call.signs) call.signs = new OutputSigns();
    call.signs.isCut = result.outputFile !== undefined && moved === undefined;
    const isSettled = step.exitCode === 0 && isSettledByExit(call.line);
    call.signs.add(moved ?? result.output.slice(result.preambleChars), call.line, isSettled);
  }

  /** A command that failed can have changed files first. */
  private takeObservedEdits(step: Step, changes: RecordedChange[]): void {
    if (changes.length === 0) return;
    step.edits = changes.flatMap((change) => {
      const path = pathIn(step.folder, change.path);
      if (path === undefined || !ownsText(step, path)) return [];
      const edit = this.stepEdits.editOf(path, [], change);
      const isFormatted = step.files.some((use) => use.path === path && use.by);
      return isFormatted ? { ...edit, marks: [] } : edit;
    });
  }

  private takeEdits(call: OpenCall, changes: RecordedChange[]): void {
    const { step } = call;
    if (call.hasRecordedChanges || (changes.length === 0 && (step.edits || call.edits.length === 0))) return;
    const pathOf = ({ path }: { path: string }) => locate({ path, action: 'write' }, step.folder)[0]?.path ?? path;
    const asked = groupedBy(call.edits, pathOf);
    const recorded = new Map(
      changes.map((change) => [
        change.path === undefined
          ? step.named.find(({ action }) => action !== 'read')?.path
          : pathOf({ path: change.path }),
        change,
      ]),
    );
    const paths = [...new Set(recorded.size > 0 ? recorded.keys() : asked.keys())].filter((path) => path !== undefined);
    step.edits = paths.map((path) => this.stepEdits.editOf(path, asked.get(path) ?? [], recorded.get(path)));
    call.hasRecordedChanges = changes.length > 0;
    // A result with the recorded changes, if one is still to come, does without them.
    call.edits = [];
  }

  private judge({ step, line, signs = new OutputSigns() }: OpenCall): void {
    if (!line) return;
    const { status, exitCode, refused } = step;
    step.check = judge(line, signs, { exitCode: refused ? undefined : exitCode, hasFailed: status === 'error' });
  }
}

/** Such results are most of a transcript, and tell of no work. But a background command's output can be read as a file. */
function onlyLooks(step: Step | undefined): boolean {
  if (step?.toolClass !== 'read' && step?.toolClass !== 'search') return false;
  return !step.named.some(({ path }) => path.endsWith('.output'));
}
