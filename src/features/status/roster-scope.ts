// Which sessions a roster takes in.
import type { Runtime, Session, Stamp } from '../../runtimes/runtime.ts';
import { stampOf, type Listed } from '../../sessions/catalogue.ts';
import type { NamesAndPresence } from '../../sessions/names.ts';
import { QUIET_DAY_MS } from '../../sessions/quiet.ts';
import type { Request } from '../../target/request.ts';

/** A file's time is only near that of its last message, so more are opened than are wanted. */
const SPARE_ENDED = 200;

export interface RosterScope {
  runtimes: readonly Runtime[];
  /** Keep to the request's project. */
  inProject?: boolean;
  /** How many of the sessions that ended long ago are wanted, the latest first. */
  ended?: number;
  subagents?: boolean;
  /** Leave out sessions that were not written to since then, in epoch ms. */
  since?: number;
  /** Leave out the sessions that this turns down, before they are read. */
  keeps?(session: Session): boolean;
  /** No titles are made from requests and no repeats are masked, which saves reads of each transcript. */
  isBare?: boolean;
  noRedact?: boolean;
}

/** Those worth opening. `unread` counts the ended sessions that are passed over. */
export function chooseTranscripts(
  scope: RosterScope,
  transcripts: Listed[],
  names: NamesAndPresence,
): { wanted: [Listed, Stamp][]; unread: number } {
  const { ended = 0 } = scope;
  const quietSince = Date.now() - QUIET_DAY_MS;
  const [recent, old]: [[Listed, Stamp][], [Listed, Stamp][]] = [[], []];
  let oldCount = 0;
  for (const transcript of transcripts) {
    const stamp = stampOf(transcript);
    if (!stamp || stamp.mtimeMs < (scope.since ?? -Infinity)) continue;
    const { size, mtimeMs, ctimeMs, revision } = stamp;
    const isOld = mtimeMs < quietSince && !names.presenceOf(transcript)?.isAlive;
    if (isOld) oldCount += 1;
    if (!isOld || ended > 0) (isOld ? old : recent).push([transcript, { size, mtimeMs, ctimeMs, revision }]);
  }
  const latest = old.sort(([, a], [, b]) => b.mtimeMs - a.mtimeMs).slice(0, ended + SPARE_ENDED);
  return { wanted: recent.concat(latest), unread: oldCount - latest.length };
}

export function isInScope(request: Request, scope: RosterScope, { cwd, slugOnly }: Session): boolean {
  return !scope.inProject || slugOnly === true || (cwd !== null && request.project.relationTo(cwd) !== 'none');
}

/** Clients that are open, but have no transcript yet. */
export function listUnwritten(
  request: Request,
  scope: RosterScope,
  transcripts: Listed[],
  names: NamesAndPresence,
): Session[] {
  return scope.runtimes.flatMap((runtime) =>
    request.storesOf(runtime).flatMap((store) =>
      (names.runningSessionsOf({ runtime, store })?.presences ?? [])
        .filter(
          (own) => own.cwd && !transcripts.some((each) => each.sessionId === own.sessionId) && own.isAlive !== false,
        )
        .map(({ sessionId, cwd = null, since = 0 }) => ({
          runtime,
          store,
          sessionId,
          cwd,
          path: '',
          size: 0,
          mtimeMs: since,
          subagent: false,
        })),
    ),
  );
}
