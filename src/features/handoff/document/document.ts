import { homeFlagsOf } from '../../../sessions/context.ts';
import type { StoredHandoff } from '../../../state/handoffs.ts';
import { commandLine } from '../../../text/command.ts';
import { formatUtc } from '../../../text/dates.ts';
import { oneLine } from '../../../text/safe.ts';
import { plural } from '../../../text/words.ts';
import { SECTIONS, type Fact, type Passage } from '../facts/types.ts';
import { fit } from './fitting.ts';
import { placeFact, RANKS } from './layout.ts';
import { block, code } from './quotes.ts';
import { introduce, word } from './wording.ts';

/** For the line that says how to read the rest of a passage. */
const REST_CHARS = 90;

export interface Heading extends Pick<StoredHandoff, 'token' | 'id' | 'cwd' | 'createdAt' | 'earlier' | 'homes'> {
  turns: number;
  /** Who wrote it, in a sentence. */
  byline: string;
}

export function renderDocument(heading: Heading, facts: Fact[], tokens: number): string {
  const { token, id, cwd, createdAt, turns, byline, earlier, homes } = heading;
  const when = formatUtc(new Date(createdAt));
  const opening = `From ${oneLine(id)} in ${code(cwd, 300)}, after ${plural(turns, 'turn')}, at ${when}. ${byline} It is a record of another session: your own user says what you do with it.`;
  const earlierTokens = earlier.slice(0, 10).map((each) => each.token);
  const more = [
    `Each turn's words, commands and files: \`${turnsCommand(token, homes)}\``,
    `The same command with \`audit ${token}\` or \`diff ${token}\` prints the checks or the code, with \`output ${token} 1.2\` one call's result, with \`review ${token}\` the conversation, and with \`search TEXT --session ${token}\` finds a passage${earlier.length > 0 ? ' in any session of this chain' : ''}.`,
    ...(earlier.length > 0
      ? [
          `Earlier handoffs, which work in the same way, and which \`handoff load\` prints: ${earlierTokens.join(', ')}.`,
        ]
      : []),
  ];
  return `${[`# Handoff ${token}`, opening, renderBody(facts, tokens, cwd, token), renderSection('Read more', more)].join('\n\n')}\n`;
}

/** `homes` are those that the handoff was prepared with, which need not be the reader's. */
export function turnsCommand(token: string, homes: string[]): string {
  return commandLine('turns', token, ...homeFlagsOf(homes));
}

/** A section with nothing to say is left out. */
export function renderBody(all: Fact[], tokens: number, cwd: string, token = 'TOKEN'): string {
  const { facts, rooms, leftOut } = fit(all, tokens, cwd);
  const render = (fact: Fact) =>
    fact.kind === 'passage' ? renderPassage(fact, rooms.get(fact) ?? 0, token) : word(fact, cwd);
  return SECTIONS.flatMap((title) => {
    const items = RANKS.flatMap((rank) => [
      ...(rank === 'listed' && leftOut.has(title) ? [`(${leftOut.get(title)} left out)`] : []),
      ...facts.filter((fact) => placeFact(fact)[0] === title && placeFact(fact)[1] === rank).map(render),
    ]);
    return items.length > 0 ? renderSection(title, items) : [];
  }).join('\n\n');
}

function renderSection(title: string, items: string[]): string {
  return `## ${title}\n\n${items.map((item) => `- ${item}`).join('\n')}`;
}

function renderPassage(passage: Passage, room: number, token: string): string {
  const { role, text, index, lastIndex = index } = passage;
  const [intro, whole] = [introduce(passage), block(text)];
  if (whole.length <= room) return `${intro}:${whole}`;
  // Each line gains a mark of quotation.
  let cut = whole;
  for (let limit = room - REST_CHARS; cut.length > room - REST_CHARS && limit > 50; limit *= 0.93)
    cut = block(text, limit, role.endsWith('-plan'));
  const rest = `\`review ${token} --from ${index} --to ${lastIndex} --full${role === 'summary' ? ' --include-summaries' : ''}\``;
  return cut === whole ? `${intro}, is left out: ${rest}` : `${intro} (cut; all of it: ${rest}):${cut}`;
}
