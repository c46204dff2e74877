// The U-curve: how much more a call costs in the long run, for each length at which one might restart.
import { BR_AMBER, BR_RED, penaltyAt, positionOf } from '../../../../features/cost/model/formulas.ts';
import type { Cost } from '../../../../features/cost/types.ts';
import type { CostView } from '../../types.ts';
import { Chart, legend, type Point } from './chart.ts';
import { h, type Child } from '../dom.ts';

const SAMPLES = 240;
const TITLE = 'When is a restart cheapest?';

type Curve = NonNullable<ReturnType<typeof curveOf>>;

/** The landmarks are in calls, at the pace of this epoch so far. */
export function curveOf({ reading, epoch: { calls } }: Cost) {
  if (!reading?.mf || reading.br === null) return undefined;
  const { mf, u, br, lamp } = reading;
  const best = calls / u;
  const amber = positionOf(BR_AMBER, mf);
  const premiumAt = (length: number) => mf * (penaltyAt(length / best) ?? Infinity);
  return {
    calls,
    br,
    lamp,
    premiumAt,
    green: best / amber,
    best,
    amber: best * amber,
    red: best * positionOf(BR_RED, mf),
  };
}

export function curveCard({ cost, whatIf }: CostView, width: number): Element {
  const present = curveOf(cost);
  const trial = whatIf ? curveOf(whatIf) : undefined;
  const shown = trial ?? present;
  if (!present || !shown)
    return h(
      'section.card.curve',
      {},
      h('h3', {}, TITLE),
      h('div.chart', {}, h('p.empty', {}, 'The curve needs a few more calls.')),
    );

  const maxX = 1.08 * Math.max(shown.red, present.red, shown.calls);
  const maxY = 1.15 * Math.max(0.35, ...[present, shown].map(({ calls, best, br }) => (calls > best ? br : 0)));
  const chart = new Chart(width, maxX, maxY);
  const pointsOf = ({ premiumAt }: Curve) =>
    Array.from({ length: SAMPLES }, (_, at) => maxX * ((at + 1) / SAMPLES) ** 2)
      .map((length): Point => [length, premiumAt(length)])
      .filter(([, premium]) => premium <= maxY);
  const summary = `Restarting about every ${Math.round(shown.best)} calls costs least. This epoch is at ${shown.calls}.`;
  return h(
    'section.card.curve',
    {},
    h('h3', {}, TITLE),
    h(
      'p.meta',
      {},
      trial ? `What if: about every ${Math.round(trial.best)} calls, instead of ${Math.round(present.best)}.` : summary,
    ),
    chart.draw(
      summary,
      (premium) => `+${Math.round(premium * 100)}%`,
      h('rect.cheap', {
        x: chart.x(shown.green),
        width: chart.x(shown.amber) - chart.x(shown.green),
        y: chart.top,
        height: chart.bottom - chart.top,
      }),
      chart.mark('green', shown.green, 'green', chart.x(shown.best) - chart.x(shown.green) < 36),
      chart.mark('best', shown.best, 'best'),
      chart.mark('amber', shown.amber, 'amber'),
      chart.mark('red', shown.red, 'red'),
      trial && chart.line('ghost', pointsOf(present)),
      chart.line(trial ? 'what-if' : 'main', pointsOf(shown)),
      point(chart, shown),
    ),
    legend(
      trial ? ['what-if', 'What if'] : ['main', 'Extra cost, by calls between restarts'],
      trial ? ['ghost', 'As it is'] : false,
    ),
  );
}

function point(chart: Chart, { calls, br, lamp, red }: Curve): Child {
  const [x, y] = [chart.x(calls), chart.y(br)];
  // A young epoch lies far up the left arm, above the chart.
  if (y === chart.top)
    return h(
      'g.now',
      {},
      h('path', { d: `M${x} ${y + 8}l6 11h-12z` }),
      h('text', { x: x + 10, y: y + 19 }, 'now, off the scale'),
    );
  const isNearTop = y < chart.top + 24;
  const place = isNearTop ? { x: x + (calls > red ? -26 : 24), y: y + 5 } : { x, y: y - 12 };
  return h(
    `g.now.${lamp}`,
    {},
    h('circle', { cx: x, cy: y, r: 6 }),
    h('text', { ...place, 'text-anchor': 'middle' }, 'now'),
  );
}
