import { attempt } from '../io/failure.ts';
import { stringify } from '../io/json.ts';
import type { SessionEvent, Span } from '../runtimes/events.ts';
import { isInSpans } from '../runtimes/spans.ts';
import type { Session } from '../runtimes/runtime.ts';
import { redact } from '../text/redact.ts';

const CONTEXT_CHARS = 80;

export interface SnippetMatch {
  excerpt: string;
  context: string;
}

/** The sessions that hold the text: in their dialogue or, if none does, in their tool calls and results. */
export function findSnippet(sessions: Session[], snippet: string, masks: boolean): Map<Session, SnippetMatch> {
  const found = new Map<Session, SnippetMatch>();
  const needle = collapse(snippet).trim().toLowerCase();
  for (const tools of [false, true]) {
    for (const session of sessions) {
      const text = attempt(() => liveTextWith(session, needle, tools));
      if (text === undefined) continue;
      const shown = collapse(masks ? redact(text).text : text);
      const at = Math.max(0, shown.toLowerCase().indexOf(needle));
      const context = shown.slice(Math.max(0, at - CONTEXT_CHARS), at + needle.length + CONTEXT_CHARS);
      found.set(session, { excerpt: snippet, context: context.trim().toWellFormed() });
    }
    if (found.size > 0) break;
  }
  return found;
}

function liveTextWith(session: Session, needle: string, tools: boolean): string | undefined {
  const hits: { index: number; text: string }[] = [];
  let withdrawn: Span[] = [];
  session.runtime.read(session, {
    wants: { tools },
    emit(event) {
      if (event.kind === 'withdrawal') withdrawn = event.spans;
      const text = searchableText(event);
      if (text && collapse(text).toLowerCase().includes(needle)) hits.push({ index: event.index, text });
    },
  });
  return hits.find(({ index }) => !isInSpans(index, withdrawn))?.text;
}

export function searchableText(event: SessionEvent): string | undefined {
  switch (event.kind) {
    case 'message':
      return ['human', 'model', 'parent-agent'].includes(event.author) ? event.text : event.typed;
    case 'question':
      return event.questions.flatMap(({ text, options }) => [text, ...options.map(({ label }) => label)]).join(' ');
    case 'answer':
      return event.answers.flatMap(({ choices, note = '' }) => [...choices, note]).join(' ');
    case 'tool-call':
      return (
        event.command ??
        Object.values(typeof event.input === 'string' ? [event.input] : (event.input ?? {}))
          .map(stringify)
          .join(' ')
      );
    case 'tool-result':
      return event.output;
    default:
      return undefined;
  }
}

function collapse(text: string): string {
  return text.replace(/\s+/g, ' ');
}
