import type { Cost } from '../../../../features/cost/types.ts';
import { dollars, dueMeaning } from '../../../../features/cost/words.ts';
import { plural } from '../../../../text/words.ts';
import { h } from '../dom.ts';

/** From this many reminders on, the bar is hot. */
const HOT_LAPS = 3;

export function rentCard({ advice, clocks, reading, reminders }: Cost): Element | false {
  if (!advice || !clocks || !reading) return false;
  const { dueShare, rentUsd, restartUsd, restart } = advice;
  const laps = Math.floor(clocks.wallet);
  const inMoney =
    rentUsd === null || restartUsd === null ? '' : `${dollars(rentUsd)} paid; a restart costs ${dollars(restartUsd)}. `;
  const wall = Math.max(0, reading.L - reading.B) / (reading.R * reading.B);
  const showing = reminders.findLast((reminder) => reminder.showing);
  return h(
    'section.card.rent',
    {},
    h('h3', {}, 'Rent paid in this epoch'),
    showing &&
      h('p.banner', {}, `Reminder ${showing.lap}${restart ? ': restart or compact at the next natural break' : ''}.`),
    bar('With the next call, against a restart', dueShare, inMoney + dueMeaning(advice), restart),
    bar(
      'Towards the next rebuild',
      clocks.cycle % 1,
      `It has paid for ${plural(Math.floor(clocks.cycle), 'rebuild')} of the baseline.`,
    ),
    bar(
      'Towards the next reminder',
      clocks.wallet % 1,
      `${plural(laps, 'reminder')} so far.`,
      restart && laps >= HOT_LAPS,
    ),
    bar('One call, against a rebuild', wall, 'At 100%, a restart pays back in one call.', restart && wall >= 1),
  );
}

function bar(label: string, share: number, note: string, isHot = false): Element {
  return h(
    `div.bar.${isHot ? 'hot' : ''}`,
    {},
    h('p', {}, label, h('strong', {}, share >= 2 ? `${share.toFixed(1)} times` : `${Math.floor(share * 100)}%`)),
    h('progress', { value: Math.min(1, share), max: 1, 'aria-label': label }),
    h('p.meta', {}, note),
  );
}
