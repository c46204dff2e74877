// What a watcher prints. references/watching.md describes each event.
import type { Session } from '../../runtimes/runtime.ts';
import type { Digest } from '../review/digest/types.ts';
import type { Heartbeat } from './status.ts';

export const ACTIVE_NOTICE =
  'Watcher is now active. Keep this process open and keep reading its stdout: the baseline is not the end, and new messages follow.';

interface Named {
  runtime: string;
  sessionId: string;
}

type SessionBrief = ReturnType<typeof briefOf>;

export type WatchEvent =
  | (Named & {
      type: 'baseline';
      message: string;
      transcriptPath: string;
      cwd: string;
      size: number;
      recordCount: number;
      baselineRecordIndex: number;
      engagementStatus: string;
    })
  | (Named & {
      type: 'baseline-gap';
      level: 'warning';
      skippedFromIndex: number;
      skippedToIndex: number;
      nextIndex: number;
      message: string;
    })
  | (Named & { type: 'delta'; ts: string; newRecords: number; digestChars: number; ranges: object; digest: Digest })
  | Heartbeat
  | { type: 'newer-session-candidate'; watched: SessionBrief; candidate: SessionBrief; message: string }
  | { type: 'stopped'; ts: string; reason: 'signal' | 'control-stop' | 'max-runtime'; eventCount: number }
  | { type: 'error'; ts: string; message: string; hint: string; exit: number };

export function briefOf({ runtime, sessionId, path, cwd, mtimeMs, size }: Session) {
  return {
    runtime: runtime.name,
    sessionId,
    transcriptPath: path,
    recordedCwd: cwd,
    mtime: Math.floor(mtimeMs / 1000),
    size,
  };
}

export function deltaOf(digest: Digest, digestChars: number): WatchEvent {
  const { runtime, sessionId, range } = digest;
  const { fromIndex, toIndex, nextIndex, renderedFromIndex, renderedToIndex } = range;
  const totalRecords = 'totalRecords' in range ? range.totalRecords : range.totalFrames;
  const indexBase = digest.schemaVersion === 2 ? range.indexBase : undefined;
  const ranges = { indexBase, fromIndex, toIndex, nextIndex, totalRecords, renderedFromIndex, renderedToIndex };
  return {
    type: 'delta',
    ts: new Date().toISOString(),
    runtime,
    sessionId,
    newRecords: nextIndex - fromIndex,
    digestChars,
    ranges,
    digest,
  };
}
