// scripts/probe-local.mjs
import { report } from '../../commands/report.ts';
import { writeOut } from '../../io/output.ts';
import type { Command } from './commands.ts';
import { runInBundle } from './loader.ts';
import { hasFlag, optionsOf, split } from './parse.ts';

const PROBE: Command = { name: 'probe', summary: '', flags: [], bundle: 'read' };

const USAGE = `Usage: probe-local.mjs [--runtime NAME] [--cwd DIR]
  Shows which sessions are found for a project (default: Claude Code's, here), then reviews the latest.
  Exit 0 and 2 (none found) are both healthy.
`;

try {
  const args = split([PROBE.name, ...process.argv.slice(2)]);
  if (hasFlag(args, '--help', '-h')) writeOut(USAGE);
  else process.exitCode = await runInBundle(PROBE, optionsOf(PROBE, args));
} catch (error) {
  process.exitCode = report(error, false);
}
