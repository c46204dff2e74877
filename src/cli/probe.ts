// scripts/probe-local.mjs: shows what is found for a project on this machine, and then reviews it.
import { sep } from 'node:path';
import { attempt } from '../io/failure.ts';
import { writeOut } from '../io/output.ts';
import { createRequest, namedRuntime } from '../library/request.ts';
import { peersOf } from '../library/target.ts';
import { RUNTIMES } from '../runtimes/index.ts';
import { rank } from '../sessions/ranking.ts';
import { oneLine } from '../text/safe.ts';
import type { Command } from './command.ts';
import { reviewCommand } from './commands/digest.ts';
import { hasFlag, optionsOf, split } from './parse.ts';
import { report } from './report.ts';

const USAGE = `Usage: probe-local.mjs [--runtime NAME] [--cwd DIR]
  Shows which sessions are found for a project (default: Claude Code's, here), then reviews the latest.
  Exit 0 and 2 (none found) are both healthy.
`;

const probe: Command = {
  ...reviewCommand,
  run({ runtime: name = 'claude-code', cwd, home }) {
    const runtime = namedRuntime(name);
    const runtimes = runtime ? [runtime] : RUNTIMES;
    const request = createRequest({ cwd, home });
    const matches = peersOf(request, runtimes);
    const winner = attempt(() => rank(matches)?.winner);
    const stores = runtimes.flatMap(request.storesOf).map((store) => store + sep);
    const lines = [
      `runtime: ${name}`,
      `cwd: ${request.project.path}`,
      ...stores.map(
        (store) =>
          `transcript store: ${store.startsWith(request.ownHome + sep) ? `~${store.slice(request.ownHome.length)}` : store}`,
      ),
      `candidates found: ${matches.length}`,
      ...(winner ? [`winner: ${winner.sessionId}`, `transcript: ${winner.path}`] : []),
    ];
    writeOut(lines.map((line) => `[probe-local] ${oneLine(line)}\n`).join(''));
    return reviewCommand.run({ runtime: name, cwd, home });
  },
};

try {
  const args = split([probe.name, ...process.argv.slice(2)]);
  if (hasFlag(args, '--help', '-h')) writeOut(USAGE);
  else process.exitCode = (await probe.run(optionsOf(probe, args))) ?? 0;
} catch (error) {
  process.exitCode = report(error, false);
}
