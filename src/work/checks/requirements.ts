// The checks that a request or a plan says to run. A command that it only mentions, or that was pasted in a log, is none.
import { isGoAhead } from '../../sessions/requests.ts';
import type { Account } from '../account.ts';
import { parseCall } from '../shell/parser.ts';
import { CHECKING_SECTION, HEADING, MAX_LINE_CHARS, ORDER } from './plan-text.ts';
import { findRuns, type Run } from './runs.ts';
import type { StandingChecks } from './standing.ts';
import type { CheckKind } from './tools/tool.ts';

const MAX_CHARS = 100_000;
const MOST_REQUIRED = 20;
const MOST_KEPT = 200;
const NO_ORDER =
  /\b(?:not|never|no need|without|instead|avoid|skip|if|optional\w*|manual\w*|e\.g|or|when|fails?|failing|in CI)\b|n['’]t\b|[<…]|\.\.\.`(?<!\/\.\.\.`)/i;
const MAX_REQUEST_CHARS = 2000;
const ORDER_IN_WORDS =
  /(?:^|[;:,] |\b(?:and|then|please) )(?:run|re-?run|make sure|ensure) (?:that |all |the |npm (?:run )?|make )*(tests?|test suite|pytest|lint(?:er)?|eslint|ruff|mypy|tsc|type[ -]?check(?:er)?|build|(?:it|everything|project|code|app) (?:still )?(?:builds|compiles))(?=$|[.,;]| (?:pass|succeeds|before|after|and|again|too))/i;
const KIND_NAMES: [CheckKind, RegExp][] = [
  ['tests', /test/i],
  ['lint', /lint|ruff/i],
  ['types', /mypy|tsc|type/i],
  ['build', /build|compile/i],
];
const KIND_WORDS: Record<string, string> = {
  tests: 'the tests',
  lint: 'the linter',
  types: 'the type checker',
  build: 'the build',
};
/** In many languages, to test or to check types is to compile. */
const BUILDING_KINDS: CheckKind[] = ['build', 'types', 'tests'];

type Source = 'request' | 'plan';

/** Keeps an account's `required` and `offered`. */
export class Requirements {
  private readonly account: Account;
  private readonly checks: StandingChecks;
  private readonly cwd: string | undefined;

  constructor(account: Account, checks: StandingChecks, cwd: string | undefined) {
    this.account = account;
    this.checks = checks;
    this.cwd = cwd;
  }

  /** A plan takes the place of the plan before it. */
  add(text: string, source: Source): void {
    const added = this.read(text, source);
    const kept = this.account.required.filter(
      (each) => !(source === 'plan' && each.source === source) && !added.some(({ key }) => key === each.key),
    );
    this.account.required = [...kept, ...added].slice(-MOST_KEPT);
  }

  /** A plan that the agent proposes binds it only if the next prompt agrees. */
  offer(plan: string): void {
    this.account.offered = this.read(plan, 'plan');
  }

  settleOffer(prompt: string): void {
    const { account } = this;
    if (account.offered && isGoAhead(prompt)) account.required = account.offered;
    account.offered = undefined;
  }

  private read(text: string, source: Source): Account['required'] {
    const { turns: turn, now: at } = this.account;
    const runs = requiredRuns(text, this.cwd).map((run) => {
      const { key, words, scope, tool } = this.checks.identify(run);
      return { key, words, run: { scope, tool }, kinds: run.kind ? [run.kind] : [] };
    });
    const kinds = requiredKinds(text).map((kind) => ({
      key: kind,
      words: KIND_WORDS[kind] ?? kind,
      kinds: kind === 'build' ? BUILDING_KINDS : [kind],
    }));
    const all = [...runs, ...kinds].map((each) => ({ ...each, turn, at, source }));
    return [...new Map(all.map((each) => [each.key, each])).values()];
  }
}

function requiredRuns(text: string, folder: string | undefined): Run[] {
  if (!text.includes('`')) return [];
  const commands: string[] = [];
  let [isInSection, isInCode] = [false, false];
  for (const line of text.slice(0, MAX_CHARS).split('\n')) {
    if (/^\s*```/.test(line)) isInCode = !isInCode;
    else if (!isInCode && HEADING.test(line)) isInSection = CHECKING_SECTION.test(line);
    else if (line.length > MAX_LINE_CHARS || NO_ORDER.test(line.replace(/`[^`<…]*`/g, '``'))) continue;
    else if (isInCode && isInSection) commands.push(line.replace(/^\s*\$ /, ''));
    else if (!isInCode && (isInSection || ORDER.test(line)))
      commands.push(...(line.match(/`[^`]+`/g) ?? []).map((code) => code.slice(1, -1)));
  }
  return commands
    .slice(0, 10 * MOST_REQUIRED)
    .flatMap((command) => findRuns(parseCall({ command, syntax: 'posix' }, folder)).runs)
    .filter(({ kind, invocation }) => kind && (invocation.args.length > 0 || !invocation.script))
    .slice(0, MOST_REQUIRED);
}

/** The kinds of check that a short request says to run, in words and not by a command. */
function requiredKinds(text: string): CheckKind[] {
  const sentences = text.length > MAX_REQUEST_CHARS || !/run|sure/i.test(text) ? [] : text.split(/[.!?]\s+|\n/);
  const orders = sentences
    .filter((sentence) => !NO_ORDER.test(sentence))
    .flatMap((sentence) => ORDER_IN_WORDS.exec(sentence)?.[1] ?? []);
  return orders.flatMap((name) => KIND_NAMES.find(([, pattern]) => pattern.test(name))?.[0] ?? []);
}
