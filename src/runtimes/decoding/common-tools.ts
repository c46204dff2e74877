// The built-in tools that most agents have, under the names that they give them and their arguments.
import { asCount, asObject, asObjects, asString, parseJson, type JsonObject } from '../../io/bytes/json.ts';
import { joinPath } from '../../io/paths/paths.ts';
import type { Asked, Content, Edit, ToolUse } from '../events.ts';
import { questionsOf } from './content.ts';
import { patchContent, patchedFiles } from './patch.ts';

const SHELL = /^(?:bash|shell|run_shell_command|powershell|pwsh)$/;
const READ = /^(?:read|read_file|view)$/;
const WRITE = /^(?:write|write_file|create)$/;
const EDIT = /^(?:edit|multiedit|replace|str_replace|insert)$/;
const SEARCH = /^(?:grep|grep_search|search_file_content|rg|glob|find|ls|list|list_directory|tree)$/;
const SKILL = /^(?:skill|activate_skill|load_skill)$/;
const DELEGATE = /^(?:agent|task|spawn_agent|invoke_agent|\w*subagent\w*|delegate\w*)$/i;
const ASK = /^(?:question|ask_question|ask_user|ask_user_question|AskUserQuestion)$/;
const HOUSEKEEPING =
  /^(?:todo_?write|write_todos|update_plan|Task(?:Create|Update|List|Get|Output)|ToolSearch|BashOutput|write_stdin|exec|wait|report_intent)$/i;

/** One tool whose `command` says which of those it acts as. */
const EDITOR = /^(?:text_editor|str_replace_editor)$/;

/** `cwd` is where the session has moved to, if it has. */
export function commonToolUse(name: string, input: unknown, cwd?: string): ToolUse {
  const use = useOf(name, input);
  return cwd === undefined ? use : { ...use, cwd: joinPath(cwd, use.cwd ?? '.') };
}

/** With such a tool a model only keeps its own notes, or follows a command that it has started. */
export function isHousekeeping(name: string): boolean {
  return HOUSEKEEPING.test(name);
}

function useOf(name: string, input: unknown): ToolUse {
  const fields = fieldsOf(input);
  const text = (...keys: string[]) => textAmong(fields, ...keys);
  const bare = name.replace(/^developer__/, '');
  const tool = EDITOR.test(bare) ? (text('command') ?? '') : bare;
  const path = text('file_path', 'filePath', 'absolute_path', 'path');

  if (SHELL.test(tool))
    return {
      toolClass: 'shell',
      mayNeedApproval: fields.sandbox_permissions !== undefined || undefined,
      files: [],
      command: text('command'),
      // A tool named `bash` runs whatever shell the system has.
      syntax: tool === 'powershell' || tool === 'pwsh' ? 'powershell' : undefined,
      cwd: text('workdir', 'dir_path', 'directory', 'cwd'),
    };
  if (tool === 'apply_patch' || tool === 'patch') {
    const patch = text('patchText', 'patch', 'input') ?? asString(input) ?? '';
    return { toolClass: 'write', files: patchedFiles(patch), content: patchContent(patch) };
  }
  if (DELEGATE.test(tool)) return { toolClass: 'delegate', files: [] };
  if (SKILL.test(tool))
    return { toolClass: 'skill', files: [], content: { kind: 'skill', name: text('name', 'skill', 'id') ?? '' } };
  if (path && READ.test(tool))
    return { toolClass: 'read', files: [{ path, action: 'read' }], content: readOf(path, fields) };
  if (!path || !(WRITE.test(tool) || EDIT.test(tool)))
    return { toolClass: SEARCH.test(tool) ? 'search' : 'other', files: [] };
  const parts = Array.isArray(fields.edits) ? asObjects(fields.edits) : [fields];
  const edits = parts.map((part) => editOf(path, part, WRITE.test(tool)));
  return { toolClass: 'write', files: [{ path, action: 'write' }], content: { kind: 'edits', edits } };
}

function editOf(path: string, fields: JsonObject, isWhole: boolean): Edit {
  const added = textAmong(fields, 'content', 'file_text', 'new_string', 'newString', 'newText', 'new_str', 'after');
  const removed = textAmong(fields, 'old_string', 'oldString', 'oldText', 'old_str', 'before');
  const isEverywhere = (fields.replaceAll ?? fields.replace_all) === true;
  return { path, removed: isWhole ? undefined : (removed ?? ''), added: added ?? '', isEverywhere };
}

function textAmong(fields: JsonObject, ...keys: string[]): string | undefined {
  return keys.map((key) => asString(fields[key])).find((value) => value !== undefined);
}

/** None unless the tool is one that asks the user. */
export function commonQuestions(name: string, input: unknown): Asked[] {
  if (!ASK.test(name)) return [];
  const fields = fieldsOf(input);
  const form = Object.values(asObject(asObject(fields.requestedSchema).properties));
  const options = fields.choices ?? form.flatMap((field) => asObject(field).enum ?? []);
  return questionsOf(
    fields.questions ? fields : { questions: [{ question: fields.question ?? fields.message, options }] },
  );
}

function fieldsOf(input: unknown): JsonObject {
  return asObject(typeof input === 'string' ? parseJson(input) : input);
}

function readOf(
  path: string,
  { offset, start_line: start, view_range: range, limit, end_line: end }: JsonObject,
): Content {
  const first = asCount(offset ?? start ?? (Array.isArray(range) ? range[0] : undefined));
  return { kind: 'read', path, firstLine: first === undefined && !limit && !end ? undefined : first || 1 };
}
