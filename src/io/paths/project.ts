import { absolutePath, realPath } from './paths.ts';
import { pathKey, spellingsOf, WINDOWS_PATH } from './spelling.ts';

type FolderRelation = 'same' | 'nested' | 'none';

/** A folder that sessions are matched against. It need not exist, and may be a path of another system. */
export class Project {
  readonly path: string;
  /** The path as given, with symlinks resolved, and as other systems and shells spell it. */
  readonly spellings: string[];
  private readonly key: string;
  private readonly homes: string[];
  private readonly relations = new Map<string, FolderRelation>();
  private knownAncestors: string[] | undefined;

  constructor(cwd: string, homes: string[]) {
    this.path = absolutePath(cwd);
    this.spellings = [...new Set([this.path, realPath(this.path)].flatMap(spellingsOf))];
    this.key = comparable(this.path);
    this.homes = homes.map(comparable);
  }

  /** The folders above it that can be projects: not the root, and not a home folder. */
  get ancestors(): string[] {
    return (this.knownAncestors ??= this.spellings.flatMap(foldersAbove).filter((folder) => {
      const key = comparable(folder);
      return !this.isCatchAll(key) && !/^\/mnt$|^\/?(?:\/\?)?$/.test(key.replaceAll('\\', '/'));
    }));
  }

  /** Whether a session's folder is this one, or is above or below it. */
  relationTo(folder: string): FolderRelation {
    let relation = this.relations.get(folder);
    if (!relation) {
      relation = this.compareWith(comparable(folder));
      this.relations.set(folder, relation);
    }
    return relation;
  }

  /** It is a home folder or above one, so it cannot be the project that is meant. */
  get isHomeOrAbove(): boolean {
    return this.isCatchAll(this.key);
  }

  private compareWith(other: string): FolderRelation {
    if (other === this.key) return 'same';
    const isAbove = this.key.startsWith(`${other}/`) && !this.isCatchAll(other);
    return isAbove || other.startsWith(`${this.key}/`) ? 'nested' : 'none';
  }

  // The pattern covers the homes of other machines, whose transcripts `--home` reads.
  private isCatchAll(key: string): boolean {
    return (
      /^(?:[a-z]:)?(?:\/root|\/(?:home|users)(?:\/[^/]+)?)?$/i.test(key) ||
      this.homes.some((home) => `${home}/`.startsWith(`${key}/`))
    );
  }
}

function comparable(path: string): string {
  return pathKey(realPath(path));
}

function foldersAbove(path: string): string[] {
  const separators = WINDOWS_PATH.test(path) ? /[\\/]/g : /\//g;
  return [...path.matchAll(separators)].map(({ index }) => path.slice(0, index)).reverse();
}
