#!/usr/bin/env node
// Built from src/ by build.mjs. Do not edit.

// src/io/failure.ts
var EXIT = { error: 1, notFound: 2, choiceNeeded: 3, untrusted: 4, conflict: 5, timedOut: 6 };
var Failure = class extends Error {
  constructor(code, message, { exit = EXIT.error, hint, next = [], fields = {} }) {
    super(message);
    this.code = code;
    this.exit = exit;
    this.hint = hint;
    this.next = next;
    this.fields = fields;
  }
  toJSON() {
    const { code, message, hint, next, exit, fields } = this;
    return {
      schemaVersion: 1,
      ...exit === EXIT.error && { error: true },
      code,
      message,
      hint,
      next,
      exit,
      ...fields
    };
  }
};
function errorCode(error) {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : void 0;
}
function errorMessage(error) {
  return error instanceof Error ? error.message : String(error);
}
function isExpected(error) {
  const isBadPath = errorCode(error) === "ERR_INVALID_ARG_VALUE" && errorMessage(error).includes("null bytes");
  return error instanceof Failure || error instanceof Error && "syscall" in error || isBadPath;
}
function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (isExpected(error)) return void 0;
    throw error;
  }
}
function toFailure(error) {
  if (error instanceof Failure) return error;
  if (isExpected(error)) {
    return new Failure("IO_ERROR", errorMessage(error), {
      hint: "Check that the path exists and may be used, then retry."
    });
  }
  return new Failure("INTERNAL_ERROR", errorMessage(error), {
    hint: "This is a bug in session-observer. Please report it."
  });
}

// src/io/json.ts
var EMPTY = Object.freeze({});
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
function asObject(value) {
  return isObject(value) ? value : EMPTY;
}
function asObjects(value) {
  return Array.isArray(value) ? value.filter(isObject) : [];
}
function asStrings(value) {
  const items = Array.isArray(value) ? value : [value];
  return items.filter((item) => typeof item === "string");
}
function asNumber(value) {
  return typeof value === "number" && Number.isFinite(value) ? value : void 0;
}

// builtin:node:fs
var { accessSync, appendFileSync, chmodSync, chownSync, closeSync, constants, copyFileSync, cpSync, existsSync, fstatSync, lstatSync, mkdirSync, mkdtempSync, openSync, readFileSync, readSync, readdirSync, readlinkSync, realpathSync, renameSync, rmSync, statSync, symlinkSync, unlinkSync, watch, writeFileSync, writeSync } = process.getBuiltinModule("node:fs");

// src/io/sleep.ts
function sleepSync(ms) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

// src/io/output.ts
function writeOut(text) {
  writeTo("stdout", text);
}
function isOutputFailure(error) {
  return errorCode(error) === "OUTPUT_FAILED";
}
function writeTo(stream, text) {
  try {
    writeAll(stream === "stdout" ? 1 : 2, text);
  } catch (error) {
    throw new Failure("OUTPUT_FAILED", `The output could not be written (${errorCode(error)}).`, {
      hint: "Nothing was marked as read. Run the command again with a working stdout."
    });
  }
}
function writeErr(text) {
  attempt(() => writeAll(2, text));
}
function writeAll(descriptor, text) {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; ) {
    try {
      at += writeSync(descriptor, bytes, at);
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      sleepSync(2);
    }
  }
}

// src/text/safe.ts
var COLOUR_OR_CURSOR = /\x1b\[[0-9;?]{0,40}[ -/]?[@-~]/g;
var LINE_BREAK = /\r\n?|[\v\f\x85\u2028\u2029]/g;
var UNPRINTABLE = /[\0-\x08\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
function printable(text) {
  return text.replace(COLOUR_OR_CURSOR, "").replace(LINE_BREAK, "\n").replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
function oneLine(text) {
  return printable(text).replace(/\n\s*/g, " ");
}

// src/text/words.ts
function plural(count, noun, many = `${noun}s`) {
  return `${count} ${count === 1 ? noun : many}`;
}
function age(seconds) {
  if (seconds < 60) return `${Math.max(0, Math.floor(seconds))}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m`;
  return seconds < 172800 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86400)}d`;
}
function nearest(word, options) {
  const cost = (option) => word && option.startsWith(word) ? 0.5 : editDistance(word.slice(0, 100), option);
  const costs = options.map(cost);
  return options[costs.indexOf(costs.reduce((a, b) => Math.min(a, b), Infinity))];
}
function editDistance(from, to) {
  let row = Array.from({ length: to.length + 1 }, (_, at) => at);
  for (let line = 0; line < from.length; line++) {
    const next = [line + 1];
    for (let at = 0; at < to.length; at++) {
      const replaced = (row[at] ?? 0) + (from[line] === to[at] ? 0 : 1);
      next.push(Math.min(replaced, (row[at + 1] ?? 0) + 1, (next[at] ?? 0) + 1));
    }
    row = next;
  }
  return row[to.length] ?? 0;
}

// src/commands/print.ts
var ITEMS_AT_ONCE = 500;
function printJson(value) {
  const [key, items] = Object.entries(asObject(value)).find(([, each]) => isLongList(each)) ?? [];
  if (key === void 0 || !isLongList(items)) return writeOut(`${jsonText(value, 2)}
`);
  const [before, after] = jsonText({ ...asObject(value), [key]: [] }, 2).split(`
  "${key}": []`);
  writeOut(`${before}
  "${key}": [`);
  for (let from = 0; from < items.length; from += ITEMS_AT_ONCE) {
    const part = jsonText([items.slice(from, from + ITEMS_AT_ONCE)], 2).slice("[\n  [".length, -"\n  ]\n]".length);
    writeOut(from > 0 ? `,${part}` : part);
  }
  writeOut(`
  ]${after}
`);
}
function isLongList(value) {
  return Array.isArray(value) && value.length > ITEMS_AT_ONCE;
}
function jsonText(value, indent) {
  return JSON.stringify(value, void 0, indent).replace(
    /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`
  );
}

// src/commands/report.ts
var PREFIX = "[session-observer] ";
function warn(message) {
  writeErr(`${PREFIX}${oneLine(message)}
`);
}
function report(error, json) {
  const failure = toFailure(error);
  if (json && !isOutputFailure(failure)) attempt(() => printJson(failure));
  if (json) warn(failure.message);
  else if (failure.exit === EXIT.error) writeErr(PREFIX + failureText(failure));
  else attempt(() => writeOut(failureText(failure)));
  return failure.exit;
}
function failureText({ message, hint, next, fields }) {
  const section = (title, lines2) => lines2.length > 0 ? [title, ...lines2.map((line) => `  ${line}`)] : [];
  const lines = [
    message,
    hint,
    ...section("Sessions:", sessionLines(fields.candidates)),
    ...section("Worktrees:", asStrings(fields.sisters)),
    ...section("Recent sessions, in any project:", sessionLines(fields.globalRecent)),
    ...section("Try:", next)
  ];
  return `${lines.map(oneLine).join("\n")}
`;
}
function sessionLines(candidates) {
  return asObjects(candidates).map(
    ({ runtime, sessionId, ageSec, realMessageCount, recordedCwd }) => [
      `${String(runtime)}:${String(sessionId)}`,
      `${age(asNumber(ageSec) ?? 0)} ago`,
      plural(asNumber(realMessageCount) ?? 0, "message"),
      ...asStrings(recordedCwd)
    ].join("  ")
  );
}

// src/commands/common-flags.ts
var FLAGS = {
  runtime: {
    type: "text",
    value: "NAME",
    help: "The agent, such as claude-code, codex or cursor. Default: auto. Watchers also take both"
  },
  cwd: { type: "text", value: "DIR", help: "The project to look in (default: here)" },
  session: { type: "text", value: "ID", help: "The session, as runtime:id or any selector" },
  snippet: { type: "text", value: "TEXT", help: "Consider only sessions that hold this text" },
  home: { type: "list", value: "DIR", help: "Use this home folder instead of yours. For reading, it may be repeated" },
  as: { type: "text", value: "NAME", help: "Use this reader's positions instead of the calling session's" },
  json: { type: "switch", help: "Print JSON" },
  includeTools: { type: "switch", help: "Show tool calls, and how each ended" },
  includeToolResults: { type: "switch", help: "Show the start of each tool result" },
  debug: { type: "switch", help: "Show tool calls and results; with locate --json, the folders looked in" },
  includeCommandMessages: { type: "switch", help: "Show the client's records of slash commands" },
  noRedact: { type: "switch", help: "Do not mask secrets" },
  maxTurns: { type: "count", value: "N", help: "Keep the last N runs of one speaker" },
  maxBytes: { type: "count", value: "N", help: "Keep the last entries that fit in N bytes" },
  full: { type: "switch", help: "Lift the limit of 20,000 characters" },
  oldestFirst: { type: "switch", help: "Give the oldest entries that fit, and leave the rest unread" },
  projection: {
    type: "text",
    value: "NAME",
    choices: ["observation", "confirmed-completion"],
    help: "Cursor: confirmed-completion shows only the final replies of successful turns"
  },
  debounceSec: { type: "amount", value: "S", help: "How long fresh text must stay unchanged (default 2)" },
  markRead: { type: "switch", help: "Also move the read position, so that catch-up goes on from here" },
  from: { type: "count", value: "I", help: "Start at record I" },
  to: { type: "count", value: "I", help: "End with record I" },
  around: { type: "count", value: "I", help: "Show the entries around record I" },
  limit: {
    type: "count",
    value: "N",
    help: "At most N: entries with --around (20), hits (20), or sessions of each status (12 in text)"
  },
  first: { type: "count", value: "N", help: "Show the first N entries" },
  last: { type: "count", value: "N", help: "Show the last N entries" },
  offset: {
    type: "count",
    value: "N",
    help: "Skip N entries: from the end with --last or --reverse, else from the start"
  },
  reverse: { type: "switch", help: "Print the newest entry first" },
  sinceCompact: { type: "switch", help: "Start at the latest compaction" },
  since: { type: "text", value: "CURSOR", help: "Show what follows an earlier digest's nextCursor; stores nothing" },
  all: { type: "switch", help: "Include the sessions that have ended" },
  ids: { type: "switch", help: "Show ids in full" },
  files: { type: "switch", help: "Show the files that each session is changing" },
  includeSubagents: { type: "switch", help: "Include subagents" },
  terminals: { type: "switch", help: "Include the sessions of tmux and screen" },
  mode: {
    type: "text",
    value: "NAME",
    choices: ["brief", "structured", "summary"],
    help: "brief, structured (the default) or summary"
  },
  n: { type: "count", value: "N", help: "How many turns (default 5)" },
  before: { type: "count", value: "N", help: "Only the turns before number N" },
  allProjects: { type: "switch", help: "Look in every project" },
  regex: { type: "switch", help: "The text is a JavaScript regular expression" },
  kinds: { type: "text", value: "A,B", help: "Only these of started, exited, busy, idle, waiting, error, overlap" },
  buckets: { type: "switch", help: "Show what the context is made of" },
  exclude: {
    type: "list",
    value: "PATH",
    help: "What if a restart did not load this file or folder again? May be repeated"
  },
  include: { type: "list", value: "PATH", help: "What if it did, though git ignores it? May be repeated" },
  save: { type: "switch", help: "Keep the --exclude and --include paths for this session; with none, forget them" },
  ratio: {
    type: "amount",
    value: "R",
    help: "The price of a cache write in cache reads, for a model with no saved price"
  },
  summary: {
    type: "text",
    value: "TEXT",
    help: "What a transcript cannot show: reasons, dead ends, constraints. Up to 10,000 characters; - reads stdin"
  },
  nextTask: { type: "text", value: "TEXT", help: "What the next session should do. Up to 2,000 characters" },
  keep: {
    type: "list",
    value: "PATH",
    help: "A file to read first, with optional lines, as in src/cart.js:10-40. Up to 50"
  },
  skill: { type: "list", value: "NAME", help: "A skill that the next session will need" },
  note: { type: "list", value: "TEXT", help: 'A note on a turn, as in "3: tried a cache, which was slower"' },
  writer: {
    type: "text",
    value: "NAME",
    choices: ["local", "agent"],
    help: "local (the default), or agent: an installed agent writes the prose"
  },
  out: { type: "text", value: "FILE", help: "Also write the document to this file" },
  port: { type: "count", value: "N", help: "The port on 127.0.0.1 (default: a free one)" },
  noOpen: { type: "switch", help: "Do not open a browser" },
  detach: { type: "switch", help: "Leave it running in the background" },
  speed: { type: "amount", value: "X", help: "Play X times as fast (default 20; the demo, 5)" },
  timeoutSec: { type: "amount", value: "S", help: "Give up waiting after S seconds" },
  watch: { type: "switch", help: "The same as the command watch" },
  pollSec: { type: "amount", value: "S", help: "Check this often for what notifications missed (default and most: 2)" },
  maxPendingSec: { type: "amount", value: "S", help: "Print after this long even if writes never pause (default 30)" },
  maxRuntimeMin: { type: "amount", value: "M", help: "Stop after M minutes (default 0: never)" },
  untilStopped: { type: "switch", help: "Override --max-runtime-min" },
  interactive: { type: "switch", help: "The same as --until-stopped" },
  heartbeatSec: { type: "amount", value: "S", help: "Print a heartbeat after S quiet seconds (default 120; 0: never)" },
  quietEmpty: { type: "switch", help: "Print nothing for growth that has no messages" },
  strictBaseline: { type: "switch", help: "Refuse to skip unread records" },
  eventLog: {
    type: "text",
    value: "FILE",
    help: "Append events, without message text, to this file in the state folder"
  },
  pid: { type: "count", value: "N", help: "The watcher with this pid" },
  wake: { type: "switch", help: "Also resume you when the peer's turn ends" },
  maxWakes: { type: "count", value: "N", help: "Wake at most N times (default 10)" },
  expiresMin: { type: "amount", value: "M", help: "Stop waking after M minutes (default 60)" },
  host: { type: "text", value: "NAME", help: "The runtime that calls the hook" },
  for: {
    type: "text",
    value: "A,B",
    help: "Only these agents, such as claude-code,codex. Default: all that are found"
  },
  hooks: { type: "switch", help: "The hooks, for follow and for announcing handoffs" },
  statusline: { type: "switch", help: "Claude Code's status line" },
  mcp: { type: "switch", help: "The MCP server" },
  dryRun: { type: "switch", help: "Say what would be done, and change nothing" },
  force: {
    type: "switch",
    help: "Replace your status line, or a skill, scout or server of our name. A backup is kept"
  },
  check: { type: "switch", help: "Only say whether there is a newer version" }
};
var TARGET_FLAGS = ["runtime", "cwd", "session", "snippet", "home", "as", "json"];
var DIGEST_FLAGS = [
  "includeTools",
  "includeToolResults",
  "debug",
  "includeCommandMessages",
  "noRedact",
  "maxTurns",
  "maxBytes",
  "full",
  "oldestFirst",
  "projection",
  "debounceSec"
];
var PAGING_FLAGS = [
  "from",
  "to",
  "around",
  "limit",
  "first",
  "last",
  "offset",
  "reverse",
  "sinceCompact",
  "since"
];
var WATCH_FLAGS = [
  "pollSec",
  "maxPendingSec",
  "maxRuntimeMin",
  "untilStopped",
  "interactive",
  "heartbeatSec",
  "quietEmpty",
  "strictBaseline",
  "eventLog",
  "watch"
];
var COMMON_FLAGS = [...TARGET_FLAGS, ...DIGEST_FLAGS, "markRead"];
function spellingOf(name) {
  return name.length === 1 ? `-${name}` : `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

// src/surfaces/cli/commands.ts
var operands = "[SESSION]";
var control = (operation, summary) => ({
  name: `watch-ctl ${operation}`,
  summary,
  flags: operation === "status" ? ["json"] : ["pid", "runtime", "session", "cwd", "as", "json"],
  bundle: "watch"
});
var ROSTER_FLAGS = ["runtime", "cwd", "includeSubagents", "home", "noRedact"];
var SETUP_FLAGS = ["for", "hooks", "statusline", "mcp", "dryRun", "home", "json"];
var SERVER_FLAGS = ["port", "noOpen", "detach", "json"];
var COMMANDS = [
  {
    name: "review",
    operands,
    summary: "Print a session's conversation",
    flags: [...TARGET_FLAGS, "markRead", ...DIGEST_FLAGS, ...PAGING_FLAGS],
    bundle: "read"
  },
  {
    name: "catch-up",
    operands,
    summary: "Print what you have not read yet, and mark it as read",
    flags: [...TARGET_FLAGS, ...DIGEST_FLAGS],
    bundle: "read"
  },
  {
    name: "locate",
    operands,
    summary: "Show which session would be read, and the others of the project",
    flags: [...TARGET_FLAGS, "debug"],
    bundle: "read"
  },
  { name: "whoami", summary: "Show the caller's own session", flags: ["cwd", "json"], bundle: "read" },
  {
    name: "list",
    summary: "List the sessions on this machine by status; with --cwd, those of one project",
    flags: [...ROSTER_FLAGS, "all", "terminals", "limit", "ids", "files", "json"],
    bundle: "activity"
  },
  {
    name: "show",
    operands,
    summary: "Show what a session is doing",
    flags: [...TARGET_FLAGS, "mode", "noRedact"],
    bundle: "activity"
  },
  {
    name: "turns",
    operands,
    summary: "Show what was said beside what was done",
    flags: [...TARGET_FLAGS, "n", "before", "noRedact"],
    bundle: "activity"
  },
  {
    name: "search",
    operands: "TEXT...",
    summary: "Search the dialogue of this project's sessions, newest first",
    flags: [...ROSTER_FLAGS, "allProjects", "regex", "session", "limit", "json"],
    bundle: "activity"
  },
  {
    name: "check",
    operands: "[PATH...]",
    summary: "Is another session changing these? With no path: do any two overlap?",
    flags: ["cwd", "home", "json"],
    bundle: "activity"
  },
  {
    name: "events",
    summary: "Print a line for each change of status, until stopped",
    flags: [...ROSTER_FLAGS, "kinds", "json"],
    bundle: "activity"
  },
  {
    name: "ui",
    summary: "Browse the sessions in the terminal",
    flags: [...ROSTER_FLAGS, "all", "terminals", "limit"],
    bundle: "tools"
  },
  {
    name: "wait",
    operands,
    summary: "Wait until the peer's turn ends, or it asks, fails or exits; then catch up",
    flags: [...TARGET_FLAGS, "timeoutSec", "pollSec", ...DIGEST_FLAGS],
    bundle: "watch"
  },
  {
    name: "watch",
    operands,
    summary: "Skip what is unread, then print what is new as it comes (also: --watch)",
    flags: [...TARGET_FLAGS, ...WATCH_FLAGS, ...DIGEST_FLAGS],
    bundle: "watch"
  },
  {
    name: "catch-up-then-watch",
    operands,
    summary: "Print what is unread, then watch",
    flags: [...TARGET_FLAGS, ...WATCH_FLAGS, ...DIGEST_FLAGS],
    bundle: "watch"
  },
  control("status", "List the live watchers"),
  control("pause", "Hold a watcher's output"),
  control("resume", "Release it"),
  control("flush", "Have it print what is pending now, even while paused"),
  control("stop", "End a watcher"),
  {
    name: "follow",
    operands,
    summary: "Have your hooks deliver a peer's new messages with each prompt",
    flags: [...TARGET_FLAGS, "wake", "maxWakes", "expiresMin"],
    bundle: "hook"
  },
  {
    name: "unfollow",
    operands,
    summary: "Stop following one peer, or all",
    flags: ["session", "as", "json"],
    bundle: "hook"
  },
  {
    name: "hook",
    summary: "The entry for a host's hooks. Reads the event from stdin",
    flags: ["host", "timeoutSec", "as"],
    bundle: "hook",
    neverFails: true
  },
  { name: "state get", summary: "Show the stored read positions", flags: ["as", "json"], bundle: "read" },
  {
    name: "state reset",
    operands,
    summary: "Make a session, or all of a runtime, unread (for every reader, unless --as)",
    flags: ["session", "runtime", "as", "json"],
    bundle: "read"
  },
  {
    name: "state clear",
    summary: "Forget every read position (of every reader, unless --as)",
    flags: ["as", "json"],
    bundle: "read"
  },
  {
    name: "tag",
    operands: "SESSION as NAME",
    summary: "Give a session a name",
    flags: ["home", "json"],
    bundle: "tools"
  },
  { name: "untag", operands: "NAME", summary: "Take a name away", flags: ["json"], bundle: "tools" },
  {
    name: "register",
    operands: "RUNTIME:ID at PATH",
    summary: "Add a transcript that is kept elsewhere; --as tags it",
    flags: ["as", "json"],
    bundle: "tools"
  },
  {
    name: "forget",
    operands: "ID",
    summary: "Drop a session's registration and tags",
    flags: ["json"],
    bundle: "tools"
  },
  {
    name: "cost",
    operands,
    summary: "Say what a session has cost, and whether starting afresh is cheaper. Default: your own",
    flags: ["runtime", "cwd", "session", "home", "buckets", "exclude", "include", "save", "ratio", "json"],
    bundle: "cost"
  },
  {
    name: "statusline",
    summary: "One line for Claude Code's status line, from its JSON on stdin",
    flags: ["ratio"],
    bundle: "statusline",
    lineOnFailure: "session-observer: run the statusline command by hand to see its error",
    neverFails: true
  },
  {
    name: "handoff prepare",
    operands,
    summary: "Write and save a document from which any agent can carry on a session. Default: your own",
    flags: [
      "runtime",
      "cwd",
      "session",
      "home",
      "summary",
      "nextTask",
      "keep",
      "skill",
      "note",
      "writer",
      "timeoutSec",
      "out",
      "json"
    ],
    bundle: "handoff"
  },
  {
    name: "handoff load",
    operands: "[TOKEN...]",
    summary: "Print a handoff, by its token or words from it, and what has changed since. Default: this project's pending one",
    flags: ["cwd", "as", "json"],
    bundle: "handoff"
  },
  {
    name: "handoff list",
    summary: "List this project's handoffs",
    flags: ["cwd", "allProjects", "json"],
    bundle: "handoff"
  },
  { name: "mcp", summary: "Serve these commands as MCP tools, on stdio", flags: ["cwd", "home", "as"], bundle: "mcp" },
  {
    name: "dashboard",
    summary: "Show the sessions, their conversations and their cost, live in a browser",
    flags: [...ROSTER_FLAGS, ...SERVER_FLAGS],
    bundle: "dashboard"
  },
  {
    name: "dashboard status",
    summary: "Print the URL of each running dashboard",
    flags: ["json"],
    bundle: "dashboard"
  },
  {
    name: "dashboard stop",
    summary: "End them all, or the one on --port",
    flags: ["port", "json"],
    bundle: "dashboard"
  },
  {
    name: "replay",
    operands: "FILE",
    summary: "Play a transcript, or a session, in the dashboard",
    flags: ["runtime", "home", "noRedact", "speed", ...SERVER_FLAGS],
    bundle: "dashboard"
  },
  {
    name: "demo",
    summary: "Show the dashboard on generated sessions",
    flags: ["speed", ...SERVER_FLAGS],
    bundle: "dashboard"
  },
  {
    name: "install",
    summary: "Put the skill into each agent that is found. Settings are changed only for the flags given",
    flags: [...SETUP_FLAGS, "force"],
    bundle: "tools"
  },
  {
    name: "uninstall",
    summary: "Take out all that install put in, or only the parts named",
    flags: SETUP_FLAGS,
    bundle: "tools"
  },
  { name: "version", summary: "Print the version (also: --version)", flags: ["json"], bundle: "tools" },
  {
    name: "update",
    summary: "Update by git or npm, whichever installed this copy",
    flags: ["check", "json"],
    bundle: "tools"
  },
  {
    name: "completion",
    operands: "SHELL",
    summary: "Print the completion script for bash, zsh or fish",
    flags: [],
    bundle: "tools"
  },
  {
    name: "doctor",
    summary: "Show what is found on this machine, and the fix for each problem",
    flags: ["runtime", "home", "json"],
    bundle: "tools"
  }
];

// src/surfaces/cli/help.ts
var EXIT_CODES = "Exit: 0 done, 1 error, 2 not found, 3 a choice is needed, 4 the read position cannot be trusted,\n5 check found a conflict, 6 wait timed out.";
var SESSION = "SESSION is runtime:id, a tag, a name, a pid, the start of a name or id, or a path. Default: the latest peer here.";
function overviewHelp(commands) {
  return sections([
    "session-observer: read what another coding agent's session said and did.",
    "Usage: session-observer <command> [flags]",
    `Commands:
${table(commands.map((command) => [usageOf(command), command.summary]))}`,
    `Flags:
${table(flagRows(COMMON_FLAGS))}`,
    `${SESSION}
<command> --help gives each command's own flags.
${EXIT_CODES}`
  ]);
}
function commandHelp(commands) {
  const flags = [...new Set(commands.flatMap((command) => command.flags))];
  return sections([
    commands.map((command) => `Usage: session-observer ${usageOf(command)} [flags]
  ${command.summary}`).join("\n"),
    flags.length > 0 && `Flags:
${table(flagRows(flags))}`,
    commands.some(({ operands: operands2 }) => operands2 === "[SESSION]") && SESSION
  ]);
}
function usageOf({ name, operands: operands2 }) {
  return operands2 ? `${name} ${operands2}` : name;
}
function flagRows(names) {
  return names.map((name) => {
    const { value, help } = FLAGS[name];
    return [value ? `${spellingOf(name)} ${value}` : spellingOf(name), help];
  });
}
function table(rows) {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}
function sections(parts) {
  return `${parts.filter(Boolean).join("\n\n")}
`;
}

// builtin:node:path
var { basename, delimiter, dirname, isAbsolute, join, posix, relative, resolve, sep, win32 } = process.getBuiltinModule("node:path");

// builtin:node:vm
var { Script } = process.getBuiltinModule("node:vm");

// src/io/files.ts
function namesIn(folder) {
  return attempt(() => readdirSync(folder)) ?? [];
}
function removeFile(path) {
  attempt(() => unlinkSync(path));
}

// src/text/command.ts
function skillPath(...parts) {
  return resolve(decodeURIComponent(new URL("..", import.meta.url).pathname).replace(/^\/(?=[a-z]:)/i, ""), ...parts);
}
function commandLine(...args) {
  return ["node", skillPath("scripts", "session-observer.mjs"), ...args].map((arg) => shellQuote(String(arg))).join(" ");
}
function shellQuote(word) {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word.replaceAll('"', '""')}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}

// src/surfaces/cli/loader.ts
var CACHED_BUNDLES = ["read", "activity", "hook", "statusline", "cost"];
async function runInBundle({ name, bundle }, options) {
  const filename = skillPath("scripts", `${bundle}.mjs`);
  const isCached = CACHED_BUNDLES.includes(bundle) && !process.env.NODE_DISABLE_COMPILE_CACHE;
  const stem = `${name}.${process.version}.`;
  const cacheName = stem + statSync(filename).ctimeMs;
  const cachedData = isCached ? attempt(() => readFileSync(skillPath(".cache", cacheName))) : void 0;
  const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
  const run2 = script.runInThisContext()(import.meta.url);
  const exit = await run2(name, options);
  if (isCached && (!cachedData || script.cachedDataRejected) && exit === 0)
    attempt(() => save(script, stem, cacheName));
  return exit;
}
function save(script, stem, name) {
  const folder = skillPath(".cache");
  mkdirSync(folder, { recursive: true });
  accessSync(folder, constants.W_OK);
  for (const old of namesIn(folder)) if (old.startsWith(stem)) removeFile(join(folder, old));
  writeFileSync(join(folder, ".gitignore"), "*\n");
  const staged = join(folder, `${name}.${Math.random()}`);
  writeFileSync(staged, script.createCachedData(), { flush: true, mode: 420 });
  renameSync(staged, join(folder, name));
}

// src/surfaces/cli/parse.ts
var BY_SPELLING = new Map(Object.keys(FLAGS).map((name) => [spellingOf(name), name]));
function split(argv) {
  const parsed = { words: [], flags: [] };
  const rest = [...argv];
  for (let arg = rest.shift(); arg !== void 0; arg = rest.shift()) {
    if (arg === "--") parsed.words.push(...rest.splice(0));
    else if (!/^-./.test(arg)) parsed.words.push(arg);
    else parsed.flags.push(takeFlag(arg, rest));
  }
  return parsed;
}
function hasFlag({ flags }, ...spellings) {
  return flags.some(({ spelling }) => spellings.includes(spelling));
}
function findCommand(commands, words) {
  return commands.findLast(({ name }) => name.split(" ").every((word, at) => words[at] === word));
}
function unknownCommand(commands, words) {
  const names = commands.map(({ name }) => name);
  const isGroup = names.some((name) => name.startsWith(`${words[0]} `));
  const given = words.slice(0, isGroup ? 2 : 1).join(" ");
  const failure = (message2, hint) => new Failure("UNKNOWN_COMMAND", message2, { hint, next: [commandLine("--help")] });
  if (!given) return failure("No command was given.", "To read another session of this project, use review.");
  const message = isGroup && !words[1] ? `${given} needs an operation.` : `Unknown command "${given}".`;
  return failure(message, `Did you mean ${nearest(given, names)}?`);
}
function optionsOf(command, { words, flags }) {
  const options = flagOptions(command, flags);
  const given = words.slice(command.name.split(" ").length);
  const takesSession = command.operands === "[SESSION]";
  if (takesSession && options.session === void 0) options.selector = given.shift();
  const wanted = takesSession ? [] : command.operands?.split(" ") ?? [];
  checkOperands(command, wanted, given);
  if (wanted.length > 0) options.operands = given.filter((_, at) => !isKeyword(wanted[at]));
  return options;
}
function flagOptions(command, flags) {
  const accepted = [.../* @__PURE__ */ new Set([...command.flags, ...COMMON_FLAGS])];
  const options = {};
  for (const { spelling, value } of flags) {
    const name = BY_SPELLING.get(spelling);
    if (!name || !accepted.includes(name)) {
      const hint = `Did you mean ${nearest(spelling, accepted.map(spellingOf))}?`;
      const message = name ? `${command.name} does not take ${spelling}.` : `Unknown flag ${spelling}.`;
      throw mistake(command, "UNKNOWN_FLAG", message, hint);
    }
    const flag = FLAGS[name];
    const problem = problemWith(flag, value);
    if (problem) {
      const hint = flag.choices ? `Did you mean ${nearest(value ?? "", flag.choices)}?` : `${flag.help}.`;
      throw mistake(command, "BAD_VALUE", `${spelling} ${problem}${value ? `, not "${value}"` : ""}.`, hint);
    }
    options[name] = valueOf(flag, value, options[name]);
  }
  return options;
}
function checkOperands(command, wanted, given) {
  const { name, operands: operands2 = "" } = command;
  const usage = `Usage: ${name} ${operands2}`.trim();
  const extra = operands2.includes("...") ? void 0 : given[wanted.length];
  if (extra !== void 0) {
    const hint = `${usage}. Quote a value that has spaces.`;
    throw mistake(command, "UNEXPECTED_ARGUMENT", `${name} did not expect "${extra}".`, hint);
  }
  const missing = wanted.find(
    (word, at) => isKeyword(word) ? given[at] !== word : !word.startsWith("[") && !given[at]
  );
  if (!missing) return;
  const what = isKeyword(missing) ? `the word "${missing}"` : missing.replace("...", "");
  throw mistake(command, "MISSING_ARGUMENT", `${name} needs ${what}.`, `${usage}.`);
}
function mistake({ name }, code, message, hint) {
  return new Failure(code, message, { hint, next: [commandLine(...name.split(" "), "--help")] });
}
function isKeyword(word = "") {
  return /^[a-z]/.test(word);
}
function takeFlag(arg, rest) {
  const equals = arg.indexOf("=");
  if (equals >= 0) return { spelling: arg.slice(0, equals), value: arg.slice(equals + 1) };
  const name = BY_SPELLING.get(arg);
  const takesNext = name && FLAGS[name].type !== "switch" && !isFlag(rest[0] ?? "");
  return { spelling: arg, value: takesNext ? rest.shift() : void 0 };
}
function isFlag(arg) {
  return arg === "--help" || BY_SPELLING.has(arg.split("=")[0] ?? "");
}
function problemWith({ type, choices }, value) {
  if (type === "switch") return value === void 0 ? void 0 : "takes no value";
  if (!value?.trim()) return "needs a value";
  if (type === "count" && !/^\d{1,15}$/.test(value)) return "takes a whole number";
  if (type === "amount" && !/^(?:\d{1,9}\.?\d*|\.\d+)$/.test(value)) return "takes a number of 0 or more";
  return choices && !choices.includes(value) ? `takes ${choices.join(" or ")}` : void 0;
}
function valueOf({ type }, value, earlier) {
  if (type === "switch") return true;
  if (type === "list") return [earlier ?? [], value].flat();
  return type === "text" ? value : Number(value);
}

// src/surfaces/cli/main.ts
process.exit(await run(process.argv.slice(2)));
async function run(argv) {
  const args = split(argv[0] === "--version" || argv[0] === "-v" ? argv.with(0, "version") : argv);
  if (hasFlag(args, "--watch") && !findCommand(COMMANDS, args.words)) args.words.unshift("watch");
  const command = findCommand(COMMANDS, args.words);
  try {
    if (hasFlag(args, "--help", "-h") || args.words[0] === "help" || args.words.join() === "watch-ctl") {
      writeOut(helpFor(args.words.filter((word) => word !== "help")));
      return 0;
    }
    if (!command) throw unknownCommand(COMMANDS, args.words);
    return await runInBundle(command, optionsOf(command, args));
  } catch (error) {
    const exit = report(error, hasFlag(args, "--json") && !command?.neverFails);
    if (command?.lineOnFailure) writeOut(`${command.lineOnFailure}
`);
    return command?.neverFails ? 0 : exit;
  }
}
function helpFor(words) {
  const command = findCommand(COMMANDS, words);
  const commands = command ? [command] : COMMANDS.filter(({ name }) => name.split(" ")[0] === words[0]);
  return commands.length > 0 ? commandHelp(commands) : overviewHelp(COMMANDS);
}
