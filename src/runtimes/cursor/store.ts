// Where Cursor keeps its transcripts.
import { dirname, join, relative, sep } from 'node:path';
import { entriesIn, namesIn, readObject } from '../../io/files.ts';
import { asString } from '../../io/json.ts';
import type { Project } from '../../io/project.ts';
import type { Description, Filter, Transcript } from '../runtime.ts';

const TRANSCRIPT = /^(.+)\.(jsonl|txt)$/;
const NAMELESS = new Set(['transcript', 'conversation', 'messages']);
const CUT_SLUG = /^(.{20,})-[0-9a-f]{7}$/;

/** The folder name for a working directory. It cannot be reversed, so we encode and compare. */
function slugOf(cwd: string): string {
  return cwd.replace(/[^A-Za-z0-9]+/g, '-').replace(/^-|-$/g, '');
}

export function expectedFolders(store: string, project: Project): string[] {
  return project.spellings.map((cwd) => join(store, slugOf(cwd)));
}

/** A session's folder can exist long before its transcript does. */
export function watchFolders(store: string, project: Project): string[] {
  const folders = expectedFolders(store, project);
  const parents = folders.map((folder) => join(folder, 'agent-transcripts'));
  const sessions = parents.flatMap((parent) =>
    entriesIn(parent).flatMap((entry) => (entry.isDirectory() ? join(parent, entry.name) : [])),
  );
  return [store, ...folders, ...parents, ...sessions.filter((folder) => namesIn(folder).length === 0).slice(0, 20)];
}

export function list(store: string, { project, id, subagents, parent }: Filter): Transcript[] {
  if (parent) return transcriptsIn(join(dirname(parent.path), 'subagents'), store, false);
  const belongs = (slug: string) => {
    const { cwd, slugOnly } = project ? placeOf(store, slug, project) : {};
    return !project || slugOnly || (typeof cwd === 'string' && project.relationTo(cwd) !== 'none');
  };
  const all = namesIn(store)
    .filter(belongs)
    .flatMap((slug) => transcriptsIn(join(store, slug, 'agent-transcripts'), store, subagents === true));
  return id === undefined ? all : all.filter(({ sessionId }) => sessionId === id);
}

export function describe({ path, store }: Transcript, project: Project): Description {
  const [cwdSlug = '', , parentId, below] = relative(store, path).split(sep);
  const subagent = below === 'subagents';
  const { cwd = null, slugOnly } = placeOf(store, cwdSlug, project);
  return {
    cwd,
    slugOnly,
    cwdSlug,
    cwdEvidence: project.spellings.some((own) => isSlugOf(cwdSlug, own)) ? 'direct-parent-dir' : 'project-dir-slug',
    subagent,
    parentId: subagent ? parentId : undefined,
  };
}

function placeOf(store: string, slug: string, project: Project): { cwd?: string; slugOnly?: boolean } {
  const trusted = asString(readObject(join(store, slug, '.workspace-trusted'))?.workspacePath);
  if (trusted) return { cwd: trusted };
  const named = [...project.spellings, ...project.ancestors].find((cwd) => isSlugOf(slug, cwd));
  const cwd = named ?? project.spellings.map((folder) => findBelow(folder, slug)).find(Boolean);
  const kept = CUT_SLUG.exec(slug)?.[1];
  return { cwd, slugOnly: !cwd && kept !== undefined && project.spellings.some((own) => slugOf(own).startsWith(kept)) };
}

/** The drive letter's case varies. The last form is what session-observer 1.x looked for. */
function isSlugOf(slug: string, cwd: string): boolean {
  const withLowerDrive = (name: string) => name.replace(/^[A-Z]-/, (drive) => drive.toLowerCase());
  return withLowerDrive(slug) === withLowerDrive(slugOf(cwd)) || slug === cwd.split(/[/.]/).filter(Boolean).join('-');
}

/** The subfolder with this slug. Only the disk can tell `shop/admin` from a neighbour, `shop-admin`. */
function findBelow(folder: string, slug: string): string | undefined {
  if (slug === slugOf(folder)) return folder;
  if (!slug.startsWith(`${slugOf(folder)}-`)) return undefined;
  const subfolders = entriesIn(folder).filter((entry) => entry.isDirectory());
  return subfolders.map(({ name }) => findBelow(join(folder, name), slug)).find(Boolean);
}

/** One transcript for each id. JSONL beats text, and the current layout beats the flat one. */
function transcriptsIn(folder: string, store: string, subagents: boolean): Transcript[] {
  const best = new Map<string, { path: string; rank: number }>();
  const offer = (parent: string, name: string, folderId: string | undefined) => {
    const [, stem, extension] = TRANSCRIPT.exec(name) ?? [];
    if (stem === undefined) return;
    const id = folderId !== undefined && NAMELESS.has(stem) ? folderId : stem;
    const rank = (extension === 'jsonl' ? 2 : 0) + (folderId === undefined ? 0 : 1);
    if (rank > (best.get(id)?.rank ?? -1)) best.set(id, { path: join(parent, name), rank });
  };
  for (const name of namesIn(folder)) {
    offer(folder, name, undefined);
    if (TRANSCRIPT.test(name)) continue;
    for (const inner of namesIn(join(folder, name))) {
      offer(join(folder, name), inner, name);
      if (inner !== 'subagents' || !subagents) continue;
      for (const child of namesIn(join(folder, name, inner))) offer(join(folder, name, inner), child, undefined);
    }
  }
  return [...best].map(([sessionId, { path }]) => ({ sessionId, path, store }));
}
