import { plural } from '../../text/words.ts';
import type { ResetResult, State } from './state.ts';

const OWN_SHOWN = 100;

export function stateLines({ reader, sessions, readers, omitted }: State, showsAll = false): string[] {
  const latestLast = Object.entries(sessions).sort(([, a], [, b]) =>
    (a.lastReadAt ?? '').localeCompare(b.lastReadAt ?? ''),
  );
  const own = showsAll ? latestLast : latestLast.slice(-OWN_SHOWN);
  const left = omitted + latestLast.length - own.length;
  return [
    ...(own.length > 0 ? positionLines(Object.fromEntries(own)) : [`The reader ${reader} has no positions.`]),
    ...Object.entries(readers).flatMap(([name, other]) => [
      `Reader ${name}:`,
      ...positionLines(other.sessions).map((line) => `  ${line}`),
    ]),
    ...(left > 0 ? [`Left out: ${plural(left, 'older position')}. --all shows them.`] : []),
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
