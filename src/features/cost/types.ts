// What `cost --json` prints. references/cost.md describes each field.
import type { CostReading, Landmarks } from './model/curve.ts';
import type { Tokens } from './model/facts.ts';
import type { Reminder } from './model/ledger.ts';

export interface Cost {
  schemaVersion: 1;
  id: string;
  model: string | null;
  usage: Tokens & { calls: number };
  spendUsd: number | null;
  unpricedModels: string[];
  pricesDated: string;
  context: { tokens: number; window: number | null } | null;
  epoch: { number: number; calls: number; misses: number };
  reading: (CostReading & { bestInterval: number | null; landmarks: Landmarks | null }) | null;
  /** Why there is no reading. */
  reason: string | null;
  advice: Advice | null;
  clocks: { cycle: number; wallet: number } | null;
  reminders: Reminder[];
  excluded: string[];
  included: string[];
  buckets: Buckets | null;
  warnings: string[];
}

export interface Advice {
  restart: boolean;
  paybackCalls: number | null;
  nextCallUsd: number | null;
  restartUsd: number | null;
  rentUsd: number | null;
  /** The rent that has been paid, as a share of what a restart costs. */
  rentShare: number;
  cache: 'warm' | 'cold' | 'unknown';
  cacheColdAt: string | null;
}

export interface Buckets {
  floor: number;
  resources: ResourceBucket[];
  tools: { name: string; tokens: number }[];
  conversation: number;
}

export interface ResourceBucket {
  /** An absolute path, or `skill:NAME`. */
  path: string;
  tokens: number;
  selected: boolean;
  selectedByDefault: boolean;
  reads: number;
  edits: number;
  churn: number;
  lamp: 'green' | 'amber' | 'red';
}
