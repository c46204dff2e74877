// The hook protocol that Claude Code defined. Codex shares it, and Gemini CLI and Copilot CLI have their own forms of it.
import { asString, asText, type JsonObject } from '../../io/bytes/json.ts';
import type { ToolUse } from '../events.ts';
import type { HookCall, HookReply, Host } from './host.ts';
import { type Launch, type Setting } from './setup.ts';

/** What a host calls each event that we answer. */
export type EventNames = Record<HookCall['event'], string>;

export const USUAL_NAMES: EventNames = {
  start: 'SessionStart',
  prompt: 'UserPromptSubmit',
  stop: 'Stop',
  'before-tool': 'PreToolUse',
  'after-tool': 'PostToolUse',
};

/** Those that `install --hooks` adds an entry for. */
export const SESSION_EVENTS = ['start', 'prompt', 'stop'] as const;
const TOOL_EVENTS = ['before-tool', 'after-tool'] as const;

/** In seconds: when the host gives up on the guard. The guard keeps a shorter limit itself, unless a disk hangs. */
export const GUARD_TIMEOUTS = { tool: 2, stop: 30 };

/** The replies that most hosts take. */
export const USUAL_REPLIES = { withPrompt, atStart, wake: blockStop, deny };

type ReadTool = (name: string, input: unknown) => ToolUse;

export function parse(input: JsonObject, readTool: ReadTool, names = USUAL_NAMES): HookCall | undefined {
  const event = [...SESSION_EVENTS, ...TOOL_EVENTS].find((each) => names[each] === input.hook_event_name);
  const [sessionId, cwd, agentId] = [asString(input.session_id), asString(input.cwd), asString(input.agent_id)];
  if (!event || !sessionId) return undefined;
  if (event === 'before-tool' || event === 'after-tool') {
    const tool = readTool(asText(input.tool_name), input.tool_input);
    return { event, sessionId, cwd, afterClear: false, tool, agentId };
  }
  // A subagent's events carry its parent's session id.
  if (input.agent_id) return undefined;
  const { source = 'startup' } = input;
  const afterClear = source === 'clear';
  const isContinued = !afterClear && source !== 'startup' && source !== 'new';
  const followsBlock = typeof input.stop_hook_active === 'boolean' ? input.stop_hook_active : undefined;
  const reply = asString(input.last_assistant_message);
  return { event, sessionId, cwd, afterClear, isContinued, followsBlock, reply };
}

export function deny(permissionDecisionReason: string): HookReply {
  const hookEventName = USUAL_NAMES['before-tool'];
  return jsonReply({ hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason } });
}

export function withTool(additionalContext: string, hookEventName = USUAL_NAMES['before-tool']): HookReply {
  return jsonReply({ hookSpecificOutput: { hookEventName, additionalContext } });
}

export function blockStop(reason: string): HookReply {
  return jsonReply({ decision: 'block', reason });
}

export function withPrompt(additionalContext: string, names = USUAL_NAMES): HookReply {
  return jsonReply({ hookSpecificOutput: { hookEventName: names.prompt, additionalContext } });
}

export function atStart(additionalContext: string): HookReply {
  return jsonReply({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } });
}

export function jsonReply(value: JsonObject): HookReply {
  return { stream: 'stdout', text: `${JSON.stringify(value)}\n`, exit: 0 };
}

/** An entry for each event that we answer. `onStop` has further fields for that one. */
export function hookSettings(file: string, command: string, onStop: JsonObject = {}, names = USUAL_NAMES): Setting[] {
  return SESSION_EVENTS.map((event) => ({
    part: 'hooks',
    file,
    format: 'json',
    keys: ['hooks', names[event]],
    isListItem: true,
    value: { hooks: [{ type: 'command', command, ...(event === 'stop' && onStop) }] },
  }));
}

/** It exits 0 even where Node or our script is gone. On Windows a host may run it with cmd, which has no `;`. */
export function guardCommand(launch: Launch, host: string, takesSemicolon = process.platform !== 'win32'): string {
  return launch.command('hook', '--host', host, '--guard') + (takesSemicolon ? '; exit 0' : '');
}

export function guardSetting(file: string, event: string, value: JsonObject): Setting {
  return { part: 'guard', file, format: 'json', keys: ['hooks', event], isListItem: true, value };
}

/** The guard's entries before the tools that `matcher` names, after them if its notes go there, and at a stop. */
export function guardSettings(file: string, command: string, matcher: string, notesAt?: Host['notesAt']): Setting[] {
  const run = (timeout: number) => [{ type: 'command', command, timeout }];
  const events = TOOL_EVENTS.filter((event) => event === 'before-tool' || event === notesAt);
  return [
    ...events.map((event) => guardSetting(file, USUAL_NAMES[event], { matcher, hooks: run(GUARD_TIMEOUTS.tool) })),
    guardSetting(file, USUAL_NAMES.stop, { hooks: run(GUARD_TIMEOUTS.stop) }),
  ];
}
