// What a line runs inside `$(…)`, `<(…)` or backticks, as in `out=$(npm test)`.
import type { Invocation } from './invocation.ts';

/** Programs that are run for what they print. */
const GIVES_VALUE =
  /^(?:cd|pwd|ls|cat|head|tail|[ef]?grep|rg|echo|printf|wc|sort|uniq|comm|cut|tr|awk|sed|jq|find|date|stat|seq|true|which|command|mktemp|(?:dir|base|host|u)name|realpath|readlink|whoami|id|nproc|uuidgen|go (?:env|list)|git (?:rev-\w+|ls-\w+|merge-base|log|show|diff|status|grep|describe|remote|tag|branch|symbolic-ref|for-each-ref)) /;
/** With these, `sed` and `find` do more than that. */
const ACTS = /^(?:sed .*(?<= )(?:-[a-zA-Z]*i|--in-place)|find .*(?<= )-(?:exec|delete))/s;
/** These exit 1 to say no. */
const MAY_SAY_NO = /^(?:[ef]?grep|rg|which|command)$/;

/** Most substitutions only work out a value, and would stand between the programs that matter. */
function onlyGivesValue({ program, args, redirects }: Invocation): boolean {
  const text = `${program} ${args.join(' ')} `;
  return GIVES_VALUE.test(text) && !ACTS.test(text) && redirects.every(({ action }) => action === 'read');
}

/** In `name=$(…)`, the exit code is the assignment's own. */
export function asAssigned(inner: Invocation[], joint: string): Invocation[] {
  if (inner.every(onlyGivesValue) && !MAY_SAY_NO.test(inner.at(-1)?.program ?? '')) return [];
  return inner.map((each, at) => ({
    ...each,
    capturedAs: each.capturedAs ?? 'variable',
    isRedirected: true,
    joint: at < inner.length - 1 ? each.joint : joint,
  }));
}

/** In an argument, the exit code is lost. `jointBefore` leads to the argument's program, and so to each of these. */
export function asArgument(inner: Invocation[], jointBefore = ';'): Invocation[] {
  if (inner.every(onlyGivesValue)) return [];
  const joint = jointBefore === '&' ? ';' : jointBefore;
  return inner.map((each) => ({
    ...each,
    capturedAs: 'argument',
    isRedirected: true,
    isConditional: true,
    joint: each.joint === '|' ? '|' : joint,
  }));
}
