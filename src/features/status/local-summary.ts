import type { FileUse } from '../../runtimes/events.ts';
import { cutEnd } from '../../text/cut.ts';
import { plural } from '../../text/words.ts';
import type { Status } from './status.ts';

interface SummaryFacts {
  name: string;
  status: Status;
  waitingFor: string | null;
  detail: string;
  task: string | null;
  lastAssistantMessage: string | null;
  files: FileUse[];
}

const STATES = { waiting: 'is waiting for you', busy: 'is working', idle: 'is idle', ended: 'has ended' };

/** Up to four sentences, made of nothing but the facts. */
export function localSummary({
  name,
  status,
  waitingFor,
  detail,
  task,
  lastAssistantMessage,
  files,
}: SummaryFacts): string {
  const quote = (text: string) => `"${cutEnd(text.replace(/\s+/g, ' '), 240)}"`;
  const changed = files.filter(({ action }) => action !== 'read').map(({ path }) => path.replace(/^.*[\\/]/, ''));
  const addsDetail = detail && detail !== task && !quote(lastAssistantMessage ?? '').includes(detail.slice(0, 200));
  return [
    `${name} ${STATES[status]}${waitingFor ? ` (${waitingFor})` : ''}${addsDetail ? `: ${quote(detail)}` : ''}.`,
    task && `It was asked: ${quote(task)}`,
    changed.length > 0 &&
      `It changed ${plural(changed.length, 'file')}: ${changed.slice(0, 5).join(', ')}${changed.length > 5 ? ' and others' : ''}.`,
    lastAssistantMessage && `It last said: ${quote(lastAssistantMessage)}`,
  ]
    .filter(Boolean)
    .join(' ');
}
