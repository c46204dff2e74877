import type { Message } from '../runtimes/events.ts';
import type { Redacted } from '../text/redact.ts';
import type { Item } from './conversation.ts';
import type { Entry } from './types.ts';
import type { View } from './view.ts';
import { answerText, messageText, questionText } from './wording.ts';

/** An entry whose text is made on demand: most of a long session is never shown, and masking it would be wasted. */
export class Draft {
  readonly item: Item;
  readonly index: number;
  readonly fields: Omit<Entry, 'text' | 'recordIndex'>;
  /** Neighbours with the same group count as one turn for `--max-turns`. */
  group: unknown;
  private readonly make: () => Redacted;
  private made: Redacted | undefined;

  constructor(item: Item, fields: Draft['fields'], make: () => Redacted) {
    this.item = item;
    this.index = item.event.index;
    this.fields = fields;
    this.group = fields.displayRole ?? fields.role;
    this.make = make;
  }

  get text(): string {
    return (this.made ??= this.make()).text;
  }

  get redactions(): number {
    return (this.made ??= this.make()).count;
  }

  /** The same entry with a shorter text. */
  cutTo(text: string): Draft {
    return new Draft(this.item, { ...this.fields, truncated: true }, () => ({ text, count: this.redactions }));
  }

  toEntry(): Entry {
    const { role, ...rest } = this.fields;
    return { role, text: this.text, recordIndex: this.index, ...rest, timestamp: this.item.event.at };
  }
}

/** The entry for an item, unless the view hides it. */
export function draftOf(item: Item, view: View): Draft | undefined {
  const { event } = item;
  switch (event.kind) {
    case 'message':
      return messageDraft(item, event, view);
    case 'question':
      return new Draft(item, { role: 'assistant', kind: 'ask_user', toolName: event.tool }, () =>
        questionText(event, view),
      );
    case 'answer': {
      const origin = event.byHuman ? 'human' : undefined;
      return new Draft(item, { role: 'user', kind: 'ask_user', toolName: event.tool, origin }, () =>
        answerText(event, view),
      );
    }
    default: {
      const { kind, name: toolName, status } = event;
      return new Draft(
        item,
        { role: kind === 'tool_call' ? 'assistant' : 'user', kind, toolName, status },
        () => event.shown,
      );
    }
  }
}

function messageDraft(item: Item, message: Message, view: View): Draft | undefined {
  const { role, author, text, typed, control, queued } = message;
  const draft = (shown: string, fields?: Partial<Entry>) =>
    new Draft(item, { role, kind: 'message', ...fields }, () => messageText(shown, view));
  switch (author) {
    case 'model':
      return draft(text);
    case 'human':
      return draft(text, queued ? { displayRole: 'queued-user' } : undefined);
    case 'parent-agent':
      return draft(text, { origin: author });
    case 'automatic-control':
      return draft(text, { displayRole: author, origin: author, automaticControl: control });
    case 'command':
      if (view.includeCommandMessages) return draft(text, { kind: 'command_message' });
      return typed === undefined ? undefined : draft(typed);
    default:
      return undefined;
  }
}
