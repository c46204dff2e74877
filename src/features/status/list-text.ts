import { groupedBy } from '../../io/groups.ts';
import { ageSince, folderName, warningLines } from '../../text/layout.ts';
import { oneLine } from '../../text/safe.ts';
import { clip, fit, widthOf } from '../../text/width.ts';
import { fileLines } from '../work/files-text.ts';
import type { SessionList } from './list.ts';
import type { Row } from './roster.ts';
import { HEADINGS, STATUSES, type Status } from './status.ts';

/** Each status with its rows. A subagent stays in its parent's group. */
export function groupsOf({ sessions }: SessionList): [Status, SessionList['sessions']][] {
  const groupOf = new Map<string, Status>();
  for (const { id, parent, status } of sessions) groupOf.set(id, groupOf.get(parent ?? '') ?? status);
  const groups = STATUSES.map((status): [Status, SessionList['sessions']] => [
    status,
    sessions.filter(({ id }) => groupOf.get(id) === status),
  ]);
  return groups.filter(([, rows]) => rows.length > 0);
}

/** Lines up these rows, each within `columns`. */
export function rowFormatter(rows: Row[], columns: number, withIds = false): (row: Row) => string {
  const byName = groupedBy(rows, ({ name }) => name);
  const nameOf = (row: Row) => {
    // Names repeat. The start of the id then tells them apart, and works as a selector.
    const twins = byName.get(row.name) ?? [];
    const length = [8, 13, 18].find((size) =>
      twins.every((twin) => twin === row || !twin.sessionId.startsWith(row.sessionId.slice(0, size))),
    );
    const mark =
      (twins.length > 1 && !withIds ? ` [${row.sessionId.slice(0, length)}]` : '') + (row.self ? ' (you)' : '');
    const name = (row.parent ? '└ ' : '') + oneLine(withIds ? `${row.id}  ${row.name}` : row.name);
    return (withIds ? name : clip(name, Math.max(8, Math.min(40, Math.floor(columns / 3)) - mark.length))) + mark;
  };
  const cellsOf = (row: Row) => [
    nameOf(row),
    row.runtime.replace(/-(?:code|cli)$/, ''),
    clip(oneLine(folderName(row.cwd)), Math.floor(Math.min(columns, 160) / 7)),
    ageSince(row.statusSince),
  ];
  const cells = new Map(rows.map((row) => [row, cellsOf(row)]));
  const widths = [0, 1, 2, 3].map((at) =>
    [...cells.values()].reduce((most, each) => Math.max(most, widthOf(each[at] ?? '')), 0),
  );
  return (row) => {
    const state = row.waitingFor ?? (row.parent ? row.status : undefined);
    const detail = [state, oneLine(row.detail)].filter(Boolean).join(': ');
    return clip(
      [...(cells.get(row) ?? []).map((cell, at) => fit(cell, widths[at] ?? 0)), detail].join('  '),
      columns,
    ).trimEnd();
  };
}

export function listLines(list: SessionList, { all = false, ids = false }, columns: number): string[] {
  const { counts, sessions } = list;
  const format = rowFormatter(sessions, columns - 2, ids);
  const lines = groupsOf(list).flatMap(([status, rows]) => {
    const cut = counts[status] - rows.filter(({ parent }) => !parent).length;
    return [
      `${HEADINGS[status]} (${counts[status]})`,
      ...rows.flatMap((row) => [
        `  ${format(row)}`,
        ...fileLines(row.files ?? [], row.cwd).map((line) => `      ${line}`),
      ]),
      ...(cut > 0 ? [`  ${cut} more: raise --limit`] : []),
    ];
  });
  const guessed = sessions.filter(({ evidence, status }) => evidence === 'transcript' && status !== 'ended').length;
  return [
    ...(lines.length > 0 ? lines : ['No session is running.']),
    ...(guessed > 0
      ? [
          `No process could be checked for ${guessed === sessions.length ? 'these' : `${guessed} of these`}, so the status is the transcript's.`,
        ]
      : []),
    ...(!all && counts.ended > 0 ? [`${counts.ended} ended: --all lists them.`] : []),
    ...warningLines(list.warnings),
  ];
}
