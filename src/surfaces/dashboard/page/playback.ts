import type { Playback } from '../types.ts';
import { post } from './api.ts';
import { select } from './controls.ts';
import { h } from './dom.ts';
import { refresh } from './store.ts';

const SPEEDS = [1, 5, 20, 100, 500];

/** The slider stays where the user put it until the server has caught up. */
const HELD_MS = 700;
let sought = { step: 0, at: 0 };

export function playbackBar({ step, steps, speed, playing }: Playback, now: number): Element {
  const set = (change: Partial<Playback>) => post('playback', change).then(refresh, refresh);
  const seek = (wanted: number) => {
    sought = { step: wanted, at: Date.now() };
    return set({ step: wanted });
  };
  const playLabel = step === steps ? 'Again' : 'Play';
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
  return h(
    'div.playback',
    { role: 'group', 'aria-label': 'Playback' },
    h('button.play', { onclick: () => set({ playing: !playing }) }, playing ? 'Pause' : playLabel),
    h('input', {
      type: 'range',
      min: 1,
      max: steps,
      value: Date.now() - sought.at < HELD_MS ? sought.step : step,
      'aria-label': 'Seek',
      oninput: ({ currentTarget }) => seek(Number(currentTarget.value)),
    }),
    h('span.place', {}, `${step} / ${steps}`, h('time', {}, ` · ${new Date(now).toLocaleTimeString()}`)),
    select(
      'Speed',
      speeds.map((each) => [String(each), `${each}×`]),
      String(speed),
      (value) => set({ speed: Number(value) }),
    ),
  );
}
