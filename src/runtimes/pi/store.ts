// Where pi keeps its sessions: in a folder for each project, or all in one that the user has named.
import { basename, dirname, join } from 'node:path';
import { asString, asStrings, asText } from '../../io/bytes/json.ts';
import { withSource } from '../../io/bytes/source.ts';
import { attempt } from '../../io/failure.ts';
import { entriesIn, isFile, namesIn, readObject } from '../../io/files/files.ts';
import type { Project } from '../../io/paths/project.ts';
import { resolveConfigured, type Environment } from '../environment.ts';
import { findFirst, findLast } from '../readers/find-record.ts';
import type { Description, Details, Filter, Session, Transcript } from '../runtime.ts';
import { folderOf } from './setup.ts';

export const OPENING = /\{"type":"\w+","(?:id|version|customType)":/;

const CLIENT_NAME = /^[\dTZ-]+_([\da-f-]{36})\.jsonl$/;
/** The pi-subagents extension keeps a session's children in a folder named after its file. */
const IN_SESSION_FOLDER = /[\\/][\dTZ-]+_[\da-f-]{36}(?:[\\/]|$)/;

/** The folders that `sessionDir` names, in the user's settings and in the project's. */
export function findConfiguredStores(home: string, env: Environment, project: Project): string[] {
  const own = readObject(join(folderOf(home, env), 'settings.json'));
  return [project.path, ...project.ancestors].flatMap((cwd) =>
    asStrings([own?.sessionDir, readObject(join(cwd, '.pi', 'settings.json'))?.sessionDir])
      .filter(Boolean)
      .map((folder) => resolveConfigured(folder, home, cwd)),
  );
}

export function list(store: string, { id, parent, subagents }: Filter): Transcript[] {
  if (parent) return listChildren(parent.path.replace(/\.jsonl$/, ''), store);
  const all = watchFolders(store).flatMap((folder) =>
    namesIn(folder).flatMap((name) => {
      const path = join(folder, name);
      if (!name.endsWith('.jsonl'))
        return subagents && CLIENT_NAME.test(`${name}.jsonl`) ? listChildren(path, store) : [];
      // A copy may have any name, and then only its header has the id.
      const sessionId =
        CLIENT_NAME.exec(name)?.[1] ?? attempt(() => describe({ path }).sessionId) ?? basename(name, '.jsonl');
      return { sessionId, path, store };
    }),
  );
  return all.filter(({ sessionId }) => (id ?? sessionId) === sessionId);
}

/** The extension's artifacts are copies of its children's messages. */
function listChildren(folder: string, store: string): Transcript[] {
  return entriesIn(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === 'subagent-artifacts' ? [] : listChildren(path, store);
    const sessionId = path.endsWith('.jsonl') ? attempt(() => describe({ path }).sessionId) : undefined;
    return sessionId ? { sessionId, path, store } : [];
  });
}

export function watchFolders(store: string): string[] {
  return [store, ...namesIn(store).flatMap((name) => (name.startsWith('--') ? join(store, name) : []))];
}

export function describe({ path }: Pick<Transcript, 'path'>): Description {
  const header = withSource(path, (source) =>
    findFirst(source, OPENING, (record) => (record.type === 'session' ? record : undefined)),
  );
  const parentId = findParent(path);
  return {
    sessionId: asString(header?.id),
    cwd: asString(header?.cwd) ?? null,
    subagent: parentId !== undefined,
    parentId,
    version: header && `log ${asText(header.version ?? 1)}`,
  };
}

function findParent(path: string): string | undefined {
  const folder = dirname(path);
  if (!IN_SESSION_FOLDER.test(folder)) return undefined;
  const file = `${folder}.jsonl`;
  return (
    CLIENT_NAME.exec(basename(file))?.[1] ?? (isFile(file) ? describe({ path: file }).sessionId : findParent(folder))
  );
}

export function details({ path }: Session): Details {
  return {
    title: findLast(
      path,
      OPENING,
      ({ type, name }) => (type === 'session_info' ? asText(name) : undefined),
      '"session_info"',
    ),
  };
}
