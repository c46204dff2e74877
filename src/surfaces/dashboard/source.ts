// What a dashboard shows: this machine's sessions as they are, or a replay.
import { diskCostStore, type CostStore } from '../../features/cost/cost-store.ts';
import { list, rosterFor, type ListOptions } from '../../features/status/list.ts';
import { createRequest } from '../../target/request.ts';
import { resolveTarget, type Target } from '../../target/resolve.ts';
import { withHistory } from './cost-stores.ts';
import type { Player } from './player.ts';
import type { Overview } from './types.ts';

const ROWS_OF_A_STATUS = 200;

export interface DashboardSource {
  kind: Overview['kind'];
  costStore: CostStore;
  noRedact?: boolean;
  player?: Player;
  /** In epoch ms. */
  now(): number;
  roster(withEnded: boolean): Pick<Overview, 'counts' | 'sessions'>;
  target(id: string): Target;
}

export function liveSource(options: ListOptions): DashboardSource {
  const { home, env, noRedact } = options;
  const request = createRequest(options);
  const [running, all] = [
    rosterFor({ ...options, all: false }),
    rosterFor({ ...options, all: true, limit: ROWS_OF_A_STATUS }),
  ];
  return {
    kind: 'live',
    costStore: withHistory(diskCostStore(request.folders)),
    noRedact,
    now: Date.now,
    roster(withEnded) {
      const roster = withEnded ? all : running;
      const { counts, sessions } = list({ ...options, all: withEnded, limit: ROWS_OF_A_STATUS }, roster);
      const revisions = roster.revisions();
      return { counts, sessions: sessions.map((row) => ({ ...row, revision: revisions.get(row.id) ?? '' })) };
    },
    target: (id) => resolveTarget({ home, env, session: id }, 'show', request),
  };
}
