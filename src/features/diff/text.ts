import { QUOTED_NOTICE, shortPath, warningLines } from '../../text/layout.ts';
import { oneLine } from '../../text/safe.ts';
import { plural } from '../../text/words.ts';
import { countsText } from '../../work/edits/counts-text.ts';
import type { Diff, FileDiff } from './diff.ts';

const COLOURS: [RegExp, number][] = [
  [/^(?:--- |\+\+\+ |diff )/, 1],
  [/^\+/, 32],
  [/^-/, 31],
  [/^@@/, 36],
];

/** Safe to print. `git apply` passes over all but the patches. */
export function diffLines({ id, cwd, files, omitted, warnings }: Diff, usesColour = false): string[] {
  const isStat = files.every(({ patch }) => patch === null) && !omitted;
  const patchLine = (line: string) => {
    const safe = oneLine(line.replace(/\r$/, '')) + (line.endsWith('\r') && !usesColour ? '\r' : '');
    const colour = usesColour && COLOURS.find(([start]) => start.test(line))?.[1];
    return colour ? `\x1b[${colour}m${safe}\x1b[0m` : safe;
  };
  return [
    oneLine(
      files.length > 0 ? `${id} changed ${totalText(files)}. ${QUOTED_NOTICE}` : `${id} has no recorded changes there.`,
    ),
    ...warningLines(warnings).map(oneLine),
    ...files.flatMap((file) => [
      ...(file.patch ? [''] : []),
      oneLine(`${fileLine(file, cwd)}${file.note && !isStat ? `  ${file.note}` : ''}`),
      ...(file.patch ? file.patch.replace(/\n$/, '').split('\n').map(patchLine) : []),
    ]),
    ...(omitted
      ? [
          '',
          oneLine(`Left out for size: ${plural(omitted.count, 'file')}. Name a path, or print all: ${omitted.command}`),
        ]
      : []),
  ];
}

/** Of the lines that were counted. */
export function sumLines(files: Pick<FileDiff, 'added' | 'removed'>[]): { added: number; removed: number } {
  const sum = (key: 'added' | 'removed') => files.reduce((total, file) => total + (file[key] ?? 0), 0);
  return { added: sum('added'), removed: sum('removed') };
}

function totalText(files: Pick<FileDiff, 'added' | 'removed'>[]): string {
  const { added, removed } = sumLines(files);
  const uncounted = files.filter((file) => file.removed === null).length;
  return `${plural(files.length, 'file')}, +${added} -${removed}${uncounted > 0 ? `, of which ${uncounted} not fully counted` : ''}`;
}

export function fileLine(
  {
    path,
    action,
    movedTo,
    turns,
    created,
    subagent,
    takenBackIn,
    ...counts
  }: Omit<FileDiff, 'patch' | 'exact' | 'note'>,
  cwd: string | null,
): string {
  const verb = created && action === 'delete' ? 'made and deleted' : created ? 'new' : action;
  const when =
    turns.length > 3
      ? `${turns.length} turns, the last ${turns.at(-1)}`
      : `${turns.length > 1 ? 'turns' : 'turn'} ${turns.join(', ')}`;
  const name = `${shortPath(path, cwd)}${movedTo ? ` -> ${shortPath(movedTo, cwd)}` : ''}`;
  return [
    verb,
    name,
    countsText(counts),
    `(${when}${subagent ? ', subagent' : ''}${takenBackIn ? `, last change taken back in ${takenBackIn}` : ''})`,
  ]
    .filter(Boolean)
    .join(' ');
}
