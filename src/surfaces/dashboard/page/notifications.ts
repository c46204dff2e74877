// Tells the user of sessions that begin to wait: in the tab's title, and by a notification if they want one.
import { rowLabelOf } from '../../../features/status/row-label.ts';
import { oneLine } from '../../../text/safe.ts';
import type { LiveRow, Overview } from '../types.ts';
import { h, type Child } from './dom.ts';
import { go, place, sessionLink } from './place.ts';
import { notify } from './store.ts';

const isSupported = 'Notification' in window;
let announced: Set<string> | undefined;

export function announce({ counts, sessions, kind }: Overview): void {
  document.title = `${counts.waiting ? `(${counts.waiting} waiting) ` : ''}session-observer`;
  const waiting = sessions.filter(({ status }) => status === 'waiting');
  const fresh = waiting.filter((row) => announced && !announced.has(tagOf(row)));
  announced = new Set(waiting.map(tagOf));
  if (kind !== 'live' || !isOn()) return;
  for (const row of fresh.filter(({ id }) => !(document.hasFocus() && place().id === id && !place().view))) {
    // Of those with one tag, the browser shows one, however many tabs there are.
    const body = oneLine(`${row.waitingFor}: ${row.detail}`);
    new Notification(oneLine(rowLabelOf(row)), { body, tag: tagOf(row) }).addEventListener('click', () => {
      window.focus();
      go(sessionLink(row.id));
    });
  }
}

export function notificationsButton(): Child {
  const title = 'A notification when a session begins to wait on you';
  return isSupported && h('button.quiet', { title, 'aria-pressed': isOn(), onclick: switchOver }, 'Notify me');
}

async function switchOver(): Promise<void> {
  const wants = !isOn();
  localStorage.setItem('notify', wants ? 'yes' : '');
  if (!wants) return notify('Notifications are off.');
  await Notification.requestPermission();
  notify(
    isOn()
      ? 'You will be told when a session waits.'
      : "The browser blocks this page's notifications. Allow them in its site settings.",
  );
}

function isOn(): boolean {
  return isSupported && Notification.permission === 'granted' && Boolean(localStorage.getItem('notify'));
}

function tagOf({ id, statusSince }: LiveRow): string {
  return `${id} ${statusSince}`;
}
