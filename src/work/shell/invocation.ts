import type { FileUse } from '../../runtimes/events.ts';

/** One program that a command line runs. */
export interface Invocation {
  /** Without its folder or a launcher. Empty where there is only a redirect or an assignment. */
  program: string;
  /** What the shell would expand stays as it was written. */
  args: string[];
  /** The same, with `undefined` for each whose value is unknown. */
  values: (string | undefined)[];
  /** Absolute. Nothing where the line does not show it. */
  folder: string | undefined;
  /** The folder, or else the words that led to it. */
  place: string;
  /** The program as it was named, if that was by a path. */
  script: string | undefined;
  launchers: string[];
  /** Its variables, and git's `-c`, as `name=value`. */
  settings: string[];
  /** How it is joined to the next. `;` also stands for a line break and for the end. */
  joint: string;
  /** It stands in a condition, a loop, a group behind `||`, or another program's argument. */
  isConditional: boolean;
  /** It stands in a group behind `||`. */
  isInFallback: boolean;
  /** Where it is in a substitution: what its output becomes. */
  capturedAs?: 'variable' | 'argument';
  /** Where it is in a group that is piped as a whole: how many invocations later the group ends. */
  groupEndsAfter?: number;
  /** Each pipe that takes its output is that of a shell which fails a pipeline if any part of it fails. */
  hasPipefail: boolean;
  /** The files that the shell opens for it, with absolute paths. */
  redirects: FileUse[];
  /** Some of what it prints goes to a file, a variable, or nowhere. */
  isRedirected: boolean;
  appends: boolean;
  /** The text of its here-document. */
  input: string | undefined;
}
