// Stand-ins for the agents that write a handoff. Run the product with `bin` in the home folder as its PATH.
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { until } from './home.mjs';

/** A script that starts a process of its own, and never answers. */
export const STUCK = 'sleep 600 & echo $! > "$HOME/pid"; wait';

export function installWriter(home, name, script) {
  const text = `#!/bin/sh\nPATH=/usr/bin:/bin\ncase $1 in --print|exec) ${script};; *) echo [];; esac\n`;
  chmodSync(home.write(`bin/${name}`, text), 0o755);
}

export const stuckWriterStarted = (home) =>
  until(() => existsSync(home.at('pid')) && readFileSync(home.at('pid'), 'utf8'));
export const stuckWriterEnded = (home) => until(() => /^(?:$|Z)/.test(home.shell('ps -o stat= -p $(cat pid)').stdout));
