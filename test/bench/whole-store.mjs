// The commands that cross a store.
import { NEEDLE } from './stores.mjs';
import { ccusageDaily, ripgrep, runOurs, start } from './timing.mjs';
import { workload } from './workload.mjs';

const searchOf = (...words) => ({ args: ['search', ...words, '--all-projects'], cold: true });
const plainSearch = (home) => () => runOurs(home, { ...searchOf(NEEDLE), cold: false });

const WORKLOADS = {
  search: ({ home, usual }) => ({
    ...searchOf(NEEDLE),
    against: { ripgrep: ripgrep(NEEDLE, home.path) },
    answer: () => usual.id,
  }),
  'search-in-all': (store) => ({ ...WORKLOADS.search(store), ...searchOf(NEEDLE, '--in', 'all') }),
  'search-regex': ({ home, usual }) => ({
    ...searchOf(`${NEEDLE}\\s+\\w+ (is|was)`, '--regex'),
    against: { search: plainSearch(home) },
    answer: () => usual.id,
  }),
  'usage-first': ({ home }) => ({
    args: ['usage', '--json'],
    cold: true,
    against: { ccusage: ccusageDaily(home) },
    answer: () => 'spendUsd',
  }),
  'usage-again': (store) => ({ ...WORKLOADS['usage-first'](store), cold: false, grows: store.usual }),
  blame: ({ home, edited }) => ({
    args: ['blame', edited.file, '--cwd', edited.cwd, '--json'],
    against: { search: plainSearch(home) },
    answer: () => edited.id,
  }),
  recap: ({ usual }) => ({ args: ['recap', '--json'], grows: usual, against: { start }, answer: () => usual.id }),
};

/** A day's recap is not timed with sessions of 100 MB in that day, so it can have a store of its own. */
export const storeWorkloads = (storeOf, recapStoreOf = storeOf) =>
  Object.fromEntries(
    Object.entries(WORKLOADS).map(([name, describe]) => [
      name,
      workload(describe, name === 'recap' ? recapStoreOf : storeOf),
    ]),
  );
