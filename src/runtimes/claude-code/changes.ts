// What the result of an edit says of its file.
import { asCount, asObject, asObjects, asString, asStrings, type JsonObject } from '../../io/json.ts';
import type { Edit, RecordedChange } from '../events.ts';

export function changesOf({ toolUseResult }: JsonObject, output: string): RecordedChange[] | undefined {
  const result = asObject(toolUseResult);
  const { type, content, structuredPatch, originalFile = result.originalFileContents } = result;
  // A subagent's results have only their text.
  if (!Array.isArray(structuredPatch))
    return output.startsWith('File created successfully') ? [{ before: null }] : undefined;
  const before = type === 'create' ? null : asString(originalFile);
  // These hunks are made for the screen, with spaces for tabs.
  const hunks = asObjects(structuredPatch).map(
    ({ oldStart, oldLines, lines }) =>
      `@@ -${asCount(oldStart) ?? 1},${asCount(oldLines) ?? 0} @@\n${asStrings(lines).join('\n')}\n`,
  );
  return [{ before, after: asString(content), edits: editsOf(result, before), hunks: hunks.join('') }];
}

/** As they were carried out: the client mends quotes, and a person can change the new text before approving it. */
function editsOf(
  { oldString, newString: added, replaceAll }: JsonObject,
  before: string | null | undefined,
): Edit[] | undefined {
  if (typeof oldString !== 'string' || typeof added !== 'string') return undefined;
  // Text that is replaced by nothing takes its line end with it.
  const takesEnd = added === '' && !oldString.endsWith('\n') && before?.includes(`${oldString}\n`);
  return [{ path: '', removed: takesEnd ? `${oldString}\n` : oldString, added, isEverywhere: replaceAll === true }];
}
