// Reads a session as a timeline: all of it, its start, or as much of its end as it takes.
import type { ReadRequest, Session } from '../../../runtimes/runtime.ts';
import { explainingErrors } from '../../../sessions/read.ts';
import { Timeline, type TimelineItem } from './timeline.ts';

const WANTS = { tools: true, turnTimes: true };

export function readTimeline(session: Session, options: Partial<ReadRequest> = {}): TimelineItem[] {
  const timeline = new Timeline(session.cwd);
  explainingErrors(session, () =>
    session.runtime.read(session, { wants: WANTS, emit: (event) => timeline.add(event), ...options }),
  );
  return timeline.items;
}

/** Reads more and more of the end, until `isEnough` or the whole session is in view. */
export function readEnd(
  session: Session,
  firstBytes: number,
  isEnough: (items: TimelineItem[]) => boolean,
  maxBytes = Infinity,
): TimelineItem[] {
  for (let tailBytes = firstBytes; ; tailBytes *= 8) {
    if (tailBytes >= session.size || session.runtime.rewritesInPlace) return readTimeline(session);
    const items = readTimeline(session, { tailBytes });
    if (tailBytes >= maxBytes || isEnough(items)) return items;
  }
}

/** The first result that `pick` gives, reading from the start. */
export function findAtStart<T>(session: Session, pick: (item: TimelineItem) => T | undefined): T | undefined {
  const timeline = new Timeline(session.cwd);
  const firstPick = () => timeline.items.map(pick).find((each) => each !== undefined);
  let found: T | undefined;
  session.runtime.read(session, {
    wants: {},
    done: () => found !== undefined,
    emit(event) {
      timeline.add(event);
      // Once the model speaks, no later record will replace a prompt before it.
      if (event.kind === 'message' && event.author === 'model') found = firstPick();
    },
  });
  return found ?? firstPick();
}
