// Who is calling, as far as the environment says.
import { attempt } from '../io/failure.ts';
import { runtimeNamed, RUNTIMES } from '../runtimes/index.ts';
import type { Runtime } from '../runtimes/runtime.ts';
import { sessionById } from './catalogue.ts';
import type { Context } from './context.ts';

export interface Caller {
  runtime: Runtime;
  sessionId?: string;
}

export interface Callers {
  /** True if `SESSION_OBSERVER_SELF` gave the id. */
  isExplicit: boolean;
  /** Those with an id if there are any; otherwise the runtimes that show their presence. */
  signals: Caller[];
}

export function callersOf({ env }: Context): Callers {
  const [name = '', ...idParts] = (env.SESSION_OBSERVER_SELF?.trim() ?? '').split(':');
  const declared = runtimeNamed(name);
  const signal = (runtime: Runtime, id: string) => ({ runtime, sessionId: runtime.canonicalId?.(id) ?? id });
  const explicitId = idParts.join(':') || env.SESSION_OBSERVER_SESSION_ID?.trim();
  if (declared && explicitId) return { isExplicit: true, signals: [signal(declared, explicitId)] };

  const runtimes = declared ? [declared] : RUNTIMES;
  const withIds = runtimes.flatMap((runtime) => runtime.caller(env).ids.map((id) => signal(runtime, id)));
  const present = runtimes.filter((runtime) => declared || runtime.caller(env).present).map((runtime) => ({ runtime }));
  return { isExplicit: false, signals: withIds.length > 0 ? withIds : present };
}

/** The calling agent. Variables get inherited, so of several sessions it is the one written to last. */
export function callerOf(context: Context): Caller | undefined {
  const { signals } = callersOf(context);
  if (signals.length <= 1) return signals[0];
  const writtenAt = ({ runtime, sessionId }: Caller) =>
    attempt(() => sessionById(context, runtime, sessionId ?? ''))?.mtimeMs ?? 0;
  const timed = signals.filter(({ sessionId }) => sessionId).map((signal) => ({ signal, at: writtenAt(signal) }));
  return timed.sort((a, b) => b.at - a.at)[0]?.signal;
}

/** Whose read positions a request uses. */
export function readerOf(caller: Caller | undefined, as: string | undefined): string {
  return as ?? (caller?.sessionId === undefined ? 'default' : `${caller.runtime.name}:${caller.sessionId}`);
}
