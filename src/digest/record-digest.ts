// Schema 1: transcripts that are only appended to, indexed by record.
import { RECORD_INDEX as indexBase } from '../runtimes/runtime.ts';
import type { Item } from './conversation.ts';
import { countBetween, type Reading, type Selection } from './selection.ts';
import { engagementOf } from './tally.ts';
import type { DigestBase, Entry, RecordDigest, Rendered } from './types.ts';

export const MAX_POINTERS = 20;

export function recordDigest(base: DigestBase, reading: Reading, selection: Selection): RecordDigest {
  const { from: fromIndex, next: nextIndex, shown, omitted, autoLarge = null } = selection;
  const totalRecords = reading.result.nextIndex;
  const count = nextIndex - fromIndex;
  const toIndex = count > 0 ? nextIndex - 1 : nextIndex;
  const entries = shown.map((draft) => draft.toEntry());
  const rendered = renderedOf(entries);
  const omittedUserMessages = omitted
    .filter(({ fields }) => fields.role === 'user' && fields.kind !== 'tool_result')
    .slice(-MAX_POINTERS)
    .map(({ index }) => ({ transcriptPath: base.transcriptPath, indexBase, recordIndex: index }) as const);
  return {
    schemaVersion: 1,
    ...base,
    engagement: engagementOf(reading.tally, totalRecords),
    range: {
      indexBase,
      fromIndex,
      toIndex,
      nextIndex,
      totalRecords,
      renderedFromIndex: rendered.fromIndex,
      renderedToIndex: rendered.toIndex,
      newRecords: count,
    },
    accounting: {
      indexBase,
      raw: { fromIndex, toIndex, count, nextIndex, totalRecords },
      rendered: { ...rendered, askUserEntries: entries.filter(({ kind }) => kind === 'ask_user').length },
      filtered: filteredOf(base, reading, selection),
      recovery: { omittedUserMessages },
      autoLargeDigest: autoLarge,
    },
    entries,
  };
}

export function renderedOf(entries: Entry[]): Rendered {
  const indexes = entries.map(({ recordIndex }) => recordIndex).sort((a, b) => a - b);
  return { count: entries.length, fromIndex: indexes[0] ?? null, toIndex: indexes.at(-1) ?? null };
}

function filteredOf(
  { filters }: DigestBase,
  { conversation }: Reading,
  selection: Selection,
): RecordDigest['accounting']['filtered'] {
  const { items, from, next, omitted, shown } = selection;
  const isLive = conversation.liveAsOf();
  const [calls, results] = [conversation.hiddenCalls.filter(isLive), conversation.hiddenResults.filter(isLive)];
  const by = (author: string) => items.filter(({ event }) => event.kind === 'message' && event.author === author);
  const indexesOf = (some: Item[]) => some.map(({ event }) => event.index);
  const commands = by('command').filter(({ event }) => !('typed' in event && event.typed));
  const yielding = items.filter(
    ({ event, isReplaced }) => !isReplaced && !(event.kind === 'message' && event.author === 'injected'),
  );

  const yields = new Uint8Array(next - from);
  for (const indexes of [calls, results, indexesOf(yielding)]) for (const index of indexes) yields[index - from] = 1;
  return {
    toolCalls: countBetween(calls, selection),
    toolResults: countBetween(results, selection),
    commandMessages: filters.includeCommandMessages ? 0 : commands.length,
    bootstrapRecords: new Set(indexesOf(by('bootstrap'))).size,
    bootstrapMessages: by('bootstrap').length,
    metadataRecords: yields.length - yields.reduce((sum, one) => sum + one, 0),
    tailSliceEntries: omitted.length - shown.filter(({ fields }) => fields.truncated).length,
  };
}
