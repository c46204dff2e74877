import { print } from '../../commands/print.ts';
import { warn } from '../../commands/report.ts';
import type { Handler } from '../../surfaces/cli/bundle.ts';
import { plural } from '../../text/words.ts';
import { clearState, getState, resetState, type State } from './state.ts';

export const stateHandlers: Record<string, Handler> = {
  'state get'(options) {
    const state = getState(options);
    for (const warning of state.warnings) warn(warning);
    print(options, state, ({ reader, sessions, readers }) => [
      ...(Object.keys(sessions).length > 0 ? positionLines(sessions) : [`The reader ${reader} has no positions.`]),
      ...Object.entries(readers).flatMap(([name, other]) => [
        `Reader ${name}:`,
        ...positionLines(other.sessions).map((line) => `  ${line}`),
      ]),
    ]);
  },
  'state reset': async (options) =>
    print(options, await resetState(options), (result) => [
      'count' in result
        ? `Reset ${plural(result.count, `${result.runtime} session`)}.`
        : `Reset ${result.runtime}:${result.sessionId}.`,
    ]),
  'state clear': async (options) => print(options, await clearState(options), () => ['Cleared the read positions.']),
};

function positionLines(sessions: State['sessions']): string[] {
  return Object.entries(sessions).map(
    ([key, { lastRecordIndex, lastTotalRecords, lastReadAt }]) =>
      `${key}  offset=${lastRecordIndex}/${lastTotalRecords}  lastReadAt=${lastReadAt ?? 'unknown'}`,
  );
}
