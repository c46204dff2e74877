import type { QuotaWindow } from '../../runtimes/quota.ts';
import { age } from '../../text/words.ts';
import type { Quota } from './types.ts';

/** A figure that is older than this is given with its age in the status line. */
const FRESH_SECONDS = 120;

export function quotaLine({ runtime, ...window }: Quota, now = Date.now()): string {
  const left = secondsLeft(window, now);
  const reset = Number.isNaN(left) ? '' : left > 0 ? `, resets in ${age(left)}` : ', and it has been reset since';
  return `${runtime}: ${Math.round(window.usedPercent)}% of the ${lengthOf(window)} limit used as of ${age(secondsOld(window, now))} ago${reset}`;
}

/** Nothing for a limit that has been reset. */
export function briefQuota(windows: QuotaWindow[], now = Date.now()): string {
  const standing = windows.filter((window) => !(secondsLeft(window, now) <= 0));
  const fullest = standing.toSorted((a, b) => b.usedPercent - a.usedPercent)[0];
  if (!fullest) return '';
  const [left, old] = [secondsLeft(fullest, now), secondsOld(fullest, now)];
  return `${lengthOf(fullest)} limit ${Math.round(fullest.usedPercent)}%${old > FRESH_SECONDS ? ` ${age(old)} ago` : ''}${left ? `, resets in ${age(left)}` : ''}`;
}

function lengthOf({ windowMinutes: minutes }: QuotaWindow): string {
  if (minutes === null) return "plan's";
  const hours = Math.round(minutes / 60);
  if (hours === 7 * 24) return 'weekly';
  return hours >= 48 ? `${Math.round(hours / 24)}-day` : hours >= 1 ? `${hours}-hour` : `${minutes}-minute`;
}

function secondsLeft({ resetsAt }: QuotaWindow, now: number): number {
  return (Date.parse(resetsAt ?? '') - now) / 1000;
}

function secondsOld({ asOf }: QuotaWindow, now: number): number {
  return (now - Date.parse(asOf)) / 1000;
}
