// Splits a shell command line into words and operators, in one pass. Nothing is ever run or expanded.
import { execAt } from '../../io/bytes/patterns.ts';
import { afterBrackets, expansionAt, findClosingQuote, findOrEnd, heredocAt, listSubstitutions } from './spans.ts';

export interface Word {
  text: string;
  /** False where the shell would expand it, so that its value is unknown. It then stays as it was written. */
  isLiteral: boolean;
}

export type Token = (({ kind: 'word' } & Word) | { kind: 'operator' | 'heredoc'; text: string }) & {
  /** The scripts of its `$(…)`, `<(…)` and backticks. */
  substitutions?: string[];
};

const OPERATOR = /&&|\|\||\d?>&[\d-]?|&>>?|\d?>[>|]?|<<<|<<-?|<|\|&|[;&|()\n]/y;
const PLAIN = /[^\s;&|()<>'"\\`$]+/y;
const QUOTED = /[^"\\`$]+/y;

export function splitTokens(command: string): Token[] {
  const tokens: Token[] = [];
  const heredocs: { token: Token; delimiter: string; isQuoted: boolean }[] = [];
  for (let at = 0, testEnd = 0; at < command.length;) {
    const char = command.charAt(at);
    const operator = matchAt(OPERATOR, command, at);
    if (operator && at < testEnd) {
      // In a test, as in arithmetic, > compares.
      at += operator.length;
    } else if (command.startsWith('((', at)) {
      at = afterBrackets(command, at);
    } else if (at >= testEnd && command.startsWith('[[ ', at)) {
      tokens.push({ kind: 'word', text: '[', isLiteral: true });
      testEnd = findOrEnd(command, ']]', at);
      at += 2;
    } else if (command.startsWith('<(', at)) {
      const end = afterBrackets(command, at + 1);
      const substitutions = [command.slice(at + 2, end - 1)];
      tokens.push({ kind: 'word', text: command.slice(at, end), isLiteral: false, substitutions });
      at = end;
    } else if (operator) {
      tokens.push({ kind: 'operator', text: operator });
      at += operator.length;
      if (operator === '\n')
        for (const { token, delimiter, isQuoted } of heredocs.splice(0)) {
          [token.text, at] = heredocAt(command, at, delimiter);
          if (!isQuoted) token.substitutions = listSubstitutions(token.text);
        }
    } else if (/\s/.test(char) || command.startsWith('\\\n', at)) {
      at += char === '\\' ? 2 : 1;
    } else if (char === '#' && at >= testEnd) {
      at = findOrEnd(command, '\n', at);
    } else {
      const [word, end] = wordAt(command, at);
      const isDelimiter = tokens.at(-1)?.kind === 'operator' && /^<<-?$/.test(tokens.at(-1)?.text ?? '');
      const token: Token = isDelimiter ? { kind: 'heredoc', text: '' } : word;
      if (isDelimiter) heredocs.push({ token, delimiter: word.text, isQuoted: word.text.length < end - at });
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
  let substitutions: string[] | undefined;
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
    } else if (!inQuotes && command.startsWith("$'", at)) {
      const end = findClosingQuote(command, at + 1);
      isLiteral = false;
      text += command.slice(at + 2, end);
      at = end + 1;
    } else if (char === '$' || char === '`') {
      isLiteral = false;
      const [script, end] = expansionAt(command, at);
      if (script) (substitutions ??= []).push(script);
      text += command.slice(at, end);
      at = end;
    } else break;
  }
  return [{ kind: 'word', text, isLiteral, substitutions }, Math.max(at, from + 1)];
}

export function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  return execAt(pattern, text, at)?.[0];
}
