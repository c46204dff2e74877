// Every command, declared once. Its handler is in a bundle that is loaded only when it runs.
import { DIGEST_FLAGS, PAGING_FLAGS, TARGET_FLAGS, WATCH_FLAGS, type FlagName } from './flags.ts';

export interface Command {
  /** One word, or a group and an operation. */
  name: string;
  summary: string;
  /** What follows the name. `[SESSION]` becomes the option `selector`. */
  operands?: '[SESSION]';
  /** The flags that it has a use for. */
  flags: FlagName[];
  bundle: 'read' | 'watch' | 'hook';
  /** Called by a host that must not see a failure: it exits 0 even on a bad flag. */
  neverFails?: boolean;
}

const operands = '[SESSION]';

const control = (operation: string, summary: string): Command => ({
  name: `watch-ctl ${operation}`,
  summary,
  flags: operation === 'status' ? ['json'] : ['pid', 'runtime', 'session', 'cwd', 'as', 'json'],
  bundle: 'watch',
});

export const COMMANDS: Command[] = [
  {
    name: 'review',
    operands,
    summary: "Print a session's conversation",
    flags: [...TARGET_FLAGS, 'markRead', ...DIGEST_FLAGS, ...PAGING_FLAGS],
    bundle: 'read',
  },
  {
    name: 'catch-up',
    operands,
    summary: 'Print what you have not read yet, and mark it as read',
    flags: [...TARGET_FLAGS, ...DIGEST_FLAGS],
    bundle: 'read',
  },
  {
    name: 'locate',
    operands,
    summary: 'Show which session would be read, and the others of the project',
    flags: [...TARGET_FLAGS, 'debug'],
    bundle: 'read',
  },
  { name: 'whoami', summary: "Show the caller's own session", flags: ['cwd', 'json'], bundle: 'read' },

  {
    name: 'wait',
    operands,
    summary: "Wait until the peer's turn ends, or it asks, fails or exits; then catch up",
    flags: [...TARGET_FLAGS, 'timeoutSec', 'pollSec', ...DIGEST_FLAGS],
    bundle: 'watch',
  },
  {
    name: 'watch',
    operands,
    summary: 'Skip what is unread, then print what is new as it comes (also: --watch)',
    flags: [...TARGET_FLAGS, ...WATCH_FLAGS, ...DIGEST_FLAGS],
    bundle: 'watch',
  },
  {
    name: 'catch-up-then-watch',
    operands,
    summary: 'Print what is unread, then watch',
    flags: [...TARGET_FLAGS, ...WATCH_FLAGS, ...DIGEST_FLAGS],
    bundle: 'watch',
  },
  control('status', 'List the live watchers'),
  control('pause', "Hold a watcher's output"),
  control('resume', 'Release it'),
  control('flush', 'Have it print what is pending now, even while paused'),
  control('stop', 'End a watcher'),

  {
    name: 'follow',
    operands,
    summary: "Have your hooks deliver a peer's new messages with each prompt",
    flags: [...TARGET_FLAGS, 'wake', 'maxWakes', 'expiresMin'],
    bundle: 'hook',
  },
  {
    name: 'unfollow',
    operands,
    summary: 'Stop following one peer, or all',
    flags: ['session', 'as', 'json'],
    bundle: 'hook',
  },
  {
    name: 'hook',
    summary: "The entry for a host's hooks. Reads the event from stdin",
    flags: ['host', 'timeoutSec', 'as'],
    bundle: 'hook',
    neverFails: true,
  },

  { name: 'state get', summary: 'Show the stored read positions', flags: ['as', 'json'], bundle: 'read' },
  {
    name: 'state reset',
    operands,
    summary: 'Make a session, or all of a runtime, unread (for every reader, unless --as)',
    flags: ['session', 'runtime', 'as', 'json'],
    bundle: 'read',
  },
  {
    name: 'state clear',
    summary: 'Forget every read position (of every reader, unless --as)',
    flags: ['as', 'json'],
    bundle: 'read',
  },
];
