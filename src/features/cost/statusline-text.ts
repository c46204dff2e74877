import { redact } from '../../text/redact.ts';
import { oneLine } from '../../text/safe.ts';
import { plural } from '../../text/words.ts';
import { briefQuota } from './quota-text.ts';
import type { statusOf } from './statusline.ts';
import type { Advice } from './types.ts';
import { dollars, LAMPS, tokens } from './words.ts';

const MAX_NAMES = 2;

type Facts = ReturnType<typeof statusOf>;

export function statusLine(facts: Facts): string {
  return oneLine(textOf(facts));
}

function textOf({ cost, problem, waiting, quota }: Facts): string {
  const others = waiting.length > 0 && waitingText(waiting);
  if (!cost) return [`○ --% ${problem ?? 'measuring'}`, briefQuota(quota), others].filter(Boolean).join(' · ');
  const { reading, advice, reminder } = cost;
  // Before the best length the premium is that of restarting too early, which nobody is paying.
  const premium = reading.br === null ? '--' : `+${reading.u < 1 ? 0 : Math.min(99, Math.floor(reading.br * 100))}`;
  return [
    `${LAMPS[reading.lamp]} ${premium}%`,
    `${tokens(cost.tokens)}${advice.nextCallUsd === null ? '' : `, ${dollars(advice.nextCallUsd)} a call`}`,
    verdictText(advice, reading.lamp === 'amber' || reading.lamp === 'red', reminder !== undefined),
    reminder && `reminder ${reminder.lap}`,
    advice.cache === 'cold' && 'cache cold',
    briefQuota(quota),
    others,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Nothing while the lamp and the verdict agree that all is well. */
function verdictText({ restart, reason, paybackCalls }: Advice, isAlarmed: boolean, isReminding: boolean): string {
  const why = isAlarmed || reason === 'cache-cold' ? '' : 'rent ran ahead of the lamp: ';
  if (restart) return `${why}restart pays back in ${plural(paybackCalls ?? 0, 'call')}`;
  if (!isAlarmed && !isReminding) return '';
  return reason === 'small-saving' ? 'restart saves little' : 'restart not due yet';
}

function waitingText(names: string[]): string {
  const shown = names.slice(0, MAX_NAMES).map((name) => redact(name).text.slice(0, 30));
  return `waiting on you: ${shown.join(', ')}${names.length > MAX_NAMES ? ` +${names.length - MAX_NAMES}` : ''}`;
}
