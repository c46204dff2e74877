import { sessionLines } from '../commands/report.ts';
import { warningLines } from '../text/layout.ts';
import type { Located } from './locate.ts';

export function locatedLines({ winner, tier, ties, fallbacks, warnings }: Located): string[] {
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
