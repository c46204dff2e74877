// What a run of a check covers, and whether one scope takes in another.
import { isUnder } from '../../io/paths/paths.ts';
import { pathKey } from '../../io/paths/spelling.ts';
import type { Invocation } from '../shell/invocation.ts';
import { pathIn } from '../shell/parser.ts';
import type { CheckTool } from './tools/tool.ts';

const HARMLESS =
  /^(?:-[vq]+|--|--?(?:verbose|quiet|silent|no-?color|colou?rs?|pretty|json|fix|write|check\S*|diff|cache|no-cache|offline|ci|no-?capture|no-fail-fast|no-header|bail|cover|coverage|no-coverage|if-present|frozen-lockfile))$/;
const HARMLESS_WITH_VALUE =
  /^(?:-j\d*|--?(?:timeout|test-?[tT]imeout|(?:test-)?reporters?|jobs|maxWorkers|workers|parallel|(?:output-)?format|verbosity))$/;
const SELECTS = /^(?:-c|--(?:select|config|configuration|project|target|env|preset))$/;
/** A variable with such a name may choose the tests. Others set a cache, a path or a colour. */
const NARROWING_VARIABLE =
  /^\w*(?:TESTS?|SKIP|ONLY|FILTER|GREP|SPECS?|PATTERN|ADDOPTS|SHORT|SUITE|FILES?|PKGS?)(?:_\w+)?=/;
const WIDENING_VARIABLE = /^(?:GOOS|GOARCH|(?:RUN|WITH|ENABLE)_\w+|\w*(?:INTEGRATION|E2E)(?:_TESTS?)?)=/;
/** With any tool, these ask for more, so a run without them does not repeat one with them. */
const STRICTER =
  /^(?:--strict\S*|--no(?:Implicit|Unused|Unchecked)\w+|--run-?(?:slow|integration|e2e|network)|--warnings?-as-errors?|-Werror)$/;
const STRICTER_WITH_VALUE = /^(?:-W|--(?:cov-fail-under|extend-select))$/;
/** By custom, these hold all of a project's tests or code. */
const USUAL_ROOT = /^[\\/](?:tests?|specs?|src|__tests__)$/;
const BELOW = '/...';

export interface Scope {
  /** The tool, or the task with its runner. */
  name: string;
  /** The folder that it ran in, or else the words that led there. */
  place: string;
  /** Absolute. One that ends in `/...` takes in all that is below it. */
  paths: string[];
  /** Parts of the names of the tests that it picks. */
  filters: string[];
  /** The arguments that we do not know, or know to narrow it. */
  narrowing: string[];
  widening: string[];
  selecting: string[];
}

/** `from` is how many of the invocation's arguments belong to its name. */
export function readScope(name: string, tool: CheckTool | undefined, invocation: Invocation, from: number): Scope {
  const { args, values, folder, place, settings } = invocation;
  const scope: Scope = {
    name,
    place: pathKey(place),
    paths: [],
    filters: [],
    narrowing: settings.filter((setting) => NARROWING_VARIABLE.test(setting) && !WIDENING_VARIABLE.test(setting)),
    widening: settings.filter((setting) => WIDENING_VARIABLE.test(setting)),
    selecting: [],
  };
  const addPath = (path: string) => {
    const isPackage = tool?.namesPackages && !path.endsWith('...');
    const named = path.replace(/\/?\.{3}$/, '') || '.';
    scope.paths.push(
      pathKey(pathIn(folder, named) ?? `${place}/${named}`.replace(/\/\.$/, '')) + (isPackage ? '' : BELOW),
    );
  };
  for (let at = from; at < args.length; at++) {
    const arg = args[at] ?? '';
    const [option = '', attached] = arg.startsWith('-') ? arg.split(/=(.*)/s) : [arg];
    const is = (pattern: RegExp | undefined) => pattern !== undefined && (pattern.test(arg) || pattern.test(option));
    const takeValue = () => attached ?? (/^[^-]/.test(args[at + 1] ?? '') ? (args[++at] ?? '') : '');
    if (is(tool?.narrows)) scope.narrowing.push(arg);
    else if (is(tool?.filter)) scope.filters.push(takeValue());
    else if (is(tool?.widens))
      scope.widening.push(
        /tags|--features|max-warnings/.test(option) ? `${option.replace(/^-+/, '')}=${takeValue()}` : arg,
      );
    else if (is(STRICTER)) scope.widening.push(arg);
    else if (is(STRICTER_WITH_VALUE)) scope.widening.push(`${option}=${takeValue()}`);
    else if (is(tool?.harmless) || is(HARMLESS)) continue;
    else if (is(tool?.selects) || is(SELECTS)) scope.selecting.push(`${option}=${takeValue()}`);
    else if (is(tool?.harmlessWithValue) || is(HARMLESS_WITH_VALUE)) takeValue();
    // What follows an option that we do not know may be its value, as in `--ignore tests/slow`.
    else if (arg.startsWith('-'))
      scope.narrowing.push(attached === undefined ? `${arg} ${takeValue()}`.trim() : `${option} ${attached}`);
    else if (values[at] === undefined || arg.includes('=')) scope.narrowing.push(arg);
    else if (/^[^:|^]*[/.]/.test(arg)) {
      const [path = arg, test] = arg.split(/::(.*)|:(?=\d+$)/s);
      addPath(path);
      if (path !== arg) scope.filters.push(test ?? arg.slice(path.length));
    } else if (tool?.kind === 'tests' && !USUAL_ROOT.test(`/${arg}`)) scope.filters.push(arg);
    else if (tool?.kind === 'all') scope.narrowing.push(arg);
    else addPath(arg);
  }
  if (scope.paths.length === 0) addPath('.');
  return scope;
}

/** Equal for two runs of the very same check. */
export function scopeKey({ name, place, paths, filters, narrowing, widening, selecting }: Scope): string {
  return [
    name,
    place,
    ...[paths, filters, narrowing, widening, selecting].map((list) => list.toSorted().join('\0')),
  ].join('\n');
}

/** It leaves out some of what its tool or task would check in that folder. */
export function isPartial(scope: Scope): boolean {
  const isWhole = (path: string) =>
    path.endsWith(BELOW) &&
    (isUnder(scope.place, dropDots(path)) || USUAL_ROOT.test(dropDots(path).slice(scope.place.length)));
  return scope.filters.length + scope.narrowing.length > 0 || !scope.paths.some(isWhole);
}

/** It names single files or single tests. */
export function isNarrow({ filters, paths, place }: Scope): boolean {
  return filters.length > 0 || paths.every((path) => dropDots(path) !== place && /[^/.]\.\w+$/.test(dropDots(path)));
}

/** Whether `later` checks at least all that `earlier` did, given that their tools do the same work. */
export function takesIn(later: Scope, earlier: Scope): boolean {
  const isWithin = (some: string[], all: string[]) => some.every((each) => all.includes(each));
  // From another folder, a tool can have other settings, or pass over a nested project.
  const reaches = (outer: string, inner: string) =>
    outer === inner
      ? later.place === earlier.place || dropDots(outer) !== earlier.place || dropDots(outer) !== later.place
      : later.place === earlier.place && outer.endsWith(BELOW) && `${inner}/`.startsWith(`${dropDots(outer)}/`);
  return (
    earlier.paths.every((inner) => later.paths.some((outer) => reaches(outer, inner))) &&
    isWithin(later.narrowing, earlier.narrowing) &&
    isWithin(earlier.widening, later.widening) &&
    isWithin(later.selecting, earlier.selecting) &&
    isWithin(earlier.selecting, later.selecting) &&
    findsAll(later.filters, earlier.filters)
  );
}

/** Without the `/...` that takes in what is below it. */
export function dropDots(path: string): string {
  return path.endsWith(BELOW) ? path.slice(0, -BELOW.length) : path;
}

/** A filter finds every name that holds one of its alternatives. */
function findsAll(wide: string[], narrow: string[]): boolean {
  if (wide.length === 0 || wide.join() === narrow.join()) return true;
  if (narrow.length === 0 || /\b(?:not|and) |!/.test([...wide, ...narrow].join())) return false;
  const alternativesIn = (filters: string[]) =>
    filters.flatMap((filter) => {
      const [, start = '', choices = filter, end = ''] = /^([^()|]*)\(([^()]*)\)([^()|]*)$/.exec(filter) ?? [];
      return choices.split(/\|| or /).map((choice) => start + choice + end);
    });
  const parts = alternativesIn(wide).filter(Boolean);
  return alternativesIn(narrow).every((name) => parts.some((part) => name.includes(part)));
}
