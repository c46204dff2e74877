import type { Message } from '../events.ts';
import { wakeEnvelope } from './wake.ts';

const BOOTSTRAP =
  /^\s*(?:# AGENTS\.md instructions\b|<(?:environment_context|user_instructions|permissions instructions|apps_instructions)>|<skill>\s*<name>|<stoa-profile )/;

// Editors that drive an agent ask it to name the tab, in the same session.
const TITLE_REQUEST = /^Generate a (?:\w+,? ){0,2}tab title for this (?:\w+ )?(?:chat|conversation|session|thread)\b/;

export function isBootstrap(text: string): boolean {
  return BOOTSTRAP.test(text);
}

export function isTitleRequest(text: string): boolean {
  return TITLE_REQUEST.test(text);
}

export type AuthoredText = Pick<Message, 'author' | 'text' | 'typed' | 'control'>;

/** Who wrote a prompt that the client took as its user's. */
export function authoredPrompt(text: string, inSubagent: boolean, isTyped = false): AuthoredText {
  const control = wakeEnvelope(text);
  if (control) return { author: 'automatic-control', text, control };
  if (!isTyped && isTitleRequest(text)) return { author: 'bootstrap', text };
  return { author: inSubagent ? 'parent-agent' : 'human', text };
}
