// What was wanted, settled and left open. Only a person's words or choices count as a decision.
import type { Answer, Question } from '../../runtimes/events.ts';
import { promptOf, requestOf } from '../../sessions/requests.ts';
import { stepText } from '../status/status.ts';
import { closingQuestions } from '../work/timeline/closing-questions.ts';
import { isReply, isStep, isTurnMark, type TimelineItem } from '../work/timeline/timeline.ts';
import { turnStateOf, type TurnState } from '../work/timeline/turn-state.ts';
import { isOnlyAboutHandoff } from './prose.ts';
import { block, code, quote } from './quotes.ts';
import type { WorkRecord } from './work-record.ts';

const MAX_TODOS = 10;

export function requestsOf({ numbered }: WorkRecord): [text: string, turn: number][] {
  return numbered.flatMap(([item, turn]) => {
    const text = requestOf(item);
    return text === undefined || isOnlyAboutHandoff(text) ? [] : [[text, turn] as [string, number]];
  });
}

/** `isOwn`: the open turn is the one that is preparing this handoff. */
export function stateOf({ items, numbered, turns }: WorkRecord, isOwn: boolean): string[] {
  const turnState = turnStateOf(items);
  const how = isOwn && turnState.turn === 'open' ? undefined : howTurnStands(turnState);
  const ending = how && `Turn ${turns.length}, the last, ${how}`;
  const [reply, saidIn] = numbered.findLast(([item]) => isReply(item)) ?? [];
  const said =
    reply && isReply(reply) && `The agent's last words, in turn ${saidIn}, unchecked:${block(reply.text, 1200)}`;
  return [ending, said].filter((item) => typeof item === 'string');
}

export function decisionsOf({ numbered }: WorkRecord): string[] {
  let question: Question | undefined;
  let latest: [TimelineItem?, number?] = [];
  return numbered.flatMap(([item, turn]) => {
    const [before, beforeIn] = latest;
    if (!isTurnMark(item)) latest = [item, turn];
    if (item.kind === 'question') question = item;
    if (item.kind === 'answer' && item.plan)
      return item.plan.isApproved
        ? `Turn ${turn}: this plan was approved:${block(item.plan.text ?? question?.plan ?? '', 900)}`
        : `Turn ${turn}: a plan was refused or stopped.`;
    if (item.kind === 'answer') return answersOf(item, question).map((answer) => `Turn ${turn}: ${answer}`);
    if (isStep(item)) {
      const what = code(item.command ?? item.scriptCommands?.[0] ?? stepText(item));
      return item.refused ? `Turn ${turn}: ${what} was refused or stopped.` : [];
    }
    const prompt = promptOf(item);
    if (prompt === undefined || !before) return [];
    const wasRefused = isStep(before) ? before.refused : before.kind === 'answer' && before.plan?.isApproved === false;
    if (wasRefused && beforeIn === turn) return `Turn ${turn}: the user then said ${quote(prompt, 300)}`;
    const asked = before.kind === 'question' ? before.questions.map(({ text }) => text) : closingQuestions(before);
    return asked.length > 0
      ? `Turn ${turn}: after the question ${quote(asked.join(' '))} the user said ${quote(prompt, 300)}`
      : [];
  });
}

/** A question is closed by anything that the person says after it. */
export function openQuestionsOf({ items, numbered }: WorkRecord): string[] {
  const turnOf = (item: TimelineItem) => numbered.find(([each]) => each === item)?.[1];
  const since = items.slice(items.findLastIndex((item) => item.kind === 'answer' || promptOf(item) !== undefined) + 1);
  const last = since.findLast((item) => !isTurnMark(item));
  const { question = last?.kind === 'question' ? last : undefined } = turnStateOf(items);
  const plan = question?.plan;
  return [
    ...(plan ? [] : (question?.questions ?? [])).map(({ text, options }) => {
      const offered = options.length > 0 ? ` Options: ${options.map(({ label }) => quote(label, 60)).join(', ')}` : '';
      return `Turn ${question && turnOf(question)}, to the user: ${quote(text, 300)}${offered}`;
    }),
    ...(last && plan ? [`Turn ${turnOf(last)}: this plan awaits approval:${block(plan, 900)}`] : []),
    ...(last ? closingQuestions(last).map((text) => `Turn ${turnOf(last)}, to the user: ${quote(text, 300)}`) : []),
  ];
}

export function nextActionsOf(record: WorkRecord, isOwn: boolean): string[] {
  const { items, numbered, details, turns } = record;
  const { turn, end, isUnanswered } = turnStateOf(items);
  const isUnfinished = turn === 'open' ? !isOwn : isUnanswered || end?.outcome === 'failed';
  const [ask, askedIn] = requestsOf(record).at(-1) ?? [];
  const [list, listedIn] =
    numbered.findLast(([item]) => isStep(item) && item.status !== 'error' && details.get(item)?.todos) ?? [];
  const todos = (list && isStep(list) && details.get(list)?.todos) || [];
  const quoted = todos.slice(0, MAX_TODOS).map((todo) => quote(todo, 120));
  if (todos.length > MAX_TODOS) quoted.push(`and ${todos.length - MAX_TODOS} more`);
  return [
    ...(isUnfinished && ask
      ? [`Turn ${turns.length} is not recorded as finished. The latest request, in turn ${askedIn}: ${quote(ask)}`]
      : []),
    ...(todos.length > 0 ? [`Open on the agent's to-do list, as of turn ${listedIn}: ${quoted.join(', ')}`] : []),
  ];
}

function howTurnStands({ turn, end, pendingSteps, question }: TurnState): string | undefined {
  if (turn === 'open') {
    if (question) return 'has not ended: it waits for an answer.';
    const waiting = pendingSteps
      .filter(({ nested }) => !nested)
      .slice(-3)
      .map((step) => code(step.scriptCommands?.[0] ?? step.command ?? stepText(step)));
    return waiting.length > 0 ? `has not ended. There is no result yet from ${waiting.join(', ')}.` : 'has not ended.';
  }
  if (end?.outcome === 'failed') return `was stopped by an error${end.error ? `: ${quote(end.error)}` : '.'}`;
  if (end?.outcome === 'interrupted') return 'was interrupted.';
  return end?.outcome === 'completed' ? 'ended normally.' : undefined;
}

function answersOf({ answers, byHuman }: Answer, question: Question | undefined): string[] {
  return answers.map(({ label, choices, note }, at) => {
    // Labels can repeat, so the place decides where every question was answered.
    const asked = question?.questions.length === answers.length ? question.questions[at] : undefined;
    const fitting = [asked, ...(question?.questions ?? [])].find(
      (each) => each?.header === label || each?.text === label,
    );
    const who = byHuman ? 'the user' : 'the client, for the user,';
    return `to ${quote(fitting?.text ?? label)} ${who} answered ${quote(choices.join(', '))}${note ? `, noting ${quote(note)}` : ''}`;
  });
}
