import { clearState, getState, resetState, type State } from '../../library/state.ts';
import { plural } from '../../text/words.ts';
import { print, type Command } from '../command.ts';
import { warn } from '../report.ts';

export const stateCommands: Command[] = [
  {
    name: 'state get',
    summary: 'Show the stored read positions',
    flags: ['as', 'json'],
    run(options) {
      const state = getState(options);
      for (const warning of state.warnings) warn(warning);
      print(options, state, ({ sessions, readers }) => [
        ...(Object.keys(sessions).length > 0
          ? positionLines(sessions)
          : [`The reader ${state.reader} has no positions.`]),
        ...Object.entries(readers).flatMap(([name, other]) => [
          `Reader ${name}:`,
          ...positionLines(other.sessions).map((line) => `  ${line}`),
        ]),
      ]);
    },
  },
  {
    name: 'state reset',
    operands: '[SESSION]',
    summary: 'Make a session, or all of a runtime, unread (for every reader, unless --as)',
    flags: ['session', 'runtime', 'as', 'json'],
    run: async (options) =>
      print(options, await resetState(options), (result) => [
        'count' in result
          ? `Reset ${plural(result.count, `${result.runtime} session`)}.`
          : `Reset ${result.runtime}:${result.sessionId}.`,
      ]),
  },
  {
    name: 'state clear',
    summary: 'Forget every read position (of every reader, unless --as)',
    flags: ['as', 'json'],
    run: async (options) => print(options, await clearState(options), () => ['Cleared the read positions.']),
  },
];

function positionLines(sessions: State['sessions']): string[] {
  return Object.entries(sessions).map(
    ([key, { lastRecordIndex, lastTotalRecords, lastReadAt }]) =>
      `${key}  offset=${lastRecordIndex}/${lastTotalRecords}  lastReadAt=${lastReadAt ?? 'unknown'}`,
  );
}
