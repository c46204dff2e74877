// The page's requests, each a thin call into the library.
import { reportOf, standingOf } from '../../features/cost/cost.ts';
import { costingOf } from '../../features/cost/costing.ts';
import { spendSoFar } from '../../features/cost/spend/running-spend.ts';
import { spendAlone } from '../../features/cost/spend/session-spend.ts';
import type { Cost } from '../../features/cost/types.ts';
import { prepare } from '../../features/review/delivery.ts';
import type { Paging } from '../../features/review/digest/view.ts';
import { turnsOf } from '../../features/work/turns.ts';
import { Failure } from '../../io/failure.ts';
import { asCount, asNumber, asObject, asString, asStrings, isObject, type JsonObject } from '../../io/json.ts';
import { isUnder } from '../../io/paths.ts';
import { idOf } from '../../sessions/catalogue.ts';
import { checkedPrice } from '../../state/prices.ts';
import type { BaselineChoice } from '../../state/user-entries.ts';
import type { Target } from '../../target/resolve.ts';
import { commandLine } from '../../text/command.ts';
import type { DashboardSource } from './source.ts';
import type { CostView, Dialogue, Overview } from './types.ts';

const KEPT_PATHS = 50;
const [LAST_ENTRIES, LAST_TURNS] = [60, 20];

/** The input is a GET's query, or a POST's JSON. */
export type Route = (input: JsonObject) => unknown;

export function routesOf(source: DashboardSource): Record<string, Route> {
  const { costStore, noRedact } = source;
  const targetOf = ({ id }: JsonObject) => source.target(required(id, 'id'));
  return {
    'GET /api/sessions': ({ all }) => overviewOf(source, all === 'true'),
    async 'GET /api/conversation'(input): Promise<Dialogue> {
      const view = { includeTools: input.tools === 'true', noRedact, full: true, debounceSec: 0, skipFallbacks: true };
      const read = async (paging: Paging) =>
        (await prepare(targetOf(input), { ...view, ...paging }, {}, { mode: 'review', delivery: 'none' })).digest;
      const offset = skipIn(input);
      const rest = offset === undefined ? undefined : await read({ offset });
      const { entries, omitted, warnings } = rest?.entries.length ? rest : await read({ last: LAST_ENTRIES });
      return { entries, earlier: omitted?.count ?? 0, warnings };
    },
    'GET /api/turns': (input) => turnsOf(targetOf(input), { n: LAST_TURNS, noRedact }, skipIn(input)),
    'GET /api/cost': (input) => costViewOf(source, targetOf(input), undefined),
    'POST /api/what-if': (input) => costViewOf(source, targetOf(input), choiceIn(input)),
    'POST /api/baseline': (input) => costStore.setBaseline(idOf(targetOf(input).session), choiceIn(input)),
    'POST /api/price'({ model, price }) {
      const name = required(model, 'model');
      return costStore.setPrice(name, isObject(price) ? checkedPrice(price, name, 'The form') : undefined);
    },
    'POST /api/playback'({ step, speed, playing }) {
      const isPlaying = typeof playing === 'boolean' ? playing : undefined;
      source.player?.set({ step: asCount(step), speed: Math.max(0, asNumber(speed) ?? 0), playing: isPlaying });
    },
  };
}

export function overviewOf(source: DashboardSource, withEnded: boolean): Overview {
  const playback = source.player ? { ...source.player.advance(), id: idOf(source.target('').session) } : null;
  return { kind: source.kind, now: source.now(), ...source.roster(withEnded), playback };
}

function costViewOf(
  { costStore, now, kind }: DashboardSource,
  target: Target,
  baseline: BaselineChoice | undefined,
): CostView {
  const { session } = target;
  const costing = costingOf(costStore, session, {});
  // A replay has not yet come to what the transcript's end and its subagents show.
  const own = spendSoFar(costing.facts.spent, costing.choices.priceOf);
  const standing =
    kind === 'live' ? standingOf(target, costing) : { spend: spendAlone(own), quota: [], hasEnded: false };
  const cost = reportOf(target, costing, now(), standing);
  const ownPrice = costStore.prices().get(cost.model ?? '');
  const whatIf = baseline ? reportOf(target, costingOf(costStore, session, { baseline }), now(), standing) : null;
  return {
    cwd: session.cwd,
    cost,
    whatIf,
    history: costing.ledger.history ?? [],
    ownPrice: typeof ownPrice === 'object' ? ownPrice : null,
    handoffCommand: handoffCommand(target, whatIf ?? cost),
  };
}

function handoffCommand({ request, session: { cwd } }: Target, { id, buckets }: Cost): string {
  const selected = (buckets?.resources ?? []).flatMap(({ path, selected }) => (selected ? path : []));
  const files = selected.filter((path) => cwd !== null && isUnder(path, cwd)).slice(0, KEPT_PATHS);
  return commandLine(
    'handoff',
    'prepare',
    id,
    ...files.flatMap((path) => ['--keep', path.slice(cwd?.length).replace(/^[\\/]/, '')]),
    ...selected.flatMap((path) => (path.startsWith('skill:') ? ['--skill', path.slice('skill:'.length)] : [])),
    ...request.homeFlags,
  );
}

function choiceIn({ choice }: JsonObject): BaselineChoice {
  const { excluded, included } = asObject(choice);
  return { excluded: asStrings(excluded), included: asStrings(included) };
}

/** How many to leave out at the start. Without it, the last few are given. */
function skipIn({ skip }: JsonObject): number | undefined {
  return skip ? asCount(Number(skip)) : undefined;
}

function required(value: unknown, name: string): string {
  const text = asString(value);
  if (text) return text;
  throw new Failure('BAD_VALUE', `The request has no "${name}".`, { hint: 'Reload the page.' });
}
