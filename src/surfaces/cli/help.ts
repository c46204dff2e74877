import { COMMON_FLAGS, SESSION_OPERAND } from '../../commands/common-flags.ts';
import type { Command } from '../../commands/declaration.ts';
import { spellingOf, type Flags, type Operands } from '../../commands/option-types.ts';
import { textOfLines } from '../../commands/print.ts';

const EXIT_CODES =
  'Exit: 0 done, 1 error, 2 not found, 3 a choice is needed, 4 the read position cannot be trusted,\n5 check found a conflict, 6 wait timed out.';

type HelpRow = [left: string, right: string];

export function overviewHelp(groups: { title: string; commands: Command[] }[]): string {
  const rowsOf = (command: Command): HelpRow[] => [
    [usageOf(command), command.summary],
    ['', `  e.g. ${exampleOf(command)}`],
  ];
  const width = leftWidth(groups.flatMap(({ commands }) => commands.flatMap(rowsOf)));
  return sections([
    "session-observer: read what another coding agent's session said and did.",
    "Usage: session-observer <command> [flags]\n<command> --help gives a command's own flags.",
    ...groups.map(({ title, commands }) => `${title}:\n${table(commands.flatMap(rowsOf), width)}`),
    `Flags that every command takes:\n${table(flagRows(COMMON_FLAGS))}`,
    `SESSION is ${SESSION_OPERAND.selector.help}.`,
    EXIT_CODES,
  ]);
}

/** The help of one command, or of all that start with one word. */
export function commandHelp(commands: Command[]): string {
  const flags = flagRows(Object.assign({}, ...commands.map((each) => each.flags)));
  const operands: Operands = Object.assign({}, ...commands.map((each) => each.operands));
  const words = Object.values(operands).map(({ value, help }): HelpRow => [value.replace(/[[\].]/g, ''), help]);
  return sections([
    commands.map((command) => `Usage: session-observer ${usageOf(command)} [flags]\n  ${command.summary}`).join('\n'),
    `Example:\n${commands.map((command) => `  session-observer ${exampleOf(command)}`).join('\n')}`,
    words.length > 0 && `Arguments:\n${table(words)}`,
    flags.length > 0 && `Flags:\n${table(flags)}`,
  ]);
}

export function usageOf({ name, operands = {} }: Command): string {
  return [name, ...Object.values(operands).flatMap(({ keyword, value }) => (keyword ? [keyword, value] : value))].join(
    ' ',
  );
}

export function flagRows(flags: Flags): HelpRow[] {
  return Object.entries(flags).map(([name, { value, help }]) => [
    value ? `${spellingOf(name)} ${value}` : spellingOf(name),
    help,
  ]);
}

function exampleOf({ name, example }: Command): string {
  return `${name} ${example}`;
}

function table(rows: HelpRow[], width = leftWidth(rows)): string {
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

function leftWidth(rows: HelpRow[]): number {
  return Math.max(...rows.map(([left]) => left.length));
}

function sections(parts: (string | false)[]): string {
  return textOfLines(parts.filter(Boolean).join('\n\n').split('\n'));
}
