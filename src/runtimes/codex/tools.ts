import { asNumber, asObject, asString, asStrings, parseJson, parseObject, type JsonObject } from '../../io/json.ts';
import { exitCodeOf, outputText } from '../decoding/content.ts';
import { hunkText, patchContent, patchedFiles } from '../decoding/patch.ts';
import type { Answer, Asked, Content, ToolResult, ToolUse } from '../events.ts';

const SHELL_TOOLS = new Set(['shell', 'shell_command', 'exec_command', 'local_shell_call', 'container.exec']);
const EXIT_LINE = /^(?:Process exited with code|Exit code:) (-?\d+)$/m;
const FAILURE =
  /^(?:aborted by user|Script (?:failed|error|terminated)|apply_patch verification failed|failed to |error: )/;
/** A shell result's own lines come before what the command printed. */
const PREAMBLE_CHARS = 400;

export function toolUse(name: string, input: unknown): ToolUse {
  const fields = asObject(typeof input === 'string' && input.startsWith('{') ? parseJson(input) : input);
  if (name === 'apply_patch') {
    const patch = asString(fields.input) ?? asString(input) ?? '';
    return { toolClass: 'write', files: patchedFiles(patch), content: patchContent(patch) };
  }
  if (name === 'view_image')
    return { toolClass: 'read', files: asStrings(fields.path).map((path) => ({ path, action: 'read' })) };
  const mayNeedApproval =
    typeof input === 'string' && /require_escalated|with_escalated_permissions"?: ?true/.test(input);
  if (name === 'exec')
    return { toolClass: 'other', files: [], scriptCommands: scriptCommands(asString(input) ?? ''), mayNeedApproval };
  if (!SHELL_TOOLS.has(name)) return { toolClass: name === 'web_search_call' ? 'search' : 'other', files: [] };
  return {
    toolClass: 'shell',
    files: [],
    command: commandOf(fields.cmd ?? fields.command),
    cwd: asString(fields.workdir),
    mayNeedApproval,
  };
}

/** The commands that a code-mode script gives as plain strings. */
function scriptCommands(script: string): string[] {
  const calls = script.matchAll(/exec_command\(\{\s{0,40}"?cmd"?:\s{0,40}("(?:[^"\\\n]|\\.){0,4000}")/g);
  return [...calls].flatMap(([, quoted = '']) => asString(parseJson(quoted)) ?? []);
}

/** A command's text, without the `bash -lc` that Codex wraps it in. */
export function commandOf(command: unknown): string {
  const words = asStrings(command);
  return words.length === 3 && /^-l?c$/.test(words[1] ?? '') ? (words[2] ?? '') : words.join(' ');
}

export function toolResult(content: unknown): Pick<ToolResult, 'output' | 'failed' | 'exitCode' | 'refused'> {
  const text = outputText(content);
  const wrapped = text.startsWith('{"output":') ? parseObject(text) : undefined;
  const preamble = text.slice(0, PREAMBLE_CHARS).split('\nOutput:')[0] ?? '';
  const stated = EXIT_LINE.exec(preamble)?.[1] ?? scriptExitCode(text);
  const exitCode = exitCodeOf(stated) ?? asNumber(asObject(wrapped?.metadata).exit_code);
  const refused = text.startsWith('aborted by user') || undefined;
  return {
    output: asString(wrapped?.output) ?? text,
    exitCode,
    failed: Boolean(exitCode) || FAILURE.test(text),
    refused,
  };
}

/** In code mode the script prints each command's result as JSON. The first failure, if any, speaks for them all. */
function scriptExitCode(text: string): string | undefined {
  if (!text.startsWith('Script ')) return undefined;
  const codes = [...text.matchAll(/^\{"chunk_id":[^{}]{0,200}?"exit_code":(-?\d+)/gm)].map(([, code]) => code);
  return codes.find((code) => code !== '0') ?? codes[0];
}

/** The files of a `FileChange` item. */
export function changedFiles(changes: unknown): ToolUse['files'] {
  return Object.entries(asObject(changes)).flatMap(([path, change]): ToolUse['files'] => {
    const { type, move_path: movedTo } = asObject(change);
    if (typeof movedTo !== 'string') return [{ path, action: type === 'delete' ? 'delete' : 'write' }];
    return [
      { path, action: 'move', movedTo },
      { path: movedTo, action: 'write' },
    ];
  });
}

export function changedContent(changes: unknown): Content {
  const edits = Object.entries(asObject(changes)).flatMap(([path, change]) => {
    const { type, content, unified_diff: diff } = asObject(change);
    if (type === 'add') return { path, added: asString(content) ?? '' };
    return typeof diff === 'string' ? { path, ...hunkText(diff) } : [];
  });
  return { kind: 'edits', edits };
}

export function folderOf(item: JsonObject): string | undefined {
  const cwd = asString(item.cwd);
  if (!cwd?.startsWith('file://')) return cwd;
  const path = cwd.slice('file://'.length).replace(/^\/(?=[a-z]:)/i, '');
  return process.getBuiltinModule('node:querystring').unescape(path);
}

/** Answers are keyed by the question's id. A note comes as one more choice. */
export function answersOf(output: unknown, questions: Asked[]): Answer['answers'] {
  return Object.entries(asObject(parseObject(outputText(output))?.answers)).map(([id, answer]) => {
    const question = questions.find((asked) => asked.id === id);
    const given = asStrings(asObject(answer).answers);
    const note = given.find((choice) => choice.startsWith('user_note: '));
    return {
      label: question?.header ?? question?.text ?? id,
      choices: given.filter((choice) => choice !== note),
      note: note?.slice('user_note: '.length),
    };
  });
}
