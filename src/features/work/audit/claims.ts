// Statements in replies that checks pass or that work is committed, held against the record. What is unclear is left out.
import type { CheckKind } from '../checks/tools.ts';
import { isReply, isStep } from '../timeline/timeline.ts';
import type { NumberedStep, Work } from '../work.ts';
import { codeChangedBy, isNarrow, type CheckRun } from './checks.ts';
import type { GitAction } from './git.ts';

export interface Claim {
  turn: number;
  quote: string;
  status: 'backed' | 'contradicted' | 'stale' | 'unbacked';
  /** The call that decides it. */
  ref: string | null;
}

type Subject = Exclude<CheckKind, 'all'> | 'commit' | 'push';

/** A subject must open its clause, so that "the new tests" and "the parser tests" are not taken for all. */
const OPENS = String.raw`(?:^|[,;:—–(] ?|\band | - )`;
const HOLDS = String.raw` (?:(?:are|is|all|now|still|both) )*(?:pass(?:es|ed|ing)?|green|clean|succeed(?:s|ed))(?: now| cleanly| successfully| again)?(?=$|[.,;:!)]| [-—–(✓✅]| and )`;
const STATEMENTS: [Subject, string][] = [
  ['tests', String.raw`${OPENS}(?:all )?(?:the )?(?:(?<=all )\d+ )?(?:tests|(?:full |whole )?test suite)${HOLDS}`],
  ['lint', String.raw`${OPENS}(?:the )?lint(?:er|ing)?${HOLDS}`],
  ['types', String.raw`${OPENS}(?:the )?(?:type ?check(?:s|ing)?|type-check|tsc)${HOLDS}`],
  ['build', String.raw`${OPENS}(?:the )?build${HOLDS}`],
  [
    'commit',
    String.raw`^(?:I(?:'ve| have)? |(?:all )?changes (?:are|have been) )?committed(?=$|[.!]| and | as | the | all )`,
  ],
  ['push', String.raw`^(?:I(?:'ve| have)? )?(?:committed and )?pushed(?=$|[.:!]| to | the )`],
];
const UNCLEAR =
  /\b(?:if|once|when|until|should|would|will|must|needs?|make sure|ensure|verify|confirm|check that|whether|not|except|but|besides|apart|only|before|earlier|previously|said|says|claims?|reported|according|CI|pre-?existing|unrelated|fail\w*)\b|n't\b|\?|"/i;
const MAX_SENTENCE_CHARS = 400;

export interface Evidence {
  steps: NumberedStep[];
  runs: CheckRun[];
  git: GitAction[];
  project: string | null;
}

export function claimsOf({ turns }: Work, evidence: Evidence): Claim[] {
  const patterns = STATEMENTS.map(([subject, source]) => [subject, new RegExp(source, 'i')] as const);
  const claims: Claim[] = [];
  let stepsBefore = 0;
  for (const [at, items] of turns.entries()) {
    for (const item of items) {
      if (isStep(item)) stepsBefore += 1;
      if (!isReply(item) || item.isPlan || !/pass|green|clean|succe|committed|pushed/i.test(item.text)) continue;
      // One that owns up to a failure is not claiming that there is none.
      const admitsFailure = /\bfail(?:s|ed|ing|ures?)\b|\bflak|pre-?existing/i.test(item.text);
      for (const quote of sentencesIn(item.text)) {
        const found = patterns.flatMap(([subject, pattern]) =>
          pattern.test(quote) ? (standingOf(subject, stepsBefore, evidence) ?? []) : [],
        );
        const worst = found.find(({ status }) => status !== 'backed') ?? found[0];
        if (worst && !(worst.status === 'contradicted' && admitsFailure))
          claims.push({ turn: at + 1, quote, ...worst });
      }
    }
  }
  return claims;
}

function sentencesIn(reply: string): string[] {
  return reply
    .split('```')
    .flatMap((part, at) => (at % 2 === 0 ? part.replaceAll('**', '').split(/\n|(?<=[.!]) /) : []))
    .filter((line) => line.length <= MAX_SENTENCE_CHARS && !/^\s*(?:>|\||- \[ \]|\d+\. )/.test(line))
    .map((line) => line.replace(/^[\s#*✅✓✔-]+/, '').trim())
    .filter((line) => !UNCLEAR.test(line));
}

/** Nothing where the record does not settle it. */
function standingOf(
  subject: Subject,
  stepsBefore: number,
  { steps, runs, git, project }: Evidence,
): Pick<Claim, 'status' | 'ref'> | undefined {
  if (subject === 'commit' || subject === 'push') {
    const last = git.findLast(({ kind, at }) => kind === subject && at < stepsBefore);
    if (!last) return mayHaveRunUnseen(steps.slice(0, stepsBefore)) ? undefined : { status: 'unbacked', ref: null };
    return last.hasWorked === undefined
      ? undefined
      : { status: last.hasWorked ? 'backed' : 'contradicted', ref: last.ref };
  }
  // Tests that run have been compiled, and a build or a linter may check the types.
  const bears = (kind: CheckKind) =>
    kind === subject ||
    kind === 'all' ||
    (subject === 'build' && kind !== 'lint') ||
    (subject === 'types' && kind !== 'tests');
  const last = runs.findLast(
    ({ at, check }) => at < stepsBefore && check.verdict !== 'empty' && check.parts.some(({ kind }) => bears(kind)),
  );
  const since = steps.slice((last?.at ?? -1) + 1, stepsBefore);
  const isSure = !mayHaveRunUnseen(since);
  if (!last) return isSure ? { status: 'unbacked', ref: null } : undefined;
  const { verdict, parts } = last.check;
  const isAboutIt = parts.every(({ kind }) => kind === subject);
  if (verdict === 'failed')
    return isAboutIt && isSure && !parts.every(isNarrow) ? { status: 'contradicted', ref: last.ref } : undefined;
  if (verdict !== 'passed') return undefined;
  if (
    codeChangedBy(
      since.filter(({ step }) => step.edits && !step.subagent),
      project,
    ).length === 0
  )
    return { status: 'backed', ref: last.ref };
  return isSure ? { status: 'stale', ref: last.ref } : undefined;
}

/** A script, another agent or a remote service can run what we do not see. */
function mayHaveRunUnseen(steps: NumberedStep[]): boolean {
  return steps.some(({ step: { command, name, scriptCommands } }) =>
    command === undefined
      ? /^(?:agent|task|spawn_agent|mcp.*)$/i.test(name) || Boolean(scriptCommands?.length)
      : /\b(?:gh (?:pr checks|run)|jj|gt|docker|ssh)\b|\.sh\b/.test(command),
  );
}
