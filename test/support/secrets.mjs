// The masking corpus. Its secrets are slots, filled here with made-up values, so that no scanner takes it for a leak.
import { readFileSync } from 'node:fs';
import { fixture } from './home.mjs';
import { seeded } from './random.mjs';

const [LOWER, DIGITS] = ['abcdefghijklmnopqrstuvwxyz', '0123456789'];
const ALNUM = LOWER + LOWER.toUpperCase() + DIGITS;
const ALPHABETS = {
  alnum: ALNUM,
  hex: `${DIGITS}abcdef`,
  base64: `${ALNUM}+/`,
  base64url: `${ALNUM}-_`,
  upper: LOWER.toUpperCase() + DIGITS,
  digits: DIGITS,
  password: `${ALNUM}!@#%^&*()-_+`,
};
const WORDS = ['otter', 'maple', 'heron', 'winter', 'copper', 'lantern', 'river'];
/** Fewer characters of a secret than this in a row are no leak. */
const TELLING_CHARS = 6;

function linesOf(name) {
  const lines = readFileSync(fixture('secrets', name), 'utf8').split('\n');
  return lines.filter(Boolean).map((line) => line.replaceAll('⏎', '\n'));
}

function valueOf(kind, length, below) {
  const pick = (choices) => choices[below(choices.length)];
  const run = (alphabet, count) => Array.from({ length: count }, () => pick(alphabet)).join('');
  if (kind === 'uuid') return [8, 4, 4, 4, 12].map((count) => run(ALPHABETS.hex, count)).join('-');
  if (kind !== 'human') return run(ALPHABETS[kind], length);
  return pick(WORDS).replace(/^./, (first) => first.toUpperCase()) + run(DIGITS, 2) + pick(WORDS);
}

/** Tries each setting with `fillings` different values. */
export function scoreOf(redact, fillings) {
  const below = seeded(1);
  const [settings, innocent] = [linesOf('secrets.txt'), linesOf('innocent.txt')];
  const leaks = settings.flatMap((setting) =>
    Array.from({ length: fillings }).flatMap(() => {
      const [slot, prefix, kind, length] = /«([^|]*)\|(\w+)\|(\d*)»/.exec(setting);
      const value = valueOf(kind, Number(length), below);
      const { text } = redact(setting.replace(slot, () => prefix + value));
      const pieces = Array.from(value.slice(TELLING_CHARS - 1), (_, at) => value.slice(at, at + TELLING_CHARS));
      return [value, ...pieces].some((piece) => text.includes(piece) && !setting.includes(piece))
        ? [{ setting, text }]
        : [];
    }),
  );
  const alarms = innocent.map(redact).flatMap(({ text, count }) => (count > 0 ? text : []));
  return { secrets: settings.length * fillings, leaks, innocent: innocent.length, alarms };
}
