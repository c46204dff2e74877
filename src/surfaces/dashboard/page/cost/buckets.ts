// What the context is made of. Ticks say what a restart would load again.
import type { Buckets, Cost } from '../../../../features/cost/types.ts';
import { adviceWords, tokens } from '../../../../features/cost/words.ts';
import { errorMessage } from '../../../../io/failure.ts';
import type { BaselineChoice } from '../../../../state/user-entries.ts';
import { oneLine } from '../../../../text/safe.ts';
import type { CostView } from '../../types.ts';
import { post } from '../api.ts';
import { h, type Child } from '../dom.ts';
import { notify, redraw } from '../store.ts';
import { choices, choose } from './choices.ts';
import { ticked, treeOf, type Branch } from './tree.ts';

/** With more files than this, folders start closed. */
const OPEN_UP_TO = 30;
const SHOWN_TOOLS = 8;

export function bucketsCard({ cost, whatIf, cwd }: CostView): Element | false {
  const { buckets } = whatIf ?? cost;
  if (!buckets) return false;
  const saved = { excluded: cost.excluded, included: cost.included };
  const { trial } = choices;
  const savedCount = saved.excluded.length + saved.included.length;
  const apply = () =>
    post('baseline', { id: cost.id, ...trial }).then(
      () => choose({ trial: undefined }),
      (error: unknown) => notify(errorMessage(error)),
    );
  // Only a what-if, so that no slip erases what was saved.
  const tryDefaults = () => choose({ trial: { choice: { excluded: [], included: [] }, base: saved } });
  const startsOpen = (choices.foldersStartOpen ??= buckets.resources.length <= OPEN_UP_TO);
  const rowsOf = (branch: Branch): Child => {
    const isOpen = startsOpen !== choices.toggledFolders.has(branch.path);
    const children = isOpen && branch.children.length > 0 && h('ul', {}, branch.children.map(rowsOf));
    return h('li', { 'data-key': branch.path }, row(branch, isOpen, saved), children);
  };
  return h(
    'section.card.buckets',
    {},
    h(
      'div.title',
      {},
      h('h3', {}, 'What is in the context'),
      h(
        'div.actions',
        {},
        h('button', { 'aria-disabled': !trial, onclick: () => choose({ trial: undefined }) }, 'Reset'),
        h(trial ? 'button.primary' : 'button', { 'aria-disabled': !trial, onclick: () => trial && apply() }, 'Apply'),
      ),
    ),
    h(
      'p.meta',
      { role: 'status' },
      whatIf ? whatIfWords(cost, whatIf) : 'Untick what a new session would not need, to redraw the curve.',
    ),
    shares(buckets),
    h('ul.tree', {}, treeOf(buckets.resources, cwd).map(rowsOf), buckets.tools.slice(0, SHOWN_TOOLS).map(toolRow)),
    savedCount > 0 && h('button.quiet.more', { onclick: tryDefaults }, 'Try without the saved ticks'),
  );
}

function whatIfWords(cost: Cost, { advice, reading, hasEnded }: Cost): Child {
  if (!advice || !reading || !cost.reading) return undefined;
  const [verdict, reason] = adviceWords(advice, hasEnded);
  return [
    `What if: a restart loads ${tokens(reading.B)} instead of ${tokens(cost.reading.B)}. `,
    advice.restart === cost.advice?.restart
      ? 'The verdict stays.'
      : h('mark', {}, `The verdict would change: ${verdict}`),
    ` ${reason}`,
  ];
}

function row(branch: Branch, isOpen: boolean, saved: BaselineChoice): Element {
  const { path, name, leaves, children } = branch;
  const selected = leaves.filter((leaf) => leaf.selected).length;
  const worst = leaves.find(({ lamp }) => lamp === 'red') ?? leaves.find(({ lamp }) => lamp === 'amber');
  const toggle = () => {
    const { toggledFolders } = choices;
    if (!toggledFolders.delete(path)) toggledFolders.add(path);
    redraw();
  };
  const tick = (isSelected: boolean) => {
    const { base = saved, choice: before = base } = choices.trial ?? {};
    const choice = ticked(before, branch, isSelected);
    // At once, or the box would spring back until the server has answered.
    for (const leaf of leaves) leaf.selected = isSelected;
    return choose({ trial: JSON.stringify(choice) === JSON.stringify(base) ? undefined : { choice, base } });
  };
  return h(
    'div.node',
    {},
    children.length > 0
      ? h(
          'button.quiet.fold',
          { onclick: toggle, 'aria-expanded': isOpen, 'aria-label': `Contents of ${oneLine(name)}` },
          isOpen ? '▾' : '▸',
        )
      : h('span.fold', {}),
    h(
      'label.name',
      {},
      h('input', {
        type: 'checkbox',
        checked: selected === leaves.length,
        indeterminate: selected > 0 && selected < leaves.length,
        onchange: ({ currentTarget }) => tick(currentTarget.checked),
      }),
      oneLine(name),
    ),
    worst &&
      !(isOpen && children.length > 0) &&
      h(`span.badge.${worst.lamp}`, {}, `${worst.lamp === 'red' ? '■' : '▲'} paid ${worst.churn.toFixed(1)}×`),
    h('span.size', {}, tokens(branch.tokens)),
  );
}

function toolRow({ name, tokens: count }: Buckets['tools'][number]): Element {
  const cells = [h('span.name', {}, `Output of ${oneLine(name)}`), h('span.size', {}, tokens(count))];
  return h('li', {}, h('div.node.fixed', {}, cells));
}

function shares({ floor, resources, tools, conversation }: Buckets): Child {
  const sum = (parts: { tokens: number }[]) => parts.reduce((total, part) => total + part.tokens, 0);
  const parts: [string, number][] = [
    ['First call', floor],
    ['Files and skills', sum(resources)],
    ['Tool output', sum(tools)],
    ['Talk and re-reads', conversation],
  ];
  const total = floor + sum(resources) + sum(tools) + conversation;
  let x = 0;
  const segments = parts.map(([, count], at) => {
    const width = (100 * count) / total;
    const segment = h(`rect.share-${at}`, { x: `${x}%`, width: `${width}%`, height: 14 });
    x += width;
    return segment;
  });
  const swatch = (at: number) =>
    h('svg', { width: 10, height: 10, 'aria-hidden': true }, h(`rect.share-${at}`, { width: 10, height: 10, rx: 2 }));
  return [
    h('svg.shares', { width: '100%', height: 14, 'aria-hidden': true }, segments),
    h(
      'p.legend',
      {},
      parts.map(([label, count], at) => h('span', {}, swatch(at), `${label} ${tokens(count)}`)),
    ),
  ];
}
