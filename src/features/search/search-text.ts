import { ageSince, warningLines } from '../../text/layout.ts';
import type { Found } from './search.ts';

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
