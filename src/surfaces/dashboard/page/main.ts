// scripts/page.mjs
import { addressOf } from './api.ts';
import { patchChildren } from './dom.ts';
import { frame } from './frame.ts';
import { changes, refresh, reload, state } from './store.ts';
import { applyTheme } from './theme.ts';

const POLL_MS = 2000;

/** Ages and the cache's countdown move on by themselves. */
const CLOCK_MS = 5000;

const root = document.body.appendChild(document.createElement('div'));
let chartWidth = 0;
let shownLog: string | undefined;

function render(): void {
  const before = root.querySelector('.panel');
  const wasAtEnd = !before || before.scrollHeight - before.scrollTop - before.clientHeight < 60;
  const anchor = [...root.querySelectorAll('.log > [data-key]')].find(
    (each) => each.getBoundingClientRect().top >= (before?.getBoundingClientRect().top ?? 0),
  );
  const anchorTop = anchor?.getBoundingClientRect().top ?? 0;
  const focused = document.activeElement;
  patchChildren(root, [frame(chartWidth)]);
  if (focused instanceof HTMLElement && focused !== document.body) keepFocus(focused);
  const waiting = state.overview?.counts.waiting;
  document.title = `${waiting ? `(${waiting} waiting) ` : ''}session-observer`;

  const panel = root.querySelector('.panel');
  const log = state.detail && state.detail.tab !== 'cost' ? `${state.row?.id} ${state.detail.tab}` : undefined;
  if (panel && log && (wasAtEnd || log !== shownLog)) panel.scrollTop = panel.scrollHeight;
  else if (panel && anchor?.isConnected) panel.scrollTop += anchor.getBoundingClientRect().top - anchorTop;
  shownLog = log;

  // Charts are drawn at their real size, so that their text is never scaled.
  const width = root.querySelector('.chart')?.clientWidth || chartWidth;
  if (width !== chartWidth) {
    chartWidth = width;
    patchChildren(root, [frame(chartWidth)]);
  }
}

/** A row that changes its group is out of the page for a moment, and a control can go altogether. */
function keepFocus(focused: HTMLElement): void {
  const candidates = [focused, ...root.querySelectorAll<HTMLElement>('.panel, .row[aria-current]')];
  const shown = candidates.find((each) => each.checkVisibility());
  if (shown !== document.activeElement) shown?.focus({ preventScroll: true });
}

applyTheme();
changes.addEventListener('change', render);
addEventListener('resize', render);
addEventListener('hashchange', refresh);

const events = new EventSource(addressOf('events'));
events.addEventListener('message', refresh);
events.addEventListener('open', () => reload({ connection: 'live' }));
events.addEventListener('error', () => reload({ connection: 'polling' }));
setInterval(() => state.connection !== 'live' && refresh(), POLL_MS);
setInterval(() => document.hidden || refresh(), CLOCK_MS);
await refresh();
