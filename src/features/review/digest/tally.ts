// What a digest says of the whole session, in a form that a later read can add to.
import type { Conversation, Item } from './conversation.ts';
import type { DigestBase, Engagement } from './types.ts';

export interface Tally {
  prompts: number;
  answers: number;
  synthetic: number;
  replies: number;
  bootstrapIndexes: number[];
  lastTurn: DigestBase['lastTurn'];
}

export const EMPTY_TALLY: Tally = {
  prompts: 0,
  answers: 0,
  synthetic: 0,
  replies: 0,
  bootstrapIndexes: [],
  lastTurn: null,
};

/** Adds a conversation that was read from record `from` on to the tally of what came before. */
export function tallyOf(conversation: Conversation, before = EMPTY_TALLY, from = 0): Tally {
  const isLive = conversation.liveAsOf();
  const tally = countItems(conversation.items, before, isLive);
  for (const { event } of from > 0 ? conversation.items : []) {
    if (event.kind !== 'message') continue;
    // The provisional copy was counted by the earlier read.
    const counter = event.role === 'assistant' ? 'replies' : event.author === 'parent-agent' ? 'synthetic' : 'prompts';
    tally[counter] -= event.replaces?.filter((index) => index < from).length ?? 0;
  }
  const turn = conversation.turns.at(-1);
  return { ...tally, lastTurn: turn ? (turn.end?.outcome ?? 'open') : before.lastTurn };
}

export function countItems(items: Item[], before = EMPTY_TALLY, isLive = (_index: number) => true): Tally {
  const tally = { ...before, bootstrapIndexes: [...before.bootstrapIndexes] };
  for (const { event, replacedAt } of items) {
    if (replacedAt !== undefined || !isLive(event.index)) continue;
    if (event.kind === 'question') tally.replies += 1;
    if (event.kind === 'answer' && event.byHuman) tally.answers += 1;
    if (event.kind !== 'message') continue;
    if (event.author === 'model') tally.replies += 1;
    else if (event.author === 'human' || event.typed !== undefined) tally.prompts += 1;
    else if (event.role === 'user') tally.synthetic += 1;
    if (event.author === 'bootstrap' && tally.bootstrapIndexes.at(-1) !== event.index)
      tally.bootstrapIndexes.push(event.index);
  }
  return tally;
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
