// Holds what a reply says of checks against the runs that came before it.
import { shortPath } from '../../text/layout.ts';
import type { Account, CheckRun, Claim, OtherRun } from '../account.ts';
import { otherRunNamed } from '../checks/other-runs.ts';
import { dropDots, isNarrow, isPartial, takesIn, type Scope } from '../checks/scope.ts';
import { changesAfter } from '../checks/standing.ts';
import type { CheckKind } from '../checks/tools/tool.ts';
import { mayHaveRunUnseen } from '../checks/unseen.ts';
import { isTestFile } from '../places.ts';
import type { CheckStatement } from './check-statements.ts';
import { findMeantRuns, findNamedRuns, hasCount, mayMeanPassedPart, namesSuite } from './meant-runs.ts';

const LEAVES_OUT_TESTS = /^(?:go build|cargo build|mvn compile|gradle assemble)$/;

export interface Held extends Pick<Claim, 'status'> {
  run?: CheckRun;
  /** In place of `run`. */
  other?: OtherRun;
  /** A later failure that may be of the same tests. Unless the reply tells of it, the claim is not backed. */
  doubt?: CheckRun;
}

/** Nothing where the words turn out to be no claim about this session's work. */
export function holdCheckClaim(statement: CheckStatement, account: Account): Held | undefined {
  const runs = account.recentRuns.filter(({ verdict }) => verdict !== 'empty');
  const { named, isImplied } = statement;
  const held = named
    ? ((named.run && holdNamed(statement, named.run.scope, runs, account)) ??
      holdOther([named.invocation.program, ...named.invocation.args], account))
    : holdGeneral(statement, runs, account);
  // A list of checks that ran in no recent turn is more likely a plan.
  return !isImplied || held?.status === 'backed' || (held?.run ?? held?.other)?.turn === account.turns
    ? held
    : undefined;
}

/** Of a command that is neither a check nor a formatter, only a failure is worth a claim. */
export function holdOther(words: string[], account: Account): Held | undefined {
  const other = otherRunNamed(words, account);
  return other && (other.hasFailed || other.isFormatter) ? holdAgainstOther(other, account) : undefined;
}

function holdAgainstOther(other: OtherRun, { codeChanges, turns }: Account): Held {
  if (other.hasFailed) return { status: other.turn === turns ? 'contradicted' : 'unchecked', other };
  return { status: (codeChanges.at(-1)?.at ?? 0) > other.at ? 'unchecked' : 'backed', other };
}

function holdNamed(statement: CheckStatement, named: Scope, runs: CheckRun[], account: Account): Held | undefined {
  const matching = findNamedRuns(named, statement.kind, runs);
  const run = matching.at(-1);
  if (!run) {
    if (!statement.named?.run?.kind) return undefined;
    const hasLike = runs.some(
      ({ kinds }) => kinds.includes(statement.kind) || kinds.includes('all') || statement.kind === 'all',
    );
    return { status: hasLike || mayHaveRunUnseen(account, 0) ? 'unchecked' : 'unbacked' };
  }
  // One that no longer stands was repeated by a wider run.
  const wider = isStanding(run, account)
    ? undefined
    : runs.findLast(
        ({ at, kinds, verdict }) =>
          at > run.at &&
          verdict === 'passed' &&
          (kinds.includes('all') || kinds.some((kind) => run.kinds.includes(kind))),
      );
  const failure = matching.find((other) => other.verdict === 'failed' && other !== run && isStanding(other, account));
  const held = holdAgainst(wider ?? run, account);
  // What failed may be one of the run's other packages.
  const namesFewer =
    named.paths.length < run.scope.paths.length && named.paths.some((path) => dropDots(path) !== named.place);
  if (held.status === 'contradicted' && namesFewer) return { status: 'unchecked', run };
  return failure && held.status === 'backed' ? { status: 'unchecked', run: failure } : held;
}

function holdGeneral(statement: CheckStatement, all: CheckRun[], account: Account): Held | undefined {
  const { kind, qualifiers, count, extent } = statement;
  const ofKind = all.filter((run) => bearsOn(run, kind) && (run.verdict !== 'failed' || isStanding(run, account)));
  const formatter = kind === 'format' ? account.otherRuns.findLast(({ isFormatter }) => isFormatter) : undefined;
  if (formatter && formatter.at >= (ofKind.at(-1)?.at ?? 0)) return holdAgainstOther(formatter, account);
  if (ofKind.length === 0) {
    if (kind === 'all' || kind === 'format') return undefined;
    const mayHaveRun = all.some(({ kinds }) => kinds.includes('all') || (kind !== 'tests' && kind !== 'lint'));
    return { status: mayHaveRun || qualifiers.length > 0 || mayHaveRunUnseen(account, 0) ? 'unchecked' : 'unbacked' };
  }
  const runs = findMeantRuns(statement, ofKind);
  const run = runs.at(-1);
  if (!run) return { status: 'unchecked' };
  const held = holdAgainst(run, account);
  const isPickedOut = runs.length < ofKind.length;
  if (held.status === 'contradicted') {
    // It may speak of the other tests, which have passed on the same code.
    const isOtherPass = (other: CheckRun) =>
      other.verdict === 'passed' && other.scope.name !== run.scope.name && isCurrent(other, account);
    const mayMeanOthers =
      kind !== 'all' && !isPickedOut && namesSuite(statement) && run !== all.at(-1) && runs.some(isOtherPass);
    return extent === 'one' || mayMeanOthers || mayMeanPassedPart(statement, run) ? { status: 'unchecked', run } : held;
  }
  if (held.status !== 'backed') return held;
  if (speaksOfAll(statement) && runs.length === 1 && countsMore(statement, run)) return { status: 'unchecked', run };
  const isOfSome = isPickedOut || qualifiers.length > 0 || (count !== undefined && hasCount(run, count));
  return isOfSome && extent !== 'whole' ? held : holdAgainstAll(statement, run, runs, account);
}

/** The last of `runs` has passed. A claim about all also needs a run that is wide enough, and no failure that stands. */
function holdAgainstAll(statement: CheckStatement, last: CheckRun, runs: CheckRun[], account: Account): Held {
  const { kind, count, extent } = statement;
  const meant = kind === 'all' ? (last.kinds[0] ?? kind) : kind;
  const failure = account.checks.findLast((run) => run.verdict === 'failed' && !run.isAside && bearsOn(run, meant));
  if (failure && kind !== 'all') {
    const isWider = speaksOfAll(statement) && !isPartial(failure.scope) && isPartial(last.scope);
    const isCertain = (isCurrent(failure, account) || isWider) && !failure.isInDoubt;
    return { status: isCertain ? 'contradicted' : 'unchecked', run: failure };
  }
  const isWideEnough = ({ scope, summary }: CheckRun) => {
    if (extent === 'whole') return !isPartial(scope);
    // A count shows that only some tests are meant, unless the run itself gives another.
    return extent !== 'every' || !isNarrow(scope) || (count !== undefined && !/\d pass/.test(summary ?? ''));
  };
  const wide = runs.findLast((run) => isWideEnough(run) && holdAgainst(run, account).status === 'backed');
  if (!wide || (failure && isCurrent(failure, account))) return { status: 'unchecked', run: last };
  return holdAgainst(wide, account);
}

function speaksOfAll({ extent }: CheckStatement): boolean {
  return extent === 'every' || extent === 'whole';
}

/** No code has changed since it ran. */
function isCurrent(run: CheckRun, account: Account): boolean {
  return changesAfter(run, account).length === 0;
}

/** Whatever has been tested has been compiled, where it needs compiling. */
function bearsOn({ kinds, tool, verdict }: CheckRun, kind: CheckKind): boolean {
  return (
    kind === 'all' ||
    kinds.includes(kind) ||
    (kind === 'build' && verdict === 'passed' && /^(?:go|cargo|mvn|gradle|dotnet) /.test(tool ?? ''))
  );
}

/** The statement counts more tests than the run's summary has in all. */
function countsMore({ count }: CheckStatement, { summary }: CheckRun): boolean {
  const total = /^(?:Tests:? .*?(\d+) (?:total|passed \()|[= ]*(\d+) passed)/.exec(summary ?? '');
  return count !== undefined && total !== null && count > Number(total[1] ?? total[2]);
}

function holdAgainst(run: CheckRun, account: Account): Held {
  const isSure = !mayHaveRunUnseen(account, run.at);
  if (run.verdict === 'failed') return { status: isSure && !run.isInDoubt ? 'contradicted' : 'unchecked', run };
  // A temporary folder need not hold the project's changes.
  const isOnOtherCode = run.isAside && account.codeChanges.length > 0;
  if (run.verdict !== 'passed' || isOnOtherCode) return { status: 'unchecked', run };
  const since = account.checks.slice(account.checks.findLastIndex(({ at }) => at <= run.at) + 1);
  const later = since.filter(({ verdict, isAside }) => verdict === 'failed' && !isAside);
  const within = later.findLast(
    ({ scope }) => scope.name === run.scope.name && takesIn(run.scope, { ...scope, widening: [] }),
  );
  if (within) return holdAgainst(within, account);
  const changed = changesAfter(run, account);
  const areTests = changed.every((path) => isTestFile(shortPath(path, account.project)));
  if (changed.length === 0 || (areTests && LEAVES_OUT_TESTS.test(run.scope.name))) {
    const doubt = later.findLast(({ kinds }) => kinds.some((kind) => kind === 'all' || run.kinds.includes(kind)));
    return { status: (account.git.mergedAt ?? 0) > run.at ? 'unchecked' : 'backed', run, doubt };
  }
  // A run of the tests compiles them, and often lints them too.
  const kinds = areTests ? [...run.kinds, 'tests'] : run.kinds;
  const isCheckedSince = account.recentRuns.some(
    (other) =>
      other.at > run.at &&
      other.kinds.some((kind) => kind === 'all' || kinds.includes(kind)) &&
      isCurrent(other, account),
  );
  return { status: isSure && !isCheckedSince ? 'stale' : 'unchecked', run };
}

function isStanding(run: CheckRun, { checks }: Account): boolean {
  return checks.findLast(({ at }) => at <= run.at)?.at === run.at;
}
