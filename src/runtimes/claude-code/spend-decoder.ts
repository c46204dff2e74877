// Decodes only what was paid for. Rewound turns were paid for too, so it does not follow the tree.
import type { ModelRecord } from './model-record.ts';
import { asObject, asObjects, asString, asText, type JsonObject } from '../../io/bytes/json.ts';
import { numberHash } from '../../io/bytes/hash.ts';
import { blocksOf } from '../decoding/content.ts';
import { EventWriter } from '../decoding/event-writer.ts';
import type { Decoder } from '../readers/log.ts';
import type { ReadRequest, Session } from '../runtime.ts';
import { CallIds, type CallIdsState } from './call-ids.ts';
import { BOOKKEEPING } from './outline.ts';
import { authoredTextOf, isPrompt } from './speaker.ts';
import type { SpendOutline } from './spend-outline.ts';
import { emitSubagentUsage } from './subagent-calls.ts';
import { isDelegation, toolUse } from './tools.ts';
import { startsTurn } from './tree.ts';
import { emitBills, emitUsage, isFromClient } from './usage.ts';

const OTHER_TYPES = new Set([...BOOKKEEPING, 'system', 'queue-operation']);

export interface SpendState {
  callIds: CallIdsState;
  seen: number[];
}

export class SpendDecoder implements Decoder<SpendState, SpendOutline> {
  private readonly out: EventWriter;
  private readonly callIds: CallIds;
  private readonly inSubagent: boolean;
  /** Hashes of the parsed records' ids. A resume can write records again, and a relay's calls have no ids to show it. */
  private readonly seen: Set<number>;
  private last: ModelRecord | undefined;

  constructor(session: Session, request: ReadRequest, saved: SpendState | undefined) {
    this.out = new EventWriter(request, undefined);
    this.callIds = new CallIds(saved?.callIds);
    this.inSubagent = session.subagent;
    this.seen = new Set(saved?.seen);
  }

  save(): SpendState {
    return { callIds: this.callIds.state, seen: [...this.seen] };
  }

  needs(outline: SpendOutline): boolean {
    return outline === 'other' ? this.callIds.isInUse : outline === 'lead-in' && !this.out.wants.usageOnce;
  }

  skim(outline: SpendOutline, index: number): void {
    if (typeof outline === 'string') return;
    const { reading, usageText, timestamp } = outline;
    if (usageText === this.last?.usageText && reading.callId === this.last.reading.callId) return;
    this.last = outline;
    this.out.index = index;
    this.out.at = timestamp;
    this.out.emit(reading);
  }

  decode(record: JsonObject, index: number): void {
    const { out } = this;
    const { type, uuid } = record;
    if (record.isSidechain === true && !this.inSubagent) return;
    if (typeof uuid === 'string' && this.isRepeat(uuid)) return;
    out.index = index;
    out.at = asString(record.timestamp);
    if (type === 'assistant') this.assistant(record);
    else if (type === 'user') this.user(record);
    else if (type === 'attachment') this.attachment(asObject(record.attachment));
    else if (type === 'progress') emitSubagentUsage(out, record);
    else if (type === 'cost-state') emitBills(out, record);
    else if (!OTHER_TYPES.has(asString(type) ?? '')) out.emit({ kind: 'unknown', type: asString(type) ?? '(none)' });
  }

  private isRepeat(uuid: string): boolean {
    const { size } = this.seen;
    return this.seen.add(numberHash(uuid)).size === size;
  }

  private assistant(record: JsonObject): void {
    if (isFromClient(record)) return;
    emitUsage(this.out, record, this.callIds);
    for (const { type, id, name, input } of asObjects(asObject(record.message).content)) {
      if (type === 'tool_use' && isDelegation(name))
        this.out.call(asText(id), asText(name), input, (tool) => toolUse(tool, input, undefined));
    }
  }

  private user(record: JsonObject): void {
    const blocks = blocksOf(asObject(record.message).content);
    const isImage = blocks.length > 0 && blocks.every(({ type }) => type === 'image');
    const texts = isImage ? ['[Image]'] : listTexts(blocks);
    if (!startsTurn(record)) return this.callIds.note('result');
    for (const text of texts)
      this.callIds.note(isPrompt(authoredTextOf(text, record, this.inSubagent)) ? 'prompt' : 'result');
  }

  private attachment({ type, prompt }: JsonObject): void {
    if (type === 'queued_command' && blocksOf(prompt).some(({ text }) => asString(text)?.trim()))
      this.callIds.note('result');
  }
}

function listTexts(blocks: JsonObject[]): string[] {
  return blocks.flatMap(({ type, text }) => (type === 'text' && typeof text === 'string' && text.trim() ? text : []));
}
