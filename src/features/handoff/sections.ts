// The sections of a handoff, from the transcript, the repository and what was added.
import { statOf } from '../../io/files.ts';
import { shortPath } from '../../text/layout.ts';
import { isScratch } from '../work/audit/notes.ts';
import { countsText } from '../work/edits/counts-text.ts';
import { filesOf } from '../work/timeline/timeline.ts';
import {
  accountOf,
  decisionsOf,
  earlierRequestsOf,
  isTodoListCurrent,
  liveRequestOf,
  nextActionsOf,
  openQuestionsOf,
  requestsOf,
  stateOf,
} from './dialogue.ts';
import { plansOf, todoLine } from './plan.ts';
import { CONSTRAINT } from './prose.ts';
import { block, code, listOf, quote } from './quotes.ts';
import type { Sources } from './sources.ts';
import { beforeHandingOver, type WorkRecord } from './work-record.ts';
import { checkoutOf, checksOf, commandOf, environmentOf, gotchasOf } from './work.ts';

const VERBS = { write: 'Changed', delete: 'Deleted', move: 'Moved' };

/** A long text, which is cut to its share of the budget. */
export interface Passage {
  intro: string;
  text: string;
  /** Its record. */
  index: number;
  /** How much the next agent needs it. */
  weight: number;
  isSummary?: boolean;
}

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
  passages?: Passage[];
}

export function sectionsOf(sources: Sources): Section[] {
  const { additions, done, previous, repository } = sources;
  const record = beforeHandingOver(sources.record);
  const isOwn = sources.isOwn && record === sources.record;
  const carried = (label: string, text = '') =>
    text ? [`${label}, from the handoff ${previous?.token}:${block(text, 1500)}`] : [];
  const added = (label: string, text: string) => (text ? [`${label}, from whoever prepared this:${block(text)}`] : []);
  const notes = [...additions.notes]
    .sort(([a], [b]) => a - b)
    .map(([turn, note]) => `Note on turn ${turn}: ${quote(note, 400)}`);
  const { inForce, awaited } = plansOf(record);
  const todos = [
    ...todoLine(record, true),
    ...(isTodoListCurrent(record)
      ? []
      : todoLine(record, false).map((line) => `${line}. Later turns may have done them.`)),
  ];
  return [
    goalOf(record, previous),
    { title: 'Plan', lead: todos, items: [], passages: inForce && [inForce] },
    {
      title: 'State',
      added: additions.summary ? added('Summary', additions.summary) : carried('An earlier summary', previous?.summary),
      lead: stateOf(record, isOwn),
      items: notes,
      passages: accountOf(record),
    },
    { title: 'Checks', items: checksOf(done) },
    { title: 'Decisions', items: decisionsOf(record) },
    filesSection(sources),
    { title: 'Open questions', items: openQuestionsOf(record), passages: awaited && [awaited] },
    {
      title: 'Next actions',
      added:
        additions.nextTask || requestsOf(record).length > 0
          ? added('The next task', additions.nextTask)
          : carried('The task in hand', previous?.nextTask),
      items: nextActionsOf(record, isOwn),
    },
    { title: 'Gotchas', items: gotchasOf(record, done) },
    {
      title: 'Environment',
      lead: checkoutOf(done, repository, sources.branch),
      items: environmentOf(record, done, repository),
    },
  ];
}

/** Every request counts, since a constraint can be in any of them. */
function goalOf(record: WorkRecord, previous: Sources['previous']): Section {
  const lines = earlierRequestsOf(record);
  const inherited = previous
    ? [
        `It carried on from the handoff ${previous.token}, whose goal was ${quote(previous.goal, 500)}${previous.nextTask && ` and whose task was ${quote(previous.nextTask, 300)}`}`,
      ]
    : [];
  return {
    title: 'Goal',
    lead: [...inherited, ...lines.slice(0, 1)],
    items: lines.slice(1),
    firm: CONSTRAINT,
    passages: liveRequestOf(record),
  };
}

function filesSection({ additions, done: { files, steps }, skills, cwd }: Sources): Section {
  const name = (path: string) => code(shortPath(path, cwd), 200);
  const absence = (path: string) => (statOf(cwd) && !statOf(path) ? ' (not on disk now)' : '');
  const lastWriters = new Map(
    steps.flatMap(({ step }) =>
      filesOf(step).flatMap(({ path, action }) => (action === 'write' ? [[path, step] as const] : [])),
    ),
  );
  const changes = files.map(({ action, path, movedTo, turns, isNew, subagent, ...counts }) => {
    const remark = movedTo ? ` to ${name(movedTo)}` : action === 'write' ? absence(path) : '';
    const size = counts.added === undefined ? '' : `${countsText(counts)} in recorded edits`;
    // A command may as well have put the file back as it was.
    const byCommand = counts.hasLaterChange && action === 'write' && lastWriters.get(path)?.command;
    const when = `last in turn ${turns.at(-1)}${byCommand ? `, by ${commandOf(byCommand)}` : ''}`;
    const verb = isNew ? 'Created' : byCommand ? 'Wrote' : VERBS[action];
    return [`${verb} ${name(path)}${remark}`, size, when, subagent && 'by a subagent'].filter(Boolean).join(', ');
  });
  const changed = new Set(files.map(({ path }) => path));
  const reads = steps
    .flatMap(({ step }) => filesOf(step))
    .flatMap(({ action, path }) =>
      action === 'read' && !changed.has(path) && !isScratch(path, cwd) ? shortPath(path, cwd) : [],
    );
  return {
    title: 'Files',
    added: additions.keep.map(
      ({ path, lines }) => `Read first: ${name(path)}${lines ? `, lines ${lines}` : ''}${absence(path)}`,
    ),
    lead: [
      ...(statOf(cwd) || files.length + reads.length === 0 ? [] : ["The project's folder is not on this machine."]),
      ...(skills.length > 0 ? [`Skills: ${listOf(skills, 20)}`] : []),
      ...(reads.length > 0 ? [`Read, with no recorded change: ${listOf([...new Set(reads.reverse())], 5)}`] : []),
    ],
    items: changes,
  };
}
