import { Failure } from '../../io/failure.ts';
import { NamesAndPresence } from '../../sessions/names.ts';
import { readReservations, type Reservation } from '../../state/reservations.ts';
import { resolveTarget, type Target, type TargetOptions } from '../../target/resolve.ts';
import { commandLine } from '../../text/command.ts';
import { Excerpts } from '../../text/excerpts.ts';
import { sentencesOf } from '../../text/warnings.ts';
import { assess, type WorkStanding } from '../../work/assessment.ts';
import type { Finding } from '../../work/findings/finding.ts';
import { readRecord } from '../../work/record.ts';
import { maskRepeats } from '../../work/secrets/repeats.ts';
import { mergeFiles, usedFiles, type Step, type UsedFile } from '../../work/timeline/step.ts';
import { isStep } from '../../work/timeline/timeline.ts';
import { turnStateOf } from '../../work/timeline/turn-state.ts';
import { titleFromRequest } from './about.ts';
import { hostedSummary } from './hosted-summary.ts';
import { localSummary } from './local-summary.ts';
import { presentReservation } from './reserved.ts';
import { Roster, type Row } from './roster.ts';
import { isAtWork, stepText, type Status } from './status.ts';

/** `files` and `recentTools` cover this many turns. */
const RECENT_TURNS = 5;
const MAX_FINDINGS = 5;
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
  /** As in `audit`. The findings are the gravest five. */
  standing: WorkStanding;
  reason: string;
  findings: Finding[];
  goal: string | null;
  task: string | null;
  lastUserMessage: string | null;
  lastAssistantMessage: string | null;
  pendingQuestion: string | null;
  pendingTools: ToolBrief[];
  recentTools: ToolBrief[];
  files: UsedFile[];
  reservations: Reservation[];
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
  const recorded = readRecord(request, session, { noRedact });
  const account = recorded.account();
  const { standing, reason, findings } = assess(account);
  const items = recorded.turns.slice(-RECENT_TURNS).flat();
  const turnState = turnStateOf(items.filter((item) => !(isStep(item) && item.source !== session)));
  const roster = new Roster(request, { runtimes: [session.runtime], noRedact, isBare: true });
  const names = new NamesAndPresence(request);
  const member = roster.rosterEntryOf(session, names, turnState);
  if (!member) {
    throw new Failure('TRANSCRIPT_UNREADABLE', `${session.path} holds nothing that could be read.`, {
      hint: 'doctor may say why.',
      next: [commandLine('doctor')],
    });
  }

  const { row } = member;
  const excerpts = new Excerpts({ noRedact });
  const line = (text: string | undefined) =>
    text === undefined ? null : excerpts.line(text, mode === 'brief' ? 180 : 240);
  const message = (text: string | undefined) =>
    text === undefined || mode === 'brief' ? line(text) : excerpts.text(text, 2000);
  const toolOf = (step: Step): ToolBrief => ({
    name: step.name,
    text: excerpts.line(stepText(step, excerpts), 100),
    status: step.status === 'over' ? 'unknown' : step.status,
  });
  const [goal, task = goal] = [account.task ?? undefined, account.lastRequest ?? undefined];
  const steps = items.filter(isStep);
  const pending = isAtWork(row.status) ? turnState.pendingSteps : [];
  const question = turnState.question?.questions.map(
    ({ text, options }) => text + (options.length > 0 ? ` (${options.map(({ label }) => label).join(' | ')})` : ''),
  );
  const children = recorded.subagents.slice(-MAX_SUBAGENTS);
  const shown: Shown = {
    schemaVersion: 1,
    mode,
    ...row,
    title: row.title ?? titleFromRequest(account.opening, excerpts) ?? null,
    activity: activityOf(row.status, pending),
    standing,
    reason,
    findings: findings.slice(0, MAX_FINDINGS),
    goal: line(goal),
    task: line(task),
    lastUserMessage: message(turnState.prompt),
    lastAssistantMessage: message(turnState.reply),
    pendingQuestion: message(question?.concat(turnState.question?.plan || []).join('\n')),
    pendingTools: pending.map(toolOf),
    recentTools: steps
      .filter(({ nested }) => !nested)
      .slice(-RECENT_TOOLS)
      .map(toolOf),
    files: excerpts.files(mergeFiles(steps.flatMap(usedFiles)).slice(-MAX_FILES)),
    reservations: readReservations(request.folders)
      .filter((each) => each.session === row.id && row.status !== 'ended')
      .map(presentReservation),
    subagents: children
      .flatMap((child) => roster.rosterEntryOf(child, names)?.row ?? [])
      .map(({ id, name, status, detail }) => ({ id, name, status, detail })),
    redactions: excerpts.redactions,
    warnings: sentencesOf([...warnings, ...recorded.warnings]),
  };
  return maskRepeats(shown, [session, ...children], { noRedact });
}

function activityOf(status: Status, pending: Step[]): Shown['activity'] {
  if (status === 'waiting') return 'waiting';
  if (status !== 'busy') return 'idle';
  return pending.length > 0 ? 'tool-running' : 'thinking';
}
