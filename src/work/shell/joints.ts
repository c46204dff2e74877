// What the joints between a line's invocations (`&&`, `||`, `|`, `&` and `;`) say of how they ran.
import type { Invocation } from './invocation.ts';

/** The place of the first invocation after the last `;` before `at`. */
export function findStatementStart(invocations: Invocation[], at: number): number {
  return invocations.findLastIndex(({ joint }, place) => place < at && joint === ';') + 1;
}

/** The place of the first program, also in a group, whose output is piped on to the one at `to`. */
export function findPipelineStart(invocations: Invocation[], to: number): number {
  let start = to;
  while (invocations[start - 1]?.joint === '|' || invocations[start - 1]?.groupEndsAfter !== undefined) start -= 1;
  return start;
}

/** The place of the last program that the output of the one at `from` is piped through. */
export function findPipelineEnd(invocations: Invocation[], from: number): number {
  let end = from;
  while (invocations[end]?.joint === '|' && end + 1 < invocations.length) end += 1;
  return end;
}

/** From this place on, only `&&` joins the line, so its exit code 0 is that of each. */
export function findLastChain(invocations: Invocation[]): number {
  return invocations.slice(0, -1).findLastIndex(({ joint }) => joint !== '&&') + 1;
}

/** It may have been passed over for a `||`, or was left in the background, so what follows it shows nothing of it. */
export function mayBeUnfinished(invocations: Invocation[], at: number): boolean {
  const isFallback = invocations.slice(findStatementStart(invocations, at), at).some(({ joint }) => joint === '||');
  const end = invocations.slice(at).find(({ joint }) => joint === ';' || joint === '&');
  return isFallback || end?.joint === '&';
}
