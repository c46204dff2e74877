import { ageSince, warningLines } from '../../text/layout.ts';
import type { Found, SearchOptions } from './search.ts';

export function foundLines(
  { hits, more, warnings }: Found,
  { allProjects, in: places = 'dialogue' }: Partial<SearchOptions>,
): string[] {
  return [
    ...hits.flatMap(({ id, cwd, in: place, role, recordIndex, timestamp, excerpt }, at) => [
      ...(hits[at - 1]?.id === id ? [] : [`${id}  ${cwd ?? ''}${timestamp ? `  ${ageSince(timestamp)} ago` : ''}`]),
      `  ${recordIndex} ${place === 'dialogue' ? role : place}: ${excerpt}`,
    ]),
    hits[0]
      ? `To read around the first: ${hits[0].command}`
      : `No hits${allProjects ? '' : ' in this project: --all-projects looks in all'}.`,
    ...(hits.length === 0 && places === 'dialogue'
      ? ['--in all also looks in commands, output, edits and summaries.']
      : []),
    ...(more ? ['There are older hits: raise --limit.'] : []),
    ...warningLines(warnings),
  ];
}
