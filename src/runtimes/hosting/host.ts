// How a client talks to its hooks.
import type { JsonObject } from '../../io/bytes/json.ts';
import type { Environment } from '../environment.ts';
import type { ToolUse } from '../events.ts';
import type { QuotaWindow } from '../quota.ts';

export interface HookCall {
  event: 'start' | 'prompt' | 'stop' | 'before-tool' | 'after-tool';
  sessionId: string;
  cwd?: string;
  /** The session began because the one before it was cleared. */
  afterClear: boolean;
  /** It starts with an earlier conversation, resumed or compacted. */
  isContinued?: boolean;
  /** At a stop: a hook blocked the stop before this one. Nothing where the host does not say. */
  followsBlock?: boolean;
  /** At a stop: how many blocks count against the limit so far, where the host says. */
  blocks?: number;
  /** At a stop: the last reply, where the host gives it. */
  reply?: string;
  /** Before or after a tool: what the call does. */
  tool?: ToolUse;
  /** Before or after a tool: the subagent that makes the call. */
  agentId?: string;
}

export interface HookReply {
  stream: 'stdout' | 'stderr';
  text: string;
  exit: number;
}

export interface Host {
  /** Nothing for an event that is none of our business. */
  parse(input: JsonObject): HookCall | undefined;
  /** Adds text to the prompt. */
  withPrompt(text: string): HookReply;
  /** Adds text to a new session's context. */
  atStart?(text: string): HookReply;
  /** From a stop hook: starts the model again, with this text. */
  wake(text: string): HookReply;
  /** The same from a hook that the host waits for, where that differs. */
  sendBack?(text: string): HookReply;
  /** Stops a tool call, and tells the model why. We never approve one: that can skip the user's permission prompt. */
  deny(reason: string): HookReply;
  /** Adds text to a tool's result, from the hook that `notesAt` names. Both are absent where no hook can. */
  withTool?(text: string): HookReply;
  notesAt?: 'before-tool' | 'after-tool';
  /** What a hook before a tool must print when it has nothing to say. */
  noObjection?: HookReply;
  /** How many stops in a row it lets hooks block. It ignores the next reply. Absent where it has no limit. */
  limitBlocks?(env: Environment, settingsFiles: string[]): number;
  /** Of several hooks that answer one stop, it may heed only one. */
  heedsOneStopHook?: boolean;
  /** A subagent's stop looks just like that of its session. */
  hidesSubagentStops?: boolean;
  /** Its stop hook can wait without holding up the client. */
  waitsInBackground: boolean;
  /** The variable that gives tool calls and hooks the client's pid. */
  pidVariable?: string;
  /** The session that the input of its status line is about. Absent where it has none. */
  statusLineOf?(input: JsonObject): { sessionId: string; path: string } | undefined;
  /** The limits of the user's plan, where that input has them. */
  quotaInStatusLine?(input: JsonObject): QuotaWindow[];
  /** The files that may configure hooks. */
  settingsFiles(store: string, cwd: string): string[];
}
