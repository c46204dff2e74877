import { report } from '../../commands/report.ts';
import { allowTuning, expectColdCode, hasReadMuch, undoTuning } from '../../io/process/v8-tuning.ts';
import { writeOut } from '../../io/terminal/output.ts';
import { COMMANDS, GROUPS } from './commands.ts';
import { commandHelp, fullHelp, shortHelp } from './help.ts';
import { findCommand, hasFlag, optionsOf, split, unknownCommand, type Arguments } from './parse.ts';

export interface Finished {
  exit: number;
  /** The command's name, if its bytecode is worth keeping. */
  frequentCommand?: string;
}

export async function run(argv: string[]): Promise<Finished> {
  allowTuning();
  const args = split(COMMANDS, argv[0] === '--version' || argv[0] === '-v' ? argv.with(0, 'version') : argv);
  if (hasFlag(args, '--watch') && !findCommand(COMMANDS, args.words)) args.words.unshift('watch');
  const command = findCommand(COMMANDS, args.words);
  try {
    if (hasFlag(args, '--help', '-h') || args.words[0] === 'help' || args.words.join() === 'watch-ctl') {
      writeOut(helpFor(args));
      return { exit: 0 };
    }
    if (!command) throw unknownCommand(COMMANDS, args.words);
    if (command.runsColdCode) expectColdCode();
    const exit = (await command.run(optionsOf(command, args))) ?? 0;
    undoTuning();
    const isTypical = exit === 0 && !(command.isUsuallyShort && hasReadMuch());
    return { exit, frequentCommand: command.isFrequent && isTypical ? command.name : undefined };
  } catch (error) {
    const exit = report(error, hasFlag(args, '--json') && !command?.neverFails);
    if (command?.lineOnFailure) writeOut(`${command.lineOnFailure}\n`);
    return { exit: command?.neverFails ? 0 : exit };
  }
}

function helpFor(args: Arguments): string {
  const words = args.words.filter((word) => word !== 'help');
  const command = findCommand(COMMANDS, words);
  const commands = command ? [command] : COMMANDS.filter(({ name }) => name.split(' ')[0] === words[0]);
  if (commands.length > 0) return commandHelp(commands);
  return hasFlag(args, '--all') ? fullHelp(GROUPS) : shortHelp(COMMANDS);
}
