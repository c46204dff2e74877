import { attempt } from '../io/failure.ts';
import type { Presence, RunningSessions } from '../runtimes/presence.ts';
import type { Runtime, Session } from '../runtimes/runtime.ts';
import { idOf } from './catalogue.ts';
import type { Context } from './context.ts';
import { madeUpName } from './made-up-name.ts';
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

  /** The name that its client keeps apart from the transcript. */
  clientNameOf({ runtime, store, sessionId }: Session): string | undefined {
    if (!this.names.has(store)) this.names.set(store, runtime.names?.(store));
    return this.names.get(store)?.get(sessionId);
  }

  /** The user's tag, else the client's name, else one made of what never changes. `titleOf` may come from a cache. */
  nameOf(session: Session, titleOf = () => attempt(() => session.runtime.details?.(session).title)): string {
    const { runtime, sessionId, cwd } = session;
    const given =
      this.tags.get(idOf(session)) ?? this.presenceOf(session)?.name ?? this.clientNameOf(session) ?? titleOf();
    return given || madeUpName(runtime.name, sessionId, cwd);
  }
}
