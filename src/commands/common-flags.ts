// Every flag, declared once. Parsing, help and the command reference all come from here.

export interface Flag {
  /** `count` is a whole number, `amount` may have a fraction, and `list` may be given more than once. */
  type: 'switch' | 'text' | 'list' | 'count' | 'amount';
  /** What the help calls the value. */
  value?: string;
  choices?: readonly string[];
  help: string;
}

/** Keyed by the option that each becomes: `maxTurns` is `--max-turns`. */
export const FLAGS = {
  runtime: {
    type: 'text',
    value: 'NAME',
    help: 'The agent, such as claude-code, codex or cursor. Default: auto. Watchers also take both',
  },
  cwd: { type: 'text', value: 'DIR', help: 'The project to look in (default: here)' },
  session: { type: 'text', value: 'ID', help: 'The session, as runtime:id or any selector' },
  snippet: { type: 'text', value: 'TEXT', help: 'Consider only sessions that hold this text' },
  home: { type: 'list', value: 'DIR', help: 'Use this home folder instead of yours. For reading, it may be repeated' },
  as: { type: 'text', value: 'NAME', help: "Use this reader's positions instead of the calling session's" },
  json: { type: 'switch', help: 'Print JSON' },

  includeTools: { type: 'switch', help: 'Show tool calls, and how each ended' },
  includeToolResults: { type: 'switch', help: 'Show the start of each tool result' },
  debug: { type: 'switch', help: 'Show tool calls and results; with locate --json, the folders looked in' },
  includeCommandMessages: { type: 'switch', help: "Show the client's records of slash commands" },
  noRedact: { type: 'switch', help: 'Do not mask secrets' },
  maxTurns: { type: 'count', value: 'N', help: 'Keep the last N runs of one speaker' },
  maxBytes: { type: 'count', value: 'N', help: 'Keep the last entries that fit in N bytes' },
  full: { type: 'switch', help: 'Lift the limit of 20,000 characters' },
  oldestFirst: { type: 'switch', help: 'Give the oldest entries that fit, and leave the rest unread' },
  projection: {
    type: 'text',
    value: 'NAME',
    choices: ['observation', 'confirmed-completion'],
    help: 'Cursor: confirmed-completion shows only the final replies of successful turns',
  },
  debounceSec: { type: 'amount', value: 'S', help: 'How long fresh text must stay unchanged (default 2)' },

  markRead: { type: 'switch', help: 'Also move the read position, so that catch-up goes on from here' },
  from: { type: 'count', value: 'I', help: 'Start at record I' },
  to: { type: 'count', value: 'I', help: 'End with record I' },
  around: { type: 'count', value: 'I', help: 'Show the entries around record I' },
  limit: {
    type: 'count',
    value: 'N',
    help: 'At most N: entries with --around (20), hits (20), or sessions of each status (12 in text)',
  },
  first: { type: 'count', value: 'N', help: 'Show the first N entries' },
  last: { type: 'count', value: 'N', help: 'Show the last N entries' },
  offset: {
    type: 'count',
    value: 'N',
    help: 'Skip N entries: from the end with --last or --reverse, else from the start',
  },
  reverse: { type: 'switch', help: 'Print the newest entry first' },
  sinceCompact: { type: 'switch', help: 'Start at the latest compaction' },
  since: { type: 'text', value: 'CURSOR', help: "Show what follows an earlier digest's nextCursor; stores nothing" },

  all: { type: 'switch', help: 'Include the sessions that have ended' },
  ids: { type: 'switch', help: 'Show ids in full' },
  files: { type: 'switch', help: 'Show the files that each session is changing' },
  includeSubagents: { type: 'switch', help: 'Include subagents' },
  terminals: { type: 'switch', help: 'Include the sessions of tmux and screen' },
  mode: {
    type: 'text',
    value: 'NAME',
    choices: ['brief', 'structured', 'summary'],
    help: 'brief, structured (the default) or summary',
  },
  n: { type: 'count', value: 'N', help: 'How many turns (default 5)' },
  before: { type: 'count', value: 'N', help: 'Only the turns before number N' },
  allProjects: { type: 'switch', help: 'Look in every project' },
  regex: { type: 'switch', help: 'The text is a JavaScript regular expression' },
  kinds: { type: 'text', value: 'A,B', help: 'Only these of started, exited, busy, idle, waiting, error, overlap' },

  buckets: { type: 'switch', help: 'Show what the context is made of' },
  exclude: {
    type: 'list',
    value: 'PATH',
    help: 'What if a restart did not load this file or folder again? May be repeated',
  },
  include: { type: 'list', value: 'PATH', help: 'What if it did, though git ignores it? May be repeated' },
  save: { type: 'switch', help: 'Keep the --exclude and --include paths for this session; with none, forget them' },
  ratio: {
    type: 'amount',
    value: 'R',
    help: 'The price of a cache write in cache reads, for a model with no saved price',
  },

  summary: {
    type: 'text',
    value: 'TEXT',
    help: 'What a transcript cannot show: reasons, dead ends, constraints. Up to 10,000 characters; - reads stdin',
  },
  nextTask: { type: 'text', value: 'TEXT', help: 'What the next session should do. Up to 2,000 characters' },
  keep: {
    type: 'list',
    value: 'PATH',
    help: 'A file to read first, with optional lines, as in src/cart.js:10-40. Up to 50',
  },
  skill: { type: 'list', value: 'NAME', help: 'A skill that the next session will need' },
  note: { type: 'list', value: 'TEXT', help: 'A note on a turn, as in "3: tried a cache, which was slower"' },
  writer: {
    type: 'text',
    value: 'NAME',
    choices: ['local', 'agent'],
    help: 'local (the default), or agent: an installed agent writes the prose',
  },
  out: { type: 'text', value: 'FILE', help: 'Also write the document to this file' },

  port: { type: 'count', value: 'N', help: 'The port on 127.0.0.1 (default: a free one)' },
  noOpen: { type: 'switch', help: 'Do not open a browser' },
  detach: { type: 'switch', help: 'Leave it running in the background' },
  speed: { type: 'amount', value: 'X', help: 'Play X times as fast (default 20; the demo, 5)' },

  timeoutSec: { type: 'amount', value: 'S', help: 'Give up waiting after S seconds' },
  watch: { type: 'switch', help: 'The same as the command watch' },
  pollSec: { type: 'amount', value: 'S', help: 'Check this often for what notifications missed (default and most: 2)' },
  maxPendingSec: { type: 'amount', value: 'S', help: 'Print after this long even if writes never pause (default 30)' },
  maxRuntimeMin: { type: 'amount', value: 'M', help: 'Stop after M minutes (default 0: never)' },
  untilStopped: { type: 'switch', help: 'Override --max-runtime-min' },
  interactive: { type: 'switch', help: 'The same as --until-stopped' },
  heartbeatSec: { type: 'amount', value: 'S', help: 'Print a heartbeat after S quiet seconds (default 120; 0: never)' },
  quietEmpty: { type: 'switch', help: 'Print nothing for growth that has no messages' },
  strictBaseline: { type: 'switch', help: 'Refuse to skip unread records' },
  eventLog: {
    type: 'text',
    value: 'FILE',
    help: 'Append events, without message text, to this file in the state folder',
  },
  pid: { type: 'count', value: 'N', help: 'The watcher with this pid' },

  wake: { type: 'switch', help: "Also resume you when the peer's turn ends" },
  maxWakes: { type: 'count', value: 'N', help: 'Wake at most N times (default 10)' },
  expiresMin: { type: 'amount', value: 'M', help: 'Stop waking after M minutes (default 60)' },
  host: { type: 'text', value: 'NAME', help: 'The runtime that calls the hook' },

  for: {
    type: 'text',
    value: 'A,B',
    help: 'Only these agents, such as claude-code,codex. Default: all that are found',
  },
  hooks: { type: 'switch', help: 'The hooks, for follow and for announcing handoffs' },
  statusline: { type: 'switch', help: "Claude Code's status line" },
  mcp: { type: 'switch', help: 'The MCP server' },
  dryRun: { type: 'switch', help: 'Say what would be done, and change nothing' },
  force: {
    type: 'switch',
    help: 'Replace your status line, or a skill, scout or server of our name. A backup is kept',
  },
  check: { type: 'switch', help: 'Only say whether there is a newer version' },
} as const satisfies Record<string, Flag>;

export type FlagName = keyof typeof FLAGS;

type ValueOf<F> = F extends { choices: readonly (infer Choice)[] }
  ? Choice
  : F extends Flag
    ? { switch: boolean; text: string; list: string[]; count: number; amount: number }[F['type']]
    : never;

export type Options = { [Name in FlagName]?: ValueOf<(typeof FLAGS)[Name]> } & {
  selector?: string;
  operands?: string[];
};

export const TARGET_FLAGS: FlagName[] = ['runtime', 'cwd', 'session', 'snippet', 'home', 'as', 'json'];

export const DIGEST_FLAGS: FlagName[] = [
  'includeTools',
  'includeToolResults',
  'debug',
  'includeCommandMessages',
  'noRedact',
  'maxTurns',
  'maxBytes',
  'full',
  'oldestFirst',
  'projection',
  'debounceSec',
];

export const PAGING_FLAGS: FlagName[] = [
  'from',
  'to',
  'around',
  'limit',
  'first',
  'last',
  'offset',
  'reverse',
  'sinceCompact',
  'since',
];

export const WATCH_FLAGS: FlagName[] = [
  'pollSec',
  'maxPendingSec',
  'maxRuntimeMin',
  'untilStopped',
  'interactive',
  'heartbeatSec',
  'quietEmpty',
  'strictBaseline',
  'eventLog',
  'watch',
];

/** Every command takes these, and ignores those it has no use for, as in session-observer 1.x. */
export const COMMON_FLAGS: FlagName[] = [...TARGET_FLAGS, ...DIGEST_FLAGS, 'markRead'];

export function spellingOf(name: string): string {
  return name.length === 1 ? `-${name}` : `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
