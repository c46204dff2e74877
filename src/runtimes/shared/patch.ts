import type { ToolUse } from '../events.ts';

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/gm;

/** The files that an `apply_patch` document changes. */
export function patchedFiles(patch: string): ToolUse['files'] {
  const files: ToolUse['files'] = [];
  for (const [, verb, path = ''] of patch.matchAll(HEADER)) {
    const previous = files.at(-1);
    if (verb === 'Move to' && previous) Object.assign(previous, { action: 'move', movedTo: path.trim() });
    files.push({ path: path.trim(), action: verb === 'Delete File' ? 'delete' : 'write' });
  }
  return files;
}
