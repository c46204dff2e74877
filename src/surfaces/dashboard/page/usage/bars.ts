// The charts of the usage view. Each bar is a link that narrows the view to it.
import { dollars } from '../../../../features/cost/words.ts';
import { oneLine } from '../../../../text/safe.ts';
import type { UsageCell } from '../../types.ts';
import { arrowKeys } from '../controls.ts';
import { ticks } from '../cost/chart.ts';
import { h, type Child } from '../dom.ts';
import { isUnfolded, linkTo, place, toggle } from '../place.ts';
import { swatch } from './colours.ts';
import { nameOf, stretchWords, type Stretch } from './periods.ts';

const FIRST_BARS = 8;
const LABELS = 4;

export function usdOf(cells: UsageCell[]): number {
  return cells.reduce((sum, { usd }) => sum + usd, 0);
}

export function spentWords(cells: UsageCell[]): string {
  if (cells.every(({ isPriced }) => isPriced)) return dollars(usdOf(cells));
  return usdOf(cells) > 0 ? `over ${dollars(usdOf(cells))}` : 'no price';
}

/** Stacked by agent. */
export function columns(stretches: Stretch[], cells: UsageCell[], colours: Map<string, string>): Child {
  const agents = [...colours].filter(([agent]) => cells.some(({ runtime, usd }) => runtime === agent && usd > 0));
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
    const segments = agents.map(([agent, fill]) => {
      const height = (100 * usdOf(part.filter(({ runtime }) => runtime === agent))) / most;
      top -= height;
      return height > 0 && h('rect', { fill, y: `${top}%`, width: '100%', height: `${height}%` });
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
  return [
    h(
      'div.columns',
      { onkeydown: arrowKeys('a', 'ArrowLeft', 'ArrowRight') },
      h('svg.axes', { 'aria-hidden': true }, rules),
      stretches.map(column),
    ),
    colours.size > 1 &&
      h(
        'p.legend',
        {},
        agents.map(([agent, fill]) => h('span', {}, swatch(fill), agent)),
      ),
  ];
}

interface Bar {
  label: string;
  note?: string;
  /** Absent where there is nothing to open. */
  href?: string;
  isChosen?: boolean;
  colour?: string;
}

/** The costliest first. */
export function ranking(
  title: string,
  groups: Map<string, UsageCell[]>,
  barOf: (key: string, cells: UsageCell[]) => Bar,
): Element {
  const ranked = [...groups].map(([key, cells]) => ({ key, cells, usd: usdOf(cells) })).sort((a, b) => b.usd - a.usd);
  // Each press shows several times as many.
  let limit = FIRST_BARS;
  while (isUnfolded(`${title} ${limit}`)) limit *= 5;
  const bars = ranked.slice(0, limit).map(({ key, cells, usd }) => {
    const { label, note, href, isChosen, colour } = barOf(key, cells);
    return h(
      href ? 'a.rank' : 'div.rank',
      { href, 'data-key': key, 'aria-current': isChosen ? 'true' : undefined },
      h('span.text', {}, colour && swatch(colour), oneLine(label), note && h('span.meta', {}, ` ${oneLine(note)}`)),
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
