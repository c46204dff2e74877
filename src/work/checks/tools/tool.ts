/** `format` checks the layout and changes nothing. `all` is a task that may run any of the others. */
export type CheckKind = 'tests' | 'lint' | 'format' | 'types' | 'build' | 'all';

/** What is known of one test runner, linter, type checker or build tool. */
export interface CheckTool {
  /** Matches the words before its arguments, without a folder or launcher. It must spell out a program's first three letters. */
  command: RegExp;
  /** The same for all its spellings. Default: the words that `command` matched. */
  name?: string;
  kind: CheckKind;
  /** The names of the checks whose work it does too, as a test run compiles. */
  includes?: string[];
  /** It checks only the syntax. */
  isSlight?: true;

  // Arguments. One that none of these knows is taken to narrow the run.
  /** They change only how it runs, or what it prints. */
  harmless?: RegExp;
  harmlessWithValue?: RegExp;
  /** Harmless for most tools, but not for this one. */
  narrows?: RegExp;
  /** Its value picks tests by a part of their names. */
  filter?: RegExp;
  /** It adds to what is checked, so a run without it does not repeat a run with it. */
  widens?: RegExp;
  /** Its value chooses other things to check, so two runs must agree on it. */
  selects?: RegExp;
  /** A folder is one package, and takes in those below it only with `/...`. */
  namesPackages?: true;

  // Output. These match from the start of a line, after its indentation and any task's prefix.
  passed?: RegExp;
  failed?: RegExp;
  /** It found no test to run, or no file to check. */
  empty?: RegExp;
  /** The lines that may be the only sign of a failure. A `grep` must let them through for `passed` to count. */
  failureLines?: string[];
  /** Where its summary begins. A `tail` must reach back to there. */
  summaryStart?: RegExp;
  /** Its very last line when all went well, and never one that it prints on the way. */
  closingLine?: RegExp;
  /** It prints `passed` for each package, so one such line says nothing of the others. */
  passesInParts?: true;
  /** It prints nothing when all is well. */
  isQuiet?: true;
  /** Whenever it fails, its last lines match `failed`. */
  alwaysTellsFailure?: true;
  /** Other programs print lines like `failed` too, so they count only where this one is named. */
  isFailureCommon?: true;
  /** Its exit code can be 0 also when it fails, or checks nothing. */
  exitsZero?: true;
}
