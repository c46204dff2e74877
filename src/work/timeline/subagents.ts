// A subagent's work is its parent's. Here the steps in subagents' own transcripts join the turns that set them going.
import { numberHash } from '../../io/bytes/hash.ts';
import { errorMessage, isExpected } from '../../io/failure.ts';
import { NeedsHistory, type Session } from '../../runtimes/runtime.ts';
import { idOf, revisionOf, subagentsOf } from '../../sessions/catalogue.ts';
import type { Context } from '../../sessions/context.ts';
import { promptOf } from '../../sessions/requests.ts';
import { warningsWith, type Warning } from '../../text/warnings.ts';
import { readTimeline, type StartTimeline, type TimelineRead } from './read.ts';
import type { Step } from './step.ts';
import { isStep, type TimelineItem } from './timeline.ts';
import { timeOf } from './turn-state.ts';

const MAX_DEPTH = 3;
const MINUTE_MS = 60_000;

/** What a subagent did on one prompt from its parent. */
interface Assignment {
  /** In epoch ms. */
  startedAt: number;
  steps: Step[];
}

/** What a read saw of a subagent, so that a later one can tell whether its earlier work still stands as it was. */
export interface SeenSubagent {
  /** Absent where it has subagents of its own, which can change without it. */
  revision?: string;
  /** For each assignment: when it began, and a hash of how its steps stood. */
  assignments: [startedAt: number, hash: number][];
}

/** For a read that begins at a later turn. */
export interface Resumption {
  /** When that turn began, in epoch ms. */
  from: number;
  seen: Record<string, SeenSubagent>;
}

export interface FamilyRead extends TimelineRead {
  subagents: Session[];
  seen: Record<string, SeenSubagent>;
}

/** Throws `NeedsHistory` if a subagent's work before the resumption is not as it was. */
export function withSubagents(
  context: Pick<Context, 'project'>,
  session: Session,
  read: TimelineRead,
  start: StartTimeline,
  { from, seen: before }: Resumption = { from: -Infinity, seen: {} },
  depth = 0,
): FamilyRead {
  const subagents = subagentsOf(context, session);
  const seen: Record<string, SeenSubagent> = {};
  const warnings = [...read.warnings];
  const ownCalls = new Set<string>();
  const assignments = subagents.flatMap((child) => {
    const known = before[idOf(child)];
    if (known?.revision === revisionOf(child) && known.assignments.every(([startedAt]) => startedAt < from)) {
      seen[idOf(child)] = known;
      return [];
    }
    const own = readChild(context, child, start, depth);
    warnings.push(...own.warnings.map(({ code, text }) => ({ code, text: `Subagent ${idOf(child)}: ${text}` })));
    for (const step of own.items.filter(isStep)) ownCalls.add(step.callId);
    const all = assignmentsOf(child, own.items);
    seen[idOf(child)] = {
      revision: own.items.some(isDelegation) ? undefined : revisionOf(child),
      assignments: all.map(({ startedAt, steps }) => [startedAt, numberHash(steps.map(stateOfStep).join())]),
    };
    return all.filter(({ startedAt }) => startedAt >= from);
  });
  const earlierWork = (each?: SeenSubagent) => each?.assignments.filter(([startedAt]) => startedAt < from).join() ?? '';
  if (Object.keys({ ...before, ...seen }).some((id) => earlierWork(before[id]) !== earlierWork(seen[id])))
    throw new NeedsHistory();
  if (assignments.length === 0) return { ...read, subagents, seen, warnings };
  // The parent's own file may have told of some steps already.
  const items = read.value.filter((item) => !(isStep(item) && item.subagent && ownCalls.has(item.callId)));
  return { ...read, subagents, seen, warnings, value: merged(items, assignments, read) };
}

function stateOfStep({ callId, status, exitCode, check }: Step): string {
  return `${callId} ${status} ${exitCode} ${check?.verdict}`;
}

function readChild(
  context: Pick<Context, 'project'>,
  child: Session,
  start: StartTimeline,
  depth: number,
): { items: TimelineItem[]; warnings: Warning[] } {
  try {
    const read = readTimeline(child, { start });
    const delegates = depth < MAX_DEPTH && read.value.some(isDelegation);
    const { value: items, warnings } = delegates
      ? withSubagents(context, child, read, start, undefined, depth + 1)
      : read;
    return { items, warnings };
  } catch (error) {
    if (!isExpected(error)) throw error;
    return { items: [], warnings: warningsWith('damaged-transcript', errorMessage(error)) };
  }
}

function assignmentsOf(child: Session, items: TimelineItem[]): Assignment[] {
  const assignments: Assignment[] = [];
  for (const item of items) {
    if (assignments.length === 0 || item.kind === 'turn-start') assignments.push({ startedAt: NaN, steps: [] });
    const current = assignments.at(-1);
    if (current) current.startedAt ||= timeOf(item) ?? NaN;
    if (isStep(item)) current?.steps.push({ ...item, nested: true, subagent: item.subagent ?? idOf(child) });
  }
  return assignments.map(({ startedAt, steps }) => ({ startedAt: startedAt || child.mtimeMs, steps }));
}

/** An assignment belongs to the turn that was running when it began. Within that turn, its steps go by their times. */
function merged(items: TimelineItem[], assignments: Assignment[], { all, history }: TimelineRead): TimelineItem[] {
  const timed = all.filter((item) => timeOf(item) !== undefined);
  const times = timed.map((item) => timeOf(item) ?? 0);
  const after = new Map<number, Step[]>();
  for (const { startedAt, steps } of assignments) {
    // A subagent whose calls have no times may give that of its prompt only to the minute.
    const isRough = steps.every((step) => timeOf(step) === undefined);
    const isItsCall = (item: TimelineItem, at: number) =>
      isDelegation(item) && Math.floor((times[at] ?? 0) / MINUTE_MS) * MINUTE_MS === startedAt;
    const anchor =
      (isRough ? timed.find(isItsCall) : undefined) ??
      timed[times.findLastIndex((time) => time <= startedAt)] ??
      timed[0] ??
      all.findLast(isDelegation) ??
      all.at(-1);
    if (!anchor || !history.isLive(anchor.index)) continue;
    let at = Math.max(
      0,
      items.findLastIndex(({ index }) => index <= anchor.index),
    );
    for (const step of steps) {
      at = findLastBefore(items, at, step);
      if (!after.has(at)) after.set(at, []);
      after.get(at)?.push({ ...step, index: items[at]?.index ?? 0 });
    }
  }
  return items.flatMap((item, at) => [
    item,
    ...(after.get(at)?.sort((a, b) => (timeOf(a) ?? 0) - (timeOf(b) ?? 0)) ?? []),
  ]);
}

function isDelegation(item: TimelineItem): boolean {
  return isStep(item) && item.toolClass === 'delegate';
}

/** The last item of the turn, from `from` on, that is known to have come before the step. */
function findLastBefore(items: TimelineItem[], from: number, step: Step): number {
  const stepAt = timeOf(step);
  let last = from;
  for (let at = from + 1; stepAt !== undefined && at < items.length; at++) {
    const next = items[at];
    const time = timeOf(next);
    if (!next || next.kind === 'turn-start' || promptOf(next) !== undefined || (time ?? 0) > stepAt) break;
    if (time !== undefined) last = at;
  }
  return last;
}
