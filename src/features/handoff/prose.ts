// The little that is read out of plain words. Each errs on the side of finding nothing.
import { isGoAhead } from '../work/timeline/requests.ts';
import { isReply, type TimelineItem } from '../work/timeline/timeline.ts';

const HANDOFF = /\bhand-?off\b|\bhand (?:\w+ ){0,2}(?:off|over)\b/i;
const HANDOFF_WORDS =
  /\b[a-z]+(?:-[a-z\d]+){2,3}\b|\b(?:prepare|make|write|create|load|a|an|this|my|your|work|session|new|fresh|can|could|from|pending|latest|codex|claude|cursor|gemini)\b/gi;
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)]|[A-Za-z][.)])\s/;
const QUESTION_END = /[?？][*_)"\s]{0,5}$/;
const TO_THE_USER = /\b(?:you|your|should|shall|can I|may I|want|which)\b/i;

export const CONSTRAINT = /\b(?:never|not|don't|must|always|only|avoid|without|keep)\b/i;

/** True for a prompt that asks for a handoff, or to load one, and for nothing else. */
export function isOnlyAboutHandoff(text: string): boolean {
  return (
    text.length < 200 &&
    HANDOFF.test(text) &&
    isGoAhead(text.replace(HANDOFF, '').replace(HANDOFF_WORDS, '').replace(/ +/g, ' '))
  );
}

/** The questions in a reply's last paragraph, with the list of options that may follow. */
export function closingQuestions(item: TimelineItem): string[] {
  if (!isReply(item)) return [];
  const lines = item.text.trim().slice(-1500).split('\n');
  const end = lines.findLastIndex((line) => line.trim() && (!LIST_ITEM.test(line) || QUESTION_END.test(line))) + 1;
  const paragraph =
    lines
      .slice(0, end)
      .join('\n')
      .split(/\n\s*\n/)
      .at(-1) ?? '';
  if (paragraph.includes('```')) return [];
  const sentences = paragraph.split(/(?<=[.!?])\s+|(?<=[。！？])|\n/).map((sentence) => sentence.trim());
  // One that the reply goes on from may have been rhetorical.
  const questions = sentences.filter(
    (sentence) => QUESTION_END.test(sentence) && (QUESTION_END.test(paragraph) || TO_THE_USER.test(sentence)),
  );
  const options = lines.slice(end).join(' ').trim();
  return questions
    .slice(-3)
    .map((question, at, { length }) => (at === length - 1 && options ? `${question} ${options}` : question));
}
