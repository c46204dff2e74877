import { attempt } from '../io/failure.ts';
import type { Presence, RunningSessions } from '../runtimes/presence.ts';
import type { Runtime, Session } from '../runtimes/runtime.ts';
import { idOf } from './catalogue.ts';
import type { Context } from './context.ts';
import { presenceIn, runningSessionsOf } from './presence.ts';

/** What the clients and the user say of sessions at one moment: who runs, and under what name. */
export class NamesAndPresence {
  private readonly context: Context;
  private readonly running = new Map<string, RunningSessions | undefined>();
  private readonly names = new Map<string, Map<string, string> | undefined>();
  private readonly tags: Map<string, string>;

  constructor(context: Context) {
    this.context = context;
    this.tags = new Map([...context.tags()].map(([name, id]) => [id, name]));
  }

  runningSessionsOf({ runtime, store }: { runtime: Runtime; store: string }): RunningSessions | undefined {
    if (!this.running.has(store)) this.running.set(store, runningSessionsOf(this.context, runtime, store));
    return this.running.get(store);
  }

  presenceOf(session: Pick<Session, 'runtime' | 'store' | 'sessionId'>): Presence | undefined {
    return presenceIn(this.runningSessionsOf(session), session);
  }

  /** The user's tag, else the client's name, else one made of what never changes. `titleOf` may come from a cache. */
  nameOf(session: Session, titleOf = () => attempt(() => session.runtime.details?.(session).title)): string {
    const { runtime, store, sessionId, cwd } = session;
    if (!this.names.has(store)) this.names.set(store, runtime.names?.(store));
    const given =
      this.tags.get(idOf(session)) ??
      this.presenceOf(session)?.name ??
      this.names.get(store)?.get(sessionId) ??
      titleOf();
    if (given) return given;
    const folder = cwd?.split(/[\\/]/).findLast(Boolean);
    // The end of the id, because time-ordered ids start alike.
    return [folder, runtime.name.split('-')[0], sessionId.slice(-4)].filter(Boolean).join('-');
  }
}
