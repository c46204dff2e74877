import type { Session } from '../../../runtimes/runtime.ts';
import { idOf } from '../../../sessions/catalogue.ts';
import { projectNameOf } from '../../../sessions/repository.ts';
import { localDate } from '../../../text/dates.ts';
import type { PaidCall } from '../spend/calls.ts';
import { modelOf } from '../spend/spend.ts';
import { timeOfCall } from '../spend/store-calls.ts';

// The row that a call belongs to. Days, weeks and months are those of the user's time zone.

export type Grouping = 'day' | 'week' | 'month' | 'project' | 'session' | 'model' | 'runtime';

/** `root` is the session that made the call, or that started the subagent which did. */
export const GROUPINGS: Record<Grouping, (call: PaidCall, root: Session) => string> = {
  day: (call, root) => localDate(new Date(timeOfCall(call, root))),
  week(call, root) {
    const time = new Date(timeOfCall(call, root));
    const sinceMonday = (time.getDay() + 6) % 7;
    return localDate(new Date(time.getFullYear(), time.getMonth(), time.getDate() - sinceMonday, 12));
  },
  month: (call, root) => localDate(new Date(timeOfCall(call, root))).slice(0, 7),
  project: (_, root) => projectOf(root),
  session: (_, root) => idOf(root),
  model: modelOf,
  runtime: (_, root) => root.runtime.name,
};

export function isByTime(by: Grouping): boolean {
  return by === 'day' || by === 'week' || by === 'month';
}

export function projectOf({ cwd }: Session): string {
  return cwd === null ? 'unknown' : projectNameOf(cwd);
}
