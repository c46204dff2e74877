// Looks for text on which masking or shell parsing is worse than linear: each piece repeated, alone or after another.
import { scoreOf } from '../support/secrets.mjs';
import { loadSource } from '../support/source.mjs';

const CHARS = 100_000;
/** Shorter times are mostly noise. */
const MEASURABLE_MS = 2;

const SECRET_PIECES = String.raw`a|A1|sk-|sk-ant-|ghp_|eyJaaaaaaaaa.|ya29.|SG.|-----BEGIN PRIVATE KEY-----|AAAAAAAAAAAAAAAA\n|://a:|@|curl |-u |mysql | -p|Bearer |token=|password: "|--key |a.| |\u001b[1|[REDACTED|password,|INSERT INTO a (password) VALUES (|cookie: |echo |=|/|(|key |-----END PRIVATE KEY-----|"`;
const SHELL_PIECES = String.raw`a |a/|../|cd a;|cd ..;|(|)|((|[[ |]] |$(|$(a) |a=$(a);|<(|${'`'}|$'|find -exec a + |"|'|\|#|<<a |a${'\n'}|> |>a |&&|git |-C a |git restore |cp |mv -t |sed -e |sed -i s/|set -o pipefail;|sh -c |sudo |apply_patch '|*** Add File: a${'\n'}`;

function msFor(run, text, tries = 3) {
  const times = Array.from({ length: tries }, () => {
    const began = performance.now();
    run(text);
    return performance.now() - began;
  });
  return Math.min(...times);
}

function slowest(pieces, run) {
  const results = pieces.flatMap((first) =>
    pieces.flatMap((next) =>
      [
        (chars) => first + next.repeat(chars / next.length),
        (chars) => (first + next).repeat(chars / (first + next).length),
      ].map((textOf) => ({ textOf, ms: msFor(run, textOf(CHARS / 5), 1) })),
    ),
  );
  const worst = results
    .sort((a, b) => b.ms - a.ms)
    .slice(0, 20)
    .map(({ textOf }) => ({ start: textOf(40), tenth: msFor(run, textOf(CHARS)), ms: msFor(run, textOf(CHARS * 10)) }));
  const most = (measure) => worst.reduce((a, b) => (measure(b) > measure(a) ? b : a));
  const growthOf = ({ ms, tenth }) => ms / Math.max(tenth, MEASURABLE_MS);
  const [dearest, steepest] = [most(({ ms }) => ms), most(growthOf)];
  return `of ${results.length} texts, at most ${((dearest.ms * 1e5) / CHARS).toFixed(0)} ms a MB (${JSON.stringify(dearest.start)}) and ${growthOf(steepest).toFixed(1)} x a tenth (${JSON.stringify(steepest.start)})`;
}

export const textWorkloads = {
  async 'text-corpus'() {
    const { secrets, leaks, innocent, alarms } = scoreOf((await loadSource('text/redact.ts')).redact, 20);
    return `${leaks.length} of ${secrets} secrets leak, and ${alarms.length} of ${innocent} innocent lines are masked`;
  },
  'text-masking': async () => slowest(SECRET_PIECES.split('|'), (await loadSource('text/redact.ts')).redact),
  async 'text-shell'() {
    const { parseCall, shellFiles } = await loadSource('work/shell/files.ts', 'work/shell/parser.ts');
    let count = 0;
    // A line that was parsed in the same folder is remembered.
    const findFiles = (command) => shellFiles(parseCall({ command }, `/home/dev/shop-${count++}`), false);
    return slowest(SHELL_PIECES.split('|'), findFiles);
  },
};
