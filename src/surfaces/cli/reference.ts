// The last part of references/commands.md. build.mjs runs this.
import { FLAGS, spellingOf, type FlagName } from '../../commands/common-flags.ts';
import { COMMANDS } from './commands.ts';
import { flagRows, usageOf } from './help.ts';

export function reference(): string {
  const commands = COMMANDS.map((command) => [
    code(usageOf(command)),
    command.summary,
    command.flags.map(spellingOf).map(code).join(' '),
  ]);
  const flags = flagRows(Object.keys(FLAGS) as FlagName[]).map(([usage, help]) => [code(usage), help]);
  return `\n${table(['Command', 'Does', 'Flags'], commands)}\n${table(['Flag', 'Does'], flags)}`;
}

function code(text: string): string {
  return `\`${text}\``;
}

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}
