import { asObject, asString, asStrings, type JsonObject } from '../../io/json.ts';
import type { Answer, Asked, ToolClass, ToolResult, ToolUse } from '../events.ts';
import { outputText } from '../shared/content.ts';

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
  return { toolClass, files, cwd, command: toolClass === 'shell' ? asString(fields.command) : undefined };
}

export function toolResult(block: JsonObject): Pick<ToolResult, 'output' | 'failed' | 'exitCode'> {
  const output = outputText(block.content);
  const failed = block.is_error === true;
  const exitCode = failed
    ? /^(?:Error: )?Exit code (\d+)/.exec(output)?.[1]
    : output.startsWith('Command running in background')
      ? undefined
      : 0;
  return { output, failed, exitCode: exitCode === undefined ? undefined : Number(exitCode) };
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
