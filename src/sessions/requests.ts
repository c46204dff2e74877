// What a person asked for, as opposed to all else that they type.
import type { Message } from '../runtimes/events.ts';
import type { Session } from '../runtimes/runtime.ts';
import { readSession } from './read.ts';

const OPENING_RECORDS = 500;

const GO_AHEAD_WORDS = new Set(
  `y yes yeah yep yup ok okay k sure fine good great perfect right correct please pls thanks thank you go on ahead for it do that
   so continue proceed resume carry keep going next sounds looks lgtm approved agreed lets let's to me and then now try again
   retry implement the plan ship hi hello hey`.split(/\s+/),
);

/** True for a prompt that only says to go on, and so does not say with what. */
export function isGoAhead(text: string): boolean {
  if (text.length > 60) return false;
  const words = text.toLowerCase().split(/[\s.,!;:?\p{Extended_Pictographic}]+/u);
  return words.every((word) => !word || GO_AHEAD_WORDS.has(word));
}

/** What was typed, if this is a prompt from a person or from a subagent's parent. */
export function promptOf(event: { kind: string }): string | undefined {
  if (!isMessage(event)) return undefined;
  return event.author === 'human' || event.author === 'parent-agent' ? event.text : event.typed;
}

/** What a prompt asks for, unless it is a go-ahead or a shell command. */
export function requestOf(event: { kind: string }): string | undefined {
  const text = promptOf(event);
  return text === undefined || text.startsWith('!') || isGoAhead(text) ? undefined : text;
}

/** The first, reading only the start: a later rewind is not seen. */
export function openingRequestOf(session: Session): string | undefined {
  const requests: Message[] = [];
  let hasReply = false;
  return readSession(
    session,
    (history) => ({
      wants: {},
      add(event) {
        if (event.kind !== 'message') return;
        if (requestOf(event) !== undefined) requests.push(event);
        // Once the model speaks, no later record will replace a prompt before it.
        hasReply = requests.length > 0 && event.author === 'model';
      },
      isDone: () => hasReply,
      finish: () => requests.filter(({ index }) => history.isFinal(index)).map(requestOf)[0],
    }),
    { until: OPENING_RECORDS },
  ).value;
}

function isMessage(event: { kind: string }): event is Message {
  return event.kind === 'message';
}
