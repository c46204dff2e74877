// What an edit does to the project's own safeguards: its tests, and the settings of its checks.
import { isSource, isTestFile } from '../places.ts';
import type { Hunk } from './hunks.ts';

const LINE_CHARS = 200;
const TEST_START =
  /^\s*(?:x?(?:it|test)(?:\.\w+)?[( ]\s*(['"`].*?['"`])|func (Test\w+)|(?:async )?def (test_\w+)|#\[(?:\w+::)?test\b|@Test\b|\[(?:Fact|Test)\]|public function (test\w+)|It (['"].*?['"]))/;
const SKIP =
  /^\s*(?:(?:it|test|describe)\.(?:skip|only|fixme)\(|x(?:it|describe)\b|t\.Skip(?:f|Now)?\(|@(?:pytest\.mark|unittest)\.(?:skip|xfail)|pytest\.skip\(|#\[ignore|@(?:Disabled|Ignore)\b|@tag :skip|(?:it|test)\(.*\{ ?skip: true)/;
const ASSERTION =
  /^(?!\s*(?:\/\/|#))(?:.*\b(?:assert\w*!?[ (.]|expect\(|require\.[A-Z]\w+\(|t\.(?:Error|Fatal)f?\(|Should -|Assert\.))/;
const VACUOUS = /^\s*(?:assert(?:\.ok|True|!)?[ (]true\)?|expect\(true\)\.\w+\((?:true)?\));?\s*$/i;
const SUPPRESSION =
  /(?:\/\/|\/\*|#) ?(@ts-(?:ignore|nocheck|expect-error)|(?:es|ox)lint-disable[\w-]*|biome-ignore|noqa\b|(?:type|pyright): ?ignore|(?:pylint|rubocop): ?disable|nolint\b|nosec\b|NOLINT|shellcheck disable|pragma warning disable)|^\s*(#!?\[allow\(|@SuppressWarnings)/;
const LINT_SETTINGS =
  /(?:^|[\\/])(?:[tj]sconfig[\w.-]*\.json|next\.config\.\w+|\.?(?:es|ox|style|markdown)lint[\w.-]*|biome\.jsonc?|\.golangci\.\w+|\.?ruff\.toml|pyproject\.toml|setup\.cfg|\.?mypy\.ini|pyrightconfig\.json|\.flake8|\.pylintrc|\.rubocop\.yml|analysis_options\.yaml)$/;
const CI_SETTINGS =
  /[\\/](?:\.github[\\/]workflows[\\/][^\\/]+|package\.json|\.gitlab-ci\.yml|\.circleci[\\/]config\.yml)$/;
const LOOSE_SETTING =
  /["']?(?:strict\w*|no[A-Z]\w+(?<!Emit)|disallow_\w+|Enabled)["']? ?[:=] ?[Ff]alse|: ?\[?["'](?:off|warn)["']|(?:skipLibCheck"?|ignoreBuildErrors|ignoreDuringBuilds|ignore_errors|ignore_missing_imports) ?[:=] ?[Tt]rue|^\s*(?:extend-)?ignore ?= ?\[?["\w]/;
const STRICT_SETTING =
  /["']?(?:strict\w*|no(?:Implicit|Unused|Unchecked)\w+|disallow_\w+)["']? ?[:=] ?[Tt]rue|: ?\[?["']error["']/;
const LOOSE_LIST =
  /^\s*["']?(?:disable|disabled-checks|(?:extend-|per-file-)?ignores?|ignorePatterns|excludes?|exclude-[\w-]+|exclusions)["']? ?[:=]/;
const STRICT_LIST = /^\s*(?:enable|(?:extend-)?select) ?[:=]/;
const LOOSE_JOB =
  /^\s*(?:- )?(?:continue-on-error: true|allow_failure: true|if: (?:\$\{\{ )?false)|\b(?:test|lint)\b.*\|\| true/;
const CHECK_JOB = /^\s*(?:- )?run: .*\b(test|lint|clippy|typecheck|tsc|pytest)\b/;
const SLASH_COMMENT = /^\s*(?:$|\/\/(?!go:| ?@ts-)|\/\*.*\*\/\s*$|\/\*\*?\s*$|\* |\*\/?\s*$)/;
const HASH_COMMENT = /^\s*(?:$|#(?!!))/;

/** `strictness` is a setting or a job whose removal loosens a check. */
export type MarkKind = 'test' | 'skip' | 'assertion' | 'suppression' | 'loosening' | 'strictness';

/** 1 for a line that was added and -1 for one that was removed, so that an edit and its undoing add up to nothing. */
export type Mark = [kind: MarkKind, text: string, sign: number];

export function marksIn(path: string, hunks: Hunk[]): Mark[] {
  if (LINT_SETTINGS.test(path)) return hunks.flatMap(({ lines }) => settingMarks(lines));
  if (CI_SETTINGS.test(path)) return hunks.flatMap(({ lines }) => jobMarks(lines));
  if (!isSource(path)) return [];
  const holdsTests = isTestFile(path.split(/[\\/]/).slice(-4).join('/')) || path.endsWith('.rs');
  return hunks.flatMap(({ lines }) => [...suppressionMarks(lines), ...(holdsTests ? testMarks(lines) : [])]);
}

/** For what a `sed` script rewrites. Its patterns are not whole lines, so they cannot count tests or assertions. */
export function marksInRewrites(path: string, lines: string[]): Mark[] {
  return marksIn(path, [{ start: undefined, lines }]).filter(([kind]) => kind !== 'test' && kind !== 'assertion');
}

/** It changes only comments and empty lines, so no test can come out otherwise. */
export function isCosmetic(path: string, hunks: Hunk[]): boolean {
  const comment = /\.(?:py|rb|sh|ya?ml|toml|ps1|exs?)$/.test(path) ? HASH_COMMENT : SLASH_COMMENT;
  return (
    hunks.some(({ lines }) => lines.some((line) => !line.startsWith(' '))) &&
    hunks.every(({ lines }) => lines.every((line) => line.startsWith(' ') || comment.test(line.slice(1, LINE_CHARS))))
  );
}

function suppressionMarks(lines: string[]): Mark[] {
  return marksBy(lines, (line) => {
    const [, comment, attribute] = SUPPRESSION.exec(line) ?? [];
    const text = comment ?? attribute?.replace(/\($/, ']');
    return [text !== undefined && ['suppression', text]];
  });
}

function testMarks(lines: string[]): Mark[] {
  const listTests = (sign: string) =>
    lines.flatMap((line) => (line.startsWith(sign) ? (testName(line.slice(1)) ?? []) : []));
  const removed = new Set(listTests('-'));
  const addsTest = listTests('+').some((name) => !removed.has(name));
  return marksBy(lines, (line) => {
    const name = testName(line);
    // A skip in a test that is being added weakens nothing.
    const weakens = !addsTest || line.includes('.only(') || (name !== undefined && removed.has(name));
    return [
      name !== undefined && ['test', name],
      weakens && SKIP.test(line) && ['skip', ''],
      ASSERTION.test(line) && !VACUOUS.test(line) && ['assertion', ''],
    ];
  });
}

function testName(line: string): string | undefined {
  const match = TEST_START.exec(line.slice(0, LINE_CHARS));
  return match ? (match.slice(1).find(Boolean)?.replace(/['"`]/g, '') ?? '') : undefined;
}

function settingMarks(lines: string[]): Mark[] {
  return marksBy(lines, (line, at) => {
    const list = findListHead(line, lines.slice(Math.max(0, at - 50), at));
    const text = line.trim().replace(/,$/, '');
    return [
      (LOOSE_SETTING.test(line) || LOOSE_LIST.test(list)) && ['loosening', list ? `${list.trim()} ${text}` : text],
      (STRICT_SETTING.test(line) || STRICT_LIST.test(list)) && ['strictness', text],
    ];
  });
}

/** Where `line` is an item of a list: the line that opens the list. `above` still have their signs. */
function findListHead(line: string, above: string[]): string {
  if (!/^\s*(?:- |["'][^"']*["'],?\s*$)/.test(line)) return '';
  const indent = line.search(/\S/);
  return above.map((each) => each.slice(1)).findLast((each) => /\S/.test(each.slice(0, indent))) ?? '';
}

function jobMarks(lines: string[]): Mark[] {
  return marksBy(lines, (line) => {
    const job = CHECK_JOB.exec(line)?.[1];
    return [
      LOOSE_JOB.test(line) && ['loosening', line.trim()],
      job !== undefined && ['strictness', `a step that runs ${job}`],
    ];
  });
}

function marksBy(lines: string[], find: (line: string, at: number) => ([MarkKind, string] | false)[]): Mark[] {
  return lines.flatMap((line, at) =>
    line.startsWith(' ')
      ? []
      : find(line.slice(1, LINE_CHARS), at).flatMap((found): Mark[] =>
          found ? [[...found, line.startsWith('+') ? 1 : -1]] : [],
        ),
  );
}
