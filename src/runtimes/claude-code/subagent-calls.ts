// Until 2.1.83, each step of a subagent was also written into its parent's file, as a progress record.
import { asObject, asObjects, asString, asText, type JsonObject } from '../../io/bytes/json.ts';
import { EventWriter } from '../decoding/event-writer.ts';
import type { DoubtedExits } from './endings.ts';
import { toolResult, toolUse } from './tools.ts';
import { emitUsage } from './usage.ts';

export function emitSubagentCalls(
  out: EventWriter,
  progress: JsonObject,
  record: JsonObject,
  doubted: DoubtedExits,
): void {
  const inner = asObject(progress.message);
  const subagent = nameSubagent(progress);
  if (out.wants.usage) emitSubagentUsage(out, record);
  if (!out.wants.nestedCalls) return;
  const cwd = asString(record.cwd);
  for (const block of asObjects(asObject(inner.message).content)) {
    const name = asString(block.name) ?? 'tool';
    const callId = asText(block.id ?? block.tool_use_id);
    if (block.type === 'tool_use') {
      doubted.note(callId, block.input);
      out.nestedCall(callId, name, block.input, toolUse(name, block.input, cwd), subagent);
    } else if (block.type === 'tool_result')
      out.nestedResult(callId, doubted.settle(callId, inner, toolResult(block, inner, out.wants)));
  }
}

export function emitSubagentUsage(out: EventWriter, record: JsonObject): void {
  const progress = asObject(record.data);
  if (progress.type === 'agent_progress' && record.forkedFrom === undefined)
    emitUsage(out, asObject(progress.message), undefined, nameSubagent(progress));
}

/** Its own file has this name. */
export function nameSubagent({ agentId }: JsonObject): string {
  return `agent-${asText(agentId)}`;
}
