// Where Claude Code keeps its transcripts.
import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { asString, type JsonObject } from '../../io/bytes/json.ts';
import { withSource } from '../../io/bytes/source.ts';
import { attempt } from '../../io/failure.ts';
import { entriesIn, isFile, namesIn } from '../../io/files/files.ts';
import type { Project } from '../../io/paths/project.ts';
import { findFirst, findLast } from '../readers/find-record.ts';
import type { Description, Filter, Transcript } from '../runtime.ts';
import { readContinuedIn } from './continuation.ts';
import { OPENING } from './outline.ts';

const MAX_SLUG_LENGTH = 200;
/** How far in the first `cwd` is looked for. */
const HEAD_BYTES = 4 << 20;

/** The folder name for a working directory. It is lossy: `web/app` and `web-app` share one. */
function slugOf(cwd: string): string {
  const slug = cwd.replace(/[^a-zA-Z0-9]/g, '-');
  if (slug.length <= MAX_SLUG_LENGTH) return slug;
  let hash = 0;
  for (let at = 0; at < cwd.length; at++) hash = (hash * 31 + cwd.charCodeAt(at)) | 0;
  return `${slug.slice(0, MAX_SLUG_LENGTH)}-${Math.abs(hash).toString(36)}`;
}

/** Early versions replaced less. */
function slugsOf(cwd: string): string[] {
  return [...new Set([slugOf(cwd), cwd.replace(/[\\/.:]/g, '-'), cwd.replace(/[\\/:]/g, '-')])];
}

export function expectedFolders(store: string, project: Project): string[] {
  return [...new Set(project.spellings.flatMap(slugsOf))].map((slug) => join(store, slug));
}

export function watchFolders(store: string, project: Project): string[] {
  const chosen = namesIn(store).filter(isChosenName);
  return [store, ...expectedFolders(store, project), ...chosen.map((name) => join(store, name))];
}

/** `CLAUDE_CODE_PROJECT_DIR_NAME` gives a folder any name, and then it can hold any project's sessions. */
function isChosenName(name: string): boolean {
  return !/^(?:[-.]|[A-Za-z]--)/.test(name);
}

export function list(store: string, { project, id, subagents, parent }: Filter): Transcript[] {
  if (parent) return transcriptsIn(parent.path.replace(/\.jsonl$/, ''), store, true);
  const slugs = project ? namesIn(store).filter(mayBelongTo(project)) : namesIn(store);
  const folders = slugs.map((slug) => store + sep + slug);
  if (id !== undefined && !/[\\/]/.test(id)) {
    // Most do not exist, which `existsSync` finds out in half the time.
    const direct = folders
      .map((folder) => `${folder}${sep}${id}.jsonl`)
      .filter((path) => existsSync(path) && isFile(path));
    if (direct.length > 0) return direct.map((path) => ({ sessionId: id, path, store }));
  }
  const all = folders.flatMap((folder) => transcriptsIn(folder, store, subagents === true));
  if (id === undefined) return all;
  return all.flatMap((transcript) => {
    const isMatch = transcript.sessionId === id || attempt(() => recordedId(transcript)) === id;
    return isMatch ? { ...transcript, sessionId: id } : [];
  });
}

export function describe(transcript: Transcript, project: Project): Description {
  const { path, store } = transcript;
  const [cwdSlug = '', entry, ...below] = path.slice(store.length).split(sep).filter(Boolean);
  const { head, continuedIn } = withSource(path, (source) => ({
    head: findFirst(source, OPENING, (record) => (asString(record.cwd) ? record : undefined), HEAD_BYTES),
    continuedIn: readContinuedIn(source),
  }));
  const isNamedFor = (cwd: string) => slugsOf(cwd).some((slug) => slug.toLowerCase() === cwdSlug.toLowerCase());
  let cwd = asString(head?.cwd) ?? null;
  if (cwd && !isNamedFor(cwd)) {
    // Entering a worktree moves the file, and the records before that keep the old cwd.
    cwd = findLast(path, OPENING, (record) => asString(record.relocatedCwd), '"relocatedCwd"') ?? cwd;
  }
  const isDirect = project.spellings.some(isNamedFor);
  // Subagents have their own folder now; they used to lie beside their parents.
  const isInFolder = below.length > 0;
  const subagent = isInFolder || (entry?.startsWith('agent-') === true && head?.isSidechain === true);
  const parentId = isInFolder ? entry : asString(head?.sessionId);
  return {
    sessionId: subagent ? undefined : recordedId(transcript),
    version: asString(head?.version),
    cwd,
    cwdSlug,
    cwdEvidence: isDirect ? 'direct-parent-dir' : 'decoded-parent-dir',
    slugOnly: cwd && (isNamedFor(cwd) || isChosenName(cwdSlug)) ? undefined : isDirect,
    continuedIn,
    subagent,
    parentId: subagent ? parentId : undefined,
  };
}

/** The id in a file that someone renamed. Otherwise the name is the better witness: a resume can copy in old ids. */
function recordedId({ path }: Transcript): string | undefined {
  if (/[\\/](?:agent-[^\\/]*|[0-9a-f-]{36})\.jsonl$/.test(path)) return undefined;
  const pick = (record: JsonObject) => asString(record.sessionId ?? record.session_id);
  return withSource(path, (source) => findFirst(source, OPENING, pick, HEAD_BYTES));
}

/** Keeps the folders that could be the project's, or of a folder above or below it. */
function mayBelongTo(project: Project): (slug: string) => boolean {
  const normal = (slug: string) => slug.slice(0, MAX_SLUG_LENGTH).toLowerCase();
  const own = project.spellings.flatMap(slugsOf).map(normal);
  const exact = new Set([...own, ...project.ancestors.flatMap(slugsOf).map(normal)]);
  // A folder of WSL that was opened from Windows has a name that we cannot foresee.
  return (slug) =>
    exact.has(normal(slug)) ||
    slug.startsWith('--wsl') ||
    isChosenName(slug) ||
    own.some((prefix) => normal(slug).startsWith(prefix));
}

export function transcriptsIn(folder: string, store: string, deep: boolean): Transcript[] {
  const found: Transcript[] = [];
  for (const name of namesIn(folder)) {
    if (name.endsWith('.jsonl') && !isWorkflowLog(folder, name))
      found.push({ sessionId: name.slice(0, -'.jsonl'.length), path: folder + sep + name, store });
  }
  const subfolders = deep
    ? entriesIn(folder).filter((entry) => entry.isDirectory() && entry.name !== 'tool-results')
    : [];
  return found.concat(subfolders.flatMap(({ name }) => transcriptsIn(folder + sep + name, store, deep)));
}

/** A workflow keeps its journal among its agents' transcripts. */
function isWorkflowLog(folder: string, name: string): boolean {
  return !name.startsWith('agent-') && folder.includes(`${sep}subagents${sep}workflows${sep}`);
}
