import type { Session } from '../../../runtimes/runtime.ts';
import { idOf } from '../../../sessions/catalogue.ts';
import type { Context } from '../../../sessions/context.ts';
import { nameProjects } from '../../../sessions/repository.ts';
import { localDate, QUARTER_HOUR_MS } from '../../../text/dates.ts';
import { timeOfCall, type Family } from '../spend/family-spend.ts';
import type { PaidCall } from '../spend/paid-calls.ts';
import { modelOf } from '../spend/spend.ts';

// The row that a call belongs to. Days, weeks and months are those of the user's time zone.

export type Grouping = 'day' | 'week' | 'month' | 'project' | 'session' | 'model' | 'runtime' | 'home';

/** `root` is the session that made the call, or that started the subagent which did. */
type KeyOf = (call: PaidCall, root: Session) => string;

export function makeGroupings(context: Context, nameProject: (root: Session) => string): Record<Grouping, KeyOf> {
  return {
    day: byDay(localDate),
    week: byDay((time) => {
      const sinceMonday = (time.getDay() + 6) % 7;
      return localDate(new Date(time.getFullYear(), time.getMonth(), time.getDate() - sinceMonday, 12));
    }),
    month: byDay((time) => localDate(time).slice(0, 7)),
    project: (_, root) => nameProject(root),
    session: (_, root) => idOf(root),
    model: modelOf,
    runtime: (_, root) => root.runtime.name,
    home: (_, root) => context.findHome(root)?.name ?? 'unknown',
  };
}

/** No two repositories among the families get the same name. */
export function makeProjectNamer(families: Family[]): (root: Session) => string {
  const names = nameProjects(families.flatMap(({ root }) => root.cwd ?? []));
  return ({ cwd }) => names.get(cwd ?? '') ?? 'unknown';
}

export function isByTime(by: Grouping): boolean {
  return by === 'day' || by === 'week' || by === 'month';
}

/** Calls come in runs, and a date is slow to work out. */
function byDay(keyOf: (time: Date) => string): KeyOf {
  let last = { quarter: NaN, key: '' };
  return (call, root) => {
    const time = timeOfCall(call, root);
    const quarter = Math.floor(time / QUARTER_HOUR_MS);
    if (quarter !== last.quarter) last = { quarter, key: keyOf(new Date(time)) };
    return last.key;
  };
}
