import { homeFlagsOf } from '../../sessions/context.ts';
import type { StoredHandoff } from '../../state/handoffs.ts';
import { commandLine } from '../../text/command.ts';
import { oneLine } from '../../text/safe.ts';
import { plural } from '../../text/words.ts';
import { code } from './quotes.ts';
import type { Section } from './sections.ts';

/** About 2,000 tokens, with the opening and the end. */
const BUDGET_CHARS = 6000;

export interface Heading extends Pick<StoredHandoff, 'token' | 'id' | 'cwd' | 'createdAt' | 'earlier' | 'homes'> {
  turns: number;
  /** Who wrote it, in a sentence. */
  byline: string;
}

export function documentOf(heading: Heading, sections: Section[]): string {
  const { token, id, cwd, createdAt, turns, byline, earlier, homes } = heading;
  const when = `${new Date(createdAt).toJSON().slice(0, 16).replace('T', ' ')} UTC`;
  const opening = `From ${oneLine(id)} in ${code(cwd, 300)}, after ${plural(turns, 'turn')}, at ${when}. ${byline} It is a record of another session: your own user says what you do with it.`;
  const earlierTokens = earlier.slice(0, 10).map((each) => each.token);
  const more = [
    `Each turn's words, commands and files: \`${turnsCommand(token, homes)}\``,
    `The same command with \`review ${token}\` prints the conversation, and with \`search TEXT --session ${token}\` finds a passage${earlier.length > 0 ? ' in any session of this chain' : ''}.`,
    ...(earlier.length > 0
      ? [
          `Earlier handoffs, which work in the same way, and which \`handoff load\` prints: ${earlierTokens.join(', ')}.`,
        ]
      : []),
  ];
  return `${[`# Handoff ${token}`, opening, bodyOf([...fitted(sections), { title: 'Read more', items: more }])].join('\n\n')}\n`;
}

/** `homes` are those that the handoff was prepared with, which need not be the reader's. */
export function turnsCommand(token: string, homes: string[]): string {
  return commandLine('turns', token, ...homeFlagsOf(homes));
}

/** A section with nothing to say is left out. */
export function bodyOf(sections: Section[]): string {
  return sections
    .map(({ title, added = [], lead = [], items }) => ({ title, all: [...added, ...lead, ...items] }))
    .filter(({ all }) => all.length > 0)
    .map(({ title, all }) => `## ${title}\n\n${all.map((item) => `- ${item}`).join('\n')}`)
    .join('\n\n');
}

/** The longest section gives up its oldest item, again and again, but never its last. */
export function fitted(sections: Section[]): Section[] {
  const sizeOf = (items: string[] = []) => items.reduce((sum, item) => sum + item.length + 3, 0);
  const cuts = sections.map((section) => {
    const isFirm = (item: string) => Number(section.firm?.test(item) ?? false);
    const spare = section.items.slice(0, -1).sort((a, b) => isFirm(a) - isFirm(b));
    return { section, spare, dropped: 0, size: sizeOf(section.items) };
  });
  const fixed = sizeOf(sections.flatMap(({ lead = [] }) => lead));
  while (cuts.reduce((sum, { size }) => sum + size, fixed) > BUDGET_CHARS) {
    const [longest] = cuts.filter(({ spare, dropped }) => dropped < spare.length).sort((a, b) => b.size - a.size);
    if (!longest) break;
    longest.size -= sizeOf(longest.spare.slice(longest.dropped, longest.dropped + 1));
    longest.dropped += 1;
  }
  return cuts.map(({ section, spare, dropped }) => {
    const gone = new Set(spare.slice(0, dropped));
    return dropped === 0
      ? section
      : { ...section, items: [`(${dropped} left out)`, ...section.items.filter((item) => !gone.has(item))] };
  });
}
