// What the one who prepares a handoff adds to it. Too much is refused and never cut, since only they know what can go.
import { Failure } from '../../io/failure.ts';
import { redact } from '../../text/redact.ts';
import { keptFile } from './files.ts';

export const LIMITS = { summary: 10_000, nextTask: 2000, note: 2000, keep: 50, skill: 20 };

export interface AdditionOptions {
  /** What the transcript cannot show: reasons, dead ends, constraints. */
  summary?: string;
  nextTask?: string;
  /** Paths in the project, each with optional lines, as in `src/cart.js:10-40`. */
  keep?: string | string[];
  skill?: string | string[];
  /** Each as `3: text`, for turn 3. */
  note?: string | string[];
}

export type Additions = ReturnType<typeof additionsOf>;

/** Checked and masked. */
export function additionsOf(options: AdditionOptions, cwd: string, turns: number) {
  const listOf = (name: 'keep' | 'skill') => {
    const items = [...new Set([options[name] ?? []].flat())];
    if (items.length > LIMITS[name]) throw tooMuch(`--${name} is given ${items.length} times`, LIMITS[name]);
    return items;
  };
  const notes = [options.note ?? []].flat().map((given) => noteOf(given, turns));
  return {
    summary: masked(options.summary, '--summary', LIMITS.summary),
    nextTask: masked(options.nextTask, '--next-task', LIMITS.nextTask),
    keep: listOf('keep').map((given) => keptFile(given, cwd)),
    skills: listOf('skill').map((name) => masked(name, '--skill', 100)),
    notes: new Map(
      notes.map(([turn]) => [turn, notes.flatMap(([other, text]) => (other === turn ? text : [])).join('\n')]),
    ),
  };
}

function noteOf(given: string, turns: number): [turn: number, text: string] {
  const [, number, text] = /^(\d+) ?[:=] ?(.+)$/s.exec(given) ?? [];
  const turn = Number(number);
  if (turn >= 1 && turn <= turns) return [turn, masked(text, `The note on turn ${turn}`, LIMITS.note)];
  throw new Failure('BAD_VALUE', `A --note must start with a turn's number, from 1 to ${turns}, and a colon.`, {
    hint: 'As in --note "1: tried a cache, which was slower". turns shows the numbers. Nothing was saved.',
  });
}

function masked(text = '', name: string, limit: number): string {
  if (text.length > limit) throw tooMuch(`${name} has ${text.length} characters`, limit);
  return redact(text.trim()).text.toWellFormed();
}

function tooMuch(what: string, limit: number): Failure {
  return new Failure('TOO_LARGE', `${what}, and the limit is ${limit}.`, { hint: 'Give less. Nothing was saved.' });
}
