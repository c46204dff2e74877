// The little that is read out of plain words. Each errs on the side of finding nothing.
import { isGoAhead } from '../../sessions/requests.ts';

const HANDOFF = /\bhand-?off\b|\bhand (?:\w+ ){0,2}(?:off|over)\b/i;
const HANDOFF_WORDS =
  /\b[a-z]+(?:-[a-z\d]+){2,3}\b|\b(?:prepare|make|write|create|load|a|an|this|my|your|work|session|new|fresh|can|could|from|pending|latest|codex|claude|cursor|gemini)\b/gi;

export const CONSTRAINT = /\b(?:never|not|don't|must|always|only|avoid|without|keep)\b/i;

/** True for a prompt that asks for a handoff, or to load one, and for nothing else. */
export function isOnlyAboutHandoff(text: string): boolean {
  return (
    text.length < 200 &&
    HANDOFF.test(text) &&
    isGoAhead(text.replace(HANDOFF, '').replace(HANDOFF_WORDS, '').replace(/ +/g, ' '))
  );
}
