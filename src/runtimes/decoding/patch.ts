import type { Content, ToolUse } from '../events.ts';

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

/** What a patch takes out of each file, and puts in. */
export function patchContent(patch: string): Content {
  const edits = patch.split(/^\*\*\* (?=\w+ File: )/m).flatMap((section) => {
    const [, verb, path] = /^(Add|Update) File: (.+)/.exec(section) ?? [];
    return path ? { path: path.trim(), ...hunkText(section, verb === 'Add'), hunks: section } : [];
  });
  return { kind: 'edits', edits };
}

/** A unified diff without its headers. Nothing if the text is none. */
export function hunksIn(diff: unknown): string | undefined {
  const at = typeof diff === 'string' ? diff.search(/^@@ -\d/m) : -1;
  return typeof diff === 'string' && at >= 0 ? diff.slice(at) : undefined;
}

export function hunkText(hunks: string, isWhole = false): { removed?: string; added: string } {
  const lines = hunks.split('\n');
  const marked = (sign: string) =>
    lines.flatMap((line) => (line.startsWith(sign) ? `${line.slice(1)}\n` : [])).join('');
  return { removed: isWhole ? undefined : marked('-'), added: marked('+') };
}
