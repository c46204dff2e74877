import { groupedBy } from '../../io/groups.ts';
import { MAX_CHARS } from '../../text/cut.ts';
import { field, QUOTED_NOTICE, warningLines } from '../../text/layout.ts';
import type { Blame, BlamedRange } from './blame.ts';

/** The rest is for the heading, the warnings and the lines that are not traced. */
const CHARS_OF_TURNS = MAX_CHARS - 4000;

/** By turn, so that each prompt is given once. */
export function blameLines({ path, ranges, warnings }: Blame, showsAll = false): string[] {
  const count = (some: BlamedRange[]) => some.reduce((sum, { from, to }) => sum + to - from + 1, 0);
  const [traced, untraced] = [ranges.filter(({ id }) => id), ranges.filter(({ id }) => !id)];
  const turns = [...groupedBy(traced, ({ id, turn }) => `${id}, turn ${turn}`)];
  const all = turns.flatMap(([name, own]) => describeTurn(name, own));
  let room = showsAll ? Infinity : CHARS_OF_TURNS;
  const shown = all.filter((lines) => (room -= lines.join('\n').length + 1) >= 0);
  return [
    `${path}: ${count(traced)} of ${count(ranges)} lines are traced. ${QUOTED_NOTICE}`,
    ...warningLines(warnings),
    ...shown.flat(),
    ...(shown.length < all.length
      ? [`${all.length - shown.length} more edits are left out: name fewer lines, or add --full.`]
      : []),
    ...(untraced.length > 0 ? [`No transcript explains ${listSpans(untraced)}.`] : []),
    ...(traced[0] ? [`To read the first of these turns: ${traced[0].command}`] : []),
  ];
}

/** A block of lines for each thing that the agent said. The first has the turn's heading. */
function describeTurn(name: string, ranges: BlamedRange[]): string[][] {
  const { timestamp, prompt } = ranges[0] ?? {};
  const heading = [`${name}${timestamp ? `, ${timestamp.slice(0, 10)}` : ''}`, ...field('  asked', prompt)];
  return [...groupedBy(ranges, ({ reason }) => reason)].map(([reason, own], at) => {
    const calls = [...groupedBy(own, ({ ref }) => ref)].map(([ref, some]) => `${listSpans(some)} (call ${ref})`);
    return [...(at === 0 ? heading : []), ...field('  lines', calls.join('; ')), ...field('  said', reason)];
  });
}

function listSpans(ranges: BlamedRange[]): string {
  return ranges.map(({ from, to }) => (from === to ? from : `${from}-${to}`)).join(', ');
}
