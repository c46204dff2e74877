// The size of the context at each call of an epoch.
import { tokens } from '../../../../features/cost/words.ts';
import { plural } from '../../../../text/words.ts';
import type { CostView } from '../../types.ts';
import { Chart, legend, type Point } from './chart.ts';
import { curveOf } from './curve.ts';
import { h } from '../dom.ts';
import { choices, choose } from './choices.ts';

export function historyCard({ history, cost }: CostView, width: number): Element {
  const latest = history.length - 1;
  const epoch = Math.min(choices.epoch ?? latest, latest);
  const points = history[epoch] ?? [];
  const calls = points.length;
  const stock = points.map(([size], at): Point => [at + 1, size]);
  const misses = stock.filter((_, at) => points[at]?.[2]);

  const curve = epoch === latest ? curveOf(cost) : undefined;
  const next = (['amber', 'red'] as const).find((lamp) => curve && curve[lamp] > calls);
  const ahead = epoch === latest && cost.reading ? Math.max(5, Math.round(calls * 0.3)) : 0;
  const last = stock.at(-1)?.[1] ?? 0;
  const projected = last + ahead * (cost.reading?.recentGrowth ?? 0);
  const peak = stock.reduce((most, [, size]) => Math.max(most, size), 0);
  const chart = new Chart(width, calls + ahead || 1, 1.05 * Math.max(peak, projected, 10));

  const threshold =
    curve && next ? ` The lamp turns ${next} in about ${plural(Math.ceil(curve[next] - calls), 'call')}.` : '';
  const summary = `${plural(calls, 'call')}, ${plural(misses.length, 'cache miss', 'cache misses')}.${threshold}`;
  const turn = (by: number, label: string, sign: string) =>
    h(
      'button.quiet',
      {
        'aria-label': label,
        'aria-disabled': !history[epoch + by],
        onclick: () => history[epoch + by] && choose({ epoch: epoch + by === latest ? undefined : epoch + by }),
      },
      sign,
    );
  return h(
    'section.card.history',
    {},
    h(
      'div.title',
      {},
      h('h3', {}, 'How the context grew'),
      latest > 0 &&
        h(
          'span.pager',
          {},
          turn(-1, 'Earlier epoch', '‹'),
          `Epoch ${epoch + 1} of ${latest + 1}`,
          turn(1, 'Later epoch', '›'),
        ),
    ),
    h('p.meta', {}, summary),
    chart.draw(
      `${summary} The context reached ${tokens(peak)} tokens.`,
      tokens,
      chart.line('area', [[1, 0], ...stock, [calls, 0]]),
      curve && next && chart.mark(next, curve[next], next),
      chart.line(
        'baseline',
        points.map(([, baseline], at) => [at + 1, baseline]),
      ),
      chart.line('main', stock),
      h('circle.latest', { cx: chart.x(calls), cy: chart.y(last), r: 3 }),
      ahead > 0 &&
        chart.line('projection', [
          [calls, last],
          [calls + ahead, projected],
        ]),
      h('path.miss', { d: misses.map(([x, y]) => `M${chart.x(x) - 4} ${chart.y(y) - 4}l8 8m0 -8l-8 8`).join('') }),
    ),
    legend(['main', 'Context'], ['baseline', 'Baseline'], ahead > 0 && ['projection', 'Projected'], [
      'miss',
      'Cache miss',
    ]),
  );
}
