// A command is declared once. The command line, its help, the library and MCP all go by that declaration.
import type { CommonFlags } from './common-flags.ts';
import type { Flags, Operands, ValuesOf } from './option-types.ts';

/** What a command's handler gets: its own flags and operands, and whichever common flags were let through. */
export type Options<F extends Flags = {}, O extends Operands = {}> = ValuesOf<Omit<CommonFlags, keyof F> & F, O>;

export interface Command<F extends Flags = Flags, O extends Operands = Operands, Given = object> {
  /** One word, or a group and an operation. */
  name: string;
  summary: string;
  /** What follows the name in a typical call. */
  example: string;
  /** The words that follow the name, in order, keyed by the option that each becomes. */
  operands?: O;
  /** Keyed by the option that each becomes: `maxTurns` is `--max-turns`. */
  flags: F;
  /** It takes every common flag, also those that do nothing for it, as it did in session-observer 1.x. */
  ignoresUnusedFlags?: boolean;
  /** Agents call it on every turn, so its bytecode is worth keeping. */
  isFrequent?: boolean;
  /** It reads only what is new. Bytecode from its rare long read would have V8 compile much that the next runs barely use. */
  isUsuallyShort?: boolean;
  /** It judges or masks much text, and then ends. V8 is set up for code that runs only a few times. */
  runsColdCode?: boolean;
  /** Called by a host that must not see a failure: it exits 0 even on a bad flag. */
  neverFails?: boolean;
  /** For a host that shows only stdout. */
  lineOnFailure?: string;
  /**
   * Prints the result, and returns the exit code if that is not 0. It imports its code when it runs, because every
   * declaration is loaded on every start.
   */
  run(options: Given): Promise<number | void>;
}

/** Types the handler's options by the flags and operands beside it. Whoever runs it checks them against those first. */
export function command<const F extends Flags, const O extends Operands = {}>(
  declaration: Command<F, O, Options<F, O>>,
): Command<F, O> {
  return declaration as Command<F, O>;
}
