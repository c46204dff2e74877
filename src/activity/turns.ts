// What was said beside what was done, turn by turn.
import type { FileUse, Outcome } from '../runtimes/events.ts';
import type { Excerpts } from './labels.ts';
import { filesOf, isReply, isStep, mergeFiles, promptOf, type Beat } from './story.ts';

const PROMPT_CHARS = 1000;
const REPLY_CHARS = 2000;
const COMMAND_CHARS = 300;

export interface CommandRun {
  command: string;
  /** `null` where it is still running, was never run, or the runtime does not record it. */
  exitCode: number | null;
  /** `null` where that is not known. */
  failed: boolean | null;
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
  files: FileUse[];
  commands: CommandRun[];
}

/** A turn runs from one prompt to the next, so work that a notification or a hook resumed belongs to the turn before. */
export function splitTurns(beats: Beat[]): Beat[][] {
  const turns: Beat[][] = [];
  let isOpen = false;
  let isAtWork = false;
  for (const beat of beats) {
    const isPrompt = promptOf(beat) !== undefined;
    const isFollowUp =
      isOpen &&
      (isAtWork || (beat.kind === 'message' && beat.queued === true && turns.at(-1)?.at(-1)?.kind !== 'turn-start'));
    if (isPrompt ? !isFollowUp : turns.length === 0 && beat.kind !== 'turn-start' && beat.kind !== 'turn-end') {
      // The start mark comes just before its prompt.
      turns.push(turns.at(-1)?.at(-1)?.kind === 'turn-start' ? (turns.at(-1)?.splice(-1) ?? []) : []);
    }
    turns.at(-1)?.push(beat);
    if (beat.kind === 'turn-start' || beat.kind === 'turn-end')
      [isOpen, isAtWork] = [beat.kind === 'turn-start', false];
    else if (!isPrompt) isAtWork = true;
  }
  return turns;
}

/** `all` is every turn, since a command can end in a later turn than its own. */
export function summaryOf(all: Beat[][], at: number, excerpts: Excerpts): TurnSummary {
  const beats = all[at] ?? [];
  const [prompt = null, ...followUps] = beats
    .flatMap((beat) => promptOf(beat) ?? [])
    .map((text) => excerpts.text(text, PROMPT_CHARS));
  const first = beats.find(({ kind }) => kind !== 'turn-start');
  const reply = beats.findLast(isReply);
  return {
    number: at + 1,
    recordIndex: first?.index ?? 0,
    timestamp: first?.at ?? null,
    prompt,
    followUps,
    reply: reply ? excerpts.text(reply.text, REPLY_CHARS) : null,
    outcome: outcomeOf(beats, at === all.length - 1),
    files: mergeFiles(beats.filter(isStep).flatMap(filesOf)),
    commands: commandsOf(all, at).map((each) => ({ ...each, command: excerpts.text(each.command, COMMAND_CHARS) })),
  };
}

function outcomeOf(beats: Beat[], isLast: boolean): TurnSummary['outcome'] {
  // A later start and end with no work between them is the client's own, as for a compaction.
  const workAt = beats.findLastIndex(
    (beat) => beat.kind !== 'turn-start' && beat.kind !== 'turn-end' && !(isStep(beat) && beat.nested),
  );
  const end = beats.slice(workAt).find((beat) => beat.kind === 'turn-end');
  if (end) return end.outcome;
  return isLast && beats.some(({ kind }) => kind === 'turn-start') ? 'open' : 'unknown';
}

/** A script names its commands when it starts, and each is recorded again, with its exit code, when it ends. */
function commandsOf(all: Beat[][], wanted: number): CommandRun[] {
  const commands: CommandRun[] = [];
  const started: CommandRun[] = [];
  const from = Math.max(0, wanted - 2);
  for (const [offset, beats] of all.slice(from, wanted + 3).entries()) {
    const own = from + offset === wanted ? commands : [];
    for (const { command, scriptCommands = [], nested, status, exitCode } of beats.filter(isStep)) {
      const named = scriptCommands.map((text): CommandRun => ({ command: text, exitCode: null, failed: null }));
      own.push(...named);
      started.push(...named);
      if (command === undefined) continue;
      const failed = status === 'error' ? true : exitCode === undefined ? null : false;
      const ended = { command, exitCode: exitCode ?? null, failed };
      const startedAt = nested ? started.findLastIndex((each) => each.command === command) : -1;
      if (startedAt < 0) own.push(ended);
      else Object.assign(started.splice(startedAt, 1)[0] ?? {}, ended);
    }
  }
  return commands;
}
