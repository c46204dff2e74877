// What the page knows, and how that is kept up to date.
import type { Turns } from '../../../features/work/turns.ts';
import type { BaselineChoice } from '../../../state/user-entries.ts';
import type { CostView, Dialogue, LiveRow, Overview } from '../types.ts';
import { get, post, Refusal } from './api.ts';

export const TABS = ['conversation', 'turns', 'cost'] as const;
export type Tab = (typeof TABS)[number];

type Detail =
  | { tab: 'conversation'; data: Dialogue }
  | { tab: 'turns'; data: Turns }
  | { tab: 'cost'; data: CostView }
  | { tab: 'problem'; data: string };

/** What the user has chosen for the session in view. */
interface Choices {
  /** How many entries or turns are left out at the start. It stays as the log grows, so that nothing vanishes while it is read. */
  skipped?: number;
  /** Counts the requests for earlier ones. */
  asked?: number;
  trial?: BaselineChoice;
  /** From 0. Absent for the latest. */
  epoch?: number;
  toggledFolders: Set<string>;
}

interface State {
  overview?: Overview;
  /** Kept when its session leaves the roster. */
  row?: LiveRow;
  detail?: Detail;
  choices: Choices;
  connection: 'live' | 'polling' | 'lost';
  showsEnded: boolean;
  showsTools: boolean;
  filter: string;
  notice: string;
}

const newChoices = (): Choices => ({ toggledFolders: new Set() });

export const state: State = {
  choices: newChoices(),
  connection: 'polling',
  showsEnded: false,
  showsTools: false,
  filter: '',
  notice: '',
};
export const changes = new EventTarget();

let shownRoute = '';
let shownStep: number | undefined;
let fetched = '';
let pending: 'none' | 'running' | 'again' = 'none';

export function update(change: Partial<State>): void {
  Object.assign(state, change);
  changes.dispatchEvent(new Event('change'));
}

/** For a change that also needs an answer from the server. */
export function reload(change: Partial<State>): Promise<void> {
  update(change);
  return refresh();
}

export function choose(change: Partial<Choices>): Promise<void> {
  return reload({ choices: { ...state.choices, ...change } });
}

/** The session and tab are in the URL's fragment, so that reloading and going back work. */
export function route(): { id: string | undefined; tab: Tab } {
  const given = new URLSearchParams(location.hash.slice(1));
  const usual = state.overview?.kind === 'demo' ? 'cost' : 'conversation';
  const tab = TABS.find((each) => each === given.get('tab')) ?? usual;
  return {
    id: given.get('id') ?? state.row?.id ?? state.overview?.playback?.id ?? state.overview?.sessions[0]?.id,
    tab,
  };
}

export function linkTo(id: string, tab: Tab): string {
  return `#${new URLSearchParams({ id, tab })}`;
}

/** One at a time, so that a slow answer is never overtaken, and a fast replay never queues up. */
export async function refresh(): Promise<void> {
  if (pending !== 'none') {
    pending = 'again';
    return;
  }
  do {
    pending = 'running';
    await load().catch(() => update({ connection: 'lost' }));
  } while (pending !== 'running');
  pending = 'none';
}

async function load(): Promise<void> {
  state.overview = await get<Overview>('sessions', { all: String(state.showsEnded) });
  if (state.connection === 'lost') state.connection = 'polling';
  const { id, tab } = route();
  const listed = state.overview.sessions.find((row) => row.id === id);
  const kept =
    state.row && state.row.id === id ? { ...state.row, status: 'ended' as const, waitingFor: null } : undefined;
  if (id !== undefined && !listed && !kept && !state.showsEnded) {
    // A link can name a session that has ended.
    state.showsEnded = true;
    return load();
  }
  if (id !== state.row?.id) state.choices = newChoices();
  if (shownRoute !== `${id} ${tab}`)
    update({ row: listed ?? kept, detail: undefined, choices: { ...state.choices, skipped: undefined } });
  state.row = listed ?? kept;
  shownRoute = `${id} ${tab}`;

  // Cost goes by the clock and by prices too, and is resumed cheaply. The others are read whole.
  const wanted = [shownRoute, state.row?.revision, state.showsTools, state.choices.asked].join();
  if (id !== undefined && (tab === 'cost' || wanted !== fetched))
    state.detail = await detailOf(id, tab).catch(problemOf);
  fetched = wanted;
  update({});
}

async function detailOf(id: string, tab: Tab): Promise<Detail> {
  const { choices, overview, showsTools } = state;
  if (tab === 'cost') {
    const asked = choices.trial ? post<CostView>('what-if', { id, choice: choices.trial }) : get<CostView>(tab, { id });
    return { tab, data: await asked };
  }
  // A replay would pile up everything that it passes, and can go back before the start.
  const hasPlayed = overview?.playback?.step !== shownStep;
  shownStep = overview?.playback?.step;
  const query = { id, skip: hasPlayed ? '' : String(choices.skipped ?? ''), tools: String(showsTools) };
  const log =
    tab === 'turns' ? { tab, data: await get<Turns>(tab, query) } : { tab, data: await get<Dialogue>(tab, query) };
  choices.skipped = log.tab === 'turns' ? log.data.totalTurns - log.data.turns.length : log.data.earlier;
  return log;
}

function problemOf(error: unknown): Detail {
  if (!(error instanceof Refusal)) throw error;
  return { tab: 'problem', data: state.row?.revision === '' ? 'This session has no transcript yet.' : error.message };
}
