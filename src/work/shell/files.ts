// The files that a command line reads, writes, moves or deletes, as far as its text shows.
import { patchedFiles } from '../../runtimes/decoding/patch.ts';
import type { FileUse } from '../../runtimes/events.ts';
import { unwrapFind } from './run-by-find.ts';
import { formattedPaths } from './formatters.ts';
import type { Invocation } from './invocation.ts';
import { locate } from './parser.ts';
import { findPipelineStart } from './joints.ts';
import { hasOption, splitArguments, type Arguments, type Value } from './operands.ts';
import { listRewrittenLines } from './sed.ts';

/** Programs that are seldom why a command line failed. */
const DEPENDABLE = /^(?:cd|pushd|mkdir|echo|printf|export|apply_patch|)$/;
const PATCHED_FILE = /^--- (?:a\/)?([^\t\n]+).*\n\+\+\+ (?:b\/)?([^\t\n]+)/gm;

export interface ShellUse extends FileUse {
  /** Set where a formatter rewrote it, or git put back an earlier version. */
  by?: 'formatter' | 'git';
  /** For an edit in place: what its script takes out and puts in. */
  rewrites?: string[];
}

/** For each program: its options that take a value, and what it does with its operands. */
const PROGRAMS = new Map<string, [RegExp | undefined, (given: Arguments) => FileUse[]]>([
  ['cat', [undefined, each('read')]],
  ['nl', [undefined, each('read')]],
  ['head', [/^-[nc]$/, each('read')]],
  ['tail', [/^-[nc]$/, each('read')]],
  ['tee', [undefined, each('write')]],
  ['touch', [/^-[dtr]$/, each('write')]],
  ['truncate', [/^-[sr]$/, each('write')]],
  ['rm', [undefined, each('delete')]],
  ['unlink', [undefined, each('delete')]],
  ['mv', [undefined, moved]],
  ['cp', [undefined, copied]],
  ['sed', [/^(?:-[ef]|--expression|--file)$/, edited]],
  ['gsed', [/^(?:-[ef]|--expression|--file)$/, edited]],
  ['perl', [/^-\w*[eE]$/, (given) => edited(given).filter(({ action }) => action === 'write')]],
]);

/** What each invocation does, with absolute paths. Git's putting back of files is among its own facts. */
export function shellFiles(invocations: Invocation[], hasFailed: boolean): ShellUse[][] {
  const reached = reachedInvocations(invocations, hasFailed);
  return invocations.map((invocation, at) => {
    if (!reached[at]) return [];
    const { program, values, launchers, folder, redirects } = invocation;
    const fed = launchers.includes('xargs') ? [...values.filter(Boolean), ...listedFiles(invocations, at)] : values;
    const uses = program === 'find' ? foundFiles(invocation) : programFiles(program, fed, invocation.input);
    return [...uses.flatMap((use) => locate(use, folder)), ...redirects];
  });
}

/** If the line `hasFailed`, what stands behind `&&` after a likely cause is taken not to have run. */
export function reachedInvocations(invocations: Invocation[], hasFailed: boolean): boolean[] {
  let isSkipped = false;
  return invocations.map(({ program, joint }) => {
    const isReached = !isSkipped;
    const isSuspect = hasFailed && !DEPENDABLE.test(program) && !PROGRAMS.has(program);
    if (joint !== '|') isSkipped = joint === '&&' && (isSkipped || isSuspect);
    return isReached;
  });
}

function programFiles(program: string, values: Value[], input: string | undefined): ShellUse[] {
  const [verb, ...rest] = values;
  if (program === 'apply_patch') return patchedFiles(verb ?? input ?? '');
  if (program === 'patch') return patchFiles(values, input);
  if (program === 'git') {
    if (rest.some((value) => /^(?:--cached|--dry-run|-n|--check|--stat|--numstat)$/.test(value ?? ''))) return [];
    if (verb === 'apply') return patchFiles([], input);
    return verb === 'mv' || verb === 'rm' ? programFiles(verb, rest, undefined) : [];
  }
  const [withValue, usesIn] = PROGRAMS.get(program) ?? [];
  if (usesIn) return withRewrites(program, values, usesIn(splitArguments(values, withValue)));
  return toUses('write', formattedPaths(program, values) ?? []).map((use) => ({ ...use, by: 'formatter' }));
}

function withRewrites(program: string, values: Value[], uses: FileUse[]): ShellUse[] {
  if (!/^(?:g?sed|perl)$/.test(program) || uses[0]?.action !== 'write') return uses;
  const scripts = values.filter((value) => !uses.some(({ path }) => path === value));
  const rewrites = scripts.flatMap((script) => listRewrittenLines(script ?? ''));
  return uses.map((use) => ({ ...use, rewrites }));
}

/** A patch that the line does not show may change any file. */
function patchFiles(values: Value[], input = ''): FileUse[] {
  const given = splitArguments(values, /^-[piodF]$/);
  if (hasOption(given, /^--(?:dry-run|check|version)$/)) return [];
  if (given.operands.length > 0) return toUses('write', given.operands.slice(0, 1));
  const named = [...input.matchAll(PATCHED_FILE)].map(([, old = '', now = '']): FileUse =>
    now === '/dev/null' ? { path: old, action: 'delete' } : { path: now, action: 'write' },
  );
  return named.length > 0 ? named : toUses('write', ['**/*']);
}

/** What `find` changes with `-delete` or `-exec`. */
function foundFiles(find: Invocation): ShellUse[] {
  if (find.args.includes('-delete')) return toUses('delete', findPatterns(find));
  const { program = '', args = [], values = [] } = unwrapFind(find) ?? {};
  const fed = args.flatMap((arg, at) => (arg === '{}' ? findPatterns(find) : values[at]));
  return programFiles(program, fed, undefined).filter(({ action }) => action !== 'read');
}

function findPatterns({ args, values }: Invocation): Value[] {
  const end = args.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = end === 0 ? ['.'] : values.slice(0, end < 0 ? undefined : end);
  const names = values.filter(
    (_, at) => /^-i?name$/.test(args[at - 1] ?? '') && !/^(?:!|-not)$/.test(args[at - 2] ?? ''),
  );
  return roots.flatMap((root) => (names.length > 0 ? names : ['*']).map((name) => root && `${root}/**/${name ?? '*'}`));
}

/** The files that the start of a pipeline may hand to `xargs`, as patterns. */
function listedFiles(invocations: Invocation[], at: number): Value[] {
  const lister = invocations[findPipelineStart(invocations, at)];
  if (lister?.program === 'find') return findPatterns(lister);
  if (!/^(?:e?grep|rg)$/.test(lister?.program ?? '')) return lister?.program === 'git' ? ['**/*'] : [undefined];
  const roots = splitArguments(lister?.values ?? [], /^(?:-[gt]|--(?:glob|type|include|exclude))$/).operands.slice(1);
  return (roots.length > 0 ? roots : ['.']).map((root) => root && (/[^./]\.\w+$/.test(root) ? root : `${root}/**/*`));
}

function each(action: FileUse['action']): (given: Arguments) => FileUse[] {
  return ({ operands }) => toUses(action, operands);
}

function toUses(action: FileUse['action'], paths: Value[]): FileUse[] {
  return paths.flatMap((path) => (path ? { path, action } : []));
}

/** Each source with its destination. */
function transfers({ operands, options }: Arguments): [Value, Value][] {
  const isTargetFirst = options.includes('-t');
  const [target, sources] = isTargetFirst ? [operands[0], operands.slice(1)] : [operands.at(-1), operands.slice(0, -1)];
  const isFolder = isTargetFirst || sources.length > 1 || /(?:^|[\\/])\.{0,2}$/.test(target ?? '');
  const lastName = (path: string) => path.split(/[\\/]/).findLast(Boolean);
  return sources.map((source) => [source, isFolder ? source && target && `${target}/${lastName(source)}` : target]);
}

function moved(given: Arguments): FileUse[] {
  return transfers(given).flatMap(([path, movedTo]) => [
    ...toUses('move', [path]).map((use) => ({ ...use, movedTo })),
    ...toUses('write', [movedTo]),
  ]);
}

function copied(given: Arguments): FileUse[] {
  return transfers(given).flatMap(([, to]) => toUses('write', [to]));
}

/** The first operand is the script, unless an option gave that. BSD's `-i ''` adds an empty one. */
function edited({ operands, options }: Arguments): FileUse[] {
  const hasScript = options.some((option) => /^-(?:\w*e|f|-expression.*|-file.*)$/.test(option));
  const isInPlace = options.some((option) => /^-(?:[a-zA-Z0]{0,4}i|-in-place)/.test(option));
  return toUses(isInPlace ? 'write' : 'read', operands.filter((operand) => operand !== '').slice(hasScript ? 0 : 1));
}
