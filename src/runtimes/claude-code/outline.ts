// Recognises, without parsing them, the records that hold no dialogue. Anything unusual is left to the parser.
import type { Line } from '../../io/lines.ts';
import { holdsAt, Prefixes, stringAfter } from '../../io/prefixes.ts';
import { startsWord } from '../shared/deferred-reply.ts';

/** Records outside the conversation's tree. */
export const BOOKKEEPING = new Set(
  `agent-color agent-name agent-setting ai-title api-request api-request-blob api-request-route api-request-shape
   atis-latch call-started cost-state custom-title declined-call file-history-delta file-history-snapshot last-prompt
   mode permission-mode pr-link relocated summary tag tools-used worktree-state`.split(/\s+/),
);

export const OPENING = new RegExp(
  `\\{"(?:parentUuid":|type":"(?:user|assistant|system|queue-operation|${[...BOOKKEEPING].join('|')})")`,
);

type TreeKind = 'attachment' | 'turn-end' | 'thinking' | 'reply' | 'call' | 'result';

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

const QUOTE = 34;
const CLOSING_BRACE = 125;
const PARENT_AT = '{"parentUuid":"'.length;

const links = new Prefixes([
  ['main', '{"parentUuid":"*","isSidechain":false,'],
  ['side', '{"parentUuid":"*","isSidechain":true,"agentId":"*",'],
  ['side', '{"parentUuid":"*","isSidechain":true,"promptId":"*","agentId":"*",'],
]);

const RESULT = '"type":"user","message":{"role":"user","content":[{';
const REPLY = '"message":{"model":"*","id":"*","type":"message","role":"assistant","content":[{"type":"';
const kinds = new Prefixes<TreeKind>([
  ['attachment', '"attachment":{"type":"'],
  ['turn-end', '"type":"system","subtype":"turn_duration",'],
  ['thinking', `${REPLY}thinking"`],
  ['reply', `${REPLY}text","text":"`],
  ['call', `${REPLY}tool_use","id":"*","name":"`],
  ...['', '"promptId":"*",'].flatMap((prompt): [TreeKind, string][] => [
    ['result', `${prompt}${RESULT}"tool_use_id":"*","type":"tool_result","content"`],
    ['result', `${prompt}${RESULT}"type":"tool_result","tool_use_id":"*","content"`],
  ]),
]);

const bytesOf = (text: string) => Buffer.from(text);
const HOLDS_DIALOGUE = { attachment: bytesOf('queued_command"'), call: bytesOf('AskUserQuestion"') };
const BEFORE_ID = {
  attachment: bytesOf('"type":"attachment","uuid":"'),
  thinking: bytesOf('"type":"assistant","uuid":"'),
  reply: bytesOf('"type":"assistant","uuid":"'),
  call: bytesOf('"type":"assistant","uuid":"'),
  'turn-end': bytesOf(',"uuid":"'),
  result: bytesOf(']},"uuid":"'),
};
/** The keys that a tree record ends with. With another record fused after it, the line ends differently. */
const LAST_KEYS = ['"gitBranch":"', '"slug":"', '"messageUuid":"'].map(bytesOf);
const FAILED = bytesOf('true}');
const PARENT_KEY = bytesOf('"parent');

// Each is short and starts with a rare byte, which makes the search several times faster.
const ANY_ID_KEY = bytesOf('Uuid":');
const NEXT_BLOCK = bytesOf('},{"');
const END_OF_CONTENT = bytesOf(']},"uu');

export function outline(line: Line): Outline | undefined {
  const { bytes, start, end } = line;
  const link = links.match(line, start);
  if (!link) return isBookkeeping(bytes.subarray(start, end)) ? BOOKKEEPING_OUTLINE : undefined;
  const kind = kinds.match(line, links.end);
  const from = kinds.end;
  if (!kind || !endsLikeTreeRecord(bytes, end) || holdsTreeRecord(bytes, start + PARENT_AT, end)) return undefined;
  if ((kind === 'attachment' || kind === 'call') && holdsAt(bytes, from, HOLDS_DIALOGUE[kind])) return undefined;

  const key = BEFORE_ID[kind];
  const at = kind === 'result' ? bytes.indexOf(END_OF_CONTENT, from) : bytes.lastIndexOf(key, end - key.length);
  if (at < from || at > end || !holdsAt(bytes, at, key)) return undefined;
  // A failed result, or a second block, may hold words that the person typed or the model said.
  if (kind === 'result' && holdsAt(bytes, at - FAILED.length, FAILED)) return undefined;
  if (kind !== 'attachment' && kind !== 'turn-end' && bytes.subarray(from, at).includes(NEXT_BLOCK)) return undefined;
  const reply =
    kind === 'reply' && startsWord(bytes[from]) ? plainReply(bytes.toString('latin1', start, end)) : undefined;
  if (kind === 'reply' && !reply) return undefined;
  return {
    kind,
    id: hashAt(bytes, at + key.length),
    parentId: hashAt(bytes, start + PARENT_AT),
    isSidechain: link === 'side',
    reply,
  };
}

const CALL_ID_KEY = bytesOf('_use_id":"');

export function callIdOf(result: Line): string | undefined {
  return stringAfter(result, CALL_ID_KEY, 400);
}

const STOP_FOR_TOOL = bytesOf('}],"stop_reason":"tool_use"');

export function stopsForTool({ bytes, start, end }: Line): boolean {
  return bytes.subarray(start, end).lastIndexOf(STOP_FOR_TOOL) >= 0;
}

function plainReply(line: string): Outline['reply'] {
  if (line.includes('<synthetic>') || line.includes('ApiErr') || line.includes('\0')) return undefined;
  if (line.includes('}],"stop_reason":"tool_use"')) return { line, isFinal: false };
  return line.includes('}],"stop_reason":"end_turn"') ? { line, isFinal: true } : undefined;
}

const scratch = Buffer.alloc(256);

/** Ids are kept as numbers: tens of thousands of live strings would make the garbage collector the main cost. */
export function hashOfId(id: string): number {
  scratch[scratch.write(id, 0, scratch.length - 1)] = QUOTE;
  return hashAt(scratch, 0);
}

function hashAt(bytes: Buffer, from: number): number {
  let low = 0;
  let high = 0;
  for (let at = from; at < bytes.length; at++) {
    const byte = bytes[at] ?? QUOTE;
    if (byte === QUOTE) break;
    low = Math.imul(low ^ byte, 0x01000193);
    high = Math.imul(high + byte, 0x5bd1e995) ^ (high >>> 15);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

function endsLikeTreeRecord(bytes: Buffer, end: number): boolean {
  const closingQuote = end - (bytes[end - 2] === CLOSING_BRACE ? 3 : 2);
  if (bytes[end - 1] !== CLOSING_BRACE || bytes[closingQuote] !== QUOTE) return false;
  let value = closingQuote;
  while (value > 0 && bytes[value - 1] !== QUOTE) value -= 1;
  for (const key of LAST_KEYS) if (holdsAt(bytes, value - key.length, key)) return true;
  return false;
}

function isBookkeeping(line: Buffer): boolean {
  if (!BOOKKEEPING.has(BOOKKEEPING_HEAD.exec(line.toString('latin1', 0, 48))?.[1] ?? '')) return false;
  return (
    line.at(-1) === CLOSING_BRACE &&
    !line.includes('}{"') &&
    !line.includes('queue-') &&
    !holdsTreeRecord(line, 0, line.length)
  );
}

function holdsTreeRecord(bytes: Buffer, from: number, end: number): boolean {
  for (let at = bytes.indexOf(ANY_ID_KEY, from); at >= 0 && at < end; at = bytes.indexOf(ANY_ID_KEY, at + 1)) {
    if (holdsAt(bytes, at - PARENT_KEY.length, PARENT_KEY)) return true;
  }
  return false;
}
