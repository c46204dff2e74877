// Most of what Claude Code stores in the user role was not written by the user.
import { asObject, asString, type JsonObject } from '../../io/json.ts';
import { authoredPrompt, isBootstrap, type AuthoredText } from '../decoding/authorship.ts';
import { blocksOf } from '../decoding/content.ts';

const COMMAND = /^\s*<command-(?:name|message|args)>/;
const INJECTED =
  /^\s*<(?:task-notification|local-command-(?:stdout|stderr|caveat)|bash-std(?:out|err)|cross-session-message|teammate-message|user-prompt-submit-hook)[\s>]/;
const INTERRUPT = /^\[Request interrupted by user[^\]]*\]\s*$/;
const PASTE_TAG = /\n{0,2}<pasted_content id="[^"]*">\n|\n<\/pasted_content(?: id="[^"]*")?>\n?/g;

/** Who wrote one text of a record. `marks` is the record, or its attachment; they outrank the text. */
export function authoredTextOf(raw: string, marks: JsonObject, inSubagent: boolean): AuthoredText {
  const origin = asObject(marks.origin).kind;
  const isFromClient = marks.promptSource === 'system' || marks.commandMode === 'task-notification';
  if (marks.isMeta === true || marks.isCompactSummary === true || isFromClient || (origin && origin !== 'human')) {
    return { author: 'injected', text: raw };
  }
  const isTyped = marks.promptSource === 'typed' || marks.promptSource === 'queued';
  if (!isTyped && COMMAND.test(raw)) {
    return { author: 'command', text: raw, typed: origin === 'human' ? typedCommand(raw) : undefined };
  }
  const isMarked = origin === 'human' || marks.promptSource !== undefined;
  if (!isMarked) {
    if (isBootstrap(raw)) return { author: 'bootstrap', text: raw };
    if (INJECTED.test(raw) || INTERRUPT.test(raw)) return { author: 'injected', text: raw };
    if (raw.startsWith('<bash-input>')) return { author: 'human', text: `!${elementText(raw, 'bash-input')}` };
  }
  const context = isMarked
    ? ['ide_opened_file', 'ide_selection']
    : ['ide_opened_file', 'ide_selection', 'system-reminder'];
  const text = unwrapPastes(withoutLeading(raw, context));
  return text.trim() ? authoredPrompt(text, inSubagent, isTyped) : { author: 'injected', text: raw };
}

export function isInterrupt({ author, text }: AuthoredText): boolean {
  return author === 'injected' && INTERRUPT.test(text);
}

/** What the person typed when refusing a tool call. Older versions keep it only inside the result's text. */
export function refusalFeedback(record: JsonObject, result: JsonObject): string | undefined {
  if (result.is_error !== true) return undefined;
  const output = asString(result.content);
  const quoted = output?.startsWith("The user doesn't want to proceed")
    ? output.split('the user said:\n')[1]
    : undefined;
  return asString(record.userFeedback) ?? quoted;
}

/** True for the model's work and for what a person said, as opposed to what opening or closing a session writes. */
export function isConversation(record: JsonObject): boolean {
  const { model, content } = asObject(record.message);
  if (record.type === 'assistant') return model !== '<synthetic>';
  const isTyped = (blocks: unknown, marks: JsonObject) =>
    blocksOf(blocks).some(({ text }) => {
      const authored = typeof text === 'string' ? authoredTextOf(text, marks, false) : undefined;
      return authored?.author === 'human' || authored?.typed !== undefined;
    });
  if (record.type === 'queue-operation') return record.operation === 'enqueue' && isTyped(record.content, {});
  if (record.type === 'attachment') return isTyped(asObject(record.attachment).prompt, asObject(record.attachment));
  const isAnswer = asObject(record.toolUseResult).answers !== undefined || record.userFeedback !== undefined;
  return record.type === 'user' && (isAnswer || isTyped(content, record));
}

function typedCommand(text: string): string {
  return `${elementText(text, 'command-name')} ${elementText(text, 'command-args')}`.trim();
}

function elementText(text: string, tag: string): string {
  const [start, end] = [text.indexOf(`<${tag}>`), text.lastIndexOf(`</${tag}>`)];
  return start < 0 ? '' : text.slice(start + tag.length + 2, end < 0 ? undefined : end);
}

function withoutLeading(text: string, tags: string[]): string {
  for (let rest = text; ;) {
    const tag = tags.find((name) => rest.startsWith(`<${name}>`));
    const end = tag ? rest.indexOf(`</${tag}>`) : -1;
    if (!tag || end < 0) return rest;
    rest = rest.slice(end + tag.length + 3).trimStart();
  }
}

function unwrapPastes(text: string): string {
  return text.includes('<pasted_content id=') ? text.replace(PASTE_TAG, '\n').trim() : text;
}
