import { FRAME_INDEX, type Session } from '../../../runtimes/runtime.ts';
import { idOf, isActive, type Tier } from '../../../sessions/catalogue.ts';
import type { Candidate } from '../../../target/candidates.ts';
import { commandLine } from '../../../text/command.ts';
import { sentencesOf, type Warning } from '../../../text/warnings.ts';
import { frameDigest } from './frame-digest.ts';
import { recordDigest } from './record-digest.ts';
import type { Reading, Selection } from './selection.ts';
import type { Digest, DigestBase, Facets, Omitted } from './types.ts';
import { filterFlags, type Paging, type View } from './view.ts';

/** What a digest says beyond the session's own content. */
export interface DigestContext {
  mode: DigestBase['mode'];
  tier: Tier | null;
  delivery: Facets['delivery'];
  nextCursor: string;
  warnings: Warning[];
  fallbacks: Candidate[];
  homeFlags: string[];
}

export function digestOf(reading: Reading, selection: Selection, view: View & Paging, context: DigestContext): Digest {
  const { session, result, lastTurn } = reading;
  const base: DigestBase = {
    runtime: session.runtime.name,
    sessionId: session.sessionId,
    transcriptPath: session.path,
    recordedCwd: session.cwd,
    matchedTier: context.tier,
    widenedFrom: null,
    active: isActive(session),
    mode: context.mode,
    lastTurn,
    historyWithdrawn: result.continuity === 'withdrawn' || selection.withdrawn.length > 0,
    omitted: omittedOf(session, selection, [...filterFlags(view), ...context.homeFlags]),
    more: selection.stopAt !== undefined,
    nextCursor: context.nextCursor,
    redactions: selection.shown.reduce((sum, draft) => sum + draft.redactions, 0),
    filters: {
      includeToolCalls: view.includeTools === true,
      includeToolResults: view.includeToolResults === true,
      includeCommandMessages: view.includeCommandMessages === true,
    },
    warnings: sentencesOf(context.warnings),
    fallbacks: context.fallbacks,
  };
  const ordered = view.reverse ? { ...selection, shown: selection.shown.toReversed() } : selection;
  if (session.runtime.indexBase !== FRAME_INDEX) return recordDigest(base, reading, ordered);
  return frameDigest(base, reading, ordered, {
    projection: view.projection ?? 'observation',
    delivery: context.delivery,
  });
}

function omittedOf(session: Session, { omitted }: Selection, flags: string[]): Omitted | null {
  const [fromIndex, toIndex] = [omitted[0]?.index, omitted.at(-1)?.index];
  if (fromIndex === undefined || toIndex === undefined) return null;
  const command = commandLine(
    'review',
    '--session',
    idOf(session),
    '--from',
    fromIndex,
    '--to',
    toIndex,
    '--full',
    ...flags,
  );
  return { count: omitted.length, fromIndex, toIndex, command };
}
