// The plan in force, one that was refused since, and one that awaits approval.
import { planInPrompt } from '../../../runtimes/decoding/plans.ts';
import { isGoAhead, promptOf } from '../../../sessions/requests.ts';
import { isReply } from '../../../work/timeline/timeline.ts';
import type { WorkRecord } from '../work-record.ts';
import type { Fact, Passage, PassageRole } from './types.ts';

const RECENT_TURNS = 3;

/** `planSession` is the id of the new session that carried out the last plan, which this one records as refused. */
export function gatherPlans({ numbered, turns }: WorkRecord, planSession: string | undefined): Fact[] {
  let [inForce, refused, awaited]: (Passage | undefined)[] = [];
  let isAwaitedInReply = false;
  for (const [item, turn] of numbered) {
    const plan = (role: PassageRole, text = ''): Passage => ({ kind: 'passage', role, turn, text, index: item.index });
    const offered = item.kind === 'question' ? item.plan : isReply(item) && item.isPlan ? item.text : undefined;
    if (offered !== undefined) [awaited, isAwaitedInReply] = [plan('awaited-plan', offered), isReply(item)];
    const prompt = promptOf(item);
    const given = prompt && planInPrompt(prompt);
    const answer = item.kind === 'answer' && !item.wasNeverAsked ? item.plan : undefined;
    if (given) inForce = plan('given-plan', given);
    else if (answer?.isApproved) inForce = plan('approved-plan', answer.text ?? awaited?.text);
    else if (prompt && awaited && isAwaitedInReply && isGoAhead(prompt)) inForce = plan('approved-plan', awaited.text);
    // It may be the only record of the design, whatever the user had against it.
    else if (answer && awaited && turn > turns.length - RECENT_TURNS)
      refused = { ...awaited, role: 'refused-plan', turn };
    if (offered !== undefined || given) refused = undefined;
    if (prompt !== undefined || item.kind === 'answer') awaited = undefined;
  }
  if (planSession && refused) [inForce, refused] = [{ ...refused, role: 'approved-plan' }, undefined];
  const passages = [inForce, refused, awaited].flatMap((each) => (each?.text ? each : []));
  return planSession ? [{ kind: 'plan-session', id: planSession }, ...passages] : passages;
}
