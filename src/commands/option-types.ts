export interface Flag {
  /** `count` is a whole number, `amount` may have a fraction, and `list` may be given more than once. */
  type: 'switch' | 'text' | 'list' | 'count' | 'amount';
  /** What the help calls the value. */
  value?: string;
  choices?: readonly string[];
  help: string;
}

export interface Operand extends Flag {
  type: 'text' | 'list';
  /** `[X]` is optional, and `X...` takes all the words that are left. */
  value: string;
  /** A word that must come before it, such as the `as` of `tag SESSION as NAME`. */
  keyword?: string;
  /** A flag that can take its place. Programs give that one. */
  orFlag?: string;
}

export type Flags = Record<string, Flag>;
export type Operands = Record<string, Operand>;

type ValueOf<F extends Flag> = F extends { choices: readonly (infer Choice)[] }
  ? Choice
  : { switch: boolean; text: string; list: string[]; count: number; amount: number }[F['type']];

type RequiredIn<O extends Operands> = {
  [Name in keyof O]: O[Name]['value'] extends `[${string}` ? never : Name;
}[keyof O];

export type ValuesOf<F extends Flags, O extends Operands> = { [Name in keyof F]?: ValueOf<F[Name]> } & {
  [Name in keyof O]?: ValueOf<O[Name]>;
} & { [Name in RequiredIn<O>]: ValueOf<O[Name]> };

export function spellingOf(name: string): string {
  return name.length === 1 ? `-${name}` : `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
