// The files that a session is changing now.
import type { FileUse } from '../../runtimes/events.ts';
import { filesOf, isStep, promptOf, type Beat } from '../work/timeline/timeline.ts';
import { standingOf, timeOf } from '../work/timeline/turn-state.ts';

export const RECENT_MS = 300_000;

export interface Write extends FileUse {
  at: string | null;
  inOpenTurn: boolean;
}

/** Its changes in the open turn, if it is still at work, and in the last five minutes. */
export function recentWrites(beats: Beat[], isAtWork: boolean, mtimeMs: number, now = Date.now()): Write[] {
  const current = new Set(isAtWork ? standingOf(beats).current : []);
  const lastTurnFrom = beats.findLast((beat) => promptOf(beat) !== undefined)?.index ?? 0;
  return beats.filter(isStep).flatMap((step) => {
    // Where calls have no times, the last turn's count as of the file's last write.
    const time = timeOf(step) ?? (step.index >= lastTurnFrom ? mtimeMs : 0);
    if (!current.has(step) && now - time > RECENT_MS) return [];
    const changes = filesOf(step).filter(({ action }) => action !== 'read');
    return changes.map((use) => ({ ...use, at: step.at ?? null, inOpenTurn: current.has(step) }));
  });
}

/** True once the beats reach back far enough for `recentWrites`. */
export function reachesBeforeRecent(beats: Beat[], now = Date.now()): boolean {
  return beats.some(
    (beat) =>
      (beat.kind === 'turn-end' || promptOf(beat) !== undefined) &&
      now - (timeOf(beat) ?? now) > RECENT_MS &&
      !('queued' in beat && beat.queued),
  );
}
