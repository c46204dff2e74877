// Recognises, without parsing them, the records that hold no dialogue. Anything unusual is left to the parser.
import { parseObject, type JsonObject } from '../../io/bytes/json.ts';
import { latin1Of, viewOf, type Line } from '../../io/bytes/lines.ts';
import { Literal, quoteAfter } from '../../io/bytes/literal.ts';
import { Prefixes } from '../../io/bytes/prefixes.ts';
import { startsWord } from '../decoding/deferred-reply.ts';

/** Records outside the conversation's tree. */
export const BOOKKEEPING = new Set(
  `agent-color agent-name agent-setting ai-title api-request api-request-blob api-request-route api-request-shape
   atis-latch attribution-snapshot bridge-session call-started content-replacement continued-in cost-state custom-title declined-call
   file-history-delta file-history-snapshot fork-context-ref frame-link last-prompt mode permission-mode pr-link relocated
   speculation-accept summary tag task-summary tools-used worktree-state`.split(/\s+/),
);

export const OPENING = new RegExp(
  `\\{"(?:parentUuid":|type":"(?:user|assistant|system|queue-operation|${[...BOOKKEEPING].join('|')})")`,
);

type TreeKind = 'attachment' | 'progress' | 'turn-end' | 'thinking' | 'reply' | 'call' | 'result';

export interface Outline {
  kind: TreeKind | 'bookkeeping';
  /** Hashes of `uuid` and `parentUuid`. */
  id: number;
  parentId: number;
  isSidechain: boolean;
  /** For a plain reply: its line, and whether it ends the turn. */
  reply: { line: string; isFinal: boolean } | undefined;
}

const BOOKKEEPING_OUTLINE: Outline = { kind: 'bookkeeping', id: 0, parentId: 0, isSidechain: false, reply: undefined };
const BOOKKEEPING_HEAD = /^\{"type":"([\w-]+)"/;
const OTHER_RECORD = /\}\{"|queue-|"parentUuid":/;

const QUOTE = 34;
/** The client's own "(no content)" starts with it. */
const OPENING_BRACKET = 40;
const CLOSING_BRACE = 125;
const PARENT_AT = '{"parentUuid":"'.length;

const links = new Prefixes([
  ['main', '{"parentUuid":"*","isSidechain":false,'],
  ['side', '{"parentUuid":"*","isSidechain":true,"agentId":"*",'],
  ['side', '{"parentUuid":"*","isSidechain":true,"promptId":"*","agentId":"*",'],
]);

/** Older versions write here what newer ones end a record with. */
const olderHead = new Prefixes([[true, '"userType":"*","cwd":"*","sessionId":"*","version":"*","gitBranch":"*",']]);
const slug = new Prefixes([[true, '"slug":"*",']]);

const PROGRESS = '"type":"progress","data":{"type":"';
const RESULT = '"type":"user","message":{"role":"user","content":[{';
const REPLY = '"message":{"model":"*","id":"*","type":"message","role":"assistant","content":[{"type":"';
const kinds = new Prefixes<TreeKind>([
  ['attachment', '"attachment":{"type":"'],
  ['progress', `${PROGRESS}bash_progress"`],
  ['progress', `${PROGRESS}hook_progress","hookEvent":"PreToolUse"`],
  ['progress', `${PROGRESS}hook_progress","hookEvent":"PostToolUse"`],
  ['turn-end', '"type":"system","subtype":"turn_duration",'],
  ['thinking', `${REPLY}thinking"`],
  ['reply', `${REPLY}text","text":"`],
  ['call', `${REPLY}tool_use","id":"*","name":"`],
  ...['', '"promptId":"*",'].flatMap((prompt): [TreeKind, string][] => [
    ['result', `${prompt}${RESULT}"tool_use_id":"*","type":"tool_result","content"`],
    ['result', `${prompt}${RESULT}"type":"tool_result","tool_use_id":"*","content"`],
  ]),
]);

const literal = (text: string) => new Literal(text);
const HOLDS_DIALOGUE = { attachment: literal('queued_command"'), call: literal('AskUserQuestion"') };
const PLAN_TOOL = literal('ExitPlanMode"');
const BEFORE_ID = {
  attachment: literal('"type":"attachment","uuid":"'),
  thinking: literal('"type":"assistant","uuid":"'),
  reply: literal('"type":"assistant","uuid":"'),
  call: literal('"type":"assistant","uuid":"'),
  'turn-end': literal(',"uuid":"'),
  progress: literal(',"uuid":"'),
  result: literal(']},"uuid":"'),
};
/** The keys that a tree record ends with. With another record fused after it, the line ends differently. */
const LAST_KEYS = ['"gitBranch":"', '"slug":"', '"messageUuid":"'].map(literal);
const ID_KEY = literal('"uuid":"');
const OLDER_LAST_KEYS = [ID_KEY, literal('"sourceToolAssistantUUID":"')];
const TYPE_FIRST = literal('{"type":"');
const FAILED = literal('true}');
const PARENT_KEY = literal('"parent');

// Each starts with its rarest byte.
const ANY_ID_KEY = literal('Uuid":');
const NEXT_BLOCK = literal('},{"');

const [OUTPUT_COPY, AFTER_OUTPUT_COPY] = [literal('UseResult":{"stdout":"'), literal('stderr":"')];
const KEY_START = literal('","');

/** A command's result holds its output twice, and only the first is read. */
export function withoutOutputCopy({ kind }: Outline, line: Line): JsonObject | undefined {
  const from = kind === 'result' ? OUTPUT_COPY.indexIn(line, line.start) : -1;
  const to = from < 0 ? -1 : AFTER_OUTPUT_COPY.lastIndexIn(line, from + OUTPUT_COPY.length);
  const { bytes, start, end } = line;
  if (to < 0 || !KEY_START.isAt(line, to - KEY_START.length)) return undefined;
  return parseObject(
    `${bytes.toString(undefined, start, from + OUTPUT_COPY.length)}","${bytes.toString(undefined, to, end)}`,
  );
}

export function outline(line: Line): Outline | undefined {
  const { bytes, start } = line;
  const link = links.match(line, start);
  if (!link) return TYPE_FIRST.isAt(line, start) && isBookkeeping(latin1Of(line)) ? BOOKKEEPING_OUTLINE : undefined;
  const isOlder = olderHead.match(line, links.end);
  const kind = kinds.match(line, isOlder ? (slug.match(line, olderHead.end) ? slug.end : olderHead.end) : links.end);
  const from = kinds.end;
  if (
    !kind ||
    !(isOlder ? endsLikeOlderRecord(line) : endsWithKey(line, LAST_KEYS)) ||
    holdsTreeRecord(line, start + PARENT_AT)
  )
    return undefined;
  if ((kind === 'attachment' || kind === 'call') && HOLDS_DIALOGUE[kind].isAt(line, from)) return undefined;
  if (kind === 'call' && PLAN_TOOL.isAt(line, from)) return undefined;

  const key = BEFORE_ID[kind];
  const at = kind === 'result' ? key.indexIn(line, from) : lastIdKey(line, key, from);
  if (at < 0) return undefined;
  // A failed result, or a second block, may hold words that the person typed or the model said.
  if (kind === 'result' && FAILED.isAt(line, at - FAILED.length)) return undefined;
  const hasBlocks = kind !== 'attachment' && kind !== 'progress' && kind !== 'turn-end';
  if (hasBlocks && NEXT_BLOCK.indexIn(line, from, at) >= 0) return undefined;
  const reply =
    kind === 'reply' && startsWord(bytes[from]) && bytes[from] !== OPENING_BRACKET
      ? plainReply(latin1Of(line))
      : undefined;
  if (kind === 'reply' && !reply) return undefined;
  const idAt = at + key.length;
  const parentAt = start + PARENT_AT;
  return {
    kind,
    id: hashOf(line.view, idAt, quoteAfter(line, idAt)),
    parentId: hashOf(line.view, parentAt, quoteAfter(line, parentAt)),
    isSidechain: link === 'side',
    reply,
  };
}

const LETTER_Z = 90;
const ID_TO_Z = '00000000-0000-0000-0000-000000000000","timestamp":"0000-00-00T00:00:00.000'.length;

/** The timestamp usually follows the id, and its last letter is much quicker to find. */
function lastIdKey(line: Line, key: Literal, from: number): number {
  const guess = line.bytes.lastIndexOf(LETTER_Z, line.end) - ID_TO_Z - key.length;
  return guess >= from && key.isAt(line, guess) ? guess : key.lastIndexIn(line, from);
}

const CALL_ID_KEY = literal('_use_id":"');

export function callIdOf(result: Line): string | undefined {
  return CALL_ID_KEY.stringAfter(result, result.start, 400);
}

const STOP_FOR_TOOL = literal('}],"stop_reason":"tool_use"');

export function stopsForTool(line: Line): boolean {
  return STOP_FOR_TOOL.indexIn(line, line.start) >= 0;
}

function plainReply(line: string): Outline['reply'] {
  if (line.includes('<synthetic>') || line.includes('ApiErr') || line.includes('\0')) return undefined;
  if (line.includes('}],"stop_reason":"tool_use"')) return { line, isFinal: false };
  return line.includes('}],"stop_reason":"end_turn"') ? { line, isFinal: true } : undefined;
}

const scratch = Buffer.alloc(256);
const scratchView = viewOf(scratch);

/** Ids are kept as numbers: tens of thousands of live strings would make the garbage collector the main cost. */
export function hashOfId(id: string): number {
  return hashOf(scratchView, 0, scratch.write(id));
}

function hashOf(view: DataView, from: number, to: number): number {
  let low = 0;
  let high = 0;
  for (let at = from; at < to; at += at + 4 <= to ? 4 : 1) {
    const part = at + 4 <= to ? view.getInt32(at, true) : view.getUint8(at);
    low = Math.imul(low ^ part, 0x01000193) ^ (low >>> 15);
    high = Math.imul(high + part, 0x5bd1e995) ^ (high >>> 13);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** A timestamp ends other records too, but not straight after a `uuid`. */
function endsLikeOlderRecord(line: Line): boolean {
  const idKeyAt = line.end - 'Z"}'.length - ID_TO_Z - ID_KEY.length;
  return (
    (line.bytes[line.end - 1] === CLOSING_BRACE && ID_KEY.isAt(line, idKeyAt)) || endsWithKey(line, OLDER_LAST_KEYS)
  );
}

function endsWithKey(line: Line, keys: Literal[]): boolean {
  const { bytes, end } = line;
  const closingQuote = end - (bytes[end - 2] === CLOSING_BRACE ? 3 : 2);
  if (bytes[end - 1] !== CLOSING_BRACE || bytes[closingQuote] !== QUOTE) return false;
  let value = closingQuote;
  while (value > 0 && bytes[value - 1] !== QUOTE) value -= 1;
  for (const key of keys) if (key.isAt(line, value - key.length)) return true;
  return false;
}

export function isBookkeeping(line: string): boolean {
  return BOOKKEEPING.has(BOOKKEEPING_HEAD.exec(line)?.[1] ?? '') && line.endsWith('}') && !OTHER_RECORD.test(line);
}

export function holdsTreeRecord(line: Line, from: number): boolean {
  for (let at = ANY_ID_KEY.indexIn(line, from); at >= 0; at = ANY_ID_KEY.indexIn(line, at + 1)) {
    if (PARENT_KEY.isAt(line, at - PARENT_KEY.length)) return true;
  }
  return false;
}
