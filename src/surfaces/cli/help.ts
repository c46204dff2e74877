import { COMMON_FLAGS, FLAGS, spellingOf, type Flag, type FlagName } from '../../commands/common-flags.ts';
import type { Command } from './commands.ts';

const EXIT_CODES =
  'Exit: 0 done, 1 error, 2 not found, 3 a choice is needed, 4 the read position cannot be trusted,\n5 check found a conflict, 6 wait timed out.';
const SESSION =
  'SESSION is runtime:id, a tag, a name, a pid, the start of a name or id, or a path. Default: the latest peer here.';

export function overviewHelp(commands: Command[]): string {
  return sections([
    "session-observer: read what another coding agent's session said and did.",
    'Usage: session-observer <command> [flags]',
    `Commands:\n${table(commands.map((command) => [usageOf(command), command.summary]))}`,
    `Flags:\n${table(flagRows(COMMON_FLAGS))}`,
    `${SESSION}\n<command> --help gives each command's own flags.\n${EXIT_CODES}`,
  ]);
}

/** The help of one command, or of all in a group. */
export function commandHelp(commands: Command[]): string {
  const flags = [...new Set(commands.flatMap((command) => command.flags))];
  return sections([
    commands.map((command) => `Usage: session-observer ${usageOf(command)} [flags]\n  ${command.summary}`).join('\n'),
    flags.length > 0 && `Flags:\n${table(flagRows(flags))}`,
    commands.some(({ operands }) => operands === '[SESSION]') && SESSION,
  ]);
}

export function usageOf({ name, operands }: Command): string {
  return operands ? `${name} ${operands}` : name;
}

export function flagRows(names: FlagName[]): [usage: string, help: string][] {
  return names.map((name) => {
    const { value, help }: Flag = FLAGS[name];
    return [value ? `${spellingOf(name)} ${value}` : spellingOf(name), help];
  });
}

function table(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

function sections(parts: (string | false)[]): string {
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
