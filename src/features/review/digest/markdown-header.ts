import { RECORD_INDEX } from '../../../runtimes/runtime.ts';
import { plural } from '../../../text/words.ts';
import type { Digest, FrameDigest, RecordDigest, Rendered } from './types.ts';

/** How each label starts, so that quoted text cannot imitate one. */
export const LABELS =
  `runtime mode reason session cwd transcript status raw rendered filter user-message recovery last omitted more
  first next masked warning engagement activity content lifecycle delivery health projection continuity buffered blocking`.split(
    /\s+/,
  );

const FILTERED_NAMES: Record<string, string> = {
  toolCalls: 'tool calls',
  toolResults: 'tool results',
  commandMessages: 'command messages',
  bootstrapRecords: 'bootstrap records',
  bootstrapMessages: 'bootstrap messages',
  metadataRecords: 'metadata records',
  tailSliceEntries: 'omitted entries',
};

const LISTED_INDEXES = 5;

const LAST_TURN: Record<string, string> = {
  open: 'not finished',
  interrupted: 'interrupted',
  failed: 'ended in an error',
};

/** A label and its value. A line whose value is falsy does not apply. */
type HeaderLine = [label: string, value: string | false | null | undefined];

export function headerOf(digest: Digest, showsCursor: boolean): [string, string][] {
  const { omitted, redactions } = digest;
  const lines: HeaderLine[] = [
    ['runtime', digest.runtime],
    ['mode', digest.mode],
    ['reason', digest.reason],
    ['session', `${digest.runtime}:${digest.sessionId}`],
    ['cwd', digest.recordedCwd],
    ['transcript', digest.transcriptPath],
    ['status', digest.active && 'ACTIVE (written to in the last minute)'],
    ...(digest.schemaVersion === 1 ? recordLines(digest) : frameLines(digest)),
    ['first request', digest.firstRequest],
    [
      'omitted',
      omitted &&
        `${plural(omitted.count, 'entry', 'entries')} left out or cut. To print them (without --full, the latest that fit): ${omitted.command}`,
    ],
    ['more', digest.more && digest.mode === 'catch-up' && 'later entries are still unread; catch up again'],
    ['masked', redactions > 0 && plural(redactions, 'secret')],
    ['next cursor', showsCursor && digest.nextCursor],
    ...digest.warnings.map((warning): HeaderLine => ['warning', warning]),
  ];
  return lines.flatMap(([label, value]) => (value ? [[label, value] as [string, string]] : []));
}

function recordLines({ range, accounting, mode, filters, lastTurn }: RecordDigest): HeaderLine[] {
  const { fromIndex, toIndex, nextIndex, totalRecords, newRecords } = range;
  const { rendered, filtered, recovery } = accounting;
  const counters = Object.entries(filtered).flatMap(([name, count]) =>
    count > 0 ? `${FILTERED_NAMES[name]}: ${count}` : [],
  );
  const excluded = [
    !filters.includeToolCalls && 'tool calls',
    !filters.includeToolResults && 'tool results',
    !filters.includeCommandMessages && 'command messages',
  ].filter(Boolean);
  const lost = recovery.omittedUserMessages.map(({ recordIndex }) => recordIndex);
  return [
    [
      `raw range (zero-based ${range.indexBase === RECORD_INDEX ? 'JSONL' : 'message'} indices)`,
      newRecords > 0
        ? `records ${fromIndex}–${toIndex} of ${totalRecords}`
        : `no new records at offset ${nextIndex} of ${totalRecords}`,
    ],
    ['raw records consumed', mode === 'catch-up' && String(newRecords)],
    ['rendered messages', renderedLine(rendered, 'records', rendered.askUserEntries)],
    ['filtered out', counters.join(' · ')],
    ['User-message recovery', lost.length > 0 && `records ${lastFew(lost)}`],
    ['filters', excluded.length > 0 && `${excluded.join(', ')} excluded`],
    ['last turn', LAST_TURN[lastTurn ?? '']],
  ];
}

function frameLines({ range, accounting, cursorEvidence }: FrameDigest): HeaderLine[] {
  const { fromIndex, toIndex, nextIndex, totalFrames, newFrames } = range;
  const { buffered, recovery } = accounting;
  const { status, projection, continuity, blockingFrame, lifecycleEvents } = cursorEvidence;
  const pointers = [...recovery.omittedUserMessages, ...recovery.omittedAssistantEntries].map(
    ({ frameIndex }) => frameIndex,
  );
  const last = lifecycleEvents.at(-1);
  return [
    [
      'raw range (zero-based JSONL frame indices)',
      newFrames > 0
        ? `frames ${fromIndex}–${toIndex} of ${totalFrames}`
        : `no new frames at offset ${nextIndex} of ${totalFrames}`,
    ],
    ['raw frames consumed', String(newFrames)],
    ['rendered messages', renderedLine(accounting.rendered, 'frames', 0)],
    ...Object.entries(status),
    ['projection', projection],
    ['continuity', continuity],
    [
      'buffered',
      buffered.reason && `${plural(buffered.count, 'frame')} from ${buffered.fromIndex} (${buffered.reason})`,
    ],
    ['blocking frame', blockingFrame && `${blockingFrame.frameIndex} (${blockingFrame.parseState})`],
    ['lifecycle event', last && `${last.lifecycle} at frame ${last.terminalFrameIndex}`],
    ['recovery pointers', pointers.length > 0 && `frames ${lastFew(pointers.sort((a, b) => a - b))}`],
  ];
}

function renderedLine({ count, fromIndex, toIndex }: Rendered, unit: string, askUser: number): string {
  return count === 0 ? '0' : `${count} (${askUser > 0 ? `${askUser} ask-user, ` : ''}${unit} ${fromIndex}–${toIndex})`;
}

function lastFew(indexes: number[]): string {
  return (indexes.length > LISTED_INDEXES ? '..., ' : '') + indexes.slice(-LISTED_INDEXES).join(', ');
}
