// One turn: what was said, with a line for each tool call between. What the tools printed is left out.
import type { Answer, Message, Question } from '../../runtimes/events.ts';
import { Excerpts } from '../../text/excerpts.ts';
import { isStep, isTurnMark, type TimelineItem } from '../../work/timeline/timeline.ts';
import type { NumberedStep } from '../../work/work.ts';
import { endingOfRun, speakerOf, wordEntry, type Ending } from '../rendering/labels.ts';
import { draftOf } from '../review/digest/drafts.ts';
import { runOf } from '../turns/command-runs.ts';
import { describeCall } from '../turns/files-text.ts';

const CALL_CHARS = 400;

export interface ToldMessage {
  role: 'user' | 'assistant';
  speaker: string;
  text: string;
}

export interface ToldCall {
  ref: string;
  /** Absent for a shell command. */
  tool?: string;
  text: string;
  isBySubagent: boolean;
  ending?: Ending;
}

export interface ToldTurn {
  number: number;
  timestamp: string | undefined;
  /** Calls that follow one another are one part. */
  parts: (ToldMessage | ToldCall[])[];
}

export function tellTurn(items: TimelineItem[], number: number, cwd: string | null): ToldTurn {
  const parts: ToldTurn['parts'] = [];
  let steps = 0;
  for (const item of items) {
    if (isStep(item)) {
      const call = tellCall({ step: item, turn: number, ref: `${number}.${++steps}` }, cwd);
      const last = parts.at(-1);
      if (Array.isArray(last)) last.push(call);
      else parts.push([call]);
    } else if (!isTurnMark(item)) parts.push(...tellMessage(item));
  }
  return { number, timestamp: items.find(({ at }) => at)?.at, parts };
}

function tellMessage(event: Message | Question | Answer): ToldMessage[] {
  // With tools, a question's options come as a list.
  const entry = draftOf({ event, turn: undefined, isTextGone: false }, { includeTools: true })?.toEntry();
  return entry ? [{ role: entry.role, speaker: speakerOf(entry), text: wordEntry(entry).trim() }] : [];
}

function tellCall(numbered: NumberedStep, cwd: string | null): ToldCall {
  const { name, status, command, subagent } = numbered.step;
  const hasEnding = command !== undefined || status === 'error';
  return {
    ref: numbered.ref,
    tool: command === undefined ? name : undefined,
    text: new Excerpts({}).line(describeCall(numbered.step, cwd), CALL_CHARS),
    isBySubagent: subagent !== undefined,
    ending: hasEnding ? endingOfRun(runOf(numbered)) : undefined,
  };
}
