import { rowLabelOf } from '../../../features/status/row-label.ts';
import { HEADINGS } from '../../../features/status/status.ts';
import { oneLine } from '../../../text/safe.ts';
import { age } from '../../../text/words.ts';
import type { LiveRow, Overview } from '../types.ts';
import { h } from './dom.ts';
import { linkTo, reload, route, state, update } from './store.ts';

const MARKS = { waiting: '◆', busy: '▶', idle: '○', ended: '–' };

export function statusBadge({ status, waitingFor }: LiveRow): Element {
  return h(
    `span.badge.${status}`,
    {},
    `${MARKS[status]} ${HEADINGS[status]}${waitingFor ? `: ${oneLine(waitingFor)}` : ''}`,
  );
}

export function roster({ sessions, counts, now, kind }: Overview): Element {
  const { filter, showsEnded } = state;
  const shown = sessions.filter(({ name, cwd, id, detail }) =>
    [name, cwd, id, detail].join(' ').toLowerCase().includes(filter.toLowerCase()),
  );
  // One flat list, so that a row keeps its element, and the focus, when its status changes.
  const rows = shown.flatMap((row, at) => {
    const { status, parent } = row;
    const opensGroup = !parent && shown.slice(0, at).findLast((other) => !other.parent)?.status !== status;
    const heading = h(
      `h2.group.${status}`,
      { 'data-key': status },
      `${MARKS[status]} ${HEADINGS[status]}`,
      h('span', {}, String(counts[status])),
    );
    return [opensGroup && heading, rowOf(row, now)];
  });
  const toggleEnded = () => reload({ showsEnded: !showsEnded });
  return h(
    'nav.roster',
    { 'aria-label': 'Sessions', onkeydown: moveFocus },
    kind === 'live' &&
      h('input.filter', {
        type: 'search',
        placeholder: 'Filter sessions',
        'aria-label': 'Filter sessions',
        oninput: ({ currentTarget }) => update({ filter: currentTarget.value }),
      }),
    rows,
    shown.length === 0 && h('p.empty', {}, filter ? 'No session matches.' : 'No session is running.'),
    kind === 'live' &&
      counts.ended > 0 &&
      h('button.quiet', { onclick: toggleEnded }, `${showsEnded ? 'Hide' : 'Show'} ${counts.ended} ended`),
  );
}

function rowOf(row: LiveRow, now: number): Element {
  const { id, runtime, project, statusSince, detail, parent, status } = row;
  const { id: chosen, tab } = route();
  return h(
    `a.row.${status}`,
    { href: linkTo(id, tab), 'data-key': id, 'aria-current': id === chosen ? 'true' : undefined },
    h('strong', {}, (parent ? '└ ' : '') + oneLine(rowLabelOf(row))),
    h('time', {}, statusSince && age((now - Date.parse(statusSince)) / 1000)),
    h('span.meta', {}, `${runtime} · ${oneLine(project ?? '?')}`),
    detail && h('span.detail', {}, oneLine(detail)),
  );
}

function moveFocus(event: Event): void {
  if (!(event instanceof KeyboardEvent)) return;
  // After the link has been followed. The tabs would otherwise lie behind every other row.
  if (event.key === 'Enter' && event.target instanceof HTMLAnchorElement)
    setTimeout(() => document.querySelector<HTMLElement>('.tabs [aria-current]')?.focus());
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const rows = [...document.querySelectorAll<HTMLElement>('.roster .row')];
  rows[rows.findIndex((row) => row === document.activeElement) + step]?.focus();
  event.preventDefault();
}
