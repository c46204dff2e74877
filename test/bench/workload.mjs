// Times a command against yardsticks in the same run, so that the ratios hold on a noisy machine.
import { median } from './statistics.mjs';
import { mainStore } from './stores.mjs';
import { runOurs, start } from './timing.mjs';

const RUNS = Number(process.env.RUNS ?? 15);

/** `grows` gains a turn before each run. */
export const workload =
  (describe, storeOf = mainStore) =>
  () => {
    const store = storeOf();
    const { grows, answer, against = { start }, ...how } = describe(store);
    const once = (memory) => {
      grows?.turn({ steps: 3 });
      return runOurs(store.home, { ...how, answer: answer?.(), memory });
    };
    const round = () => [once().ms, ...Object.values(against).map((yardstick) => yardstick().ms)];
    const rounds = Array.from({ length: RUNS + 1 }, round).slice(1);
    const ratios = Object.keys(against).map(
      (name, at) => `${median(rounds.map(([ours, ...others]) => ours / others[at])).toFixed(2)} x ${name}`,
    );
    return [
      `${median(rounds.map(([ms]) => ms)).toFixed(0)} ms`,
      ...ratios,
      `${once(true).megabytes.toFixed(0)} MB`,
    ].join(', ');
  };
