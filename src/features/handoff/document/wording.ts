// Puts each fact into words. Whatever is quoted is masked here.
import { planInPrompt } from '../../../runtimes/decoding/plans.ts';
import type { Todo } from '../../../runtimes/decoding/todos.ts';
import type { Asked } from '../../../runtimes/events.ts';
import { shortPath } from '../../../text/layout.ts';
import { andMore, plural } from '../../../text/words.ts';
import { countsText } from '../../../work/edits/counts-text.ts';
import { standingLine, VERDICT_WORDS } from '../../turns/assessment-text.ts';
import { endingOf } from '../../turns/ending.ts';
import { commandInLine } from '../../turns/turns-text.ts';
import type { Passage, PassageRole, Statement, Statements } from '../facts/types.ts';
import { rulesIn } from '../prose.ts';
import { block, brief, code, listOf, quote, startAndEnd } from './quotes.ts';

const OUTPUT_CHARS = 320;
const PROSE_CHARS = 3000;

const INTRODUCTIONS: Record<PassageRole, (turn: number) => string> = {
  'reply-before-request': (turn) => `Before the latest request, the agent had said in turn ${turn}`,
  'latest-request': (turn) => `Turn ${turn}, the latest request`,
  'follow-up': (turn) => `Turn ${turn}, typed while it ran`,
  'approved-plan': (turn) => `The latest plan, which the user approved in turn ${turn}`,
  'given-plan': (turn) => `The latest plan, which the user gave in turn ${turn}`,
  'refused-plan': (turn) => `The last plan put forward, which was refused or stopped in turn ${turn}`,
  'awaited-plan': (turn) => `Turn ${turn}: this plan awaits approval`,
  summary: (turn) =>
    `The agent's own summary when its context was compacted in turn ${turn}, which later work overtakes`,
  'first-reply': (turn) => `In turn ${turn}, which later turns may overtake, the agent said`,
  'earlier-reply': (turn) => `In turn ${turn}, which later turns may overtake, the agent said`,
  'reply-in-short': (turn) => `In turn ${turn}, in short`,
  'reply-on-the-way': (turn) => `Earlier in turn ${turn}, the agent said`,
  'last-words': (turn) => `The agent's last words, in turn ${turn}, unchecked`,
  'words-before-calls': (turn) => `The agent's last words, in turn ${turn}, unchecked, and before its last tool calls`,
};

const TURN_STATES: Record<Statements['turn-state']['state'], string> = {
  asks: 'has not ended: it waits for an answer',
  'ends-in-reply': 'has no recorded end. The last thing in it is a reply',
  open: 'has not ended',
  failed: 'was stopped by an error',
  interrupted: 'was interrupted',
  unanswered: 'has no reply and no tool call',
  completed: 'ended normally',
  unknown: 'has ended, and the record does not say how',
};

const WORDINGS: { [Kind in keyof Statements]: (fact: Statement<Kind>, cwd: string) => string } = {
  subagent: ({ parent }) =>
    `This is a subagent of ${code(parent)}. Its requests came from that agent, and not from a person.`,
  chain: ({ token, goal, task }) =>
    `It carried on from the handoff ${token}, whose goal was ${quote(goal, 500)}${task && ` and whose task was ${quote(task, 300)}`}`,
  'first-request': wordRequest,
  request: wordRequest,
  'more-typed': ({ turn, count }) =>
    `${plural(count, 'more message')} typed in turn ${turn}, which \`turns\` prints, ${count === 1 ? 'is' : 'are'} left out.`,
  'plan-session': ({ id }) => `The last plan was approved, and went to a new session to be carried out: ${code(id)}.`,
  todos: ({ turn, todos }) => {
    const [done, open] = [true, false].map((isDone) => wordTodos(todos.filter((todo) => todo.isDone === isDone)));
    const parts = [
      done && `Done on the agent's to-do list, as of turn ${turn}: ${done}`,
      open && `Open in turn ${turn}, and perhaps done since: ${open}`,
    ];
    return parts.filter(Boolean).join('. ');
  },
  'added-summary': ({ text, from }) =>
    from
      ? `An earlier summary, from the handoff ${from}:${block(text, 1500)}`
      : `Summary, from whoever prepared this:${block(text)}`,
  'turn-state': wordTurnState,
  'user-ran': ({ commands }) => `After that the user ran ${listOf(commands, 5)}.`,
  note: ({ turn, text }) => `Note on turn ${turn}: ${quote(text, 400)}`,
  step: wordStep,
  standing: ({ standing, reason }) => `The work is ${brief(standingLine(standing, reason), 500)}`,
  check: ({ line: { turn, ref, verdict, command, words, summary }, changed, ending }) =>
    [
      `Turn ${turn} (${ref}), ${VERDICT_WORDS[verdict]}: `,
      // The verdict is not that of the line's other commands, and a long line is cut.
      command.startsWith(words) && !command.includes('&&')
        ? wordCommand(command)
        : `${code(words, 150)}, in ${wordCommand(command)}`,
      summary && verdict !== 'passed' ? `, saying ${quote(summary, 160)}.` : '.',
      ending ? ` Its output ended ${quote(ending, 200)}.` : '',
      changed.length > 0 ? ` Written to after it: ${listOf(changed, 4)}.` : '',
    ].join(''),
  'plan-answer': ({ turn, title, isApproved }) =>
    `Turn ${turn}: ${title ? `the plan ${quote(title)}` : 'a plan'} was ${isApproved ? 'approved' : 'refused or stopped'}.`,
  answer: ({ turn, question, choices, note, byHuman }) =>
    `Turn ${turn}: to ${quote(question)} ${byHuman ? 'the user' : 'the client, for the user,'} answered ${quote(choices.join(', '))}${note ? `, noting ${quote(note)}` : ''}`,
  'no-answer': ({ turn, asked }) => `Turn ${turn}: the user gave no answer to ${wordQuestion(asked)}`,
  refusal: ({ turn, what, count }) =>
    `Turn ${turn}: ${code(what)} was refused or stopped.${count > 1 ? ` (${count} times)` : ''}`,
  'said-next': ({ turn, text, question }) =>
    question
      ? `Turn ${turn}: after the question ${quote(question)} the user said ${quote(text, 120)}`
      : `Turn ${turn}: the user then said ${quote(text, 300)}`,
  kept: ({ path, lines, isGone }, cwd) =>
    `Read first: ${wordPath(path, cwd)}${lines ? `, lines ${lines}` : ''}${isGone ? ' (not on disk now)' : ''}`,
  'no-project': () => "The project's folder is not on this machine.",
  'unseen-subagents': () => 'Not every subagent has its steps on record, so more may have changed than is listed.',
  'agent-notes': ({ paths }) => `Notes or plans that it wrote outside the project: ${listOf(paths, 3)}`,
  skills: ({ names }) => `Skills: ${listOf(names, 20)}`,
  read: ({ paths }) => `Also read: ${listOf(paths, 5)}`,
  file: wordFile,
  question: ({ turn, asked, wasAskedBack }) =>
    `Turn ${turn}, to the user${wasAskedBack ? ', who then asked a question in return' : ''}: ${wordQuestion(asked)}`,
  'next-task': ({ text, from }) =>
    from
      ? `The task in hand, from the handoff ${from}:${block(text, 1500)}`
      : `The next task, from whoever prepared this:${block(text)}`,
  unfinished: ({ turn, text }) =>
    `Turn ${turn} is not recorded as finished. What was typed in turn ${turn}: ${quote(text)}`,
  'open-todos': ({ turn, todos }) => `Open on the agent's to-do list, as of turn ${turn}: ${wordTodos(todos)}`,
  finding: ({ finding: { turn, text } }) => `Turn ${turn}: ${brief(text, 400)}`,
  'passed-refusals': ({ calls, reason }) =>
    `The agent went on after the user, a hook or the client had refused or stopped ${listOf(
      calls.map((call) => brief(call, 100)),
      3,
    )}.${reason ? ` The last time it was told ${quote(reason, 300)}` : ''}`,
  stash: ({ ref }) => `It ran \`git stash\` in ${ref}, and is not seen to have popped that stash.`,
  failure: ({ run, turn, error }) =>
    `${wordCommand(run.command)} failed the last time it ran, in turn ${turn}, with exit ${run.exitCode}${error ? `: ${quote(error, 160)}` : '.'}`,
  warning: ({ text }) => `Something may be missing here. ${brief(text, 300)}`,
  repository: ({ repository: { branch, commit, tracking, uncommitted } }) => {
    const place = `${branch ? `Branch ${code(branch)}` : 'A detached HEAD'}${commit ? ` at ${commit.slice(0, 7)}` : ', with no commit yet'}`;
    return `${place}${tracking ? `, ${brief(tracking)}` : ''}. ${uncommitted.length > 0 ? `Uncommitted: ${listOf(uncommitted, 8)}.` : 'Nothing is uncommitted.'}`;
  },
  'no-repository': ({ problem, branch, isClientsWord }) =>
    `The repository could not be read${problem ? ` (${brief(problem)})` : ''}.${branch ? ` ${isClientsWord ? 'The client recorded' : 'Git last named'} the branch ${code(branch)}, which the session may have left.` : ''}`,
  'since-commit': ({ turn, paths, unsettledIn }) => {
    if (unsettledIn)
      return `It last ran \`git commit\` in ${unsettledIn}, and the record does not show whether that worked.`;
    if (turn === undefined) return 'No commit by the agent is seen to have been made. The user may have committed.';
    return paths.length > 0
      ? `Written to after its last git commit, in turn ${turn}: ${listOf(paths, 8)}.`
      : `No edit is recorded after its last git commit, in turn ${turn}.`;
  },
  'pull-request': ({ url, turn }) => `Pull request ${url}, in turn ${turn}.`,
  commit: wordCommit,
  push: ({ turn, later }) =>
    turn === undefined
      ? 'The agent is not seen to have pushed.'
      : `Its last push was in turn ${turn}${later > 0 ? `, and ${plural(later, 'commit')} came after it` : ''}.`,
  prose: ({ text }) => `In the writer's words:${block(text, PROSE_CHARS)}`,
};

export function word<Kind extends keyof Statements>(fact: Statement<Kind>, cwd: string): string {
  return WORDINGS[fact.kind](fact, cwd);
}

export function introduce({ role, turn }: Passage): string {
  return INTRODUCTIONS[role](turn);
}

/** A request's start and end, and then the rules that stood between them. */
function wordRequest({ turn, text, chars, outcome }: Statements['request']): string {
  const isStopped = outcome === 'interrupted' || outcome === 'failed';
  const label = isStopped ? `Turn ${turn}, which ${TURN_STATES[outcome]}` : `Turn ${turn}`;
  const plan = planInPrompt(text);
  if (plan) return `${label}: carry out the plan ${quote(plan.split('\n')[0] ?? '')}`;
  const kept = startAndEnd(text, chars);
  const rules = rulesIn(text).filter((rule) => !kept.includes(brief(rule, Infinity)));
  const quoted = rules.slice(0, Math.floor(chars / 300)).map((rule) => quote(rule, 180));
  return `${label}: ${quote(kept, chars + 20)}${quoted.length > 0 ? `. What is cut there includes ${quoted.join(', ')}` : ''}`;
}

function wordTurnState({ turn, state, error, awaited }: Statements['turn-state']): string {
  const cause = error ? `: ${quote(error)}` : '.';
  const pending = state === 'open' && awaited.length > 0 ? ` There is no result yet from ${listOf(awaited, 3)}.` : '';
  return `Turn ${turn}, the last, ${TURN_STATES[state]}${cause}${pending}`;
}

function wordStep({ run, tool, subject, isPending, output }: Statements['step']): string {
  const call = run.command
    ? wordCommand(run.command)
    : [brief(tool), subject && code(subject)].filter(Boolean).join(' ');
  const result = output ? `, giving ${quote(startAndEnd(output, OUTPUT_CHARS), OUTPUT_CHARS + 20)}` : '';
  return `${run.ref}, ${isPending ? 'no result yet' : endingOf(run)}: ${call}${result}`;
}

function wordFile({ file, added, removed, isGone }: Statements['file'], cwd: string): string {
  const { action, path, movedTo, turns, isNew, subagent, hasLaterChange, takenBack } = file;
  const verb = isNew
    ? 'Created'
    : { write: added === null ? 'Ran a command on' : 'Changed', delete: 'Deleted', move: 'Moved' }[action];
  const move = movedTo && `${isNew ? ', then moved it' : ''} to ${wordPath(movedTo, cwd)}`;
  const where = move || (isGone ? ' (not on disk now)' : '');
  return [
    `${verb} ${wordPath(path, cwd)}${where}`,
    added !== null &&
      (added || removed ? `${countsText({ added, removed })} in recorded edits` : 'with no net change in its lines'),
    `last in turn ${turns.at(-1)}`,
    subagent && 'by a subagent',
    takenBack
      ? `and git ${takenBack.isStashed ? 'stashed' : 'threw away'} its uncommitted edits in ${takenBack.ref}`
      : added !== null && hasLaterChange && 'and a command may have changed it since',
  ]
    .filter(Boolean)
    .join(', ');
}

function wordCommit({ hash, subject, turn, undoneBy, isElsewhere, rebasedIn }: Statements['commit']): string {
  const name = ['Commit', hash, subject && quote(subject, 80)].filter(Boolean).join(' ');
  const made = `${name}, ${turn ? `in turn ${turn}` : 'made since the session began'}`;
  if (isElsewhere) return `${made}, is not among the latest of this branch.`;
  if (undoneBy) return `${made}, was later undone by a reset.`;
  return rebasedIn ? `${made}, may have been replaced by the rebase in ${rebasedIn}.` : `${made}.`;
}

function wordQuestion({ text, options }: Asked): string {
  const offered = options.map(({ label }) => quote(label, 60)).join(', ');
  return quote(text, 300) + (offered && ` Options: ${offered}`);
}

function wordTodos(todos: Todo[]): string {
  return andMore(
    todos.map(({ text }) => quote(text, 140)),
    10,
  );
}

function wordPath(path: string, cwd: string): string {
  return code(shortPath(path, cwd), 200);
}

function wordCommand(command: string): string {
  return code(commandInLine(brief(command, 1000)), 150);
}
