import { attempt, EXIT, toFailure, type Failure } from '../io/failure.ts';
import { asNumber, asObjects, asStrings } from '../io/json.ts';
import { isOutputFailure, writeErr, writeOut } from '../io/output.ts';
import { oneLine } from '../text/safe.ts';
import { age, plural } from '../text/words.ts';
import { printJson } from './print.ts';

export const PREFIX = '[session-observer] ';

export function warn(message: string): void {
  writeErr(`${PREFIX}${oneLine(message)}\n`);
}

/** Prints a failure and returns its exit code. Only errors go to stderr: the other outcomes are results. */
export function report(error: unknown, json: boolean): number {
  const failure = toFailure(error);
  if (json && !isOutputFailure(failure)) attempt(() => printJson(failure));
  if (json) warn(failure.message);
  else if (failure.exit === EXIT.error) writeErr(PREFIX + failureText(failure));
  else attempt(() => writeOut(failureText(failure)));
  return failure.exit;
}

export function failureText({ message, hint, next, fields }: Failure): string {
  const section = (title: string, lines: string[]) =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];
  const lines = [
    message,
    hint,
    ...section('Sessions:', sessionLines(fields.candidates)),
    ...section('Worktrees:', asStrings(fields.sisters)),
    ...section('Recent sessions, in any project:', sessionLines(fields.globalRecent)),
    ...section('Try:', next),
  ];
  return `${lines.map(oneLine).join('\n')}\n`;
}

export function sessionLines(candidates: unknown): string[] {
  return asObjects(candidates).map(({ runtime, sessionId, ageSec, realMessageCount, recordedCwd }) =>
    [
      `${String(runtime)}:${String(sessionId)}`,
      `${age(asNumber(ageSec) ?? 0)} ago`,
      plural(asNumber(realMessageCount) ?? 0, 'message'),
      ...asStrings(recordedCwd),
    ].join('  '),
  );
}
