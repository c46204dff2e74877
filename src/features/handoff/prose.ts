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

/** True for a prompt that is a log or a trace, with no sentence of the person's before or after it. */
export function isPastedOutput(text: string): boolean {
  const lines = text
    .slice(0, 20_000)
    .split('\n')
    .filter((line) => line.trim());
  const isSpoken = (line = '') => /^[A-Za-z][a-z',]* [a-z',]+ [a-z',]+\b/.test(line) || line.trimEnd().endsWith('?');
  const isLogged = (line: string) =>
    /^\s*(?:[[$❯✗✖>]|at |\d\d[:/-]|\d{4}|---|FAIL|ok\s|\w*(?:Error|ERROR)|\S+:\d+)/.test(line);
  return (
    lines.length >= 4 &&
    !isSpoken(lines[0]) &&
    !isSpoken(lines.at(-1)) &&
    lines.filter(isLogged).length > lines.length / 3
  );
}

/** The items of a reply's numbered list that a short answer names, as in "do 1, 2 and 5". */
export function itemsNamedBy(answer: string, reply: string): string[] {
  const numbers =
    answer.length > 200
      ? []
      : (answer.match(
          /(?<=^|\b(?:do|fix|address|implement|add|apply|skip|just|only|with|and|or|option|item|point|issue|number) |[,&+] ?)\d{1,2}(?![\w/-]|\.\d)/gi,
        ) ?? []);
  return [...new Set(numbers)].flatMap((number) => {
    const found =
      reply.match(new RegExp(String.raw`^[#*| ]{0,8}(?:Option |Issue |#)?${number}(?:[.):]| \|)\**\s.*`, 'gm')) ?? [];
    // With two lists, we cannot tell which is meant.
    return found.length === 1 ? found : [];
  });
}

/** True for a question that cannot be understood without what came before it. */
export function pointsBack(question: string): boolean {
  return /\b(?:this|that|it|these|them|those|proceed|go ahead|continue|any of|which one)\b/i.test(question);
}

/** True for a prompt that asks to be told something, and so settles nothing. */
export function asksBack(prompt: string): boolean {
  const start = prompt.slice(0, 200);
  return /\b(?:explain|clarify)\b/i.test(start) || /^(?:what|why|how|where|which|is|are|does)\b.*\?\s*$/is.test(start);
}

/** True for a remark that only announces the next step. */
export function isOnlyAnnouncement(text: string): boolean {
  return (
    text.length < 200 &&
    /^(?:(?:now|next|first|good|great|ok|perfect)[,.!]? )*(?:let me|let's|I'll|I will|I need to|I.m going to) (?:[^.!?]|\.\w)*[.:]?$/i.test(
      text.trim(),
    )
  );
}

/** True for a remark that only says that something is not over yet. */
export function isOnlyWaiting(text: string): boolean {
  return text.length < 200 && /^(?:(?:it(?:.s| is) )?still \w+|no \w+(?: \w+)? yet)[.;,]/i.test(text.trim());
}

/** A remark without its sentences that only say which step comes next. */
export function withoutNarration(text: string): string {
  const isNarration = (sentence: string) =>
    sentence.endsWith(':') || /^(?:now |next,? |first,? )?(?:let me|let's|I.ll|I will|I.m going to)\b/i.test(sentence);
  if (text.length > 600) return text;
  return text
    .split(/(?<=[.!?])\s+|\n+/)
    .filter((sentence) => !isNarration(sentence.trim()))
    .join(' ');
}

/** The sentences of a request that forbid or demand something in so many words. */
export function rulesIn(request: string): string[] {
  return request
    .replace(/^ *```[^]*?^ *```/gm, '')
    .split(/(?<=\D[.!?])\s+|\n(?=\s*(?:[-*#\n]|\d+\.))/)
    .map((sentence) => sentence.replace(/^[\s*-]+/, ''))
    .filter((sentence) => /(?:^|[:;,] |\b(?:please|and|but) )(?:never|do not|don't|always)\b|\bmust\b/i.test(sentence));
}
