import { join } from 'node:path';
import { readObject } from '../../io/files.ts';
import { asString, parseJson } from '../../io/json.ts';
import { readRange, withSource } from '../../io/source.ts';
import type { Details, Session } from '../runtime.ts';

/** The client appends the titles again and again, so they are never far from the end. */
const TAIL_BYTES = 96 << 10;

export function details({ path, subagent }: Session): Details {
  const stem = path.replace(/\.jsonl$/, '');
  const tail = withSource(path, (source) => readRange(source, Math.max(0, source.size - TAIL_BYTES), source.size));
  const title = subagent
    ? asString(readObject(`${stem}.meta.json`)?.description)
    : (lastValue(tail, '"custom-title","customTitle":') ??
      asString(readObject(join(stem, 'custom-title.json'))?.customTitle) ??
      lastValue(tail, '"ai-title","aiTitle":'));
  return { title, branch: lastValue(tail, '"gitBranch":') };
}

function lastValue(bytes: Buffer, key: string): string | undefined {
  const at = bytes.lastIndexOf(key);
  const quoted =
    at < 0
      ? undefined
      : /^"(?:[^"\\]|\\.)*"/.exec(bytes.toString('utf8', at + key.length, at + key.length + 2000))?.[0];
  return quoted && asString(parseJson(quoted));
}
