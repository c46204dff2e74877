// The shell commands of each turn, with how they ended.
import type { Verdict } from '../../work/checks/rules.ts';
import { commandKey } from '../../work/timeline/script-commands.ts';
import type { Step } from '../../work/timeline/step.ts';
import type { TimelineItem } from '../../work/timeline/timeline.ts';
import { stepsOfTurn, type NumberedStep } from '../../work/work.ts';

/** How many runs of one command are kept waiting for their end. */
const MAX_ALIKE = 50;

export interface CommandRun {
  command: string;
  /** The shell's own. `null` where it is still running, was never run, or the runtime does not record it. */
  exitCode: number | null;
  /** By the exit code. `null` where that is not known. */
  failed: boolean | null;
  /** What an exit code of 1 means where it is no failure, such as `no match`. */
  meaning?: string;
  /** It failed because a person or a permission rule refused it, or cut it short. */
  refused: boolean;
  /** Names it to `output`. Empty in a copy that an older handoff keeps. */
  ref: string;
  timestamp: string | null;
  /** `null` unless it runs tests, a linter, a type checker or a build. */
  verdict: Verdict | null;
  /** The line of its output that decides the verdict. */
  summary: string | null;
  /** The id of the subagent that ran it, if one did. */
  subagent?: string;
}

/** Not masked. */
export function runOf({ step, ref }: NumberedStep): CommandRun {
  const { command = '', exitCode, refused = false, at, check, subagent } = step;
  const meaning = check ? undefined : step.negativeAnswer;
  return {
    command,
    exitCode: exitCode ?? null,
    failed: hasFailed(step, meaning),
    meaning,
    refused,
    ref,
    timestamp: at ?? null,
    verdict: check?.verdict ?? null,
    summary: check?.summary ?? null,
    subagent,
  };
}

/** A command that a script named is listed there, with how it ended. */
export function commandsByTurn(turns: TimelineItem[][], firstNumber = 1): CommandRun[][] {
  const started = new Map<string, CommandRun[]>();
  return turns.map((items, at) => {
    const commands: CommandRun[] = [];
    for (const numbered of stepsOfTurn(items, firstNumber + at)) {
      const { command, scriptCommands = [], nested } = numbered.step;
      for (const text of scriptCommands) {
        const named = { ...runOf(numbered), command: text, exitCode: null, failed: null };
        commands.push(named);
        const key = commandKey(numbered.step, text);
        started.set(key, [...(started.get(key) ?? []).slice(-MAX_ALIKE), named]);
      }
      if (command === undefined) continue;
      const named = nested ? started.get(commandKey(numbered.step, command))?.pop() : undefined;
      if (named) Object.assign(named, runOf(numbered));
      else commands.push(runOf(numbered));
    }
    return commands;
  });
}

function hasFailed({ status, exitCode, command, isExcused }: Step, meaning: string | undefined): boolean | null {
  if (status === 'error') return !(meaning && isExcused);
  return exitCode !== undefined || (!command && status === 'completed') ? false : null;
}
