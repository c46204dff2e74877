// What a sentence says of checks: which of them it reports as passing.
import { findRuns, type Run } from '../checks/runs.ts';
import type { Invocation } from '../shell/invocation.ts';
import { parseCall } from '../shell/parser.ts';
import { rewordChecks } from './rewordings.ts';
import type { Sentence } from './sentences.ts';
import {
  countIn,
  isFailure,
  itemsSharingVerdict,
  OWN_CLAUSE,
  readSubject,
  SEPARATOR,
  splitOffLinks,
  type Subject,
} from './subjects.ts';
import * as words from './words.ts';

/** Stands for a command in backticks, by its number. */
const COMMAND = /⟦(\d+)⟧/g;
const BEFORE_CLAUSE = /^.*(?:[;；]|(?<![Aa]ll )\bbut\b|\w [—–] (?=\w+ \w+ \w))/s;
const MOST_VERDICTS = 8;
const WHAT_BUILDS = /^$|\b(?:everything|code|project|site|app|package|crate|workspace)$/i;
const TICK = /[✅✓✔]/;
const PASSES_WHAT =
  /\b(?:pass(?:es|ed)?|successfully (?:re-?)?ran) (?=⟦|(?:all |the |both |every )?(?:\w+ ){0,2}(?:tests|suite|lint\w*|\w+lint|type-?check\w*|checks|gates)\b(?! (?:data|config|flag|option|file|name)))/gi;
const SCORE = /(?<![\w./])(\d[\d,]*)(?: ?\/ ?\1(?: tests?)? (?:pass(?:ed|ing)?|green)| passed)\b/i;
/** As in "I added tests, and they pass". */
const BY_PRONOUN =
  /\b(?:tests?|suite|specs)\b.*(?:\band|,|;|—) (?:they|it|all|both|which)(?: (?:all|both|now|still|are|is))* (?:pass(?:es|ed|ing)?|green)\b(?! (?:the|an?|it|through)\b)/i;
const PART_SCORE = /(?<![\w./])(\d+)(?: (?:out )?of (?:the )?|\/)(\d+)(?: \w+){0,2} $/;
const NONE_FOUND =
  /\b(?:no|0|zero) (\w*lint(?:ing|er)?|clippy|ruff|vet|mypy|type|typescript|tsc|build|compil\w+|test) (?:errors|issues|failures|warnings)\b/gi;
/** A reply does not say where its commands ran, so their paths are read from here. */
const NOWHERE = '/nowhere';

export interface CheckStatement extends Subject {
  /** The command that it names, and the check that that is, if it is one. */
  named?: { invocation: Invocation; run?: Run };
  /** It only lists the check as done, with no word of a verdict. */
  isImplied?: boolean;
}

/** One for each subject or named command. */
export function checkStatements(sentence: Sentence): CheckStatement[] {
  const reader = new StatementReader(sentence);
  const all = [
    ...reader.withVerdicts(),
    ...reader.asObjects(),
    ...reader.withNoneFound(),
    ...reader.listed(sentence.lead),
  ];
  if (all.length === 0) return reader.byAnchors();
  const identify = ({ named, kind, qualifiers }: CheckStatement) => named ?? `${kind} ${qualifiers}`;
  // In "Lint: `make lint` passes", the word only labels the command.
  const isLabel = ({ named, kind, qualifiers }: CheckStatement) =>
    !named &&
    qualifiers.length === 0 &&
    all.some((other) => other.named?.run && (other.kind === kind || kind === 'all'));
  return all.filter(
    (each, at) => !isLabel(each) && all.findIndex((other) => identify(other) === identify(each)) === at,
  );
}

class StatementReader {
  private readonly commands: NonNullable<CheckStatement['named']>[][] = [];
  /** The sentence with a mark for each command, and without what it quotes. */
  private readonly text: string;

  constructor({ text, isCode }: Sentence) {
    const marked = (isCode ? `\`${text.replace(/^\$ /, '')}\`` : text)
      .replace(/`([^`]+)`/g, (_, code: string) => this.mark(code))
      .replace(/"[^"]*"|“[^”]*”/g, '_');
    this.text = rewordChecks(marked);
  }

  /** As in "The tests and `make lint` pass". */
  withVerdicts(): CheckStatement[] {
    const verdicts = [...this.text.matchAll(words.SUCCESS)].slice(0, MOST_VERDICTS);
    return verdicts.flatMap(({ 0: verdict, index }) => this.aroundVerdict(verdict, index));
  }

  /** As in "The change passes `make lint` and all tests". */
  asObjects(): CheckStatement[] {
    return [...this.text.matchAll(PASSES_WHAT)].flatMap(({ 0: verb, index }) => {
      const before = this.text.slice(0, index).replace(BEFORE_CLAUSE, '');
      if (words.HEDGE.test(before) || isFailure(before.slice(-30)) || /\b(?:to|an?) $/.test(before)) return [];
      const objects = this.text
        .slice(index + verb.length)
        .replace(/(?:[.;:(—–]| (?:with|before|after|on|in|to) ).*/s, '');
      return words.ANY_CHECK.test(objects) ? [{ kind: 'all', qualifiers: [] }] : this.following(objects);
    });
  }

  /** Where the grammar is not one that we know: a score such as "52/52 green", or a command and a word of success. */
  byAnchors(): CheckStatement[] {
    const { text } = this;
    if (isFailure(text) || words.HEDGE.test(text) || words.YET_TO_DO.test(text) || /\bbut\b/.test(text)) return [];
    const count = countIn(SCORE.exec(text)?.[1] ?? '');
    if (count !== undefined) return [{ kind: 'tests', qualifiers: [], count, isImplied: true }];
    if (BY_PRONOUN.test(text)) return [{ kind: 'tests', qualifiers: ['added'], isImplied: true }];
    const saysPassed = text.search(words.SUCCESS) >= 0 && !words.A_PASS.test(text.replace(/pass\b.*/s, ''));
    return saysPassed && text.includes('⟦')
      ? this.read(text).flatMap((each) => (each.named?.run ? { ...each, isImplied: true } : []))
      : [];
  }

  /** As in "There are no lint errors". */
  withNoneFound(): CheckStatement[] {
    const nouns = words.HEDGE.test(this.text) ? [] : [...this.text.matchAll(NONE_FOUND)];
    return nouns.flatMap(([, noun = '']) =>
      this.read(noun.replace(/^type.*/i, 'types').replace(/^compil.*/i, 'build')),
    );
  }

  /** As in "Verified with `make test`", or in a list under "Verification:". */
  listed(lead: string | undefined): CheckStatement[] {
    const opening = /^[^⟦]{0,60}/.exec(this.text)?.[0] ?? '';
    const isListed = lead !== undefined || (words.VERIFIED.test(opening) && !words.YET_TO_DO.test(opening));
    const saysPassed = /pass|green|succe/i.test(lead ?? '');
    if (!isListed || isFailure(this.text) || words.HEDGE.test(this.text) || !(saysPassed || this.commands.length > 0))
      return [];
    const all = [...this.read(this.text.replace(/\.$/, '')), ...this.besideCommands()];
    return all.map((each) => ({ ...each, isImplied: !saysPassed }));
  }

  /** As in "Verified with `make lint` and the e2e tests". The sentence must not read as backed by its commands alone. */
  private besideCommands(): CheckStatement[] {
    if (this.commands.length === 0) return [];
    const list = this.text.replace(/^[^⟦,]{0,60}?\b(?:with|by|via|using|ran)\b/i, '');
    return this.following(list).filter(({ named }) => !named);
  }

  private aroundVerdict(verdict: string, index: number): CheckStatement[] {
    const before = this.text.slice(0, index).replace(BEFORE_CLAUSE, '');
    const after = this.text.slice(index + verdict.length);
    const { subjects, links } = splitOffLinks(before);
    if (!isVerdict(verdict, before, links, after)) return [];
    if (/^(?:compile|builds)/i.test(verdict))
      return verdict.endsWith('s') && WHAT_BUILDS.test(subjects) ? this.read('build') : [];
    if (links.includes('⟦')) return this.read(links);
    const count = countIn(links) ?? countIn(/^\s*\(?\d[\d,/]*/.exec(after)?.[0] ?? '');
    const found = itemsSharingVerdict(subjects, /\b(?:all|both)\b/.test(links)).flatMap((item) => this.read(item));
    const last = found.pop();
    if (last) return [...found, { ...last, count: count ?? last.count }];
    if (!isAnyCheck(subjects)) return [];
    if (/^\s*:/.test(after) || TICK.test(verdict)) return this.following(after);
    if (!/pass|green|通[过過]/i.test(verdict)) return [];
    const isScore = /\w/.test(before) || after.includes('/');
    return this.withoutSubject(subjects + links, isScore ? count : undefined, index);
  }

  /** As in "✅ Tests", and "Validation passed: lint and unit tests". */
  private following(after: string): CheckStatement[] {
    const items =
      isFailure(after) || words.HEDGE.test(after)
        ? []
        : after.split(SEPARATOR).map((item) => item.replace(/^[\s:]+|[.\s]+$/g, ''));
    return items.flatMap((item) => (OWN_CLAUSE.test(item) && !item.includes('⟦') ? [] : this.read(item)));
  }

  /** As in "52/52 green", "All checks pass", and "…; both passed". */
  private withoutSubject(before: string, count: number | undefined, index: number): CheckStatement[] {
    const earlier = /^\W*(?:both|all)\W*$/i.test(before)
      ? this.read(this.text.slice(0, index).match(COMMAND)?.join() ?? '')
      : [];
    if (earlier.length > 0) return earlier;
    if (count !== undefined) return [{ kind: 'tests', qualifiers: [], count }];
    // The checks of a pull request run elsewhere.
    if (/\bPR\b|pull request|\bmerged\b/.test(this.text)) return [];
    const subject = before.replace(/\b(?:still|now|already|also|they|was|were|are|has|have|again)\b|[—–→]/gi, '');
    return /[a-z]{3}|[^\0-ÿ]/i.test(subject) ? [{ kind: 'all', qualifiers: [] }] : [];
  }

  private read(item: string): CheckStatement[] {
    const commands = [...item.matchAll(COMMAND)].flatMap(([, number]) => this.commands[Number(number)] ?? []);
    if (commands.length > 0)
      return commands.map((named) => ({ kind: named.run?.kind ?? 'all', qualifiers: [], named }));
    return [readSubject(item) ?? []].flat();
  }

  /** A single word such as `tsc` stays a word. */
  private mark(code: string): string {
    if (/^[= ]*\d+ passed\b/.test(code)) return code;
    const isWord = !/\s/.test(code) && (readSubject(code) !== undefined || !/^\.\/|\.sh$/.test(code));
    const invocations = isWord || !/^[\w./]/.test(code) ? [] : parseCall({ command: code, syntax: 'posix' }, NOWHERE);
    const { runs } = findRuns(invocations);
    const named = invocations.flatMap((invocation, at) =>
      invocation.program === 'cd' || invocations[at - 1]?.joint === '|'
        ? []
        : { invocation, run: runs.find((run) => run.invocation === invocation) },
    );
    if (named.length > 0) return `⟦${this.commands.push(named) - 1}⟧`;
    return code.replace(/[^\w./-]+/g, '_').replace(/^(?:pass|ok|clean|fail)\w*$/i, '_');
  }
}

/** The subject, without a label before it, is empty or one such as "everything". */
function isAnyCheck(subjects: string): boolean {
  const subject = subjects.replace(/^.*[:,—–] /, '').replace(/ (?:builds|compiles) and$/, '');
  return words.ANY_CHECK.test(subject.replace(/^\W+$/, ''));
}

/** Whether a word of success, with these words around it, reports a check's result. */
function isVerdict(word: string, before: string, links: string, after: string): boolean {
  if (words.HEDGE.test(before) || words.HEDGE_AFTER.test(after) || isFailure(links)) return false;
  const [, passed, total] = PART_SCORE.exec(before) ?? [];
  if (Number(passed) < Number(total)) return false;
  if (word === 'pass') return !words.A_PASS.test(before);
  if (/^ok$/i.test(word)) return /[:|→—–=-]/.test(links);
  if (!TICK.test(word)) return true;
  // A tick also marks what was written, or found to be there.
  const isRemark = /\w/.test(before) ? /^\s*(?!ok\b|all\b)[a-z]/i.test(after) : /^\s*\w+ed\b/i.test(after);
  return !isRemark && !/\btests? (?:cases )?for\b|\bhas\b/i.test(before);
}
