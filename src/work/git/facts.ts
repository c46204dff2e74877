// What git did in one command line, from its arguments, its output and the exit code.
import { isTemporary } from '../places.ts';
import { reachedInvocations } from '../shell/files.ts';
import type { Invocation } from '../shell/invocation.ts';
import { findLastChain, mayBeUnfinished } from '../shell/joints.ts';
import { readDeeds } from './deeds.ts';
import type { GitFact } from './fact.ts';
import { ERROR_LINE } from './git-lines.ts';

interface GitResult {
  /** From `gitLinesIn`. */
  said: string[];
  exitCode: number | undefined;
}

export function usesGit({ program }: Invocation): boolean {
  return program === 'git' || program === 'gh' || program === 'glab';
}

/** `start` is the folder in which the line began. */
export function gitFacts(invocations: Invocation[], result: GitResult, start = ''): GitFact[] {
  const unread = [...result.said];
  const verbs = invocations.map(({ program, args: [verb = ''] }) => (program === 'git' ? verb : ''));
  const facts = invocations.flatMap((invocation, at) => {
    const { folder, args } = invocation;
    if (!usesGit(invocation) || isTrial(invocation, verbs, start)) return [];
    if (args.includes('--dry-run') || args.includes('--help')) return [];
    const deeds = readDeeds(invocation, unread, verbs.slice(at + 1, at + 50));
    return deeds.map((deed): GitFact => ({ ...deed, folder, at }));
  });
  // What was reached through `&&` proves what came before it.
  for (let at = facts.length - 2; at >= 0; at--) {
    const [fact, next] = [facts[at], facts[at + 1]];
    if (!fact || !next || !(next.hasWorked || next.refusal) || mayBeUnfinished(invocations, fact.at)) continue;
    if (invocations[fact.at]?.capturedAs === 'argument') continue;
    if (invocations.slice(fact.at, next.at).every(({ joint }) => joint === '&&')) fact.hasWorked ??= true;
  }
  const lastChain = findLastChain(invocations);
  const reached = reachedInvocations(invocations, Boolean(result.exitCode));
  for (const fact of facts)
    fact.hasWorked ??= inferOutcome(fact, invocations, result, fact.at >= lastChain, reached[fact.at] === true);
  return facts;
}

/** It runs in a repository that was made to try something out. `verbs` are all of git's in the line. */
function isTrial({ folder, place }: Invocation, verbs: string[], start: string): boolean {
  const isNew = verbs.includes('init');
  const isElsewhere = folder ? isTemporary(folder) && !isTemporary(start) : isNew || / > .*te?mp/i.test(place);
  return isElsewhere && (isNew || !verbs.includes('push'));
}

/** Where git said nothing of it. `isInLastChain`: the line's exit code is its own, or that of a neighbour behind `&&`. */
function inferOutcome(
  { kind, at }: GitFact,
  invocations: Invocation[],
  { said, exitCode }: GitResult,
  isInLastChain: boolean,
  isReached: boolean,
): boolean | undefined {
  const { isConditional, isRedirected, args = [], joint } = invocations[at] ?? {};
  const before = invocations[at - 1]?.joint ?? ';';
  if (exitCode === undefined || isConditional || mayBeUnfinished(invocations, at)) return undefined;
  if (exitCode === 0 && isInLastChain) return true;
  if (exitCode !== 0 && at === invocations.length - 1) return false;
  const isQuiet = args.some((arg) => /^-\w*q|^--quiet/.test(arg));
  const isInView = !isRedirected && (joint !== '|' || invocations[at + 1]?.program === 'tail');
  // A push that fails always says so, however quiet it is.
  const isQuietPush = kind === 'pushed' && isQuiet && isInView && before === ';';
  if (isQuietPush && exitCode === 0 && !said.some((line) => ERROR_LINE.test(line))) return true;
  // And these say so when they work.
  const wouldHaveSaid = (kind === 'committed' || kind === 'pushed') && !isQuiet && isInView;
  return exitCode !== 0 && isInLastChain && wouldHaveSaid && (!isReached || kind === 'committed') ? false : undefined;
}
