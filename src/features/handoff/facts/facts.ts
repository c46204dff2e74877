// All that a handoff could say, from the transcript, the repository and what was added. Within a kind, oldest first.
import type { Sources } from '../sources.ts';
import { beforeHandingOver } from '../work-record.ts';
import {
  gatherDecisions,
  gatherNextActions,
  gatherOpenQuestions,
  gatherRequests,
  gatherShellLinesAfter,
  gatherTurnState,
  requestsIn,
} from './dialogue.ts';
import { gatherGit } from './git.ts';
import { gatherPlans } from './plan.ts';
import { gatherPassedRefusals } from './refusals.ts';
import { gatherReplies } from './replies.ts';
import type { Fact } from './types.ts';
import { gatherChecks, gatherFiles, gatherGotchas, gatherLastSteps, gatherTodos } from './work.ts';

export function gatherFacts(sources: Sources): Fact[] {
  const record = beforeHandingOver(sources.record);
  const isOwn = sources.isOwn && record === sources.record;
  return [
    ...gatherOrigin(sources),
    ...gatherAdditions(sources, requestsIn(record).length > 0),
    ...gatherRequests(record),
    ...gatherPlans(record, sources.planSession),
    ...gatherTodos(sources.account, record.turns.length),
    ...gatherTurnState(record, isOwn),
    ...gatherShellLinesAfter(record, sources.record),
    ...gatherReplies(record),
    ...(isOwn ? [] : gatherLastSteps(record, sources.cwd)),
    ...gatherChecks(sources),
    ...gatherDecisions(record, sources.planSession !== undefined),
    ...gatherFiles(sources),
    ...gatherOpenQuestions(record),
    ...gatherNextActions(record, isOwn),
    ...gatherPassedRefusals(record),
    ...gatherGotchas(sources),
    ...gatherGit(sources),
  ];
}

function gatherOrigin({ parent, previous }: Sources): Fact[] {
  const facts: Fact[] = parent ? [{ kind: 'subagent', parent }] : [];
  if (previous) facts.push({ kind: 'chain', token: previous.token, goal: previous.goal, task: previous.nextTask });
  return facts;
}

/** In a chain, the last summary is passed on, and so is the task until the session is asked for something. */
function gatherAdditions({ additions: { summary, nextTask, notes }, previous }: Sources, hasRequests: boolean): Fact[] {
  const facts: Fact[] = [...notes].sort(([a], [b]) => a - b).map(([turn, text]) => ({ kind: 'note', turn, text }));
  if (summary) facts.push({ kind: 'added-summary', text: summary });
  else if (previous?.summary) facts.push({ kind: 'added-summary', text: previous.summary, from: previous.token });
  if (nextTask) facts.push({ kind: 'next-task', text: nextTask });
  else if (previous?.nextTask && !hasRequests)
    facts.push({ kind: 'next-task', text: previous.nextTask, from: previous.token });
  return facts;
}
