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
  const run = script.runInThisContext()(import.meta.url);
  const exit = await run(name, options);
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
var COMMON_FLAGS = [...TARGET_FLAGS, ...DIGEST_FLAGS, "markRead"];
function spellingOf(name) {
  return name.length === 1 ? `-${name}` : `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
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
  const { name, operands = "" } = command;
  const usage = `Usage: ${name} ${operands}`.trim();
  const extra = operands.includes("...") ? void 0 : given[wanted.length];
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

// src/surfaces/cli/probe.ts
var PROBE = { name: "probe", summary: "", flags: [], bundle: "read" };
var USAGE = `Usage: probe-local.mjs [--runtime NAME] [--cwd DIR]
  Shows which sessions are found for a project (default: Claude Code's, here), then reviews the latest.
  Exit 0 and 2 (none found) are both healthy.
`;
try {
  const args = split([PROBE.name, ...process.argv.slice(2)]);
  if (hasFlag(args, "--help", "-h")) writeOut(USAGE);
  else process.exitCode = await runInBundle(PROBE, optionsOf(PROBE, args));
} catch (error) {
  process.exitCode = report(error, false);
}
