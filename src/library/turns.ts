import { Excerpts } from '../activity/labels.ts';
import { splitTurns, summariesOf, type TurnSummary } from '../activity/turns.ts';
import { idOf } from '../sessions/catalogue.ts';
import { commandLine } from '../text/command.ts';
import { readStory } from './stories.ts';
import { resolveTarget, type Target, type TargetOptions } from './target.ts';

export interface TurnsOptions extends TargetOptions {
  /** How many turns. Default: 5. */
  n?: number;
  /** Only turns with a lower number. */
  before?: number;
}

export interface Turns {
  schemaVersion: 1;
  id: string;
  cwd: string | null;
  totalTurns: number;
  turns: TurnSummary[];
  /** The command for the turns before these, if there are any. */
  earlier: string | null;
  redactions: number;
}

export function turns(options: TurnsOptions = {}): Turns {
  return turnsOf(resolveTarget(options, 'turns'), options);
}

export function turnsOf({ request, session }: Target, { n = 5, before = Infinity, noRedact }: TurnsOptions): Turns {
  const all = splitTurns(readStory(session));
  const end = Math.max(0, Math.min(all.length, before - 1));
  const start = Math.max(0, end - n);
  const excerpts = new Excerpts({ noRedact });
  const id = idOf(session);
  return {
    schemaVersion: 1,
    id,
    cwd: session.cwd,
    totalTurns: all.length,
    turns: summariesOf(all, start, end, excerpts),
    earlier: start > 0 ? commandLine('turns', id, '-n', n, '--before', start + 1, ...request.homeFlags) : null,
    redactions: excerpts.redactions,
  };
}
