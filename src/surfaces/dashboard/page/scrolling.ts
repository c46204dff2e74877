// Keeps the reader's place in the panel: through updates, and in the URL.
import { amend, place, visit } from './place.ts';

const SAVE_MS = 150;
/** A zoomed page can end on a fraction of a pixel. */
const END_PX = 2;

/** The panel and visit whose position has been restored. */
let settled: { key: string; visit: number } | undefined;
let lastEntry: string | undefined;
let saveTimer: ReturnType<typeof setTimeout> | undefined;

addEventListener(
  'scroll',
  () => {
    clearTimeout(saveTimer);
    saveTimer = setTimeout(save, SAVE_MS);
  },
  true,
);
// Before a link is followed.
addEventListener('click', save, true);

/** The reader is at the end of a log, and wants to stay there as it grows. */
export function isFollowing(): boolean {
  const panel = panelOf();
  if (!panel?.querySelector('.log.ends')) return false;
  return panel.scrollHeight - panel.scrollTop - panel.clientHeight <= END_PX;
}

export function keepingPlace(draw: () => void): void {
  const [wasFollowing, height] = [isFollowing(), panelOf()?.clientHeight];
  const anchors = entriesInView().map((entry) => ({ entry, top: topOf(entry) }));
  draw();
  const panel = panelOf();
  if (!panel || panel.querySelector(':scope > .empty')) return void (settled = undefined);
  const key = panel.dataset.key ?? '';
  const latest = [...panel.querySelectorAll<HTMLElement>('.log > [data-at]')].at(-1);
  const ending = `${latest?.dataset.at} ${latest?.dataset.version}`;
  const anchor = anchors.find(({ entry }) => entry.isConnected);
  if (settled?.key !== key || settled.visit !== visit) restore(panel, settled?.key === key);
  // What the reader unfolds is no news, and must stay where it is.
  else if (wasFollowing && (ending !== lastEntry || height !== panel.clientHeight))
    panel.scrollTop = panel.scrollHeight;
  else if (anchor && Math.abs(topOf(anchor.entry) - anchor.top) >= 1)
    panel.scrollTop += topOf(anchor.entry) - anchor.top;
  settled = { key, visit };
  lastEntry = ending;
}

function restore(panel: HTMLElement, isSamePanel: boolean): void {
  const { at, offset } = place();
  const entries = [...panel.querySelectorAll<HTMLElement>('[data-at]')];
  const entry =
    entries.find(({ dataset }) => dataset.at === at) ?? entries.find(({ dataset }) => Number(dataset.at) > Number(at));
  const mark = offset === undefined && entry?.querySelector('mark');
  if (entry) panel.scrollTop += topOf(entry) + (Number(offset ?? -12) || 0);
  else if (panel.querySelector('.log')) panel.scrollTop = panel.scrollHeight;
  else if (offset || !isSamePanel) panel.scrollTop = Number(offset) || 0;
  if (mark && topOf(mark) > panel.clientHeight * 0.7) panel.scrollTop += topOf(mark) - panel.clientHeight / 3;
}

function save(): void {
  const panel = panelOf();
  if (!panel || settled?.visit !== visit) return;
  const [entry] = entriesInView();
  if (isFollowing()) return amend({ at: undefined, offset: undefined });
  const offset = Math.round(entry ? -topOf(entry) : panel.scrollTop);
  amend({ at: entry?.dataset.at, offset: entry || offset ? String(offset) : undefined });
}

function entriesInView(): HTMLElement[] {
  const panel = panelOf();
  const top = panel?.getBoundingClientRect().top ?? 0;
  const entries = [...(panel?.querySelectorAll<HTMLElement>('[data-at]') ?? [])];
  const first = entries.findIndex((entry) => entry.getBoundingClientRect().bottom > top);
  // Outside a log, other things lie above the entries.
  if (!panel?.querySelector('.log') && (entries[first]?.getBoundingClientRect().top ?? 0) > top) return [];
  // Tool calls can all go at once, so the messages stand in for them.
  return first < 0
    ? []
    : entries
        .slice(first)
        .filter((entry, at) => at === 0 || entry.matches('article'))
        .slice(0, 5);
}

/** From the top of the panel. */
function topOf(element: Element): number {
  return element.getBoundingClientRect().top - (panelOf()?.getBoundingClientRect().top ?? 0);
}

function panelOf(): HTMLElement | null {
  return document.querySelector('.panel');
}
