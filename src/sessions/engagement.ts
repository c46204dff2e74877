// How much was said in a session, and by whom.
import type { Message, SessionEvent } from '../runtimes/events.ts';
import type { Session } from '../runtimes/runtime.ts';
import { History } from './history.ts';
import { readSession, type Fold } from './read.ts';

export interface Engagement {
  status: 'engaged' | 'unengaged' | 'unknown';
  engaged: boolean;
  recordCount: number;
  genuineUserMessages: number;
  operatorAskUserAnswers: number;
  syntheticUserMessages: number;
  assistantMessages: number;
  realMessageCount: number;
  hasAssistantAndUser: boolean;
  bootstrapRecordIndexes: number[];
  bootstrapRecordCount: number;
}

/** A later read can add to it. */
export interface Tally {
  prompts: number;
  answers: number;
  synthetic: number;
  replies: number;
  bootstrapIndexes: number[];
}

type Counter = Exclude<keyof Tally, 'bootstrapIndexes'>;

export const EMPTY_TALLY: Tally = { prompts: 0, answers: 0, synthetic: 0, replies: 0, bootstrapIndexes: [] };

export class MessageCounter implements Fold<Tally> {
  readonly wants = {};
  private readonly history: History;
  private readonly from: number;
  private readonly tally: Tally;
  /** The indexes of the records that count, unless they turn out to be rewound or replaced. */
  private readonly indexes: Record<Counter, number[]> = { prompts: [], answers: [], synthetic: [], replies: [] };
  private readonly bootstrap: { index: number; isPrompt: boolean }[] = [];

  constructor(history: History, saved?: { state: Tally; index: number }) {
    this.history = history;
    this.from = saved?.index ?? 0;
    this.tally = { ...(saved?.state ?? EMPTY_TALLY) };
  }

  add(event: SessionEvent): void {
    const { index } = event;
    if (event.kind === 'question') this.indexes.replies.push(index);
    if (event.kind === 'answer' && event.byHuman) this.indexes.answers.push(index);
    if (event.kind !== 'message') return;
    if (event.author === 'bootstrap') return void this.bootstrap.push({ index, isPrompt: event.role === 'user' });
    const counter = counterOf(event);
    if (!counter) return;
    this.indexes[counter].push(index);
    // An earlier read has counted the provisional copy.
    if (event.replaces) this.tally[counter] -= event.replaces.filter((each) => each < this.from).length;
  }

  finish(): Tally {
    const { history, tally } = this;
    const total = (counter: Counter) =>
      tally[counter] + this.indexes[counter].filter((index) => history.isFinal(index)).length;
    const bootstrap = this.bootstrap.filter(({ index }) => history.isLive(index));
    return {
      prompts: total('prompts'),
      answers: total('answers'),
      synthetic: total('synthetic') + bootstrap.filter(({ isPrompt }) => isPrompt).length,
      replies: total('replies'),
      bootstrapIndexes: [...new Set([...tally.bootstrapIndexes, ...bootstrap.map(({ index }) => index)])],
    };
  }
}

function counterOf({ author, role, typed }: Message): Counter | undefined {
  if (author === 'model') return 'replies';
  if (author === 'human' || typed !== undefined) return 'prompts';
  return role === 'user' ? 'synthetic' : undefined;
}

export function engagementOf(
  { prompts, answers, synthetic, replies, bootstrapIndexes }: Tally,
  recordCount: number,
): Engagement {
  const engaged = prompts + answers > 0;
  return {
    status: engaged ? 'engaged' : 'unengaged',
    engaged,
    recordCount,
    genuineUserMessages: prompts,
    operatorAskUserAnswers: answers,
    syntheticUserMessages: synthetic,
    assistantMessages: replies,
    realMessageCount: prompts + answers + replies,
    hasAssistantAndUser: engaged && replies > 0,
    bootstrapRecordIndexes: bootstrapIndexes,
    bootstrapRecordCount: bootstrapIndexes.length,
  };
}

/** Whether a person has spoken in it. */
export function isEngaged(session: Session): boolean {
  return (
    countUpTo(1, session, (event) =>
      event.kind === 'answer' ? event.byHuman : event.kind === 'message' && counterOf(event) === 'prompts',
    ) > 0
  );
}

/** How many events pass `test`. The read ends once there are `enough`. */
export function countUpTo(
  enough: number,
  session: Session,
  test: (event: SessionEvent) => boolean,
  until?: number,
): number {
  let count = 0;
  const fold = {
    wants: {},
    add: (event: SessionEvent) => void (count += Number(test(event))),
    isDone: () => count >= enough,
    finish: () => count,
  };
  return readSession(session, () => fold, { until }).value;
}
