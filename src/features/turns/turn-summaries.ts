// What was said beside what was done, turn by turn.
import { isHousekeeping } from '../../runtimes/decoding/common-tools.ts';
import type { Outcome } from '../../runtimes/events.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { hasSettled } from '../../sessions/quiet.ts';
import { promptOf } from '../../sessions/requests.ts';
import type { Excerpts } from '../../text/excerpts.ts';
import { isBroughtByGit } from '../../work/timeline/observed.ts';
import { RUNNING_TURNS } from '../../work/timeline/script-commands.ts';
import { mergeFiles, usedFiles, type UsedFile } from '../../work/timeline/step.ts';
import { isReply, isStep, isTurnMark, type TimelineItem } from '../../work/timeline/timeline.ts';
import { turnStateOf } from '../../work/timeline/turn-state.ts';
import { placeInTurn, stepsOfTurn, type NumberedStep } from '../../work/work.ts';
import { commandsByTurn, type CommandRun } from './command-runs.ts';

const PROMPT_CHARS = 1000;
const REPLY_CHARS = 2000;
const COMMAND_CHARS = 300;
const SUMMARY_CHARS = 200;
const LABEL_CHARS = 80;

type TurnChange = UsedFile & { ref: string };

export interface TurnSummary {
  /** From 1. */
  number: number;
  recordIndex: number;
  timestamp: string | null;
  /** The time of the last thing in it. */
  endedAt: string | null;
  prompt: string | null;
  /** What the person typed while the turn ran. */
  followUps: string[];
  /** The last thing that the model said. */
  reply: string | null;
  outcome: Outcome | 'open';
  files: UsedFile[];
  /** The changes among `files`, as they happened. */
  changes: TurnChange[];
  commands: CommandRun[];
  /** The ids of the subagents that worked in it. */
  subagents: string[];
  /** Its calls of tools that neither run a command, nor read, search or change files. */
  otherCalls: { ref: string; tool: string; label: string; failed: boolean }[];
  /** From the session's latest handoff. */
  note?: string;
}

/** `all` is every turn, since a command can end in a later turn than its own. */
export function summariesOf(
  all: TimelineItem[][],
  from: number,
  to: number,
  excerpts: Excerpts,
  session: Session,
): TurnSummary[] {
  const earliest = Math.max(0, from - RUNNING_TURNS);
  return commandsByTurn(all.slice(earliest), earliest + 1)
    .slice(from - earliest, to - earliest)
    .map((commands, offset) => summaryOf(all, from + offset, commands, excerpts, session));
}

function summaryOf(
  all: TimelineItem[][],
  at: number,
  commands: CommandRun[],
  excerpts: Excerpts,
  session: Session,
): TurnSummary {
  const items = all[at] ?? [];
  const [prompt = null, ...followUps] = items
    .flatMap((item) => promptOf(item) ?? [])
    .map((text) => excerpts.text(text, PROMPT_CHARS));
  const first = items.find(({ kind }) => kind !== 'turn-start');
  const reply = items.findLast(isReply);
  const steps = stepsOfTurn(items, at + 1);
  const uses = countedUsesOf(steps);
  return {
    number: at + 1,
    recordIndex: first?.index ?? 0,
    timestamp: first?.at ?? null,
    endedAt: items.findLast((item) => item.at && item.kind !== 'turn-end')?.at ?? null,
    prompt,
    followUps,
    reply: reply ? excerpts.text(reply.text, REPLY_CHARS) : null,
    outcome: outcomeOf(items, at === all.length - 1 ? session : undefined),
    files: excerpts.files(filesAmong(uses)),
    changes: excerpts.files(changesIn(uses, commands)),
    commands: commands.map((each) => ({
      ...each,
      command: excerpts.text(each.command, COMMAND_CHARS),
      summary: each.summary && excerpts.line(each.summary, SUMMARY_CHARS),
    })),
    subagents: [...new Set(steps.flatMap(({ step }) => step.subagent ?? []))],
    otherCalls: steps
      .filter(
        ({ step }) => ['other', 'delegate'].includes(step.toolClass) && !step.subagent && !isHousekeeping(step.name),
      )
      .map(({ step, ref }) => ({
        ref,
        tool: step.name,
        label: excerpts.line(step.label, LABEL_CHARS),
        failed: step.status === 'error',
      })),
  };
}

function countedUsesOf(steps: NumberedStep[]): TurnChange[] {
  return steps.flatMap(({ step, ref }) =>
    // The files of one pull would crowd out the turn's own edits.
    mergeFiles(usedFiles({ ...step, files: step.files.filter((use) => !isBroughtByGit(use)) })).map((use) => {
      const { added, removed } = step.edits?.find(({ path }) => path === use.path) ?? {};
      return { ...use, added, removed, ref };
    }),
  );
}

/** The last, with the lines of all where each one's are known. */
function addedUp(earlier: TurnChange | undefined, last: TurnChange): TurnChange {
  const sum = (a?: number, b?: number) => (a === undefined || b === undefined ? undefined : a + b);
  if (!earlier || earlier.action === 'read') return last;
  return last.action === 'read'
    ? earlier
    : { ...last, added: sum(earlier.added, last.added), removed: sum(earlier.removed, last.removed) };
}

function filesAmong(uses: TurnChange[]): UsedFile[] {
  const files = new Map<string, TurnChange>();
  for (const use of uses) files.set(use.path, addedUp(files.get(use.path), use));
  return [...files.values()].map(({ ref: _ref, ...file }) => file);
}

/** Edits of one file with no command between them are one change. */
function changesIn(uses: TurnChange[], commands: CommandRun[]): TurnChange[] {
  const places = commands.map(placeInTurn);
  const changes = new Map<string, TurnChange>();
  let commandsBefore = 0;
  for (const use of uses.filter(({ action }) => action !== 'read')) {
    while ((places[commandsBefore] ?? Infinity) <= placeInTurn(use)) commandsBefore += 1;
    const key = `${commandsBefore} ${use.path}`;
    changes.set(key, addedUp(changes.get(key), use));
  }
  return [...changes.values()];
}

/** `session` is given for its last turn only. */
function outcomeOf(items: TimelineItem[], session: Session | undefined): TurnSummary['outcome'] {
  if (session && items.findLast(isTurnMark)?.kind === 'turn-start') {
    const { mayHaveEnded } = turnStateOf(items);
    return mayHaveEnded && hasSettled(session, items.findLast(isReply)?.at) ? 'completed' : 'open';
  }
  // A later start and end with no work between them is the client's own, as for a compaction, unless it was cut short.
  const workAt = items.findLastIndex((item) => !isTurnMark(item) && !(isStep(item) && item.nested));
  const ends = items.slice(workAt).filter((item) => item.kind === 'turn-end');
  const end = ends.findLast(({ outcome }) => outcome === 'interrupted' || outcome === 'failed') ?? ends[0];
  return end?.outcome ?? 'unknown';
}
