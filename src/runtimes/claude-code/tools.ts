import { asNumber, asObject, asObjects, asString, asStrings, type JsonObject } from '../../io/json.ts';
import { exitCodeOf, outputText } from '../decoding/content.ts';
import type { Answer, Asked, BackgroundEnd, Content, ToolClass, ToolResult, ToolUse } from '../events.ts';

const CLASSES = new Map<string, ToolClass>([
  ['Read', 'read'],
  ['NotebookRead', 'read'],
  ['Write', 'write'],
  ['Edit', 'write'],
  ['MultiEdit', 'write'],
  ['NotebookEdit', 'write'],
  ['Bash', 'shell'],
  ['PowerShell', 'shell'],
  ['Grep', 'search'],
  ['Glob', 'search'],
  ['LS', 'search'],
  ['Skill', 'skill'],
]);

export function toolUse(name: string, input: unknown, cwd: string | undefined): ToolUse {
  const toolClass = CLASSES.get(name) ?? 'other';
  const fields = asObject(input);
  const path = asString(fields.file_path) ?? asString(fields.notebook_path);
  const files = path && (toolClass === 'read' || toolClass === 'write') ? [{ path, action: toolClass }] : [];
  const command = toolClass === 'shell' ? asString(fields.command) : undefined;
  return { toolClass, files, cwd, command, content: contentOf(name, fields, path) };
}

function contentOf(name: string, fields: JsonObject, path: string | undefined): Content | undefined {
  if (name === 'Skill') return { kind: 'skill', name: asString(fields.skill) ?? '' };
  if (name === 'Grep' && fields.output_mode === 'content') return { kind: 'matches' };
  if (!path) return undefined;
  if (name === 'Read')
    return { kind: 'read', path, firstLine: asNumber(fields.offset) ?? (fields.limit ? 1 : undefined) };
  if (name === 'Write') return { kind: 'edits', edits: [{ path, added: asString(fields.content) ?? '' }] };
  const editOf = (each: JsonObject) => ({
    path,
    removed: asString(each.old_string) ?? '',
    added: asString(each.new_string) ?? '',
  });
  if (name === 'Edit') return { kind: 'edits', edits: [editOf(fields)] };
  return { kind: 'edits', edits: name === 'MultiEdit' ? asObjects(fields.edits).map(editOf) : [] };
}

const IN_BACKGROUND = /^Command (?:running in background|was manually backgrounded|did not complete .* background)/;

export function toolResult(
  block: JsonObject,
  { toolUseResult, toolDenialKind }: JsonObject,
): Pick<ToolResult, 'output' | 'failed' | 'exitCode' | 'refused' | 'isCut'> {
  const output = outputText(block.content);
  if (block.is_error !== true) {
    const goesOn = asObject(toolUseResult).backgroundTaskId !== undefined || IN_BACKGROUND.test(output);
    const { numLines, totalLines } = asObject(asObject(toolUseResult).file);
    return { output, failed: false, exitCode: goesOn ? undefined : 0, isCut: numLines !== totalLines || undefined };
  }
  const exitCode = exitCodeOf(/^(?:Error: )?Exit code (\d+)/.exec(output)?.[1]);
  const refused = toolDenialKind !== undefined || output.startsWith("The user doesn't want to");
  return { output, failed: true, exitCode, refused };
}

/** What the client's notifications in `text` say of commands that ran in the background. */
export function backgroundEnds(text: string): Pick<BackgroundEnd, 'callId' | 'failed' | 'exitCode'>[] {
  return text
    .split('<task-notification>')
    .slice(1)
    .flatMap((notification) => {
      const field = (name: string) => new RegExp(`<${name}>([^<]*)`).exec(notification)?.[1];
      const [callId, status] = [field('tool-use-id'), field('status')];
      const code = /exit code (\d+)\)?<\/summary>/.exec(notification)?.[1];
      if (!callId || !(code || status === 'failed' || status === 'killed')) return [];
      return { callId, failed: code !== '0', exitCode: exitCodeOf(code) };
    });
}

/** Answers are keyed by the question's text. */
export function answersOf(toolUseResult: unknown, questions: Asked[]): Answer['answers'] {
  const { answers, annotations } = asObject(toolUseResult);
  return Object.entries(asObject(answers)).map(([text, choices]) => ({
    label: questions.find((question) => question.text === text)?.header ?? text,
    choices: asStrings(choices),
    note: asString(asObject(asObject(annotations)[text]).notes),
  }));
}
