// Pieces that several views share. Every view gives lines, none of which starts with a peer's text.
import type { Status } from '../features/status/status.ts';
import type { CommandRun } from '../features/work/turn-summaries.ts';
import type { FileUse } from '../runtimes/events.ts';
import { printable } from './safe.ts';
import { age } from './words.ts';

const LABEL_COLUMNS = 10;
const MAX_READS = 10;

export const HEADINGS: Record<Status, string> = {
  waiting: 'Waiting on you',
  busy: 'Busy',
  idle: 'Idle',
  ended: 'Ended',
};

export function ageSince(time: string | null): string {
  return time === null ? '?' : age((Date.now() - Date.parse(time)) / 1000);
}

export function folderName(cwd: string | null): string {
  return cwd?.split(/[\\/]/).findLast(Boolean) ?? '?';
}

/** A label with its values, each on indented lines. Nothing if there are none. */
export function field(label: string, values: string | null | undefined | string[]): string[] {
  const lines = [values ?? []]
    .flat()
    .filter(Boolean)
    .flatMap((value) => printable(value).trim().split('\n'));
  return lines.map((line, at) => ((at === 0 ? label : '').padEnd(LABEL_COLUMNS) + line).trimEnd());
}

export function warningLines(warnings: string[]): string[] {
  return warnings.map((warning) => `Warning: ${warning}`);
}

export function shortPath(path: string, cwd: string | null): string {
  return cwd && path.startsWith(cwd) && /[\\/]/.test(path.charAt(cwd.length)) ? path.slice(cwd.length + 1) : path;
}

/** The changes one to a line, and then the reads together. */
export function fileLines(files: FileUse[], cwd: string | null): string[] {
  const reads = files.filter(({ action }) => action === 'read').map(({ path }) => shortPath(path, cwd));
  const targets = new Set(files.map(({ movedTo }) => movedTo));
  const changes = files
    .filter(({ action, path }) => action !== 'read' && !(action === 'write' && targets.has(path)))
    .map(
      ({ action, path, movedTo }) =>
        `${action} ${shortPath(path, cwd)}${movedTo ? ` -> ${shortPath(movedTo, cwd)}` : ''}`,
    );
  const more = reads.length > MAX_READS ? ` and ${reads.length - MAX_READS} more` : '';
  return [...changes, ...(reads.length > 0 ? [`read ${reads.slice(-MAX_READS).join(', ')}${more}`] : [])];
}

export function endingOf({ exitCode, failed, refused }: CommandRun): string {
  if (refused) return 'refused or stopped';
  if (failed === null) return 'no result';
  if (!failed) return 'ok';
  return exitCode === null ? 'FAILED' : `FAILED, exit ${exitCode}`;
}
