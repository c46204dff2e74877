import { attempt } from '../io/failure.ts';
import type { Presence, RunningSessions } from '../runtimes/presence.ts';
import type { Runtime, Session } from '../runtimes/runtime.ts';
import type { Context } from './context.ts';

export function runningSessionsOf(
  context: Context,
  runtime: Runtime,
  store: string,
  { isHurried = false } = {},
): RunningSessions | undefined {
  const isForeign = !context.isOwnStore(runtime, store);
  return attempt(() => runtime.runningSessions?.(store, { isForeign, isHurried, isAlive: context.isAlive }));
}

/** A session can have a dead entry and a live one. */
export function presenceIn(
  runningSessions: RunningSessions | undefined,
  { sessionId }: Pick<Session, 'sessionId'>,
): Presence | undefined {
  if (!runningSessions?.presences.length) return undefined;
  const own = runningSessions.presences.filter((presence) => presence.sessionId === sessionId);
  if (own.length === 1) return own[0];
  return own.find(({ isAlive }) => isAlive) ?? own.find(({ isAlive }) => isAlive === undefined) ?? own[0];
}
