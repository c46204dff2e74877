// How watchers are doing. How far behind they are is measured now, from the transcript and the stored position.
import { asObject, type JsonObject } from '../../io/bytes/json.ts';
import { errorMessage, isExpected } from '../../io/failure.ts';
import { realPath } from '../../io/paths/paths.ts';
import { runtimeNamed } from '../../runtimes/index.ts';
import { openSession } from '../../sessions/catalogue.ts';
import { loadPosition } from '../../state/positions.ts';
import { liveWatchers, readControl, type Registration, type WatchedSession } from '../../state/watchers.ts';
import { createRequest, type Request, type RequestOptions } from '../../target/request.ts';
import { readConversation } from '../review/reading.ts';

export const NO_WATCHER = {
  schemaVersion: 1,
  active: false,
  noActiveWatcher: true,
  watcher: null,
  message: 'No watcher is running.',
} as const;

const HEALTH_REASONS: Partial<Record<string, string>> = {
  CONTINUITY_BLOCKED: 'cursor-continuity-blocked',
  OUTPUT_BLOCKED: 'output-blocked',
};

export type Heartbeat = ReturnType<typeof heartbeatOf>;
export type WatcherStatus = ReturnType<typeof statusOf>;

export function watchStatus(options: RequestOptions = {}) {
  const request = createRequest(options);
  const watchers = liveWatchers(request.folders).map((watcher) => statusOf(request, watcher));
  const [watcher] = watchers;
  if (!watcher) return NO_WATCHER;
  const reasons = [...new Set(watchers.flatMap(({ healthReasons }) => healthReasons))];
  const { requestedRuntime, resolvedRuntime, sessionId, transcriptPath, paused, lastEventAt, lastPollAt } = watcher;
  return {
    schemaVersion: 1,
    active: true as const,
    noActiveWatcher: false,
    healthy: reasons.length === 0,
    health: { healthy: reasons.length === 0, reasons },
    watcher,
    watchers,
    watcherCount: watchers.length,
    targets: watchers.flatMap(({ targets }) => targets),
    requestedRuntime,
    resolvedRuntime,
    sessionId,
    transcriptPath,
    paused,
    secondsSinceLastEmit: secondsSince(lastEventAt),
    secondsSinceLastPoll: secondsSince(lastPollAt),
  };
}

export function heartbeatOf(request: Request, watcher: Registration) {
  const { targets, healthy, eventCount, paused } = statusOf(request, watcher);
  const recordsBehind = targets.reduce((sum, target) => sum + target.recordsBehind, 0);
  const state = targets.length === 0 ? 'Waiting for a session.' : paused ? 'Paused.' : 'Still watching.';
  const message = [state, ...targets.flatMap(({ error }) => error ?? [])].join(' ');
  return {
    type: 'heartbeat' as const,
    ts: new Date().toISOString(),
    message,
    targetCount: targets.length,
    recordsBehind,
    healthy,
    eventCount,
    targets,
  };
}

export function summaryOf({ process, reader, requestedRuntime, cwd, session, targets }: Registration) {
  const resolvedRuntime = targets.length === 1 ? (targets[0]?.runtime ?? null) : null;
  return {
    pid: process.pid,
    reader,
    runtime: requestedRuntime,
    requestedRuntime,
    resolvedRuntime,
    cwd,
    session,
    targets: targets.map(({ store: _store, pendingSince: _since, error: _error, ...shown }) => shown),
  };
}

function statusOf(request: Request, watcher: Registration) {
  const { paused } = readControl(request.folders, watcher.id);
  const summary = summaryOf(watcher);
  const targets = watcher.targets.map((target, at) => ({
    ...summary.targets[at],
    ...healthOf(request, watcher, target, paused),
  }));
  const healthReasons = [...new Set([...pollReasons(watcher), ...targets.flatMap((target) => target.healthReasons)])];
  return {
    ...summary,
    sessionId: targets[0]?.sessionId ?? null,
    transcriptPath: targets[0]?.transcriptPath ?? null,
    startedAt: watcher.startedAt,
    pollSec: watcher.pollSec,
    debounceSec: watcher.debounceSec,
    maxPendingSec: watcher.maxPendingSec,
    heartbeatSec: watcher.heartbeatSec,
    lastPollAt: watcher.lastPollAt,
    lastEventAt: watcher.lastEventAt,
    eventCount: watcher.eventCount,
    lastError: watcher.lastError,
    paused,
    staleAfterSec: staleAfter(watcher),
    targets,
    healthy: healthReasons.length === 0,
    healthReasons,
  };
}

function healthOf(request: Request, watcher: Registration, target: WatchedSession, paused: boolean) {
  const { key, runtime, sessionId, transcriptPath, pendingSince, error } = target;
  const { total, next, problem, isUncertain, details } = measure(request, watcher, target);
  const isBlocked = error?.code === 'CONTINUITY_BLOCKED';
  const recordsBehind = Math.max(0, total - next);
  const waited = secondsSince(pendingSince ?? watcher.lastPollAt) ?? 0;
  const healthReasons = [
    ...pollReasons(watcher),
    recordsBehind > 0 && !paused && waited > staleAfter(watcher) && 'records-behind-stale',
    problem !== undefined && 'transcript-read-error',
    problem === undefined && error && (HEALTH_REASONS[error.code] ?? 'watcher-error'),
    isUncertain && pendingSince === null && 'cursor-delivery-uncertain',
  ].filter((reason) => typeof reason === 'string');
  const lastStatus = { ...asObject(details?.lastStatus), ...(isBlocked && { health: 'blocked' }) };
  const pendingCandidateDeadline =
    pendingSince && new Date(Date.parse(pendingSince) + watcher.maxPendingSec * 1000).toJSON();
  const traits = runtimeNamed(runtime);
  return {
    key,
    runtime,
    sessionId,
    transcriptPath,
    indexBase: traits?.indexBase,
    transcriptRecords: total,
    lastRecordIndex: next,
    consumedThrough: next > 0 ? next - 1 : null,
    recordsBehind,
    secondsSinceLastEmit: secondsSince(watcher.lastEventAt),
    secondsSinceLastPoll: secondsSince(watcher.lastPollAt),
    staleAfterSec: staleAfter(watcher),
    healthy: healthReasons.length === 0,
    healthReasons,
    error: problem ?? error?.message ?? null,
    ...(traits?.hasStrictPositions && {
      canonicalTranscriptPath: realPath(transcriptPath),
      observationCursor: next,
      bufferedFromFrame: recordsBehind > 0 ? next : null,
      continuity: details?.continuity ?? null,
      pendingCandidateDeadline,
      lastStatus,
      status: lastStatus,
      continuityState: isBlocked ? 'blocked' : 'verified',
      ownerPid: watcher.process.pid,
    }),
  };
}

interface Measured {
  total: number;
  next: number;
  problem?: string;
  isUncertain?: boolean;
  details?: JsonObject;
}

function measure(request: Request, { reader, includesTools }: Registration, target: WatchedSession): Measured {
  const { sessionId, store, transcriptPath: path } = target;
  const runtime = runtimeNamed(target.runtime);
  const opened = runtime && openSession(request, { runtime, sessionId, store, path });
  if (!opened) return { total: 0, next: 0, problem: `${path} is missing.` };
  try {
    const session = { ...opened, sessionId };
    const { since, place, isUncertain } = loadPosition(request.folders, reader, session);
    const { result } = readConversation(
      session,
      { includeTools: includesTools },
      { since, checkpoint: place?.checkpoint },
    );
    return { total: result.nextIndex, next: result.unreadFrom, isUncertain, details: place?.details };
  } catch (error) {
    if (!isExpected(error)) throw error;
    return { total: 0, next: 0, problem: errorMessage(error) };
  }
}

function pollReasons(watcher: Registration): string[] {
  return (secondsSince(watcher.lastPollAt) ?? 0) > staleAfter(watcher) ? ['poll-heartbeat-stale'] : [];
}

function staleAfter({ pollSec, debounceSec, maxPendingSec }: Registration): number {
  return pollSec + debounceSec + maxPendingSec;
}

function secondsSince(time: string | null): number | null {
  return time === null ? null : Math.max(0, Math.floor((Date.now() - Date.parse(time)) / 1000));
}
