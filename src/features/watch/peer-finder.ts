import { attempt, EXIT, Failure } from '../../io/failure.ts';
import { RUNTIMES } from '../../runtimes/index.ts';
import type { Runtime, Session } from '../../runtimes/runtime.ts';
import { idOf, restamped, revisionOf, stampOf, tierOf } from '../../sessions/catalogue.ts';
import { namedRuntime, type Request } from '../../target/request.ts';
import { peersOf, resolveTarget, type Target, type TargetOptions } from '../../target/resolve.ts';
import { FolderWatch } from './folder-watch.ts';

/** Between scans, only the latest peers are checked for growth. */
const RESTAMPED_PEERS = 20;

/** Keeps a project's sessions in view: to find one to watch, and then to notice newer ones. */
export class PeerFinder {
  private readonly request: Request;
  private readonly options: TargetOptions;
  private runtimes: readonly Runtime[];
  private readonly folderWatch: FolderWatch;
  private peers: Session[] = [];
  private readonly reported = new Set<string>();

  constructor(request: Request, options: TargetOptions) {
    const named = namedRuntime(options.runtime);
    this.request = request;
    this.options = options;
    this.runtimes = named && options.session === undefined ? [named] : RUNTIMES;
    this.folderWatch = new FolderWatch(() =>
      this.runtimes.flatMap((runtime) =>
        request.storesOf(runtime).flatMap((store) => runtime.watchFolders(store, request.project)),
      ),
    );
  }

  get paths(): string[] {
    return this.folderWatch.folders;
  }

  /** The session to watch, or nothing while there is none in which a person has spoken. */
  find(): Target | undefined {
    const isNamed = this.options.session !== undefined || this.options.selector !== undefined;
    const hasNews = this.refresh();
    if (!hasNews || (!isNamed && this.peers.length === 0)) return undefined;
    try {
      const target = resolveTarget(this.options, 'watch');
      this.runtimes = [target.session.runtime];
      return target;
    } catch (error) {
      const isNotYet =
        error instanceof Failure &&
        (error.code === 'UNENGAGED_ONLY' ||
          (error.exit === EXIT.notFound && error.code === 'NO_MATCH' && !error.fields.nearest));
      if (isNotYet) return undefined;
      throw error;
    }
  }

  /** The sessions of the same runtime and folder that were written to later than `watched`. Each is given once. */
  newerThan(watched: Session): Session[] {
    this.refresh();
    const isRival = (peer: Session) =>
      peer.runtime === watched.runtime &&
      peer.sessionId !== watched.sessionId &&
      tierOf(this.request, peer) === 'A' &&
      peer.size > 0;
    const newer = this.peers.filter(
      (peer) => peer.mtimeMs > watched.mtimeMs && isRival(peer) && !this.reported.has(idOf(peer)),
    );
    for (const peer of newer) this.reported.add(idOf(peer));
    return newer;
  }

  /** Brings `peers` up to date, and says whether anything changed. */
  private refresh(): boolean {
    if (this.folderWatch.hasNews()) {
      this.peers = (attempt(() => peersOf(this.request, this.runtimes)) ?? [])
        .map(({ session }) => session)
        .sort((a, b) => b.mtimeMs - a.mtimeMs);
      return true;
    }
    const before = this.peers.map(revisionOf).join();
    this.peers = this.peers.map((peer, at) => (at < RESTAMPED_PEERS ? restamped(peer, stampOf(peer) ?? peer) : peer));
    return this.peers.map(revisionOf).join() !== before;
  }
}
