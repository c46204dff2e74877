// What was wanted, settled and left open. Only a person's words or choices count as a decision.
import { planInPrompt } from '../../../runtimes/decoding/plans.ts';
import type { Answer, Question } from '../../../runtimes/events.ts';
import { promptOf, requestOf } from '../../../sessions/requests.ts';
import { closingQuestions } from '../../../work/timeline/closing-questions.ts';
import { isReply, isStep, isTurnMark, type TimelineItem } from '../../../work/timeline/timeline.ts';
import { turnStateOf, type TurnState } from '../../../work/timeline/turn-state.ts';
import { dropGitDirectives } from '../../rendering/directives.ts';
import { stepText } from '../../status/status.ts';
import { asksBack, isOnlyAboutHandoff } from '../prose.ts';
import type { WorkRecord } from '../work-record.ts';
import { findPassedRefusals, nameCall } from './refusals.ts';
import type { Fact, Statements } from './types.ts';

/** Shared between the earlier requests, each of which has a least share too. */
const REQUESTS_CHARS = 6000;
const LIVE_FOLLOW_UPS = 12;

export function requestsIn({ numbered }: WorkRecord): [text: string, turn: number][] {
  return numbered.flatMap(([item, turn]) => {
    const text = requestOf(item);
    return text === undefined || isOnlyAboutHandoff(text) ? [] : [[text, turn] as [string, number]];
  });
}

/** Every request counts, since a constraint can be in any. The last turn's are given whole, after the reply that they answer. */
export function gatherRequests(record: WorkRecord): Fact[] {
  const { numbered, turns } = record;
  const turn = turns.length;
  const facts = requestsIn(record)
    .filter(([, at]) => at < turn)
    .map(([text, at], place): Fact => {
      const chars = Math.max(place === 0 ? 1500 : 900, REQUESTS_CHARS / turn);
      const outcome = turnStateOf(turns[at - 1] ?? []).end?.outcome;
      return { kind: place === 0 ? 'first-request' : 'request', turn: at, text, chars, outcome };
    });
  const [reply, saidIn = 0] = numbered.findLast(([item, at]) => at < turn && isReply(item)) ?? [];
  if (reply && isReply(reply))
    facts.push({
      kind: 'passage',
      role: 'reply-before-request',
      turn: saidIn,
      text: dropGitDirectives(reply.text),
      index: reply.index,
    });
  const typed = (turns.at(-1) ?? []).filter((item) => promptOf(item) !== undefined);
  const leftOut = typed.length - 1 - LIVE_FOLLOW_UPS;
  if (leftOut > 0) facts.push({ kind: 'more-typed', turn, count: leftOut });
  for (const [at, item] of typed.entries()) {
    const prompt = promptOf(item) ?? '';
    // The plan has a section of its own.
    const plan = planInPrompt(prompt);
    const text = plan ? prompt.slice(0, prompt.indexOf(plan)) + plan.split('\n', 1)[0] : prompt;
    if (at === 0 || at > leftOut)
      facts.push({ kind: 'passage', role: at === 0 ? 'latest-request' : 'follow-up', turn, text, index: item.index });
  }
  return facts;
}

/** `isOwn`: the open turn is the one that is preparing this handoff. */
export function gatherTurnState({ items, turns }: WorkRecord, isOwn: boolean): Fact[] {
  const now = turnStateOf(items);
  const state = isOwn && now.turn === 'open' ? undefined : nameState(now);
  const awaited = now.pendingSteps
    .filter(({ nested }) => !nested)
    .map((step) => step.scriptCommands?.[0] ?? step.command ?? stepText(step));
  return state ? [{ kind: 'turn-state', turn: turns.length, state, error: now.end?.error, awaited }] : [];
}

function nameState({
  turn,
  end,
  question,
  mayHaveEnded,
  isUnanswered,
}: TurnState): Statements['turn-state']['state'] | undefined {
  if (turn === 'open') return question ? 'asks' : mayHaveEnded ? 'ends-in-reply' : 'open';
  if (end?.outcome === 'failed' || end?.outcome === 'interrupted') return end.outcome;
  return isUnanswered ? 'unanswered' : end?.outcome;
}

/** What the user ran in the turns of `whole` that `record` leaves out. */
export function gatherShellLinesAfter(record: WorkRecord, whole: WorkRecord): Fact[] {
  const commands = whole.items
    .slice(record.items.length)
    .flatMap((item) => /^!(.+)/s.exec(promptOf(item) ?? '')?.[1] ?? []);
  return commands.length > 0 ? [{ kind: 'user-ran', commands }] : [];
}

/** `isLastPlanApproved`: another session carried it out, whatever this one records. */
export function gatherDecisions({ items, numbered }: WorkRecord, isLastPlanApproved: boolean): Fact[] {
  const facts: Fact[] = [];
  const passed = findPassedRefusals(items);
  const lastPlan = numbered.findLast(([item]) => item.kind === 'answer' && item.plan)?.[0];
  let question: Question | undefined;
  let latest: [TimelineItem?, number?] = [];
  for (const [item, turn] of numbered) {
    const [before, beforeIn] = latest;
    if (!isTurnMark(item)) latest = [item, turn];
    if (item.kind === 'question') question = item;
    if (item.kind === 'answer') facts.push(...answers(item, question, turn, item === lastPlan && isLastPlanApproved));
    if (isStep(item) && item.refused && !passed.has(item)) {
      const [what, last] = [nameCall(item), facts.at(-1)];
      if (last?.kind === 'refusal' && last.what === what && last.turn === turn) last.count += 1;
      else facts.push({ kind: 'refusal', turn, what, count: 1 });
    }
    const text = promptOf(item);
    if (text === undefined || text.startsWith('!') || !before) continue;
    const wasRefused = isStep(before) ? before.refused : before.kind === 'answer' && before.plan?.isApproved === false;
    const asked = before.kind === 'question' ? before.questions.map((each) => each.text) : closingQuestions(before);
    if (wasRefused && beforeIn === turn) facts.push({ kind: 'said-next', turn, text });
    // A question in return settles nothing.
    else if (asked.length > 0 && !asksBack(text))
      facts.push({ kind: 'said-next', turn, text, question: asked.join(' ') });
  }
  return facts;
}

function answers(answer: Answer, question: Question | undefined, turn: number, wasCarriedOut: boolean): Fact[] {
  const { plan, answers: given, byHuman } = answer;
  const questions = question?.questions ?? [];
  if (answer.wasNeverAsked) return [];
  if (plan) {
    const [title = ''] = (plan.text ?? question?.plan ?? '').trim().split('\n', 1);
    return [{ kind: 'plan-answer', turn, title, isApproved: plan.isApproved || wasCarriedOut }];
  }
  if (given.length === 0) return questions.map((asked) => ({ kind: 'no-answer', turn, asked }));
  return given.map(({ label, choices, note }, at) => {
    // Labels can repeat, so the place decides where every question was answered.
    const fitting = [questions.length === given.length ? questions[at] : undefined, ...questions].find(
      (each) => each?.header === label || each?.text === label,
    );
    return { kind: 'answer', turn, question: fitting?.text ?? label, choices, note, byHuman };
  });
}

/** A question is closed by anything that the person says after it, but for a question in return. */
export function gatherOpenQuestions({ items, numbered, turns }: WorkRecord): Fact[] {
  const open = (item: TimelineItem | undefined, questions: Question['questions'], wasAskedBack?: boolean) =>
    questions.map((asked): Fact => ({
      kind: 'question',
      turn: numbered.find(([each]) => each === item)?.[1] ?? 0,
      asked,
      wasAskedBack,
    }));
  const inProse = (item: TimelineItem | undefined) =>
    (item ? closingQuestions(item) : []).map((text) => ({ text, options: [] }));
  const since = items.slice(
    items.findLastIndex((item) => item.kind === 'answer' || promptOf(item)?.startsWith('!') === false) + 1,
  );
  const last = since.findLast((item) => !isTurnMark(item) && promptOf(item) === undefined);
  const { question = last?.kind === 'question' ? last : undefined } = turnStateOf(items);
  const [before, lastTurn = []] = [turns.at(-2)?.findLast((item) => !isTurnMark(item)), turns.at(-1)];
  const isSetAside =
    asksBack(lastTurn.map(promptOf).find(Boolean) ?? '') && !lastTurn.some((item) => isStep(item) && item.edits);
  return [
    ...(isSetAside ? open(before, inProse(before), true) : []),
    ...(question && !question.plan ? open(question, question.questions) : []),
    ...open(last, inProse(last)),
  ];
}

export function gatherNextActions({ items, turns }: WorkRecord, isOwn: boolean): Fact[] {
  const { turn, end, isUnanswered, mayHaveEnded, question } = turnStateOf(items);
  const last = turns.at(-1) ?? [];
  const askedAt = last.findLastIndex((item) => promptOf(item) !== undefined);
  const text = promptOf(last[askedAt] ?? { kind: '' });
  // A notification can set a session to work again after it has answered.
  const wasAnswered = last.slice(askedAt).some((item) => item.kind === 'turn-end' && item.outcome === 'completed');
  const isUnfinished =
    (isUnanswered || !wasAnswered) &&
    !question &&
    (turn === 'open' ? !isOwn && !mayHaveEnded : isUnanswered || end?.outcome === 'failed');
  return isUnfinished && text ? [{ kind: 'unfinished', turn: turns.length, text }] : [];
}
