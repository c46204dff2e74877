import { homeFlagsOf } from '../../sessions/context.ts';
import type { StoredHandoff } from '../../state/handoffs.ts';
import { commandLine } from '../../text/command.ts';
import { oneLine } from '../../text/safe.ts';
import { plural } from '../../text/words.ts';
import { block, code } from './quotes.ts';
import { sharesOf } from './shortening.ts';
import type { Passage, Section } from './types.ts';

export const DEFAULT_TOKENS = 4000;
const CHARS_OF_A_TOKEN = 4;
/** For the opening, the headings and the end. */
const FRAME_CHARS = 1500;
/** How the lists together weigh against a passage. */
const WEIGHT_OF_LISTS = 24;
/** For the line that says how to read the rest of a passage. */
const REST_CHARS = 90;
/** A reply that is cut to less says too little. */
const USEFUL_CHARS = 1100;

export interface Heading extends Pick<StoredHandoff, 'token' | 'id' | 'cwd' | 'createdAt' | 'earlier' | 'homes'> {
  turns: number;
  /** Who wrote it, in a sentence. */
  byline: string;
}

export function documentOf(heading: Heading, sections: Section[], tokens: number): string {
  const { token, id, cwd, createdAt, turns, byline, earlier, homes } = heading;
  const when = `${new Date(createdAt).toJSON().slice(0, 16).replace('T', ' ')} UTC`;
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
  return `${[`# Handoff ${token}`, opening, bodyOf([...fitted(sections, tokens, token), { title: 'Read more', items: more }])].join('\n\n')}\n`;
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

/** Shares the budget between the passages and the lists, and writes each passage as an item after its section's others. */
export function fitted(sections: Section[], tokens: number, token = 'TOKEN'): Section[] {
  const entryOf = (passage: Passage, section: number) => ({ passage, section, whole: block(passage.text) });
  let passages = sections.flatMap((section, at) => (section.passages ?? []).map((passage) => entryOf(passage, at)));
  const lists = { need: sizeOf(sections.flatMap(({ items }) => items)), weight: WEIGHT_OF_LISTS };
  const share = () => {
    const fixed = sizeOf([
      ...sections.flatMap(({ lead = [] }) => lead),
      ...passages.map(({ passage }) => passage.intro),
    ]);
    const claims = passages.map(({ passage: { weight }, whole }) => ({ need: whole.length, weight }));
    return sharesOf([lists, ...claims], tokens * CHARS_OF_A_TOKEN - FRAME_CHARS - fixed);
  };
  for (;;) {
    const [, ...rooms] = share();
    const [least] = passages
      .filter(({ passage, whole }, at) => passage.isOptional && (rooms[at] ?? 0) < Math.min(whole.length, USEFUL_CHARS))
      .sort((a, b) => a.passage.weight - b.passage.weight);
    if (!least) break;
    const { short } = least.passage;
    passages = passages.flatMap((each) => (each !== least ? each : short ? entryOf(short, each.section) : []));
  }
  const [listRoom = 0, ...rooms] = share();
  const written = passages.map(({ passage, section, whole }, at) => ({
    section,
    text: passageText(passage, whole, rooms[at] ?? 0, token),
  }));
  return withListsIn(sections, listRoom).map(({ passages: _passages, ...section }, at) => ({
    ...section,
    items: [...section.items, ...written.flatMap((each) => (each.section === at ? each.text : []))],
  }));
}

function passageText(
  { intro, text, index, lastIndex = index, isSummary, isPlan }: Passage,
  whole: string,
  room: number,
  token: string,
): string {
  if (whole.length <= room) return `${intro}:${whole}`;
  // Each line gains a mark of quotation.
  let cut = whole;
  for (let limit = room - REST_CHARS; cut.length > room - REST_CHARS && limit > 50; limit *= 0.93)
    cut = block(text, limit, isPlan);
  const rest = `\`review ${token} --from ${index} --to ${lastIndex} --full${isSummary ? ' --include-summaries' : ''}\``;
  return cut === whole ? `${intro}, is left out: ${rest}` : `${intro} (cut; all of it: ${rest}):${cut}`;
}

function sizeOf(items: string[] = []): number {
  return items.reduce((sum, item) => sum + item.length + 3, 0);
}

/** The longest section, for its weight, gives up its oldest item, again and again, but never its last. */
function withListsIn(sections: Section[], room: number): Section[] {
  const cuts = sections.map((section) => {
    const isFirm = (item: string) => Number(section.isFirm?.(item) ?? false);
    const spare = section.items.slice(0, -1).sort((a, b) => isFirm(a) - isFirm(b));
    return { section, spare, dropped: 0, size: sizeOf(section.items) };
  });
  while (cuts.reduce((sum, { size }) => sum + size, 0) > room) {
    const [longest] = cuts
      .filter(({ spare, dropped }) => dropped < spare.length)
      .sort((a, b) => b.size / (b.section.weight ?? 1) - a.size / (a.section.weight ?? 1));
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
