// The hook protocol that Claude Code defined, and Codex shares.
import { asString, type JsonObject } from '../../io/json.ts';
import type { HookCall, HookReply } from './host.ts';
import type { Setting } from './setup.ts';

const EVENTS = new Map<unknown, HookCall['event']>([
  ['SessionStart', 'start'],
  ['UserPromptSubmit', 'prompt'],
  ['Stop', 'stop'],
]);

export function parse(input: JsonObject): HookCall | undefined {
  const [event, sessionId] = [EVENTS.get(input.hook_event_name), asString(input.session_id)];
  // A subagent's events carry its parent's session id.
  if (!event || !sessionId || input.agent_id) return undefined;
  const { source = 'startup' } = input;
  const afterClear = source === 'clear';
  return { event, sessionId, cwd: asString(input.cwd), afterClear, isContinued: !afterClear && source !== 'startup' };
}

export function withPrompt(additionalContext: string): HookReply {
  return jsonReply({ hookSpecificOutput: { hookEventName: 'UserPromptSubmit', additionalContext } });
}

export function atStart(additionalContext: string): HookReply {
  return jsonReply({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } });
}

export function jsonReply(value: JsonObject): HookReply {
  return { stream: 'stdout', text: `${JSON.stringify(value)}\n`, exit: 0 };
}

/** An entry for each event that we answer. `onStop` has further fields for that one. */
export function hookSettings(file: string, command: string, onStop: JsonObject = {}): Setting[] {
  return [...EVENTS].map(([name, event]) => ({
    part: 'hooks',
    file,
    format: 'json',
    keys: ['hooks', String(name)],
    isListItem: true,
    value: { hooks: [{ type: 'command', command, ...(event === 'stop' && onStop) }] },
  }));
}
