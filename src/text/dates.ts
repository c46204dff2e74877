// Dates and times as text.

/** In every time zone, a day begins on a quarter of an hour. */
export const QUARTER_HOUR_MS = 900_000;

export function localDate(time: Date): string {
  return `${time.getFullYear()}-${twoDigits(time.getMonth() + 1)}-${twoDigits(time.getDate())}`;
}

/** To the minute, for a document whose reader may be anywhere. */
export function formatUtc(time: Date): string {
  return `${time.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

/** Of ISO times, of which `until` is not part of the period. */
export function periodWords(since: string | null, until: string | null): string {
  const [from, to] = [since && localTime(new Date(since), 0), until && localTime(new Date(until), -1)];
  if (from && to) return from === to ? `on ${from}` : `from ${from} to ${to}`;
  return from ? `since ${from}` : to ? `up to ${to}` : 'in all';
}

/** Midnight is given as the day that it begins or, with a `shift` of -1, ends. */
function localTime(time: Date, shift: number): string {
  const clock = `${twoDigits(time.getHours())}:${twoDigits(time.getMinutes())}`;
  return clock === '00:00' ? localDate(new Date(time.getTime() + shift)) : `${localDate(time)} ${clock}`;
}

function twoDigits(value: number): string {
  return String(value).padStart(2, '0');
}
