// Brings a session's ledger up to date, from a checkpoint where there is one.
import { join } from 'node:path';
import { readText } from '../../io/files.ts';
import { quickHash } from '../../io/hash.ts';
import type { Span } from '../../runtimes/events.ts';
import { NeedsHistory, type ReadResult, type Session } from '../../runtimes/runtime.ts';
import { idOf } from '../../sessions/catalogue.ts';
import { explainingErrors } from '../../sessions/read.ts';
import type { BaselineChoice } from '../../state/user-entries.ts';
import type { Checkpointed, CostStore } from './cost-store.ts';
import { Facts, type FactsState } from './model/facts.ts';
import { enter, newEpoch, type Choices, type Epoch, type Ledger } from './model/ledger.ts';
import type { Resource } from './model/resource.ts';
import { RewindBuffer } from './model/rewind-buffer.ts';
import { chosenSelection, usualSelection } from './model/selection.ts';
import { listPrice, ratioOf } from './prices.ts';
import type { PriceOf } from './report.ts';

export interface Trial {
  /** In place of the saved one. */
  baseline?: BaselineChoice;
  ratio?: number;
}

export interface Costing {
  ledger: Ledger;
  facts: FactsState;
  choices: Choices;
  baseline: BaselineChoice;
  priceOf: PriceOf;
}

interface SavedLedger extends Checkpointed, Omit<Ledger, 'epoch'> {
  runtime: unknown;
  facts: FactsState;
  epoch: Omit<Epoch, 'resources' | 'tools'> & { resources: [string, Resource][]; tools: [string, number][] };
}

export function costingOf(costStore: CostStore, session: Session, trial: Trial): Costing {
  const id = idOf(session);
  const prices = costStore.prices();
  const baseline = trial.baseline ?? costStore.baselineOf(id);
  const gitignore = (session.cwd && readText(join(session.cwd, '.gitignore'))) ?? '';
  const isUsual = usualSelection(session.cwd, gitignore);
  const choices: Choices = {
    isUsual,
    isSelected: chosenSelection(isUsual, baseline),
    ratio: (model, forAnHour) => (!prices.has(model) && trial.ratio) || ratioOf(model, forAnHour, prices.get(model)),
  };
  const under = quickHash(JSON.stringify([session.cwd, gitignore, baseline, trial.ratio, [...prices]]));
  const saved = costStore.recall<SavedLedger>(id, under);
  const { ledger, facts, result } = explainingErrors(session, () => fold(session, choices, costStore, saved));

  if (result.checkpoint) {
    const { epoch } = ledger;
    const next: SavedLedger = {
      ...ledger,
      epoch: { ...epoch, resources: [...epoch.resources], tools: [...epoch.tools] },
      under,
      runtime: result.checkpoint,
      index: result.nextIndex,
      facts,
    };
    costStore.keep(id, next, Math.abs(next.index - (saved?.index ?? 0)), trial.baseline !== undefined);
  }
  return { ledger, facts, choices, baseline, priceOf: (model) => prices.get(model) ?? listPrice(model) };
}

function fold(
  session: Session,
  choices: Choices,
  costStore: CostStore,
  saved?: SavedLedger,
  firstPass?: { spans: Span[]; until: number },
): { ledger: Ledger; facts: FactsState; result: ReadResult } {
  const ledger: Ledger = saved
    ? {
        epoch: { ...saved.epoch, resources: new Map(saved.epoch.resources), tools: new Map(saved.epoch.tools) },
        reminders: saved.reminders,
        history: saved.history,
      }
    : { epoch: newEpoch(1), reminders: [], history: costStore.keepsHistory ? [] : undefined };
  const buffer = new RewindBuffer((fact) => enter(ledger, fact, choices), firstPass?.spans);
  const facts = new Facts(session.cwd, saved?.facts, (fact) => buffer.add(fact));
  try {
    const result = session.runtime.read(session, {
      wants: { tools: true, usage: true, usageOnce: true, resultOf: (callId) => facts.needsResult(callId) },
      checkpoint: saved?.runtime,
      until: firstPass?.until,
      emit: (event) => (event.kind === 'withdrawal' ? buffer.withdraw(event) : facts.add(event)),
    });
    if (buffer.finish()) return { ledger, facts: facts.state, result };
    return fold(session, choices, costStore, undefined, { spans: buffer.spans, until: result.nextIndex });
  } catch (error) {
    if (saved && error instanceof NeedsHistory) return fold(session, choices, costStore);
    throw error;
  }
}
