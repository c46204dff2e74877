import { locate } from '../../library/locate.ts';
import { whoami } from '../../library/whoami.ts';
import { oneLine } from '../../text/safe.ts';
import { print, type Command } from '../command.ts';
import { TARGET_FLAGS } from '../flags.ts';
import { sessionLines } from '../report.ts';

export const locateCommand: Command = {
  name: 'locate',
  operands: '[SESSION]',
  summary: 'Show which session would be read, and the others of the project',
  flags: [...TARGET_FLAGS, 'debug'],
  run: (options) =>
    print(options, locate(options), ({ winner, tier, ties, fallbacks, warnings }) =>
      [
        `Winner: ${winner.runtime}:${winner.sessionId}`,
        `  Tier: ${tier ?? 'none (another project)'}`,
        `  Transcript: ${winner.transcriptPath}`,
        `  Cwd: ${winner.recordedCwd ?? 'not recorded'}`,
        ...(winner.snippetMatch ? [`  Snippet: ${winner.snippetMatch.context}`] : []),
        ...(ties.length > 0 ? [`  Ties: ${ties.length}`] : []),
        `  Fallbacks: ${fallbacks.length}`,
        ...sessionLines(fallbacks).map((line) => `    ${line}`),
        ...warnings.map((warning) => `Warning: ${warning}`),
      ].map(oneLine),
    ),
};

export const whoamiCommand: Command = {
  name: 'whoami',
  summary: "Show the caller's own session",
  flags: ['cwd', 'json'],
  run: (options) =>
    print(options, whoami(options), ({ runtime, session, transcript, source }) => [
      `${runtime}:${session}`,
      transcript,
      `source: ${source}`,
    ]),
};
