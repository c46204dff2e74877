// A client can record which files changed while a command line ran. Here each is put down to a part of that line.
import type { FileUse, ToolResult } from '../../runtimes/events.ts';
import { isPattern, reaches } from '../../text/glob.ts';
import { findRuns } from '../checks/runs.ts';
import { formattedPaths } from '../shell/formatters.ts';
import type { Invocation } from '../shell/invocation.ts';
import { locate } from '../shell/parser.ts';
import { findPipelineStart } from '../shell/joints.ts';
import type { Step, StepFile } from './step.ts';

/** These change no file, or only those that their arguments name. */
const LOOKS =
  /^(?:cd|pushd|popd|export|set|unset|source|\.|ls|cat|head|tail|nl|[ef]?grep|rg|echo|printf|wc|sleep|pwd|true|false|test|\[|which|uniq|cut|tr|diff|cmp|jq|date|stat|mkdir|exit|)$/;
const NAMES_ITS_FILES = /^(?:g?sed|rm|unlink|mv|cp|tee|touch|truncate)$/;
const BRINGS_VERSIONS = /^(?:checkout|switch|restore|reset|revert|stash|clean|pull|merge|rebase|cherry-pick|bisect)$/;
const FORMAT_TASK = /^(?:npm|pnpm|yarn|bun|make|just|task)(?: run)? (?:format|fmt|prettier|lint[:-]fix)(?:[: ]|$)/;

/** `hook` is a commit, whose hooks can rewrite files. */
type Role = 'script' | 'formatter' | 'git' | 'hook' | 'check' | 'none';
/** Where the line does not show which part changed a file, the first of these that it has is taken to have. */
const SUSPECTS: Role[] = ['script', 'git', 'formatter', 'hook', 'check'];

export function noteObserved(step: Step, { changedPaths, changes = [] }: ToolResult): void {
  if (!changedPaths?.length || step.command === undefined) return;
  const deleted = new Set(changes.flatMap(({ path, after }) => (after === null ? path : [])));
  step.observed = changedPaths.flatMap((path) =>
    locate<FileUse>({ path, action: deleted.has(path) ? 'delete' : 'write' }, step.folder),
  );
}

/** The step's files, with those that were observed. `shown` is what the line would change if all of it ran. */
export function addObserved({ files, observed = [], invocations }: Step, shown: StepFile[]): StepFile[] {
  const suspect = findSuspect(invocations);
  const changes = shown.filter(({ action }) => action !== 'read');
  const placed = observed.flatMap((file) => placeInLine(file, changes, suspect));
  // A file's recorded change counts once, and the files that a pattern matched take its place.
  const isReplaced = ({ path, action }: StepFile) =>
    action !== 'read' &&
    placed.some((file) => file.path === path || (action === 'write' && isPattern(path) && reaches(path, file.path)));
  return [...files.filter((use) => !isReplaced(use)), ...placed];
}

/** False where the recorded lines are not the call's own writing, since git brought them or a file only moved. */
export function ownsText({ files, invocations }: Step, path: string): boolean {
  const isMoved = files.some((use) => use.action === 'move' && (use.path === path || use.movedTo === path));
  const isChanged = files.some((use) => use.path === path && use.action !== 'read');
  return isChanged && !isMoved && !invocations.some(bringsVersions);
}

/** Only git changed it, and the command did not name it. */
export function isBroughtByGit({ isObserved, by }: StepFile): boolean {
  return isObserved === true && by === 'git';
}

function placeInLine(file: FileUse, changes: StepFile[], suspect: Suspect | undefined): StepFile[] {
  const reaching = changes.filter(({ path }) => reaches(path, file.path));
  // A move, or a folder's removal, says all that there is to say.
  const isCovered = ({ path, action }: StepFile) => action === 'move' || (action === 'delete' && path !== file.path);
  if (reaching.some(isCovered) || changes.some(({ movedTo }) => movedTo && reaches(movedTo, file.path))) return [];
  // After a script, a formatter may only have tidied what the script wrote.
  const use = reaching.findLast(({ by }) => !by) ?? (suspect?.role === 'script' ? undefined : reaching.at(-1));
  if (use?.path === file.path) return [use];
  if (use) return [{ ...file, at: use.at, by: use.by, isObserved: true }];
  // Nothing in the line can have changed it, so someone else did.
  if (!suspect) return [];
  const by = suspect.role === 'git' ? 'git' : ['formatter', 'hook'].includes(suspect.role) ? 'formatter' : undefined;
  return [{ ...file, at: suspect.at, by, isObserved: true }];
}

interface Suspect {
  role: Role;
  at: number;
}

/** Its place is just before its pipeline, so that what a check writes does not come after that check. */
function findSuspect(invocations: Invocation[]): Suspect | undefined {
  if (invocations.length === 0) return { role: 'script', at: -1 };
  const checks = new Set(findRuns(invocations).runs.flatMap(({ invocation, kind }) => (kind ? invocation : [])));
  const roles = invocations.map((invocation) => classify(invocation, checks.has(invocation)));
  const role = SUSPECTS.find((each) => roles.includes(each));
  if (!role) return undefined;
  const at = role === 'check' ? roles.indexOf(role) : roles.lastIndexOf(role);
  return { role, at: findPipelineStart(invocations, at) - 0.5 };
}

function classify(invocation: Invocation, isCheck: boolean): Role {
  const { program, args, values, launchers, isRedirected, redirects, folder, capturedAs } = invocation;
  if (formattedPaths(program, values) || FORMAT_TASK.test([program, ...args.slice(0, 2)].join(' '))) return 'formatter';
  if (isCheck) return 'check';
  if (bringsVersions(invocation)) return 'git';
  if (capturedAs === 'argument') return 'none';
  const writesUnknownFile = isRedirected && !capturedAs && redirects.length === 0;
  if (program === 'git' && args[0] === 'commit') return 'hook';
  if (program === 'git') return /^(?:apply|am|rm|mv)$/.test(args[0] ?? '') ? 'script' : 'none';
  const isAllKnown = folder !== undefined && !values.includes(undefined) && !launchers.includes('xargs');
  const isPlain = LOOKS.test(program) || (NAMES_ITS_FILES.test(program) && isAllKnown);
  return isPlain && !writesUnknownFile ? 'none' : 'script';
}

function bringsVersions({ program, args: [verb = '', ...rest] }: Invocation): boolean {
  const onlyNamesBranch = /^-[bBcC]$/.test(rest[0] ?? '') && rest.length === 2;
  const onlyLists = verb === 'stash' && /^(?:list|show)$/.test(rest[0] ?? '');
  return program === 'git' && BRINGS_VERSIONS.test(verb) && !onlyNamesBranch && !onlyLists;
}
