import { plural } from '../../text/words.ts';
import type { ResetResult, State } from './state.ts';

export function stateLines({ reader, sessions, readers }: State): string[] {
  return [
    ...(Object.keys(sessions).length > 0 ? positionLines(sessions) : [`The reader ${reader} has no positions.`]),
    ...Object.entries(readers).flatMap(([name, other]) => [
      `Reader ${name}:`,
      ...positionLines(other.sessions).map((line) => `  ${line}`),
    ]),
  ];
}

export function resetLines(result: ResetResult): string[] {
  return [
    'count' in result
      ? `Reset ${plural(result.count, `${result.runtime} session`)}.`
      : `Reset ${result.runtime}:${result.sessionId}.`,
  ];
}

function positionLines(sessions: State['sessions']): string[] {
  return Object.entries(sessions).map(
    ([key, { lastRecordIndex, lastTotalRecords, lastReadAt }]) =>
      `${key}  offset=${lastRecordIndex}/${lastTotalRecords}  lastReadAt=${lastReadAt ?? 'unknown'}`,
  );
}
