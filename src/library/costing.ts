// Brings a session's ledger up to date, from a checkpoint where there is one.
import { join } from 'node:path';
import { Facts, type FactsState } from '../cost/facts.ts';
import { enter, newEpoch, type Choices, type Epoch, type Ledger } from '../cost/ledger.ts';
import { listPrice, ratioOf } from '../cost/prices.ts';
import type { PriceOf } from '../cost/report.ts';
import type { Resource } from '../cost/resource.ts';
import { isUnder, usualSelection } from '../cost/selection.ts';
import { readText } from '../io/files.ts';
import { quickHash } from '../io/hash.ts';
import { asStrings, parseJson } from '../io/json.ts';
import { NeedsHistory, type Session } from '../runtimes/runtime.ts';
import { idOf } from '../sessions/catalogue.ts';
import { readCache, writeCache } from '../state/cache.ts';
import { readTable } from '../state/directory.ts';
import type { StateFolders } from '../state/folders.ts';
import { readPrices } from '../state/prices.ts';
import { explainingErrors } from './reading.ts';

/** Reading fewer new records again is quicker than saving. */
const WORTH_SAVING = 40;

export interface Trial {
  /** Absolute paths and `skill:NAME`, in place of the saved ones. */
  excluded?: string[];
  ratio?: number;
}

export interface Costing {
  ledger: Ledger;
  facts: FactsState;
  choices: Choices;
  excluded: string[];
  priceOf: PriceOf;
}

interface SavedLedger {
  /** A hash of the choices that it was made under. */
  under: string;
  runtime: unknown;
  index: number;
  facts: FactsState;
  reminders: Ledger['reminders'];
  epoch: Omit<Epoch, 'resources' | 'tools'> & { resources: [string, Resource][]; tools: [string, number][] };
}

export function costingOf(folders: StateFolders, session: Session, trial: Trial): Costing {
  const id = idOf(session);
  const prices = readPrices(folders);
  const excluded = trial.excluded ?? asStrings(parseJson(readTable(folders, 'excluded').get(id) ?? '[]'));
  const gitignore = (session.cwd && readText(join(session.cwd, '.gitignore'))) ?? '';
  const isUsual = usualSelection(session.cwd, gitignore);
  const choices: Choices = {
    isUsual,
    isSelected: (key) => isUsual(key) && !excluded.some((path) => isUnder(key, path)),
    ratio: (model, forAnHour) => (!prices.has(model) && trial.ratio) || ratioOf(model, forAnHour, prices.get(model)),
  };
  const under = quickHash(JSON.stringify([session.cwd, gitignore, excluded, trial.ratio, [...prices]]));
  const saved = readCache<SavedLedger>(folders, 'cost', id);
  const resumed = saved?.under === under ? saved : undefined;
  const { ledger, facts, result } = explainingErrors(session, () => fold(session, choices, resumed));

  if (!trial.excluded && result.checkpoint && Math.abs(result.nextIndex - (resumed?.index ?? 0)) >= WORTH_SAVING) {
    const { epoch, reminders } = ledger;
    const kept = { ...epoch, resources: [...epoch.resources], tools: [...epoch.tools] };
    const next: SavedLedger = {
      under,
      runtime: result.checkpoint,
      index: result.nextIndex,
      facts,
      reminders,
      epoch: kept,
    };
    writeCache(folders, 'cost', id, next);
  }
  return { ledger, facts, choices, excluded, priceOf: (model) => prices.get(model) ?? listPrice(model) };
}

function fold(session: Session, choices: Choices, saved: SavedLedger | undefined) {
  const attempt = (from: SavedLedger | undefined) => {
    const facts = new Facts(session.cwd, from?.facts);
    const wants = {
      tools: true,
      usage: true,
      usageOnce: true,
      resultOf: (callId: string) => facts.needsResult(callId),
    };
    const result = session.runtime.read(session, {
      wants,
      checkpoint: from?.runtime,
      emit: (event) => facts.add(event),
    });
    const epoch = from
      ? { ...from.epoch, resources: new Map(from.epoch.resources), tools: new Map(from.epoch.tools) }
      : newEpoch(1);
    const ledger = { epoch, reminders: from?.reminders ?? [] };
    for (const fact of facts.live) enter(ledger, fact, choices);
    return { ledger, facts: facts.state, result };
  };
  try {
    return attempt(saved);
  } catch (error) {
    if (error instanceof NeedsHistory) return attempt(undefined);
    throw error;
  }
}
