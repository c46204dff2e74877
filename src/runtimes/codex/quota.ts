// Codex records the plan's limits with its token counts.
import { asNumber, asObject, type JsonObject } from '../../io/bytes/json.ts';
import { type QuotaWindow, quotaWindowOf } from '../quota.ts';
import { findLast, timeOf } from '../readers/find-record.ts';
import type { Session } from '../runtime.ts';
import { OPENING } from './outline.ts';

/** With an API key no count has limits, and the whole transcript would be searched each time. */
const SEARCHED_COUNTS = 50;
/** Fewer, of those that lack even a place for them. */
const SEARCHED_BARE_COUNTS = 3;

export function quotaOf({ path }: Session): QuotaWindow[] | undefined {
  let [counts, bareCounts] = [0, 0];
  const pick = (record: JsonObject) => {
    counts += 1;
    if (!asObject(record.payload).rate_limits) bareCounts += 1;
    return windowsIn(record) ?? (counts < SEARCHED_COUNTS && bareCounts < SEARCHED_BARE_COUNTS ? undefined : []);
  };
  const windows = findLast(path, OPENING, pick, '"token_count"');
  return windows?.length ? windows : undefined;
}

function windowsIn(record: JsonObject): QuotaWindow[] | undefined {
  const { limit_id: limit, primary, secondary } = asObject(asObject(record.payload).rate_limits);
  const at = timeOf(record);
  // Some models have a limit of their own, beside the plan's.
  if (at === undefined || (limit ?? 'codex') !== 'codex') return undefined;
  const windows = [primary, secondary].map(asObject).flatMap((window) => {
    const resetsAt = window.resets_at ?? at / 1000 + (asNumber(window.resets_in_seconds) ?? NaN);
    return quotaWindowOf(window.window_minutes, window.used_percent, resetsAt, at);
  });
  return windows.length > 0 ? windows : undefined;
}
