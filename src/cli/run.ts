import { writeOut } from '../io/output.ts';
import { COMMANDS } from './commands/index.ts';
import { commandHelp, overviewHelp } from './help.ts';
import { findCommand, hasFlag, optionsOf, split, unknownCommand } from './parse.ts';
import { report } from './report.ts';

/** Runs one command line and returns its exit code. */
export async function run(argv: string[]): Promise<number> {
  const args = split(argv);
  try {
    if (hasFlag(args, '--help', '-h') || args.words[0] === 'help') {
      writeOut(helpFor(args.words.filter((word) => word !== 'help')));
      return 0;
    }
    const command = findCommand(COMMANDS, args.words);
    if (!command) throw unknownCommand(COMMANDS, args.words);
    return (await command.run(optionsOf(command, args))) ?? 0;
  } catch (error) {
    return report(error, hasFlag(args, '--json'));
  }
}

function helpFor(words: string[]): string {
  const command = findCommand(COMMANDS, words);
  const commands = command ? [command] : COMMANDS.filter(({ name }) => name.split(' ')[0] === words[0]);
  return commands.length > 0 ? commandHelp(commands) : overviewHelp(COMMANDS);
}
