// The words before a verdict such as "pass": which checks they name.
import type { CheckKind } from '../checks/tools/tool.ts';
import * as words from './words.ts';

export const SEPARATOR = /,? (?:and|und|et|y|и|&|\+|\/|plus) |[,，、|]|(?<=[a-z])[/+](?=[a-z]+(?:$|[ /+]))|[和与及]/;
/** Such an item is a clause of its own, as in "Added tests and the build passes". */
export const OWN_CLAUSE =
  /^(?:I |(?!focused|targeted|affected|related|scoped|updated \w+ )\w{3,}ed |wrote |made |kept |no )|\b(?:to|of|for|with|from|about)\b/i;
const LONGEST_LINK = 130;
const MOST_WORDS = 5;
/** These say nothing of which run is meant. */
const PLAIN_WORDS = new Set(
  `all the both every and our its this that these those now still also full whole entire complete existing local remaining other done
   run runs for with plus test tests suite suites spec specs file files case cases check checks lint lints linter linters linting build builds
   type types typecheck typechecks typechecking format formatting alle tous les todos todas las los os die pruebas testes`.split(
    /\s+/,
  ),
);

export interface Subject {
  /** `all` stands for whichever checks have just run. */
  kind: CheckKind;
  /** The words that may say which run is meant. */
  qualifiers: string[];
  count?: number;
  /** It speaks of one test, of all tests, or of the whole suite. */
  extent?: 'one' | 'every' | 'whole';
}

export function readSubject(item: string): Subject | undefined {
  const bare = withoutAsides(item);
  const forms = [bare, bare.replace(/ (?:in|for|on|at|across|under|of|covering|against) (?:\S+ ){0,4}\S+$/, '')];
  const kind = forms.map((form) => words.SUBJECTS.find(([, noun]) => noun.test(form))?.[0]).find(Boolean);
  if (!kind) return undefined;
  const near = bare
    .split(/\s+/)
    .slice(-MOST_WORDS - 1)
    .join(' ')
    .replace(/^.*\b(?:that|so|confirmed|verified)\b/i, '');
  const qualifiers = (near.toLowerCase().match(/[a-z][a-z\d_]+/g) ?? []).filter((word) => !PLAIN_WORDS.has(word));
  return { kind, qualifiers, count: countIn(near), extent: readExtent(near) };
}

function readExtent(text: string): Subject['extent'] {
  if (words.WHOLE.test(text)) return 'whole';
  if (words.EVERY.test(text)) return 'every';
  return words.ONE.test(text) ? 'one' : undefined;
}

/** Parts the words before a verdict into its subjects, and what only links them to it. */
export function splitOffLinks(before: string): { subjects: string; links: string } {
  let end = before.length;
  for (let link; (link = words.LINKING.exec(before.slice(Math.max(0, end - LONGEST_LINK), end))?.[0]);)
    end -= link.length;
  return { subjects: before.slice(0, end), links: before.slice(end) };
}

/** The items of a list that share the verdict after it. `⟦` begins a command. */
export function itemsSharingVerdict(subjects: string, isOfAll: boolean): string[] {
  const items = subjects.split(SEPARATOR).map((item) => item.trim());
  const sharing: string[] = [];
  for (const [at, whole] of items.toReversed().entries()) {
    const item = whole.includes('⟦') ? whole : whole.replace(/^.*(?:: | [—–-] )/, '');
    const bare = withoutAsides(item);
    const length = bare.split(' ').length;
    const isOwnClause = at > 0 && !bare.endsWith('⟧') && (OWN_CLAUSE.test(bare) || length > MOST_WORDS);
    const hasOwnVerdict = isFailure(bare.split(' ').slice(-3).join(' ')) || bare.search(words.SUCCESS) >= 0;
    // The last item may be a check that we do not know, as in "Lint and schema generation passed".
    const isNoCheck =
      at === 0 && !isOfAll && !readSubject(item) && !item.includes('⟦') && (length > MOST_WORDS || length < 2);
    if (isOwnClause || hasOwnVerdict || isNoCheck) break;
    sharing.unshift(item);
    if (item !== whole) break;
  }
  return sharing;
}

export function isFailure(text: string): boolean {
  return words.FAILURE.test(text.replace(words.NO_FAILURE, ''));
}

export function countIn(text: string): number | undefined {
  const digits = /(?<![\w.#/⟦-])\d[\d,]*(?![\w⟧-]|\.\d)/.exec(text)?.[0];
  return digits === undefined ? undefined : Number(digits.replaceAll(',', ''));
}

function withoutAsides(item: string): string {
  return item.replace(/\s*\([^()]*\)?/g, '').trim();
}
