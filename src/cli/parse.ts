import { Failure } from '../io/failure.ts';
import { commandLine } from '../text/command.ts';
import { nearest } from '../text/words.ts';
import type { Command } from './commands.ts';
import { COMMON_FLAGS, FLAGS, spellingOf, type Flag, type FlagName, type Options } from './flags.ts';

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
    else {
      const equals = arg.indexOf('=');
      const spelling = equals < 0 ? arg : arg.slice(0, equals);
      const name = BY_SPELLING.get(spelling);
      const takesNext = name && FLAGS[name].type !== 'switch' && !isFlag(rest[0] ?? '');
      parsed.flags.push({
        spelling,
        value: equals >= 0 ? arg.slice(equals + 1) : takesNext ? rest.shift() : undefined,
      });
    }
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
  const message = !given
    ? 'No command was given.'
    : isGroup && !words[1]
      ? `${given} needs an operation.`
      : `Unknown command "${given}".`;
  return new Failure('UNKNOWN_COMMAND', message, {
    hint: given ? `Did you mean ${nearest(given, names)}?` : 'To read another session of this project, use review.',
    next: [commandLine('--help')],
  });
}

export function optionsOf(command: Command, { words, flags }: Arguments): Options {
  const accepted = [...new Set([...command.flags, ...COMMON_FLAGS])];
  const options: Record<string, unknown> = {};
  const mistake = (code: string, message: string, hint: string) =>
    new Failure(code, message, { hint, next: [commandLine(...command.name.split(' '), '--help')] });

  for (const { spelling, value } of flags) {
    const name = BY_SPELLING.get(spelling);
    if (!name || !accepted.includes(name)) {
      const hint = `Did you mean ${nearest(spelling, accepted.map(spellingOf))}?`;
      throw mistake(
        'UNKNOWN_FLAG',
        name ? `${command.name} does not take ${spelling}.` : `Unknown flag ${spelling}.`,
        hint,
      );
    }
    const flag: Flag = FLAGS[name];
    const problem = problemWith(flag, value);
    if (problem) {
      const hint = flag.choices ? `Did you mean ${nearest(value ?? '', flag.choices)}?` : `${flag.help}.`;
      throw mistake('BAD_VALUE', `${spelling} ${problem}${value ? `, not "${value}"` : ''}.`, hint);
    }
    options[name] = valueOf(flag, value, options[name]);
  }

  const given = words.slice(command.name.split(' ').length);
  const usage = `Usage: ${command.name} ${command.operands ?? ''}`.trim();
  if (command.operands === '[SESSION]' && options.session === undefined) options.selector = given.shift();
  const wanted = command.operands === undefined || command.operands === '[SESSION]' ? [] : command.operands.split(' ');
  const extra = command.operands?.includes('...') ? undefined : given[wanted.length];
  if (extra !== undefined)
    throw mistake(
      'UNEXPECTED_ARGUMENT',
      `${command.name} did not expect "${extra}".`,
      `${usage}. Quote a value that has spaces.`,
    );
  const isKeyword = (word = '') => /^[a-z]/.test(word);
  const missing = wanted.find((word, at) =>
    isKeyword(word) ? given[at] !== word : !word.startsWith('[') && !given[at],
  );
  if (missing)
    throw mistake(
      'MISSING_ARGUMENT',
      `${command.name} needs ${isKeyword(missing) ? `the word "${missing}"` : missing.replace('...', '')}.`,
      `${usage}.`,
    );
  if (wanted.length > 0) options.operands = given.filter((_, at) => !isKeyword(wanted[at]));
  return options;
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
