// Where Qwen Code keeps a project's sessions: in `chats/`, and their subagents in `subagents/<session>/`.
import { basename, dirname, join } from 'node:path';
import { asObject, asString } from '../../io/bytes/json.ts';
import { withSource } from '../../io/bytes/source.ts';
import { namesIn, readObject } from '../../io/files/files.ts';
import type { Project } from '../../io/paths/project.ts';
import { resolveConfigured, type Environment } from '../environment.ts';
import { findFirst, findLast } from '../readers/find-record.ts';
import { listProjectFolders } from '../readers/project-folders.ts';
import type { Description, Details, Filter, Session, Transcript } from '../runtime.ts';
import { findFolder } from './setup.ts';

export const OPENING = /\{"uuid":"[^"]{1,80}","parentUuid":/;

/** The store that `advanced.runtimeOutputDir` names in the user's settings. */
export function findConfiguredStores(home: string, env: Environment, project: Project): string[] {
  const settings = readObject(join(findFolder(home, env), 'settings.json'));
  const folder = asString(asObject(settings?.advanced).runtimeOutputDir);
  return folder ? [join(resolveConfigured(folder, home, project.path), 'projects')] : [];
}

export function list(store: string, { id, parent, project, subagents }: Filter): Transcript[] {
  if (parent) return listSubagents(dirname(dirname(parent.path)), parent.sessionId, store);
  const all = listProjectFolders(store, project).flatMap((folder) => {
    const parents = subagents ? namesIn(join(folder, 'subagents')) : [];
    // An archived session is moved one folder down.
    const chats = [join(folder, 'chats'), join(folder, 'chats', 'archive')].flatMap((each) => listLogs(each, store));
    return [...chats, ...parents.flatMap((parentId) => listSubagents(folder, parentId, store))];
  });
  return all.filter(({ sessionId }) => (id ?? sessionId) === sessionId);
}

/** A subagent is named after the call that started it, which some providers only number. */
export function nameSubagent(agentId: string, parentId: string): string {
  return `${agentId}-${parentId.slice(0, 8)}`;
}

function listSubagents(folder: string, parentId: string, store: string): Transcript[] {
  return listLogs(join(folder, 'subagents', parentId), store).map(({ sessionId, path }) => ({
    sessionId: nameSubagent(sessionId.replace(/^agent-/, ''), parentId),
    path,
    store,
  }));
}

function listLogs(folder: string, store: string): Transcript[] {
  return namesIn(folder).flatMap((name) =>
    /^[^.]+\.jsonl$|^agent-.+\.jsonl$/.test(name)
      ? { sessionId: basename(name, '.jsonl'), path: join(folder, name), store }
      : [],
  );
}

export function watchFolders(store: string, project: Project): string[] {
  return [store, ...listProjectFolders(store, project).flatMap((folder) => [folder, join(folder, 'chats')])];
}

export function describe({ path }: Transcript): Description {
  const first = withSource(path, (source) => findFirst(source, OPENING, (record) => record));
  const subagent = first?.isSidechain === true;
  return {
    sessionId: subagent ? undefined : asString(first?.sessionId),
    cwd: asString(first?.cwd) ?? null,
    subagent,
    parentId: subagent ? asString(first.sessionId) : undefined,
    version: asString(first?.version),
    branch: asString(first?.gitBranch),
  };
}

export function details({ path }: Session): Details {
  const title = findLast(
    path,
    OPENING,
    ({ systemPayload }) => asString(asObject(systemPayload).customTitle),
    '"custom_title"',
  );
  return { title };
}

/** A subagent's records do not name it. */
export function readSubagentModel({ path }: Session): string | undefined {
  return asString(asObject(readObject(path.replace(/\.jsonl$/, '.meta.json'))?.persistedCliFlags).model);
}
