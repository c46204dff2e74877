// The last part of references/commands.md. build.mjs runs this.
import { COMMON_FLAGS } from '../../commands/common-flags.ts';
import type { Command } from '../../commands/declaration.ts';
import { spellingOf } from '../../commands/option-types.ts';
import { groupedBy } from '../../io/groups.ts';
import { COMMANDS, GROUPS } from './commands.ts';
import { flagRows, usageOf } from './help.ts';

export function reference(): string {
  const groups = GROUPS.map(
    ({ title, commands }) => `\n### ${title}\n\n${table(['Command', 'Does', 'Flags'], commands.map(commandRow))}`,
  );
  return `${groups.join('')}\n### Flags\n\n${table(['Flag', 'Does'], flagTable())}`;
}

function commandRow(command: Command): string[] {
  return [code(usageOf(command)), command.summary, Object.keys(command.flags).map(spellingOf).map(code).join(' ')];
}

/** Where a flag means different things, each meaning names its commands, unless it is the common one. */
function flagTable(): string[][] {
  const commonHelp = new Set(flagRows(COMMON_FLAGS).map(([, help]) => help));
  const uses = COMMANDS.flatMap(({ name, flags }) => flagRows(flags).map(([usage, help]) => ({ name, usage, help })));
  const rows = [...groupedBy(uses, ({ usage }) => usage)].flatMap(([usage, all]) => {
    const meanings = groupedBy(all, ({ help }) => help);
    return [...meanings].map(([help, takers]) => {
      const isGeneral = meanings.size === 1 || commonHelp.has(help);
      return [code(usage), isGeneral ? help : `${takers.map(({ name }) => code(name)).join(', ')}: ${help}`];
    });
  });
  return rows.sort(([a = ''], [b = '']) => a.replace(/\W/g, '').localeCompare(b.replace(/\W/g, ''), 'en'));
}

function code(text: string): string {
  return `\`${text}\``;
}

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}
