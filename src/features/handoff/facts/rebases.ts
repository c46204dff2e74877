// Git does not print which commits a rebase replaces, so each that it can have reached is in doubt.
import type { Commit } from '../../../work/account.ts';
import type { Invocation } from '../../../work/shell/invocation.ts';
import type { NumberedStep } from '../../../work/work.ts';

/** For the ref of each such commit, the ref of the first rebase that may have replaced it. */
export function findRebases(steps: NumberedStep[], commits: Commit[]): Map<string, string> {
  const rebases = new Map<string, string>();
  const made: Commit[] = [];
  for (const { step, ref } of steps) {
    made.push(...commits.filter((commit) => commit.ref === ref));
    const rebase = step.refused ? undefined : step.invocations.find(startsRebase);
    if (!rebase) continue;
    // The commit that it builds on stays, and so do those before it.
    const base = made.findLastIndex(({ hash }) => rebase.args.some((arg) => namesCommit(arg, hash)));
    for (const commit of made.slice(base + 1)) rebases.set(commit.ref, rebases.get(commit.ref) ?? ref);
  }
  return rebases;
}

function startsRebase({ program, args: [verb, ...rest] }: Invocation): boolean {
  if (program !== 'git') return false;
  if (verb === 'pull') return rest.some((arg) => /^(?:-r|--rebase)/.test(arg));
  return verb === 'rebase' && !rest.some((arg) => /^--(?:continue|skip|abort|quit)$/.test(arg));
}

function namesCommit(arg: string, hash: string | null): boolean {
  return hash !== null && /^[\da-f]{7,}$/.test(arg) && (arg.startsWith(hash) || hash.startsWith(arg));
}
