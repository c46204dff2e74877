import type { Message } from '../events.ts';
import { wakeEnvelope } from './wake.ts';

const BOOTSTRAP =
  /^\s*(?:# AGENTS\.md instructions\b|<(?:environment_context|user_instructions|permissions instructions|apps_instructions)>|<skill>\s*<name>|<stoa-profile )/;

// Editors that drive an agent ask it to name the tab, in the same session.
const TITLE_REQUEST = /^\s*Generate a (?:\w+,? ){0,3}tab title\b/i;

export function isBootstrap(text: string): boolean {
  return BOOTSTRAP.test(text);
}

export function isTitleRequest(text: string): boolean {
  return TITLE_REQUEST.test(text);
}

/** Who wrote a prompt that the client took as its user's. */
export function promptAuthor(text: string, inSubagent: boolean): Pick<Message, 'author' | 'control'> {
  const control = wakeEnvelope(text);
  if (control) return { author: 'automatic-control', control };
  if (isTitleRequest(text)) return { author: 'bootstrap' };
  return { author: inSubagent ? 'parent-agent' : 'human' };
}
