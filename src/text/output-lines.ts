const ESCAPE = /\x1b\[[\d;?]{0,40}[A-Za-z]/g;

/** Of a long output, only so many characters at each end. */
export function keepEnds(output: string, chars: number): string {
  return output.length > 2 * chars ? `${output.slice(0, chars)}\n${output.slice(-chars)}` : output;
}

/** Without colours and cursor movements. A carriage return ends a line too. */
export function splitOutput(output: string): string[] {
  return output
    .replace(ESCAPE, '')
    .trimEnd()
    .split(/\r*\n|\r/);
}
