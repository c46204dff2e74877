import type { Entry } from '../../../features/review/digest/types.ts';
import { oneLine } from '../../../text/safe.ts';
import type { Dialogue } from '../types.ts';
import { h } from './dom.ts';
import { prose, timeOf } from './prose.ts';
import { choose, state, update } from './store.ts';

const EARLIER = 40;
const ENDINGS = { completed: '✓', error: '✕', pending: '…' };

export function conversation({ entries, earlier, warnings }: Dialogue): Element {
  return h(
    'div.log',
    {},
    earlierButton(earlier),
    warnings.map((warning) => h('p.banner', {}, oneLine(warning))),
    entries.map(entryOf),
    entries.length === 0 && h('p.empty', {}, 'Nothing has been said yet.'),
  );
}

export function earlierButton(count: number): Element | false {
  const onclick = () => choose({ skipped: Math.max(0, count - EARLIER), asked: (state.choices.asked ?? 0) + 1 });
  return count > 0 && h('button.earlier', { onclick }, `Show earlier (${count} more)`);
}

function entryOf(entry: Entry): Element {
  const { kind, role, text, status = 'pending', recordIndex, timestamp } = entry;
  if (kind === 'tool_call')
    return h(
      `p.tool.${status}`,
      { 'data-key': recordIndex },
      h('b', { role: 'img', 'aria-label': status }, ENDINGS[status]),
      oneLine(text),
    );
  return h(
    `article.message.${role}`,
    { 'data-key': recordIndex },
    h('h3', {}, speakerOf(entry), timeOf(timestamp)),
    prose(kind === 'ask_user' ? text.replace(/^\[[^\]\n]*\] /gm, '') : text),
  );
}

function speakerOf({ role, kind, origin, displayRole }: Entry): string {
  if (origin === 'terminal') return 'Terminal';
  if (role === 'assistant') return kind === 'ask_user' ? 'Agent asks' : 'Agent';
  if (origin === 'parent-agent') return 'Parent agent';
  if (origin === 'automatic-control') return 'Automatic message';
  return displayRole === 'queued-user' ? 'User, in mid-turn' : 'User';
}

export function toolsOption(): Element {
  const onchange = () => {
    update({ showsTools: !state.showsTools });
    return choose({ skipped: state.choices.skipped === 0 ? 0 : undefined });
  };
  return h('label.option', {}, h('input', { type: 'checkbox', checked: state.showsTools, onchange }), 'Tool calls');
}
