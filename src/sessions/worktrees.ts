import { dirname, join, resolve } from 'node:path';
import { isFile, namesIn, readText, statOf } from '../io/files/files.ts';
import { nearestExisting, realPath } from '../io/paths/paths.ts';

/** The git worktrees of the repository that `folder` is in, its own included. Read from `.git`, so git need not run. */
export function worktreesOf(folder: string): string[] {
  const common = commonFolderOf(folder);
  if (!common) return [];
  const linked = namesIn(join(common, 'worktrees')).flatMap((name) => {
    const pointer = readText(join(common, 'worktrees', name, 'gitdir'))?.trim();
    return pointer ? [dirname(resolve(common, 'worktrees', name, pointer))] : [];
  });
  const main = /[\\/]\.git$/.test(common) ? [dirname(common)] : [];
  return [...main, ...linked].filter((path) => statOf(path));
}

/** The repository's other worktrees, with links resolved, as they must be in `root`. */
export function listSisterWorktrees(root: string): string[] {
  return worktreesOf(root)
    .map(realPath)
    .filter((folder) => folder !== root);
}

/** For a bare repository, its own folder. Nothing outside a repository. */
export function mainWorktreeOf(folder: string): string | undefined {
  return commonFolderOf(folder)?.replace(/(?:[\\/]\.(?:git|bare)|\.git)$/, '');
}

/** The top folder of the worktree that a path is in. Nothing outside a repository, or for a path that is gone. */
export function worktreeRootOf(path: string): string | undefined {
  for (
    let folder = statOf(path) && realPath(path);
    folder;
    folder = dirname(folder) === folder ? undefined : dirname(folder)
  )
    if (statOf(join(folder, '.git'))) return folder;
  return undefined;
}

/** Also for a path that does not exist, or not yet. */
export function findCheckoutRoot(path: string): string | undefined {
  return worktreeRootOf(nearestExisting(path));
}

function commonFolderOf(folder: string): string | undefined {
  const gitFolder = gitFolderOf(realPath(folder));
  return gitFolder && resolve(gitFolder, readText(join(gitFolder, 'commondir'))?.trim() ?? '.');
}

function gitFolderOf(folder: string): string | undefined {
  const marker = join(folder, '.git');
  if (isFile(marker)) return resolve(folder, readText(marker)?.replace('gitdir:', '').trim() ?? '');
  if (statOf(marker)) return marker;
  return dirname(folder) === folder ? undefined : gitFolderOf(dirname(folder));
}
