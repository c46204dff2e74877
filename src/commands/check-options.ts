// Checks the options that a program gives the library, against the flags that they mirror.
import { Failure } from '../io/failure.ts';
import { isCount } from '../io/json.ts';
import { nearest } from '../text/words.ts';
import { FLAGS, type Flag } from './common-flags.ts';

type Rule = [wanted: string, accepts: (value: unknown) => boolean];

const isText = (value: unknown) => typeof value === 'string';
const TEXTS: Rule = ['a string or a list of them', (value) => [value].flat().every(isText)];
const BY_TYPE: Record<Flag['type'], Rule> = {
  switch: ['true or false', (value) => typeof value === 'boolean'],
  text: ['a string', isText],
  list: TEXTS,
  count: ['a whole number, 0 or more', isCount],
  amount: ['a number, 0 or more', (value) => typeof value === 'number' && value >= 0],
};

const RULES = new Map<string, Rule>([
  ...Object.entries<Flag>(FLAGS).map(([name, { type, choices }]): [string, Rule] => [
    name,
    choices ? [`one of ${choices.join(', ')}`, (value) => choices.some((each) => each === value)] : BY_TYPE[type],
  ]),
  ['text', BY_TYPE.text],
  ['token', BY_TYPE.text],
  ['kinds', TEXTS],
  ['paths', TEXTS],
  ['env', ['an object', (value) => typeof value === 'object' && value !== null]],
  ['isAlive', ['a function', (value) => typeof value === 'function']],
  ['signal', ['an AbortSignal', (value) => value instanceof AbortSignal]],
]);

export function checked<T extends object>(options: T): T {
  for (const [name, value] of Object.entries({ ...options })) {
    const rule = RULES.get(name);
    if (!rule) {
      throw new Failure('UNKNOWN_FLAG', `There is no option "${name}".`, {
        hint: `Did you mean ${nearest(name, [...RULES.keys()])}?`,
      });
    }
    const [wanted, accepts] = rule;
    if (value !== undefined && !accepts(value))
      throw new Failure('BAD_VALUE', `The option "${name}" has a value that it cannot take.`, {
        hint: `Give ${wanted}.`,
      });
  }
  return { ...options };
}
