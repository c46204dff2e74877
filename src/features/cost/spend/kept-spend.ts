// Spend that was counted once stays counted. A session whose transcript is gone takes part in the count as it was kept.
import { asObject, type JsonObject } from '../../../io/bytes/json.ts';
import { attempt, errorCode, Failure, isExpected } from '../../../io/failure.ts';
import { groupedBy } from '../../../io/groups.ts';
import type { Runtime, Session } from '../../../runtimes/runtime.ts';
import type { Listed } from '../../../sessions/catalogue.ts';
import { repositoryOf } from '../../../sessions/repository.ts';
import { readSpendRow, SpendShelf, type SpendFile } from '../../../state/spend.ts';
import type { Request } from '../../../target/request.ts';
import type { SessionCalls } from './calls.ts';
import { checkPacked, isEmpty, stringifyPacked } from './paid-calls.ts';

export class KeptSpend {
  readonly warnings = new Set<string>();
  /** The roots that belong to the repository in hand by a remote or a commit. */
  readonly linked = new Set<Session>();
  /** The sessions whose spend is to be kept, each with the one that started it. */
  readonly roots = new Map<Session, Session>();
  private readonly request: Request;
  private readonly isReadOnly: boolean;
  private readonly shelves = new Map<string, SpendShelf>();

  constructor(request: Request, { isReadOnly = false } = {}) {
    this.request = request;
    this.isReadOnly = isReadOnly;
  }

  /** The sessions of the homes in hand that were written to since `from`, and are not among `present`. */
  findGone(runtimes: readonly Runtime[], present: Listed[], from: number): Session[] {
    const byStore = groupedBy(present, ({ store }) => store);
    return runtimes.flatMap((runtime) =>
      this.listStores(runtime).flatMap((store) =>
        this.openShelf(runtime, store)
          .listExcept((byStore.get(store) ?? []).map(({ sessionId }) => sessionId))
          .flatMap((file) => (file.mtimeMs >= from && this.openKept(runtime, store, file)) || []),
      ),
    );
  }

  findById(runtime: Runtime, sessionId: string): Session[] {
    return this.listStores(runtime).flatMap((store) => {
      const file = this.openShelf(runtime, store).find(sessionId);
      return (file && this.openKept(runtime, store, file)) ?? [];
    });
  }

  /** Its commits went with its transcript, so the answer that they gave is kept. */
  wasCountedHere({ keptIn }: Session): boolean {
    const repository = repositoryOf(this.request.project.path);
    return keptIn !== undefined && readSpendRow(keptIn)?.countedFor.includes(repository) === true;
  }

  /** `read` is called only if what is kept of the session is out of date. */
  keep(session: Session, read: () => SessionCalls): void {
    const root = this.roots.get(session);
    if (!root || session.keptIn || this.isReadOnly) return;
    const { runtime, store, sessionId, path, cwd, remote, subagent, size, mtimeMs } = session;
    const shelf = this.openShelf(runtime, store);
    const linkedTo = this.linked.has(session) ? [repositoryOf(this.request.project.path)] : [];
    if (shelf.isCurrent(session) && linkedTo.length === 0) return;
    const earlier = shelf.find(sessionId);
    const before = (earlier && readSpendRow(earlier.path)?.countedFor) ?? [];
    const countedFor = [...new Set([...before, ...linkedTo])];
    if (shelf.isCurrent(session) && countedFor.length === before.length) return;
    const { calls, copies, delegatedAt } = attempt(read) ?? {};
    // A subagent with no calls still shows that its parent's request was met.
    if (!calls || !copies || (!subagent && isEmpty(calls) && isEmpty(copies))) return;
    const parentId = root === session ? session.parentId : root.sessionId;
    const about = { runtime: runtime.name, sessionId, path, cwd, remote, subagent, parentId, size, mtimeMs };
    const spent = `{"calls":${stringifyPacked(calls)},"copies":${stringifyPacked(copies)},"delegatedAt":[${delegatedAt}]}`;
    try {
      shelf.save(session, { ...about, countedFor }, spent);
    } catch (error) {
      if (!isExpected(error)) throw error;
      this.warnings.add(
        `This spend is not kept for when its transcripts are deleted: ${this.request.folders.primary} cannot be written (${errorCode(error)}). Run usage where it can be.`,
      );
    }
  }

  private listStores(runtime: Runtime): string[] {
    return [...new Set(this.request.listStores(runtime).map(({ store }) => store))];
  }

  private openShelf({ name }: Runtime, store: string): SpendShelf {
    const key = `${name} ${store}`;
    const shelf = this.shelves.get(key) ?? new SpendShelf(this.request.folders, name, store);
    this.shelves.set(key, shelf);
    return shelf;
  }

  private openKept(runtime: Runtime, store: string, file: SpendFile): Session | undefined {
    const row = readSpendRow(file.path);
    if (!row) return void this.warnings.add(`Some spend is not counted: ${explainDamage(file.path)}`);
    const { sessionId, path, cwd, remote, subagent, parentId, size, mtimeMs } = row;
    return { runtime, store, sessionId, path, cwd, remote, subagent, parentId, size, mtimeMs, keptIn: file.path };
  }
}

export function readKeptCalls(file: string): SessionCalls {
  const spent: JsonObject = readSpendRow(file)?.spent ?? {};
  const [calls, copies] = [spent.calls, spent.copies].map((each) => checkPacked(asObject(each)));
  const { delegatedAt } = spent;
  if (!calls || !copies || !Array.isArray(delegatedAt))
    throw new Failure('STATE_DAMAGED', explainDamage(file), { hint: 'The other sessions are still counted.' });
  return { calls, copies, delegatedAt: delegatedAt.filter(Number.isFinite), warnings: [], checkpoint: undefined };
}

function explainDamage(file: string): string {
  return `${file} is damaged or of an unknown version. Restore it, or delete it.`;
}
