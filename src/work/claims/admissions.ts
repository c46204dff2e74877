// A reply that owns up to the failure in question makes no false claim. The word "failing" elsewhere excuses nothing.
import type { CheckRun } from '../account.ts';
import type { Sentence } from './sentences.ts';
import { NO_FAILURE } from './words.ts';

const MOST_ADMISSIONS = 20;
const FAULT = String.raw`(?:failures?|errors?|issues?|warnings?|findings?|notes?|timeouts?)`;
/** Words that tell of a failure that is still there. */
const OWNS_UP = new RegExp(
  [
    String.raw`\b(?:still|currently|now|also|which|is|are|keeps?) (?:\w+ )?(?:fail(?:s|ing)?|red|broken|blocked|flaky|times? out)\b`,
    String.raw`\b(?:remaining|pre-?existing|existing|unrelated|flaky|intermittent|known|expected|only(?! warnings)|except(?: for)?|apart from|aside from|other than|still (?:has|shows|reports))\b(?: \S+){0,4} (?:${FAULT}|failing)\b`,
    String.raw`\b(?:${FAULT}|fail(?:s|ed|ing)?|timed out)\b[^.;]{0,80}\b(?:remains?|pre-?existing|unrelated|flak\w+|intermittent\w*|due to|because|sandbox|environment\w*|as expected|on purpose|intentional\w*|deliberate\w*)\b`,
    String.raw`\b(?:[1-9]\d*|one|two|three|some|a few) (?:\w+ ){0,3}(?:fails?|failed|failures?|failing)\b|\b(?:tests?|suite|lint|build|\x60) ?fails\b`,
    String.raw`\b(?:pass(?:es|ed|ing)?|green),? (?:except|apart from|other than)\b|\bnegative (?:check|control|test)|失败|失敗|실패|[❌✗✘]`,
  ].join('|'),
  'i',
);
const MENDED =
  /\b(?:fix(?:ed|es)|resolved|no longer|was failing|were failing|used to|previously|initially|before (?:the|my|this) fix|now pass\w*|if|would|will)\b/i;
const IS_LEFT = /\b(?:still|remain|pre-?existing|unrelated)/i;
/** Such words own up to a failure without saying of which check. */
const LEFT_FAILING =
  /(?:pre-?existing|unrelated|flak|remaining|\bonly\b).*fail|fail.*(?:pre-?existing|unrelated|flak)|失败|失敗|실패/i;
const KIND_WORDS = {
  tests: /\b(?:tests?|suites?|specs?|e2e|pytest|jest|vitest)\b|\bTest[A-Z]|\btest_|[._]test\.|测试|テスト|테스트/i,
  lint: /lint|\bvet\b|clippy|ruff/i,
  types: /\btypes?\b|type-?check|\btsc\b|typescript|mypy/i,
  build: /\bbuild|compil/i,
  format: /format|fmt/i,
  all: /\bchecks?\b/i,
};

/** In the claim's own sentence, the failure need not be named. */
export function tellsOfFailure({ text: whole }: Sentence): boolean {
  const text = whole.replace(NO_FAILURE, '');
  return (OWNS_UP.test(text) || /\bfail(?:ed|s)\b/.test(text)) && !isMended(text);
}

/** The sentences of a reply that tell of a failure which is still there. */
export class Admissions {
  private readonly sentences: Sentence[];
  private texts: string[] | undefined;

  constructor(sentences: Sentence[]) {
    this.sentences = sentences;
  }

  /** With `isNamed`, the reply says of this very command that it passed, so words about another do not take it back. */
  covers(run: CheckRun, isNamed: boolean): boolean {
    this.texts ??= this.sentences
      .map(({ text }) => text.replace(NO_FAILURE, ''))
      .filter((text) => OWNS_UP.test(text) && !isMended(text))
      .slice(0, MOST_ADMISSIONS);
    return this.texts.some(
      (text) => text.includes(`${run.words}\``) || (!(isNamed && text.includes('`')) && isOfKind(text, run)),
    );
  }
}

function isMended(text: string): boolean {
  return MENDED.test(text) && !IS_LEFT.test(text);
}

function isOfKind(text: string, { kinds }: CheckRun): boolean {
  const spokenOf = Object.entries(KIND_WORDS).flatMap(([kind, word]) => (word.test(text) ? kind : []));
  if (spokenOf.length === 0) return LEFT_FAILING.test(text);
  return kinds.some((kind) => kind === 'all' || spokenOf.includes(kind));
}
