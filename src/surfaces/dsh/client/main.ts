// scripts/dsh-plugin/client.js: the half of the plugin that runs in the page of DeepSeek Harness.
// A throw while it loads would replace that whole page, so each way in is guarded.
import { Refusal, useTransport } from '../../dashboard/page/api.ts';
import { costView } from '../../dashboard/page/cost/cost.ts';
import { h, type Child } from '../../dashboard/page/dom.ts';
import { refresh, state } from '../../dashboard/page/store.ts';
import { CHANNEL, PACKAGE, type JobOutcome } from '../messages.ts';
import { guarded, mount } from './mount.ts';
import { pill } from './pill.ts';

interface React {
  createElement(tag: string, attributes: object): unknown;
  useRef(initial: null): { current: HTMLElement | null };
  useEffect(effect: () => (() => void) | undefined | void, dependencies: unknown[]): void;
}

interface Props {
  sessionId: string;
  useSession?<T>(select: (session: { running?: boolean }) => T): T;
}

/** As much of the host's context as we use. */
interface Context {
  slots: {
    inject(slot: string, use: () => unknown): unknown;
    register(entry: object, component: (props: Props) => unknown): unknown;
  };
  connection: { rpc: { call(channel: string, endpoint: string, payload: object): Promise<{ value?: JobOutcome }> } };
}

declare const __ModuleLoader__: {
  load(module: { id: string; factory(require: (name: 'react') => React): object }): void;
};

const SLOTS: [name: string, draw: (id: string) => Child][] = [
  [
    'conversation.view',
    (id) => h('div.tab', {}, costView(id, String(state.pulse)), h('p.notice', { role: 'status' }, state.notice)),
  ],
  ['conversation.composer.dock', pill],
];

function apply({ slots, connection }: Context, react: React): void {
  useTransport(async (method, name, input) => {
    const sessionId = 'id' in input ? String(input.id).replace(/^dsh:/, '') : '';
    const { value: outcome } = await connection.rpc.call(CHANNEL, 'ask', {
      route: `${method} /api/${name}`,
      input,
      sessionId,
    });
    if (!outcome) throw new Error('DeepSeek Harness does not answer.');
    if ('problem' in outcome) throw new Refusal(outcome.problem);
    return outcome.value;
  });
  for (const [name, draw] of SLOTS) {
    const entry = { name, id: PACKAGE, order: 50, label: () => 'Cost' };
    slots.inject(name, () => guarded(() => slots.register(entry, componentOf(react, draw))));
  }
}

function componentOf({ createElement, useEffect, useRef }: React, draw: (id: string) => Child) {
  return ({ sessionId, useSession }: Props) => {
    const ref = useRef(null);
    const isRunning = useSession?.((session) => session.running);
    useEffect(
      () => guarded(() => (ref.current ? mount(ref.current, () => draw(`dsh:${sessionId}`)) : undefined)),
      [sessionId],
    );
    useEffect(() => guarded(refresh), [isRunning]);
    return createElement('div', { ref, 'data-plugin': PACKAGE });
  };
}

guarded(() =>
  __ModuleLoader__.load({
    id: PACKAGE,
    factory: (require) => ({
      inject: ['slots', 'connection'],
      apply: (context: Context) => guarded(() => apply(context, require('react'))),
    }),
  }),
);
