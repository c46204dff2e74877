// A session's account and its last turns. A large session keeps the account of its earlier turns in its derived
// record, so that only the last turns are read again.
import { numberHash } from '../io/bytes/hash.ts';
import { isUnder } from '../io/paths/paths.ts';
import type { SessionEvent } from '../runtimes/events.ts';
import { NeedsHistory, type Session } from '../runtimes/runtime.ts';
import type { Context } from '../sessions/context.ts';
import type { History } from '../sessions/history.ts';
import { readSession, type Checkpoint, type Fold } from '../sessions/read.ts';
import { repositoryOf } from '../sessions/repository.ts';
import { findCheckoutRoot, worktreeRootOf } from '../sessions/worktrees.ts';
import { readResumable, RESUMED_FROM_BYTES, saveResumable } from '../state/derived/resumable.ts';
import type { StateFolders } from '../state/folders.ts';
import { Excerpts } from '../text/excerpts.ts';
import { emptyAccount, type Account } from './account.ts';
import { Bookkeeper } from './bookkeeper.ts';
import { findRepeats } from './secrets/repeats.ts';
import { yieldToRivals, type Rivalry } from './timeline/rivals.ts';
import { RUNNING_TURNS, unpairedCommands } from './timeline/script-commands.ts';
import { withSubagents, type FamilyRead, type Resumption } from './timeline/subagents.ts';
import { isStep, type TimelineItem } from './timeline/timeline.ts';
import { timeOf } from './timeline/turn-state.ts';
import { splitTurns } from './timeline/turns.ts';
import { WorkTimeline } from './timeline/work-timeline.ts';
import type { Work } from './work.ts';

/** How many turns the saved place lies before the end, at least. */
const TURNS_KEPT = 5;
/** Fewer records than this are read again about as quickly as a later place is saved, unless subagents worked in them. */
const WORTH_SAVING_RECORDS = 40;

export interface RecordOptions {
  /** How many of the last turns are wanted. */
  turns?: number;
  noRedact?: boolean;
}

export interface Recorded extends Pick<Work, 'warnings'> {
  /** Those before the ones that were asked for may be left empty. */
  turns: TimelineItem[][];
  subagents: Session[];
  /** Of all turns. Call it once. */
  account(): Account;
}

/** Where a turn begins, a little after its checkpoint, with the account of all before it. */
interface Saved extends Resumption {
  account: Account;
  /** The record of the turn's start mark. */
  index: number;
  /** The records that had been read when the account was made. */
  readTo: number;
  /** Hashes of the commands that earlier turns began, and that may yet end. */
  running: number[];
  /** Whose the changes were that earlier turns' commands observed. */
  rivalry: Rivalry;
}

interface Reading extends FamilyRead {
  /** From the saved place on. */
  turns: TimelineItem[][];
  saved: Saved | undefined;
  rivalry: Rivalry;
  /** A subagent could not be read whole. A later read would not open it, and so not warn of it. */
  hasDamagedSubagent: boolean;
}

export function readRecord(
  context: Context & { folders: StateFolders },
  session: Session,
  options: RecordOptions = {},
): Recorded {
  const project = projectOfSession(session);
  const isKept = session.size >= RESUMED_FROM_BYTES && !options.noRedact;
  const stored = isKept ? readResumable<Checkpoint<Saved>>(context.folders, 'work', session) : undefined;
  const resumed = stored?.state.account.project === project ? resume(context, session, stored) : undefined;
  const reading =
    resumed && (!resumed.saved || resumed.turns.length >= (options.turns ?? 0)) ? resumed : read(context, session);
  const { turns, saved, all, history, warnings, subagents } = reading;

  const keeper = new Bookkeeper(saved?.account ?? emptyAccount(project), session.cwd, new Excerpts(options));
  const turnsBefore = keeper.sumUp().turns;
  const addUpTo = (count: number, from: number, to: number) => {
    for (const items of turns.slice(keeper.sumUp().turns - turnsBefore, count)) keeper.addTurn(items);
    keeper.addRewound(all.filter(isStep).filter(({ index }) => index >= from && index < to && !history.isLive(index)));
    return keeper.sumUp();
  };
  const next = isKept && (!resumed || reading === resumed) ? nextPlace(reading) : undefined;
  if (next) {
    const { checkpoint, count } = next;
    const state: Saved = { ...checkpoint.state, account: addUpTo(count, 0, checkpoint.state.index) };
    // Masking a repeat in the account would change how later runs are matched with earlier ones.
    if (findRepeats(state.account, [session, ...subagents]).length === 0)
      saveResumable(context.folders, 'work', session, { ...checkpoint, state });
  }
  return {
    turns: [...Array.from({ length: turnsBefore }, () => []), ...turns],
    subagents,
    warnings,
    account: () => addUpTo(turns.length, next?.checkpoint.state.index ?? 0, Infinity),
  };
}

/** The account of work that has been read whole. With `counts`, of only some of its items. */
export function accountFor(
  { turns, rewound }: Work,
  session: Session,
  excerpts: Excerpts,
  counts?: (item: TimelineItem) => boolean,
): Account {
  const keeper = new Bookkeeper(emptyAccount(projectOfSession(session)), session.cwd, excerpts);
  for (const items of turns) keeper.addTurn(items, counts);
  keeper.addRewound(rewound);
  return keeper.sumUp();
}

export function projectOfSession({ cwd }: Session): string | null {
  // A folder that is gone was a part of the worktree around it, unless it was a worktree itself.
  const root = cwd && (repositoryOf(cwd) === cwd ? findCheckoutRoot(cwd) : worktreeRootOf(cwd));
  // The root has its links resolved, and the transcript's paths do not.
  return root && isUnder(cwd, root) ? root : cwd;
}

/** Nothing where what follows the checkpoint depends on what came before. */
function resume(context: Context, session: Session, checkpoint: Checkpoint<Saved>): Reading | undefined {
  try {
    return read(context, session, checkpoint);
  } catch (error) {
    if (error instanceof NeedsHistory) return undefined;
    throw error;
  }
}

function read(context: Context, session: Session, checkpoint?: Checkpoint<Saved>): Reading {
  let saved: Saved | undefined;
  let all: TimelineItem[] = [];
  const start = (history: History, own: Session) => new WorkTimeline(history, own);
  const startFold = (history: History, from: Checkpoint<Saved> | undefined) => {
    const timeline = start(history, session);
    [saved, all] = [from?.state, timeline.all];
    return saved ? resumedAt(saved, timeline) : timeline;
  };
  const own = readSession(session, startFold, { checkpoint, notesCheckpoints: true, keepsNoPlace: true });
  const family = withSubagents(
    context,
    session,
    { ...own, all: fromPlace(all, saved), value: fromPlace(own.value, saved) },
    start,
    saved,
  );
  const turns = splitTurns(family.value);
  if (saved && !standsAlone(turns, saved)) throw new NeedsHistory();
  const steps = [...new Set([...family.value, ...family.all])].filter(isStep);
  const { rivalry, warnings } = yieldToRivals(context, session, steps, saved?.rivalry);
  return {
    ...family,
    warnings: [...family.warnings, ...warnings],
    turns,
    saved,
    rivalry,
    hasDamagedSubagent: family.warnings.length > own.warnings.length,
  };
}

function resumedAt({ index, readTo }: Saved, timeline: WorkTimeline): Fold<TimelineItem[]> {
  const reachesBack = (event: SessionEvent) => {
    if (event.kind === 'message') return event.replaces?.some((earlier) => earlier < index);
    const isEnding = event.kind === 'tool-result' || event.kind === 'background-end';
    return isEnding && (timeline.stepOf(event.callId)?.index ?? -1) < index;
  };
  return {
    wants: timeline.wants,
    add(event) {
      // A subagent's call can be told twice, and only the first telling counts.
      const mayBeRepeat = event.kind === 'tool-call' && event.subagent !== undefined;
      if (mayBeRepeat || event.kind === 'withdrawal' || (event.index >= readTo && reachesBack(event)))
        throw new NeedsHistory();
      timeline.add(event);
    },
    finish: () => timeline.finish(),
  };
}

function fromPlace(items: TimelineItem[], saved: Saved | undefined): TimelineItem[] {
  return saved ? items.slice(items.findIndex((item) => isStartAt(item, saved.index))) : items;
}

function isStartAt(item: TimelineItem | undefined, index: number): boolean {
  return item?.kind === 'turn-start' && item.index === index;
}

function standsAlone(turns: TimelineItem[][], { index, running }: Saved): boolean {
  const endsEarlierCommand = unpairedCommands(turns).ended.some((key) => running.includes(numberHash(key)));
  return isStartAt(turns[0]?.[0], index) && !endsEarlierCommand;
}

/** The latest turn that has enough turns after it, if that is a later one than was saved. `count` turns come before it. */
function nextPlace(reading: Reading): { count: number; checkpoint: Checkpoint<Omit<Saved, 'account'>> } | undefined {
  const { turns, saved, seen, all } = reading;
  const count = turns.findLastIndex(
    ([first], at) => at <= turns.length - TURNS_KEPT && first?.kind === 'turn-start' && first.at !== undefined,
  );
  const start = turns[count]?.[0];
  if (!start || count === 0 || reading.hasDamagedSubagent) return undefined;
  const isNear = saved && start.index - saved.index < WORTH_SAVING_RECORDS;
  if (isNear && reading.subagents.length === 0) return undefined;
  const { named } = unpairedCommands(turns.slice(Math.max(0, count - RUNNING_TURNS), count));
  const running = [...new Set([...(saved?.running ?? []), ...named.map(numberHash)])];
  const rivalry = {
    ...reading.rivalry,
    observations: reading.rivalry.observations.filter(({ index }) => index < start.index),
  };
  const place = {
    index: start.index,
    from: timeOf(start) ?? 0,
    seen,
    readTo: reading.result.nextIndex,
    running,
    rivalry,
  };
  const checkpoint = reading.checkpointBefore(start.index, place);
  const tellsOfSubagent = all.some((item) => isStep(item) && item.subagent && item.index >= (checkpoint?.index ?? 0));
  return checkpoint && !tellsOfSubagent ? { count, checkpoint } : undefined;
}
