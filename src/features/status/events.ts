// `events`: the differences between one roster and the next.
import { Failure } from '../../io/failure.ts';
import { Alarm } from '../../io/files/alarm.ts';
import { statOf } from '../../io/files/files.ts';
import { readReservations } from '../../state/reservations.ts';
import { Excerpts } from '../../text/excerpts.ts';
import { nearest } from '../../text/words.ts';
import { timeOf } from '../../work/timeline/turn-state.ts';
import { makeTextMasker, type MaskText } from './bare-texts.ts';
import { changesOf, overlapsOf, type Overlap } from './conflicts.ts';
import { rosterFor, type ListOptions } from './list.ts';
import { LookTimer } from './look-timer.ts';
import { describeTerms, findHeld, toConflict, type Held } from './reserved.ts';
import type { Roster, RosterEntry } from './roster.ts';
import { DETAIL_CHARS, lastWords, type Status } from './status.ts';

const CHANGE_KINDS = [
  'started',
  'exited',
  'busy',
  'idle',
  'waiting',
  'error',
  'overlap',
  'reserved',
  'released',
] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** How long a client may take to rewrite a file, and to write a reply after it has said that it is idle. */
const REWRITE_MS = 2000;
const LAG_MS = 400;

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

export interface EventsOptions extends Omit<ListOptions, 'all' | 'limit' | 'files' | 'since'> {
  /** Default: all. A string is split at commas. */
  kinds?: string | string[];
  signal?: AbortSignal;
}

/** The first look is taken at once, so that nothing after this call is missed. */
export function changes(options: EventsOptions = {}): AsyncGenerator<Change> {
  const kinds = kindsOf(options.kinds);
  const roster = rosterFor({ ...options, includeSubagents: true }, { isBare: true });
  const look = () => {
    const { members } = roster.take();
    const live = members.filter(
      ({ row, session }) => row.status !== 'ended' && (options.includeSubagents || !session.subagent),
    );
    const held = findHeld(roster.request).filter((each) => isInScope(each, roster));
    const overlaps = kinds.includes('overlap')
      ? overlapsOf([...changesOf(roster, members), ...held.map(toConflict)])
      : [];
    return { members, live: new Map(live.map((member) => [member.row.id, member])), overlaps, held };
  };
  const readStored = () => JSON.stringify(readReservations(roster.request.folders));
  let stored = readStored();
  let before = look();

  return (async function* () {
    const alarm = new Alarm();
    options.signal?.addEventListener('abort', () => alarm.ring());
    const timer = new LookTimer(roster.request, roster.scope.runtimes);
    try {
      while (!options.signal?.aborted) {
        await alarm.sleep(timer.pauseMs);
        const earlier = stored;
        stored = readStored();
        const now = stored === earlier ? timer.ifDue(look) : look();
        if (!now) continue;
        for (const [id, old] of before.live) if (isUnsettled(old, now.live.get(id))) now.live.set(id, old);
        const mask = makeTextMasker(roster, [...now.members, ...before.members]);
        const found = [
          ...statusChanges(before.live, now.live, now.members, options),
          ...reservationChanges('released', before.held, now.held),
          ...reservationChanges('reserved', now.held, before.held),
          ...overlapChanges(before.overlaps, now.overlaps, now.members, mask),
        ];
        before = now;
        yield* found
          .filter(({ kind }) => kinds.includes(kind))
          .map((each) => ({ ...each, name: mask(each.id, each.name), detail: mask(each.id, each.detail) }));
      }
    } finally {
      timer.close();
    }
  })();
}

function* statusChanges(
  before: Map<string, RosterEntry>,
  now: Map<string, RosterEntry>,
  all: RosterEntry[],
  options: EventsOptions,
): Generator<Change> {
  const line = (text: string) => new Excerpts(options).line(text, DETAIL_CHARS);
  for (const [id, member] of now) {
    const { row, turnState } = member;
    const old = before.get(id);
    if (!old) yield changeOf('started', row);
    // A turn can end, and the next begin, between two looks.
    const missed = old && missedEnd(old, member);
    if (missed) {
      const detail = line(lastWords({ ...turnState, ...missed, closingQuestion: undefined, isUnanswered: false }));
      yield changeOf(missed.end.outcome === 'failed' ? 'error' : 'idle', {
        ...row,
        status: 'idle',
        waitingFor: null,
        detail,
      });
    }
    const hasChanged = row.status !== (old?.row.status ?? 'idle') || missed || (old && isAnother(old, member));
    if (!hasChanged) continue;
    if (row.status === 'busy') yield changeOf('busy', { ...row, detail: line(turnState.prompt ?? row.detail) });
    else if (row.status === 'waiting') yield changeOf('waiting', row);
    else yield changeOf(turnState.end?.outcome === 'failed' ? 'error' : 'idle', row);
  }
  for (const [id, { row }] of before) {
    if (now.has(id)) continue;
    const ended = all.find((member) => member.row.id === id)?.row;
    yield changeOf('exited', ended ?? { ...row, status: 'ended', waitingFor: null });
  }
}

/** True while what we see is only halfway written. */
function isUnsettled(old: RosterEntry, now: RosterEntry | undefined): boolean {
  if (old.session.runtime.rewritesInPlace) {
    const stats = statOf(old.session.path);
    return stats !== undefined && stats.size < old.session.size && Date.now() - stats.mtimeMs < REWRITE_MS;
  }
  const isAhead = now?.row.status === 'idle' && now.turnState.turn === 'open';
  return isAhead && Date.now() - Date.parse(now.row.statusSince ?? '') < LAG_MS;
}

/** The end of the turn before the open one, if no look saw it. */
function missedEnd(
  { turnState: old, row }: RosterEntry,
  { turnState: { earlier }, row: now }: RosterEntry,
): RosterEntry['turnState']['earlier'] {
  if (!earlier || earlier.end.outcome === 'unknown' || now.status === 'idle') return undefined;
  const seen = old.end ?? old.earlier?.end;
  const wasTold =
    (row.status === 'idle' && old.turn === 'open') ||
    (seen && (seen.at ?? seen.index) === (earlier.end.at ?? earlier.end.index));
  // A longer look back can bring an old end into view.
  return wasTold || (timeOf(earlier.end) ?? Infinity) < (old.movedAt ?? 0) ? undefined : earlier;
}

/** With the status unchanged: a whole turn has passed, or a second question has come. */
function isAnother(old: RosterEntry, now: RosterEntry): boolean {
  const markOf = ({ row, turnState: { end } }: RosterEntry) => {
    if (row.status === 'idle') return `${end?.at ?? end?.index} ${row.detail}`;
    return row.evidence === 'process' ? row.statusSince : row.detail;
  };
  const isCatchingUp =
    old.row.status === 'idle' &&
    old.turnState.turn === 'open' &&
    old.turnState.prompt === (now.turnState.prompt ?? old.turnState.prompt);
  return now.row.status !== 'busy' && !isCatchingUp && markOf(old) !== markOf(now);
}

function* overlapChanges(before: Overlap[], now: Overlap[], members: RosterEntry[], mask: MaskText): Generator<Change> {
  for (const { path, conflicts } of now) {
    const known = before.find((overlap) => overlap.path === path)?.conflicts.map(({ id }) => id) ?? [];
    const latest = conflicts
      .filter(({ id }) => !known.includes(id))
      .sort((a, b) => (b.at ?? '').localeCompare(a.at ?? ''))[0];
    const row = members.find((member) => member.row.id === latest?.id)?.row;
    const others = conflicts
      .filter((conflict) => conflict !== latest)
      .map(({ name, id }) => `${mask(id, name)} (${id})`);
    if (row)
      yield changeOf('overlap', {
        ...row,
        detail: new Excerpts({}).whole(`${path} is also being changed by ${others.join(', ')}`),
      });
  }
}

/** One for each of `these` that is not among `those`. */
function reservationChanges(kind: ChangeKind, these: Held[], those: Held[]): Change[] {
  return these
    .filter(({ holder, path }) => !those.some((other) => other.holder === holder && other.path === path))
    .map((held) => {
      const detail = new Excerpts({}).whole(kind === 'reserved' ? `${held.path} ${describeTerms(held)}` : held.path);
      return changeOf(kind, {
        ...toConflict(held),
        cwd: held.row?.cwd ?? null,
        waitingFor: held.row?.waitingFor ?? null,
        detail,
      });
    });
}

function isInScope({ path, row }: Held, { scope, request }: Roster): boolean {
  const isOfRuntime = !row || scope.runtimes.some(({ name }) => name === row.runtime);
  return isOfRuntime && (!scope.inProject || request.project.relationTo(path) !== 'none');
}

function changeOf(
  kind: ChangeKind,
  { id, name, cwd, status, waitingFor, detail }: Omit<Change, 'schemaVersion' | 'at' | 'kind'>,
): Change {
  return { schemaVersion: 1, at: new Date().toISOString(), kind, id, name, cwd, status, waitingFor, detail };
}

function kindsOf(given: EventsOptions['kinds'] = [...CHANGE_KINDS]): ChangeKind[] {
  return [given]
    .flat()
    .flatMap((each) => each.split(','))
    .map((word) => {
      const kind = CHANGE_KINDS.find((known) => known === word.trim());
      if (kind) return kind;
      throw new Failure('BAD_VALUE', `Unknown kind "${word}".`, {
        hint: `Did you mean ${nearest(word, CHANGE_KINDS)}? The kinds are ${CHANGE_KINDS.join(', ')}.`,
      });
    });
}
