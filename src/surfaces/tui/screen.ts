// Lays the browser's state out as the lines of a screen.
import { groupsOf, rowFormatter } from '../../features/status/list-text.ts';
import type { SessionList } from '../../features/status/list.ts';
import { HEADINGS } from '../../features/status/status.ts';
import { oneLine } from '../../text/safe.ts';
import { clip, fit, wrap } from '../../text/width.ts';
import { MODES } from './details.ts';

/** From this height, the selected session shows under the list. */
const PREVIEW_FROM_ROWS = 30;
const STYLES = { bold: 1, dim: 2, reverse: 7, waiting: 33, busy: 36, idle: 32, ended: 2 };

type Paint = (style: keyof typeof STYLES, text: string) => string;

export interface State {
  list: SessionList;
  selectedId: string | undefined;
  isOpen: boolean;
  mode: number;
  detail: string[];
  /** The first line of the detail in view. `Infinity` follows its end. */
  scroll: number;
  usesColour: boolean;
}

export interface Size {
  columns: number;
  rows: number;
}

export function showsDetail({ isOpen, selectedId }: State, { rows }: Size): boolean {
  return selectedId !== undefined && (isOpen || rows >= PREVIEW_FROM_ROWS);
}

/** Also gives how far the detail can scroll. */
export function screenOf(state: State, size: Size): { lines: string[]; maxScroll: number } {
  const { columns, rows } = size;
  const paint: Paint = (style, text) => (state.usesColour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text);
  const { waiting, busy, idle, ended } = state.list.counts;
  const title = paint(
    'bold',
    clip(`session-observer   ${waiting} waiting · ${busy} busy · ${idle} idle · ${ended} ended`, columns),
  );
  const keys = state.isOpen
    ? '↑↓ scroll   m mode   r refresh   Esc back   q quit'
    : '↑↓ move   Enter open   m mode   r refresh   q quit';
  const room = Math.max(0, rows - 2);
  const hasDetail = showsDetail(state, size);

  const entries = state.isOpen ? [] : listEntries(state, columns, paint);
  const roomForList = hasDetail ? Math.min(entries.length + 1, room >> 1) : room;
  const listRows = state.isOpen ? 0 : roomForList;
  const selectedAt = entries.findIndex(({ isSelected }) => isSelected);
  const top = Math.max(0, Math.min(selectedAt - (listRows >> 1), entries.length - listRows));
  const list = padded(
    entries.slice(top, top + listRows).map(({ line }) => line()),
    listRows,
  );

  const wrapped = hasDetail ? state.detail.flatMap((line) => wrap(oneLine(line).replaceAll('\t', '  '), columns)) : [];
  const detailRows = Math.max(0, room - listRows - 1);
  const maxScroll = Math.max(0, wrapped.length - detailRows);
  const scroll = Math.min(state.scroll, maxScroll);
  const name = oneLine(state.list.sessions.find(({ id }) => id === state.selectedId)?.name ?? state.selectedId ?? '');
  const tabs = MODES.map((mode, at) => (at === state.mode ? `[${mode.name}]` : mode.name)).join(' ');
  const position = maxScroll > 0 ? `  ${scroll + detailRows}/${wrapped.length}` : '';
  const bar = paint(
    'reverse',
    fit(` ${fit(name, Math.max(8, columns - tabs.length - position.length - 4))}  ${tabs}${position}`, columns),
  );
  const detail = hasDetail ? [bar, ...wrapped.slice(scroll, scroll + detailRows)] : [];
  return {
    lines: [title, ...padded([...list, ...detail], room), paint('dim', clip(keys, columns))].slice(0, rows),
    maxScroll,
  };
}

/** Only those in view are laid out. */
function listEntries({ list, selectedId }: State, columns: number, paint: Paint) {
  if (list.sessions.length === 0)
    return [{ line: () => clip('No session is running. ui --all shows the ended ones.', columns), isSelected: false }];
  const format = rowFormatter(list.sessions, columns - 2);
  return groupsOf(list).flatMap(([status, members]) => [
    { line: () => paint(status, clip(HEADINGS[status], columns)), isSelected: false },
    ...members.map((row) => {
      const isSelected = row.id === selectedId;
      const line = () => (isSelected ? paint('reverse', fit(`> ${format(row)}`, columns)) : `  ${format(row)}`);
      return { line, isSelected };
    }),
  ]);
}

function padded(lines: string[], count: number): string[] {
  return Array.from({ length: count }, (_, at) => lines[at] ?? '');
}
