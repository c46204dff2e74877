// The agent's own account of its work, quoted as it gave it.
import type { Message } from '../../../runtimes/events.ts';
import { isReply, isStep, isTurnMark, type TimelineItem } from '../../../work/timeline/timeline.ts';
import { dropGitDirectives } from '../../rendering/directives.ts';
import { isCutShort, type WorkRecord } from '../work-record.ts';
import type { Passage, PassageRole } from './types.ts';

const SHORT_REPLY_CHARS = 250;
const EARLIER_REPLIES = 15;

/** The last compaction's summary, what each turn came to, and the last turn's last words. */
export function gatherReplies(record: WorkRecord): Passage[] {
  const { numbered, turns, summary } = record;
  const passage = (role: PassageRole, turn: number, { text, index }: Pick<Message, 'text' | 'index'>): Passage => ({
    kind: 'passage',
    role,
    turn,
    text: dropGitDirectives(text),
    index,
  });
  const passages = summary
    ? [passage('summary', numbered.findLast(([{ index }]) => index <= summary.index)?.[1] ?? 1, summary)]
    : [];
  // The reply that the latest request answers is given with it.
  const answered = numbered.findLast(([item, at]) => at < turns.length && isReply(item))?.[0];
  for (const [at, items] of turns.slice(0, -1).entries()) {
    const reply = at === 0 || at >= turns.length - 1 - EARLIER_REPLIES ? mainReply(items) : undefined;
    if (reply && reply !== answered && !reply.isPlan)
      passages.push(passage(at === 0 ? 'first-reply' : 'earlier-reply', at + 1, reply));
  }
  const lastTurn = turns.at(-1) ?? [];
  const said = lastTurn.filter(isReply).filter(({ isPlan }) => !isPlan);
  const last = said.pop();
  // With no closing reply, what it said at each step is the only account.
  const main = mainReply(lastTurn);
  const before = isCutShort(record) ? said : said.filter((reply) => reply === main);
  const text = before.map((reply) => reply.text).join('\n');
  if (before[0])
    passages.push({
      ...passage('reply-on-the-way', turns.length, { text, index: before[0].index }),
      lastIndex: before.at(-1)?.index,
    });
  const endsTurn = last === lastTurn.findLast((item) => !isTurnMark(item));
  if (last) passages.push(passage(endsTurn ? 'last-words' : 'words-before-calls', turns.length, last));
  return passages;
}

/** The last reply, unless it only follows up a far longer one, with no edit between them. */
function mainReply(turn: TimelineItem[]): Message | undefined {
  const all = turn.filter(isReply);
  const last = all.at(-1);
  const least = 2 * Math.max(SHORT_REPLY_CHARS, last?.text.length ?? 0);
  const editedAt = turn.findLast((item) => isStep(item) && item.edits)?.index ?? -1;
  return all.findLast(({ text, index }) => text.length >= least && index > editedAt) ?? last;
}
