// A refusal that the agent went on from may be a hook's or the client's, so it is no decision of the user's.
import { promptOf } from '../../../sessions/requests.ts';
import type { Step } from '../../../work/timeline/step.ts';
import { isReply, isStep, type TimelineItem } from '../../../work/timeline/timeline.ts';
import { stepText } from '../../status/status.ts';
import type { WorkRecord } from '../work-record.ts';
import type { Fact } from './types.ts';

export function gatherPassedRefusals({ items, details }: WorkRecord): Fact[] {
  const steps = [...findPassedRefusals(items)];
  const [latest] = steps;
  return latest ? [{ kind: 'passed-refusals', calls: steps.map(nameCall), reason: details.get(latest)?.refusal }] : [];
}

/** Those after which the agent spoke or acted before the user did, the latest first. */
export function findPassedRefusals(items: TimelineItem[]): Set<Step> {
  const passed = new Set<Step>();
  let wentOn = false;
  for (const item of items.toReversed()) {
    if (promptOf(item) !== undefined) wentOn = false;
    else if (isStep(item) && item.refused) {
      if (wentOn) passed.add(item);
    } else if (isStep(item) || isReply(item)) wentOn = true;
  }
  return passed;
}

export function nameCall(step: Step): string {
  return step.command ?? step.scriptCommands?.[0] ?? stepText(step);
}
