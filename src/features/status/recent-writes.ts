// The files that a session is changing now.
import type { FileUse } from '../../runtimes/events.ts';
import { filesOf, isStep, promptOf, type TimelineItem } from '../work/timeline/timeline.ts';
import { timeOf, turnStateOf } from '../work/timeline/turn-state.ts';

export const RECENT_MS = 300_000;

export interface Write extends FileUse {
  at: string | null;
  inOpenTurn: boolean;
}

/** Its changes in the open turn, if it is still at work, and in the last five minutes. */
export function recentWrites(items: TimelineItem[], isAtWork: boolean, mtimeMs: number, now = Date.now()): Write[] {
  const current = new Set(isAtWork ? turnStateOf(items).current : []);
  const lastTurnFrom = items.findLast((item) => promptOf(item) !== undefined)?.index ?? 0;
  return items.filter(isStep).flatMap((step) => {
    // Where calls have no times, the last turn's count as of the file's last write.
    const time = timeOf(step) ?? (step.index >= lastTurnFrom ? mtimeMs : 0);
    if (!current.has(step) && now - time > RECENT_MS) return [];
    const changes = filesOf(step).filter(({ action }) => action !== 'read');
    return changes.map((use) => ({ ...use, at: step.at ?? null, inOpenTurn: current.has(step) }));
  });
}

/** True once the items reach back far enough for `recentWrites`. */
export function reachesBeforeRecent(items: TimelineItem[], now = Date.now()): boolean {
  return items.some(
    (item) =>
      (item.kind === 'turn-end' || promptOf(item) !== undefined) &&
      now - (timeOf(item) ?? now) > RECENT_MS &&
      !('queued' in item && item.queued),
  );
}
