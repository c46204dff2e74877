// What one invocation of git, or of a host's tool, set out to do, and what its output says came of that.
import type { Invocation } from '../shell/invocation.ts';
import { pathIn } from '../shell/parser.ts';
import { hasOption, splitArguments, type Value } from '../shell/operands.ts';
import type { Deed, GitFact, Reach } from './fact.ts';
import * as lines from './git-lines.ts';

/** By verb, the options that take a value. They differ: `-s` names a source for `restore`, and signs off a `commit`. */
const WITH_VALUE = new Map(
  Object.entries({
    commit:
      /^(?:-[a-zA-Z]*[mF]|-[cCt]|--(?:(?:reuse-|reedit-)?message|file|author|date|trailer|fixup|squash|cleanup|template))$/,
    push: /^(?:-o|--push-option)$/,
    checkout: /^-[bB]$/,
    switch: /^-[cC]$/,
    restore: /^(?:-s|--source)$/,
    clean: /^(?:-[dfqxX]*e|--exclude)$/,
    stash: /^(?:-[a-z]*m|--message)$/,
  }),
);
/** A branch can have a slash or a version in its name, but seldom a file's ending. */
const LOOKS_LIKE_PATH =
  /^\.\.?(?:\/|$)|^:?\/|[*/]$|\.[a-z]\w{0,9}$(?<!\d\.x)|(?:^|\/)(?:Makefile|Dockerfile|LICENSE)$/i;
const SKIPS_HOOKS = /^(?:core\.hooksPath=(?:\/dev\/null|nul|)|HUSKY=0|LEFTHOOK=0|HK=0|SKIP=[\w,-]+)$/i;

type ToldDeed = Deed & Partial<Pick<GitFact, 'hasWorked' | 'refusal'>>;

interface GitCall {
  invocation: Invocation;
  verb: string;
  /** What follows the verb. */
  rest: string[];
  operands: Value[];
  has(option: RegExp): boolean;
  reach(paths: Value[]): Reach;
  /** Takes the first such line out of the output, so that no later invocation gets it too. */
  take(pattern: RegExp): RegExpExecArray | undefined;
  unread: string[];
  /** The verbs of the line's later invocations of git. */
  later: string[];
}

const VERBS = new Map<string, (call: GitCall) => ToldDeed[]>(
  Object.entries({
    add,
    commit,
    'cherry-pick': pick,
    revert: pick,
    merge,
    pull: merge,
    push,
    checkout,
    switch: checkout,
    restore,
    reset,
    clean,
    stash,
    branch,
  }),
);

export function readDeeds(invocation: Invocation, unread: string[], later: string[]): ToldDeed[] {
  const { program, args, values, folder } = invocation;
  const take = (pattern: RegExp) => {
    const at = unread.findIndex((line) => pattern.test(line));
    return (at >= 0 && pattern.exec(unread.splice(at, 1)[0] ?? '')) || undefined;
  };
  if (program !== 'git') {
    const isCreation = /^(?:-R \S+ )?[pm]r create\b/.test(args.slice(0, 4).join(' '));
    const title = values.find((_, at) => /^(?:-t|--title)$/.test(args[at - 1] ?? ''));
    return isCreation ? [{ kind: 'pull-request', url: take(lines.PULL_REQUEST_LINE)?.[0], title }] : [];
  }
  const [verb = '', ...rest] = args;
  const given = splitArguments(
    rest.map((arg, at) => (arg.startsWith('-') ? arg : values[at + 1])),
    WITH_VALUE.get(verb),
  );
  const has = (option: RegExp) => hasOption(given, option);
  const reach = (paths: Value[]) =>
    paths.includes(':/') ? 'all' : paths.flatMap((path) => pathIn(folder, path) ?? []);
  return VERBS.get(verb)?.({ invocation, verb, rest, operands: given.operands, has, reach, take, unread, later }) ?? [];
}

function add({ operands, has, reach }: GitCall): ToldDeed[] {
  const takesUntracked = !has(/^(?:-[fv]*u[fv]*|--update)$/);
  const isWhole = operands.length === 0 && (!takesUntracked || has(/^(?:-[fv]*A[fv]*|--all)$/));
  return [{ kind: 'staged', paths: isWhole ? 'all' : reach(operands), takesUntracked }];
}

function commit(call: GitCall): ToldDeed[] {
  const { invocation, verb, operands, has, reach, take, unread, later } = call;
  const [, onBranch, printed, subject = subjectIn(invocation)] = take(lines.COMMIT_LINE) ?? [];
  const amends = has(/^--amend$/);
  // A quiet commit is often followed by a log. An amended one has its subject there also if it failed.
  const logged =
    later.includes('log') && !amends
      ? unread.map((line) => lines.LOG_LINE.exec(line)).find((match) => match && match[2] === subject)
      : undefined;
  const hash = printed ?? take(lines.SHORT_COMMIT_LINE)?.[1] ?? logged?.[1];
  // The other two verbs commit only where git says so.
  if (verb !== 'commit' && !hash) return [];
  // A `git status` after the commit also says that there is nothing to commit.
  const nothing = hash || later.includes('status') ? undefined : take(/^no(?:thing| changes) .*/)?.[0];
  const refusal = hash ? undefined : (take(lines.COMMIT_REFUSAL)?.[0] ?? nothing);
  const named = has(/^(?:-[a-z]*a[a-z]*|--all)$/) ? 'all' : reach(operands);
  const paths = verb === 'commit' ? named : [];
  const skipsHooks = bypassesHooks(call) || (verb === 'commit' && has(/^-[aqsv]*n[aqsv]*m?$/));
  const hasWorked = refusal ? false : Boolean(hash) || undefined;
  const outcome = { hash, branch: onBranch, hadNothing: nothing !== undefined, hasWorked, refusal };
  return [{ kind: 'committed', subject, paths, amends, skipsHooks, ...outcome }];
}

function pick(call: GitCall): ToldDeed[] {
  const deeds = commit(call);
  return deeds.length > 0 ? [{ kind: 'merged', hasWorked: true }, ...deeds] : [];
}

function merge({ take }: GitCall): ToldDeed[] {
  return take(lines.MERGE_LINE) ? [{ kind: 'merged', hasWorked: true }] : [];
}

function push(call: GitCall): ToldDeed[] {
  const { operands, has, take } = call;
  if (has(/^(?:-d|--delete|-n)$/)) return [];
  const isForced = has(/^(?:-[uq]?f[uq]?|--force)$/) || operands.some((operand) => operand?.startsWith('+'));
  const force = isForced ? 'plain' : has(/^--force-with-lease/) ? 'with-lease' : undefined;
  const tag = take(/^ ?\* \[new tag\]/);
  const [refusal, moved] = [take(lines.PUSH_REFUSAL)?.[0], take(lines.PUSH_LINE)];
  if (tag && !refusal && (!moved || moved[0].includes('[new tag]'))) return [];
  const branch = moved?.[1] ?? operands[1]?.replace(/^.*[+:]/, '').replace(/^HEAD$/, '');
  const wasUpToDate = !moved && take(lines.UP_TO_DATE_LINE) !== undefined;
  const hasWorked = refusal ? false : Boolean(moved) || wasUpToDate || undefined;
  return [
    {
      kind: 'pushed',
      branch: branch?.replace('refs/heads/', '') || undefined,
      force,
      skipsHooks: bypassesHooks(call),
      wasUpToDate,
      refusal,
      hasWorked,
    },
  ];
}

function checkout(call: GitCall): ToldDeed[] {
  const { verb, operands, has, reach, take } = call;
  const paths = verb === 'checkout' ? checkedOutPaths(call) : undefined;
  if (paths) {
    const takes = paths.length < operands.length ? 'uncommitted' : 'unstaged';
    return take(/^Updated 0 paths/) ? [] : [{ kind: 'discarded', verb, paths: reach(paths), takes }];
  }
  const name = take(lines.SWITCH_LINE)?.[1];
  const switched: ToldDeed = {
    kind: 'switched',
    branch: name,
    isNew: has(/^(?:-[bBcC]|--create)$/),
    hasWorked: name ? true : undefined,
  };
  return has(/^(?:-f|--force|--discard-changes)$/)
    ? [{ kind: 'discarded', verb, paths: 'all', takes: 'uncommitted' }, switched]
    : [switched];
}

/** Nothing where it checks out a branch. */
function checkedOutPaths({ invocation: { args, values }, operands, has, take, unread }: GitCall): Value[] | undefined {
  const [first = ''] = operands;
  if (operands.length === 0 || has(/^(?:-[bB]|--(?:track|detach|orphan))$/)) return undefined;
  if (args.includes('--')) return values.slice(args.indexOf('--') + 1);
  if (unread.some((line) => lines.SWITCH_LINE.exec(line)?.[1] === first)) return undefined;
  if (LOOKS_LIKE_PATH.test(first)) return operands;
  return operands.length > 1 ? operands.slice(1) : take(lines.PATHS_LINE) && operands;
}

function restore({ verb, operands, has, reach }: GitCall): ToldDeed[] {
  if (has(/^(?:--staged|-S)$/) && !has(/^(?:--worktree|-W)$/)) return [];
  const takes = has(/^(?:--staged|--source.*|-[sS]W?)$/) ? 'uncommitted' : 'unstaged';
  return [{ kind: 'discarded', verb, paths: reach(operands), takes }];
}

function reset({ rest, operands, has, take }: GitCall): ToldDeed[] {
  const [isHard, head] = [has(/^--hard$/), take(lines.HEAD_LINE)?.[1]];
  const target =
    rest.includes('--') || operands.length > 1 ? 'HEAD' : (rest.find((arg) => !arg.startsWith('-')) ?? 'HEAD');
  const hasWorked = head ? true : undefined;
  const deeds: ToldDeed[] = isHard
    ? [{ kind: 'discarded', verb: 'reset --hard', paths: 'all', takes: 'uncommitted', hasWorked }]
    : [];
  if (target !== 'HEAD' && (isHard || !LOOKS_LIKE_PATH.test(target)))
    deeds.push({
      kind: 'reset',
      target: /^(?:HEAD|@)[~^]/.test(target) ? target : (head ?? target),
      isHard,
      hasWorked,
    });
  return deeds;
}

function clean({ invocation, verb, operands, has, reach }: GitCall): ToldDeed[] {
  if (has(/^-[dfqx]*[nX]|^--dry-run$/)) return [];
  const paths = reach(operands.length > 0 ? operands : ['.']);
  return [{ kind: 'discarded', verb, paths, spared: listExcluded(invocation), takes: 'untracked' }];
}

/** The patterns of `-e`, which are read as in `.gitignore`. */
function listExcluded({ args, values, folder }: Invocation): string[] {
  const patterns = args.flatMap((arg, at) =>
    WITH_VALUE.get('clean')?.test(arg) ? (values[at + 1] ?? []) : (/^--exclude=(.+)/.exec(arg)?.[1] ?? []),
  );
  if (patterns.some((pattern) => pattern.startsWith('!'))) return [];
  return patterns.flatMap((pattern) => pathIn(folder, /\/./.test(pattern) ? `./${pattern}` : `**/${pattern}`) ?? []);
}

function stash({ rest, operands, has, reach, take }: GitCall): ToldDeed[] {
  const action = /^(?:-|$)/.test(rest[0] ?? '') ? 'push' : (rest[0] ?? '');
  if (action === 'push' || action === 'save') {
    const named = action === 'push' ? operands.slice(rest[0] === action ? 1 : 0) : [];
    const takesUntracked = has(/^(?:-[a-z]*[ua][a-z]*|--include-untracked|--all)$/);
    return take(/^No local changes to save/)
      ? []
      : [{ kind: 'stashed', paths: named.length > 0 ? reach(named) : 'all', takesUntracked }];
  }
  if (!/^(?:pop|apply|drop|branch|clear)$/.test(action)) return [];
  const entry = action === 'clear' ? 'all' : Number(/\d+/.exec(rest.at(-1) ?? '')?.[0] ?? 0);
  return [{ kind: 'unstashed', entry, applies: action !== 'drop' && action !== 'clear', drops: action !== 'apply' }];
}

function branch({ operands, has }: GitCall): ToldDeed[] {
  return operands.length === 1 && !has(/^-(?!f$)/) ? [{ kind: 'branched' }] : [];
}

function bypassesHooks({ has, invocation }: GitCall): boolean {
  return has(/^--no-verify$/) || invocation.settings.some((setting) => SKIPS_HOOKS.test(setting));
}

/** The first line of the message, which is often given as `"$(cat <<EOF …)"`. */
function subjectIn({ args, values, input }: Invocation): string | undefined {
  const at = args.findIndex((arg) => /^-[a-z]*m$|^--message$/.test(arg)) + 1;
  const attached = args.find((arg) => arg.startsWith('--message='))?.slice('--message='.length);
  const message = at === 0 ? (attached ?? input) : (values[at] ?? /^\$\(\s*cat <<.*\n([^]*)/.exec(args[at] ?? '')?.[1]);
  return message?.trim().split('\n', 1)[0]?.trim() || undefined;
}
