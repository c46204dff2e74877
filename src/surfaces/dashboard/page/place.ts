// Where the reader is. It lives in the URL's fragment, so that reloading and going back return there.
import { redraw } from './store.ts';

export const TABS = ['conversation', 'turns', 'changes', 'cost'] as const;
export type Tab = (typeof TABS)[number];

export interface Place {
  /** `usage`, or `sessions` for the list, which a narrow screen shows alone. */
  view?: string;
  id?: string;
  tab?: string;
  /** The entry at the top of the panel, and how many pixels of it lie above. */
  at?: string;
  offset?: string;
  /** The message that a search found. */
  hit?: string;
  tools?: string;
  turn?: string;
  filter?: string;
  project?: string;
  agent?: string;
  /** The choices of the usage view. */
  period?: string;
  days?: string;
  in?: string;
  model?: string;
}

const NO_POSITION: Place = { at: undefined, offset: undefined };

/** Counts the moves to another place, as against scrolling and typing. */
export let visit = 0;

addEventListener('popstate', arrive);

export function place(): Place {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function linkTo(change: Place): string {
  return fragmentOf({ ...place(), ...NO_POSITION, ...change });
}

export function sessionLink(id: string, change: Place = {}): string {
  return linkTo({ view: undefined, hit: undefined, turn: undefined, id, ...change });
}

export function go(link: string): void {
  history.pushState(null, '', link);
  arrive();
}

/** With no step in the browser's history. */
export function amend(change: Place): void {
  const fragment = fragmentOf({ ...place(), ...change });
  if (fragment !== location.hash) history.replaceState(history.state, '', fragment);
}

/** What the reader has folded or unfolded is kept with the browser's history too. */
export function isToggled(key: string): boolean {
  return toggled().includes(key);
}

export function toggle(key: string): void {
  history.replaceState(isToggled(key) ? toggled().filter((each) => each !== key) : [...toggled(), key], '');
  redraw();
}

function toggled(): string[] {
  return history.state ?? [];
}

function arrive(): void {
  visit += 1;
  redraw();
}

function fragmentOf(given: Place): string {
  return `#${new URLSearchParams(Object.entries(given).filter(([, value]) => value))}`;
}
