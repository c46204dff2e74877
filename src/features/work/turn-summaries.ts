// What was said beside what was done, turn by turn.
import type { Outcome } from '../../runtimes/events.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { hasSettled } from '../../sessions/quiet.ts';
import { promptOf } from '../../sessions/requests.ts';
import type { Excerpts } from '../../text/excerpts.ts';
import {
  filesOf,
  isReply,
  isStep,
  isTurnMark,
  mergeFiles,
  type TimelineItem,
  type UsedFile,
} from './timeline/timeline.ts';
import { turnStateOf } from './timeline/turn-state.ts';

const PROMPT_CHARS = 1000;
const REPLY_CHARS = 2000;
const COMMAND_CHARS = 300;
/** How many runs of one command are kept waiting for their end. */
const MAX_ALIKE = 50;
/** How many turns a command is taken to run for, at most. */
const RUNNING_TURNS = 100;

export interface CommandRun {
  command: string;
  /** `null` where it is still running, was never run, or the runtime does not record it. */
  exitCode: number | null;
  /** `null` where that is not known. */
  failed: boolean | null;
  /** It failed because a person or a permission rule refused it, or cut it short. */
  refused: boolean;
  /** The id of the subagent that ran it, if one did. */
  subagent?: string;
}

export interface TurnSummary {
  /** From 1. */
  number: number;
  recordIndex: number;
  timestamp: string | null;
  prompt: string | null;
  /** What the person typed while the turn ran. */
  followUps: string[];
  /** The last thing that the model said. */
  reply: string | null;
  outcome: Outcome | 'open';
  files: UsedFile[];
  commands: CommandRun[];
  /** From the session's latest handoff. */
  note?: string;
}

/** A turn runs from one prompt to the next, so work that a notification or a hook resumed belongs to the turn before. */
export function splitTurns(items: TimelineItem[]): TimelineItem[][] {
  const turns: TimelineItem[][] = [];
  let isOpen = false;
  let isAtWork = false;
  for (const [at, item] of items.entries()) {
    const isPrompt = promptOf(item) !== undefined;
    const isFollowUp =
      isOpen &&
      (isAtWork || (item.kind === 'message' && item.queued === true && turns.at(-1)?.at(-1)?.kind !== 'turn-start'));
    const beginsTurn = isPrompt ? !isFollowUp : turns.length === 0 && !isTurnMark(item);
    if (beginsTurn) {
      // The start mark comes just before its prompt.
      const start = items.slice(Math.max(0, at - 1), at).filter(({ kind }) => kind === 'turn-start');
      if (start.length > 0) turns.at(-1)?.pop();
      turns.push(start);
    }
    turns.at(-1)?.push(item);
    if (isTurnMark(item)) {
      isOpen = item.kind === 'turn-start';
      isAtWork = false;
    } else if (!isPrompt) isAtWork = true;
  }
  return turns;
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
  return commandsByTurn(all.slice(earliest))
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
  return {
    number: at + 1,
    recordIndex: first?.index ?? 0,
    timestamp: first?.at ?? null,
    prompt,
    followUps,
    reply: reply ? excerpts.text(reply.text, REPLY_CHARS) : null,
    outcome: outcomeOf(items, at === all.length - 1 ? session : undefined),
    files: excerpts.files(mergeFiles(items.filter(isStep).flatMap(filesOf))),
    commands: commands.map((each) => ({ ...each, command: excerpts.text(each.command, COMMAND_CHARS) })),
  };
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

/** A script names its commands when it starts, and each is recorded again, with its exit code, when it ends. */
export function commandsByTurn(all: TimelineItem[][]): CommandRun[][] {
  const started = new Map<string, CommandRun[]>();
  return all.map((items) => {
    const commands: CommandRun[] = [];
    for (const { command, scriptCommands = [], nested, status, exitCode, refused = false, subagent } of items.filter(
      isStep,
    )) {
      for (const text of scriptCommands) {
        const named = { command: text, exitCode: null, failed: null, refused, subagent };
        commands.push(named);
        started.set(`${subagent} ${text}`, [...(started.get(`${subagent} ${text}`) ?? []).slice(-MAX_ALIKE), named]);
      }
      if (command === undefined) continue;
      const failed = status === 'error' ? true : exitCode === undefined ? null : false;
      const ended = { command, exitCode: exitCode ?? null, failed, refused, subagent };
      const named = nested ? started.get(`${subagent} ${command}`)?.pop() : undefined;
      if (named) Object.assign(named, ended);
      else commands.push(ended);
    }
    return commands;
  });
}
