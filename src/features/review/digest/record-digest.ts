// Schema 1: transcripts that are only appended to, indexed by record.
import { MESSAGE_INDEX, RECORD_INDEX } from '../../../runtimes/runtime.ts';
import { engagementOf } from '../../../sessions/engagement.ts';
import { lastWhere, renderedOf } from './accounting.ts';
import type { Reading, Selection } from './selection.ts';
import type { DigestBase, RecordDigest } from './types.ts';

export function recordDigest(base: DigestBase, reading: Reading, selection: Selection): RecordDigest {
  const { from: fromIndex, next: nextIndex, shown, omitted, autoLarge = null } = selection;
  const indexBase = reading.session.runtime.indexBase === MESSAGE_INDEX ? MESSAGE_INDEX : RECORD_INDEX;
  const totalRecords = reading.result.nextIndex;
  const count = nextIndex - fromIndex;
  const toIndex = count > 0 ? nextIndex - 1 : nextIndex;
  const entries = shown.map((draft) => draft.toEntry());
  const rendered = renderedOf(entries);
  const omittedUserMessages = lastWhere(
    omitted,
    ({ fields }) => fields.role === 'user' && fields.kind !== 'tool_result',
  ).map(({ index }) => ({ transcriptPath: base.transcriptPath, indexBase, recordIndex: index }) as const);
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

function filteredOf(
  { filters }: DigestBase,
  { conversation, history }: Reading,
  selection: Selection,
): RecordDigest['accounting']['filtered'] {
  const { items, from, next, omitted, shown } = selection;
  const yields = new Uint8Array(next - from);
  let metadataRecords = yields.length;
  const hasRewinds = history.rewoundAt !== undefined;
  // Marks the records that give an entry under some filter, and counts those in the range.
  const count = (indexes: number[]) => {
    let counted = 0;
    // An iterator would take twice as long, since this runs before V8 has optimised it.
    for (let at = 0; at < indexes.length; at++) {
      const index = indexes[at] ?? -1;
      if (index < from || index >= next || (hasRewinds && !history.isLive(index))) continue;
      if (!yields[index - from]) metadataRecords -= 1;
      yields[index - from] = 1;
      counted += 1;
    }
    return counted;
  };
  const [commands, bootstrap, others]: [number[], number[], number[]] = [[], [], []];
  for (const { event, replacedAt = Infinity } of items) {
    const author = event.kind === 'message' && event.typed === undefined ? event.author : undefined;
    if (replacedAt < next || author === 'injected') continue;
    if (author === 'command') commands.push(event.index);
    else if (author === 'bootstrap') bootstrap.push(event.index);
    else others.push(event.index);
  }
  count([...others, ...commands]);
  return {
    toolCalls: count(conversation.hiddenCalls),
    toolResults: count(conversation.hiddenResults),
    commandMessages: filters.includeCommandMessages ? 0 : commands.length,
    bootstrapRecords: new Set(bootstrap).size,
    bootstrapMessages: count(bootstrap),
    metadataRecords,
    tailSliceEntries: omitted.length - shown.filter(({ isCut }) => isCut).length,
  };
}
