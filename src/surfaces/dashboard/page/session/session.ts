// One session: its heading, and the tab that is chosen.
import { rowLabelOf } from '../../../../features/status/row-label.ts';
import { oneLine } from '../../../../text/safe.ts';
import { capitalise } from '../../../../text/words.ts';
import type { LiveRow, SessionView } from '../../types.ts';
import { get } from '../api.ts';
import { copy } from '../controls.ts';
import { costView } from '../cost/cost.ts';
import { h, type Child } from '../dom.ts';
import { go, linkTo, place, sessionLink, TABS, type Tab } from '../place.ts';
import { Remote } from '../remote.ts';
import { statusBadge } from '../roster/roster.ts';
import { allRows, overview } from '../roster/rows.ts';
import { state } from '../store.ts';
import { branch as branchView } from './branch.ts';
import { changes } from './changes.ts';
import { conversation, toolsOption } from './conversation.ts';
import { downloadButtons } from './download.ts';
import { pendingCard } from './pending.ts';
import type { Shown } from './shown.ts';
import { turns } from './turns.ts';

/** Subagents write files of their own, so a busy session is read again this often even if its own file rests. */
const BUSY_MS = 10_000;

const PANELS: Record<Tab, (shown: Shown) => Child> = {
  conversation,
  turns,
  changes,
  branch: branchView,
  cost: ({ id, version }) => costView(id, version),
};

const remote = new Remote<SessionView>();
/** A hidden tab keeps what it has. */
let pulse = 0;

export function session(id: string): Child {
  if (!document.hidden) pulse = state.pulse;
  const listed = allRows().find((row) => row.id === id);
  const isUnwritten = listed?.revision === '';
  remote.want(id, pulse, () => get('session', { id }));
  const tab = TABS.find((each) => each === place().tab) ?? 'conversation';
  const draw = ({ row: { revision, status } }: SessionView) => {
    const isClocked = status === 'busy' && overview.value?.kind === 'live' && !document.hidden;
    // Cost goes by the clock and by prices too, and is resumed cheaply.
    const version = tab === 'cost' ? String(pulse) : `${revision} ${isClocked && Math.floor(state.now / BUSY_MS)}`;
    return PANELS[tab]({ id, version, isBusy: status === 'busy' });
  };
  return [
    heading(id, remote.value?.row ?? listed, tab),
    h(
      'div.panel',
      { 'data-key': `${id} ${tab}`, tabindex: 0, role: 'region', 'aria-label': tab },
      isUnwritten && !remote.value ? h('p.empty', {}, 'This session has no transcript yet.') : remote.show(draw),
    ),
    remote.value && pendingCard(remote.value),
  ];
}

function heading(id: string, row: LiveRow | undefined, tab: Tab): Element {
  const { cwd, branch, resumeCommand, parent } = row ?? {};
  const tabLink = (name: Tab) =>
    h(
      'a',
      { href: sessionLink(id, { tab: name }), 'aria-current': name === tab ? 'page' : undefined },
      capitalise(name),
    );
  const jump = (label: string, sign: string, at: string | undefined) =>
    h(
      'button.quiet',
      { 'aria-label': `Jump to the ${label}`, onclick: () => go(linkTo({ at, hit: undefined })) },
      `${sign} ${label}`,
    );
  const tabs = TABS.filter((name) => name !== 'branch' || overview.value?.kind !== 'replay');
  const title = oneLine(row ? rowLabelOf(row) : id);
  return h(
    'header.heading',
    {},
    h(
      'div.title',
      {},
      h('h2', { title }, title),
      row && statusBadge(row),
      parent &&
        (allRows().some((each) => each.id === parent)
          ? h('a.link', { href: sessionLink(parent) }, 'Its parent')
          : h('span.badge', { title: parent }, 'subagent')),
      resumeCommand &&
        h(
          'button',
          { title: resumeCommand, onclick: () => copy(resumeCommand, 'Copied. Run it in a terminal.') },
          'Copy resume command',
        ),
    ),
    h(
      'div.facts',
      {},
      h('p.meta.text', {}, oneLine([cwd, branch && `⎇ ${branch}`, id].filter(Boolean).join(' · '))),
      row?.revision && downloadButtons(id),
    ),
    h(
      'div.toolbar',
      {},
      h('nav.tabs', { 'aria-label': 'Views of this session' }, tabs.map(tabLink)),
      (tab === 'conversation' || tab === 'turns') &&
        h(
          'div.actions',
          {},
          tab === 'conversation' && toolsOption(),
          jump('start', '↑', tab === 'turns' ? '1' : '0'),
          jump('end', '↓', undefined),
        ),
    ),
  );
}
