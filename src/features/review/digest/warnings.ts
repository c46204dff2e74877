import { KEPT_STRING_BYTES, MAX_LINE_BYTES, MAX_VALUES } from '../../../io/long-lines.ts';
import { MALFORMED_TEXT } from '../../../runtimes/events.ts';
import { plural } from '../../../text/words.ts';
import { MAX_CHARS } from './page.ts';
import type { Reading, Selection } from './selection.ts';
import type { View } from './view.ts';

const RESTARTS = 'so this digest starts again from the beginning and may repeat messages.';

/** What the reader must know before trusting the entries. */
export function warningsOf(reading: Reading, selection: Selection, view: View): string[] {
  const { continuity } = reading.result;
  const { withdrawn, autoLarge, from } = selection;
  return [
    continuity === 'shrank' && `The transcript shrank since it was last read, ${RESTARTS}`,
    continuity === 'changed' && `The transcript was rewritten since it was last read, ${RESTARTS}`,
    continuity === 'rewriting' && 'The transcript is cut off in mid-write. The position is kept: try again shortly.',
    continuity === 'withdrawn' &&
      `History was withdrawn: the session was rewound, and what you read from record ${from} on no longer applies.`,
    withdrawn[0] &&
      `History was withdrawn: the session was rewound, taking back ${plural(withdrawn.length, 'entry', 'entries')} that you had read (records ${withdrawn[0].index}–${withdrawn.at(-1)?.index}).`,
    ...damageWarnings(reading, selection),
    selection.shown.some(({ text }) => text === MALFORMED_TEXT) &&
      'Skipped the text of a message that is malformed in the transcript.',
    formatWarning(reading, selection),
    autoLarge && `Large digest fallback: over ${MAX_CHARS} characters, so only the latest entries are shown.`,
    view.includeToolResults &&
      !view.includeTools &&
      'Tool results are shown without their calls. Use --debug for both.',
  ].filter((warning) => typeof warning === 'string');
}

/** True for the warnings that session-observer 1.x printed on stderr, where scripts may still look for them. */
export function isDamageWarning(warning: string): boolean {
  return warning.startsWith('Skipped ') || warning.includes(' corrupt');
}

function damageWarnings({ conversation }: Reading, { from, next }: Selection): string[] {
  const damage = conversation.damage.filter(({ index }) => index >= from && index <= next);
  const places = (reason: string) => damage.flatMap((each) => (each.reason === reason ? each.index : []));
  const near = (indexes: number[]) =>
    `near record ${[...new Set(indexes)].slice(0, 5).join(', ')}${indexes.length > 5 ? ', ...' : ''}`;
  const [malformed, oversize, shortened] = [places('malformed'), places('oversize'), places('shortened')];
  return [
    malformed.length > 0 &&
      `Skipped malformed text on ${plural(malformed.length, 'line')} of the transcript, ${near(malformed)}.`,
    oversize.length > 0 &&
      `Skipped ${plural(oversize.length, 'line')} over the limit of ${MAX_LINE_BYTES >> 20} MiB or ${MAX_VALUES} values, ${near(oversize)}.`,
    shortened.length > 0 &&
      `Skipped all but the first ${KEPT_STRING_BYTES >> 10} KiB of each text on ${plural(shortened.length, 'line')} over the limit of ${MAX_LINE_BYTES >> 20} MiB, ${near(shortened)}.`,
    places('torn-frame').length > 0 &&
      'Skipped a zstd frame that is cut off or damaged. If it is still being written, it comes with a later read.',
    places('missing-history').length > 0 &&
      'This session continues an earlier transcript that is missing or unreadable, so its start is not shown.',
  ].filter((warning) => typeof warning === 'string');
}

function formatWarning({ conversation }: Reading, { from, next }: Selection): string | undefined {
  const unknown = conversation.unknown.filter(({ index }) => index >= from && index < next);
  // One new kind of bookkeeping can be most of a small catch-up.
  if (unknown.length * 2 <= next - from || (from > 0 && unknown.length < Math.min(3, next - from))) return undefined;
  const types = [...new Set(unknown.map(({ type }) => type.slice(0, 40)))].slice(0, 5).join(', ');
  return `${unknown.length} of ${next - from} records are of unknown types (${types}). The transcript format may have changed, and messages may be missing.`;
}
