// `events`: the differences between one roster and the next.
import { Excerpts } from '../activity/labels.ts';
import type { Status } from '../activity/status.ts';
import { Alarm } from '../io/alarm.ts';
import { Failure } from '../io/failure.ts';
import { changesOf, overlapsOf } from '../library/check.ts';
import { rosterFor, type ListOptions } from '../library/list.ts';
import type { Member, Row } from '../library/roster.ts';
import { nearest } from '../text/words.ts';

export type ChangeKind = 'started' | 'exited' | 'busy' | 'idle' | 'waiting' | 'error' | 'overlap';
const KINDS: ChangeKind[] = ['started', 'exited', 'busy', 'idle', 'waiting', 'error', 'overlap'];

export interface Change {
  schemaVersion: 1;
  at: string;
  kind: ChangeKind;
  id: string;
  name: string;
  cwd: string | null;
  status: Status;
  waitingFor: string | null;
  detail: string;
}

export interface EventsOptions extends Omit<ListOptions, 'all' | 'limit' | 'files'> {
  /** Default: all. A string is split at commas. */
  kinds?: string | ChangeKind[];
  signal?: AbortSignal;
}

/** Looks as often as a tenth of a core allows, and always within the second. */
export function pauseAfter(lookMs: number): number {
  return Math.min(Math.max(250, 10 * lookMs), 750);
}

/** The first look is taken at once, so that nothing after this call is missed. */
export function changes(options: EventsOptions = {}): AsyncGenerator<Change> {
  const kinds = kindsOf(options.kinds);
  const roster = rosterFor({ ...options, includeSubagents: true });
  const look = () => {
    const { members } = roster.take();
    const live = members.filter(
      ({ row, session }) => row.status !== 'ended' && (options.includeSubagents || !session.subagent),
    );
    const overlaps = kinds.includes('overlap') ? overlapsOf(changesOf(roster, members)) : [];
    return { members, live: new Map(live.map((member) => [member.row.id, member])), overlaps };
  };
  let before = look();

  return (async function* () {
    const alarm = new Alarm();
    options.signal?.addEventListener('abort', () => alarm.ring());
    for (let lookMs = 0; !options.signal?.aborted;) {
      await alarm.sleep(pauseAfter(lookMs));
      const began = performance.now();
      const now = look();
      lookMs = performance.now() - began;
      const found = [
        ...statusChanges(before.live, now.live, now.members, options),
        ...overlapChanges(before.overlaps, now.overlaps, now.members),
      ];
      before = now;
      yield* found.filter(({ kind }) => kinds.includes(kind));
    }
  })();
}

function* statusChanges(
  before: Map<string, Member>,
  now: Map<string, Member>,
  all: Member[],
  options: EventsOptions,
): Generator<Change> {
  for (const [id, { row, standing }] of now) {
    const old = before.get(id);
    if (!old) yield changeOf('started', row);
    // A whole turn, or a second question, can pass between two looks.
    const isAnother =
      row.status !== 'busy' &&
      old !== undefined &&
      row.status === old.row.status &&
      markOf({ row, standing }) !== markOf(old);
    if (row.status === (old?.row.status ?? 'idle') && !isAnother) continue;
    if (row.status === 'busy')
      yield changeOf('busy', { ...row, detail: new Excerpts(options).line(standing.prompt ?? row.detail, 240) });
    else
      yield changeOf(row.status === 'waiting' ? 'waiting' : standing.end?.outcome === 'failed' ? 'error' : 'idle', row);
  }
  for (const [id, { row }] of before) {
    if (!now.has(id))
      yield changeOf(
        'exited',
        all.find((member) => member.row.id === id)?.row ?? { ...row, status: 'ended', waitingFor: null },
      );
  }
}

/** Differs from one finished turn, or one open question, to the next. */
function markOf({ row, standing }: Pick<Member, 'row' | 'standing'>): string {
  return row.status === 'waiting'
    ? row.detail
    : [standing.turn === 'closed' && (standing.end?.at ?? standing.end?.index), row.detail].join();
}

function* overlapChanges(before: Overlaps, now: Overlaps, members: Member[]): Generator<Change> {
  for (const { path, conflicts } of now) {
    const known = before.find((overlap) => overlap.path === path)?.conflicts.map(({ id }) => id) ?? [];
    const latest = conflicts
      .filter(({ id }) => !known.includes(id))
      .sort((a, b) => (b.at ?? '').localeCompare(a.at ?? ''))[0];
    const row = members.find((member) => member.row.id === latest?.id)?.row;
    const others = conflicts.filter((conflict) => conflict !== latest).map(({ name, id }) => `${name} (${id})`);
    if (row) yield changeOf('overlap', { ...row, detail: `${path} is also being changed by ${others.join(', ')}` });
  }
}

type Overlaps = ReturnType<typeof overlapsOf>;

function changeOf(kind: ChangeKind, { id, name, cwd, status, waitingFor, detail }: Row): Change {
  return { schemaVersion: 1, at: new Date().toISOString(), kind, id, name, cwd, status, waitingFor, detail };
}

function kindsOf(given: EventsOptions['kinds'] = KINDS): ChangeKind[] {
  return (typeof given === 'string' ? given.split(',') : given).map((word) => {
    const kind = KINDS.find((known) => known === word.trim());
    if (kind) return kind;
    throw new Failure('BAD_VALUE', `Unknown kind "${word}".`, {
      hint: `Did you mean ${nearest(word, KINDS)}? The kinds are ${KINDS.join(', ')}.`,
    });
  });
}
