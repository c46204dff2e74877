// The audit of a range of commits in the session's repository, whichever sessions made them.
import type { BranchCommit, BranchSession } from '../../../../features/branch/branch.ts';
import { dollars } from '../../../../features/cost/words.ts';
import { banners, renderStanding } from '../../../../features/rendering/figures.ts';
import { endingOfCheck, STANDING_TONES } from '../../../../features/rendering/labels.ts';
import { oneLine } from '../../../../text/safe.ts';
import type { BranchView } from '../../types.ts';
import { get } from '../api.ts';
import { h, type Child } from '../dom.ts';
import { go, linkTo, place, sessionLink, visit } from '../place.ts';
import { Remote } from '../remote.ts';
import { state } from '../store.ts';
import { evidenceLinks, findingsCard } from './findings.ts';
import { listCard } from './list-card.ts';
import type { Shown } from './shown.ts';

/** A commit can be made by hand, which changes no transcript. */
const READ_AGAIN_MS = 60_000;

const remote = new Remote<BranchView>({ isCostly: true });
let typed: { visit: number; range: string } | undefined;

export function branch({ id, version }: Shown): Child {
  const { range } = place();
  const clock = Math.floor(state.now / READ_AGAIN_MS);
  remote.want(`${id} ${range} ${visit}`, `${version} ${clock}`, () => get('branch', { id, range }));
  const content = remote.show(cards, 'Tracing the commits to their sessions…');
  // A range that was refused can be mended.
  return remote.value || range ? [rangeForm(remote.value, range), content] : content;
}

function rangeForm(view: BranchView | undefined, asked: string | undefined): Element {
  const range = (typed?.visit === visit ? typed.range : undefined) ?? asked ?? view?.audit.range ?? '';
  const onsubmit = (event: Event) => {
    event.preventDefault();
    go(linkTo({ range: (typed?.visit === visit ? typed.range : range).trim() }));
  };
  const input = h('input', {
    type: 'text',
    value: range,
    spellcheck: 'false',
    placeholder: 'main..HEAD',
    oninput: ({ currentTarget }) => (typed = { visit, range: currentTarget.value }),
  });
  return h(
    'form.range',
    { onsubmit },
    h('label', {}, 'Commits', input),
    h('button', {}, 'Audit'),
    view && h('span.meta', {}, oneLine(`in ${view.repository}`)),
  );
}

function cards({ audit, totals, checks }: BranchView): Element {
  const { standing, reason, findings, sessions, commits, warnings } = audit;
  const numbers = new Map(sessions.map(({ id }, at) => [id, at + 1]));
  return h(
    'div.changes',
    {},
    banners(warnings),
    renderStanding(standing, reason),
    findingsCard(findings),
    h('p.meta', { 'data-key': 'totals' }, totals),
    listCard(
      'Commits',
      commits.map((commit) => commitLine(commit, numbers)),
      'first',
    ),
    listCard('Sessions', sessions.map(sessionLine), 'first'),
    listCard('Checks', checks.map(checkLine), 'first'),
  );
}

function commitLine({ hash, subject, sessions, isMerge }: BranchCommit, numbers: Map<string, number>): Element {
  return h(
    'p.item',
    {},
    h('code', {}, hash.slice(0, 7)),
    h('span', {}, oneLine(subject)),
    sessions.map(({ id, by }) =>
      h(
        'a.link.meta',
        { href: sessionLink(id, { tab: 'changes' }), title: `Traced by its ${by}` },
        `session ${numbers.get(id)}`,
      ),
    ),
    isMerge && h('span.badge', {}, 'merge'),
    !isMerge && sessions.length === 0 && h('span.badge.amber', {}, 'no session explains it'),
  );
}

function sessionLine({ id, title, task, decisions, standing, spendUsd }: BranchSession, at: number): Element {
  const facts = [id.split(':')[0], spendUsd !== null && dollars(spendUsd)].filter(Boolean);
  return h(
    'div',
    {},
    h(
      'p.item',
      {},
      h('a.link', { href: sessionLink(id, { tab: 'changes' }) }, oneLine(`${at + 1}. ${task ?? title ?? id}`)),
      h(`span.badge.${STANDING_TONES[standing]}`, {}, standing),
      h('span.meta', {}, facts.join(' · ')),
    ),
    decisions.map((decision) => h('p.meta.notes', {}, oneLine(decision))),
  );
}

function checkLine(check: BranchView['checks'][number]): Element {
  const { command, session, ref, verdict, isCurrent, outcome } = check;
  // A pass on code that has changed since vouches for nothing.
  const [tone] = verdict === 'passed' && !isCurrent ? ['amber'] : endingOfCheck(check);
  return h(
    'p.item',
    {},
    h('code', {}, oneLine(command)),
    h(`span.badge.${tone}`, {}, outcome),
    evidenceLinks(session, Number.parseInt(ref), ref),
  );
}
