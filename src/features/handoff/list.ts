// Which handoffs there are, and which of them still wait for someone.
import { allHandoffs, OFFERED_MS, type StoredHandoff } from '../../state/handoffs.ts';
import { createRequest, type Request, type RequestOptions } from '../../target/request.ts';

export interface HandoffEntry {
  token: string;
  /** The session that it was made from. */
  id: string;
  cwd: string;
  createdAt: string;
  /** `replaced`: that session has a later one. `expired`: nobody loaded it in 7 days. All can still be loaded. */
  status: 'pending' | 'delivered' | 'replaced' | 'expired';
  task: string;
  /** The document's length. */
  characters: number;
}

export interface HandoffList {
  schemaVersion: 1;
  /** The latest first. */
  handoffs: HandoffEntry[];
}

export interface HandoffListOptions extends RequestOptions {
  allProjects?: boolean;
}

export function listHandoffs(options: HandoffListOptions = {}): HandoffList {
  const request = createRequest(options);
  const all = allHandoffs(request.folders);
  const shown = all.filter((handoff) => options.allProjects || isOfProject(request, handoff));
  return { schemaVersion: 1, handoffs: shown.map((handoff) => entryOf(handoff, all)) };
}

export function pendingHandoffs(request: Request): HandoffEntry[] {
  const recent = allHandoffs(request.folders, OFFERED_MS);
  return recent
    .filter((handoff) => isOfProject(request, handoff))
    .map((handoff) => entryOf(handoff, recent))
    .filter(({ status }) => status === 'pending');
}

export function isOfProject({ project }: Request, { cwd }: Pick<StoredHandoff, 'cwd'>): boolean {
  return project.relationTo(cwd) !== 'none';
}

/** A later handoff of the same session. */
export function replacementOf({ id, createdAt }: StoredHandoff, all: StoredHandoff[]): StoredHandoff | undefined {
  return all.find((other) => other.id === id && other.createdAt > createdAt);
}

export function entryOf(handoff: StoredHandoff, all: StoredHandoff[]): HandoffEntry {
  const { token, id, cwd, createdAt, task, document } = handoff;
  const status = statusAmong(handoff, all);
  return { token, id, cwd, createdAt: new Date(createdAt).toJSON(), status, task, characters: document.length };
}

function statusAmong(handoff: StoredHandoff, all: StoredHandoff[]): HandoffEntry['status'] {
  if (handoff.deliveries.length > 0) return 'delivered';
  if (replacementOf(handoff, all)) return 'replaced';
  return Date.now() - handoff.createdAt > OFFERED_MS ? 'expired' : 'pending';
}
