// Splits a shell command line into words and operators, in one pass. Nothing is ever run or expanded.
import { execAt } from '../../io/bytes/patterns.ts';

export interface Word {
  text: string;
  /** False where the shell would expand it, so that its value is unknown. It then stays as it was written. */
  isLiteral: boolean;
}

export type Token = ({ kind: 'word' } & Word) | { kind: 'operator' | 'heredoc'; text: string };

const OPERATOR = /&&|\|\||\d?>&[\d-]?|&>>?|\d?>[>|]?|<<<|<<-?|<|\|&|[;&|()\n]/y;
const PLAIN = /[^\s;&|()<>'"\\`$]+/y;
const HEREDOC = /<<-? ?['"]?\w+['"]?\r?\n/y;
const QUOTED = /[^"\\`$]+/y;

export function splitTokens(command: string): Token[] {
  const tokens: Token[] = [];
  const heredocs: { token: Token; delimiter: string }[] = [];
  for (let at = 0; at < command.length;) {
    const char = command.charAt(at);
    const operator = matchAt(OPERATOR, command, at);
    if (command.startsWith('((', at) || command.startsWith('[[ ', at)) {
      // Arithmetic and tests, in which > compares.
      at = char === '(' ? afterBrackets(command, at) : findOrEnd(command, ']]', at) + 2;
    } else if (operator) {
      tokens.push({ kind: 'operator', text: operator });
      at += operator.length;
      if (operator === '\n')
        for (const { token, delimiter } of heredocs.splice(0)) [token.text, at] = heredocAt(command, at, delimiter);
    } else if (/\s/.test(char) || command.startsWith('\\\n', at)) {
      at += char === '\\' ? 2 : 1;
    } else if (char === '#') {
      at = findOrEnd(command, '\n', at);
    } else {
      const [word, end] = wordAt(command, at);
      const isDelimiter = tokens.at(-1)?.kind === 'operator' && /^<<-?$/.test(tokens.at(-1)?.text ?? '');
      const token: Token = isDelimiter ? { kind: 'heredoc', text: '' } : word;
      if (isDelimiter) heredocs.push({ token, delimiter: word.text });
      tokens.push(token);
      at = end;
    }
  }
  return tokens;
}

function wordAt(command: string, from: number): [Token, number] {
  let text = '';
  let isLiteral = true;
  let inQuotes = false;
  let at = from;
  while (at < command.length) {
    const char = command.charAt(at);
    const run = matchAt(inQuotes ? QUOTED : PLAIN, command, at);
    if (run) {
      if (!inQuotes && (/[[{]/.test(run) || (at === from && char === '~'))) isLiteral = false;
      text += run;
      at += run.length;
    } else if (char === '"') {
      inQuotes = !inQuotes;
      at += 1;
    } else if (char === "'") {
      const end = findOrEnd(command, "'", at + 1);
      text += command.slice(at + 1, end);
      at = end + 1;
    } else if (char === '\\') {
      const next = command.charAt(at + 1);
      text += inQuotes && !'"\\`$'.includes(next) ? char + next : next;
      at += 2;
    } else if (char === '$' || char === '`') {
      isLiteral = false;
      const end = char === '`' ? findOrEnd(command, '`', at + 1) + 1 : afterBrackets(command, at + 1);
      if (inQuotes || command[end] !== "'" || end > at + 1) text += command.slice(at, end);
      at = end;
    } else break;
  }
  return [{ kind: 'word', text, isLiteral }, Math.max(at, from + 1)];
}

function afterBrackets(command: string, from: number): number {
  if (command[from] !== '(') return from;
  for (let at = from, depth = 0; at < command.length; at++) {
    // A commit's message comes this way, and need not balance its brackets.
    const opening = command[at] === '<' && matchAt(HEREDOC, command, at);
    if (opening) at = heredocAt(command, at + opening.length, opening.replace(/\W/g, ''))[1] - 1;
    if (command[at] === '(') depth += 1;
    if (command[at] === ')' && --depth === 0) return at + 1;
  }
  return command.length;
}

function heredocAt(command: string, from: number, delimiter: string): [string, number] {
  for (let at = from; at < command.length;) {
    const end = findOrEnd(command, '\n', at);
    if (command.slice(at, end).trim() === delimiter) return [command.slice(from, at), end + 1];
    at = end + 1;
  }
  return [command.slice(from), command.length];
}

export function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  return execAt(pattern, text, at)?.[0];
}

/** Where `mark` next stands, or else the end of the text. */
export function findOrEnd(text: string, mark: string, from: number): number {
  const at = text.indexOf(mark, from);
  return at < 0 ? text.length : at;
}
