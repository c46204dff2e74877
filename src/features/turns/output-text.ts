import { field, QUOTED_NOTICE, warningLines } from '../../text/layout.ts';
import { printable } from '../../text/safe.ts';
import { endingOf } from './ending.ts';
import type { CallOutput } from './output.ts';

export function outputLines(call: CallOutput): string[] {
  const { id, ref, tool, command, output, omitted, warnings } = call;
  return [
    `${id}, call ${ref} (${tool}): ${endingOf(call)}. ${QUOTED_NOTICE}`,
    ...warningLines(warnings),
    ...field('ran', command),
    ...field('verdict', call.rule && `by the rule ${call.rule}${call.summary ? `: ${call.summary}` : ''}`),
    // Indented, so that no line of it can pass for ours.
    ...(output?.trim()
      ? [
          'output',
          ...printable(output)
            .trimEnd()
            .split('\n')
            .map((line) => ` ${line}`),
        ]
      : []),
    ...(output?.trim() === '' ? ['It printed nothing.'] : []),
    ...(omitted ? [`The middle is cut. To print all: ${omitted.command}`] : []),
  ];
}
