import type { CommandRun } from '../../../features/work/command-runs.ts';
import { endingOf } from '../../../features/work/ending.ts';
import { fileLines } from '../../../features/work/files-text.ts';
import type { TurnSummary } from '../../../features/work/turn-summaries.ts';
import type { Turns } from '../../../features/work/turns.ts';
import { oneLine } from '../../../text/safe.ts';
import { earlierButton } from './conversation.ts';
import { h, type Child } from './dom.ts';
import { prose, timeOf } from './prose.ts';

export function turns({ turns: shown, totalTurns, cwd, warnings }: Turns): Element {
  return h(
    'div.log',
    {},
    warnings.map((warning) => h('p.banner', {}, oneLine(warning))),
    earlierButton(totalTurns - shown.length),
    shown.map((turn) => turnOf(turn, cwd)),
    shown.length === 0 && h('p.empty', {}, 'There are no turns yet.'),
  );
}

function turnOf(
  { number, outcome, timestamp, prompt, followUps, commands, files, reply }: TurnSummary,
  cwd: string | null,
): Element {
  const part = (label: string, items: Child[]) => items.length > 0 && [h('dt', {}, label), h('dd', {}, items)];
  const runs = commands.map((run) => h(`p.tool.${statusOf(run)}`, {}, h('b', {}, endingOf(run)), oneLine(run.command)));
  return h(
    'article.card',
    { 'data-key': number },
    h('h3', {}, `Turn ${number}`, h(`span.badge.${outcome}`, {}, outcome), timeOf(timestamp)),
    h(
      'dl.turn',
      {},
      part('Asked', [prompt ?? [], ...followUps].flat().map(prose)),
      part('Ran', runs),
      part(
        'Files',
        fileLines(files, cwd).map((line) => h('p.tool', {}, oneLine(line))),
      ),
      part('Said', reply ? [prose(reply)] : []),
    ),
  );
}

function statusOf({ failed, verdict }: CommandRun): string {
  if (verdict === 'passed' || verdict === 'failed') return verdict === 'passed' ? 'completed' : 'error';
  if (failed === null || verdict) return 'pending';
  return failed ? 'error' : 'completed';
}
