// scripts/session-observer.mjs
import { report } from '../../commands/report.ts';
import { writeOut } from '../../io/output.ts';
import { COMMANDS } from './commands.ts';
import { commandHelp, overviewHelp } from './help.ts';
import { runInBundle } from './loader.ts';
import { findCommand, hasFlag, optionsOf, split, unknownCommand } from './parse.ts';

// All output is written by then. Exiting at once skips a last garbage collection.
process.exit(await run(process.argv.slice(2)));

async function run(argv: string[]): Promise<number> {
  const args = split(argv[0] === '--version' || argv[0] === '-v' ? argv.with(0, 'version') : argv);
  if (hasFlag(args, '--watch') && !findCommand(COMMANDS, args.words)) args.words.unshift('watch');
  const command = findCommand(COMMANDS, args.words);
  try {
    if (hasFlag(args, '--help', '-h') || args.words[0] === 'help' || args.words.join() === 'watch-ctl') {
      writeOut(helpFor(args.words.filter((word) => word !== 'help')));
      return 0;
    }
    if (!command) throw unknownCommand(COMMANDS, args.words);
    return await runInBundle(command, optionsOf(command, args));
  } catch (error) {
    const exit = report(error, hasFlag(args, '--json') && !command?.neverFails);
    if (command?.lineOnFailure) writeOut(`${command.lineOnFailure}\n`);
    return command?.neverFails ? 0 : exit;
  }
}

function helpFor(words: string[]): string {
  const command = findCommand(COMMANDS, words);
  const commands = command ? [command] : COMMANDS.filter(({ name }) => name.split(' ')[0] === words[0]);
  return commands.length > 0 ? commandHelp(commands) : overviewHelp(COMMANDS);
}
