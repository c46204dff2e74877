// Where a session stands, going by the end of its transcript alone.
import type { Question, TurnEnd } from '../../../runtimes/events.ts';
import { isReply, isStep, isTurnMark, promptOf, type Beat, type Step } from './timeline.ts';

export interface Standing {
  /** `unmarked`: the client marks no turns, or none is in view. */
  turn: 'open' | 'closed' | 'unmarked';
  end?: TurnEnd;
  /** How the turn before ended, if another has begun and both are in view. */
  earlier?: { end: TurnEnd; reply: string | undefined };
  /** The beats of the open turn. */
  current: Beat[];
  prompt?: string;
  reply?: string;
  question?: Question;
  pendingSteps: Step[];
  /** Nothing has followed the last reply. */
  endsInReply: boolean;
  /** Nothing but marks has followed the last prompt. */
  isUnanswered: boolean;
  /** When the turn opened or closed, and when anything last happened, in epoch ms. */
  since?: number;
  movedAt?: number;
}

export function standingOf(beats: Beat[]): Standing {
  const markAt = beats.findLastIndex(isTurnMark);
  const promptAt = beats.findLastIndex((beat) => promptOf(beat) !== undefined);
  const mark = beats[markAt];
  const end = mark?.kind === 'turn-end' ? mark : undefined;
  // Early clients mark only an interrupt, so what follows one is not known to be part of any turn.
  const hasGoneOn = end !== undefined && beats.slice(markAt).some(isReply);
  const turn = !mark || hasGoneOn ? 'unmarked' : end ? 'closed' : 'open';
  const current = turn === 'closed' ? [] : beats.slice(Math.max(0, turn === 'open' ? markAt : promptAt));
  const last = beats.findLast((beat) => beat.kind !== 'turn-start' && !(isStep(beat) && beat.nested));
  const prompt = beats[promptAt];
  const earlierAt = turn === 'open' ? beats.findLastIndex(({ kind }) => kind === 'turn-end') : -1;
  const earlier = beats[earlierAt];
  return {
    turn,
    end: hasGoneOn ? undefined : end,
    earlier:
      earlier?.kind === 'turn-end'
        ? { end: earlier, reply: beats.slice(0, earlierAt).findLast(isReply)?.text }
        : undefined,
    current,
    prompt: prompt && promptOf(prompt),
    reply: beats.findLast(isReply)?.text,
    question: pendingQuestion(beats, current),
    pendingSteps: current.filter(isStep).filter(({ status }) => status === 'pending'),
    endsInReply: last !== undefined && isReply(last),
    isUnanswered: promptAt >= 0 && beats.slice(promptAt + 1).every(isTurnMark),
    since: timeOf(turn === 'unmarked' ? last : mark),
    movedAt: timeOf(last),
  };
}

/** A blocking question is over once anything follows it. An async one stays open until the person speaks. */
function pendingQuestion(beats: Beat[], current: Beat[]): Question | undefined {
  const at = beats.findLastIndex(({ kind }) => kind === 'question');
  const question = beats[at];
  if (question?.kind !== 'question') return undefined;
  const later = beats.slice(at + 1);
  const isAnswered = later.some(
    (beat) => beat.kind === 'answer' || (promptOf(beat) !== undefined && !(beat.kind === 'message' && beat.queued)),
  );
  if (question.answering === 'async') return isAnswered ? undefined : question;
  const hasGoneOn = question.answering === 'unrecorded' && later.some(({ index }) => index > question.index);
  return isAnswered || hasGoneOn || !current.includes(question) ? undefined : question;
}

export function timeOf(beat: Beat | undefined): number | undefined {
  return Date.parse(beat?.at ?? '') || undefined;
}
