import type { TodoChange } from '../../runtimes/decoding/todos.ts';
import type { FileUse, ToolCall } from '../../runtimes/events.ts';
import type { Session } from '../../runtimes/runtime.ts';
import type { Judgement } from '../checks/verdict.ts';
import type { StepEdit } from '../edits/step-edits.ts';
import type { GitFact } from '../git/fact.ts';
import type { ShellUse } from '../shell/files.ts';
import type { Invocation } from '../shell/invocation.ts';

/** A tool call, joined with its result by id. */
export interface Step extends Pick<
  ToolCall,
  'index' | 'at' | 'callId' | 'name' | 'toolClass' | 'command' | 'nested' | 'scriptCommands' | 'mayNeedApproval'
> {
  kind: 'step';
  /** What it is about, in a few words. Not masked. */
  label: string;
  folder: string | undefined;
  /** What its command runs. */
  invocations: Invocation[];
  /** The files that the call names outright, whether or not it worked. */
  named: FileUse[];
  /** What it did to files, with absolute paths. */
  files: StepFile[];
  /** What the client saw change while its command ran, whoever changed it. */
  observed?: FileUse[];
  git: GitFact[];
  /** `over`: it has ended, and the runtime does not record how. */
  status: 'pending' | 'completed' | 'error' | 'over';
  /** The time of its result. */
  endedAt?: string;
  /** As its results name them: the files outside the transcript that it was judged by. */
  outputFiles?: string[];
  exitCode?: number;
  /** What its exit code of 1 means, where that is no failure. */
  negativeAnswer?: string;
  isExcused?: boolean;
  refused?: boolean;
  /** The id of the subagent that made it. */
  subagent?: string;
  /** The rest is filled in by a `WorkTimeline`. This is the session whose transcript holds the call. */
  source?: Session;
  check?: Judgement;
  edits?: StepEdit[];
  todos?: TodoChange;
}

export interface StepFile extends ShellUse {
  /** The place in the line of the invocation that used it. */
  at?: number;
  /** It changed while the command ran, and the command does not name it. */
  isObserved?: boolean;
}

/** A file as a command shows it. */
export interface UsedFile extends FileUse {
  /** The id of the subagent that changed it, if one did. */
  subagent?: string;
  /** In a turn: the lines that its edits added and removed, where known. */
  added?: number;
  removed?: number;
}

/** What a subagent read never reaches its parent, and is left out. */
export function usedFiles({ files, subagent }: Step): UsedFile[] {
  return files.flatMap(({ path, action, movedTo }) =>
    subagent && action === 'read' ? [] : { path, action, ...(movedTo && { movedTo }), ...(subagent && { subagent }) },
  );
}

/** One entry for each file. A later change replaces an earlier one, and a read replaces nothing. */
export function mergeFiles<Use extends FileUse>(uses: Use[]): Use[] {
  const merged = new Map<string, Use>();
  for (const use of uses) if (use.action !== 'read' || !merged.has(use.path)) merged.set(use.path, use);
  return [...merged.values()];
}
