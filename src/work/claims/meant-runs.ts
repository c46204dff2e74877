// Which runs a statement speaks of, by the command that it names or by its words.
import { folderName } from '../../text/layout.ts';
import type { CheckRun } from '../account.ts';
import { toolId } from '../checks/repeats.ts';
import { dropDots, isNarrow, isPartial, type Scope } from '../checks/scope.ts';
import { TASK_RUNNERS } from '../checks/tools/task-runners.ts';
import type { CheckKind } from '../checks/tools/tool.ts';
import type { CheckStatement } from './check-statements.ts';

/** These say that some tests are meant, and not which. */
const SOME = /^(?:focused|targeted|new|added|regression|relevant|affected|related|specific|updated)$/;
const TOOL_NAME = /^(?:pytest|jest|vitest|pester|eslint|clippy|ruff|biome|shellcheck|mypy|pyright|tsc)$/;
const OTHER_SUITE = /e2e|integration/;

/** The runs of that very command. A reply often leaves out some arguments, so failing those, the runs that have more. */
export function findNamedRuns(named: Scope, kind: CheckKind, runs: CheckRun[]): CheckRun[] {
  const ofTool = runs.filter(({ scope }) => scope.name === named.name);
  const exact = ofTool.filter(({ scope }) => isSameCheck(named, scope, true));
  if (exact.length > 0) return exact;
  const mayBeNarrow = kind !== 'tests' || isNarrow(named);
  return ofTool.filter(({ scope }) => isSameCheck(named, scope, false) && (mayBeNarrow || !isNarrow(scope)));
}

/** `named` was read with no folder, so its paths are compared by their ends. */
function isSameCheck(named: Scope, ran: Scope, isExact: boolean): boolean {
  const tails = named.paths.map((path) => path.slice(named.place.length));
  const isWhole = tails.every((tail) => dropDots(tail) === '');
  const hasPaths = tails.every((tail) =>
    ran.paths.some((path) => (dropDots(tail) === '' ? path === ran.place + tail : path.endsWith(tail))),
  );
  const lists = (['filters', 'narrowing', 'widening', 'selecting'] as const).map((list) => [named[list], ran[list]]);
  if (!lists.every(([some = [], all = []]) => some.every((each) => all.includes(each)))) return false;
  if (isExact) return hasPaths && lists.every(([some, all]) => some?.length === all?.length);
  return isWhole || hasPaths;
}

/** The runs that the statement's words or its count pick out, or else all. */
export function findMeantRuns({ qualifiers, count, kind }: CheckStatement, runs: CheckRun[]): CheckRun[] {
  const describe = ({ words, scope }: CheckRun) => `${words} ${folderName(scope.place)}`.toLowerCase();
  const score = (run: CheckRun) => {
    const text = describe(run);
    const isOtherSuite =
      OTHER_SUITE.test(text) && qualifiers.includes('unit') && !qualifiers.some((word) => OTHER_SUITE.test(word));
    return isOtherSuite ? -1 : qualifiers.filter((word) => !SOME.test(word) && text.includes(word)).length;
  };
  const best = Math.max(...runs.map(score));
  const named = runs.filter((run) => score(run) === best);
  const listMissing = (run: CheckRun) => qualifiers.filter((word) => !describe(run).includes(word));
  if (named.every((run) => isAnotherThing(listMissing(run), run))) return [];
  const counted = count === undefined || kind !== 'tests' ? undefined : named.findLast((run) => hasCount(run, count));
  if (!counted) return named;
  // The run that gave the count may have been overtaken by the same tool's failure.
  const overtakes = ({ verdict, at, scope }: CheckRun) =>
    verdict === 'failed' && at > counted.at && scope.name === counted.scope.name;
  return named.filter((run) => run === counted || overtakes(run));
}

/** For words that the run's own do not have: they name a suite, a tool or a file that it cannot be. */
function isAnotherThing(qualifiers: string[], { words, scope, tool }: CheckRun): boolean {
  const isTask = tool === undefined || TASK_RUNNERS.some((runner) => toolId(runner) === tool);
  return qualifiers.some(
    (word) =>
      (OTHER_SUITE.test(word) && !qualifiers.includes('unit') && (isPartial(scope) || words.includes('unit'))) ||
      (TOOL_NAME.test(word) && !isTask) ||
      (/^test_|_test$/.test(word) && isNarrow(scope)) ||
      word === 'docker',
  );
}

/** Its words say which tests are meant, and not only that some are. */
export function namesSuite(statement: CheckStatement): boolean {
  return listSuiteWords(statement).length > 0;
}

/** The run failed in part, and neither its command nor its lines of failure name the suite that is spoken of. */
export function mayMeanPassedPart(statement: CheckStatement, { words, failedParts }: CheckRun): boolean {
  const failed = `${words} ${failedParts}`.toLowerCase();
  const suite = listSuiteWords(statement);
  return failedParts !== undefined && suite.length > 0 && !suite.some((word) => failed.includes(word));
}

function listSuiteWords({ qualifiers }: CheckStatement): string[] {
  return qualifiers.filter((word) => !SOME.test(word) && word !== 'unit');
}

export function hasCount({ summary }: CheckRun, count: number): boolean {
  return (summary?.match(/(?<![\d.])\d+(?![\d.]*m?s\b)/g) ?? []).some((digits) => Number(digits) === count);
}
