// A session's status, from its client's process where that can be seen, and from its transcript otherwise.
import type { Presence } from '../../runtimes/presence.ts';
import type { Excerpts } from '../../text/excerpts.ts';
import { age } from '../../text/words.ts';
import type { Step } from '../work/timeline/timeline.ts';
import type { TurnState } from '../work/timeline/turn-state.ts';

/** With no process to go by, a session has ended after this much quiet. */
export const QUIET_DAY_MS = 86_400_000;
/** Where turns go unmarked, a reply that nothing follows for this long has ended its turn. */
const SETTLED_MS = 120_000;
const SUSPICIOUS_QUIET_MS = 600_000;
const MAYBE_APPROVAL = 'approval, probably';
export const DETAIL_CHARS = 240;

export type Status = 'waiting' | 'busy' | 'idle' | 'ended';

export const STATUSES: Status[] = ['waiting', 'busy', 'idle', 'ended'];

export const HEADINGS: Record<Status, string> = {
  waiting: 'Waiting on you',
  busy: 'Busy',
  idle: 'Idle',
  ended: 'Ended',
};

export interface SessionStatus {
  status: Status;
  statusSince: string | null;
  evidence: 'process' | 'transcript';
  waitingFor: string | null;
  detail: string;
}

export interface Evidence {
  turnState: TurnState;
  presence: Presence | undefined;
  /** Its client would list it if it were running. */
  isListable: boolean;
  /** A turn can end with no mark in the transcript. */
  mayEndUnmarked?: boolean;
  mtimeMs: number;
}

export function sessionStatusOf(evidence: Evidence, excerpts: Excerpts, now = Date.now()): SessionStatus {
  const { turnState, presence, isListable, mtimeMs } = evidence;
  const movedAt = turnState.movedAt ?? mtimeMs;
  const isGone = presence ? presence.isAlive === false : isListable;
  const isSeen = isGone || presence?.isAlive === true;
  const result = (status: Status, since: number, detail: string, waitingFor?: string): SessionStatus => ({
    status,
    statusSince: new Date(since).toJSON(),
    evidence: isSeen ? 'process' : 'transcript',
    waitingFor: waitingFor ?? null,
    detail: excerpts.line(detail, DETAIL_CHARS),
  });
  const written = transcriptStatus(evidence, now);
  if (isGone || (!isSeen && now - movedAt > QUIET_DAY_MS)) {
    return result(
      'ended',
      movedAt,
      written.status === 'idle' ? lastWords(turnState) : `stopped in mid-turn: ${doing(turnState)}`,
    );
  }

  // A registry entry that we cannot check still knows of a prompt, if the transcript allows for one.
  const told = isSeen || (presence?.asks && written.status !== 'idle') ? presence : undefined;
  const status = told?.status ?? written.status;
  const since = (told?.status && told.since) || (status === 'waiting' ? movedAt : (turnState.since ?? mtimeMs));
  if (status === 'idle') return result(status, since, lastWords(turnState));
  if (status === 'waiting') {
    const waitingFor = told?.waitingFor ?? written.waitingFor ?? 'input needed';
    const doubt = waitingFor === MAYBE_APPROVAL ? 'cannot tell if it was approved: ' : '';
    return result(
      status,
      since,
      turnState.question?.questions[0]?.text ?? doubt + (told?.asks === false ? '' : doing(turnState)),
      waitingFor,
    );
  }
  const isSilent = !isSeen && now - mtimeMs > SUSPICIOUS_QUIET_MS;
  const doubt = isSilent ? `silent for ${age((now - mtimeMs) / 1000)}, cannot tell if it still runs: ` : '';
  return result(
    status,
    since,
    doubt + (turnState.turn === 'closed' ? 'work goes on in the background' : doing(turnState)),
  );
}

function transcriptStatus(
  { turnState, mayEndUnmarked, mtimeMs }: Evidence,
  now: number,
): { status: Status; waitingFor?: string } {
  const { turn, question, pendingSteps, endsInReply, current } = turnState;
  const isSettled = endsInReply && (turn === 'unmarked' || (mayEndUnmarked && now - mtimeMs > SETTLED_MS));
  const isOver = turn === 'closed' || isSettled || current.length === 0;
  if (question && (isOver || question.answering !== 'async')) return { status: 'waiting', waitingFor: 'input needed' };
  if (pendingSteps.some((step) => step.mayNeedApproval)) return { status: 'waiting', waitingFor: MAYBE_APPROVAL };
  return { status: isOver ? 'idle' : 'busy' };
}

export function isAtWork(status: Status): boolean {
  return status === 'busy' || status === 'waiting';
}

export function stepText({ name, label }: Step): string {
  return label ? `${name}: ${label}` : name;
}

function doing({ pendingSteps, prompt }: TurnState): string {
  const step = pendingSteps.at(-1);
  return step ? stepText(step) : (prompt ?? '');
}

export function lastWords({ end, reply, isUnanswered }: TurnState): string {
  if (end?.outcome === 'failed') return `error: ${end.error ?? 'the turn failed'}`;
  if (end?.outcome === 'completed' && isUnanswered)
    return 'the turn ended with no reply, and the client recorded no cause';
  return (end?.outcome === 'interrupted' ? 'interrupted. ' : '') + (reply ?? '');
}
