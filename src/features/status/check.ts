// Who else is changing these files?
import { resolve } from 'node:path';
import { canonicalPath, isUnder, realPath } from '../../io/paths.ts';
import { RUNTIMES } from '../../runtimes/index.ts';
import { createRequest, type RequestOptions } from '../../target/request.ts';
import { Excerpts } from '../../text/excerpts.ts';
import { changesOf, overlapsOf, rootOf, touches, type Overlap } from './conflicts.ts';
import { Roster } from './roster.ts';

export interface CheckOptions extends RequestOptions {
  /** Files or folders. With none: every file of the project that several sessions are changing. */
  paths?: string[];
}

export interface Checked {
  schemaVersion: 1;
  ok: boolean;
  files: Overlap[];
  /** What could not be read. */
  warnings: string[];
}

export function check(options: CheckOptions = {}): Checked {
  const request = createRequest(options);
  const roster = new Roster(request, { runtimes: RUNTIMES, subagents: true, isBare: true });
  const { members } = roster.take();
  const changes = changesOf(roster, members);
  const ownIds = new Set(members.filter(({ row }) => row.self).map((member) => rootOf(member, members).id));
  const others = changes.filter(({ id }) => !ownIds.has(id));
  const asked = (options.paths ?? []).map((given) => resolve(request.project.path, given));
  const project = realPath(request.project.path);
  const conflictsAt = (realFile: string) => others.filter((change) => touches(change, realFile));
  const files =
    asked.length > 0
      ? asked.map((path) => ({ path, conflicts: conflictsAt(canonicalPath(path)) }))
      : overlapsOf(changes).filter(({ path }) => isUnder(path, project));
  const excerpts = new Excerpts({});
  return {
    schemaVersion: 1,
    ok: files.every(({ conflicts }) => conflicts.length === 0),
    files: files.map(({ path, conflicts }) => ({ path: excerpts.whole(path), conflicts: excerpts.files(conflicts) })),
    warnings: roster.warningsOn(members.filter((member) => roster.mayBeWriting(member))),
  };
}
