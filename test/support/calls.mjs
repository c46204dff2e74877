// Single model calls with the counts that a test chooses.
import { randomUUID } from 'node:crypto';

/** By default it costs $3: a million input tokens of a model with no rate for long prompts. */
export function claudeCall(
  peer,
  { at, model = 'claude-sonnet-4-6', id = randomUUID(), stop = 'end_turn', ...counts } = {},
) {
  const usage = {
    input_tokens: 1e6,
    output_tokens: 0,
    cache_read_input_tokens: 0,
    cache_creation_input_tokens: 0,
    ...counts,
  };
  const message = {
    model,
    id,
    role: 'assistant',
    content: [{ type: 'text', text: 'Done.' }],
    stop_reason: stop,
    usage,
  };
  return peer.record({ type: 'assistant', message, requestId: `req ${id}` }, at && { timestamp: at });
}

export function codexCount(peer, total, rateLimits) {
  const last = { input_tokens: 100_000, output_tokens: 0 };
  const info = { total_token_usage: { total_tokens: total }, last_token_usage: last };
  return peer.event('token_count', { info, rate_limits: rateLimits });
}
