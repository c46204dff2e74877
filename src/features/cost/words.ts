// How cost is worded, in the terminal and in the dashboard alike.
import { plural } from '../../text/words.ts';
import type { CostReading } from './model/curve.ts';
import type { Advice } from './types.ts';

/** The shapes differ too, so that colour is never the only signal. */
export const LAMPS = { white: '○ young', green: '● green', amber: '▲ amber', red: '■ red' };

export function dollars(amount: number): string {
  return `$${amount.toFixed(amount < 0.1 ? 3 : 2)}`;
}

export function tokens(count: number): string {
  if (count >= 999_500) return `${(count / 1e6).toFixed(1)}M`;
  return count >= 1000 ? `${Math.round(count / 1000)}k` : String(Math.round(count));
}

export function adviceWords({ restart, paybackCalls, restartUsd, cache }: Advice): [verdict: string, payback: string] {
  const price =
    restartUsd === null
      ? ''
      : ` costs about ${dollars(restartUsd)}${cache === 'cold' ? ' extra, as the cache is cold either way,' : ''} and`;
  return [
    restart ? 'Start afresh at the next natural break.' : 'Carry on.',
    paybackCalls === null
      ? 'A restart would drop nothing.'
      : `A restart${price} pays back in ${plural(paybackCalls, 'call')}${restart ? ', if that much work is left' : ''}.`,
  ];
}

export function lampMeaning({ u, br, lamp }: CostReading, calls: number): string {
  if (br === null) return 'too few calls to judge';
  const place = `after ${plural(calls, 'call')}, ${u.toFixed(1)} times the best length`;
  if (lamp === 'green') return `${place}. Restarting at about this length costs within 10% of the least`;
  return u < 1 ? place : `${place}. Sessions this long cost ${Math.floor(br * 100)}% more than they need to`;
}
