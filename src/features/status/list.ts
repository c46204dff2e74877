import { groupedBy } from '../../io/groups.ts';
import type { FileUse } from '../../runtimes/events.ts';
import { RUNTIMES, TERMINALS } from '../../runtimes/index.ts';
import { createRequest, namedRuntime, type RequestOptions } from '../../target/request.ts';
import { Excerpts } from '../../text/excerpts.ts';
import { mergeFiles } from '../work/timeline/timeline.ts';
import { Roster, type RosterEntry, type Row } from './roster.ts';
import { STATUSES, type Status } from './status.ts';

export interface ListOptions extends RequestOptions {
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
  sessions: (Row & { files?: FileUse[] })[];
  /** What could not be read. */
  warnings: string[];
}

/** With `cwd`, only that project's sessions; otherwise all. */
export function rosterFor(options: ListOptions): Roster {
  const runtime = namedRuntime(options.runtime);
  const { cwd, all, limit, includeSubagents: subagents, noRedact } = options;
  // Subagents do not count towards a limit, so with them it cannot say how many to open.
  const allEnded = limit && !subagents ? limit : Infinity;
  return new Roster(createRequest(options), {
    runtimes: [...new Set([...(runtime ? [runtime] : RUNTIMES), ...(options.terminals ? TERMINALS : [])])],
    inProject: cwd !== undefined,
    ended: all ? allEnded : 0,
    subagents,
    noRedact,
  });
}

export function list(options: ListOptions = {}, roster = rosterFor(options)): SessionList {
  const { members, unread } = roster.take();
  const isShown = ({ row }: RosterEntry) => options.all || row.status !== 'ended';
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
    ended: countOf('ended') + unread,
  };
  const filesOf = (member: RosterEntry) => {
    const uses = roster.writesOf(member).map(({ path, action, movedTo }) => ({ path, action, movedTo }));
    return new Excerpts(options).files(mergeFiles(uses));
  };
  const listed = STATUSES.flatMap((status) =>
    groupOf(status)
      .filter(isShown)
      .slice(0, options.limit || undefined)
      .flatMap(withChildren),
  );
  const sessions = listed.map((member) => (options.files ? { ...member.row, files: filesOf(member) } : member.row));
  return { schemaVersion: 1, counts, sessions, warnings: roster.warningsOn(listed) };
}
