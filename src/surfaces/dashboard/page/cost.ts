import { quotaLine } from '../../../features/cost/quota-text.ts';
import type { Advice, Cost } from '../../../features/cost/types.ts';
import {
  adviceWords,
  dollars,
  lampDifference,
  lampMeaning,
  LAMPS,
  spentWords,
  tokens,
} from '../../../features/cost/words.ts';
import { oneLine } from '../../../text/safe.ts';
import { age, plural } from '../../../text/words.ts';
import type { CostView } from '../types.ts';
import { bucketsCard } from './buckets.ts';
import { curveCard } from './curve.ts';
import { h, type Child } from './dom.ts';
import { glossary } from './glossary.ts';
import { historyCard } from './history.ts';
import { editPrice } from './prices.ts';
import { rentCard } from './rent.ts';
import { state, update } from './store.ts';

const NOTICE_MS = 6000;

export function costView(view: CostView, chartWidth: number): Element {
  const { cost } = view;
  return h(
    'div.cost',
    {},
    verdict(view),
    h('dl.figures', {}, figures(cost)),
    [...cost.notes, ...cost.quota.map((each) => quotaLine(each))].map((note) => h('p.meta', {}, oneLine(note))),
    cost.reading
      ? [curveCard(view, chartWidth), historyCard(view, chartWidth), bucketsCard(view), rentCard(cost)]
      : view.history.length > 0 && historyCard(view, chartWidth),
    glossary(),
  );
}

function verdict(view: CostView): Element {
  const { reading, advice, reason, epoch, model, hasEnded, reminders } = view.cost;
  const difference =
    advice &&
    reading &&
    lampDifference(
      advice,
      reading,
      reminders.some(({ showing }) => showing),
    );
  const [headline, detail] = advice
    ? adviceWords(advice, hasEnded)
    : ['Cannot tell.', `No reading, because ${reason}.`];
  return h(
    `section.card.verdict.${advice?.restart ? 'restart' : ''}`,
    {},
    h(
      'div',
      {},
      h('h3', {}, headline),
      h('p', {}, detail),
      reading &&
        h(
          'p.meta',
          {},
          h(`span.badge.${reading.lamp}`, {}, LAMPS[reading.lamp]),
          ` ${lampMeaning(reading, epoch.calls)}. ${difference ?? ''}`,
        ),
    ),
    h(
      'div.actions',
      {},
      h(
        advice?.restart ? 'button.primary' : 'button',
        { onclick: () => copy(view.handoffCommand) },
        'Copy handoff command',
      ),
      model &&
        h(
          'button',
          { onclick: () => editPrice(model, view.ownPrice) },
          view.ownPrice ? 'Edit your prices' : 'Edit prices',
        ),
    ),
  );
}

function figures(cost: Cost): Child {
  const { total, context, reading, advice, model } = cost;
  const figure = (label: string, value: string, note: string) =>
    h('div.card', {}, h('dt', {}, label), h('dd', {}, h('strong', {}, value), h('span.meta', {}, oneLine(note))));
  const [sum, parts] = spentWords(cost);
  return [
    total.usage.calls > 0 && figure('Spent', sum, `${plural(total.usage.calls, 'call')}, ${parts}`),
    context && reading && figure('Context', tokens(context.tokens), `${tokens(reading.B)} after a restart`),
    advice && [
      figure(
        'Next call',
        advice.nextCallUsd === null ? 'No price' : dollars(advice.nextCallUsd),
        model ?? 'Model unknown',
      ),
      figure('Cache', ...cacheWords(advice)),
    ],
  ];
}

function cacheWords({ cache, cacheColdAt }: Advice): [string, string] {
  if (cache === 'unknown') return ['Unknown', 'Taken to be warm'];
  if (cache === 'cold') return ['Cold', 'The next call writes it again'];
  return ['Warm', `Cold in ${age((Date.parse(cacheColdAt ?? '') - (state.overview?.now ?? 0)) / 1000)}`];
}

async function copy(command: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(command);
  } catch {
    return void prompt('Copy this command:', command);
  }
  update({ notice: 'Copied. Run it, clear the session, and ask the new one to load the handoff.' });
  setTimeout(() => update({ notice: '' }), NOTICE_MS);
}
