// What a tool call is about to do to files, as far as its text shows.
import { quickHash } from '../../io/bytes/hash.ts';
import type { ToolUse } from '../../runtimes/events.ts';
import type { GitFact } from '../../work/git/fact.ts';
import { gitFacts } from '../../work/git/facts.ts';
import { shellFiles, type ShellUse } from '../../work/shell/files.ts';
import type { Invocation } from '../../work/shell/invocation.ts';
import { folderOfCall, locate, parseCall } from '../../work/shell/parser.ts';

/** These put something else in a file's place. The other programs that write change a part of it. */
const REPLACES = /^(?:cp|mv|truncate)$/;
/** What the shell's parser gives for a change whose files the line does not show. */
const ANY_FILE = /[\\/]\*\*[\\/]\*$/;

export interface FileAct {
  kind: 'edit' | 'overwrite' | 'move' | 'delete';
  /** An absolute file, folder or pattern. */
  path: string;
  /** For an overwrite: the new text, where the call gives it. */
  text?: string;
}

/** A git command that can take in files that it does not name. */
export type Sweep = Extract<GitFact, { kind: 'staged' | 'committed' | 'discarded' | 'stashed' | 'switched' }> & {
  folder: string;
};

export interface Intent {
  /** The same for the same call, made again. */
  key: string;
  acts: FileAct[];
  sweeps: Sweep[];
}

export function readIntent(tool: ToolUse, cwd: string): Intent {
  const folder = folderOfCall(tool, cwd);
  if (tool.command === undefined) {
    const acts = readEdits(tool, folder);
    return { key: quickHash(acts.map(({ kind, path }) => `${kind} ${path}`).join('\n')), acts, sweeps: [] };
  }
  const invocations = parseCall(tool, folder);
  const uses = shellFiles(invocations, false);
  return {
    key: quickHash(`${folder}\n${tool.command}`),
    acts: invocations.flatMap((invocation, at) => (uses[at] ?? []).flatMap((use) => readShellUse(use, invocation))),
    sweeps: gitFacts(invocations, { said: [], exitCode: undefined }, folder).filter(isSweep),
  };
}

function readEdits({ files, content }: ToolUse, folder: string | undefined): FileAct[] {
  const edits = content?.kind === 'edits' ? content.edits : [];
  return files.flatMap((use) => {
    const whole = edits.find(({ path, removed }) => path === use.path && removed === undefined);
    const isTarget = files.some(({ movedTo }) => movedTo === use.path);
    return locate(use, folder).flatMap(({ path, action }): FileAct | [] => {
      if (action === 'read') return [];
      if (action !== 'write') return { kind: action, path };
      return whole || isTarget ? { kind: 'overwrite', path, text: whole?.added } : { kind: 'edit', path };
    });
  });
}

function readShellUse(use: ShellUse, { program, args, redirects, appends, input }: Invocation): FileAct[] {
  const { path, action } = use;
  if (action === 'read') return [];
  if (action !== 'write') return [{ kind: action, path }];
  if (redirects.includes(use))
    return [
      appends ? { kind: 'edit', path } : { kind: 'overwrite', path, text: program === 'cat' ? input : undefined },
    ];
  const isTee = program === 'tee' && !args.some((arg) => /^(?:-\w*a|--append)/.test(arg));
  if (isTee || REPLACES.test(program === 'git' ? (args[0] ?? '') : program)) return [{ kind: 'overwrite', path }];
  return ANY_FILE.test(path) ? [] : [{ kind: 'edit', path }];
}

function isSweep(fact: GitFact): fact is Sweep {
  return fact.folder !== undefined && /^(?:staged|committed|discarded|stashed|switched)$/.test(fact.kind);
}
