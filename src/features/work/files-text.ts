import { shortPath } from '../../text/layout.ts';
import type { UsedFile } from './timeline/timeline.ts';

const MAX_READS = 10;

/** The changes one to a line, and then the reads together. */
export function fileLines(files: UsedFile[], cwd: string | null): string[] {
  const reads = files.filter(({ action }) => action === 'read').map(({ path }) => shortPath(path, cwd));
  const targets = new Set(files.map(({ movedTo }) => movedTo));
  const changes = files
    .filter(({ action, path }) => action !== 'read' && !(action === 'write' && targets.has(path)))
    .map(
      ({ action, path, movedTo, subagent }) =>
        `${action} ${shortPath(path, cwd)}${movedTo ? ` -> ${shortPath(movedTo, cwd)}` : ''}${subagent ? ' (subagent)' : ''}`,
    );
  const more = reads.length > MAX_READS ? ` and ${reads.length - MAX_READS} more` : '';
  return [...changes, ...(reads.length > 0 ? [`read ${reads.slice(-MAX_READS).join(', ')}${more}`] : [])];
}
