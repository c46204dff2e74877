// Where a quote, a bracket, a substitution or a here-document ends.
import { execAt } from '../../io/bytes/patterns.ts';

const HEREDOC = /(?<!<)<<-? ?['"\\]?([a-z_][\w.-]{0,99})['"]?[^\n)]{0,200}\n/iy;

/** For the `$` or backtick at `at`: the script that it runs, if any, and where that ends. */
export function expansionAt(text: string, at: number): [script: string, end: number] {
  if (text[at] === '`') {
    const end = findOrEnd(text, '`', at + 1);
    return [text.slice(at + 1, end), end + 1];
  }
  const end = afterBrackets(text, at + 1);
  // Two brackets open arithmetic.
  return [text[at + 2] === '(' ? '' : text.slice(at + 2, end - 1), end];
}

export function listSubstitutions(heredoc: string): string[] {
  const scripts: string[] = [];
  for (let at = 0; at < heredoc.length;) {
    const char = heredoc[at];
    const [script, end] = char === '$' || char === '`' ? expansionAt(heredoc, at) : ['', at + (char === '\\' ? 2 : 1)];
    if (script) scripts.push(script);
    at = end;
  }
  return scripts;
}

/** Only in `$'…'` does a backslash escape a single quote. */
export function findClosingQuote(command: string, opening: number): number {
  if (command[opening - 1] !== '$') return findOrEnd(command, "'", opening + 1);
  let at = opening + 1;
  while (at < command.length && command[at] !== "'") at += command[at] === '\\' ? 2 : 1;
  return at;
}

export function afterBrackets(command: string, from: number): number {
  if (command[from] !== '(') return from;
  const closers: string[] = [];
  for (let at = from; at < command.length; at++) {
    const char = command[at];
    if (char === '\\') at += 1;
    else if (char === closers.at(-1)) closers.pop();
    else if (closers.at(-1) === '"') {
      if (char === '(' && command[at - 1] === '$') closers.push(')');
    } else if (char === '(' || char === '"') closers.push(char === '(' ? ')' : char);
    else if (char === "'") at = findClosingQuote(command, at);
    else if (char === '#' && /\s/.test(command.charAt(at - 1))) at = findOrEnd(command, '\n', at);
    else if (char === '<') at = skipHeredoc(command, at);
    if (closers.length === 0) return at + 1;
  }
  return command.length;
}

/** A commit's message comes this way, and need not balance its brackets or quotes. */
function skipHeredoc(command: string, at: number): number {
  const [opening, delimiter = ''] = execAt(HEREDOC, command, at) ?? [];
  return opening ? heredocAt(command, at + opening.length, delimiter)[1] - 1 : at;
}

export function heredocAt(command: string, from: number, delimiter: string): [string, number] {
  for (let at = from; at < command.length;) {
    const end = findOrEnd(command, '\n', at);
    if (command.slice(at, end).trim() === delimiter) return [command.slice(from, at), end + 1];
    at = end + 1;
  }
  return [command.slice(from), command.length];
}

/** Where `mark` next stands, or else the end of the text. */
export function findOrEnd(text: string, mark: string, from: number): number {
  const at = text.indexOf(mark, from);
  return at < 0 ? text.length : at;
}
