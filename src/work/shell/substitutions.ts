// What a line runs inside `$(…)`, `<(…)` or backticks, as in `out=$(npm test)`.
import type { Invocation } from './invocations.ts';

/** These change no file, or only those that their arguments name. */
export const LOOKS =
  /^(?:cd|pushd|popd|export|set|unset|source|\.|ls|cat|head|tail|nl|[ef]?grep|rg|echo|printf|wc|sleep|pwd|true|false|test|\[|which|uniq|cut|tr|diff|cmp|jq|date|stat|mkdir|exit|)$/;
const GIVES_VALUE =
  /^(?:mktemp|(?:dir|base|host|u)name|realpath|readlink|command|whoami|id|nproc|uuidgen|seq|sort|comm|awk|sed -n|go (?:env|list)|git (?:rev-\w+|ls-\w+|merge-base|log|show|diff|status|grep|describe|remote|for-each-ref))(?: |$)/;

/** Most substitutions only work out an argument, and would stand between the programs that matter. */
export function onlyGivesValue({ program, args, redirects }: Invocation): boolean {
  const isReader = LOOKS.test(program) || GIVES_VALUE.test(`${program} ${args[0]}`);
  return isReader && redirects.every(({ action }) => action === 'read');
}

/** In `name=$(…)`, the exit code is the assignment's own. */
export function asAssigned(inner: Invocation[], joint: string): Invocation[] {
  return inner.map((each, at) => ({ ...each, isRedirected: true, joint: at < inner.length - 1 ? each.joint : joint }));
}

/** In an argument, the exit code is lost. `jointBefore` leads to the argument's program, and so to each of these. */
export function asArgument(inner: Invocation[], jointBefore = ';'): Invocation[] {
  const joint = jointBefore === '&' ? ';' : jointBefore;
  return inner.map((each) => ({
    ...each,
    isRedirected: true,
    isConditional: true,
    joint: each.joint === '|' ? '|' : joint,
  }));
}
