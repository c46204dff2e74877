// Reads a session as a story: all of it, its start, or as much of its end as it takes.
import type { ReadRequest, Session } from '../../../runtimes/runtime.ts';
import { explainingErrors } from '../../../sessions/read.ts';
import { Story, type Beat } from './timeline.ts';

const WANTS = { tools: true, turnTimes: true };

export function readStory(session: Session, options: Partial<ReadRequest> = {}): Beat[] {
  const story = new Story(session.cwd);
  explainingErrors(session, () =>
    session.runtime.read(session, { wants: WANTS, emit: (event) => story.add(event), ...options }),
  );
  return story.beats;
}

/** Reads more and more of the end, until `isEnough` or the whole session is in view. */
export function readEnd(
  session: Session,
  firstBytes: number,
  isEnough: (beats: Beat[]) => boolean,
  maxBytes = Infinity,
): Beat[] {
  for (let tailBytes = firstBytes; ; tailBytes *= 8) {
    if (tailBytes >= session.size || session.runtime.rewritesInPlace) return readStory(session);
    const beats = readStory(session, { tailBytes });
    if (tailBytes >= maxBytes || isEnough(beats)) return beats;
  }
}

/** The first result that `pick` gives, reading from the start. */
export function findAtStart<T>(session: Session, pick: (beat: Beat) => T | undefined): T | undefined {
  const story = new Story(session.cwd);
  const firstPick = () => story.beats.map(pick).find((each) => each !== undefined);
  let found: T | undefined;
  session.runtime.read(session, {
    wants: {},
    done: () => found !== undefined,
    emit(event) {
      story.add(event);
      // Once the model speaks, no later record will replace a prompt before it.
      if (event.kind === 'message' && event.author === 'model') found = firstPick();
    },
  });
  return found ?? firstPick();
}
