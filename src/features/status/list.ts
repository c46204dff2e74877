import { periodOf, type PeriodOptions } from '../../commands/period.ts';
import { groupedBy } from '../../io/groups.ts';
import { RUNTIMES, TERMINALS } from '../../runtimes/index.ts';
import { createRequest, namedRuntime, type RequestOptions } from '../../target/request.ts';
import { Excerpts } from '../../text/excerpts.ts';
import { mergeFiles, type UsedFile } from '../../work/timeline/step.ts';
import { subagentWrites } from './recent-writes.ts';
import type { RosterScope } from './roster-scope.ts';
import { Roster, type RosterEntry, type Row } from './roster.ts';
import { isAtWork, STATUSES, type Status } from './status.ts';

export interface ListOptions extends RequestOptions, Pick<PeriodOptions, 'since'> {
  runtime?: string;
  /** Include the sessions that have ended. */
  all?: boolean;
  /** The most rows for each status. */
  limit?: number;
  /** Add the files that each is changing now. */
  files?: boolean;
  includeSubagents?: boolean;
  /** Add the sessions of tmux and screen. */
  terminals?: boolean;
  noRedact?: boolean;
}

export interface SessionList {
  schemaVersion: 1;
  /** Without subagents, and before any limit. */
  counts: Record<Status, number>;
  /** By status, the latest change first. A subagent follows its parent. */
  sessions: (Row & { files?: UsedFile[] })[];
  /** What could not be read. */
  warnings: string[];
}

/** With `cwd`, only that project's sessions; otherwise all. */
export function rosterFor(options: ListOptions, more?: Partial<RosterScope>): Roster {
  const runtime = namedRuntime(options.runtime);
  const { cwd, limit, includeSubagents: subagents, noRedact } = options;
  // Subagents do not count towards a limit, so with them it cannot say how many to open.
  const allEnded = limit && !subagents ? limit : Infinity;
  return new Roster(createRequest(options), {
    runtimes: [...new Set([...(runtime ? [runtime] : RUNTIMES), ...(options.terminals ? TERMINALS : [])])],
    inProject: cwd !== undefined,
    ended: listsEnded(options) ? allEnded : 0,
    since: periodOf(options).from,
    subagents,
    noRedact,
    ...more,
  });
}

export function list(options: ListOptions = {}, roster = rosterFor(options)): SessionList {
  const { from } = periodOf(options);
  const taken = roster.take();
  // A file can be written to long after its last message.
  const members = taken.members.filter(({ turnState }) => (turnState.movedAt ?? Infinity) >= from);
  const isShown = ({ row }: RosterEntry) => listsEnded(options) || row.status !== 'ended';
  const shownIds = new Set(members.filter(isShown).map(({ row }) => row.id));
  // A subagent whose parent is not shown stands on its own.
  const isNested = ({ row }: RosterEntry) => row.parent !== null && row.parent !== row.id && shownIds.has(row.parent);
  const children = groupedBy(
    members.filter((member) => isShown(member) && isNested(member)),
    ({ row }) => row.parent,
  );
  const withChildren = (member: RosterEntry): RosterEntry[] => [
    member,
    ...(children.get(member.row.id) ?? []).flatMap(withChildren),
  ];
  const groupOf = (status: Status) => members.filter((member) => member.row.status === status && !isNested(member));

  const countOf = (status: Status) =>
    members.filter(({ row, session }) => row.status === status && !session.subagent).length;
  const counts = {
    waiting: countOf('waiting'),
    busy: countOf('busy'),
    idle: countOf('idle'),
    ended: countOf('ended') + taken.unread,
  };
  const usedFiles = (member: RosterEntry) => {
    const { session, row } = member;
    const writes = [
      ...(roster.mayBeWriting(member) ? roster.writesOf(member) : []),
      // A subagent can work on while its parent rests.
      ...(row.status === 'ended' ? [] : subagentWrites(roster.request, session, isAtWork(row.status))),
    ];
    const uses = writes.map(({ path, action, movedTo, subagent }) => ({ path, action, movedTo, subagent }));
    return new Excerpts(options).files(mergeFiles(uses));
  };
  const listed = STATUSES.flatMap((status) =>
    groupOf(status)
      .filter(isShown)
      .slice(0, options.limit || undefined)
      .flatMap(withChildren),
  );
  const sessions = listed.map((member) => (options.files ? { ...member.row, files: usedFiles(member) } : member.row));
  return { schemaVersion: 1, counts, sessions, warnings: roster.warningsOn(listed) };
}

export function listsEnded({ all, since }: ListOptions): boolean {
  return all === true || since !== undefined;
}
