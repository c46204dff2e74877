// What a tool call does to the files in the context. A plan holds no text, so a checkpoint can keep it.
import { joinPath } from '../../../io/paths/paths.ts';
import type { ToolCall, ToolResult } from '../../../runtimes/events.ts';
import { shellFiles } from '../../../work/shell/files.ts';
import type { Invocation } from '../../../work/shell/invocation.ts';
import { folderOfCall, parseCall } from '../../../work/shell/parser.ts';
import { edit, FRAMING, read, write, type ResourceChange } from './resource.ts';
import { serenaContent, symbolsIn } from './serena.ts';
import { divide, printedBy, type Printed } from './shell-reads.ts';
import { tokensIn, type Density } from './tokens.ts';

export type FileEffect = [key: string, change: ResourceChange];

export type ExpectedEffect =
  /** All is known from the call alone. */
  | { kind: 'known'; effects: FileEffect[] }
  /** The result will be this file's text. */
  | { kind: 'file'; path: string; firstLine?: number }
  | { kind: 'printed'; printed: Printed[] }
  /** The result will name its files, from this folder. */
  | { kind: 'matches' | 'symbols'; folder?: string; path?: string }
  | { kind: 'skill'; name: string }
  /** Only its size matters. `group` is the tool or program that its growth is put down to. */
  | { kind: 'growth'; group?: string; inputChars: number };

/** Anything else could be text, which a checkpoint must not hold. */
const PROGRAM_NAME = /^[\w.+-]{1,30}$/;
/** A shorter result on one line is a notice, such as "unchanged since the last read". */
const NOTICE_CHARS = 100;

export function expectedEffectOf(call: ToolCall, sessionCwd: string | undefined, density: Density): ExpectedEffect {
  const folder = folderOfCall(call, sessionCwd);
  if (call.command !== undefined) return expectedShellEffect(parseCall(call, folder), call.command.length, density);
  const content = call.content ?? serenaContent(call);
  const pathOf = (path: string) => joinPath(folder, path) ?? path;
  // A script's commands come as calls of their own.
  if (!content)
    return { kind: 'growth', group: call.scriptCommands ? undefined : call.name, inputChars: call.name.length };
  if (content.kind === 'skill') return content;
  if (content.kind === 'read') return { kind: 'file', path: pathOf(content.path), firstLine: content.firstLine };
  if (content.kind !== 'edits') return { ...content, folder };
  const changeOf = (removed: string | undefined, added: string) =>
    removed === undefined ? write(added, density) : edit(removed, added, density);
  const effects = content.edits.map(({ path, removed, added }): FileEffect => [pathOf(path), changeOf(removed, added)]);
  return { kind: 'known', effects };
}

function expectedShellEffect(invocations: Invocation[], inputChars: number, density: Density): ExpectedEffect {
  const printed = printedBy(invocations);
  if (printed) return { kind: 'printed', printed };
  const { program = '', input, appends } = invocations.find((each) => each.program !== 'cd') ?? {};
  if (program === 'cat' && input !== undefined && !appends) {
    const [file, other] = shellFiles(invocations, false).flat();
    if (file?.action === 'write' && !other) return { kind: 'known', effects: [[file.path, write(input, density)]] };
  }
  return { kind: 'growth', group: `$ ${PROGRAM_NAME.test(program) ? program : 'shell'}`, inputChars };
}

export function effectsOf(
  expected: ExpectedEffect,
  { output = '', isCut }: Partial<ToolResult>,
  density: Density,
): FileEffect[] {
  switch (expected.kind) {
    case 'known':
      return expected.effects;
    case 'file':
      if (output.length < NOTICE_CHARS && !output.includes('\n')) return [];
      return [[expected.path, read(output, expected.firstLine ?? (isCut ? 1 : undefined), FRAMING.read, density)]];
    case 'printed':
      return divide(expected.printed, output).flatMap(([{ path, firstLine, isNumbered }, text]): FileEffect[] =>
        isNumbered ? numbered(path, text, density) : [[path, read(text, firstLine, FRAMING.shell, density)]],
      );
    case 'matches':
      return matches(output, expected.folder, density);
    case 'symbols':
      return symbolsIn(output).flatMap(({ path = expected.path, firstLine, body }): FileEffect[] => {
        const key = path && joinPath(expected.folder, path);
        return key ? [[key, read(body, firstLine, FRAMING.symbol, density)]] : [];
      });
    default:
      return [];
  }
}

/** Lines of `line:text`. */
function numbered(path: string, output: string, density: Density): FileEffect[] {
  const lines = [...output.matchAll(/^(\d{1,8}):(.*)$/gm)].map(([, line, text = '']): [number, number] => [
    Number(line),
    tokensIn(text, density),
  ]);
  return lines.length > 0 ? [[path, { kind: 'read-lines', lines, context: FRAMING.shell }]] : [];
}

/** Lines of `path:line:text`. */
function matches(output: string, folder: string | undefined, density: Density): FileEffect[] {
  const byPath = new Map<string, [number, number][]>();
  for (const [, name = '', line, text] of output.matchAll(/^([^:\n]{1,500}):(\d{1,8}):(.*)$/gm)) {
    const lines = byPath.get(name) ?? [];
    lines.push([Number(line), tokensIn(`${line}\t${text}`, density)]);
    byPath.set(name, lines);
  }
  return [...byPath].map(([name, lines]) => [
    joinPath(folder, name) ?? name,
    { kind: 'read-lines', lines, context: FRAMING.read / byPath.size },
  ]);
}
