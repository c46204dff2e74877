// Codex writes one or two records of tokens for each call. In their usual layout, the few figures that matter are read without parsing.
import type { JsonObject } from '../../io/bytes/json.ts';
import { latin1Of, type Line } from '../../io/bytes/lines.ts';
import { COUNT, PLAIN } from '../../io/bytes/patterns.ts';
import type { Outline } from './outline.ts';

const ENVELOPE = `^\\{"timestamp":"(${PLAIN})",(?:"ordinal":(${COUNT}),)?"type":"`;
const TOKENS =
  `\\{"input_tokens":(${COUNT}),"cached_input_tokens":(${COUNT}),(?:"cache_write_input_tokens":(${COUNT}),)?` +
  `"output_tokens":(${COUNT}),(?:"reasoning_output_tokens":\\d+,)?"total_tokens":\\d+\\}`;

const TOKEN_COUNT = new RegExp(
  `${ENVELOPE}event_msg","payload":\\{"type":"token_count","info":\\{"total_token_usage":\\{[^}]*"total_tokens":(${COUNT})\\},` +
    `"last_token_usage":${TOKENS},"model_context_window":(${COUNT})\\},"rate_limits":`,
);
const USAGE_RECORD = new RegExp(
  `${ENVELOPE}token_usage_record","payload":\\{(?:"(?:thread|turn|session|root_turn)_id":"[^"]*",)*` +
    `"response_id":"(${PLAIN})",(?:"model":"(${PLAIN})",)?"usage":${TOKENS}(?:,"(?:turn|thread)_token_usage":\\{[^}]*\\})*\\}\\}$`,
);

/** Such a record without its running totals and the plan's limits. */
export function readTokenRecord(kind: Outline, line: Line): JsonObject | undefined {
  if (kind !== 'count' && kind !== 'usage') return undefined;
  const found = (kind === 'count' ? TOKEN_COUNT : USAGE_RECORD).exec(latin1Of(line));
  if (!found) return undefined;
  const [timestamp, ordinal] = [found[1], found[2] && Number(found[2])];
  if (kind === 'usage') {
    const payload = { response_id: found[3], model: found[4], usage: tokensFrom(found, 5) };
    return { timestamp, ordinal, type: 'token_usage_record', payload };
  }
  const info = {
    total_token_usage: { total_tokens: Number(found[3]) },
    last_token_usage: tokensFrom(found, 4),
    model_context_window: Number(found[8]),
  };
  return { timestamp, ordinal, type: 'event_msg', payload: { type: 'token_count', info } };
}

function tokensFrom(found: string[], first: number): JsonObject {
  return {
    input_tokens: Number(found[first]),
    cached_input_tokens: Number(found[first + 1]),
    cache_write_input_tokens: Number(found[first + 2] ?? 0),
    output_tokens: Number(found[first + 3]),
  };
}
