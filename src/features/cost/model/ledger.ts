// Folds a session's live facts into the state of its present epoch.
import { ratioOf } from '../prices/cache-terms.ts';
import type { PriceOf } from '../prices/pricing.ts';
import { advance, startCurve, type Call, type CostCurve } from './curve.ts';
import type { Fact, ModelCall } from './facts.ts';
import type { FileEffect } from './file-effects.ts';
import { applyChange, newResource, tokensOfResource, type Resource } from './resource.ts';

const MAX_REMINDERS = 32;

export interface Choices {
  /** Whether a restart would load this resource again: by default, and as the user has chosen. */
  isUsual(key: string): boolean;
  isSelected(key: string): boolean;
  ratio(model: string, cachesForAnHour: boolean): number;
  priceOf: PriceOf;
}

export interface Reminder {
  epoch: number;
  lap: number;
  recordIndex: number;
  timestamp: string | null;
  /** No prompt has come since. */
  showing: boolean;
}

export interface Epoch {
  number: number;
  /**
   * Absent until its first call. `chosen` follows the user's choices. `byDefault` ignores them, so that none can withdraw a
   * reminder. They are the same object until a choice makes a difference.
   */
  curves?: { chosen: CostCurve; byDefault: CostCurve };
  last?: ModelCall;
  cachesForAnHour: boolean;
  misses: number;
  resources: Map<string, Resource>;
  totals: { resources: number; usual: number; selected: number };
  /** Unexplained growth by tool; and the characters of the results since the last call, by which it is shared. */
  tools: Map<string, number>;
  unshared: { group: string; chars: number }[];
}

export interface Ledger {
  epoch: Epoch;
  reminders: Reminder[];
  /** For each epoch, each call. Kept only for a chart. */
  history?: HistoryPoint[][];
}

export type HistoryPoint = [stock: number, baseline: number, isMiss: boolean];

export function newEpoch(number: number, cachesForAnHour = false): Epoch {
  const totals = { resources: 0, usual: 0, selected: 0 };
  return { number, cachesForAnHour, misses: 0, resources: new Map(), totals, tools: new Map(), unshared: [] };
}

export function enter(ledger: Ledger, fact: Fact, choices: Choices): void {
  const { epoch } = ledger;
  if (fact.kind === 'call') return call(ledger, fact, choices);
  if (fact.kind !== 'result') return turnOver(ledger, fact.kind);
  if (fact.group && epoch.curves) epoch.unshared.push({ group: fact.group, chars: fact.chars });
  if (fact.effects.length > 0) applyEffects(epoch, fact.effects, choices);
}

function turnOver(ledger: Ledger, kind: 'prompt' | 'epoch'): void {
  const { epoch, reminders } = ledger;
  if (reminders.at(-1)?.showing) for (const reminder of reminders) reminder.showing = false;
  if (kind === 'epoch' && epoch.curves) ledger.epoch = newEpoch(epoch.number + 1, epoch.cachesForAnHour);
}

function applyEffects({ resources, totals }: Epoch, effects: FileEffect[], choices: Choices): void {
  for (const [key, change] of effects) {
    const resource = resources.get(key) ?? newResource();
    const before = tokensOfResource(resource);
    applyChange(resource, change);
    resources.set(key, resource);
    const grown = tokensOfResource(resource) - before;
    totals.resources += grown;
    if (choices.isUsual(key)) totals.usual += grown;
    if (choices.isSelected(key)) totals.selected += grown;
  }
}

function call(ledger: Ledger, fact: ModelCall & Fact, choices: Choices): void {
  const { epoch, history } = ledger;
  const { stock, cacheRead, model } = fact;
  const { resources, usual, selected } = epoch.totals;
  if (stock <= 0) return;
  const asChosen = { stock, cacheRead, resources, selected };
  const asUsual = { stock, cacheRead, resources, selected: usual };
  const { last, cachesForAnHour: before } = epoch;
  epoch.cachesForAnHour = fact.cachesForAnHour ?? before;
  epoch.last = fact;
  if (last && (last.model !== model || before !== epoch.cachesForAnHour)) reprice(epoch, last.model, model, choices);
  if (epoch.curves) {
    const { curves } = epoch;
    if (curves.chosen === curves.byDefault && selected !== usual)
      curves.chosen = { ...curves.byDefault, fit: { ...curves.byDefault.fit } };
    if (curves.chosen !== curves.byDefault) advance(curves.chosen, asChosen);
    enterUsualCall(ledger, curves.byDefault, asUsual, fact);
  } else {
    const byDefault = startCurve(ratioOf(model, epoch.cachesForAnHour), asUsual);
    const R = choices.ratio(model, epoch.cachesForAnHour);
    epoch.curves = { byDefault, chosen: R === byDefault.R && selected === usual ? byDefault : startCurve(R, asChosen) };
    history?.push([]);
  }
  history?.at(-1)?.push([stock, Math.round(epoch.curves.chosen.B), epoch.curves.chosen.miss]);
}

/** Another model, or another lifetime of the cache, has other prices. The rent keeps its worth in dollars. */
function reprice({ curves, cachesForAnHour }: Epoch, oldModel: string, model: string, choices: Choices): void {
  if (!curves) return;
  const [usual, chosen] = [ratioOf(model, cachesForAnHour), choices.ratio(model, cachesForAnHour)];
  const scale = (choices.priceOf(oldModel)?.cacheRead ?? NaN) / (choices.priceOf(model)?.cacheRead ?? NaN);
  curves.chosen = { ...curves.chosen, fit: { ...curves.chosen.fit }, R: chosen };
  if (Number.isFinite(scale)) curves.chosen.rent *= scale;
  curves.byDefault.R = usual;
}

function enterUsualCall(
  { epoch, reminders }: Ledger,
  byDefault: CostCurve,
  asUsual: Call,
  { index, at }: ModelCall & Fact,
): void {
  const lapBefore = Math.floor(byDefault.wallet);
  advance(byDefault, asUsual);
  if (byDefault.miss) epoch.misses += 1;
  shareGrowth(epoch, byDefault.unexplained);
  const lap = Math.floor(byDefault.wallet);
  if (lap === lapBefore) return;
  const reminder = { epoch: epoch.number, lap, recordIndex: index, timestamp: at ?? null, showing: true };
  reminders.push(reminder);
  if (reminders.length > MAX_REMINDERS) reminders.shift();
}

function shareGrowth({ unshared, tools }: Epoch, growth: number): void {
  const allChars = unshared.reduce((sum, { chars }) => sum + chars, 0);
  for (let next = unshared.pop(); next; next = unshared.pop())
    tools.set(next.group, (tools.get(next.group) ?? 0) + (growth * next.chars) / (allChars || 1));
}
