// The eight sections of a handoff, from the transcript, the repository and what was added.
import { statOf } from '../../io/files.ts';
import { shortPath } from '../../text/layout.ts';
import { decisionsOf, nextActionsOf, openQuestionsOf, requestsOf, stateOf } from './dialogue.ts';
import { CONSTRAINT } from './prose.ts';
import { block, code, listOf, quote } from './quotes.ts';
import type { Sources } from './sources.ts';
import { beforeHandingOver } from './work-record.ts';
import { environmentOf, gotchasOf } from './work.ts';

const FILES_OF_A_TURN = 15;
const VERBS = { write: 'Changed', delete: 'Deleted', move: 'Moved', read: 'Read' };

export interface Section {
  title: string;
  /** From whoever prepared it. They come first, whole, and outside the budget. */
  added?: string[];
  /** Always shown. */
  lead?: string[];
  /** Oldest first, which is the order in which they give way to the budget. */
  items: string[];
  /** The items that match give way last. */
  firm?: RegExp;
}

export function sectionsOf(sources: Sources): Section[] {
  const { additions, cwd, previous } = sources;
  const record = beforeHandingOver(sources.record);
  const isOwn = sources.isOwn && record === sources.record;
  const carried = (label: string, text = '') =>
    text ? [`${label}, from the handoff ${previous?.token}:${block(text, 1500)}`] : [];
  const added = (label: string, text: string) => (text ? [`${label}, from whoever prepared this:${block(text)}`] : []);
  const notes = [...additions.notes]
    .sort(([a], [b]) => a - b)
    .map(([turn, note]) => `Note on turn ${turn}: ${quote(note, 400)}`);
  const [checkout, ...environment] = environmentOf(record, sources.repository, sources.branch);
  return [
    goalOf(sources),
    {
      title: 'State',
      added: additions.summary ? added('Summary', additions.summary) : carried('An earlier summary', previous?.summary),
      lead: stateOf(record, isOwn),
      items: notes,
    },
    { title: 'Decisions', items: decisionsOf(record) },
    filesOf(sources),
    { title: 'Open questions', items: openQuestionsOf(record) },
    {
      title: 'Next actions',
      added:
        additions.nextTask || requestsOf(record).length > 0
          ? added('The next task', additions.nextTask)
          : carried('The task in hand', previous?.nextTask),
      items: nextActionsOf(record, isOwn),
    },
    { title: 'Gotchas', items: gotchasOf(record, cwd) },
    { title: 'Environment', lead: checkout ? [checkout] : [], items: environment },
  ];
}

/** Every request counts, since a constraint can be in any of them. */
function goalOf({ record, previous }: Sources): Section {
  const asks = requestsOf(record);
  const lines = asks.map(
    ([text, turn], at) => `Turn ${turn}: ${quote(text, at === 0 || at === asks.length - 1 ? 700 : 220)}`,
  );
  const inherited = previous
    ? [
        `It carried on from the handoff ${previous.token}, whose goal was ${quote(previous.goal, 500)}${previous.nextTask && ` and whose task was ${quote(previous.nextTask, 300)}`}`,
      ]
    : [];
  return { title: 'Goal', lead: [...inherited, ...lines.slice(0, 1)], items: lines.slice(1), firm: CONSTRAINT };
}

function filesOf({ additions, touched, skills, cwd }: Sources): Section {
  const name = (path: string) => code(shortPath(path, cwd), 200);
  const absence = (path: string) => (statOf(cwd) && !statOf(path) ? ' (not on disk now)' : '');
  const targets = new Set(touched.map(({ movedTo }) => movedTo));
  const byLead = new Map<string, string[]>();
  for (const { action, path, movedTo, turn } of touched) {
    if (action === 'read' || targets.has(path)) continue;
    const lead = `${VERBS[action]} in turn ${turn}`;
    const remark = action === 'write' ? absence(path) : '';
    const entry = name(path) + (movedTo ? ` to ${name(movedTo)}` : remark);
    // One more than is shown is kept, to tell that there are more.
    byLead.set(lead, [...(byLead.get(lead) ?? []).slice(-FILES_OF_A_TURN), entry]);
  }
  const changes = [...byLead].map(
    ([lead, names]) =>
      `${lead}: ${names.slice(-FILES_OF_A_TURN).join(', ')}${names.length > FILES_OF_A_TURN ? ' and more' : ''}`,
  );
  const reads = touched.flatMap(({ action, path }) => (action === 'read' ? shortPath(path, cwd) : [])).reverse();
  return {
    title: 'Files',
    added: additions.keep.map(
      ({ path, lines }) => `Read first: ${name(path)}${lines ? `, lines ${lines}` : ''}${absence(path)}`,
    ),
    lead: [
      ...(statOf(cwd) || touched.length === 0 ? [] : ["The project's folder is not on this machine."]),
      ...(skills.length > 0 ? [`Skills: ${listOf(skills, 20)}`] : []),
      ...(reads.length > 0 ? [`Only read: ${listOf(reads, 6)}`] : []),
    ],
    items: changes,
  };
}
