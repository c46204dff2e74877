// The pill under the composer, with the lamp and the verdict, and its popover with the figures.
import { adviceWords, LAMPS, spentWords } from '../../../features/cost/words.ts';
import { get } from '../../dashboard/page/api.ts';
import { figures } from '../../dashboard/page/cost/cost.ts';
import { h, type Child } from '../../dashboard/page/dom.ts';
import { Remote } from '../../dashboard/page/remote.ts';
import { state } from '../../dashboard/page/store.ts';
import type { CostView } from '../../dashboard/types.ts';

const remote = new Remote<CostView>();

/** Nothing until there is a verdict. The tab says why there is none. */
export function pill(id: string): Child {
  const { cost } = remote.want(id, state.pulse, () => get('cost', { id })).value ?? {};
  if (!cost?.advice || !cost.reading) return undefined;
  const [verdict, reason] = adviceWords(cost.advice, false);
  const { lamp } = cost.reading;
  return h(
    'div.dock',
    {},
    h(
      'button.pill',
      { popovertarget: 'figures', onclick: placeAbove },
      h(`span.badge.${lamp}`, {}, LAMPS[lamp]),
      verdict,
      h('span.meta', {}, spentWords(cost)[0]),
    ),
    h(
      'div.card',
      { id: 'figures', popover: true },
      h('h3', {}, verdict),
      h('p', {}, reason),
      h('dl.figures', {}, figures(cost)),
    ),
  );
}

function placeAbove({ currentTarget: button }: { currentTarget: HTMLElement }): void {
  const { top, left, width } = button.getBoundingClientRect();
  const { style } = (button.getRootNode() as ShadowRoot).host as HTMLElement;
  style.setProperty('--above', `${innerHeight - top + 8}px`);
  style.setProperty('--centre', `${left + width / 2}px`);
}
