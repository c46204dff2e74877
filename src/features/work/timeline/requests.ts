import { promptOf, type TimelineItem } from './timeline.ts';

const GO_AHEAD_WORDS = new Set(
  `y yes yeah yep yup ok okay k sure fine good great perfect right correct please pls thanks thank you go on ahead for it do that
   so continue proceed resume carry keep going next sounds looks lgtm approved agreed lets let's to me and then now try again
   retry implement the plan ship hi hello hey`.split(/\s+/),
);

/** True for a prompt that only says to go on, and so does not say with what. */
export function isGoAhead(text: string): boolean {
  if (text.length > 60) return false;
  const words = text.toLowerCase().split(/[\s.,!;:?\p{Extended_Pictographic}]+/u);
  return words.every((word) => !word || GO_AHEAD_WORDS.has(word));
}

/** What a prompt asks for, unless it is a go-ahead or a shell command. */
export function requestOf(item: TimelineItem): string | undefined {
  const text = promptOf(item);
  return text === undefined || text.startsWith('!') || isGoAhead(text) ? undefined : text;
}
