import { isActive } from '../features/review/digest/digest.ts';
import { EMPTY_TALLY, engagementOf } from '../features/review/digest/tally.ts';
import type { Candidate, Engagement } from '../features/review/digest/types.ts';
import { checkpointOf, readSession } from '../features/review/reading.ts';
import { attempt } from '../io/failure.ts';
import type { Session } from '../runtimes/runtime.ts';
import { idOf } from '../sessions/catalogue.ts';
import { MAX_FALLBACKS } from '../sessions/ranking.ts';
import { readCache, writeCache } from '../state/cache.ts';
import type { Request } from './request.ts';
import type { SnippetMatch } from './snippet.ts';

/** Below this, counting again is as quick as a cache. */
const CACHED_FROM_BYTES = 2 << 20;

export function candidatesOf(
  request: Request,
  sessions: Session[],
  snippets?: Map<Session, SnippetMatch>,
): Candidate[] {
  return sessions.slice(0, MAX_FALLBACKS).map((session) => candidateOf(request, session, snippets?.get(session)));
}

export function candidateOf(request: Request, session: Session, snippetMatch?: SnippetMatch): Candidate {
  const engagement = attempt(() => countMessages(request, session)) ?? {
    ...engagementOf(EMPTY_TALLY, 0),
    status: 'unknown',
  };
  const { engaged, recordCount, genuineUserMessages, assistantMessages, realMessageCount, hasAssistantAndUser } =
    engagement;
  return {
    runtime: session.runtime.name,
    sessionId: session.sessionId,
    transcriptPath: session.path,
    recordedCwd: session.cwd,
    cwdSlug: session.cwdSlug,
    cwdEvidence: session.cwdEvidence,
    mtime: Math.floor(session.mtimeMs / 1000),
    size: session.size,
    ageSec: (Date.now() - session.mtimeMs) / 1000,
    active: isActive(session),
    engagement,
    engagementStatus: engagement.status,
    engaged,
    recordCount,
    genuineUserMessages,
    assistantMessages,
    realMessageCount,
    hasAssistantAndUser,
    bootstrapRecordCount: engagement.bootstrapRecordCount,
    snippetMatch,
  };
}

function countMessages({ folders }: Request, session: Session): Engagement {
  const isCached = session.size >= CACHED_FROM_BYTES;
  const checkpoint = isCached ? readCache(folders, 'tally', idOf(session)) : undefined;
  const reading = readSession(session, {}, { checkpoint });
  const { nextIndex, unreadFrom } = reading.result;
  if (isCached && nextIndex > unreadFrom) writeCache(folders, 'tally', idOf(session), checkpointOf(reading, {}));
  return engagementOf(reading.tally, nextIndex);
}
