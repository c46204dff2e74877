// The sessions that the page knows of.
import type { LiveRow, Overview } from '../../types.ts';
import { get } from '../api.ts';
import { Remote } from '../remote.ts';
import { state } from '../store.ts';

/** An ended session can change without a count doing so. */
const ENDED_MS = 300_000;

export const overview = new Remote<Overview>();
const withEnded = new Remote<Overview>();

export function loadOverview(): void {
  overview.want('', state.pulse, () => get('sessions'));
  state.now = overview.value?.now ?? state.now;
}

/** There can be thousands, so they are asked for last, and again only when one may have come or gone. */
export function loadEnded(): void {
  const { kind, sessions = [], counts } = overview.value ?? {};
  if (kind !== 'live') return;
  const version = [counts?.ended, Math.floor(state.now / ENDED_MS), ...sessions.map(({ id }) => id).sort()].join();
  withEnded.want('', version, () => get('sessions', { all: true }));
}

/** Why the ended sessions are missing from `allRows`, if they are. */
export function endedProblem(): string | undefined {
  return overview.value?.kind !== 'live' || withEnded.value
    ? undefined
    : (withEnded.problem ?? 'Reading the ended sessions…');
}

/** Those who wait first, and the ended last. */
export function allRows(): LiveRow[] {
  const running = overview.value?.sessions ?? [];
  const ids = new Set(running.map(({ id }) => id));
  return running.concat(withEnded.value?.sessions.filter(({ id, status }) => status === 'ended' && !ids.has(id)) ?? []);
}
