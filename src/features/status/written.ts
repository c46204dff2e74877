// What a session wrote to each file, and whether a text still holds that.
import { basename } from 'node:path';
import { readRange } from '../../io/bytes/ranges.ts';
import { withSource } from '../../io/bytes/source.ts';
import { canonicalPath } from '../../io/paths/paths.ts';
import type { Edit, SessionEvent } from '../../runtimes/events.ts';
import type { Session } from '../../runtimes/runtime.ts';
import type { Context } from '../../sessions/context.ts';
import { locate } from '../../work/shell/parser.ts';
import { readTimeline } from '../../work/timeline/read.ts';
import { yieldToRivals } from '../../work/timeline/rivals.ts';
import type { Step, StepFile } from '../../work/timeline/step.ts';
import { isStep, Timeline } from '../../work/timeline/timeline.ts';
import { timeOf } from '../../work/timeline/turn-state.ts';

/** A shorter line is in most files. */
const MIN_LINE_CHARS = 4;
const MAX_SEARCHED_NAMES = 20;
const SEARCHED_FROM_BYTES = 1 << 20;

/** One call's change to one file, folder or pattern. */
export interface Written extends Pick<StepFile, 'path' | 'action'> {
  /** In epoch ms. Where calls have no times, the transcript's last write. */
  at: number;
  callId: string;
  /** It wrote the whole file, with a text that is on record. */
  isWhole: boolean;
  /** The lines that it added, squeezed. None where the record does not show them. */
  lines: string[];
}

class EditsTimeline extends Timeline {
  readonly edits = new Map<string, Edit[]>();

  override add(event: SessionEvent): void {
    if (event.kind === 'tool-call' && event.content?.kind === 'edits')
      this.edits.set(event.callId, event.content.edits);
    super.add(event);
  }
}

/** Oldest first. What a formatter or git did is nobody's work. With `tailBytes`, only so much of the end is read. */
export function readWritten(context: Context, session: Session, tailBytes = Infinity): Written[] {
  let edits = new Map<string, Edit[]>();
  const { all } = readTimeline(session, {
    ...(tailBytes < session.size && { tailBytes }),
    start(history) {
      const timeline = new EditsTimeline(history, session);
      edits = timeline.edits;
      return timeline;
    },
  });
  const steps = all.filter(isStep);
  yieldToRivals(context, session, steps);
  const changes = steps.flatMap((step) => listChanges(step, edits.get(step.callId) ?? [], session));
  const real = new Map([...new Set(changes.map(({ path }) => path))].map((path) => [path, canonicalPath(path)]));
  return changes.map((change) => ({ ...change, path: real.get(change.path) ?? change.path }));
}

/** False only if the end of a transcript has the name of none of these files. Searching it is far quicker than reading it. */
export function mayNameFiles(session: Session, paths: string[], tailBytes: number): boolean {
  const names = paths.map((path) => basename(path));
  const isPlain =
    session.path.endsWith('.jsonl') && !session.continuesEarlierFile && names.every((name) => /^[\w.-]+$/.test(name));
  if (!isPlain || names.length > MAX_SEARCHED_NAMES || session.size < SEARCHED_FROM_BYTES) return true;
  const tail = withSource(session.path, (source) =>
    readRange(source, Math.max(0, source.size - tailBytes), source.size),
  );
  return names.some((name) => tail.includes(name));
}

function listChanges(step: Step, edits: Edit[], session: Session): Written[] {
  const at = (Date.parse(step.endedAt ?? '') || timeOf(step)) ?? session.mtimeMs;
  return step.files.flatMap(({ path, action, by }) => {
    if (action === 'read' || by) return [];
    const own = edits.filter((edit) => locate({ path: edit.path, action }, step.folder)[0]?.path === path);
    const isWhole = step.status !== 'pending' && own.some(({ removed }) => removed === undefined);
    return { path, action, at, callId: step.callId, isWhole, lines: own.flatMap(listAddedLines) };
  });
}

function listAddedLines({ added, removed = '' }: Edit): string[] {
  const before = new Set(squeezeLines(removed));
  return squeezeLines(added).filter((line) => !before.has(line));
}

/** Only letters and digits count, so that a formatter changes nothing. */
export function squeeze(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, '');
}

export function squeezeLines(text: string): string[] {
  return text
    .split('\n')
    .map(squeeze)
    .filter(({ length }) => length >= MIN_LINE_CHARS);
}
