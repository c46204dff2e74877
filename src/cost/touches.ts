// What a tool call does to the files in the context. A plan holds no text, so a checkpoint can keep it.
import { folderOfCall, located, shellFiles } from '../activity/shell-files.ts';
import { tokensOf } from '../activity/shell-words.ts';
import type { ToolCall } from '../runtimes/events.ts';
import { edit, FRAMING, read, write, type ResourceChange } from './resource.ts';
import { tokensIn, type Density } from './tokens.ts';

export type Touch = [key: string, change: ResourceChange];

export interface Plan {
  /** What is known from the call alone. */
  touches?: Touch[];
  /** The result will be this file's text. */
  shows?: { path: string; firstLine?: number; framing: number };
  /** The result will be `path:line:text`, with paths from this folder. */
  matchesIn?: string;
  skill?: string;
  /** Otherwise: the tool or program that its growth is put down to. */
  group?: string;
  inputChars?: number;
}

const LEADING_CD = /^cd [^;&|\n]{1,500}&& */;
const PLAIN_READ = /^(?:cat|nl -ba|(head)(?: -n ?\d+| -\d+)?|sed -n ['"]?(\d+),\d+p['"]?) [^-;&|<>\n][^;&|<>\n]*$/;
/** A shorter result on one line is a notice, such as "unchanged since the last read". */
const NOTICE_CHARS = 100;

export function planOf(call: ToolCall, sessionCwd: string | undefined, density: Density): Plan {
  const folder = folderOfCall(call, sessionCwd);
  const pathOf = (path: string) => located({ path, action: 'read' }, folder)[0]?.path ?? path;
  const { content, command } = call;
  if (content?.kind === 'skill') return { skill: content.name };
  if (content?.kind === 'matches') return { matchesIn: folder };
  if (content?.kind === 'read')
    return { shows: { path: pathOf(content.path), firstLine: content.firstLine, framing: FRAMING.read } };
  if (content?.kind === 'edits') {
    const changeOf = (removed: string | undefined, added: string) =>
      removed === undefined ? write(added, density) : edit(removed, added, density);
    return { touches: content.edits.map(({ path, removed, added }) => [pathOf(path), changeOf(removed, added)]) };
  }
  // A script's commands come as calls of their own.
  if (command === undefined) return call.scriptCommands ? {} : { group: call.name, inputChars: call.name.length };
  return shellPlan(command, folder, density);
}

function shellPlan(command: string, folder: string | undefined, density: Density): Plan {
  const line = command.replace(LEADING_CD, '').trim();
  const reading = PLAIN_READ.exec(line);
  const isHeredoc = line.startsWith('cat ') && line.includes('<<') && !/^[^\n]*>>/.test(line);
  const [file, other] = reading || isHeredoc ? shellFiles(command, folder, false) : [];
  if (file && !other && !/[*?]/.test(file.path)) {
    const firstLine = reading?.[1] ? 1 : reading?.[2] ? Number(reading[2]) : undefined;
    if (reading) return { shows: { path: file.path, firstLine, framing: FRAMING.shell } };
    const text = tokensOf(line).find(({ kind }) => kind === 'heredoc')?.text;
    if (text !== undefined && file.action === 'write') return { touches: [[file.path, write(text, density)]] };
  }
  const program = /^(?:\w+=\S* +){0,10}(?:[\w./-]*\/)?([\w.+-]{1,30})(?:\s|$)/.exec(line)?.[1];
  return { group: `$ ${program ?? 'shell'}`, inputChars: command.length };
}

export function touchesOf({ touches = [], shows, matchesIn }: Plan, output: string, density: Density): Touch[] {
  if (matchesIn !== undefined) return matches(output, matchesIn, density);
  if (!shows) return touches;
  const isNotice = shows.framing === FRAMING.read && output.length < NOTICE_CHARS && !output.includes('\n');
  return isNotice ? [] : [[shows.path, read(output, shows.firstLine, shows.framing, density)]];
}

function matches(output: string, folder: string, density: Density): Touch[] {
  const byPath = new Map<string, [number, number][]>();
  for (const [, name = '', line, text] of output.matchAll(/^([^:\n]{1,500}):(\d{1,8}):(.*)$/gm)) {
    const lines = byPath.get(name) ?? [];
    lines.push([Number(line), tokensIn(`${line}\t${text}`, density)]);
    byPath.set(name, lines);
  }
  return [...byPath].flatMap(([name, lines]) =>
    located({ path: name, action: 'read' }, folder).map(({ path }): Touch => [
      path,
      { kind: 'read-lines', lines, framing: FRAMING.read / byPath.size },
    ]),
  );
}
