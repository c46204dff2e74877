// The lines of a failed command's output that say why it failed.
import { detach } from '../../io/bytes/strings.ts';
import { keepEnds, splitOutput } from '../../text/output-lines.ts';

const END_CHARS = 20_000;
const LINE_CHARS = 300;
const MOST_LINES = 3;
/** Less its numbers and paths, a line must have this many words of its own. */
const TELLING_WORDS = 3;
const TELLS_OF_FAILURE =
  /\b(?:error|fatal|panic|exception|fail(?:ed|ure)?|cannot|can't|could not|unable to|not found|no such|denied|not permitted|refused|already (?:exists|in use)|undefined|not a |invalid|timed out|missing)\b|\w(?:Error|Exception)\b|\bE[A-Z]{4,}:/i;
/** What runners say of any failure, whatever its cause. */
const GENERAL_WORDS = new Set(
  `error errors err fail failed failure failures failing fatal pass passed passing skipped ignored measured filtered out total
   test tests suite suites file files task command script process job step run running exit exited code status with in of
   the a an and to for at on npm pnpm yarn make elifecycle lifecycle build setup result found problem problems warning warnings
   issue issues expected received assertionerror assert could not compile due previous lib bin ms s see above more details
   some one or non zero returned finished values be strictly equal deep err_assertion`.split(/\s+/),
);
/** A look at a file that is not there breaks nothing. */
const IS_OF_A_LOOK = /^(?:ls|cat|sed|rg|[ef]?grep|head|tail|find|nl|wc|stat): /;
/** Here the file's name is all that tells one failure from another. */
const LACKS_FILE = /no such file|cannot find (?:the )?(?:module|path|file)|ENOENT/i;
/** Advice that follows an error, and is the same for many. */
const IS_ADVICE = /^(?:for more info|note: |hint: |help: |see |run with |try |learn more)/i;
/** Source code and patches mention errors without being any. */
const IS_CODE = /^(?:[+-](?!--? )|\d+[:|\t→-]|\/\/|#|at |ok\b|[✓✔]|--- PASS|=== |return |if |func |\$ |> )|[{;,(]$/;

export interface TellingLine {
  /** Not masked. */
  line: string;
  /** The same for every occurrence of the failure. */
  key: string;
}

export function findTellingLines(output: string): TellingLine[] {
  const found = new Map<string, TellingLine>();
  for (const raw of splitOutput(keepEnds(output, END_CHARS))) {
    // A task runner puts its task's name before each line.
    const line = raw.replace(/^\[[\w:./-]{1,60}\] /, '').trim();
    if (
      line.length > LINE_CHARS ||
      !TELLS_OF_FAILURE.test(line) ||
      [IS_CODE, IS_ADVICE, IS_OF_A_LOOK].some((kind) => kind.test(line))
    )
      continue;
    const key = generalise(line);
    if (isTelling(key) && !found.has(key)) found.set(key, { line: detach(line), key: detach(key) });
    if (found.size === MOST_LINES) break;
  }
  return [...found.values()];
}

function generalise(line: string): string {
  return (LACKS_FILE.test(line) ? line.replace(/[^\s'"`(]*[\\/]/g, '') : line)
    .replace(/[^\s'"`(]*[\\/][^\s'"`)]*|[\w.-]+\.[a-z]{1,4}(?=[:(]\d)/g, '…')
    .replace(/\b(?=[a-f]*\d)[\da-f]{7,}\b|\d+(?:\.\d+)*/g, '0')
    .replace(/\s+/g, ' ');
}

/** A long name, such as a test's, tells as much as several words. */
function isTelling(key: string): boolean {
  const words = (key.toLowerCase().match(/\p{L}[\p{L}_]*/gu) ?? []).filter((word) => !GENERAL_WORDS.has(word));
  return words.length >= TELLING_WORDS || words.join('').length >= 12;
}
