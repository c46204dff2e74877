// The live events of a session whose text passes a test.
import { stringify } from '../io/json.ts';
import type { SessionEvent, Wants } from '../runtimes/events.ts';
import type { Session } from '../runtimes/runtime.ts';
import { readSession, type SessionRead } from './read.ts';

export interface Mention {
  index: number;
  role: 'user' | 'assistant';
  text: string;
  at: string | undefined;
  /** Its own time, or else that of the next text that has one. */
  noLaterThan: string | undefined;
}

/** Oldest first. */
export function mentionsIn(session: Session, wants: Wants, test: (text: string) => boolean): SessionRead<Mention[]> {
  const found: Mention[] = [];
  let undated: Mention[] = [];
  return readSession(session, (history) => ({
    wants,
    add(event) {
      const text = textOf(event);
      if (!text) return;
      const { index, at } = event;
      if (test(text)) {
        const mention: Mention = { index, role: roleOf(event), text, at, noLaterThan: undefined };
        found.push(mention);
        undated.push(mention);
      }
      if (at === undefined || undated.length === 0) return;
      for (const mention of undated) mention.noLaterThan = at;
      undated = [];
    },
    finish: () => found.filter(({ index }) => history.isFinal(index)),
  }));
}

function roleOf(event: SessionEvent): Mention['role'] {
  if (event.kind === 'message') return event.role;
  return event.kind === 'answer' ? 'user' : 'assistant';
}

function textOf(event: SessionEvent): string | undefined {
  switch (event.kind) {
    case 'message':
      return ['human', 'model', 'parent-agent'].includes(event.author) ? event.text : event.typed;
    case 'question':
      return (
        event.plan ??
        event.questions.flatMap(({ text, options }) => [text, ...options.map(({ label }) => label)]).join(' ')
      );
    case 'answer':
      return event.plan?.text ?? event.answers.flatMap(({ choices, note = '' }) => [...choices, note]).join(' ');
    case 'tool-call':
      return event.command ?? valuesIn(event.input);
    case 'tool-result':
      return event.output;
    default:
      return undefined;
  }
}

function valuesIn(input: unknown): string {
  if (typeof input === 'string') return input;
  return Object.values(input ?? {})
    .map(stringify)
    .join(' ');
}
