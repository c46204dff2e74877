// The text of search, check and events.
import { ageSince, folderName, shortPath, warningLines } from '../../text/layout.ts';
import type { Found } from '../search/search.ts';
import type { Checked } from './check.ts';
import type { Conflict } from './conflicts.ts';
import type { Change } from './events.ts';

export function foundLines({ hits, more, warnings }: Found, allProjects = false): string[] {
  return [
    ...hits.flatMap(({ id, cwd, role, recordIndex, timestamp, excerpt }, at) => [
      ...(hits[at - 1]?.id === id ? [] : [`${id}  ${cwd ?? ''}${timestamp ? `  ${ageSince(timestamp)} ago` : ''}`]),
      `  ${recordIndex} ${role}: ${excerpt}`,
    ]),
    hits[0]
      ? `To read around the first: ${hits[0].command}`
      : `No hits${allProjects ? '' : ' in this project: --all-projects looks in all'}.`,
    ...(more ? ['There are older hits: raise --limit.'] : []),
    ...warningLines(warnings),
  ];
}

export function checkedLines(checked: Checked, cwd: string): string[] {
  return [...conflictLines(checked, cwd), ...warningLines(checked.warnings)];
}

function conflictLines({ ok, files }: Checked, cwd: string): string[] {
  if (ok)
    return [
      files.length > 0
        ? 'No other session is seen to be changing these.'
        : 'No two sessions are seen to be changing the same file.',
      'What a script or a build writes is not in any transcript.',
    ];
  return files.flatMap(({ path, conflicts }) => [
    `${shortPath(path, cwd)}: ${conflicts.length > 0 ? 'CONFLICT' : 'free'}`,
    ...conflicts.map((conflict) => conflictLine(conflict, path, cwd)),
  ]);
}

function conflictLine(conflict: Conflict, asked: string, cwd: string): string {
  const { name, id, status, action, path, at, inOpenTurn, subagent } = conflict;
  const what = path === asked ? action : `${action} ${shortPath(path, cwd)}`;
  const earlier = at ? `${ageSince(at)} ago` : 'in its last turn';
  const when = inOpenTurn ? 'in its open turn' : earlier;
  return `  ${name} (${id}, ${status}): ${what} ${when}${subagent ? ', by a subagent' : ''}`;
}

export function changeLine({ at, kind, id, name, cwd, waitingFor, detail }: Change): string {
  return `${at.slice(11, 19)}Z ${kind} ${name} (${id}, ${folderName(cwd)})${waitingFor ? ` ${waitingFor}` : ''}${detail ? `: ${detail}` : ''}`;
}
