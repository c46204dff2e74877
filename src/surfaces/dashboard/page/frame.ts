// The parts of the page that are always there.
import { rowLabelOf } from '../../../features/status/row-label.ts';
import { oneLine } from '../../../text/safe.ts';
import { conversation, toolsOption } from './conversation.ts';
import { costView } from './cost.ts';
import { h, type Child } from './dom.ts';
import { playbackBar } from './playback.ts';
import { roster, statusBadge } from './roster.ts';
import { linkTo, route, state, TABS } from './store.ts';
import { themeButton } from './theme.ts';
import { turns } from './turns.ts';

const CONNECTIONS = { live: '● Connected', polling: '◐ Polling', lost: '✕ Disconnected' };
const KINDS = { live: '', replay: 'Replay: nothing is saved', demo: 'Demo: generated data' };

export function frame(chartWidth: number): Element {
  const { overview, connection, notice } = state;
  // On a narrow screen only one side shows.
  const side = location.hash.includes('id=') || (overview?.playback && !location.hash) ? 'session' : 'roster';
  return h(
    'div.app',
    { 'data-side': side },
    h(
      'header.top',
      {},
      h('h1', {}, 'session-observer'),
      overview && KINDS[overview.kind] && h('span.kind', {}, KINDS[overview.kind]),
      h(`span.connection.${connection}`, { role: 'status' }, CONNECTIONS[connection]),
      themeButton(),
    ),
    connection === 'lost' &&
      h(
        'p.banner',
        { role: 'alert' },
        'The dashboard has stopped, so this is what it last showed. Start it again for a new URL.',
      ),
    overview?.playback && playbackBar(overview.playback, overview.now),
    h('div.sides', {}, overview && roster(overview), h('main', {}, session(chartWidth))),
    h('p.notice', { role: 'status' }, notice),
  );
}

function session(chartWidth: number): Child {
  const { row, overview } = state;
  const { id, tab } = route();
  if (id === undefined) return overview && h('p.empty', {}, 'Start an agent, and its session will appear here.');
  const link = (name: (typeof TABS)[number]) =>
    h(
      'a',
      { href: linkTo(id, name), 'aria-current': name === tab ? 'page' : undefined },
      name.replace(/^./, (first) => first.toUpperCase()),
    );
  return [
    h(
      'header.heading',
      {},
      h('a.back', { href: '#sessions' }, '‹ Sessions'),
      h('div.title', {}, h('h2', {}, oneLine(row ? rowLabelOf(row) : id)), row && statusBadge(row)),
      h('p.meta', {}, oneLine([row?.cwd, id].filter(Boolean).join(' · '))),
      h('nav.tabs', { 'aria-label': 'Views of this session' }, TABS.map(link), tab === 'conversation' && toolsOption()),
    ),
    h('div.panel', { 'data-key': `${id} ${tab}`, tabindex: 0, role: 'region', 'aria-label': tab }, panel(chartWidth)),
  ];
}

function panel(chartWidth: number): Child {
  const { detail } = state;
  if (!detail) return h('p.empty', {}, 'Reading…');
  if (detail.tab === 'problem') return h('p.empty', {}, oneLine(detail.data));
  if (detail.tab === 'cost') return costView(detail.data, chartWidth);
  return detail.tab === 'turns' ? turns(detail.data) : conversation(detail.data);
}
