// The one way a position moves: read, hand over the digest, and only then commit.
import { stringify } from '../../io/bytes/json.ts';
import { errorCode, EXIT, Failure, isExpected } from '../../io/failure.ts';
import { isOutputFailure } from '../../io/terminal/output.ts';
import { idOf, sessionById } from '../../sessions/catalogue.ts';
import { noteRead } from '../../state/last-read.ts';
import type { Place } from '../../state/position-file.ts';
import { moveUnlessMoved, withPosition, type HeldPosition } from '../../state/positions.ts';
import { prune } from '../../state/pruning.ts';
import { blocked } from '../../state/recovery.ts';
import { candidatesOf } from '../../target/candidates.ts';
import type { Target } from '../../target/resolve.ts';
import { sentencesOf, warningsWith, type Warning } from '../../text/warnings.ts';
import { encodeCursor } from './cursor-token.ts';
import { digestOf, type DigestContext } from './digest/digest.ts';
import { fittedSelection } from './digest/fitting.ts';
import { markdownOf } from './digest/markdown.ts';
import { newsOf, type News } from './digest/news.ts';
import type { Reading, Selection } from './digest/selection.ts';
import { NeedsText } from './digest/text-budget.ts';
import type { Digest } from './digest/types.ts';
import type { Paging, View } from './digest/view.ts';
import { warningsOf } from './digest/warnings.ts';
import { readConversation, readSettled, type Start } from './reading.ts';

const UNSAVED =
  'The read position could not be saved, so these messages will come again. To go on from here: review --since <nextCursor>.';
const UNCERTAIN = 'The last delivery may not have arrived, so it is repeated here.';

export interface DigestOptions extends View, Paging {
  /** Both `includeTools` and `includeToolResults`. */
  debug?: boolean;
  /** How long fresh text must stay unchanged, where a client rewrites it in place. */
  debounceSec?: number;
  /** Leave `fallbacks` empty, which saves counting their messages. */
  skipFallbacks?: boolean;
  /** Do not wait for fresh text to settle. */
  takesUnsettled?: boolean;
  /** The text that must fit the budget. Default: the markdown. */
  printedAs?: (digest: Digest, warnings: Warning[]) => string;
  /** The caller will act on a turn's end, so one that is only inferred must first hold for a moment. */
  confirmsEnd?: boolean;
}

/** Takes the digest. If it throws, no position moves. */
export type Output = (digest: Digest, about: { isSaved: boolean; warnings: Warning[] }) => void | Promise<void>;

/** A digest, with what it takes to go on from its end. */
export interface Prepared {
  digest: Digest;
  /** The digest has only their text. */
  warnings: Warning[];
  place: Place;
  news: News;
}

export interface Recipient {
  /** Sees the digest first. If it declines, nothing is handed over and nothing moves. */
  when?(prepared: Prepared): boolean;
  output?: Output;
  /** For output that is queued. If it gives false, the lock is given up, and the position waits for `markLate`. */
  isTaken?(): Promise<boolean>;
  /** The reader did not ask just now, so this does not change what `--runtime auto` means for it. */
  isInBackground?: boolean;
}

export type Delivery = Prepared & { isDelivered: boolean; markLate?(): Promise<void> };

type Purpose = Pick<DigestContext, 'mode' | 'delivery'>;

/** Makes a digest of what follows `start`, and stores nothing. */
export async function prepare(
  target: Target,
  options: DigestOptions,
  start: Start & { isRetry?: boolean },
  purpose: Purpose,
): Promise<Prepared> {
  try {
    return await prepareOnce(target, options, start, purpose);
  } catch (error) {
    // The client can compress or move a file while we read it.
    const moved = errorCode(error) === 'TRANSCRIPT_UNREADABLE' && !start.isRetry;
    if (moved) return prepare(foundAgain(target), options, { ...start, isRetry: true }, purpose);
    if (!(error instanceof NeedsText)) throw error;
    return prepare(target, options, { ...start, retention: error.retentionAfter(start.retention) }, purpose);
  }
}

function foundAgain(target: Target): Target {
  const { request, session } = target;
  const found = session.isLoose ? undefined : sessionById(request, session.runtime, session.sessionId);
  return found ? { ...target, session: found } : target;
}

async function prepareOnce(
  target: Target,
  options: DigestOptions,
  start: Start,
  { mode, delivery }: Purpose,
): Promise<Prepared> {
  const { request, session } = target;
  const view = options.debug ? { ...options, includeTools: true, includeToolResults: true } : options;
  const reading = await readSettled(session, view, start, options);
  const { continuity, nextIndex: total } = reading.result;
  if (session.runtime.hasStrictPositions && (continuity === 'shrank' || continuity === 'changed')) {
    const [code, cause] =
      continuity === 'shrank'
        ? ['TRANSCRIPT_SHRANK', 'the transcript has lost messages']
        : ['PREFIX_MISMATCH', 'messages that were already read have changed'];
    throw blocked(code, cause, session.runtime.name, session.sessionId, request.project.path);
  }

  const isHeld = continuity === 'rewriting';
  if (isHeld) reading.result.unreadFrom = total;
  const draftDigest = (selection: Selection) => {
    const warnings = [...target.warnings, ...warningsOf(reading, selection, view)];
    const context = { mode, delivery, tier: target.tier, warnings, homeFlags: request.homeFlags };
    return { warnings, digest: digestOf(reading, selection, view, context) };
  };
  const { printedAs = (digest: Digest) => markdownOf(digest) } = options;
  const drafts = new Map<Selection, ReturnType<typeof draftDigest>>();
  const selection = fittedSelection(reading, view, (tried) => {
    const draft = draftDigest(tried);
    drafts.set(tried, draft);
    return printedAs(draft.digest, draft.warnings).length;
  });
  const hasMoved = !isHeld && (selection.next > selection.from || (continuity !== 'new' && continuity !== 'verified'));
  const end = selection.next === total ? reading : readConversation(session, view, start, selection.next);
  const kept = start.since && 'position' in start.since ? start.since.position : undefined;
  const position =
    isHeld || (kept && !hasMoved && selection.from === reading.result.unreadFrom) ? kept : end.result.position;
  const { digest, warnings } = drafts.get(selection) ?? draftDigest(selection);
  digest.nextCursor = encodeCursor({ id: idOf(session), position, seenCount: total });
  if (!options.skipFallbacks) digest.fallbacks = candidatesOf(request, target.fallbacks, target.snippets);
  const place = { ...placeOf(digest, end, selection, total), position, checkpoint: end.checkpoint() };
  return { digest, warnings, place, news: newsOf(reading, selection, hasMoved) };
}

/** Hands over a digest, of everything (`review`) or of what is unread (`catch-up`), and then marks it as read. */
export async function deliver(
  target: Target,
  options: DigestOptions,
  mode: Digest['mode'],
  recipient: Recipient,
): Promise<Delivery> {
  const { request, session } = target;
  try {
    const delivery = await withPosition(request.folders, request.reader, session, (held) => {
      // Since we found the file, another process may have followed the session into a newer one.
      const isOtherFile = held.place !== undefined && held.place.transcriptPath !== session.path;
      return deliverHeld(isOtherFile ? foundAgain(target) : target, options, mode, held, recipient);
    });
    if (delivery.isDelivered && !recipient.isInBackground) {
      await noteRead(request.folders, request.reader, request.project, session.runtime.name);
      prune(request, request.folders);
    }
    return delivery;
  } catch (error) {
    if (errorCode(error) !== 'LOCK_TIMEOUT' || !session.runtime.hasStrictPositions) throw error;
    throw new Failure(
      'OWNER_CONFLICT',
      `Another process is delivering ${idOf(session)} to this reader (could not acquire lock).`,
      {
        exit: EXIT.untrusted,
        hint: 'Retry when it has finished, or read under another name with --as.',
        fields: { ownerConflict: true, runtime: session.runtime.name, cwd: request.project.path },
      },
    );
  }
}

/** True if a delivery failed for a known cause other than its output, so that the caller can go on. */
export function isReadFailure(error: unknown): boolean {
  return isExpected(error) && !isOutputFailure(error);
}

async function deliverHeld(
  target: Target,
  options: DigestOptions,
  mode: Digest['mode'],
  held: HeldPosition,
  { when, output, isTaken }: Recipient,
): Promise<Delivery> {
  const { request, session } = target;
  const isCatchUp = mode === 'catch-up';
  if (isCatchUp && held.isUnverified) {
    const cause = 'session-observer 1.x stored it in a form that cannot be checked';
    throw blocked('LEGACY_CURSOR_UNVERIFIED', cause, session.runtime.name, session.sessionId, request.project.path);
  }
  const start = isCatchUp
    ? { since: held.since, seenCount: held.place?.totalRecords, checkpoint: held.place?.checkpoint }
    : {};
  const isReplay = isCatchUp && held.isUncertain;
  const prepared = await prepare(target, options, start, {
    mode,
    delivery: isReplay ? 'uncertain' : 'reserved',
  });
  if (when && !when(prepared)) return { ...prepared, isDelivered: false };
  const { digest, warnings, place } = prepared;
  const { hasMoved } = prepared.news;
  warnings.push(...held.warnings, ...warningsWith('continuity', isReplay && hasMoved && UNCERTAIN));

  if (hasMoved && session.runtime.hasStrictPositions) {
    const before = held.place ?? { ...place, nextIndex: 0, position: undefined };
    (await held.stage({ ...before, pending: true }))?.commit();
  }
  // A fresh checkpoint makes the next look at an unchanged session cheap.
  const isRenewed =
    isCatchUp &&
    held.place &&
    !held.isUncertain &&
    place.checkpoint !== undefined &&
    stringify(place.checkpoint) !== stringify(held.place.checkpoint);
  const staged = hasMoved || isRenewed ? await held.stage(place) : undefined;
  const isSaved = !hasMoved || staged !== undefined;
  warnings.push(...warningsWith('continuity', !isSaved && UNSAVED));
  digest.warnings = sentencesOf(warnings);
  try {
    await output?.(digest, { isSaved, warnings });
    if (isTaken && !(await isTaken())) {
      staged?.discard();
      return {
        ...prepared,
        isDelivered: true,
        markLate: () => moveUnlessMoved(request.folders, request.reader, session, held, place),
      };
    }
  } catch (error) {
    staged?.discard();
    throw error;
  }
  staged?.commit();
  return { ...prepared, isDelivered: true };
}

function placeOf(digest: Digest, { session, result }: Reading, { next }: Selection, totalRecords: number): Place {
  const place = { transcriptPath: session.path, recordedCwd: session.cwd, nextIndex: next, totalRecords };
  if (digest.schemaVersion === 1) return place;
  const lastStatus = { ...digest.cursorEvidence.status, delivery: 'committed' };
  return {
    ...place,
    details: { indexBase: digest.range.indexBase, continuity: result.prefix, lastStatus, recoveryRequired: false },
  };
}
