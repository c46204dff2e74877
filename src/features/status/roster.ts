// Every session on the machine with its status. A transcript is read again only when it has changed.
import { attempt, errorMessage, isExpected, toFailure } from '../../io/failure.ts';
import type { Session, Stamp } from '../../runtimes/runtime.ts';
import {
  idOf,
  listTranscripts,
  newestCopies,
  openSession,
  readFullRevision,
  revisionOf,
  sessionOf,
  type Listed,
} from '../../sessions/catalogue.ts';
import { NamesAndPresence } from '../../sessions/names.ts';
import { namingSession } from '../../sessions/problems.ts';
import { QUIET_DAY_MS } from '../../sessions/quiet.ts';
import { projectNameOf } from '../../sessions/repository.ts';
import { SharedParts, transcriptKey } from '../../state/derived/shared.ts';
import { isCallersOwn, type Request } from '../../target/request.ts';
import { Excerpts } from '../../text/excerpts.ts';
import { firstFew } from '../../text/warnings.ts';
import { lookUpTogether, maskRepeats } from '../../work/secrets/repeats.ts';
import { readEnd } from '../../work/timeline/read.ts';
import type { TimelineItem } from '../../work/timeline/timeline.ts';
import { turnStateOf, type TurnState } from '../../work/timeline/turn-state.ts';
import { aboutOf, resumeCommandOf } from './about.ts';
import { readRecent, RECENT_MS, recentWrites, type Write } from './recent-writes.ts';
import { isAtRest, saveHeaders, shortened, type CachedState, type RosterHeaders } from './roster-cache.ts';
import { chooseTranscripts, isInScope, listUnwritten, type RosterScope } from './roster-scope.ts';
import { isAtWork, sessionStatusOf, STATUSES, type SessionStatus } from './status.ts';

const FIRST_TAIL_BYTES = 8 << 10;
const MAX_TAIL_BYTES = 4 << 20;

export interface Row extends SessionStatus {
  id: string;
  runtime: string;
  sessionId: string;
  name: string;
  /** The client's, or else made from the first request. */
  title: string | null;
  cwd: string | null;
  /** The repository's name, which all its worktrees share. */
  project: string | null;
  branch: string | null;
  resumeCommand: string | null;
  /** It is the caller's own session. */
  self: boolean;
  pid: number | null;
  /** The id of the session that spawned it, if it is a subagent. */
  parent: string | null;
}

export interface RosterEntry {
  row: Row;
  session: Session;
  turnState: TurnState;
}

interface Known extends CachedState {
  session: Session;
  isCached?: boolean;
  recentItems?: TimelineItem[];
}

export class Roster {
  readonly request: Request;
  readonly scope: RosterScope;
  private readonly headers: RosterHeaders | undefined;
  private known = new Map<string, Known>();

  constructor(request: Request, scope: RosterScope) {
    this.request = request;
    this.scope = scope;
    this.headers = scope.noRedact ? undefined : new SharedParts(request.folders, 'header');
  }

  /** In the order of `STATUSES`, the latest change first. `unread` counts ended sessions that were not even opened. */
  take(): { members: RosterEntry[]; unread: number } {
    const names = new NamesAndPresence(this.request);
    const { unread, unwritten } = this.refresh(names);
    const entries = [...this.sessions(), ...unwritten]
      .filter((session) => (this.scope.subagents || !session.subagent) && isInScope(this.request, this.scope, session))
      .filter((session) => this.scope.keeps?.(session) ?? true)
      .flatMap((session) => this.makeEntry(session, names) ?? []);
    const subagents = entries.filter((entry) => entry.session.subagent && this.needsMasking(entry));
    lookUpTogether(subagents.map(({ row, session }) => ({ data: pickTexts(row), session })));
    const members = entries.flatMap((entry) => this.mask(entry) ?? []);
    this.save();
    return { members: members.sort(byStatusAndTime), unread };
  }

  /** The entry of a session that the caller has opened, from the cache if it can. Call `save` after the last. */
  recall(session: Session, names: NamesAndPresence): RosterEntry | undefined {
    const { turnState, about, warnings } = this.headers?.get(session, session) ?? {};
    this.known.set(transcriptKey(session), { session, turnState, about, warnings, isCached: turnState !== undefined });
    return this.rosterEntryOf(session, names);
  }

  save(): void {
    if (this.headers && !this.scope.isBare) saveHeaders(this.headers, [...this.known.values()]);
  }

  /** Does the reading of the next `take`, and pauses after each transcript, so that a server can answer meanwhile. */
  *readAhead(): Generator<void> {
    const names = new NamesAndPresence(this.request);
    this.refresh(names);
    for (const { session, about } of this.known.values()) if (!about) yield void this.rosterEntryOf(session, names);
  }

  /** Nothing for a transcript that cannot be read. */
  rosterEntryOf(session: Session, names: NamesAndPresence, given?: TurnState): RosterEntry | undefined {
    const entry = this.makeEntry(session, names, given);
    return entry && this.mask(entry);
  }

  mayBeWriting({ row, session }: RosterEntry): boolean {
    return isAtWork(row.status) || Date.now() - session.mtimeMs <= RECENT_MS;
  }

  /** What a member has changed in its open turn or the last five minutes. */
  writesOf(member: RosterEntry): Write[] {
    const { row, session } = member;
    const known = this.known.get(transcriptKey(session));
    if (!known || !this.mayBeWriting(member)) return [];
    known.recentItems ??= this.recentItemsOf(known);
    return recentWrites(known.recentItems, isAtWork(row.status), session.mtimeMs);
  }

  /** What could not be read: stores, and then the transcripts of these members. */
  warningsOn(members: RosterEntry[]): string[] {
    const own = members.flatMap(({ session }) =>
      namingSession(session, this.known.get(transcriptKey(session))?.warnings ?? []),
    );
    return [...this.request.storeProblems.values(), ...firstFew(own)];
  }

  /** For each member, a text that changes when its transcript or its databases do. */
  revisions(): Map<string, string> {
    return new Map(this.sessions().map((session) => [idOf(session), readFullRevision(session)]));
  }

  private makeEntry(session: Session, names: NamesAndPresence, given?: TurnState): RosterEntry | undefined {
    const { request } = this;
    const { runtime, sessionId, cwd, mtimeMs, parentId } = session;
    const known = this.known.get(transcriptKey(session)) ?? { session };
    const turnState = given ?? (known.turnState ??= this.readTurnState(known));
    const own = names.presenceOf(session);
    if (!turnState || (!own && cwd === null && turnState.prompt === undefined && !turnState.reply)) return undefined;

    // A subagent that its client does not list lives as long as its parent.
    const parent = own || parentId === undefined ? undefined : names.presenceOf({ ...session, sessionId: parentId });
    const presence = own ?? (parent && { sessionId, isAlive: parent.isAlive });
    const isListable = names.runningSessionsOf(session) !== undefined && !session.isNeverListed;
    const excerpts = new Excerpts(this.scope);
    const current = sessionStatusOf(
      { turnState, presence, isListable, mayEndUnmarked: runtime.mayEndUnmarked, mtimeMs },
      excerpts,
    );
    const about = (known.about ??= aboutOf(session, excerpts, this.scope.isBare));
    const row = {
      id: idOf(session),
      runtime: runtime.name,
      sessionId,
      name: excerpts.line(
        names.nameOf(session, () => about.title),
        200,
      ),
      title: excerpts.line(names.clientNameOf(session) ?? about.title ?? about.request ?? '', 200) || null,
      cwd,
      project: cwd && projectNameOf(cwd),
      branch: about.branch ?? null,
      resumeCommand: resumeCommandOf(session),
      status: current.status,
      statusSince: current.statusSince,
      evidence: current.evidence,
      waitingFor: current.waitingFor,
      detail: current.detail,
      self: isCallersOwn(request, session),
      pid: (own?.isAlive && own.pid) || null,
      parent: parentId === undefined ? null : idOf({ runtime, sessionId: parentId }),
    };
    return { row, session, turnState };
  }

  /** What was cached is masked already, and a bare row's texts are masked where they are shown. */
  private needsMasking({ session }: RosterEntry): boolean {
    return !this.scope.noRedact && !this.scope.isBare && !this.known.get(transcriptKey(session))?.isCached;
  }

  /** A transcript that has gone meanwhile has no row. */
  private mask(entry: RosterEntry): RosterEntry | undefined {
    if (!this.needsMasking(entry)) return entry;
    const texts = attempt(() => maskRepeats(pickTexts(entry.row), [entry.session]));
    Object.assign(entry.row, texts);
    return texts && entry;
  }

  private sessions(): Session[] {
    return newestCopies([...this.known.values()].map(({ session }) => session));
  }

  private refresh(names: NamesAndPresence): { unread: number; unwritten: Session[] } {
    const { request, scope, known: before } = this;
    const transcripts = listTranscripts(request, scope.runtimes, {
      project: scope.inProject ? request.project : undefined,
      subagents: scope.subagents,
    });
    const { wanted, unread } = chooseTranscripts(scope, transcripts, names);
    this.known = new Map();
    for (const [transcript, stamp] of wanted) {
      const kept = before.get(transcriptKey(transcript));
      const known = kept && revisionOf(kept.session) === revisionOf(stamp) ? kept : this.open(transcript, stamp);
      if (known) this.known.set(transcriptKey(transcript), known);
    }
    return { unread, unwritten: listUnwritten(request, scope, transcripts, names) };
  }

  private open(transcript: Listed, stamp: Stamp): Known | undefined {
    const { request, scope } = this;
    const { description, turnState, about, warnings } = this.headers?.get(transcript, stamp) ?? {};
    const session =
      description && !scope.inProject
        ? sessionOf(transcript, description, stamp)
        : openSession(request, transcript, stamp);
    return session && { session, turnState, about, warnings, isCached: turnState !== undefined };
  }

  /** If that fails, one problem is kept for each store, since they often share a cause. */
  private readTurnState(known: Known): TurnState | undefined {
    const { session } = known;
    try {
      const read = session.path
        ? readEnd(withoutDatabases(session), FIRST_TAIL_BYTES, showsTurnState, MAX_TAIL_BYTES)
        : undefined;
      if (read?.warnings.length) known.warnings = read.warnings;
      const turnState = turnStateOf(read?.value ?? []);
      const isLongAtRest = isAtRest(turnState) && Date.now() - session.mtimeMs > QUIET_DAY_MS;
      return isLongAtRest && !this.scope.noRedact ? shortened(turnState) : turnState;
    } catch (error) {
      if (!isExpected(error)) throw error;
      const { message, hint } = toFailure(error);
      this.request.storeProblems.set(
        session.store,
        `A ${session.runtime.name} session is left out: ${message} ${hint}`,
      );
      return undefined;
    }
  }

  private recentItemsOf(known: Known): TimelineItem[] {
    try {
      const { value, warnings } = readRecent(this.request, withoutDatabases(known.session));
      if (warnings.length > 0) known.warnings = warnings;
      return value;
    } catch (error) {
      if (!isExpected(error)) throw error;
      this.request.storeProblems.set(known.session.path, `${idOf(known.session)} is left out: ${errorMessage(error)}`);
      return [];
    }
  }
}

function pickTexts({ name, title, detail }: Row): Pick<Row, 'name' | 'title' | 'detail'> {
  return { name, title, detail };
}

/** What the roster knows is kept until the transcript changes, so it must come from nothing else. */
function withoutDatabases(session: Session): Session {
  return { ...session, databases: undefined };
}

function byStatusAndTime({ row: a }: RosterEntry, { row: b }: RosterEntry): number {
  const [later, earlier] = [b.statusSince ?? '', a.statusSince ?? ''];
  return STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) || Number(later > earlier) - Number(later < earlier);
}

/** True once the end of a transcript shows how its last turn stands, and something to say of it. */
function showsTurnState(items: TimelineItem[]): boolean {
  const { turn, reply, end, prompt } = turnStateOf(items);
  return turn === 'closed' ? reply !== undefined || end?.outcome === 'failed' : turn === 'open' && prompt !== undefined;
}
