// Where pi keeps its sessions: in a folder for each project, or all in one that the user has named.
import { join } from 'node:path';
import { namesIn } from '../../io/files.ts';
import { asString, asText } from '../../io/json.ts';
import { withSource } from '../../io/source.ts';
import { findFirst, findLast } from '../readers/find-record.ts';
import type { Description, Details, Filter, Session, Transcript } from '../runtime.ts';

export const OPENING = /\{"type":"\w+","(?:id|version|customType)":/;

const FILE = /^(?:[\dTZ-]+_)?(.+)\.jsonl$/;

export function list(store: string, { id, parent }: Filter): Transcript[] {
  if (parent) return [];
  return watchFolders(store).flatMap((folder) =>
    namesIn(folder).flatMap((name) => {
      const sessionId = FILE.exec(name)?.[1];
      // A copy may have any name, and then only its header has the id.
      return sessionId && ((id ?? sessionId) === sessionId || !name.includes('_'))
        ? { sessionId, path: join(folder, name), store }
        : [];
    }),
  );
}

export function watchFolders(store: string): string[] {
  return [store, ...namesIn(store).flatMap((name) => (name.startsWith('--') ? join(store, name) : []))];
}

export function describe({ path }: Transcript): Description {
  const header = withSource(path, (source) =>
    findFirst(source, OPENING, (record) => (record.type === 'session' ? record : undefined)),
  );
  return {
    sessionId: asString(header?.id),
    cwd: asString(header?.cwd) ?? null,
    subagent: false,
    version: header && `log ${asText(header.version ?? 1)}`,
  };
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
