// The charts of the usage view. Each bar is a link that narrows the view to it.
import { dollars } from '../../../../features/cost/words.ts';
import { oneLine } from '../../../../text/safe.ts';
import type { UsageCell } from '../../types.ts';
import { arrowKeys } from '../controls.ts';
import { ticks } from '../cost/chart.ts';
import { h, type Child } from '../dom.ts';
import { isToggled, linkTo, place, toggle } from '../place.ts';
import { nameOf, stretchWords, type Stretch } from './periods.ts';

const FIRST_BARS = 8;
const LABELS = 4;
const COLOURS = 5;

export function usdOf(cells: UsageCell[]): number {
  return cells.reduce((sum, { usd }) => sum + usd, 0);
}

export function spentWords(cells: UsageCell[]): string {
  if (cells.every(({ isPriced }) => isPriced)) return dollars(usdOf(cells));
  return usdOf(cells) > 0 ? `over ${dollars(usdOf(cells))}` : 'no price';
}

/** Stacked by agent. `agents` gives each its colour. */
export function columns(stretches: Stretch[], cells: UsageCell[], agents: string[]): Child {
  const parts = stretches.map(({ first, last }) => cells.filter(({ day }) => day >= first && day <= last));
  const most = Math.max(0.01, ...parts.map(usdOf));
  const chosen = place().days;
  const tabStop = stretches.find((stretch) => nameOf(stretch) === chosen) ?? stretches.at(-1);
  const column = (stretch: Stretch, at: number) => {
    const [part = [], days] = [parts[at], nameOf(stretch)];
    // A week or a month opens into its days.
    const change =
      stretch.first === stretch.last ? { days: days === chosen ? undefined : days } : { period: days, days: undefined };
    const label = `${stretchWords(stretch)}: ${spentWords(part)}`;
    let top = 100;
    const segments = agents.map((agent, colour) => {
      const height = (100 * usdOf(part.filter(({ runtime }) => runtime === agent))) / most;
      top -= height;
      return h(`rect.agent-${colour % COLOURS}`, { y: `${top}%`, width: '100%', height: `${height}%` });
    });
    return h(
      'a.column',
      {
        href: linkTo(change),
        title: label,
        'aria-label': label,
        'aria-current': days === chosen ? 'true' : undefined,
        tabindex: stretch === tabStop ? 0 : -1,
      },
      h('svg', { width: '100%', height: '100%' }, segments),
      (stretches.length - 1 - at) % Math.ceil(stretches.length / LABELS) === 0 &&
        h('span', {}, stretchWords({ first: stretch.first, last: stretch.first }, false)),
    );
  };
  const rules = ticks(most, 4).map((value) => {
    const y = `${100 - (100 * value) / most}%`;
    return [
      h('line', { x1: 0, x2: '100%', y1: y, y2: y }),
      h('text', { x: -8, y, dy: 4, 'text-anchor': 'end' }, dollars(value).replace('.00', '')),
    ];
  });
  const swatch = (colour: number) =>
    h(
      'svg',
      { width: 10, height: 10, 'aria-hidden': true },
      h(`rect.agent-${colour % COLOURS}`, { width: 10, height: 10, rx: 2 }),
    );
  return [
    h(
      'div.columns',
      { onkeydown: arrowKeys('a', 'ArrowLeft', 'ArrowRight') },
      h('svg.axes', { 'aria-hidden': true }, rules),
      stretches.map(column),
    ),
    agents.length > 1 &&
      h(
        'p.legend',
        {},
        agents.map((agent, colour) => h('span', {}, swatch(colour), agent)),
      ),
  ];
}

interface Bar {
  label: string;
  note?: string;
  href: string;
  isChosen?: boolean;
}

/** The dearest first. */
export function ranking(
  title: string,
  groups: Map<string, UsageCell[]>,
  barOf: (key: string, cells: UsageCell[]) => Bar,
): Element {
  const ranked = [...groups].map(([key, cells]) => ({ key, cells, usd: usdOf(cells) })).sort((a, b) => b.usd - a.usd);
  // Each press shows several times as many.
  let limit = FIRST_BARS;
  while (isToggled(`${title} ${limit}`)) limit *= 5;
  const bars = ranked.slice(0, limit).map(({ key, cells, usd }) => {
    const { label, note, href, isChosen } = barOf(key, cells);
    return h(
      'a.rank',
      { href, 'data-key': key, 'aria-current': isChosen ? 'true' : undefined },
      h('span.text', {}, oneLine(label), note && h('span.meta', {}, ` ${oneLine(note)}`)),
      h('b', {}, spentWords(cells)),
      h('progress', { value: usd, max: ranked[0]?.usd || 1, 'aria-hidden': true }),
    );
  });
  return h(
    'section.card',
    { 'data-key': title },
    h('h3', {}, title),
    bars,
    ranked.length > limit &&
      h(
        'button.quiet.more',
        { onclick: () => toggle(`${title} ${limit}`) },
        `Show more (${ranked.length - limit} left)`,
      ),
  );
}
