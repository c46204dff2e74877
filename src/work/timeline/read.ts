// Reads a session as a timeline: all of it, or as much of its end as it takes.
import type { Wants } from '../../runtimes/events.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { History } from '../../sessions/history.ts';
import { readSession, type ReadOptions, type SessionRead } from '../../sessions/read.ts';
import { Timeline, type TimelineItem } from './timeline.ts';
import { timeOf } from './turn-state.ts';

const OPENING_RECORDS = 30;

export interface TimelineRead extends SessionRead<TimelineItem[]> {
  /** With the items that were rewound. */
  all: TimelineItem[];
}

export type StartTimeline = (history: History, session: Session) => Timeline;

export function readTimeline(
  session: Session,
  { wants, start, ...range }: ReadOptions<never> & { wants?: Wants; start?: StartTimeline } = {},
): TimelineRead {
  let all: TimelineItem[] = [];
  const read = readSession(
    session,
    (history) => {
      const timeline = start?.(history, session) ?? new Timeline(history, session, wants);
      all = timeline.all;
      return timeline;
    },
    range,
  );
  return { ...read, all };
}

/** In epoch ms, or 0 if its first records have no time. */
export function readStartTime(session: Session): number {
  return readTimeline(session, { until: OPENING_RECORDS }).all.map(timeOf).find(Boolean) ?? 0;
}

/** Reads more and more of the end, until `isEnough` or the whole session is in view. */
export function readEnd(
  session: Session,
  firstBytes: number,
  isEnough: (items: TimelineItem[]) => boolean,
  maxBytes = Infinity,
): TimelineRead {
  for (let tailBytes = firstBytes; ; tailBytes *= 8) {
    const read = readTimeline(session, tailBytes < session.size ? { tailBytes } : {});
    if (!read.result.isTail || tailBytes >= maxBytes || isEnough(read.value)) return read;
  }
}
