// Splits PowerShell into words and operators, in one pass.
import { findOrEnd } from '../spans.ts';
import { matchAt, type Word } from '../words.ts';

export type PowerShellToken =
  /** `isValue`: it is a string, a variable, a type or a member, and so not a command's name. */
  | ({ kind: 'word'; isValue: boolean } & Word)
  /** `group` is what stands between brackets. `assignment` has the variable's name, and `update` is one such as `+=`. */
  | { kind: 'operator' | 'redirect' | 'group' | 'assignment' | 'update'; text: string };

const SKIPPED = /(?:[^\S\n]|`\r?\n)+|#.*|<#[^]*?(?:#>|$)/y;
const OPERATOR = /&&|\|\||[;|&,{})\n]/y;
const REDIRECT = /[\d*]?>(?:&\d|>)?/y;
const ASSIGNMENT = /(?:\[[\w.[\]]{1,60}\] ?)?\$[\w:]+ *[+*/-]?=/y;
const HERE_STRING = /@['"] *\r?\n/y;
const VARIABLE = /\$(?:\{[^}\n]{0,100}\}|\(\$\w+\)|(?:env:)?\w+|\?)/iy;
const PLAIN = /[^\s;|&,(){}>'"`$]+/y;
const QUOTED = /[^"`$]+/y;

/** `variables` are those whose values are known, in lower case. The caller may change them between tokens. */
export function* powerShellTokens(line: string, variables: Map<string, string>): Generator<PowerShellToken> {
  for (let at = 0; at < line.length;) {
    const skipped = matchAt(SKIPPED, line, at);
    const [token, end] = skipped ? [undefined, at + skipped.length] : tokenAt(line, at, variables);
    if (token) yield token;
    at = end;
  }
}

function tokenAt(line: string, at: number, variables: Map<string, string>): [PowerShellToken, number] {
  const operator = matchAt(OPERATOR, line, at);
  if (operator) return [{ kind: 'operator', text: operator }, at + operator.length];
  const redirect = matchAt(REDIRECT, line, at);
  if (redirect) return [{ kind: 'redirect', text: redirect }, at + redirect.length];
  const assignment = matchAt(ASSIGNMENT, line, at);
  if (assignment) {
    const name = assignment.replace(/^.*\$|[^\w:]/g, '').toLowerCase();
    return [{ kind: /[+*/-]=/.test(assignment) ? 'update' : 'assignment', text: name }, at + assignment.length];
  }
  const opening = matchAt(HERE_STRING, line, at);
  if (opening) {
    const end = findOrEnd(line, `\n${opening[1]}@`, at);
    const text = line.slice(at + opening.length, end);
    return [{ kind: 'word', text, isLiteral: opening[1] === "'" || !text.includes('$'), isValue: true }, end + 3];
  }
  const bracket = matchAt(/@?\(|@\{/y, line, at);
  if (!bracket) return wordAt(line, at, variables);
  const end = afterBrackets(line, at + bracket.length - 1);
  return [{ kind: 'group', text: bracket === '@{' ? '' : line.slice(at + bracket.length, end - 1) }, end];
}

function wordAt(line: string, from: number, variables: Map<string, string>): [PowerShellToken, number] {
  let text = '';
  let isLiteral = line[from] !== '~' && line[from] !== '@';
  let inQuotes = false;
  let at = from;
  while (at < line.length) {
    const char = line.charAt(at);
    const run = matchAt(inQuotes ? QUOTED : PLAIN, line, at);
    if (run) {
      text += run;
      at += run.length;
    } else if (char === '`' || (inQuotes && line.startsWith('""', at))) {
      text += line.charAt(at + 1);
      at += 2;
    } else if (char === '"') {
      inQuotes = !inQuotes;
      at += 1;
    } else if (char === "'") {
      const end = findOrEnd(line, "'", at + 1);
      text += line.slice(at + 1, end) + (line[end + 1] === "'" ? "'" : '');
      at = end + 1;
    } else if (char === '$') {
      const variable = matchAt(VARIABLE, line, at) ?? '$';
      const name = variable.replace(/[${}()]/g, '').toLowerCase();
      at = line.startsWith('$(', at) ? afterBrackets(line, at + 1) : at + variable.length;
      const value = !inQuotes && /[.[]/.test(line.charAt(at)) ? undefined : variables.get(name);
      // A POSIX shell calls the last exit code `?`.
      text += value ?? (name === 'lastexitcode' ? '?' : name);
      isLiteral &&= value !== undefined;
    } else break;
  }
  const isValue = /^['"$[]/.test(line.charAt(from)) || (line[from] === '.' && line[from - 1] === ')');
  return [{ kind: 'word', text, isLiteral, isValue }, Math.max(at, from + 1)];
}

function afterBrackets(line: string, from: number): number {
  for (let at = from, depth = 0; at < line.length; at++) {
    const char = line.charAt(at);
    const opening = char === '@' && matchAt(HERE_STRING, line, at);
    if (opening) at = findOrEnd(line, `\n${opening[1]}@`, at) + 2;
    else if (char === "'") at = findOrEnd(line, char, at + 1);
    else if (char === '"') for (at += 1; at < line.length && line[at] !== '"';) at += line[at] === '`' ? 2 : 1;
    else if (char === '(' || char === '{') depth += 1;
    else if ((char === ')' || char === '}') && --depth === 0) return at + 1;
  }
  return line.length + 1;
}
