import { shortPath } from '../../text/layout.ts';
import { andMore } from '../../text/words.ts';
import { countsText } from '../../work/edits/counts-text.ts';
import type { Step, UsedFile } from '../../work/timeline/step.ts';

const MAX_READS = 10;

/** The changes one to a line, and then the reads together. */
export function fileLines(files: UsedFile[], cwd: string | null): string[] {
  return [...changesAmong(files).map((file) => changeLine(file, cwd)), ...readLines(files, cwd)];
}

export function changesAmong<File extends UsedFile>(files: File[]): File[] {
  const targets = new Set(files.map(({ movedTo }) => movedTo));
  return files.filter(({ action, path }) => action !== 'read' && !(action === 'write' && targets.has(path)));
}

export function changeLine({ action, path, movedTo, subagent, ...counts }: UsedFile, cwd: string | null): string {
  const parts = [
    action,
    shortPath(path, cwd),
    movedTo && `-> ${shortPath(movedTo, cwd)}`,
    countsText(counts),
    subagent && '(subagent)',
  ];
  return parts.filter(Boolean).join(' ');
}

export function readLines(files: UsedFile[], cwd: string | null): string[] {
  const reads = files.filter(({ action }) => action === 'read').map(({ path }) => shortPath(path, cwd));
  return reads.length > 0 ? [`read ${andMore(reads, MAX_READS)}`] : [];
}

/** What a call is about: its command, the files that it names, or else its label. Not masked. */
export function describeCall({ command, named, label }: Step, cwd: string | null, separator = ', '): string {
  return command ?? (named.map(({ path }) => shortPath(path, cwd)).join(separator) || label);
}
