import { errorMessage, Failure } from '../../io/failure.ts';
import { commandLine } from '../../text/command.ts';
import { requiredTexts } from './required-text.ts';

export interface Query {
  /** Finds the text in a message. */
  pattern: RegExp;
  /** Finds, in a transcript's bytes read as Latin-1, something that every hit must hold. Absent if we know of none. */
  trace?: RegExp;
}

/** The most that a trace can span, in bytes. */
export const TRACE_BYTES = 256;

/** V8 cannot compile an expression of several times this. */
const MAX_QUERY_CHARS = 4000;

/** An accent can be one character with its letter, or a second one. macOS writes file names in the second way. */
export function composed(text: string): string {
  return text.normalize('NFC');
}

export function queryOf(given: string, isRegex: boolean): Query {
  const text = composed(given);
  if (text.length > MAX_QUERY_CHARS) {
    const message = `The text to look for has ${text.length} characters, and may have ${MAX_QUERY_CHARS}.`;
    throw new Failure('BAD_VALUE', message, { hint: 'Give one sentence of it.' });
  }
  if (!isRegex) {
    const words = text.trim().split(/\s+/).map(escaped);
    // A phrase that was copied from drawn Markdown has lost its marks of code and emphasis.
    return { pattern: new RegExp(words.join('[*`]{0,3}\\s+[*`]{0,3}'), 'i'), trace: traceOfAny([text]) };
  }
  try {
    return { pattern: new RegExp(text, 'im'), trace: traceOfAny(requiredTexts(text)) };
  } catch (error) {
    throw new Failure('BAD_REGEX', `${errorMessage(error)}.`, {
      hint: 'Mend the expression, or leave out --regex to search for the text as it is.',
      next: [commandLine('search', '--', text)],
    });
  }
}

function traceOfAny(texts: string[]): RegExp | undefined {
  const traces = texts.map(traceOf);
  return traces.includes(undefined) ? undefined : new RegExp(traces.join('|'), 'i');
}

/** The longest run that JSON writes as it is, or in one of a few known ways. */
function traceOf(text: string): string | undefined {
  const steady = Array.from(text, (char) =>
    char.normalize('NFD') === char && !/[\u0300-\u036f]/.test(char) ? char : ' ',
  ).join('');
  const [longest] = steady.split(/[\s"\\/<>&'!:\0-\x1f]+/).sort((a, b) => b.length - a.length);
  if (!longest) return undefined;
  const spellings = (char: string) => {
    if (char < '\x7f') return escaped(char);
    const forms = [char, char.toLowerCase(), char.toUpperCase()].map((form) => Buffer.from(form).toString('latin1'));
    return `(?:${[...new Set(forms)].join('|')}|(?:\\\\u....){1,2})`;
  };
  return Array.from(longest).slice(0, 20).map(spellings).join('');
}

function escaped(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}
