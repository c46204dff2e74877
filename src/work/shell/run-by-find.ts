import type { Invocation } from './invocation.ts';
import { programName, unwrap } from './launchers.ts';

/** What `find` runs with `-exec`, any number of times. `{}` stays among its arguments. */
export function unwrapFind(find: Invocation): Invocation | undefined {
  const { program, args, values } = find;
  if (program !== 'find') return undefined;
  const from = args.findIndex((arg) => arg === '-exec' || arg === '-execdir') + 1;
  const to = args.findIndex((arg, at) => at > from && (arg === ';' || arg === '+'));
  if (from === 0 || to < 0) return undefined;
  const given = args.slice(from, to).map((text, at) => ({ text, isLiteral: values[from + at] !== undefined }));
  const [first, ...rest] = unwrap(given).words;
  return {
    ...find,
    ...(args[from - 1] === '-execdir' && { folder: undefined, place: `${find.place} > {}` }),
    program: programName(first?.text ?? ''),
    args: rest.map(({ text }) => text),
    values: rest.map(({ text, isLiteral }) => (isLiteral ? text : undefined)),
    isConditional: true,
  };
}
