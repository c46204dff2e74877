import {
  COMMON_FLAGS,
  FLAGS,
  spellingOf,
  type Flag,
  type FlagName,
  type Options,
} from '../../commands/common-flags.ts';
import { Failure } from '../../io/failure.ts';
import { commandLine } from '../../text/command.ts';
import { nearest } from '../../text/words.ts';
import type { Command } from './commands.ts';

const BY_SPELLING = new Map(Object.keys(FLAGS).map((name) => [spellingOf(name), name as FlagName]));

interface Given {
  spelling: string;
  value?: string;
}

export interface Arguments {
  words: string[];
  flags: Given[];
}

/** Separates words from flags. Flags may come anywhere, as `--flag value` or `--flag=value`. */
export function split(argv: string[]): Arguments {
  const parsed: Arguments = { words: [], flags: [] };
  const rest = [...argv];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === '--') parsed.words.push(...rest.splice(0));
    else if (!/^-./.test(arg)) parsed.words.push(arg);
    else parsed.flags.push(takeFlag(arg, rest));
  }
  return parsed;
}

export function hasFlag({ flags }: Arguments, ...spellings: string[]): boolean {
  return flags.some(({ spelling }) => spellings.includes(spelling));
}

export function findCommand(commands: Command[], words: string[]): Command | undefined {
  return commands.findLast(({ name }) => name.split(' ').every((word, at) => words[at] === word));
}

export function unknownCommand(commands: Command[], words: string[]): Failure {
  const names = commands.map(({ name }) => name);
  const isGroup = names.some((name) => name.startsWith(`${words[0]} `));
  const given = words.slice(0, isGroup ? 2 : 1).join(' ');
  const failure = (message: string, hint: string) =>
    new Failure('UNKNOWN_COMMAND', message, { hint, next: [commandLine('--help')] });
  if (!given) return failure('No command was given.', 'To read another session of this project, use review.');
  const message = isGroup && !words[1] ? `${given} needs an operation.` : `Unknown command "${given}".`;
  return failure(message, `Did you mean ${nearest(given, names)}?`);
}

export function optionsOf(command: Command, { words, flags }: Arguments): Options {
  const options = flagOptions(command, flags);
  const given = words.slice(command.name.split(' ').length);
  const takesSession = command.operands === '[SESSION]';
  if (takesSession && options.session === undefined) options.selector = given.shift();
  const wanted = takesSession ? [] : (command.operands?.split(' ') ?? []);
  checkOperands(command, wanted, given);
  if (wanted.length > 0) options.operands = given.filter((_, at) => !isKeyword(wanted[at]));
  return options;
}

function flagOptions(command: Command, flags: Given[]): Options {
  const accepted = [...new Set([...command.flags, ...COMMON_FLAGS])];
  const options: Record<string, unknown> = {};
  for (const { spelling, value } of flags) {
    const name = BY_SPELLING.get(spelling);
    if (!name || !accepted.includes(name)) {
      const hint = `Did you mean ${nearest(spelling, accepted.map(spellingOf))}?`;
      const message = name ? `${command.name} does not take ${spelling}.` : `Unknown flag ${spelling}.`;
      throw mistake(command, 'UNKNOWN_FLAG', message, hint);
    }
    const flag: Flag = FLAGS[name];
    const problem = problemWith(flag, value);
    if (problem) {
      const hint = flag.choices ? `Did you mean ${nearest(value ?? '', flag.choices)}?` : `${flag.help}.`;
      throw mistake(command, 'BAD_VALUE', `${spelling} ${problem}${value ? `, not "${value}"` : ''}.`, hint);
    }
    options[name] = valueOf(flag, value, options[name]);
  }
  return options;
}

function checkOperands(command: Command, wanted: string[], given: string[]): void {
  const { name, operands = '' } = command;
  const usage = `Usage: ${name} ${operands}`.trim();
  const extra = operands.includes('...') ? undefined : given[wanted.length];
  if (extra !== undefined) {
    const hint = `${usage}. Quote a value that has spaces.`;
    throw mistake(command, 'UNEXPECTED_ARGUMENT', `${name} did not expect "${extra}".`, hint);
  }
  const missing = wanted.find((word, at) =>
    isKeyword(word) ? given[at] !== word : !word.startsWith('[') && !given[at],
  );
  if (!missing) return;
  const what = isKeyword(missing) ? `the word "${missing}"` : missing.replace('...', '');
  throw mistake(command, 'MISSING_ARGUMENT', `${name} needs ${what}.`, `${usage}.`);
}

function mistake({ name }: Command, code: string, message: string, hint: string): Failure {
  return new Failure(code, message, { hint, next: [commandLine(...name.split(' '), '--help')] });
}

/** Such as the `as` of `tag SESSION as NAME`. */
function isKeyword(word = ''): boolean {
  return /^[a-z]/.test(word);
}

/** Its value may be the first of `rest`, and is then taken from there. */
function takeFlag(arg: string, rest: string[]): Given {
  const equals = arg.indexOf('=');
  if (equals >= 0) return { spelling: arg.slice(0, equals), value: arg.slice(equals + 1) };
  const name = BY_SPELLING.get(arg);
  const takesNext = name && FLAGS[name].type !== 'switch' && !isFlag(rest[0] ?? '');
  return { spelling: arg, value: takesNext ? rest.shift() : undefined };
}

function isFlag(arg: string): boolean {
  return arg === '--help' || BY_SPELLING.has(arg.split('=')[0] ?? '');
}

function problemWith({ type, choices }: Flag, value: string | undefined): string | undefined {
  if (type === 'switch') return value === undefined ? undefined : 'takes no value';
  if (!value?.trim()) return 'needs a value';
  if (type === 'count' && !/^\d{1,15}$/.test(value)) return 'takes a whole number';
  if (type === 'amount' && !/^(?:\d{1,9}\.?\d*|\.\d+)$/.test(value)) return 'takes a number of 0 or more';
  return choices && !choices.includes(value) ? `takes ${choices.join(' or ')}` : undefined;
}

function valueOf({ type }: Flag, value: string | undefined, earlier: unknown): unknown {
  if (type === 'switch') return true;
  if (type === 'list') return [earlier ?? [], value].flat();
  return type === 'text' ? value : Number(value);
}
