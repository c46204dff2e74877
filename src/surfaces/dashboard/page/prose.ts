// A peer's text, with its code and emphasis set apart. Nothing else in it has any meaning, links included.
import { printable } from '../../../text/safe.ts';
import { h } from './dom.ts';

export function prose(text: string): Element {
  const blocks = [{ fence: '', lines: [] as string[] }];
  for (const line of printable(text).trim().split('\n')) {
    const open = blocks.at(-1)?.fence;
    const fence = /^ {0,12}(`{3,})[^`]*$/.exec(line)?.[1];
    if (fence && (!open || (fence.length >= open.length && line.trim() === fence)))
      blocks.push({ fence: open ? '' : fence, lines: [] });
    else blocks.at(-1)?.lines.push(line);
  }
  return h(
    'div.prose',
    {},
    blocks.map(({ fence, lines }) => (fence ? h('pre', {}, lines.join('\n')) : inline(lines.join('\n')))),
  );
}

export function timeOf(timestamp: string | null | undefined): Element | undefined {
  const date = new Date(timestamp ?? NaN);
  if (Number.isNaN(date.getTime())) return undefined;
  const isToday = date.toDateString() === new Date().toDateString();
  return h('time', {}, date.toLocaleString([], { dateStyle: isToday ? undefined : 'medium', timeStyle: 'short' }));
}

function inline(text: string): (Element | string)[] {
  return text.split(/(`[^`\n]{1,300}`|\*\*[^*\n]{1,300}\*\*)/).map((part, at) => {
    if (at % 2 === 0) return part;
    return part.startsWith('`') ? h('code', {}, part.slice(1, -1)) : h('strong', {}, part.slice(2, -2));
  });
}
