// What the server sends to the page.
import type { HistoryPoint } from '../../features/cost/model/ledger.ts';
import type { Price } from '../../features/cost/prices/rules.ts';
import type { Cost } from '../../features/cost/types.ts';
import type { Entry } from '../../features/review/digest/types.ts';
import type { SessionList } from '../../features/status/list.ts';
import type { Row } from '../../features/status/roster.ts';

export interface LiveRow extends Row {
  /** Changes when its transcript does. */
  revision: string;
}

export interface Playback {
  /** From 1. */
  step: number;
  steps: number;
  speed: number;
  playing: boolean;
}

export interface Overview {
  kind: 'live' | 'replay' | 'demo';
  /** In epoch ms: the present, or a replay's. */
  now: number;
  counts: SessionList['counts'];
  sessions: LiveRow[];
  /** `id` is the session that plays. */
  playback: (Playback & { id: string }) | null;
}

export interface Dialogue {
  entries: Entry[];
  /** How many entries come before these. */
  earlier: number;
  warnings: string[];
}

export interface CostView {
  cwd: string | null;
  cost: Cost;
  /** Under the trial selection, if one was sent. */
  whatIf: Cost | null;
  /** For each epoch, each call. */
  history: HistoryPoint[][];
  /** The user's own price for the model. */
  ownPrice: Price | null;
  handoffCommand: string;
}
