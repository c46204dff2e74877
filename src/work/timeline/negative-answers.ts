// Some programs exit 1 to say no, which is no failure.
import type { Step } from './step.ts';

const ANSWERS: [RegExp, string][] = [
  [/^(?:[ef]?grep|rg)$/, 'no match'],
  [/^(?:diff|cmp)$/, 'files differ'],
  [/^(?:test|\[)$/, 'false'],
];

/** Nothing unless the line's exit code can only be that of such a program. */
export function readNegativeAnswer({ invocations, exitCode, refused }: Step, output = ''): string | undefined {
  const last = invocations.at(-1);
  if (exitCode !== 1 || refused || !last || last.isConditional || last.redirects.length > 0) return undefined;
  const mayHaveStopped = invocations.some(({ program, joint }) => {
    if (program === 'cd') return /\bcd:/.test(output);
    return /^(?:set|exit)$/.test(program) || (joint === '&&' && program !== 'echo' && program !== '');
  });
  return mayHaveStopped ? undefined : ANSWERS.find(([programs]) => programs.test(last.program))?.[1];
}
