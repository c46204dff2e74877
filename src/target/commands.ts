import { print } from '../commands/print.ts';
import { sessionLines } from '../commands/report.ts';
import type { Handler } from '../surfaces/cli/bundle.ts';
import { warningLines } from '../text/layout.ts';
import { locate, type Located } from './locate.ts';
import { whoami } from './whoami.ts';

export const findHandlers: Record<string, Handler> = {
  locate: (options) => print(options, locate(options), locatedLines),
  whoami: (options) =>
    print(options, whoami(options), ({ runtime, session, transcript, source }) => [
      `${runtime}:${session}`,
      transcript,
      `source: ${source}`,
    ]),
};

function locatedLines({ winner, tier, ties, fallbacks, warnings }: Located): string[] {
  return [
    `Winner: ${winner.runtime}:${winner.sessionId}`,
    `  Tier: ${tier ?? 'none (another project)'}`,
    `  Transcript: ${winner.transcriptPath}`,
    `  Cwd: ${winner.recordedCwd ?? 'not recorded'}`,
    ...(winner.snippetMatch ? [`  Snippet: ${winner.snippetMatch.context}`] : []),
    ...(ties.length > 0 ? [`  Ties: ${ties.length}`] : []),
    `  Fallbacks: ${fallbacks.length}`,
    ...sessionLines(fallbacks).map((line) => `    ${line}`),
    ...warningLines(warnings),
  ];
}
