// A part of a session's conversation.
import { draftOf } from '../../../features/review/digest/drafts.ts';
import { runOf } from '../../../features/turns/command-runs.ts';
import { describeCall } from '../../../features/turns/files-text.ts';
import type { JsonObject } from '../../../io/bytes/json.ts';
import type { Answer, Compaction, Message, Question, TurnEnd } from '../../../runtimes/events.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import { readSession } from '../../../sessions/read.ts';
import type { Target } from '../../../target/resolve.ts';
import { Excerpts } from '../../../text/excerpts.ts';
import { sentencesOf } from '../../../text/warnings.ts';
import { maskRepeats } from '../../../work/secrets/repeats.ts';
import { readWork, stepsOf, type NumberedStep } from '../../../work/work.ts';
import { countIn } from '../input.ts';
import type { CallEntry, Dialogue } from '../types.ts';
import { listCallStates } from './call-states.ts';
import { describeMilestone, listRewinds } from './milestones.ts';
import { chooseRange } from './range.ts';

const USUAL_MESSAGES = 60;
const LABEL_CHARS = 300;

export function conversationOf({ request, session }: Target, input: JsonObject, noRedact?: boolean): Dialogue {
  const { value, warnings } = readDialogue(session, noRedact);
  const { drafts, happenings, rewinds } = value;
  const at = countIn(input, 'at');
  const place = at === undefined ? undefined : drafts.findLastIndex(({ index }) => index <= at);
  const [start, end] = chooseRange(drafts.length, USUAL_MESSAGES, input, place);
  const [first, last] = [start > 0 ? (drafts[start]?.index ?? 0) : 0, drafts[end]?.index ?? Infinity];
  const isShown = (index: number) => index >= first && index < last;
  const excerpts = new Excerpts({ noRedact });
  const work = input.tools === 'true' ? readWork(request, session) : undefined;
  const steps = (work ? stepsOf(work) : []).filter(({ step }) => isShown(step.index) && !step.subagent);
  const messages = drafts.slice(start, end).map((draft) => draft.toEntry());
  const entries = [...messages, ...steps.map((step) => callEntryOf(step, session, excerpts))];
  const milestones = [...happenings.flatMap((event) => describeMilestone(event, excerpts) ?? []), ...rewinds];
  const texts = {
    entries: entries.sort((a, b) => a.recordIndex - b.recordIndex),
    milestones: milestones.filter(({ recordIndex }) => isShown(recordIndex)),
  };
  return {
    ...maskRepeats(texts, [session], { noRedact }),
    calls: work ? listCallStates(work, steps) : {},
    rewinds,
    earlier: start,
    later: drafts.length - end,
    warnings: sentencesOf(warnings),
  };
}

function readDialogue(session: Session, noRedact: boolean | undefined) {
  // With tools, a question's options come as a list.
  const view = { noRedact, includeTools: true };
  return readSession(session, (history) => {
    const said: (Message | Question | Answer)[] = [];
    const happenings: (Compaction | TurnEnd)[] = [];
    return {
      wants: { turnTimes: true },
      add(event) {
        if (event.kind === 'message' || event.kind === 'question' || event.kind === 'answer') said.push(event);
        if (event.kind === 'compaction' || event.kind === 'turn-end') happenings.push(event);
      },
      finish() {
        const all = said.flatMap((event) => draftOf({ event, turn: undefined, isTextGone: false }, view) ?? []);
        return {
          drafts: all.filter(({ item, index }) =>
            item.event.kind === 'message' ? history.isFinal(index) : history.isLive(index),
          ),
          happenings: happenings.filter(({ index }) => history.isLive(index)),
          rewinds: listRewinds(history, all),
        };
      },
    };
  });
}

function callEntryOf(numbered: NumberedStep, { cwd }: Session, excerpts: Excerpts): CallEntry {
  const { name, index, at, status, command } = numbered.step;
  const { ref, exitCode, failed, refused, verdict } = runOf(numbered);
  return {
    role: 'assistant',
    kind: 'tool_call',
    text: `[${name}] ${excerpts.line(describeCall(numbered.step, cwd), LABEL_CHARS)}`,
    recordIndex: index,
    timestamp: at,
    toolName: name,
    status: status === 'over' ? 'completed' : status,
    isCommand: command !== undefined,
    ref,
    exitCode,
    failed,
    refused,
    verdict,
  };
}
