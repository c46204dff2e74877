// Who reserves or posts, and in which repository.
import { EXIT, Failure } from '../../io/failure.ts';
import { absolutePath, canonicalPath, isUnder, realPath } from '../../io/paths/paths.ts';
import { runtimeNamed } from '../../runtimes/index.ts';
import { readerOf } from '../../sessions/identity.ts';
import { mainWorktreeOf, worktreesOf } from '../../sessions/worktrees.ts';
import { identifyCaller } from '../../target/caller.ts';
import type { Request, RequestOptions } from '../../target/request.ts';
import { Excerpts } from '../../text/excerpts.ts';
import { maskRepeats } from '../../work/secrets/repeats.ts';
import { findSession } from '../status/reserved.ts';

const MAX_PATH_CHARS = 1000;

export interface Author {
  request: Request;
  /** `null` for a person. */
  session: string | null;
}

export function identifyAuthor(options: RequestOptions): Author {
  const request = identifyCaller(options);
  const { caller, reader } = request;
  // Its own hooks would take the reservation for another's.
  if (caller && caller.sessionId === undefined && options.as === undefined)
    throw new Failure('NO_IDENTITY', `The environment does not say which ${caller.runtime.name} session is calling.`, {
      exit: EXIT.notFound,
      hint: 'Find your session with list, and pass --as <runtime>:<id>.',
    });
  if (reader.includes(':') && runtimeNamed(reader.split(':')[0] ?? '')) return { request, session: reader };
  return { request, session: caller?.sessionId === undefined ? null : readerOf(caller, undefined) };
}

/** It also masks values that only the author's transcript shows to be secrets. */
export function maskWords({ request, session }: Author, text: string): string {
  const source = session === null ? undefined : findSession(request, session);
  return maskRepeats(new Excerpts({}).whole(text), source ? [source] : []);
}

export function resolvePaths({ project }: Request, given: string | string[] = []): string[] {
  const paths = [given].flat();
  if (paths.some((path) => !path.trim() || path.length > MAX_PATH_CHARS || path.includes('\0')))
    throw new Failure('BAD_VALUE', 'A path is empty, too long or not text.', {
      hint: 'Name a file, a folder or a quoted pattern.',
    });
  return [...new Set(paths.map((path) => canonicalPath(absolutePath(path, project.path))))];
}

/** The folder that stands for all worktrees of a repository. Outside one, it is the project's folder. */
export function findRepository({ project }: Request): string {
  return realPath(mainWorktreeOf(project.path) ?? project.path);
}

export function makeRepositoryTest({ project }: Request): (path: string) => boolean {
  const folders = [project.path, ...worktreesOf(project.path)].map(realPath);
  return (path) => folders.some((folder) => isUnder(path, folder) || isUnder(folder, path));
}
