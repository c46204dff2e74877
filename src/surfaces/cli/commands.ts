// Every command, declared once. Its handler is in a bundle that is loaded only when it runs.
import { DIGEST_FLAGS, PAGING_FLAGS, TARGET_FLAGS, WATCH_FLAGS, type FlagName } from '../../commands/common-flags.ts';

export interface Command {
  /** One word, or a group and an operation. */
  name: string;
  summary: string;
  /**
   * What follows the name. `[SESSION]` becomes the option `selector`. Otherwise the words in capitals become `operands`,
   * and `...` takes any number.
   */
  operands?: string;
  /** The flags that it has a use for. */
  flags: FlagName[];
  bundle: 'read' | 'activity' | 'watch' | 'hook' | 'tools' | 'cost' | 'statusline' | 'dashboard' | 'handoff' | 'mcp';
  /** Called by a host that must not see a failure: it exits 0 even on a bad flag. */
  neverFails?: boolean;
  /** For a host that shows only stdout. */
  lineOnFailure?: string;
}

const operands = '[SESSION]';

const control = (operation: string, summary: string): Command => ({
  name: `watch-ctl ${operation}`,
  summary,
  flags: operation === 'status' ? ['json'] : ['pid', 'runtime', 'session', 'cwd', 'as', 'json'],
  bundle: 'watch',
});

const ROSTER_FLAGS: FlagName[] = ['runtime', 'cwd', 'includeSubagents', 'home', 'noRedact'];

const SETUP_FLAGS: FlagName[] = ['for', 'hooks', 'statusline', 'mcp', 'dryRun', 'home', 'json'];
const SERVER_FLAGS: FlagName[] = ['port', 'noOpen', 'detach', 'json'];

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
    name: 'list',
    summary: 'List the sessions on this machine by status; with --cwd, those of one project',
    flags: [...ROSTER_FLAGS, 'all', 'terminals', 'limit', 'ids', 'files', 'json'],
    bundle: 'activity',
  },
  {
    name: 'show',
    operands,
    summary: 'Show what a session is doing',
    flags: [...TARGET_FLAGS, 'mode', 'noRedact'],
    bundle: 'activity',
  },
  {
    name: 'turns',
    operands,
    summary: 'Show what was said beside what was done',
    flags: [...TARGET_FLAGS, 'n', 'before', 'noRedact'],
    bundle: 'activity',
  },
  {
    name: 'search',
    operands: 'TEXT...',
    summary: "Search the dialogue of this project's sessions, newest first",
    flags: [...ROSTER_FLAGS, 'allProjects', 'regex', 'session', 'limit', 'json'],
    bundle: 'activity',
  },
  {
    name: 'check',
    operands: '[PATH...]',
    summary: 'Is another session changing these? With no path: do any two overlap?',
    flags: ['cwd', 'home', 'json'],
    bundle: 'activity',
  },
  {
    name: 'events',
    summary: 'Print a line for each change of status, until stopped',
    flags: [...ROSTER_FLAGS, 'kinds', 'json'],
    bundle: 'activity',
  },
  {
    name: 'ui',
    summary: 'Browse the sessions in the terminal',
    flags: [...ROSTER_FLAGS, 'all', 'terminals', 'limit'],
    bundle: 'tools',
  },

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
  {
    name: 'tag',
    operands: 'SESSION as NAME',
    summary: 'Give a session a name',
    flags: ['home', 'json'],
    bundle: 'tools',
  },
  { name: 'untag', operands: 'NAME', summary: 'Take a name away', flags: ['json'], bundle: 'tools' },
  {
    name: 'register',
    operands: 'RUNTIME:ID at PATH',
    summary: 'Add a transcript that is kept elsewhere; --as tags it',
    flags: ['as', 'json'],
    bundle: 'tools',
  },
  {
    name: 'forget',
    operands: 'ID',
    summary: "Drop a session's registration and tags",
    flags: ['json'],
    bundle: 'tools',
  },
  {
    name: 'cost',
    operands,
    summary: 'Say what a session has cost, and whether starting afresh is cheaper. Default: your own',
    flags: ['runtime', 'cwd', 'session', 'home', 'buckets', 'exclude', 'include', 'save', 'ratio', 'json'],
    bundle: 'cost',
  },
  {
    name: 'statusline',
    summary: "One line for Claude Code's status line, from its JSON on stdin",
    flags: ['ratio'],
    bundle: 'statusline',
    lineOnFailure: 'session-observer: run the statusline command by hand to see its error',
    neverFails: true,
  },
  {
    name: 'handoff prepare',
    operands,
    summary: 'Write and save a document from which any agent can carry on a session. Default: your own',
    flags: [
      'runtime',
      'cwd',
      'session',
      'home',
      'summary',
      'nextTask',
      'keep',
      'skill',
      'note',
      'writer',
      'timeoutSec',
      'out',
      'json',
    ],
    bundle: 'handoff',
  },
  {
    name: 'handoff load',
    operands: '[TOKEN...]',
    summary:
      "Print a handoff, by its token or words from it, and what has changed since. Default: this project's pending one",
    flags: ['cwd', 'as', 'json'],
    bundle: 'handoff',
  },
  {
    name: 'handoff list',
    summary: "List this project's handoffs",
    flags: ['cwd', 'allProjects', 'json'],
    bundle: 'handoff',
  },
  { name: 'mcp', summary: 'Serve these commands as MCP tools, on stdio', flags: ['cwd', 'home', 'as'], bundle: 'mcp' },
  {
    name: 'dashboard',
    summary: 'Show the sessions, their conversations and their cost, live in a browser',
    flags: [...ROSTER_FLAGS, ...SERVER_FLAGS],
    bundle: 'dashboard',
  },
  {
    name: 'dashboard status',
    summary: 'Print the URL of each running dashboard',
    flags: ['json'],
    bundle: 'dashboard',
  },
  {
    name: 'dashboard stop',
    summary: 'End them all, or the one on --port',
    flags: ['port', 'json'],
    bundle: 'dashboard',
  },
  {
    name: 'replay',
    operands: 'FILE',
    summary: 'Play a transcript, or a session, in the dashboard',
    flags: ['runtime', 'home', 'noRedact', 'speed', ...SERVER_FLAGS],
    bundle: 'dashboard',
  },
  {
    name: 'demo',
    summary: 'Show the dashboard on generated sessions',
    flags: ['speed', ...SERVER_FLAGS],
    bundle: 'dashboard',
  },
  {
    name: 'install',
    summary: 'Put the skill into each agent that is found. Settings are changed only for the flags given',
    flags: [...SETUP_FLAGS, 'force'],
    bundle: 'tools',
  },
  {
    name: 'uninstall',
    summary: 'Take out all that install put in, or only the parts named',
    flags: SETUP_FLAGS,
    bundle: 'tools',
  },
  { name: 'version', summary: 'Print the version (also: --version)', flags: ['json'], bundle: 'tools' },
  {
    name: 'update',
    summary: 'Update by git or npm, whichever installed this copy',
    flags: ['check', 'json'],
    bundle: 'tools',
  },
  {
    name: 'completion',
    operands: 'SHELL',
    summary: 'Print the completion script for bash, zsh or fish',
    flags: [],
    bundle: 'tools',
  },
  {
    name: 'doctor',
    summary: 'Show what is found on this machine, and the fix for each problem',
    flags: ['runtime', 'home', 'json'],
    bundle: 'tools',
  },
];
