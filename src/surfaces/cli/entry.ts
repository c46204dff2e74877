// scripts/session-observer.mjs.
import { exitWith } from '../../io/process/exit.ts';
import { loadCore } from './load-core.ts';
import type { run } from './main.ts';

const argv = process.argv.slice(2);
const { parts, keepBytecode } = loadCore<{ cli(): { run: typeof run } }>(argv);
const { exit, frequentCommand } = await parts.cli().run(argv);

if (frequentCommand) keepBytecode(frequentCommand);
exitWith(exit);
