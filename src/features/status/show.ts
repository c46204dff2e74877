import { attempt, Failure } from '../../io/failure.ts';
import type { FileUse } from '../../runtimes/events.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { subagentsOf } from '../../sessions/catalogue.ts';
import { NamesAndPresence } from '../../sessions/names.ts';
import type { Request } from '../../target/request.ts';
import { resolveTarget, type Target, type TargetOptions } from '../../target/resolve.ts';
import { commandLine } from '../../text/command.ts';
import { Excerpts } from '../../text/excerpts.ts';
import { sentencesOf } from '../../text/warnings.ts';
import { readEnd, readTimeline } from '../work/timeline/read.ts';
import { requestOf } from '../work/timeline/requests.ts';
import { filesOf, isStep, mergeFiles, type Step } from '../work/timeline/timeline.ts';
import { turnStateOf } from '../work/timeline/turn-state.ts';
import { overallOf } from './goal.ts';
import { hostedSummary } from './hosted-summary.ts';
import { localSummary } from './local-summary.ts';
import { Roster, type Row } from './roster.ts';
import { isAtWork, stepText, type Status } from './status.ts';

/** `files` and `recentTools` cover at least this much of the transcript's end, and always the task. */
const WINDOW_BYTES = 256 << 10;
const RECENT_TOOLS = 6;
const MAX_FILES = 50;
const MAX_SUBAGENTS = 20;

export interface ShowOptions extends TargetOptions {
  /** Default: `structured`. `brief` cuts texts shorter, and `summary` adds prose. */
  mode?: 'brief' | 'structured' | 'summary';
}

export interface ToolBrief {
  name: string;
  /** The name and what the call is about. */
  text: string;
  /** `unknown`: it has ended, and the runtime does not record how. */
  status: 'pending' | 'completed' | 'error' | 'unknown';
}

export interface Shown extends Row {
  schemaVersion: 1;
  mode: NonNullable<ShowOptions['mode']>;
  activity: 'waiting' | 'tool-running' | 'thinking' | 'idle';
  goal: string | null;
  task: string | null;
  lastUserMessage: string | null;
  lastAssistantMessage: string | null;
  pendingQuestion: string | null;
  pendingTools: ToolBrief[];
  recentTools: ToolBrief[];
  files: FileUse[];
  branch: string | null;
  subagents: { id: string; name: string; status: Status; detail: string }[];
  redactions: number;
  summary?: string;
  /** Who wrote `summary`. */
  provider?: 'local' | 'anthropic';
  warnings: string[];
}

export async function show(options: ShowOptions = {}): Promise<Shown> {
  const target = resolveTarget(options, 'show');
  const shown = describe(target, options);
  if (options.mode !== 'summary') return shown;
  const hosted = await hostedSummary(target.request.env, () =>
    options.noRedact ? describe(target, { mode: 'summary' }) : shown,
  );
  if (hosted.problem) shown.warnings.push(`The summary was made locally, because ${hosted.problem}.`);
  return { ...shown, summary: hosted.text ?? localSummary(shown), provider: hosted.text ? 'anthropic' : 'local' };
}

export function describe(
  { request, session, warnings }: Target,
  { mode = 'structured', noRedact }: ShowOptions,
): Shown {
  const { items, goal, problems } = readForShow(request, session);
  const turnState = turnStateOf(items);
  const roster = new Roster(request, { runtimes: [session.runtime], noRedact });
  const names = new NamesAndPresence(request);
  const row = roster.rosterEntryOf(session, names, turnState)?.row;
  if (!row) {
    throw new Failure('TRANSCRIPT_UNREADABLE', `${session.path} holds nothing that could be read.`, {
      hint: 'doctor may say why.',
      next: [commandLine('doctor')],
    });
  }

  const excerpts = new Excerpts({ noRedact });
  const line = (text: string | undefined) =>
    text === undefined ? null : excerpts.line(text, mode === 'brief' ? 180 : 240);
  const message = (text: string | undefined) =>
    text === undefined || mode === 'brief' ? line(text) : excerpts.text(text, 2000);
  const toolOf = (step: Step): ToolBrief => ({
    name: step.name,
    text: excerpts.line(stepText(step), 100),
    status: step.status === 'over' ? 'unknown' : step.status,
  });
  const asks = items.flatMap((item) => requestOf(item) ?? []);
  const steps = items.filter(isStep);
  const pending = isAtWork(row.status) ? turnState.pendingSteps : [];
  const question = turnState.question?.questions.map(
    ({ text, options }) => text + (options.length > 0 ? ` (${options.map(({ label }) => label).join(' | ')})` : ''),
  );
  const children = subagentsOf(request, session).slice(-MAX_SUBAGENTS);
  return {
    schemaVersion: 1,
    mode,
    ...row,
    activity: activityOf(row.status, pending),
    goal: line(goal ?? asks[0]),
    task: line(asks.at(-1)),
    lastUserMessage: message(turnState.prompt),
    lastAssistantMessage: message(turnState.reply),
    pendingQuestion: message(question?.join('\n')),
    pendingTools: pending.map(toolOf),
    recentTools: steps
      .filter(({ nested }) => !nested)
      .slice(-RECENT_TOOLS)
      .map(toolOf),
    files: excerpts.files(mergeFiles(steps.flatMap(filesOf)).slice(-MAX_FILES)),
    branch: line(attempt(() => session.runtime.details?.(session).branch) ?? session.branch),
    subagents: children
      .flatMap((child) => roster.rosterEntryOf(child, names)?.row ?? [])
      .map(({ id, name, status, detail }) => ({ id, name, status, detail })),
    redactions: excerpts.redactions,
    warnings: sentencesOf([...warnings, ...problems]),
  };
}

/** The end of the session, or all of it if a rewind there may reach further back. */
function readForShow({ folders }: Request, session: Session) {
  const end = readEnd(session, WINDOW_BYTES, (tail) => tail.some((item) => requestOf(item) !== undefined));
  if (!end.result.isTail) return { items: end.value, problems: end.warnings };
  const { goal, recordsSinceRewind, warnings } = overallOf(folders, session);
  const items = recordsSinceRewind <= end.result.nextIndex ? readTimeline(session).value : end.value;
  // The end is parsed more closely, so it can show damage that the skim did not.
  return { items, goal, problems: warnings.length > 0 ? warnings : end.warnings };
}

function activityOf(status: Status, pending: Step[]): Shown['activity'] {
  if (status === 'waiting') return 'waiting';
  if (status !== 'busy') return 'idle';
  return pending.length > 0 ? 'tool-running' : 'thinking';
}
