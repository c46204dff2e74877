// Built from src/ by build.mjs. Do not edit.
(function (scriptUrl) {
"use strict";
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
function asString(value) {
  return typeof value === "string" ? value : void 0;
}
function asText(value) {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}
function asStrings(value) {
  const items = Array.isArray(value) ? value : [value];
  return items.filter((item) => typeof item === "string");
}
function asNumber(value) {
  return typeof value === "number" && Number.isFinite(value) ? value : void 0;
}
function isCount(value) {
  return typeof value === "number" && Number.isSafeInteger(value) && value >= 0;
}
function asCount(value) {
  return isCount(value) ? value : void 0;
}
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return void 0;
  }
}
function parseObject(text) {
  const value = parseJson(text);
  return isObject(value) ? value : void 0;
}
function stringify(value) {
  try {
    return typeof value === "string" ? value : JSON.stringify(value) ?? "";
  } catch {
    return "[nested too deeply to show]";
  }
}
function nestsDeeperThan(levels, value) {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeperThan(levels - 1, inner));
}

// builtin:node:fs
var { accessSync, appendFileSync, chmodSync, chownSync, closeSync, constants, copyFileSync, cpSync, existsSync, fstatSync, lstatSync, mkdirSync, mkdtempSync, openSync, readFileSync, readSync, readdirSync, readlinkSync, realpathSync, renameSync, rmSync, statSync, symlinkSync, unlinkSync, watch, writeFileSync, writeSync } = process.getBuiltinModule("node:fs");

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

// src/io/sleep.ts
function sleep(ms) {
  return new Promise((resolve2) => setTimeout(resolve2, ms));
}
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

// src/commands/print.ts
var ITEMS_AT_ONCE = 500;
function printJson(value) {
  const [key, items] = Object.entries(asObject(value)).find(([, each2]) => isLongList(each2)) ?? [];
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
function print({ json: json2 }, result, toLines) {
  if (json2) printJson(result);
  else writeOut(`${toLines(result).map(oneLine).join("\n")}
`);
}

// builtin:node:path
var { basename, delimiter, dirname, isAbsolute, join, posix, relative, resolve, sep, win32 } = process.getBuiltinModule("node:path");

// src/io/files.ts
function namesIn(folder) {
  return attempt(() => readdirSync(folder)) ?? [];
}
function entriesIn(folder) {
  return attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}
function statOf(path) {
  return attempt(() => statSync(path, { throwIfNoEntry: false }));
}
function isFile(path) {
  return statOf(path)?.isFile() === true;
}
function readText(path) {
  return isFile(path) ? attempt(() => readFileSync(path, "utf8").replace(/^\uFEFF/, "")) : void 0;
}
function readObject(path) {
  const text = readText(path);
  return text === void 0 ? void 0 : parseObject(text);
}
function makePrivateFolder(folder) {
  mkdirSync(folder, { recursive: true, mode: 448 });
}
function removeFile(path) {
  attempt(() => unlinkSync(path));
}
function stageFile(path, text) {
  const staged = `${path}.${Math.random().toString(36).slice(2)}.tmp`;
  const discard = () => removeFile(staged);
  try {
    makePrivateFolder(dirname(path));
    writeFileSync(staged, text, { mode: 384, flag: "wx" });
  } catch (error) {
    discard();
    throw error;
  }
  return { commit: () => renameSync(staged, path), discard };
}
function writeAtomically(path, text) {
  stageFile(path, text).commit();
}

// src/io/paths.ts
var WINDOWS_PATH = /^(?:[a-z]:[\\/]|\\\\)/i;
function joinPath(folder, path) {
  const rules2 = WINDOWS_PATH.test(path) || WINDOWS_PATH.test(folder ?? "") ? win32 : posix;
  const drive = /^[a-z]:/i.exec(folder ?? "")?.[0];
  const isSameDrive = drive !== void 0 && path.slice(0, 2).toLowerCase() === drive.toLowerCase();
  if (rules2.isAbsolute(path)) return rules2.resolve(isSameDrive ? drive + path.slice(2) : path);
  return folder === void 0 ? void 0 : rules2.resolve(folder, path);
}
function isUnder(path, folder) {
  return path.startsWith(folder) && (/[\\/]$/.test(folder) || /^(?:$|[\\/])/.test(path.slice(folder.length)));
}
function realPath(path) {
  return existsSync(path) && attempt(() => realpathSync.native(path)) || path;
}
function nearestExisting(path) {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

// src/io/project.ts
var Project = class {
  constructor(cwd, homes) {
    this.relations = /* @__PURE__ */ new Map();
    this.path = WINDOWS_PATH.test(cwd) ? cwd.replace(/(?<=[^:\\/])[\\/]+$/, "") : resolve(cwd);
    this.spellings = [.../* @__PURE__ */ new Set([this.path, realPath(this.path)])];
    this.key = comparable(this.path);
    this.homes = homes.map(comparable);
    this.ancestors = this.spellings.flatMap(foldersAbove).filter((folder) => !this.isCatchAll(comparable(folder)));
  }
  /** Whether a session's folder is this one, or is above or below it. */
  relationTo(folder) {
    let relation = this.relations.get(folder);
    if (!relation) {
      relation = this.compareWith(comparable(folder));
      this.relations.set(folder, relation);
    }
    return relation;
  }
  compareWith(other) {
    if (other === this.key) return "same";
    const isAbove = this.key.startsWith(`${other}/`) && !this.isCatchAll(other);
    return isAbove || other.startsWith(`${this.key}/`) ? "nested" : "none";
  }
  // The pattern covers the homes of other machines, whose transcripts `--home` reads.
  isCatchAll(key) {
    return /^(?:[a-z]:)?(?:\/root|\/(?:home|users)(?:\/[^/]+)?)?$/i.test(key) || this.homes.some((home) => `${home}/`.startsWith(`${key}/`));
  }
};
function comparable(path) {
  const real = realPath(path);
  const plain = WINDOWS_PATH.test(real) ? real.replaceAll("\\", "/").toLowerCase() : real;
  return plain.endsWith("/") ? plain.slice(0, -1) : plain;
}
function foldersAbove(path) {
  const separators = WINDOWS_PATH.test(path) ? /[\\/]/g : /\//g;
  return [...path.matchAll(separators)].map(({ index }) => path.slice(0, index)).reverse();
}

// src/sessions/context.ts
function createContext({ cwd, home = [], env = process.env, isAlive: isAlive2 }) {
  const ownHome = resolve(env.HOME || env.USERPROFILE || process.getBuiltinModule("node:os").homedir());
  const named = [...new Set([home].flat().map((folder) => resolve(folder)))];
  const missing = named.find((folder) => !statOf(folder)?.isDirectory());
  if (missing) {
    throw new Failure("BAD_VALUE", `--home ${missing} is not a folder.`, {
      hint: "Name the folder that holds the agents' own, such as .claude or .codex."
    });
  }
  const homes = named.length > 0 ? named : [ownHome];
  return {
    env,
    ownHome,
    project: new Project(cwd ?? process.cwd(), [ownHome, ...named]),
    homes: named,
    homeFlags: homeFlagsOf(named),
    isAlive: isAlive2,
    storeProblems: /* @__PURE__ */ new Map(),
    isOwnStore: (runtime, store) => store === resolve(runtime.store(ownHome, env)),
    // Variables such as CODEX_HOME describe this machine's own home only.
    storesOf: (runtime) => homes.map((folder) => resolve(runtime.store(folder, folder === ownHome ? env : {})))
  };
}
function homeFlagsOf(homes = []) {
  return [homes].flat().flatMap((folder) => ["--home", resolve(folder)]);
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

// src/runtimes/environment.ts
function valuesOf(env, ...names2) {
  return [...new Set(names2.map((name) => env[name]?.trim() ?? ""))].filter(Boolean);
}

// src/io/buffers.ts
var BUFFER_BYTES = 256 << 10;
var SHIFT = 1024;
var spare = [];
function withBuffer(use) {
  const buffer = spare.pop() ?? Buffer.allocUnsafe(SHIFT + BUFFER_BYTES).subarray(SHIFT);
  try {
    return use(buffer);
  } finally {
    spare.push(buffer);
  }
}

// src/io/long-lines.ts
var MAX_LINE_BYTES = 16 << 20;
var KEPT_STRING_BYTES = 256 << 10;
var MAX_VALUES = 5e5;
var WORD_BYTES = 4096;
var CUT_MARK = " [... the rest is cut: too long to read]";
var [LF, SPACE, QUOTE, COMMA, BRACKET, BACKSLASH, LETTER_U, BRACE] = [10, 32, 34, 44, 91, 92, 117, 123];
function shorten(source, from, to, into) {
  const chunk = Buffer.allocUnsafe(KEPT_STRING_BYTES);
  let length = 0;
  let stringBytes = -1;
  let escapeLeft = 0;
  let isCut = false;
  for (let offset = from, read4 = 1; offset < to && read4 > 0; offset += read4) {
    read4 = source.read(chunk, 0, Math.min(chunk.length, to - offset), offset);
    for (let at = 0; at < read4; at++) {
      const byte = chunk[at] ?? 0;
      if (byte === LF) return { length: length > into.length ? void 0 : length, next: offset + at + 1 };
      if (escapeLeft > 0) escapeLeft -= 1;
      else if (escapeLeft < 0) escapeLeft = byte === LETTER_U ? 4 : 0;
      else if (byte === QUOTE) {
        stringBytes = stringBytes < 0 ? 0 : -1;
        isCut = false;
      } else if (stringBytes >= 0) {
        if (byte === BACKSLASH) escapeLeft = -1;
        if (!isCut && isPlaceToCut(stringBytes, byte)) {
          if (length < into.length) into.write(CUT_MARK, length);
          length += CUT_MARK.length;
          isCut = true;
        }
      }
      if (isCut) continue;
      if (stringBytes >= 0) stringBytes += 1;
      if (length < into.length) into[length] = byte;
      length += 1;
    }
  }
  return void 0;
}
function isPlaceToCut(stringBytes, byte) {
  const startsCharacter = (byte & 192) !== 128;
  return stringBytes > KEPT_STRING_BYTES + (byte === SPACE ? 0 : WORD_BYTES) && startsCharacter;
}
function holdsTooManyValues(bytes, start, end) {
  if (end - start <= 2 * MAX_VALUES) return false;
  let count = 0;
  for (let at = start; at < end && count <= MAX_VALUES; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) at = closingQuote(bytes, at);
    else if (byte === COMMA || byte === BRACKET || byte === BRACE) count += 1;
  }
  return count > MAX_VALUES;
}
function closingQuote(bytes, opening) {
  for (let at = bytes.indexOf(QUOTE, opening + 1); at >= 0; at = bytes.indexOf(QUOTE, at + 1)) {
    let backslashes = 0;
    while (bytes[at - backslashes - 1] === BACKSLASH) backslashes += 1;
    if (backslashes % 2 === 0) return at;
  }
  return bytes.length;
}

// src/io/zstd.ts
var MAX_UNPACKED_BYTES = 1 << 30;
var MAGIC = Buffer.from([40, 181, 47, 253]);
var MAX_BAD_FRAMES = 32;
function decompress(packed, path, tailBytes = Infinity) {
  const { zstdDecompressSync, constants: constants2 } = process.getBuiltinModule("node:zlib");
  if (typeof zstdDecompressSync !== "function") {
    throw new Failure("ZSTD_UNAVAILABLE", `${path} is compressed, and Node ${process.versions.node} has no zstd.`, {
      hint: "Use Node 22.15 or later."
    });
  }
  const parts = [];
  const causes = [];
  let room = MAX_UNPACKED_BYTES;
  for (let at = 0; at >= 0 && at < packed.length && causes.length < MAX_BAD_FRAMES; ) {
    const end = endOfFrame(packed, at);
    try {
      if (end > packed.length && packed.includes(MAGIC, at + 1)) throw new Error("a frame is cut off");
      if (end > packed.length) causes.push("its last frame is cut off");
      if (end > packed.length - tailBytes) {
        const chunkSize = Math.min(Math.max(4 * (end - at), 1024), 1 << 20);
        const options = { chunkSize, maxOutputLength: Math.max(1, room), finishFlush: constants2.ZSTD_e_flush };
        const part = zstdDecompressSync(packed.subarray(at, end), options);
        room -= part.length;
        parts.push(part);
      }
      at = end;
    } catch (error) {
      if (errorCode(error) === "ERR_BUFFER_TOO_LARGE") throw unreadable(path, "it holds more than 1 GiB");
      causes.push(errorMessage(error));
      at = packed.indexOf(MAGIC, at + 1);
    }
  }
  if (causes[0] && room === MAX_UNPACKED_BYTES) throw unreadable(path, causes[0]);
  return { bytes: parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts), isTorn: causes.length > 0 };
}
function endOfFrame(packed, from) {
  if (from + 8 > packed.length) return Infinity;
  const isSkippable = packed.readUInt32LE(from) >>> 4 === 25481893;
  if (isSkippable) return from + 8 + packed.readUInt32LE(from + 4);
  const flags = packed.readUInt8(from + 4);
  const isOneSegment = (flags & 32) > 0;
  const sizeBytes = flags >> 6 === 0 ? Number(isOneSegment) : 1 << (flags >> 6);
  const windowBytes = isOneSegment ? 0 : 1;
  const dictionaryBytes = 1 << (flags & 3) >> 1;
  const checksumBytes = flags & 4;
  let at = from + 5 + windowBytes + dictionaryBytes + sizeBytes;
  while (at + 3 <= packed.length) {
    const header = packed.readUIntLE(at, 3);
    const isRun = (header >> 1 & 3) === 1;
    at += 3 + (isRun ? 1 : header >> 3);
    const isLast = (header & 1) === 1;
    if (isLast) return at + checksumBytes;
  }
  return Infinity;
}
function unreadable(path, cause) {
  return new Failure("ZSTD_UNREADABLE", `${path} cannot be unpacked: ${cause}.`, {
    hint: "Unpack it with `zstd -d`, or restore it from a backup."
  });
}

// src/io/source.ts
var BLOCK_BYTES = 132 << 10;
function withSource(path, use, part) {
  const descriptor = openToRead(path);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) {
      throw new Failure("NOT_A_FILE", `${path} is not a regular file.`, { hint: "Name a transcript file." });
    }
    const file = { size: stats.size, read: (...range) => readSync(descriptor, ...range) };
    if (!path.endsWith(".zst") && !path.endsWith(".zstd")) return use(file);
    const { bytes, isTorn } = unpack(file, path, part);
    return use({ ...memorySource(bytes), isTorn });
  } finally {
    closeSync(descriptor);
  }
}
function unpack(file, path, { headBytes = Infinity, tailBytes } = {}) {
  const upTo = (bytes) => decompress(readRange(file, 0, bytes), path, tailBytes);
  return headBytes < BLOCK_BYTES ? attempt(() => upTo(headBytes)) ?? upTo(BLOCK_BYTES) : upTo(headBytes);
}
function memorySource(bytes) {
  return { size: bytes.length, read: (into, at, length, offset) => bytes.copy(into, at, offset, offset + length) };
}
function readRange(source, from, to) {
  const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(to, source.size) - from));
  let filled = 0;
  while (filled < bytes.length) {
    const read4 = source.read(bytes, filled, bytes.length - filled, from + filled);
    if (read4 === 0) break;
    filled += read4;
  }
  return bytes.subarray(0, filled);
}
var firstBytes = Buffer.allocUnsafe(1024);
function peek(path) {
  const descriptor = openToRead(path);
  try {
    return firstBytes.toString("utf8", 0, readSync(descriptor, firstBytes, 0, firstBytes.length, 0));
  } finally {
    closeSync(descriptor);
  }
}
function openToRead(path) {
  return openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
}

// src/io/lines.ts
var LF2 = 10;
var FIRST_READ_BYTES = 32 << 10;
function forEachLine(source, from, to, visit) {
  withBuffer((buffer) => readLines(source, from, to, buffer, visit));
}
function readLines(source, from, to, first, visit) {
  let buffer = first;
  const line = { bytes: buffer, view: viewOf(buffer), start: 0, end: 0, offset: 0, next: from, state: "whole" };
  const offer = (start, end, next, state) => {
    line.state = holdsTooManyValues(line.bytes, start, end) ? "oversize" : state;
    line.start = start;
    line.end = line.state === "oversize" ? start : end;
    line.offset = line.next;
    line.next = next;
    return visit(line);
  };
  let kept = 0;
  while (line.next + kept < to) {
    const base = line.next;
    const step = Math.max(FIRST_READ_BYTES, kept, Math.min(base - from, BUFFER_BYTES));
    const wanted = Math.min(step, buffer.length - kept, to - base - kept);
    const read4 = source.read(buffer, kept, wanted, base + kept);
    if (read4 === 0) break;
    const bytes = buffer.subarray(0, kept + read4);
    line.bytes = bytes;
    line.view = viewOf(bytes);
    let start = 0;
    for (let end = bytes.indexOf(LF2, kept); end >= 0; end = bytes.indexOf(LF2, start)) {
      if (!offer(start, end, base + end + 1, "whole")) return;
      start = end + 1;
    }
    kept = bytes.length - start;
    if (kept === MAX_LINE_BYTES) {
      const long = shorten(source, base, to, buffer);
      if (!long || !offer(0, long.length ?? 0, long.next, long.length ? "shortened" : "oversize")) return;
      kept = 0;
    }
    if (kept === buffer.length) buffer = Buffer.allocUnsafe(MAX_LINE_BYTES);
    bytes.copy(buffer, 0, bytes.length - kept);
  }
  if (kept === 0) return;
  line.bytes = buffer.subarray(0, kept);
  line.view = viewOf(line.bytes);
  offer(0, kept, line.next + kept, "open");
}
function findFromEnd(source, visit) {
  let isInLongLine = false;
  for (let to = source.size, span = FIRST_READ_BYTES; to > 0; ) {
    const from = Math.max(0, to - span);
    const bytes = readRange(source, from, to);
    let end = bytes.length;
    while (end > 0) {
      const start = bytes.lastIndexOf(LF2, end - 1) + 1;
      if (start === 0 && from > 0) break;
      const isSkipped = isInLongLine || start === end || holdsTooManyValues(bytes, start, end);
      const found = isSkipped ? void 0 : visit(bytes.subarray(start, end));
      if (found !== void 0) return found;
      isInLongLine = false;
      end = start - 1;
    }
    if (from + end < to) to = from + end;
    else if (span < MAX_LINE_BYTES && !isInLongLine) span = Math.min(8 * span, MAX_LINE_BYTES);
    else {
      to = from;
      span = BUFFER_BYTES;
      isInLongLine = true;
    }
  }
  return void 0;
}
function viewOf(bytes) {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

// src/io/salvage.ts
var MAX_FALSE_STARTS = 32;
var PADDING = " 	\r\0\xEF\xBB\xBF";
function salvage(bytes, opening) {
  const text = bytes.toString("latin1");
  const nextOpening = new RegExp(opening.source, "g");
  const pieces = [];
  let falseStarts = 0;
  for (let at = skipPadding(text, 0); at < text.length; ) {
    const end = text[at] === "{" && falseStarts < MAX_FALSE_STARTS ? endOfObject(text, at) : void 0;
    const inRubble = pieces.length > 0 && !pieces.at(-1)?.record;
    const isNested = inRubble && end !== void 0 && /[,\]}]/.test(text[end] ?? "");
    const record = end === void 0 || isNested ? void 0 : parseObject(bytes.toString("utf8", at, end));
    if (record && end !== void 0) {
      pieces.push({ record, end });
      at = skipPadding(text, end);
      continue;
    }
    if (!isNested) falseStarts += 1;
    nextOpening.lastIndex = isNested ? end : at + 1;
    at = nextOpening.exec(text)?.index ?? text.length;
    if (inRubble) pieces.pop();
    pieces.push({ end: at });
  }
  return pieces;
}
function recordsOn(bytes, opening) {
  const record = parseObject(bytes.toString());
  return record ? [record] : salvage(bytes, opening).flatMap((piece) => piece.record ? [piece.record] : []);
}
function skipPadding(text, from) {
  let at = from;
  while (at < text.length && PADDING.includes(text.charAt(at))) at += 1;
  return at;
}
function endOfObject(text, from) {
  let depth = 0;
  let inString = false;
  for (let at = from; at < text.length; at++) {
    const char = text[at];
    if (char === '"') inString = !inString;
    else if (inString) at += char === "\\" ? 1 : 0;
    else if (char === "{") depth += 1;
    else if (char === "}" && --depth === 0) return at + 1;
  }
  return void 0;
}

// src/runtimes/readers/find-record.ts
var HEADER_BYTES = 256;
function findFirst(source, opening, pick, limit = HEADER_BYTES) {
  let found;
  forEachLine(source, 0, source.size, ({ bytes, start, end, offset }) => {
    for (const record of recordsOn(bytes.subarray(start, end), opening)) found ??= pick(record);
    return found === void 0 && offset < limit;
  });
  return found;
}
function findLast(path, opening, pick, needle = "") {
  const onLine = (line) => line.includes(needle) ? recordsOn(line, opening).map(pick).findLast((found) => found !== void 0) : void 0;
  return withSource(path, (source) => findFromEnd(source, onLine));
}
function lastTimeOf(path, opening, test) {
  const last = findLast(path, opening, (record) => test(record) ? record : void 0);
  return last && timeOf(last);
}
function timeOf(record) {
  const time = typeof record.timestamp === "string" ? Date.parse(record.timestamp) : NaN;
  return Number.isNaN(time) ? void 0 : time;
}

// src/io/heap.ts
var LARGE_BYTES = 128 << 20;
var LARGE_SESSIONS = 6e3;
var mayTighten = false;
function ownTheHeap() {
  mayTighten = true;
}
function expectBytes(count) {
  if (mayTighten && count > LARGE_BYTES) tighten();
}
function expectSessions(count) {
  if (mayTighten && count > LARGE_SESSIONS) tighten();
}
function tighten() {
  mayTighten = false;
  process.getBuiltinModule("node:v8").setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=30");
}

// src/runtimes/runtime.ts
var RECORD_INDEX = "zero-based-jsonl-record-index";
var FRAME_INDEX = "zero-based-jsonl-frame-index";
var MESSAGE_INDEX = "zero-based-message-index";
var NeedsHistory = class extends Error {
};

// src/io/hash.ts
function quickHash(text) {
  let low = 2166136261;
  let high = text.length;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 16777619);
    high = Math.imul(high + code, 1540483477) ^ high >>> 15;
  }
  return ((high >>> 11) * 2 ** 32 + (low >>> 0)).toString(36);
}
function sha256(data) {
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(data).digest("hex");
}

// src/runtimes/readers/log-position.ts
var FINGERPRINT_BYTES = 4096;
function fingerprint(source, offset) {
  return quickHash(readRange(source, Math.max(0, offset - FINGERPRINT_BYTES), offset).toString("latin1"));
}
function findPlace(since, files, marks) {
  if (!since) return { continuity: "new", unreadFrom: 0 };
  if ("imported" in since) return findImported(since.imported, files, marks);
  const before = marksOf(since.position);
  for (const [at, old] of before.entries()) {
    const [file, now] = [files[at], marks[at]];
    if (!file || now?.id !== old.id) {
      const isBranch = !marks.some(({ id }) => id === old.id) && !before.some(({ id }) => id === now?.id);
      return { continuity: isBranch ? "withdrawn" : "changed", unreadFrom: marks[at - 1]?.index ?? 0 };
    }
    const isLast = at === before.length - 1;
    if (file.end !== void 0 && (file.end < old.offset || !isLast && now.index !== old.index)) {
      return { continuity: "withdrawn", unreadFrom: Math.min(old.index, now.index) };
    }
    if (!isLast) continue;
    const continuity = withSource(file.path, (source) => {
      if (source.size < old.offset) return "shrank";
      return fingerprint(source, old.offset) === since.position.tail && old.index <= now.index ? "verified" : "changed";
    });
    return { continuity, unreadFrom: continuity === "verified" ? old.index : 0 };
  }
  return { continuity: "changed", unreadFrom: 0 };
}
function findImported({ index, path }, files, marks) {
  const stem = (name) => name.replace(/^.*[\\/]/, "").replace(/\.zst$/, "");
  const at = files.length === 1 || !path ? files.length - 1 : files.findIndex((file) => stem(file.path) === stem(path));
  const end = marks[at]?.index;
  if (end === void 0) return { continuity: "changed", unreadFrom: 0 };
  const unreadFrom = index === 0 ? 0 : (marks[at - 1]?.index ?? 0) + index;
  if (unreadFrom <= end) return { continuity: "verified", unreadFrom };
  return at < files.length - 1 ? { continuity: "withdrawn", unreadFrom: end } : { continuity: "shrank", unreadFrom: 0 };
}
function marksOf(position) {
  const marks = asObjects(position.files).map(
    ({ id, offset, index }) => typeof id === "string" && isCount(offset) && isCount(index) ? { id, offset, index } : void 0
  );
  return marks.every((mark) => mark !== void 0) ? marks : [];
}

// src/runtimes/readers/log.ts
var CR = 13;
function readLog(files, format, request) {
  const saved = request.checkpoint;
  const marks = saved ? saved.position.files.slice(0, -1) : [];
  const resumed = saved?.position.files.at(-1);
  if (saved && !(files.length === marks.length + 1 && files.at(-1)?.id === resumed?.id)) throw new NeedsHistory();
  const decoder = format.decoder(saved?.decoder);
  let tail = "";
  for (const file of files.slice(marks.length)) {
    const mark = { ...resumed ?? { id: file.id, offset: 0, index: marks.at(-1)?.index ?? 0 } };
    if (marks.length > 0 && !resumed && isOver(request, mark)) break;
    withSource(
      file.path,
      (source) => {
        if (saved && fingerprint(source, mark.offset) !== saved.position.tail) throw new NeedsHistory();
        if (!saved) decoder.beginFile?.(file);
        if (request.tailBytes) mark.offset = startOfLineAfter(source, source.size - request.tailBytes);
        decodeLines(source, Math.min(source.size, file.end ?? Infinity), mark, format, decoder, request);
        if (source.isTorn && !isOver(request, mark))
          request.emit({ kind: "damage", index: mark.index, reason: "torn-frame" });
        if (!request.tailBytes) tail = fingerprint(source, mark.offset);
      },
      request
    );
    marks.push(mark);
  }
  const position = { files: marks, tail };
  const place = resumed ? { continuity: "verified", unreadFrom: resumed.index } : findPlace(request.since, files, marks);
  const checkpoint = { position, decoder: decoder.save() };
  return { nextIndex: marks.at(-1)?.index ?? 0, position, checkpoint, ...place };
}
function decodeLines(source, to, mark, format, decoder, request) {
  const advance2 = (end) => {
    mark.index += 1;
    mark.offset = end;
  };
  const report2 = (reason) => request.emit({ kind: "damage", index: mark.index, reason });
  const textOf4 = (line, outline3) => outline3 !== void 0 && format.essenceOf?.(outline3, line) || line.bytes.toString(void 0, line.start, line.end);
  if (!request.done) expectBytes(to - mark.offset);
  forEachLine(source, mark.offset, to, (line) => {
    if (isOver(request, mark)) return false;
    if (line.state === "oversize") report2("oversize");
    const isWhole = line.state !== "open";
    if (line.bytes[line.end - 1] === CR) line.end -= 1;
    if (line.end <= line.start) return true;
    const outline3 = isWhole ? format.outline(line) : void 0;
    const isEnough = outline3 !== void 0 && !request.parseAll && !decoder.needs(outline3, line);
    const record = isEnough ? void 0 : parseObject(textOf4(line, request.parseAll ? void 0 : outline3));
    if (record) {
      if (line.state === "shortened") report2("shortened");
      decoder.decode(record, mark.index);
      advance2(line.next);
    } else if (outline3 !== void 0) {
      if (!isEnough) report2("malformed");
      decoder.skim(outline3, mark.index, line);
      advance2(line.next);
    } else if (line.state === "shortened") report2("oversize");
    else {
      for (const piece of salvage(line.bytes.subarray(line.start, line.end), format.opening)) {
        if (isOver(request, mark)) return false;
        if (piece.record) {
          decoder.decode(piece.record, mark.index);
          advance2(line.offset + piece.end);
        } else if (isWhole) report2("malformed");
        else break;
      }
    }
    return true;
  });
}
function startOfLineAfter(source, offset) {
  if (offset <= 0) return 0;
  let start = source.size;
  forEachLine(source, offset, source.size, ({ next }) => {
    start = next;
    return false;
  });
  return start;
}
function isOver({ until, done }, mark) {
  return until !== void 0 && mark.index >= until || done !== void 0 && done();
}
function readPlainLog(path, opening, decoderOf, request) {
  const decoder = (saved) => Object.assign(decoderOf(saved), { needs: () => true, skim() {
  } });
  return readLog([{ id: "", path }], { opening, outline: () => void 0, decoder }, request);
}

// src/runtimes/decoding/content.ts
function blocksOf(content) {
  return typeof content === "string" ? [{ type: "text", text: content }] : asObjects(content);
}
function outputText(content) {
  if (!Array.isArray(content)) return stringify(content);
  return asObjects(content).map((block) => asString(block.text) ?? `[${asString(block.type) ?? "block"}]`).join("\n");
}
function exitCodeOf(stated, hasSucceeded = false) {
  if (stated !== void 0) return Number(stated);
  return hasSucceeded ? 0 : void 0;
}
function questionsOf(input) {
  const { questions, title } = asObject(input);
  return asObjects(questions).flatMap((question) => {
    const text = asString(question.question) ?? asString(question.prompt) ?? asString(question.title);
    if (text === void 0) return [];
    const options = (Array.isArray(question.options) ? question.options : []).map((option) => ({
      label: asString(option) ?? asString(asObject(option).label) ?? "",
      description: asString(asObject(option).description)
    }));
    return [{ id: asString(question.id), header: asString(question.header) ?? asString(title), text, options }];
  });
}
function textIn(content) {
  return blocksOf(content).flatMap(({ type, text }) => type === "text" && typeof text === "string" ? text : []).join("\n");
}

// src/runtimes/decoding/wake.ts
var TAG = "session_observer_wake";
function wakeEnvelope(text) {
  if (!text.includes(TAG)) return void 0;
  const whole = text.trim();
  const fields = whole.startsWith("{") ? asObject(parseObject(whole)?.[TAG]) : fieldsOfElement(whole);
  const { automatic, runtime, leaseId, pinnedPeer, schemaVersion, indexBase } = fields;
  const { fromIndex, toIndex } = asObject(fields.range);
  if (automatic !== true || typeof runtime !== "string" || typeof leaseId !== "string") return void 0;
  if (!pinnedPeer || !isCount(fromIndex) || !isCount(toIndex)) return void 0;
  return {
    schemaVersion: isCount(schemaVersion) ? schemaVersion : 1,
    automatic,
    runtime,
    leaseId,
    pinnedPeer,
    indexBase: asString(indexBase) ?? RECORD_INDEX,
    range: { fromIndex, toIndex }
  };
}
function fieldsOfElement(text) {
  if (!text.startsWith(`<${TAG}`) || !text.endsWith(`</${TAG}>`)) return {};
  const startTag = text.slice(0, text.indexOf(">"));
  const attribute = (name) => new RegExp(`\\s${name}=["']([^"']*)["']`).exec(startTag)?.[1];
  const [fromIndex, toIndex] = attribute("records")?.split("-").map(Number) ?? [];
  return {
    automatic: attribute("automatic") === "true",
    runtime: attribute("runtime"),
    leaseId: attribute("lease_id"),
    pinnedPeer: attribute("peer"),
    schemaVersion: Number(attribute("schema_version")),
    indexBase: attribute("index_base"),
    range: { fromIndex, toIndex }
  };
}

// src/runtimes/decoding/authorship.ts
var BOOTSTRAP = /^\s*(?:# AGENTS\.md instructions\b|<(?:environment_context|user_instructions|permissions instructions|apps_instructions)>|<skill>\s*<name>|<stoa-profile )/;
var TITLE_REQUEST = /^Generate a (?:\w+,? ){0,2}tab title for this (?:\w+ )?(?:chat|conversation|session|thread)\b/;
function isBootstrap(text) {
  return BOOTSTRAP.test(text);
}
function isTitleRequest(text) {
  return TITLE_REQUEST.test(text);
}
function authoredPrompt(text, inSubagent, isTyped = false) {
  const control2 = wakeEnvelope(text);
  if (control2) return { author: "automatic-control", text, control: control2 };
  if (!isTyped && isTitleRequest(text)) return { author: "bootstrap", text };
  return { author: inSubagent ? "parent-agent" : "human", text };
}

// src/runtimes/events.ts
var MALFORMED_TEXT = "[This message is malformed in the transcript, and could not be read.]";

// src/runtimes/decoding/deferred-reply.ts
var DeferredReply = class {
  constructor(index, line, textOf4) {
    this.kind = "message";
    this.role = "assistant";
    this.author = "model";
    this.index = index;
    this.heldChars = line.length;
    this.source = line;
    this.textOf = textOf4;
  }
  get text() {
    return this.parsed().text;
  }
  get at() {
    return this.parsed().at;
  }
  parsed() {
    if (typeof this.source !== "string") return this.source;
    const record = parseObject(Buffer.from(this.source, "latin1").toString()) ?? {};
    this.source = { text: this.textOf(record) ?? MALFORMED_TEXT, at: asString(record.timestamp) };
    return this.source;
  }
};
function startsWord(byte = 0) {
  return byte > 32 && byte < 127 && byte !== 34 && byte !== 92;
}

// src/runtimes/decoding/event-writer.ts
var MAX_OPEN_CALLS = 200;
var EventWriter = class {
  constructor(request, saved) {
    /** The record being decoded. */
    this.index = 0;
    this.wants = request.wants;
    this.sink = request.emit;
    this.turnOpen = saved?.turnOpen ?? false;
    this.titleRequested = saved?.titleRequested ?? false;
    this.openCalls = new Map(saved?.openCalls);
    this.openQuestions = new Map(saved?.openQuestions.map((id) => [id, void 0]));
  }
  save() {
    const { turnOpen, titleRequested } = this;
    return { turnOpen, titleRequested, openCalls: [...this.openCalls], openQuestions: [...this.openQuestions.keys()] };
  }
  emit(event) {
    const located2 = event;
    located2.index = this.index;
    located2.at = this.at;
    this.sink(located2);
  }
  withdraw(spans) {
    this.sink({ kind: "withdrawal", index: this.index, spans });
  }
  startTurn() {
    if (this.turnOpen) return;
    this.turnOpen = true;
    this.sink({ kind: "turn-start", index: this.index, at: this.turnTime });
  }
  endTurn(outcome, error) {
    if (!this.turnOpen) return;
    this.turnOpen = false;
    if (this.awaitsAnswer) this.openQuestions.clear();
    this.sink({ kind: "turn-end", index: this.index, at: this.turnTime, outcome, error });
  }
  user({ author, text, typed, control: control2 }, copy2, queued) {
    if (author === "human") this.titleRequested = false;
    if (author === "bootstrap" && isTitleRequest(text)) this.titleRequested = true;
    const { index, at } = this;
    this.sink({
      kind: "message",
      index,
      at,
      role: "user",
      author,
      text,
      replaces: copy2?.replaces,
      repeats: copy2?.repeats,
      typed,
      control: control2,
      queued
    });
  }
  assistant(text, copy2) {
    if (!text.trim()) return;
    const author = this.titleRequested ? "bootstrap" : "model";
    this.titleRequested = false;
    const { index, at } = this;
    this.sink({
      kind: "message",
      index,
      at,
      role: "assistant",
      author,
      text,
      replaces: copy2?.replaces,
      repeats: copy2?.repeats
    });
  }
  deferReply(line, textOf4) {
    this.sink(new DeferredReply(this.index, line, textOf4));
  }
  ask(callId, tool, questions, answering) {
    const question = { kind: "question", callId, tool, questions, answering };
    this.openQuestions.set(callId, question);
    this.emit(question);
  }
  get turnTime() {
    return this.wants.turnTimes ? this.at : void 0;
  }
  get awaitsAnswer() {
    return this.openQuestions.size > 0;
  }
  /** Closes and returns the question that this call asked, if it asked one. */
  takeQuestion(callId) {
    if (!this.openQuestions.has(callId)) return void 0;
    const question = this.openQuestions.get(callId);
    if (!question) throw new NeedsHistory();
    this.openQuestions.delete(callId);
    return question;
  }
  isOpenCall(callId) {
    return this.openCalls.has(callId);
  }
  /** Counts a call or result that is not wanted. */
  hiddenTool(part) {
    this.sink({ kind: "hidden-tool", index: this.index, part });
  }
  /** Whether the line of a result must be parsed. `idOf` finds its call without that. */
  needsResult(line, idOf3) {
    const { tools, resultOf } = this.wants;
    if (this.awaitsAnswer) return true;
    if (!tools || !resultOf) return tools === true;
    this.skippedId = idOf3(line);
    return this.skippedId === void 0 || resultOf(this.skippedId);
  }
  /** For the result that `needsResult` has just turned down. */
  skipResult(size) {
    const callId = this.skippedId;
    if (callId === void 0) return this.hiddenTool("result");
    this.openCalls.delete(callId);
    this.sink({ kind: "hidden-tool", index: this.index, part: "result", callId, size });
  }
  call(callId, name, input, classify) {
    if (!this.wants.tools) return this.hiddenTool("call");
    this.openCalls.set(callId, name);
    if (this.openCalls.size > MAX_OPEN_CALLS) this.openCalls.delete(this.openCalls.keys().next().value ?? "");
    const { index, at } = this;
    const { toolClass, files, content, command, scriptCommands: scriptCommands2, mayNeedApproval, cwd } = classify(name, input);
    this.sink({
      kind: "tool-call",
      index,
      at,
      callId,
      name,
      input,
      toolClass,
      files,
      content,
      command,
      scriptCommands: scriptCommands2,
      mayNeedApproval,
      cwd
    });
  }
  result(callId, describe7) {
    if (!this.wants.tools) return this.hiddenTool("result");
    this.emit({ kind: "tool-result", callId, name: this.openCalls.get(callId), ...describe7() });
    this.openCalls.delete(callId);
  }
};

// src/runtimes/spans.ts
function isInSpans(index, spans) {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = low + high >> 1;
    if ((spans[middle]?.to ?? 0) <= index) low = middle + 1;
    else high = middle;
  }
  return (spans[low]?.from ?? Infinity) <= index;
}
function mergedSpans(spans) {
  const merged = [];
  for (const { from, to } of spans.toSorted((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else merged.push({ from, to });
  }
  return merged;
}
var Rewinds = class {
  constructor() {
    this.all = [];
  }
  /** Gives what is withdrawn after this one. */
  add(span) {
    const length = this.all.push(span);
    return () => mergedSpans(this.all.slice(0, length));
  }
};

// src/runtimes/claude-code/branches.ts
var NEARBY = 48;
var Branches = class {
  constructor(saved) {
    this.root = {};
    this.current = this.root;
    /** Filled in only when an id is not nearby, which most transcripts never need. */
    this.places = /* @__PURE__ */ new Map();
    /** Each point at which another turn became the current one. */
    this.stretches = [];
    this.isResumed = saved !== void 0;
    this.ids = [...saved ?? []];
    this.turns = this.ids.map(() => this.current);
  }
  /** The latest ids, as far back as they are all of the current turn. */
  save() {
    return this.ids.slice(this.turns.findLastIndex((turn) => turn !== this.current) + 1).slice(-NEARBY);
  }
  /**
   * Adds a record. A `null` parent starts a new root. `repeat` is a record that a resume wrote again under the same
   * id; `jump` one that leaves the branch that was live.
   */
  add(id, parentId, link, index) {
    const parentAt = typeof parentId === "number" ? this.find(parentId) : -1;
    const isParentNearby = parentAt >= Math.max(0, this.ids.length - NEARBY);
    const isRepeat = isParentNearby ? this.ids.includes(id, parentAt) : this.find(id) >= 0;
    if (isRepeat) return "repeat";
    const known = parentId === null ? this.root : this.turns[parentAt];
    if (this.isResumed && (parentAt < 0 || known !== this.current)) throw new NeedsHistory();
    const parent = known ?? this.current;
    const turn = link === "prompt" ? { parent } : parent;
    const isJump = link !== "other" && parent !== this.current;
    if (link !== "other" && turn !== this.current) {
      this.current = turn;
      this.stretches.push({ from: index, turn });
    }
    this.ids.push(id);
    this.turns.push(turn);
    return isJump ? "jump" : "next";
  }
  /** Gives, whenever it is asked, the records that are now off the way from the root to the current turn. */
  abandonedNow() {
    const { current, stretches } = this;
    const { length } = stretches;
    return () => {
      const live = /* @__PURE__ */ new Set();
      for (let turn = current; turn; turn = turn.parent) live.add(turn);
      return stretches.slice(0, length - 1).flatMap(({ from, turn }, at) => live.has(turn) ? [] : { from, to: stretches[at + 1]?.from ?? from });
    };
  }
  find(id) {
    const { ids, places } = this;
    for (let at = ids.length - 1; at >= 0 && at >= ids.length - NEARBY; at--) if (ids[at] === id) return at;
    for (let at = places.size; at < ids.length; at++) places.set(ids[at] ?? 0, at);
    return places.get(id) ?? -1;
  }
};

// src/io/literal.ts
var QUOTE2 = 34;
var QUICK_TRIES = 3;
var Literal = class {
  constructor(text) {
    this.words = [];
    this.text = text;
    this.length = text.length;
    const byte = (at) => text.charCodeAt(at);
    for (let at = 0; at + 4 <= text.length; at += 4)
      this.words.push(byte(at) | byte(at + 1) << 8 | byte(at + 2) << 16 | byte(at + 3) << 24);
  }
  isAt({ bytes, view, end }, from) {
    const { words, length, text } = this;
    if (from < 0 || from + length > end) return false;
    let at = 0;
    for (; at + 4 <= length; at += 4) if (view.getInt32(from + at, true) !== words[at >> 2]) return false;
    for (; at < length; at++) if (bytes[from + at] !== text.charCodeAt(at)) return false;
    return true;
  }
  /** Where it first starts between two offsets, or -1. It is quickest if its first byte is rare. */
  indexIn(line, from, to = line.end) {
    let first = from - 1;
    for (let tries = 0; tries < QUICK_TRIES; tries++) {
      first = line.bytes.indexOf(this.text.charCodeAt(0), first + 1);
      if (first < 0 || first >= to) return -1;
      if (this.isAt(line, first)) return first;
    }
    const at = line.bytes.subarray(first, to).indexOf(this.needle ??= Buffer.from(this.text));
    return at < 0 ? at : first + at;
  }
  /** Where it last starts, if that is not before `from`, or -1. */
  lastIndexIn({ bytes, end }, from) {
    const at = bytes.lastIndexOf(this.needle ??= Buffer.from(this.text), end - this.length);
    return at < from ? -1 : at;
  }
  /** The plain string that follows it, if it starts within `reach` bytes of `from`. */
  stringAfter(line, from, reach) {
    const at = this.indexIn(line, from, Math.min(line.end, from + reach));
    const to = at < 0 ? line.end : quoteAfter(line, at + this.length);
    return to < line.end ? line.bytes.toString("latin1", at + this.length, to) : void 0;
  }
};
function quoteAfter({ bytes, view, end }, from) {
  let at = from;
  for (; at + 4 <= end; at += 4) {
    const word = view.getInt32(at, true) ^ 572662306;
    if ((word - 16843009 & ~word & 2155905152) !== 0) break;
  }
  while (at < end && bytes[at] !== QUOTE2) at += 1;
  return at;
}

// src/io/prefixes.ts
var Prefixes = class {
  constructor(patterns) {
    /** Where the last match ended. */
    this.end = 0;
    this.patterns = patterns;
  }
  match(line, from) {
    const { bytes, end } = line;
    let node = this.root ??= nodeOf(this.patterns);
    for (let at = from; node && node.literal.isAt(line, at); node = node.next[bytes[at] ?? 0]) {
      at += node.literal.length;
      if (node.skip === "*") at = quoteAfter(line, at);
      else if (node.skip === "#") while (isDigit(bytes[at])) at += 1;
      if (at >= end) return void 0;
      this.end = at;
      if (node.kind !== void 0) return node.kind;
    }
    return void 0;
  }
};
function isDigit(byte = 0) {
  return byte >= 48 && byte <= 57;
}
function nodeOf(patterns) {
  const sorted = patterns.map(([, pattern]) => pattern).sort();
  const [first = "", last = ""] = [sorted[0], sorted.at(-1)];
  const limit = first.search(/[*#]|$/);
  let shared = first === last ? limit : 0;
  while (shared < limit && first[shared] === last[shared]) shared += 1;
  const skip = shared === limit && first[limit] === last[limit] ? first.charAt(limit) : "";
  const branches = /* @__PURE__ */ new Map();
  for (const [kind2, pattern] of patterns) {
    const rest = pattern.slice(shared + skip.length);
    branches.set(rest.charAt(0), [...branches.get(rest.charAt(0)) ?? [], [kind2, rest]]);
  }
  const kind = branches.get("")?.[0]?.[0];
  const next = [];
  if (kind === void 0) for (const [char, branch] of branches) next[char.charCodeAt(0)] = nodeOf(branch);
  return { literal: new Literal(first.slice(0, shared)), skip, next, kind };
}

// src/runtimes/claude-code/outline.ts
var BOOKKEEPING = new Set(
  `agent-color agent-name agent-setting ai-title api-request api-request-blob api-request-route api-request-shape
   atis-latch call-started cost-state custom-title declined-call file-history-delta file-history-snapshot last-prompt
   mode permission-mode pr-link relocated summary tag tools-used worktree-state`.split(/\s+/)
);
var OPENING = new RegExp(
  `\\{"(?:parentUuid":|type":"(?:user|assistant|system|queue-operation|${[...BOOKKEEPING].join("|")})")`
);
var BOOKKEEPING_OUTLINE = { kind: "bookkeeping", id: 0, parentId: 0, isSidechain: false, reply: void 0 };
var BOOKKEEPING_HEAD = /^\{"type":"([\w-]+)"/;
var QUOTE3 = 34;
var CLOSING_BRACE = 125;
var PARENT_AT = '{"parentUuid":"'.length;
var links = new Prefixes([
  ["main", '{"parentUuid":"*","isSidechain":false,'],
  ["side", '{"parentUuid":"*","isSidechain":true,"agentId":"*",'],
  ["side", '{"parentUuid":"*","isSidechain":true,"promptId":"*","agentId":"*",']
]);
var RESULT = '"type":"user","message":{"role":"user","content":[{';
var REPLY = '"message":{"model":"*","id":"*","type":"message","role":"assistant","content":[{"type":"';
var kinds = new Prefixes([
  ["attachment", '"attachment":{"type":"'],
  ["turn-end", '"type":"system","subtype":"turn_duration",'],
  ["thinking", `${REPLY}thinking"`],
  ["reply", `${REPLY}text","text":"`],
  ["call", `${REPLY}tool_use","id":"*","name":"`],
  ...["", '"promptId":"*",'].flatMap((prompt) => [
    ["result", `${prompt}${RESULT}"tool_use_id":"*","type":"tool_result","content"`],
    ["result", `${prompt}${RESULT}"type":"tool_result","tool_use_id":"*","content"`]
  ])
]);
var literal = (text) => new Literal(text);
var HOLDS_DIALOGUE = { attachment: literal('queued_command"'), call: literal('AskUserQuestion"') };
var BEFORE_ID = {
  attachment: literal('"type":"attachment","uuid":"'),
  thinking: literal('"type":"assistant","uuid":"'),
  reply: literal('"type":"assistant","uuid":"'),
  call: literal('"type":"assistant","uuid":"'),
  "turn-end": literal(',"uuid":"'),
  result: literal(']},"uuid":"')
};
var LAST_KEYS = ['"gitBranch":"', '"slug":"', '"messageUuid":"'].map(literal);
var FAILED = literal("true}");
var PARENT_KEY = literal('"parent');
var ANY_ID_KEY = literal('Uuid":');
var NEXT_BLOCK = literal('},{"');
function outline(line) {
  const { bytes, start, end } = line;
  const link = links.match(line, start);
  if (!link) return isBookkeeping(line) ? BOOKKEEPING_OUTLINE : void 0;
  const kind = kinds.match(line, links.end);
  const from = kinds.end;
  if (!kind || !endsLikeTreeRecord(line) || holdsTreeRecord(line, start + PARENT_AT)) return void 0;
  if ((kind === "attachment" || kind === "call") && HOLDS_DIALOGUE[kind].isAt(line, from)) return void 0;
  const key = BEFORE_ID[kind];
  const at = kind === "result" ? key.indexIn(line, from) : lastIdKey(line, key, from);
  if (at < 0) return void 0;
  if (kind === "result" && FAILED.isAt(line, at - FAILED.length)) return void 0;
  if (kind !== "attachment" && kind !== "turn-end" && NEXT_BLOCK.indexIn(line, from, at) >= 0) return void 0;
  const reply = kind === "reply" && startsWord(bytes[from]) ? plainReply(bytes.toString("latin1", start, end)) : void 0;
  if (kind === "reply" && !reply) return void 0;
  const idAt = at + key.length;
  const parentAt = start + PARENT_AT;
  return {
    kind,
    id: hashOf(line.view, idAt, quoteAfter(line, idAt)),
    parentId: hashOf(line.view, parentAt, quoteAfter(line, parentAt)),
    isSidechain: link === "side",
    reply
  };
}
var LETTER_Z = 90;
var ID_TO_Z = '00000000-0000-0000-0000-000000000000","timestamp":"0000-00-00T00:00:00.000'.length;
function lastIdKey(line, key, from) {
  const guess = line.bytes.lastIndexOf(LETTER_Z, line.end) - ID_TO_Z - key.length;
  return guess >= from && key.isAt(line, guess) ? guess : key.lastIndexIn(line, from);
}
var CALL_ID_KEY = literal('_use_id":"');
function callIdOf(result) {
  return CALL_ID_KEY.stringAfter(result, result.start, 400);
}
var STOP_FOR_TOOL = literal('}],"stop_reason":"tool_use"');
function stopsForTool(line) {
  return STOP_FOR_TOOL.indexIn(line, line.start) >= 0;
}
function plainReply(line) {
  if (line.includes("<synthetic>") || line.includes("ApiErr") || line.includes("\0")) return void 0;
  if (line.includes('}],"stop_reason":"tool_use"')) return { line, isFinal: false };
  return line.includes('}],"stop_reason":"end_turn"') ? { line, isFinal: true } : void 0;
}
var scratch = Buffer.alloc(256);
var scratchView = viewOf(scratch);
function hashOfId(id) {
  return hashOf(scratchView, 0, scratch.write(id));
}
function hashOf(view, from, to) {
  let low = 0;
  let high = 0;
  for (let at = from; at < to; at += at + 4 <= to ? 4 : 1) {
    const part = at + 4 <= to ? view.getInt32(at, true) : view.getUint8(at);
    low = Math.imul(low ^ part, 16777619) ^ low >>> 15;
    high = Math.imul(high + part, 1540483477) ^ high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
function endsLikeTreeRecord(line) {
  const { bytes, end } = line;
  const closingQuote2 = end - (bytes[end - 2] === CLOSING_BRACE ? 3 : 2);
  if (bytes[end - 1] !== CLOSING_BRACE || bytes[closingQuote2] !== QUOTE3) return false;
  let value = closingQuote2;
  while (value > 0 && bytes[value - 1] !== QUOTE3) value -= 1;
  for (const key of LAST_KEYS) if (key.isAt(line, value - key.length)) return true;
  return false;
}
function isBookkeeping(line) {
  const bytes = line.bytes.subarray(line.start, line.end);
  if (!BOOKKEEPING.has(BOOKKEEPING_HEAD.exec(bytes.toString("latin1", 0, 48))?.[1] ?? "")) return false;
  return bytes.at(-1) === CLOSING_BRACE && !bytes.includes('}{"') && !bytes.includes("queue-") && !holdsTreeRecord(line, line.start);
}
function holdsTreeRecord(line, from) {
  for (let at = ANY_ID_KEY.indexIn(line, from); at >= 0; at = ANY_ID_KEY.indexIn(line, at + 1)) {
    if (PARENT_KEY.isAt(line, at - PARENT_KEY.length)) return true;
  }
  return false;
}

// src/runtimes/claude-code/queue.ts
var MAX_WAITING = 50;
var InputQueue = class {
  constructor(saved) {
    this.waiting = saved ?? [];
  }
  enqueue(index, text, shown) {
    this.waiting = [...this.waiting.slice(1 - MAX_WAITING), { index, hash: hashOf2(text), state: "queued", shown }];
  }
  /** Marks the input that leaves the queue: the one with this text, or else the oldest. */
  take(state, text) {
    const queued = this.waiting.filter((input) => input.state === "queued");
    const taken = text !== void 0 && queued.find(({ hash }) => hash === hashOf2(text)) || queued[0];
    if (taken) taken.state = state;
  }
  /** The person took the queue back into the editor. Gives the records whose text was never sent. */
  popAll() {
    const popped = this.waiting.filter(({ state, shown }) => state === "queued" && shown);
    this.waiting = this.waiting.filter((input) => !popped.includes(input));
    return popped.map(({ index }) => index);
  }
  /** The queue record that a delivered text replaces. `mayDiffer` allows for a command or paste that was expanded. */
  deliver(text, asAttachment, mayDiffer) {
    if (this.waiting.length === 0) return {};
    const eligible = this.waiting.filter(({ state }) => asAttachment || state !== "absorbed");
    const same = eligible.findLast(({ hash, state }) => hash === hashOf2(text) && state !== "queued");
    const exact = same ?? eligible.find(({ hash }) => hash === hashOf2(text));
    const match = exact ?? (mayDiffer ? eligible.find(({ state, shown }) => state === "dequeued" && shown) : void 0);
    this.waiting = this.waiting.filter((input) => input !== match && (input.shown || input.state === "queued"));
    return match?.shown ? { replaces: [match.index], repeats: match === exact } : {};
  }
};
function hashOf2(text) {
  return quickHash(text.trim());
}

// src/runtimes/claude-code/speaker.ts
var COMMAND = /^\s*<command-(?:name|message|args)>/;
var INJECTED = /^\s*<(?:task-notification|local-command-(?:stdout|stderr|caveat)|bash-std(?:out|err)|cross-session-message|teammate-message|user-prompt-submit-hook)[\s>]/;
var INTERRUPT = /^\[Request interrupted by user[^\]]*\]\s*$/;
var PASTE_TAG = /\n{0,2}<pasted_content id="[^"]*">\n|\n<\/pasted_content(?: id="[^"]*")?>\n?/g;
function authoredTextOf(raw, marks, inSubagent) {
  const origin = asObject(marks.origin).kind;
  const isFromClient = marks.promptSource === "system" || marks.commandMode === "task-notification";
  if (marks.isMeta === true || marks.isCompactSummary === true || isFromClient || origin && origin !== "human") {
    return { author: "injected", text: raw };
  }
  const isTyped = marks.promptSource === "typed" || marks.promptSource === "queued";
  if (!isTyped && COMMAND.test(raw)) {
    return { author: "command", text: raw, typed: origin === "human" ? typedCommand(raw) : void 0 };
  }
  const isMarked = origin === "human" || marks.promptSource !== void 0;
  if (!isMarked) {
    if (isBootstrap(raw)) return { author: "bootstrap", text: raw };
    if (INJECTED.test(raw) || INTERRUPT.test(raw)) return { author: "injected", text: raw };
    if (raw.startsWith("<bash-input>")) return { author: "human", text: `!${elementText(raw, "bash-input")}` };
  }
  const context = isMarked ? ["ide_opened_file", "ide_selection"] : ["ide_opened_file", "ide_selection", "system-reminder"];
  const text = unwrapPastes(withoutLeading(raw, context));
  return text.trim() ? authoredPrompt(text, inSubagent, isTyped) : { author: "injected", text: raw };
}
function isInterrupt({ author, text }) {
  return author === "injected" && INTERRUPT.test(text);
}
function refusalFeedback(record, result) {
  if (result.is_error !== true) return void 0;
  const output = asString(result.content);
  const quoted2 = output?.startsWith("The user doesn't want to proceed") ? output.split("the user said:\n")[1] : void 0;
  return asString(record.userFeedback) ?? quoted2;
}
function isConversation(record) {
  const { model, content } = asObject(record.message);
  if (record.type === "assistant") return model !== "<synthetic>";
  const isTyped = (blocks, marks) => blocksOf(blocks).some(({ text }) => {
    const authored = typeof text === "string" ? authoredTextOf(text, marks, false) : void 0;
    return authored?.author === "human" || authored?.typed !== void 0;
  });
  if (record.type === "queue-operation") return record.operation === "enqueue" && isTyped(record.content, {});
  if (record.type === "attachment") return isTyped(asObject(record.attachment).prompt, asObject(record.attachment));
  const isAnswer = asObject(record.toolUseResult).answers !== void 0 || record.userFeedback !== void 0;
  return record.type === "user" && (isAnswer || isTyped(content, record));
}
function typedCommand(text) {
  return `${elementText(text, "command-name")} ${elementText(text, "command-args")}`.trim();
}
function elementText(text, tag2) {
  const [start, end] = [text.indexOf(`<${tag2}>`), text.lastIndexOf(`</${tag2}>`)];
  return start < 0 ? "" : text.slice(start + tag2.length + 2, end < 0 ? void 0 : end);
}
function withoutLeading(text, tags) {
  for (let rest = text; ; ) {
    const tag2 = tags.find((name) => rest.startsWith(`<${name}>`));
    const end = tag2 ? rest.indexOf(`</${tag2}>`) : -1;
    if (!tag2 || end < 0) return rest;
    rest = rest.slice(end + tag2.length + 3).trimStart();
  }
}
function unwrapPastes(text) {
  return text.includes("<pasted_content id=") ? text.replace(PASTE_TAG, "\n").trim() : text;
}

// src/runtimes/claude-code/tools.ts
var CLASSES = /* @__PURE__ */ new Map([
  ["Read", "read"],
  ["NotebookRead", "read"],
  ["Write", "write"],
  ["Edit", "write"],
  ["MultiEdit", "write"],
  ["NotebookEdit", "write"],
  ["Bash", "shell"],
  ["PowerShell", "shell"],
  ["Grep", "search"],
  ["Glob", "search"],
  ["LS", "search"],
  ["Skill", "skill"]
]);
function toolUse(name, input, cwd) {
  const toolClass = CLASSES.get(name) ?? "other";
  const fields = asObject(input);
  const path = asString(fields.file_path) ?? asString(fields.notebook_path);
  const files = path && (toolClass === "read" || toolClass === "write") ? [{ path, action: toolClass }] : [];
  const command = toolClass === "shell" ? asString(fields.command) : void 0;
  return { toolClass, files, cwd, command, content: contentOf(name, fields, path) };
}
function contentOf(name, fields, path) {
  if (name === "Skill") return { kind: "skill", name: asString(fields.skill) ?? "" };
  if (name === "Grep" && fields.output_mode === "content") return { kind: "matches" };
  if (!path) return void 0;
  if (name === "Read")
    return { kind: "read", path, firstLine: asNumber(fields.offset) ?? (fields.limit ? 1 : void 0) };
  if (name === "Write") return { kind: "edits", edits: [{ path, added: asString(fields.content) ?? "" }] };
  const editOf = (each2) => ({
    path,
    removed: asString(each2.old_string) ?? "",
    added: asString(each2.new_string) ?? ""
  });
  if (name === "Edit") return { kind: "edits", edits: [editOf(fields)] };
  return { kind: "edits", edits: name === "MultiEdit" ? asObjects(fields.edits).map(editOf) : [] };
}
var IN_BACKGROUND = /^Command (?:running in background|was manually backgrounded|did not complete .* background)/;
function toolResult(block, { toolUseResult, toolDenialKind }) {
  const output = outputText(block.content);
  if (block.is_error !== true) {
    const goesOn = asObject(toolUseResult).backgroundTaskId !== void 0 || IN_BACKGROUND.test(output);
    const { numLines, totalLines } = asObject(asObject(toolUseResult).file);
    return { output, failed: false, exitCode: goesOn ? void 0 : 0, isCut: numLines !== totalLines || void 0 };
  }
  const exitCode = exitCodeOf(/^(?:Error: )?Exit code (\d+)/.exec(output)?.[1]);
  const refused = toolDenialKind !== void 0 || output.startsWith("The user doesn't want to");
  return { output, failed: true, exitCode, refused };
}
function backgroundEnds(text) {
  return text.split("<task-notification>").slice(1).flatMap((notification) => {
    const field2 = (name) => new RegExp(`<${name}>([^<]*)`).exec(notification)?.[1];
    const [callId, status] = [field2("tool-use-id"), field2("status")];
    const code = /exit code (\d+)\)?<\/summary>/.exec(notification)?.[1];
    if (!callId || !(code || status === "failed" || status === "killed")) return [];
    return { callId, failed: code !== "0", exitCode: exitCodeOf(code) };
  });
}
function answersOf(toolUseResult, questions) {
  const { answers, annotations } = asObject(toolUseResult);
  return Object.entries(asObject(answers)).map(([text, choices]) => ({
    label: questions.find((question) => question.text === text)?.header ?? text,
    choices: asStrings(choices),
    note: asString(asObject(asObject(annotations)[text]).notes)
  }));
}

// src/runtimes/claude-code/usage.ts
function usageOf(record, index) {
  const message = asObject(record.message);
  const usage = asObject(message.usage);
  const { input_tokens: sent, output_tokens: made, cache_read_input_tokens: read4 } = usage;
  const written = usage.cache_creation_input_tokens;
  if (sent === null || made === null || read4 === null || written === null) return void 0;
  const input = asCount(sent) ?? 0;
  const output = asCount(made) ?? 0;
  const cacheRead = asCount(read4) ?? 0;
  const split = asObject(usage.cache_creation);
  const cacheWriteHour = asCount(split.ephemeral_1h_input_tokens) ?? 0;
  const splitTotal = cacheWriteHour + (asCount(split.ephemeral_5m_input_tokens) ?? 0);
  const cacheWrite = splitTotal || (asCount(written) ?? 0);
  if (input + output + cacheRead + cacheWrite === 0) return void 0;
  const requestedBy = asString(record.requestSessionId);
  return {
    kind: "usage",
    callId: asString(message.id) ?? `record-${index}`,
    model: asString(message.model),
    input,
    output,
    cacheRead,
    cacheWrite,
    cacheWriteHour,
    inherited: record.forkedFrom !== void 0 || requestedBy !== void 0 && requestedBy !== record.sessionId
  };
}

// src/runtimes/claude-code/decoder.ts
var ASK_TOOL = "AskUserQuestion";
var FINAL_STOP_REASONS = /* @__PURE__ */ new Set(["end_turn", "stop_sequence", "refusal"]);
var ClaudeDecoder = class {
  constructor(session, request, saved) {
    /** Queued inputs that were taken back. */
    this.unsent = [];
    this.out = new EventWriter(request, saved?.writer);
    this.branches = new Branches(saved?.branches);
    this.queue = new InputQueue(saved?.queue);
    this.inSubagent = session.subagent;
    this.isResumed = saved !== void 0;
    this.lastReply = saved?.lastReply ?? -1;
  }
  save() {
    const { out, branches, queue, lastReply } = this;
    return { writer: out.save(), branches: branches.save(), queue: queue.waiting, lastReply };
  }
  needs({ kind, reply }, line) {
    const { wants, turnOpen } = this.out;
    if (kind === "result") return this.out.needsResult(line, callIdOf);
    if (kind === "bookkeeping" || kind === "attachment") return false;
    if (kind === "turn-end") return turnOpen;
    if (kind === "reply" && (wants.turnTimes || this.out.titleRequested)) return true;
    const precedesCall = wants.usageOnce && (reply ? !reply.isFinal : kind === "thinking" && stopsForTool(line));
    if (precedesCall && turnOpen) return false;
    return kind === "call" && wants.tools === true || wants.usage === true || !turnOpen;
  }
  skim({ kind, id, parentId, isSidechain, reply }, index, line) {
    if (kind === "bookkeeping" || isSidechain && !this.inSubagent) return;
    const isReply2 = kind === "call" || kind === "thinking" || kind === "reply";
    this.out.index = index;
    if (!this.link(id, parentId, isReply2 ? "reply" : "other")) return;
    if (isReply2) this.lastReply = index;
    if (kind === "call") this.out.hiddenTool(kind);
    if (kind === "result") this.out.skipResult((line.end - line.start) / 2);
    if (reply) this.out.deferReply(reply.line, replyText);
    if (reply?.isFinal) this.out.endTurn("completed");
  }
  decode(record, index) {
    const { type, uuid } = record;
    if (record.isSidechain === true && !this.inSubagent) return;
    this.out.index = index;
    this.out.at = asString(record.timestamp);
    if (typeof uuid === "string" && !this.link(hashOfId(uuid), parentOf(record), linkOf(record))) return;
    if (type === "assistant") this.assistant(record);
    else if (type === "user") this.user(record);
    else if (type === "attachment") this.attachment(asObject(record.attachment));
    else if (type === "system") this.system(record);
    else if (type === "queue-operation") this.queueOperation(record);
    else if (type !== "progress" && !BOOKKEEPING.has(asString(type) ?? "")) {
      this.out.emit({ kind: "unknown", type: asString(type) ?? "(none)" });
    }
  }
  /** Puts a record in the tree. False if it is a repeat. */
  link(id, parentId, link) {
    const step = this.branches.add(id, parentId, link, this.out.index);
    if (step === "jump") this.withdraw();
    return step !== "repeat";
  }
  withdraw() {
    if (this.isResumed) throw new NeedsHistory();
    const abandoned = this.branches.abandonedNow();
    const unsentNow = this.unsent.length;
    this.out.withdraw(() => mergedSpans([...abandoned(), ...this.unsent.slice(0, unsentNow)]));
  }
  assistant(record) {
    const { out } = this;
    const message = asObject(record.message);
    if (message.model === "<synthetic>" || record.isApiErrorMessage === true) {
      if (record.isApiErrorMessage !== true) return out.endTurn("interrupted");
      out.startTurn();
      return out.endTurn("failed", errorOf(outputText(message.content)));
    }
    out.startTurn();
    this.lastReply = out.index;
    const usage = out.wants.usage && usageOf(record, out.index);
    if (usage) out.emit(usage);
    let spoke = false;
    for (const block of blocksOf(message.content)) {
      if (block.type === "tool_use") this.toolCall(block, record);
      if (block.type !== "text") continue;
      out.assistant(asString(block.text) ?? "");
      spoke = true;
    }
    if (spoke && FINAL_STOP_REASONS.has(message.stop_reason)) out.endTurn("completed");
  }
  toolCall({ id, name, input }, record) {
    const callId = asString(id) ?? "";
    const questions = name === ASK_TOOL ? questionsOf(input) : void 0;
    if (questions?.length) return this.out.ask(callId, ASK_TOOL, questions, "blocking");
    this.out.call(callId, asString(name) ?? "tool", input, (tool) => toolUse(tool, input, asString(record.cwd)));
  }
  user(record) {
    const blocks = blocksOf(asObject(record.message).content);
    for (const block of blocks) {
      if (block.type === "tool_result") this.toolResult(block, record);
      else if (block.type === "text") this.userText(asString(block.text) ?? "", record, false);
    }
    if (blocks.length > 0 && blocks.every(({ type }) => type === "image")) this.userText("[Image]", record, false);
  }
  toolResult(block, record) {
    const { out } = this;
    const callId = asString(block.tool_use_id) ?? "";
    const question = out.takeQuestion(callId);
    if (question) {
      const answers = answersOf(record.toolUseResult, question.questions);
      const isTextOnly = answers.length === 0 && block.is_error !== true;
      if (isTextOnly) answers.push({ label: "Answer", choices: [outputText(block.content)] });
      out.emit({ kind: "answer", callId, tool: ASK_TOOL, answers, byHuman: answers.length > 0 });
    } else {
      out.result(callId, () => toolResult(block, record));
    }
    const feedback = refusalFeedback(record, block);
    if (feedback?.trim()) out.user({ author: "human", text: feedback });
  }
  userText(text, marks, asAttachment) {
    if (!text.trim()) return;
    const authored = authoredTextOf(text, marks, this.inSubagent);
    const mayDiffer = authored.author !== "injected" && !asAttachment;
    const copy2 = marks.promptSource === "typed" ? {} : this.queue.deliver(authored.typed ?? text, asAttachment, mayDiffer);
    const waited = copy2.replaces?.some((index) => index < this.lastReply) === true;
    const queued = asAttachment || marks.promptSource === "queued" || waited;
    const isPrompt = authored.author === "command" ? authored.typed !== void 0 : authored.author !== "injected";
    if (isPrompt && !asAttachment && startsTurn(marks)) {
      if (this.lastReply >= 0) this.out.endTurn("unknown");
      this.lastReply = -1;
      this.out.startTurn();
    }
    this.out.user(authored, copy2, queued);
    if (this.out.wants.tools && authored.author === "injected")
      for (const end of backgroundEnds(text)) this.out.emit({ kind: "background-end", ...end });
    if (isInterrupt(authored)) this.out.endTurn("interrupted");
  }
  attachment(attachment) {
    if (attachment.type !== "queued_command") return;
    for (const { text } of blocksOf(attachment.prompt)) this.userText(asString(text) ?? "", attachment, true);
  }
  system(record) {
    const { subtype, content } = record;
    if (subtype === "turn_duration") this.out.endTurn("completed");
    else if (subtype === "compact_boundary") this.out.emit({ kind: "compaction" });
    else if (subtype === "local_command" && typeof content === "string" && content.includes("<command-name>")) {
      this.userText(content, {}, false);
    }
  }
  queueOperation({ operation, content }) {
    const text = asString(blocksOf(content).find(({ type }) => type === "text")?.text);
    if (operation === "dequeue") this.queue.take("dequeued", text);
    else if (operation === "remove") this.queue.take("absorbed", text);
    else if (operation === "enqueue") {
      const authored = text?.trim() ? authoredTextOf(text, {}, this.inSubagent) : void 0;
      const shown = authored?.author === "human";
      this.queue.enqueue(this.out.index, text ?? "", shown);
      if (shown) this.out.user(authored, {}, true);
    } else if (operation === "popAll") {
      const popped = this.queue.popAll();
      this.unsent.push(...popped.map((index) => ({ from: index, to: index + 1 })));
      if (popped.length > 0) this.withdraw();
    }
  }
};
function errorOf(text) {
  return text.replace(
    /\|(\d{10})$/,
    (_, seconds) => ` (resets at ${new Date(Number(seconds) * 1e3).toJSON()})`
  );
}
function replyText({ message }) {
  return asString(blocksOf(asObject(message).content)[0]?.text);
}
function parentOf(record) {
  const parent = asString(record.parentUuid) ?? asString(record.logicalParentUuid);
  if (parent !== void 0) return hashOfId(parent);
  if (record.parentUuid !== null) return void 0;
  const carriesOn = record.type === "assistant" || record.isCompactSummary === true || record.subtype === "compact_boundary";
  return carriesOn || record.type === "user" && !startsTurn(record) ? void 0 : null;
}
function linkOf(record) {
  if (record.type === "assistant") return "reply";
  if (asObject(record.attachment).type === "queued_command") return "prompt";
  if (record.type !== "user" || record.isMeta === true || record.isCompactSummary === true) return "other";
  return startsTurn(record) ? "prompt" : "other";
}
function startsTurn(record) {
  const { content } = asObject(record.message);
  return !Array.isArray(content) || !content.some((block) => asObject(block).type === "tool_result");
}

// src/runtimes/claude-code/details.ts
var TAIL_BYTES = 96 << 10;
var MAX_VALUE_BYTES = 2e3;
function details(session) {
  return withSource(
    session.path,
    (source) => withBuffer((buffer) => {
      const length = source.read(buffer, 0, TAIL_BYTES, Math.max(0, source.size - TAIL_BYTES));
      return detailsIn(buffer.subarray(0, length), session);
    })
  );
}
function detailsIn(tail, { path, subagent }) {
  const stem = path.replace(/\.jsonl$/, "");
  const title = subagent ? asString(readObject(`${stem}.meta.json`)?.description) : lastValue(tail, '"custom-title","customTitle":') ?? asString(readObject(join(stem, "custom-title.json"))?.customTitle) ?? lastValue(tail, '"ai-title","aiTitle":');
  return { title, branch: lastValue(tail, '"gitBranch":') };
}
function lastValue(bytes, key) {
  const at = bytes.lastIndexOf(key);
  if (at < 0) return void 0;
  const from = at + key.length;
  const quoted2 = /^"(?:[^"\\]|\\.)*"/.exec(bytes.toString("utf8", from, from + MAX_VALUE_BYTES))?.[0];
  return quoted2 && asString(parseJson(quoted2));
}

// src/runtimes/hosting/hook-protocol.ts
var EVENTS = /* @__PURE__ */ new Map([
  ["SessionStart", "start"],
  ["UserPromptSubmit", "prompt"],
  ["Stop", "stop"]
]);
function parse(input) {
  const [event, sessionId] = [EVENTS.get(input.hook_event_name), asString(input.session_id)];
  if (!event || !sessionId || input.agent_id) return void 0;
  const { source = "startup" } = input;
  const afterClear = source === "clear";
  return { event, sessionId, cwd: asString(input.cwd), afterClear, isContinued: !afterClear && source !== "startup" };
}
function withPrompt(additionalContext) {
  return jsonReply({ hookSpecificOutput: { hookEventName: "UserPromptSubmit", additionalContext } });
}
function atStart(additionalContext) {
  return jsonReply({ hookSpecificOutput: { hookEventName: "SessionStart", additionalContext } });
}
function jsonReply(value) {
  return { stream: "stdout", text: `${JSON.stringify(value)}
`, exit: 0 };
}
function hookSettings(file, command, onStop = {}) {
  return [...EVENTS].map(([name, event]) => ({
    part: "hooks",
    file,
    format: "json",
    keys: ["hooks", String(name)],
    isListItem: true,
    value: { hooks: [{ type: "command", command, ...event === "stop" && onStop }] }
  }));
}

// src/runtimes/claude-code/host.ts
var host = {
  parse,
  withPrompt,
  atStart,
  // An `asyncRewake` hook that exits 2 wakes the idle session with its stderr.
  wake: (text) => ({ stream: "stderr", text: `${text}
`, exit: 2 }),
  waitsInBackground: true,
  pidVariable: "CLAUDE_PID",
  statusLineOf: ({ session_id: sessionId, transcript_path: path }) => typeof sessionId === "string" && typeof path === "string" ? { sessionId, path } : void 0,
  settingsFiles: (store, cwd) => [
    join(dirname(store), "settings.json"),
    join(cwd, ".claude", "settings.json"),
    join(cwd, ".claude", "settings.local.json")
  ]
};

// src/io/process.ts
var own;
function ownProcess() {
  own ??= { pid: process.pid, domain: pidDomain(), started: statFields("self")?.started };
  return own;
}
function asProcessMark(value) {
  const { pid, domain, started } = asObject(value);
  return isCount(pid) && pid > 0 && typeof domain === "string" ? { pid, domain, started: asString(started) } : void 0;
}
function isRunning({ pid, domain, started }) {
  if (domain !== ownProcess().domain) return void 0;
  if (!pidExists(pid)) return false;
  const now = statFields(pid);
  return !now || now.state !== "Z" && (started === void 0 || now.started === started);
}
function seesAllProcesses() {
  return process.pid >= 10 && !/bwrap|sandbox/.test(readText("/proc/1/cmdline")?.split("\0")[0] ?? "");
}
function pidExists(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}
function pidDomain() {
  const namespace = attempt(() => readlinkSync("/proc/self/ns/pid"));
  if (!namespace) return process.getBuiltinModule("node:os").hostname();
  return `${readText("/proc/sys/kernel/random/boot_id")?.trim()}:${namespace}`;
}
function statFields(pid) {
  const stat = readText(`/proc/${pid}/stat`);
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields && { state: fields[0], started: fields[19] };
}

// src/runtimes/claude-code/registry.ts
var STATUSES = /* @__PURE__ */ new Map([
  ["busy", "busy"],
  ["idle", "idle"],
  ["shell", "idle"],
  ["waiting", "waiting"]
]);
function runningSessions(store, probe) {
  const folder = join(dirname(store), "sessions");
  if (!statOf(folder)?.isDirectory()) return void 0;
  const found = { folder, presences: [], damaged: [] };
  for (const name of namesIn(folder).filter((each2) => /^\d+\.json$/.test(each2))) {
    const entry = readObject(join(folder, name)) ?? {};
    const { pid, sessionId } = entry;
    if (!isCount(pid) || pid === 0 || typeof sessionId !== "string") {
      found.damaged.push(join(folder, name));
      continue;
    }
    const status = STATUSES.get(entry.status);
    const waitingFor = status === "waiting" ? asString(entry.waitingFor) : void 0;
    found.presences.push({
      sessionId,
      pid,
      isAlive: isAlive(pid, entry, probe),
      status,
      waitingFor,
      asks: status === "waiting" && waitingFor !== "dialog open",
      since: asNumber(entry.statusUpdatedAt) ?? asNumber(entry.updatedAt),
      name: asString(entry.name),
      cwd: asString(entry.cwd)
    });
  }
  return found;
}
function isAlive(pid, { pidDomain: pidDomain2, procStart }, probe) {
  if (probe.isAlive) return probe.isAlive(pid);
  if (probe.isForeign) return void 0;
  const { domain } = ownProcess();
  const namespace = /pid:\[\d+\]$/.exec(asString(pidDomain2) ?? "")?.[0];
  const started = /^\d+$/.test(asText(procStart)) ? asText(procStart) : void 0;
  const running = isRunning({ pid, domain, started });
  if (namespace && !domain.endsWith(namespace)) return running && started ? true : void 0;
  if (!running || started) return running;
  const command = readText(`/proc/${pid}/cmdline`);
  return !command || procStart !== void 0 || /claude|node|bun/i.test(command);
}

// src/runtimes/hosting/setup.ts
var OWN_NAME = "session-observer";

// src/runtimes/hosting/common-settings.ts
function sharedSkills(home) {
  return join(home, ".agents", "skills");
}
function configFolder(home, env, client) {
  return join(valuesOf(env, "XDG_CONFIG_HOME")[0] ?? join(home, ".config"), client);
}
function mcpServer(file, { script }, more = {}) {
  const value = { ...more, command: "node", args: [script, "mcp"] };
  return { part: "mcp", file, format: "json", keys: ["mcpServers", OWN_NAME], value };
}

// src/runtimes/claude-code/setup.ts
var WAITING_IN_BACKGROUND = { asyncRewake: true, timeout: 3600 };
function setup({ home, env, store }) {
  const folder = dirname(store);
  const file = join(folder, "settings.json");
  const plugins = Object.entries(asObject(readObject(file)?.enabledPlugins));
  return {
    folder,
    program: "claude",
    skillFolders: [join(folder, "skills")],
    subagentFolder: join(folder, "agents"),
    hasPlugin: plugins.some(([name, isOn]) => name === `${OWN_NAME}@${OWN_NAME}` && isOn === true),
    settings: (launch) => [
      ...hookSettings(file, launch.command("hook", "--host", "claude-code"), WAITING_IN_BACKGROUND),
      {
        part: "statusline",
        file,
        format: "json",
        keys: ["statusLine"],
        value: { type: "command", command: launch.command("statusline") }
      },
      mcpServer(join(valuesOf(env, "CLAUDE_CONFIG_DIR")[0] ?? home, ".claude.json"), launch, { type: "stdio" })
    ]
  };
}

// src/runtimes/claude-code/store.ts
var MAX_SLUG_LENGTH = 200;
var HEAD_BYTES = 4 << 20;
function slugOf(cwd) {
  const slug = cwd.replace(/[^a-zA-Z0-9]/g, "-");
  if (slug.length <= MAX_SLUG_LENGTH) return slug;
  let hash = 0;
  for (let at = 0; at < cwd.length; at++) hash = hash * 31 + cwd.charCodeAt(at) | 0;
  return `${slug.slice(0, MAX_SLUG_LENGTH)}-${Math.abs(hash).toString(36)}`;
}
function slugsOf(cwd) {
  return [.../* @__PURE__ */ new Set([slugOf(cwd), cwd.replace(/[\\/.:]/g, "-"), cwd.replace(/[\\/:]/g, "-")])];
}
function expectedFolders(store, project) {
  return project.spellings.flatMap(slugsOf).map((slug) => join(store, slug));
}
function list(store, { project, id, subagents, parent }) {
  if (parent) return transcriptsIn(parent.path.replace(/\.jsonl$/, ""), store, true);
  const slugs = project ? namesIn(store).filter(mayBelongTo(project)) : namesIn(store);
  const folders = slugs.map((slug) => store + sep + slug);
  if (id !== void 0 && !/[\\/]/.test(id)) {
    const direct = folders.map((folder) => `${folder}${sep}${id}.jsonl`).filter(isFile);
    if (direct.length > 0) return direct.map((path) => ({ sessionId: id, path, store }));
  }
  const all = folders.flatMap((folder) => transcriptsIn(folder, store, subagents === true));
  if (id === void 0) return all;
  return all.flatMap((transcript) => {
    const isMatch = transcript.sessionId === id || attempt(() => recordedId(transcript)) === id;
    return isMatch ? { ...transcript, sessionId: id } : [];
  });
}
function describe(transcript, project) {
  const { path, store } = transcript;
  const [cwdSlug = "", entry, ...below] = path.slice(store.length).split(sep).filter(Boolean);
  const head = withSource(
    path,
    (source) => findFirst(source, OPENING, (record) => asString(record.cwd) ? record : void 0, HEAD_BYTES)
  );
  const isNamedFor = (cwd2) => slugsOf(cwd2).some((slug) => slug.toLowerCase() === cwdSlug.toLowerCase());
  let cwd = asString(head?.cwd) ?? null;
  if (cwd && !isNamedFor(cwd)) {
    cwd = findLast(path, OPENING, (record) => asString(record.relocatedCwd), '"relocatedCwd"') ?? cwd;
  }
  const isDirect = project.spellings.some(isNamedFor);
  const isInFolder = below.length > 0;
  const subagent = isInFolder || entry?.startsWith("agent-") === true && head?.isSidechain === true;
  const parentId = isInFolder ? entry : asString(head?.sessionId);
  return {
    sessionId: subagent ? void 0 : recordedId(transcript),
    version: asString(head?.version),
    cwd,
    cwdSlug,
    cwdEvidence: isDirect ? "direct-parent-dir" : "decoded-parent-dir",
    slugOnly: isDirect && !(cwd && isNamedFor(cwd)),
    subagent,
    parentId: subagent ? parentId : void 0
  };
}
function recordedId({ path }) {
  if (/[\\/](?:agent-[^\\/]*|[0-9a-f-]{36})\.jsonl$/.test(path)) return void 0;
  const pick = (record) => asString(record.sessionId ?? record.session_id);
  return withSource(path, (source) => findFirst(source, OPENING, pick, HEAD_BYTES));
}
function mayBelongTo(project) {
  const normal = (slug) => slug.slice(0, MAX_SLUG_LENGTH).toLowerCase();
  const own2 = project.spellings.flatMap(slugsOf).map(normal);
  const exact = /* @__PURE__ */ new Set([...own2, ...project.ancestors.flatMap(slugsOf).map(normal)]);
  return (slug) => exact.has(normal(slug)) || own2.some((prefix) => normal(slug).startsWith(prefix));
}
function transcriptsIn(folder, store, deep) {
  const found = [];
  for (const name of namesIn(folder)) {
    if (name.endsWith(".jsonl"))
      found.push({ sessionId: name.slice(0, -".jsonl".length), path: folder + sep + name, store });
  }
  const subfolders = deep ? entriesIn(folder).filter((entry) => entry.isDirectory() && entry.name !== "tool-results") : [];
  return found.concat(subfolders.flatMap(({ name }) => transcriptsIn(folder + sep + name, store, deep)));
}

// src/runtimes/claude-code/writer.ts
var writer = {
  program: "claude",
  async args(ask) {
    const plain = (await ask(["--help"])).includes("--safe-mode") ? ["--safe-mode"] : ["--setting-sources", ""];
    return ["--print", "--tools", "", "--no-session-persistence", "--strict-mcp-config", ...plain];
  },
  // Some versions refuse to start inside another session.
  env: { CLAUDECODE: void 0 }
};

// src/runtimes/claude-code/index.ts
var claudeCode = {
  name: "claude-code",
  indexBase: RECORD_INDEX,
  recordsCwd: true,
  store: (home, env) => join(valuesOf(env, "CLAUDE_CONFIG_DIR")[0] ?? join(home, ".claude"), "projects"),
  caller: (env) => ({
    present: valuesOf(env, "CLAUDECODE", "CLAUDE_CODE_ENTRYPOINT").length > 0,
    ids: valuesOf(env, "CLAUDE_CODE_SESSION_ID", "CLAUDE_SESSION_ID")
  }),
  list,
  describe,
  expectedFolders,
  watchFolders: (store, project) => [store, ...expectedFolders(store, project)],
  runningSessions,
  listsWaitingSessions: true,
  host,
  writer,
  details,
  lastMessageAt: ({ path }) => lastTimeOf(path, OPENING, isConversation),
  setup,
  read: (session, request) => readLog(
    [{ id: "", path: session.path }],
    { opening: OPENING, outline, decoder: (saved) => new ClaudeDecoder(session, request, saved) },
    request
  )
};

// src/runtimes/codex/speaker.ts
var NOTICE = /^\s*(?:<\/?(?:user_shell_command|turn_aborted|subagent_notification|hook_prompt|user_action|codex_internal_context|image)[\s>]|Side conversation boundary\.)/;
var EDITOR_CONTEXT = /^\s*# (?:Context from my IDE setup|Files mentioned by the user):/;
var EDITOR_REQUEST = "## My request for Codex:";
var ASYNC_REPLY = /^\s*<send_user_message_question_reply>([^]*)<\/send_user_message_question_reply>\s*$/;
var CONVERSATION = /* @__PURE__ */ new Set([
  "user_message",
  "agent_message",
  "UserMessage",
  "AgentMessage",
  "function_call",
  "custom_tool_call"
]);
function textsOf(content) {
  return blocksOf(content).map(({ text }) => text).filter((text) => typeof text === "string");
}
function partsOf(item) {
  const kinds3 = asStrings(asObject(item.internal_chat_message_metadata_passthrough).content_item_kinds);
  return blocksOf(item.content).flatMap(({ text }, at) => {
    if (typeof text !== "string" || !text.trim()) return [];
    const kind = kinds3[at] ?? "unknown";
    if (isBootstrap(text) && kind !== "user.text") return { text, author: "bootstrap" };
    return { text, author: NOTICE.test(text) || kind !== "user.text" && kind !== "unknown" ? "injected" : void 0 };
  });
}
function withoutEditorContext(text) {
  const request = EDITOR_CONTEXT.test(text) ? text.indexOf(EDITOR_REQUEST) : -1;
  return request < 0 ? text : text.slice(request + EDITOR_REQUEST.length).trim();
}
function asyncAnswersOf(text) {
  const replies = ASYNC_REPLY.exec(text)?.[1];
  return asObjects(replies && parseJson(replies)).map(({ question, answer }) => ({
    label: asString(question) ?? "Answer",
    choices: asStrings(answer)
  }));
}
function isConversation2(record) {
  const payload = asObject(record.payload ?? record);
  if (payload.type === "message")
    return payload.role === "assistant" || payload.role === "user" && partsOf(payload).some(({ author }) => !author);
  return CONVERSATION.has(payload.type) || CONVERSATION.has(asObject(payload.item).type);
}

// src/runtimes/codex/messages.ts
var ASYNC_ASK_TOOL = "request_user_input_async";
var COMPACT_NOTICE = "Compact task completed";
var Messages = class {
  constructor(out, inSubagent, saved) {
    this.out = out;
    this.inSubagent = inSubagent;
    this.state = { hasEvents: false, ...saved };
  }
  responseItem(item, isSummary) {
    const { out, state } = this;
    if (item.role === "assistant" && !state.hasEvents && !isSummary) {
      const texts = textsOf(item.content);
      for (const text of texts) out.assistant(text);
      state.provisional = { role: "assistant", indexes: [out.index], hash: hashOf3(texts.join("")) };
    }
    if (item.role !== "user") return;
    if (state.hasEvents && !/^[<#]/.test(textsOf(item.content)[0] ?? "")) return;
    const parts = partsOf(item);
    for (const { text, author } of parts) if (author) out.user({ author, text });
    const typed = parts.flatMap(({ text, author }) => author ? [] : text);
    if (state.hasEvents || typed.length === 0) return;
    for (const text of typed) this.prompt(text, {});
    const earlier = state.provisional?.role === "user" ? state.provisional.indexes : [];
    state.provisional = { role: "user", indexes: [...earlier, out.index], hash: hashOf3(typed.join("")) };
  }
  userEvent(text, hasImage) {
    const copy2 = this.firstEvent("user", text);
    const answers = asyncAnswersOf(text);
    if (answers.length > 0) this.out.emit({ kind: "answer", tool: ASYNC_ASK_TOOL, answers, byHuman: true });
    else if (text.trim() || hasImage) this.prompt(text.trim() ? text : "[Image]", copy2);
  }
  agentEvent(text, event) {
    const copy2 = this.firstEvent("assistant", text);
    const questions = event.questions ? questionsOf(event) : [];
    if (questions.length > 0) this.out.emit({ kind: "question", tool: ASYNC_ASK_TOOL, questions, answering: "async" });
    else if (event.message !== COMPACT_NOTICE) this.out.assistant(text, copy2);
  }
  /** `/goal` leaves no other trace of what was typed, and the event repeats whenever the goal's status changes. */
  goalEvent(event) {
    const { objective, createdAt } = asObject(event.goal);
    const text = asString(objective);
    const goal = quickHash(`${asText(createdAt)} ${text}`);
    if (text && goal !== this.state.goal) this.out.user({ author: "human", text });
    this.state.goal = goal;
  }
  prompt(raw, copy2) {
    const text = withoutEditorContext(raw);
    this.out.user(authoredPrompt(text, this.inSubagent), copy2);
  }
  firstEvent(role, text) {
    const { provisional } = this.state;
    this.state.hasEvents = true;
    this.state.provisional = void 0;
    if (provisional?.role !== role) return {};
    const repeats = provisional.hash === hashOf3(text);
    return repeats || role === "user" ? { replaces: provisional.indexes, repeats } : {};
  }
};
function hashOf3(text) {
  return quickHash(text.trim());
}

// src/runtimes/codex/outline.ts
var OPENING2 = /\{"(?:timestamp":"|record_type":|type":"(?:session_meta|response_item|event_msg|message|function_call))/;
var RESPONSE = 'response_item","payload":{"type":"';
var EVENT = 'event_msg","payload":{"type":"';
var ITEM = `${EVENT}item_completed","thread_id":"*","turn_id":"*","item":{"type":"`;
var envelopes = new Prefixes([
  [true, '{"timestamp":"*","ordinal":#,"type":"'],
  [true, '{"timestamp":"*","type":"']
]);
var kinds2 = new Prefixes([
  ...["", '"id":"*",'].flatMap((id) => [
    ["named-call", `${RESPONSE}function_call",${id}"name":"`],
    ["prompt", `${RESPONSE}message",${id}"role":"user","content":[{"type":"input_text","text":"`],
    ["copy", `${RESPONSE}message",${id}"role":"assistant"`],
    ["nothing", `${RESPONSE}message",${id}"role":"developer"`]
  ]),
  ["call", `${RESPONSE}custom_tool_call"`],
  ["result", `${RESPONSE}custom_tool_call_output"`],
  ["result", `${RESPONSE}function_call_output"`],
  ["effect", `${EVENT}exec_command_end"`],
  ["effect", `${ITEM}CommandExecution"`],
  ["effect", `${ITEM}FileChange"`],
  ["count", `${EVENT}token_count"`],
  ["usage", 'token_usage_record"'],
  ["usage", 'turn_context"'],
  ["reply", `${ITEM}AgentMessage","id":"*","content":[{"type":"Text","text":"`],
  ["turn-start", `${EVENT}task_started"`],
  ["turn-end", `${EVENT}task_complete"`],
  ["compaction", 'compacted"'],
  ["nothing", `${RESPONSE}reasoning"`],
  ["nothing", `${RESPONSE}additional_tools"`],
  ["nothing", `${EVENT}agent_reasoning"`],
  ["nothing", `${EVENT}patch_apply_end"`],
  ["nothing", `${ITEM}Reasoning"`],
  ["nothing", `${ITEM}McpToolCall"`],
  ["nothing", 'world_state"']
]);
var ASK_TOOL2 = new Literal('request_user_input"');
var MARKUP = [..."<#\\"].map((char) => char.charCodeAt(0));
var END_OF_TIMESTAMP = new Literal('Z","');
var CLOSING_BRACE2 = 125;
function outline2(line) {
  const { bytes, end } = line;
  const kind = envelopes.match(line, line.start) && kinds2.match(line, envelopes.end);
  if (!kind || bytes[end - 1] !== CLOSING_BRACE2) return void 0;
  if (END_OF_TIMESTAMP.indexIn(line, envelopes.end) >= 0) return void 0;
  if (kind === "named-call") return ASK_TOOL2.isAt(line, kinds2.end) ? void 0 : "call";
  if (kind === "prompt") return MARKUP.includes(bytes[kinds2.end] ?? 0) ? void 0 : "copy";
  if (kind !== "reply" && kind !== "turn-end") return kind;
  const text = bytes.toString("latin1", line.start, end);
  if (kind === "turn-end") return text.includes('"error":') ? void 0 : kind;
  return startsWord(bytes[kinds2.end]) && !text.includes('questions":') && !text.includes("\0") ? { reply: text } : void 0;
}
var CALL_ID_KEY2 = new Literal('call_id":"');
var COMMAND_ID_KEY = new Literal('Execution","id":"');
function callIdOfResult(line) {
  return CALL_ID_KEY2.stringAfter(line, kinds2.end, 200);
}
function callIdOfEffect(line) {
  const id = COMMAND_ID_KEY.stringAfter(line, kinds2.end - 'Execution"'.length, 30);
  return id?.startsWith("call_") ? id : void 0;
}
var END_OF_USAGE = new Literal('},"');
var RUNNING_TOTALS = ['turn_token_usage"', 'thread_token_usage"'].map((key) => new Literal(key));
function essenceOf(kind, line) {
  const to = kind === "usage" ? END_OF_USAGE.indexIn(line, kinds2.end) : -1;
  if (to < 0 || !RUNNING_TOTALS.some((key) => key.isAt(line, to + END_OF_USAGE.length))) return void 0;
  const text = line.bytes.toString(void 0, line.start, to);
  return text.includes('"usage":{') ? `${text}}}}` : void 0;
}

// src/runtimes/codex/records.ts
var group = (holds, names2) => names2.split(/\s+/).map((name) => [name, holds]);
var RECORDS = new Map([
  ...group("always", "session_meta"),
  ...group("usage", "token_usage_record turn_context"),
  ...group("nothing", "compacted world_state retained_context inter_agent_communication_metadata")
]);
var RESPONSE_ITEMS = new Map([
  ...group("always", "message"),
  ...group(
    "tools",
    "function_call function_call_output custom_tool_call custom_tool_call_output local_shell_call web_search_call"
  ),
  ...group(
    "nothing",
    "reasoning additional_tools agent_message ghost_snapshot compaction tool_search_call tool_search_output"
  )
]);
var EVENTS2 = new Map([
  ...group(
    "always",
    "user_message agent_message task_started task_complete turn_aborted thread_rolled_back thread_goal_updated"
  ),
  ...group("tools", "exec_command_end"),
  ...group("usage", "token_count"),
  ...group(
    "nothing",
    `agent_reasoning agent_reasoning_raw_content patch_apply_end context_compacted thread_name_updated thread_settings_applied
     raw_response_completed collab_agent_spawn_end collab_agent_interaction_end collab_waiting_end collab_close_end
     collab_resume_end entered_review_mode exited_review_mode mcp_tool_call_end web_search_end`
  )
]);
var ITEMS = new Map([
  ...group("always", "UserMessage AgentMessage Plan"),
  ...group("tools", "CommandExecution FileChange"),
  ...group(
    "nothing",
    `Reasoning HookPrompt ContextCompaction SubAgentActivity CollabAgentToolCall EnteredReviewMode ExitedReviewMode
     McpToolCall WebSearch ImageView`
  )
]);
function shapeOf(record) {
  if (record.type === void 0) {
    const isKnown = record.record_type !== void 0 || record.id !== void 0;
    return { channel: "record", type: "(none)", body: record, holds: isKnown ? "nothing" : void 0 };
  }
  if (record.payload === void 0) return shape("response", record, RESPONSE_ITEMS);
  const payload = asObject(record.payload);
  if (record.type === "response_item") return shape("response", payload, RESPONSE_ITEMS);
  if (record.type !== "event_msg") return shape("record", payload, RECORDS, record.type);
  return payload.type === "item_completed" ? shape("item", asObject(payload.item), ITEMS) : shape("event", payload, EVENTS2);
}
function shape(channel, body, known, named = body.type) {
  const type = asString(named) ?? "(none)";
  return { channel, type, body, holds: known.get(type) };
}

// src/runtimes/decoding/patch.ts
var HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/gm;
function patchedFiles(patch) {
  const files = [];
  for (const [, verb, path = ""] of patch.matchAll(HEADER)) {
    const previous = files.at(-1);
    if (verb === "Move to" && previous) Object.assign(previous, { action: "move", movedTo: path.trim() });
    files.push({ path: path.trim(), action: verb === "Delete File" ? "delete" : "write" });
  }
  return files;
}
function patchContent(patch) {
  const edits = patch.split(/^\*\*\* (?=\w+ File: )/m).flatMap((section) => {
    const [, verb, path] = /^(Add|Update) File: (.+)/.exec(section) ?? [];
    return path ? { path: path.trim(), ...hunkText(section, verb === "Add") } : [];
  });
  return { kind: "edits", edits };
}
function hunkText(hunks, isWhole = false) {
  const lines = hunks.split("\n");
  const marked2 = (sign) => lines.flatMap((line) => line.startsWith(sign) ? `${line.slice(1)}
` : []).join("");
  return { removed: isWhole ? void 0 : marked2("-"), added: marked2("+") };
}

// src/runtimes/codex/tools.ts
var SHELL_TOOLS = /* @__PURE__ */ new Set(["shell", "shell_command", "exec_command", "local_shell_call", "container.exec"]);
var EXIT_LINE = /^(?:Process exited with code|Exit code:) (-?\d+)$/m;
var FAILURE = /^(?:aborted by user|Script (?:failed|error|terminated)|apply_patch verification failed|failed to |error: )/;
var PREAMBLE_CHARS = 400;
function toolUse2(name, input) {
  const fields = asObject(typeof input === "string" && input.startsWith("{") ? parseJson(input) : input);
  if (name === "apply_patch") {
    const patch = asString(fields.input) ?? asString(input) ?? "";
    return { toolClass: "write", files: patchedFiles(patch), content: patchContent(patch) };
  }
  if (name === "view_image")
    return { toolClass: "read", files: asStrings(fields.path).map((path) => ({ path, action: "read" })) };
  const mayNeedApproval = typeof input === "string" && /require_escalated|with_escalated_permissions"?: ?true/.test(input);
  if (name === "exec")
    return { toolClass: "other", files: [], scriptCommands: scriptCommands(asString(input) ?? ""), mayNeedApproval };
  if (!SHELL_TOOLS.has(name)) return { toolClass: name === "web_search_call" ? "search" : "other", files: [] };
  return {
    toolClass: "shell",
    files: [],
    command: commandOf(fields.cmd ?? fields.command),
    cwd: asString(fields.workdir),
    mayNeedApproval
  };
}
function scriptCommands(script) {
  const calls = script.matchAll(/exec_command\(\{\s{0,40}"?cmd"?:\s{0,40}("(?:[^"\\\n]|\\.){0,4000}")/g);
  return [...calls].flatMap(([, quoted2 = ""]) => asString(parseJson(quoted2)) ?? []);
}
function commandOf(command) {
  const words = asStrings(command);
  return words.length === 3 && /^-l?c$/.test(words[1] ?? "") ? words[2] ?? "" : words.join(" ");
}
function toolResult2(content) {
  const text = outputText(content);
  const wrapped = text.startsWith('{"output":') ? parseObject(text) : void 0;
  const preamble = text.slice(0, PREAMBLE_CHARS).split("\nOutput:")[0] ?? "";
  const stated = EXIT_LINE.exec(preamble)?.[1] ?? scriptExitCode(text);
  const exitCode = exitCodeOf(stated) ?? asNumber(asObject(wrapped?.metadata).exit_code);
  const refused = text.startsWith("aborted by user") || void 0;
  return {
    output: asString(wrapped?.output) ?? text,
    exitCode,
    failed: Boolean(exitCode) || FAILURE.test(text),
    refused
  };
}
function scriptExitCode(text) {
  if (!text.startsWith("Script ")) return void 0;
  const codes = [...text.matchAll(/^\{"chunk_id":[^{}]{0,200}?"exit_code":(-?\d+)/gm)].map(([, code]) => code);
  return codes.find((code) => code !== "0") ?? codes[0];
}
function changedFiles(changes) {
  return Object.entries(asObject(changes)).flatMap(([path, change]) => {
    const { type, move_path: movedTo } = asObject(change);
    if (typeof movedTo !== "string") return [{ path, action: type === "delete" ? "delete" : "write" }];
    return [
      { path, action: "move", movedTo },
      { path: movedTo, action: "write" }
    ];
  });
}
function changedContent(changes) {
  const edits = Object.entries(asObject(changes)).flatMap(([path, change]) => {
    const { type, content, unified_diff: diff } = asObject(change);
    if (type === "add") return { path, added: asString(content) ?? "" };
    return typeof diff === "string" ? { path, ...hunkText(diff) } : [];
  });
  return { kind: "edits", edits };
}
function folderOf(item) {
  const cwd = asString(item.cwd);
  if (!cwd?.startsWith("file://")) return cwd;
  const path = cwd.slice("file://".length).replace(/^\/(?=[a-z]:)/i, "");
  return process.getBuiltinModule("node:querystring").unescape(path);
}
function answersOf2(output, questions) {
  return Object.entries(asObject(parseObject(outputText(output))?.answers)).map(([id, answer]) => {
    const question = questions.find((asked) => asked.id === id);
    const given = asStrings(asObject(answer).answers);
    const note = given.find((choice2) => choice2.startsWith("user_note: "));
    return {
      label: question?.header ?? question?.text ?? id,
      choices: given.filter((choice2) => choice2 !== note),
      note: note?.slice("user_note: ".length)
    };
  });
}

// src/runtimes/codex/usage.ts
var UsageReader = class {
  constructor(saved) {
    this.state = { ...saved };
  }
  get hasNoUseForCounts() {
    return this.state.hasRecords === true && this.state.contextWindow !== void 0;
  }
  noteLimits({ rate_limits: limits }) {
    const reached = Object.values(asObject(limits)).map(asObject).filter(({ used_percent: used }) => (asNumber(used) ?? 0) >= 100);
    this.state.resetsAt = Math.max(0, ...reached.map((limit) => asNumber(limit.resets_at) ?? 0)) || void 0;
  }
  read(type, body, index) {
    const { state } = this;
    const info = asObject(body.info);
    state.model = asString(body.model) ?? state.model;
    state.contextWindow = asNumber(info.model_context_window ?? body.model_context_window) ?? state.contextWindow;
    if (type === "token_usage_record") {
      state.hasRecords = true;
      return this.reading(asObject(body.usage), asString(body.response_id) ?? `record-${index}`);
    }
    const total = asNumber(asObject(info.total_token_usage).total_tokens);
    if (type !== "token_count" || state.hasRecords || total === void 0 || total === state.lastTotal)
      return void 0;
    state.lastTotal = total;
    return this.reading(asObject(info.last_token_usage), `record-${index}`);
  }
  reading(usage, callId) {
    const prompt = asCount(usage.input_tokens) ?? 0;
    const cacheRead = asCount(usage.cached_input_tokens) ?? 0;
    const cacheWrite = asCount(usage.cache_write_input_tokens) ?? 0;
    const output = asCount(usage.output_tokens) ?? 0;
    if (prompt === 0) return void 0;
    const { model, contextWindow } = this.state;
    const input = Math.max(0, prompt - cacheRead - cacheWrite);
    return {
      kind: "usage",
      callId,
      model,
      contextWindow,
      input,
      output,
      cacheRead,
      cacheWrite,
      cacheWriteHour: 0,
      inherited: false
    };
  }
};

// src/runtimes/codex/decoder.ts
var ASK_TOOL3 = "request_user_input";
var CodexDecoder = class {
  constructor(session, request, saved) {
    /** Where each live prompt begins, for a rollback to count back through. */
    this.prompts = [];
    this.rewinds = new Rewinds();
    this.out = new EventWriter(request, saved?.writer);
    this.messages = new Messages(this.out, session.subagent, saved?.messages);
    this.usageReader = new UsageReader(saved?.usageReader);
    this.file = { ...saved?.file };
    this.isResumed = saved !== void 0;
  }
  save() {
    return {
      writer: this.out.save(),
      messages: this.messages.state,
      usageReader: this.usageReader.state,
      file: this.file
    };
  }
  beginFile({ end }) {
    this.file = { isInherited: end !== void 0 };
  }
  needs(outline3, line) {
    const { out } = this;
    if (this.file.ownFrom !== void 0) return true;
    if (typeof outline3 !== "string") return !this.messages.state.hasEvents || out.titleRequested;
    if (outline3 === "turn-end") return out.wants.turnTimes === true;
    if (outline3 === "count" && out.wants.usageOnce && this.usageReader.hasNoUseForCounts) return false;
    if (outline3 === "turn-start" || outline3 === "usage" || outline3 === "count")
      return out.wants.usage === true || out.wants.turnTimes === true;
    if (outline3 === "result") return out.needsResult(line, callIdOfResult);
    if (outline3 === "effect") return out.needsResult(line, callIdOfEffect);
    if (outline3 === "copy") return !this.messages.state.hasEvents;
    return outline3 !== "nothing" && outline3 !== "compaction" && (out.wants.tools === true || out.awaitsAnswer);
  }
  skim(outline3, index, line) {
    this.out.index = index;
    if (typeof outline3 !== "string") this.out.deferReply(outline3.reply, replyText2);
    else if (outline3 === "call") this.out.hiddenTool(outline3);
    else if (outline3 === "result") this.out.skipResult(line.end - line.start);
    else if (outline3 === "turn-start") this.startTurn();
    else if (outline3 === "turn-end") this.endTurn("completed");
    else if (outline3 === "compaction") this.compaction();
  }
  decode(record, index) {
    const { out, file } = this;
    if (file.ownFrom !== void 0 && (asNumber(record.ordinal) ?? Infinity) < file.ownFrom) return;
    file.ownFrom = void 0;
    const shape2 = shapeOf(record);
    const { channel, type, body, holds } = shape2;
    out.index = index;
    out.at = asString(record.timestamp);
    if (!holds) out.emit({ kind: "unknown", type });
    else if (holds === "usage") this.usage(shape2);
    else if (channel === "response") this.responseItem(shape2, record);
    else if (channel !== "record") this.event(shape2);
    else if (type === "compacted") this.compaction();
    else if (type === "session_meta" && !file.hasMeta) {
      file.hasMeta = true;
      file.ownFrom = asNumber(body.subagent_history_start_ordinal);
      if (body.forked_from_id && !body.history_base && !file.isInherited) file.forkId = asString(body.id);
    }
  }
  /** With no time, since the record is too big to parse for it. */
  compaction() {
    this.out.at = void 0;
    this.out.emit({ kind: "compaction" });
  }
  usage({ type, body }) {
    if (type === "token_count") this.usageReader.noteLimits(body);
    const reading2 = this.out.wants.usage && this.usageReader.read(type, body, this.out.index);
    if (!reading2) return;
    reading2.inherited = this.file.isInherited === true;
    this.out.emit(reading2);
  }
  responseItem({ type, body, holds }, record) {
    const { out } = this;
    if (type === "message")
      return this.messages.responseItem(body, asObject(record.metadata).compaction_output === true);
    if (holds !== "tools") return;
    const callId = asString(body.call_id) ?? "";
    if (type.endsWith("_output")) {
      const question = out.takeQuestion(callId);
      if (!question) return out.result(callId, () => toolResult2(body.output));
      const answers = answersOf2(body.output, question.questions);
      const byHuman = answers.length > 0 && question.answering !== "timed";
      return out.emit({ kind: "answer", callId, tool: ASK_TOOL3, answers, byHuman });
    }
    const input = body.arguments ?? body.input ?? body.action;
    if (body.name === ASK_TOOL3) {
      const asked = typeof input === "string" ? parseObject(input) : asObject(input);
      const questions = questionsOf(asked);
      const answering = asNumber(asked?.autoResolutionMs) === void 0 ? "blocking" : "timed";
      if (questions.length > 0) return out.ask(callId, ASK_TOOL3, questions, answering);
    }
    out.call(callId, asString(body.name) ?? type, input, toolUse2);
  }
  event({ type, body, holds }) {
    const { out, messages } = this;
    if (holds === "tools") return out.wants.tools ? this.effect(type, body) : void 0;
    switch (type) {
      case "user_message":
      case "UserMessage":
        return this.prompt(body);
      case "agent_message":
      case "AgentMessage":
      case "Plan":
        return messages.agentEvent(asString(body.message ?? body.text) ?? textsOf(body.content).join(""), body);
      case "thread_goal_updated":
        return messages.goalEvent(body);
      case "thread_rolled_back":
        return this.rollBack(asNumber(body.num_turns) ?? 0);
      case "task_started":
        if (out.wants.usage) this.usageReader.read(type, body, out.index);
        if (this.file.forkId) this.file.isInherited = (asString(body.turn_id) ?? "~") < this.file.forkId;
        return this.startTurn();
      case "task_complete":
        return body.error ? this.endTurn("failed", this.errorOf(body.error)) : this.endTurn("completed");
      case "turn_aborted":
        return this.endTurn("interrupted");
    }
  }
  /** The message can be the provider's JSON. A usage limit's reset time is in the token counts. */
  errorOf(error) {
    const message = asString(asObject(error).message ?? error) ?? "the turn failed";
    const inner = asString(asObject(parseObject(message)?.error).message) ?? message;
    const { resetsAt } = this.usageReader.state;
    return resetsAt && this.out.wants.turnTimes ? `${inner} (resets at ${new Date(resetsAt * 1e3).toJSON()})` : inner;
  }
  startTurn() {
    this.turnFrom = this.out.index;
    this.out.endTurn("unknown");
    this.out.startTurn();
  }
  /** Early versions mark only the end of an interrupted turn. */
  endTurn(outcome, error) {
    this.out.startTurn();
    this.out.endTurn(outcome, error);
  }
  prompt(event) {
    this.prompts.push(this.turnFrom ?? this.out.index);
    this.turnFrom = void 0;
    this.messages.userEvent(asString(event.message) ?? textsOf(event.content).join("\n"), hasImages(event));
  }
  rollBack(turns) {
    if (this.isResumed) throw new NeedsHistory();
    const [from] = turns > 0 ? this.prompts.splice(-turns) : [];
    if (from === void 0) return;
    this.out.withdraw(this.rewinds.add({ from, to: this.out.index }));
  }
  /** What really ran. In code mode the model's call is only a script, and these items are its commands and patches. */
  effect(type, item) {
    const { out } = this;
    if (item.source === "user_shell") return;
    const callId = asString(item.call_id ?? item.id) ?? "";
    const name = type === "FileChange" ? "apply_patch" : "exec_command";
    if (type !== "exec_command_end" && !callId.startsWith("call_") && !out.isOpenCall(callId)) {
      const use = type === "FileChange" ? { toolClass: "write", files: changedFiles(item.changes), content: changedContent(item.changes) } : { toolClass: "shell", files: [], command: commandOf(item.command), cwd: folderOf(item) };
      out.emit({ kind: "tool-call", callId, name, input: item.command, nested: true, ...use });
    }
    const [output, exitCode] = [asString(item.aggregated_output), asNumber(item.exit_code)];
    const refused = item.status === "declined";
    const failed = Boolean(exitCode) || item.status === "failed" || refused;
    out.emit({ kind: "tool-result", callId, name, output, exitCode, failed, refused, nested: true });
  }
};
function hasImages({ images, local_images: local, content }) {
  const attached = [images, local].some((list8) => Array.isArray(list8) && list8.length > 0);
  return attached || asObjects(content).some(({ type }) => type === "image" || type === "local_image");
}
function replyText2({ payload }) {
  return payload === void 0 ? void 0 : textsOf(asObject(asObject(payload).item).content).join("");
}

// src/runtimes/codex/head.ts
var HEAD_BYTES2 = 1 << 20;
var PACKED_HEAD_BYTES = 160 << 10;
var LAST_LOCKLESS = 125;
function headOf(path) {
  let meta;
  const pick = (record) => {
    meta ??= metaOf(record);
    return cwdOf(record);
  };
  const cwd = withSource(path, (source2) => findFirst(source2, OPENING2, pick, HEAD_BYTES2), { headBytes: PACKED_HEAD_BYTES }) ?? null;
  const { id, session_id: rootId, sessionId, source, parent_thread_id: parent, history_base: base } = meta ?? {};
  const version2 = asString(meta?.cli_version);
  const minor = /^0\.(\d+)/.exec(version2 ?? "")?.[1];
  const spawner = asObject(source).subagent;
  const [rolloutId, end] = [asString(asObject(base).thread_id), asNumber(asObject(base).end_byte_offset)];
  return {
    id: asString(id) ?? asString(rootId) ?? asString(sessionId),
    cwd,
    version: version2,
    branch: asString(asObject(meta?.git).branch),
    isNeverListed: minor === void 0 ? meta !== void 0 && "instructions" in meta : Number(minor) <= LAST_LOCKLESS,
    subagent: spawner !== void 0,
    parentId: asString(parent) ?? asString(asObject(asObject(spawner).thread_spawn).parent_thread_id),
    base: rolloutId !== void 0 && end !== void 0 ? { rolloutId, end } : void 0
  };
}
function quickCwd(path) {
  const quoted2 = path.endsWith(".zst") ? void 0 : /"cwd":("(?:[^"\\]|\\.)*")/.exec(peek(path))?.[1];
  if (quoted2 === void 0) return void 0;
  return quoted2.includes("\\") ? asString(parseJson(quoted2)) : quoted2.slice(1, -1);
}
function metaOf(first) {
  if (first.type === void 0) return first;
  return first.type === "session_meta" ? asObject(first.payload) : {};
}
function cwdOf(record) {
  const payload = asObject(record.payload ?? record);
  const context = blocksOf(payload.content).find(({ text }) => asString(text)?.startsWith("<environment_context>"));
  return asString(record.cwd) ?? asString(payload.cwd) ?? /<cwd>([^<]+)<\/cwd>/.exec(asString(context?.text) ?? "")?.[1];
}

// src/runtimes/codex/store.ts
var EXTENSION = /\.jsonl(?:\.zst)?$/;
var DATED_PREFIX = /^rollout-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-/;
var THREAD = new RegExp(`${DATED_PREFIX.source}([^_.]*)(?:_|$|${EXTENSION.source})`);
var MAX_DEPTH = 6;
function threadOf(name) {
  return THREAD.exec(name)?.[1] ?? name.replace(EXTENSION, "");
}
function list2(store, { project, id, parent }) {
  if (id !== void 0) {
    const named = threadsOf(rolloutsIn(store, id), store).filter(({ sessionId }) => sessionId === id);
    if (named.length > 0) return named;
    const renamed = rolloutsIn(store, "").filter(
      ({ name, path }) => !isClientNamed(name) && attempt(() => headOf(path).id) === id
    );
    return renamed.map(({ path }) => ({ sessionId: id, path, store }));
  }
  if (parent) {
    const younger = rolloutsIn(store, "", parent.sessionId);
    return threadsOf(younger, store).filter(({ path }) => attempt(() => mayBeSubagent(path)));
  }
  const threads = threadsOf(rolloutsIn(store, ""), store);
  if (!project) return threads;
  return threads.filter(({ path }) => {
    const cwd = attempt(() => quickCwd(path) ?? headOf(path).cwd);
    return typeof cwd === "string" && project.relationTo(cwd) !== "none";
  });
}
function watchFolders(folder) {
  const latest2 = namesIn(folder).filter((name) => /^\d+$/.test(name)).sort().slice(-2);
  return [
    folder,
    ...latest2.flatMap(
      (name, at) => at === latest2.length - 1 ? watchFolders(folder + sep + name) : folder + sep + name
    )
  ];
}
function mayBeSubagent(path) {
  const start = peek(path);
  return start.includes("subagent") || !start.includes('"source"');
}
function names(store) {
  const lines = readText(`${dirname(store)}${sep}session_index.jsonl`)?.split("\n") ?? [];
  const byThread = /* @__PURE__ */ new Map();
  for (const line of lines.filter(Boolean)) {
    const { id, thread_name: name } = parseObject(line) ?? {};
    if (typeof id === "string" && typeof name === "string") byThread.set(id, name);
  }
  return byThread;
}
function rolloutIdOf(name) {
  const ids = name.replace(EXTENSION, "").replace(DATED_PREFIX, "");
  return ids.slice(ids.lastIndexOf("_") + 1);
}
function isClientNamed(name) {
  return DATED_PREFIX.test(name) && /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\./.test(name);
}
function threadsOf(rollouts, store) {
  const current = /* @__PURE__ */ new Map();
  for (const { name, path } of rollouts) {
    const continuesEarlierFile = name.includes("_");
    if (continuesEarlierFile && statOf(path)?.size === 0) continue;
    const sessionId = threadOf(name);
    const rival = current.get(sessionId)?.name;
    if (!rival || rival === `${name}.zst` || name > rival && name !== `${rival}.zst`)
      current.set(sessionId, { name, sessionId, path, store, continuesEarlierFile });
  }
  return [...current.values()];
}
function rolloutsIn(store, id, oldestThread = id) {
  const found = [];
  let foldersLeft = Infinity;
  const walk = (folder, depth) => {
    const names2 = namesIn(folder);
    const subfolders = names2.filter((name) => !name.includes(".jsonl"));
    if (subfolders.length < names2.length) foldersLeft -= 1;
    for (const name of names2) {
      if (!name.includes(id) || !EXTENSION.test(name)) continue;
      found.push({ name, path: folder + sep + name });
      const isFirstFile = oldestThread && name.includes(oldestThread) && !name.includes("_");
      if (isFirstFile && threadOf(name) === oldestThread) foldersLeft = Math.min(foldersLeft, 1);
    }
    for (const name of subfolders.sort().reverse()) {
      if (depth < MAX_DEPTH && foldersLeft > 0) walk(folder + sep + name, depth + 1);
    }
  };
  walk(store, 0);
  walk(`${dirname(store)}${sep}archived_sessions`, 0);
  return found;
}

// src/runtimes/codex/history.ts
function historyOf({ path, store }) {
  const files = [{ id: rolloutIdOf(basename(path)), path }];
  for (let base = headOf(path).base; base; ) {
    const { rolloutId, end } = base;
    const earlier = rolloutsIn(store, rolloutId).filter(({ name }) => rolloutIdOf(name) === rolloutId).sort((a, b) => a.name.length - b.name.length)[0];
    const head = earlier && attempt(() => headOf(earlier.path));
    if (!earlier || !head || files.some(({ id }) => id === rolloutId)) return { files, isComplete: false };
    files.unshift({ id: rolloutId, path: earlier.path, end });
    base = head.base;
  }
  return { files, isComplete: true };
}
function earlierFilesOf({ path, store, sessionId, continuesEarlierFile }) {
  const own2 = continuesEarlierFile ? rolloutsIn(store, sessionId).filter(({ name }) => threadOf(name) === sessionId) : [];
  const files = new Map(own2.map((rollout) => [rolloutIdOf(rollout.name), rollout.path]));
  files.delete(rolloutIdOf(basename(path)));
  return [...files].map(([id, earlier]) => ({ id, path: earlier }));
}

// src/runtimes/codex/host.ts
var host2 = {
  parse,
  withPrompt,
  atStart,
  wake: (reason) => jsonReply({ decision: "block", reason }),
  waitsInBackground: false,
  settingsFiles: (store, cwd) => [join(dirname(store), "hooks.json"), join(cwd, ".codex", "hooks.json")]
};

// src/runtimes/codex/locks.ts
function runningSessions2(store, probe) {
  const folder = join(dirname(store), "thread-writer-locks");
  if (!statOf(folder)?.isDirectory()) return void 0;
  const names2 = namesIn(folder).filter((name) => name.endsWith(".lock"));
  const holders = probe.isForeign || names2.length === 0 ? void 0 : lockHolders();
  const isAlive2 = (holder) => {
    if (holder !== void 0) return probe.isAlive?.(holder) ?? true;
    return holders && seesAllProcesses() ? false : void 0;
  };
  const presences = names2.map((name) => {
    const stats = statOf(join(folder, name));
    const pid = holders?.get(String(stats?.ino));
    return { sessionId: name.slice(0, -".lock".length), isAlive: isAlive2(pid), pid, since: stats?.mtimeMs };
  });
  return { folder, presences, damaged: [] };
}
function lockHolders() {
  const locks = readText("/proc/locks")?.matchAll(/^\d+: FLOCK +\w+ +WRITE +(\d+) +\w+:\w+:(\d+) /gm);
  return locks && new Map([...locks].map(([, pid, inode = ""]) => [inode, Number(pid)]));
}

// src/runtimes/codex/setup.ts
var PASSED_ON = `STATE_DIR XDG_STATE_HOME XDG_DATA_HOME CLAUDE_CONFIG_DIR CODEX_HOME CURSOR_DATA_DIR GEMINI_CLI_HOME
  COPILOT_HOME OPENCODE_DB GOOSE_PATH_ROOT DSH_HOME`;
function setup2({ home, store }) {
  const folder = dirname(store);
  const config = join(folder, "config.toml");
  return {
    folder,
    program: "codex",
    skillFolders: [sharedSkills(home), join(folder, "skills")],
    settings: ({ script, command }) => [
      ...hookSettings(join(folder, "hooks.json"), command("hook", "--host", "codex")),
      {
        part: "mcp",
        file: config,
        format: "toml",
        keys: ["mcp_servers", OWN_NAME],
        value: { command: "node", args: [script, "mcp"], env_vars: PASSED_ON.split(/\s+/) }
      }
    ],
    notes(parts, stateFolder) {
      if (parts.length === 0) return [];
      const trust = "Codex will ask you to trust the new hooks when it next starts. Until you do, it skips them.";
      const sandbox = `Codex's sandbox cannot write our state folder, so from there state goes to the temporary directory. To let it, add writable_roots = [${JSON.stringify(stateFolder)}] under [sandbox_workspace_write] in ${config}.`;
      return parts.includes("hooks") ? [trust, sandbox] : [sandbox];
    }
  };
}

// src/runtimes/codex/writer.ts
var FEATURES = `shell_tool unified_exec code_mode_host js_repl hooks plugins apps multi_agent multi_agent_v2 view_image
  image_generation browser_use computer_use memories`.split(/\s+/);
var writer2 = {
  program: "codex",
  async args(ask) {
    const known = (await ask(["features", "list"])).match(/^\w+/gm) ?? [];
    const off = FEATURES.filter((name) => known.includes(name)).flatMap((name) => ["--disable", name]);
    const servers = asObjects(parseJson(await ask(["mcp", "list", "--json", ...off])));
    const settings = ["web_search=disabled", ...servers.map(({ name }) => `mcp_servers.${asText(name)}.enabled=false`)];
    return [
      "exec",
      "--ephemeral",
      "--skip-git-repo-check",
      "--sandbox",
      "read-only",
      ...off,
      ...settings.flatMap((each2) => ["-c", each2]),
      "-"
    ];
  }
};

// src/runtimes/codex/index.ts
var codex = {
  name: "codex",
  indexBase: RECORD_INDEX,
  recordsCwd: true,
  store: (home, env) => join(valuesOf(env, "CODEX_HOME")[0] ?? join(home, ".codex"), "sessions"),
  caller(env) {
    const thread = valuesOf(env, "CODEX_THREAD_ID");
    return {
      present: valuesOf(env, "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED").length > 0,
      ids: thread.length > 0 ? thread : valuesOf(env, "CODEX_SESSION_ID", "OPENAI_CODEX_SESSION_ID")
    };
  },
  list: list2,
  describe({ path }) {
    const { id, base: _base, ...head } = headOf(path);
    return { sessionId: id, ...head };
  },
  names,
  canonicalId: threadOf,
  watchFolders,
  runningSessions: runningSessions2,
  host: host2,
  writer: writer2,
  callerInMeta: (meta) => asString(asObject(meta["x-codex-turn-metadata"]).thread_id),
  lastMessageAt: ({ path }) => lastTimeOf(path, OPENING2, isConversation2),
  setup: setup2,
  read(session, request) {
    const { files, isComplete } = request.tailBytes ? { files: [{ id: "", path: session.path }], isComplete: true } : historyOf(session);
    if (!isComplete && !request.checkpoint) request.emit({ kind: "damage", index: 0, reason: "missing-history" });
    if (request.wants.usage && !request.checkpoint) emitEarlierSpend(session, request);
    return readFiles(session, files, request);
  }
};
function readFiles(session, files, request) {
  const decoder = (saved) => new CodexDecoder(session, request, saved);
  return readLog(files, { opening: OPENING2, outline: outline2, essenceOf, decoder }, request);
}
function emitEarlierSpend(session, request) {
  for (const file of earlierFilesOf(session)) {
    readFiles(session, [file], {
      wants: { usage: true },
      emit(event) {
        if (event.kind === "usage")
          request.emit({ ...event, index: 0, callId: `${file.id} ${event.callId}`, spendOnly: true });
      }
    });
  }
}

// src/runtimes/decoding/common-tools.ts
var SHELL = /^(?:bash|shell|run_shell_command|powershell|pwsh)$/;
var READ = /^(?:read|read_file|view)$/;
var WRITE = /^(?:write|write_file|create)$/;
var EDIT = /^(?:edit|multiedit|replace|str_replace|insert)$/;
var SEARCH = /^(?:grep|grep_search|search_file_content|rg|glob|ls|list|list_directory|tree)$/;
var SKILL = /^(?:skill|activate_skill|load_skill)$/;
var ASK = /^(?:question|ask_user|ask_user_question)$/;
var EDITOR = /^(?:text_editor|str_replace_editor)$/;
function commonToolUse(name, input) {
  const fields = fieldsOf(input);
  const text = (...keys) => keys.map((key) => asString(fields[key])).find((value) => value !== void 0);
  const bare = name.replace(/^developer__/, "");
  const tool = EDITOR.test(bare) ? text("command") ?? "" : bare;
  const path = text("file_path", "filePath", "absolute_path", "path");
  if (SHELL.test(tool))
    return {
      toolClass: "shell",
      mayNeedApproval: fields.sandbox_permissions !== void 0 || void 0,
      files: [],
      command: text("command"),
      cwd: text("workdir", "dir_path", "directory", "cwd")
    };
  if (tool === "apply_patch") {
    const patch = text("patchText", "patch", "input") ?? asString(input) ?? "";
    return { toolClass: "write", files: patchedFiles(patch), content: patchContent(patch) };
  }
  if (SKILL.test(tool))
    return { toolClass: "skill", files: [], content: { kind: "skill", name: text("name", "skill") ?? "" } };
  if (path && READ.test(tool))
    return { toolClass: "read", files: [{ path, action: "read" }], content: readOf(path, fields) };
  if (!path || !(WRITE.test(tool) || EDIT.test(tool)))
    return { toolClass: SEARCH.test(tool) ? "search" : "other", files: [] };
  const added = text("content", "file_text", "new_string", "newString", "new_str", "after") ?? "";
  const removed2 = WRITE.test(tool) ? void 0 : text("old_string", "oldString", "old_str", "before") ?? "";
  return {
    toolClass: "write",
    files: [{ path, action: "write" }],
    content: { kind: "edits", edits: [{ path, removed: removed2, added }] }
  };
}
function commonQuestions(name, input) {
  if (!ASK.test(name)) return [];
  const fields = fieldsOf(input);
  const form = Object.values(asObject(asObject(fields.requestedSchema).properties));
  const options = fields.choices ?? form.flatMap((field2) => asObject(field2).enum ?? []);
  return questionsOf(
    fields.questions ? fields : { questions: [{ question: fields.question ?? fields.message, options }] }
  );
}
function fieldsOf(input) {
  return asObject(typeof input === "string" ? parseJson(input) : input);
}
function readOf(path, { offset, start_line: start, view_range: range, limit, end_line: end }) {
  const first = asCount(offset ?? start ?? (Array.isArray(range) ? range[0] : void 0));
  return { kind: "read", path, firstLine: first === void 0 && !limit && !end ? void 0 : first || 1 };
}

// src/runtimes/decoding/common-event-writer.ts
var CommonEventWriter = class extends EventWriter {
  constructor(session, request, saved) {
    super(request, saved);
    this.inSubagent = session.subagent;
    this.hasPrompt = saved?.hasPrompt ?? false;
    this.isEndInferred = saved?.isEndInferred ?? false;
  }
  save() {
    return { ...super.save(), hasPrompt: this.hasPrompt, isEndInferred: this.isEndInferred };
  }
  /** Moves to a record. `time` is ISO 8601 or epoch ms. */
  locate(index, time) {
    this.index = index;
    this.at = typeof time === "string" || typeof time === "number" ? new Date(time).toJSON() ?? void 0 : void 0;
  }
  /** A turn that the client marks itself, ahead of its prompt. */
  openTurn() {
    this.endTurn("unknown");
    this.startTurn();
    this.hasPrompt = false;
    this.isEndInferred = false;
  }
  prompt(text, isMidTurn = false) {
    if (!text.trim()) return;
    const queued = isMidTurn && this.turnOpen && this.hasPrompt;
    if (!queued && (this.hasPrompt || !this.turnOpen)) this.openTurn();
    this.hasPrompt = true;
    this.user(authoredPrompt(text, this.inSubagent), void 0, queued || void 0);
  }
  injected(text) {
    this.user({ author: "injected", text });
  }
  reply(text) {
    if (!text.trim()) return;
    this.resumeTurn();
    this.assistant(text);
  }
  /** For a client that marks no ends. More work takes it back. */
  inferEnd() {
    if (!this.turnOpen) return;
    this.turnOpen = false;
    this.isEndInferred = true;
    this.emit({ kind: "turn-end", outcome: "completed", isInferred: true });
  }
  /** Also after an end that was only inferred. */
  stopTurn(outcome, error) {
    if (this.isEndInferred) this.resumeTurn();
    this.endTurn(outcome, error);
  }
  /** What a person typed when refusing a tool call. */
  feedback(text) {
    if (text?.trim()) this.user({ author: "human", text });
  }
  toolCall(callId, name, input) {
    this.resumeTurn();
    const questions = commonQuestions(name, input);
    if (questions.length > 0) this.ask(callId, name, questions, "blocking");
    else this.call(callId, name, input, commonToolUse);
  }
  toolResult(callId, describe7) {
    const question = this.takeQuestion(callId);
    if (!question) return this.result(callId, () => withoutChoices(describe7()));
    const { failed, output, choices } = describe7();
    const labelOf2 = (at) => question.questions[at]?.header ?? question.questions[at]?.text ?? "Answer";
    const answers = failed ? [] : (choices ?? [[output]]).map((chosen, at) => ({ label: labelOf2(at), choices: chosen }));
    this.emit({ kind: "answer", callId, tool: question.tool, answers, byHuman: answers.length > 0 });
  }
  usage(counts, rest) {
    const prompt = asCount(counts.prompt) ?? 0;
    const output = asCount(counts.output) ?? 0;
    const cacheRead = asCount(counts.cacheRead) ?? 0;
    const cacheWrite = asCount(counts.cacheWrite) ?? 0;
    if (!this.wants.usage || prompt === 0) return;
    const input = Math.max(0, prompt - cacheRead - cacheWrite);
    this.emit({
      kind: "usage",
      callId: `${this.index} ${prompt} ${output}`,
      input,
      output,
      cacheRead,
      cacheWrite,
      cacheWriteHour: 0,
      inherited: false,
      ...rest
    });
  }
  unknown({ type }) {
    this.emit({ kind: "unknown", type: typeof type === "string" ? type : "(none)" });
  }
  resumeTurn() {
    if (this.turnOpen) return;
    this.emit({ kind: "turn-start", resumes: this.isEndInferred || void 0 });
    this.turnOpen = true;
    this.hasPrompt = true;
    this.isEndInferred = false;
  }
};
function sum(...counts) {
  return counts.reduce((total, count) => total + (asCount(count) ?? 0), 0);
}
function withoutChoices({ choices: _choices, ...result }) {
  return result;
}

// src/runtimes/copilot-cli/decoder.ts
var SILENT = /^(?:session|model|system|subagent|hook|human_response|permission|skill|tool)\.|^assistant\.(?:turn_start|reasoning|intent|usage)$/;
var CopilotDecoder = class {
  constructor(session, request, saved) {
    this.out = new CommonEventWriter(session, request, saved?.writer);
    this.agentId = session.subagent ? session.sessionId : void 0;
    this.step = saved?.step ?? "nothing";
  }
  save() {
    return { writer: this.out.save(), step: this.step };
  }
  decode(record, index) {
    const { out } = this;
    const data = asObject(record.data);
    if ((record.agentId ?? data.parentToolCallId ?? void 0) !== this.agentId) return;
    out.locate(index, record.timestamp);
    switch (record.type) {
      case "user.message":
        return this.userMessage(data);
      case "assistant.message":
        return this.assistantMessage(data);
      case "assistant.turn_end":
        if (this.step === "spoke") out.endTurn("completed");
        this.step = "nothing";
        return;
      case "tool.execution_complete":
        return out.toolResult(asText(data.toolCallId), () => endingOf(data));
      case "permission.requested":
        return out.emit({
          kind: "approval",
          callId: asText(asObject(data.permissionRequest).toolCallId),
          isAwaited: true
        });
      case "permission.completed":
        return this.permission(asText(data.toolCallId), asObject(data.result));
      case "session.usage_record":
        return this.usage(asObject(data.usage));
      case "session.compaction_complete":
        this.usage(asObject(data.compactionTokensUsed), true);
        return data.success === false ? void 0 : out.emit({ kind: "compaction" });
      case "abort":
        return out.endTurn("interrupted");
      case "session.error":
        return out.endTurn("failed", asString(data.message));
      case "session.shutdown":
        return out.endTurn("unknown");
      default:
        return SILENT.test(asText(record.type)) ? void 0 : out.unknown(record);
    }
  }
  userMessage({
    content,
    source = "user",
    delivery = "idle",
    isAutopilotContinuation,
    attachments
  }) {
    const text = asString(content) || (asObjects(attachments).length > 0 ? "[Attachment]" : "");
    const isPrompt = source === "user" || this.agentId !== void 0 && asText(source).startsWith("agent-");
    if (isPrompt && isAutopilotContinuation !== true) this.out.prompt(text, delivery !== "idle");
    else this.out.injected(text);
  }
  assistantMessage({ content, toolRequests }) {
    const calls = asObjects(toolRequests);
    this.out.reply(asString(content) ?? "");
    for (const { toolCallId, name, arguments: input } of calls)
      this.out.toolCall(asText(toolCallId), asString(name) ?? "tool", input);
    this.step = calls.length > 0 || this.step === "called" ? "called" : "spoke";
  }
  permission(callId, { kind, feedback }) {
    this.out.emit({ kind: "approval", callId, isAwaited: false });
    this.out.feedback(asString(feedback));
    if (kind === "cancelled") this.out.toolResult(callId, () => ({ output: "", failed: true, refused: true }));
  }
  usage(usage, isCompaction = false) {
    const counts = {
      prompt: usage.inputTokens,
      output: usage.outputTokens,
      cacheRead: usage.cacheReadTokens,
      cacheWrite: usage.cacheWriteTokens
    };
    this.out.usage(counts, {
      model: asString(usage.model),
      contextWindow: asCount(usage.maxPromptTokens),
      spendOnly: isCompaction || void 0
    });
  }
};
function endingOf({ success, result, error, shellExecution }) {
  const { message, code } = asObject(error);
  const output = asString(asObject(result).content ?? message) ?? "";
  const stated = /exit code (\d+)>\s*$/.exec(output.slice(-100))?.[1];
  const exitCode = asNumber(asObject(shellExecution).exitCode) ?? exitCodeOf(stated);
  const choices = [[output.replace(/^User (?:selected|responded): /, "")]];
  return {
    output: stated === void 0 ? output : output.slice(0, output.lastIndexOf("<")),
    exitCode,
    failed: success === false || Boolean(exitCode),
    refused: code === "denied" || code === "rejected",
    choices
  };
}

// src/runtimes/copilot-cli/store.ts
var OPENING3 = /\{"type":"[a-z_.]+","data":/;
var SPAWN = '"subagent.started"';
var searched = /* @__PURE__ */ new Map();
function list3(store, { id, parent, subagents }) {
  const pathOf4 = (name) => `${store}${sep}${name}${sep}events.jsonl`;
  const childrenOf = (path) => [...childrenIn(path).keys()].map((sessionId) => ({ sessionId, path, store }));
  if (parent) return childrenIn(parent.path).has(parent.sessionId) ? [] : childrenOf(parent.path);
  if (id !== void 0 && !/[\\/]/.test(id) && isFile(pathOf4(id))) return [{ sessionId: id, path: pathOf4(id), store }];
  const own2 = namesIn(store).map((sessionId) => ({ sessionId, path: pathOf4(sessionId), store }));
  return subagents ? own2.flatMap((each2) => [each2, ...childrenOf(each2.path)]) : own2;
}
function describe2({ path, sessionId }) {
  const start = withSource(
    path,
    (source) => findFirst(source, OPENING3, ({ type, data }) => type === "session.start" ? asObject(data) : void 0)
  );
  const { cwd = workspaceValue(path, "cwd"), branch } = asObject(start?.context);
  const ownId = basename(dirname(path));
  const subagent = sessionId !== ownId && childrenIn(path).has(sessionId);
  return {
    cwd: asString(cwd) ?? null,
    branch: asString(branch),
    version: asString(start?.copilotVersion),
    subagent,
    parentId: subagent ? ownId : void 0,
    // Not every version takes a lock, so only a recorded exit shows that a session without one has ended.
    isNeverListed: findLast(path, OPENING3, ({ type }) => type) !== "session.shutdown"
  };
}
function details2({ path, subagent, sessionId }) {
  return { title: subagent ? childrenIn(path).get(sessionId) : workspaceValue(path, "name") };
}
function runningSessions3(store, probe) {
  const ids = namesIn(store);
  const presences = ids.flatMap(
    (sessionId) => namesIn(store + sep + sessionId).flatMap((name) => {
      const pid = Number(/^inuse\.(\d{1,9})\.lock$/.exec(name)?.[1]);
      if (!pid) return [];
      const canSee = !probe.isForeign && seesAllProcesses();
      return {
        sessionId,
        pid,
        isAlive: probe.isAlive?.(pid) ?? (canSee ? isRunning({ pid, domain: ownProcess().domain }) : void 0)
      };
    })
  );
  return ids.length > 0 ? { folder: store, presences, damaged: [] } : void 0;
}
function childrenIn(path) {
  const found = searched.get(path) ?? { offset: 0, children: /* @__PURE__ */ new Map() };
  searched.set(path, found);
  const visit = ({ bytes, start, end, offset }) => {
    found.offset = offset;
    if (!bytes.toString("latin1", start, Math.min(end, start + 40)).includes(SPAWN)) return true;
    const { agentId, data } = parseObject(bytes.toString("utf8", start, end)) ?? {};
    if (typeof agentId === "string") found.children.set(agentId, asString(asObject(data).agentDisplayName));
    return true;
  };
  attempt(
    () => withSource(
      path,
      (source) => forEachLine(source, found.offset > source.size ? 0 : found.offset, source.size, visit)
    )
  );
  return found.children;
}
function workspaceValue(path, key) {
  const value = new RegExp(`^${key}: ([^|>].*)$`, "m").exec(readText(join(dirname(path), "workspace.yaml")) ?? "")?.[1];
  return value?.startsWith('"') ? asString(parseJson(value)) : value?.replace(/^'(.*)'$/, (_, inner) => inner.replaceAll("''", "'"));
}

// src/runtimes/copilot-cli/reader.ts
function read(session, request) {
  const readUpTo = request.since && "position" in request.since ? asNumber(request.since.position.at) : void 0;
  let latest2;
  let firstLater;
  let wasRewound = false;
  const decoderOf = (saved) => {
    const decoder = new CopilotDecoder(session, request, saved?.decoder);
    latest2 = saved?.latest;
    return {
      save: () => ({ decoder: decoder.save(), latest: latest2 }),
      decode(record, index) {
        latest2 = timeOf(record) ?? latest2;
        if (readUpTo !== void 0 && (latest2 ?? Infinity) > readUpTo) firstLater ??= index;
        wasRewound ||= firstLater !== void 0 && record.type === "session.info" && asObject(record.data).infoType === "rewind";
        decoder.decode(record, index);
      }
    };
  };
  const result = readPlainLog(session.path, OPENING3, decoderOf, request);
  const isLost2 = result.continuity === "shrank" || result.continuity === "changed";
  const position = { ...result.position, at: latest2 };
  if (!isLost2 || !wasRewound || firstLater === void 0) return { ...result, position };
  return { ...result, position, continuity: "withdrawn", unreadFrom: firstLater };
}

// src/runtimes/copilot-cli/setup.ts
function setup3({ home, store }) {
  const folder = dirname(store);
  return {
    folder,
    program: "copilot",
    skillFolders: [sharedSkills(home), join(folder, "skills")],
    settings: (launch) => [mcpServer(join(folder, "mcp-config.json"), launch, { type: "local", tools: ["*"] })]
  };
}

// src/runtimes/copilot-cli/index.ts
var copilotCli = {
  name: "copilot-cli",
  indexBase: RECORD_INDEX,
  sharesFiles: true,
  store: (home, env) => join(valuesOf(env, "COPILOT_HOME")[0] ?? join(home, ".copilot"), "session-state"),
  caller: (env) => ({
    present: valuesOf(env, "COPILOT_CLI").length > 0,
    ids: valuesOf(env, "COPILOT_AGENT_SESSION_ID")
  }),
  list: list3,
  describe: describe2,
  details: details2,
  runningSessions: runningSessions3,
  watchFolders: (store) => [store],
  setup: setup3,
  read
};

// src/runtimes/cursor/host.ts
var host3 = {
  parse({ hook_event_name: event, conversation_id: id, workspace_roots: roots, status = "completed" }) {
    const sessionId = asString(id);
    if (event !== "stop" || !sessionId || status !== "completed") return void 0;
    return { event, sessionId, cwd: asStrings(roots)[0], afterClear: false };
  },
  wake: (text) => jsonReply({ followup_message: text }),
  waitsInBackground: false,
  settingsFiles: (store, cwd) => [join(dirname(store), "hooks.json"), join(cwd, ".cursor", "hooks.json")]
};

// src/runtimes/cursor/pieces.ts
function isFooter(record) {
  return record.type === "turn_ended";
}
function blocksIn(record) {
  return record.role === "user" || record.role === "assistant" ? blocksOf(asObject(record.message).content) : [];
}
function piecesOf(frames) {
  return frames.flatMap(
    ({ records }, frame) => records.flatMap(
      (record) => blocksIn(record).map((block) => ({ frame, role: record.role === "user" ? "user" : "assistant", block }))
    )
  );
}
function contentOf2({ role, block }) {
  return stringify([role, asString(block.text) ?? block.name, block.input]);
}

// src/runtimes/cursor/speaker.ts
var AUTOMATIC = /^(?:Briefly inform the user about the task result|Perform any necessary follow-up actions|The beginning of the above subagent result)/;
var STAMP = /<timestamp>\w+, (\w+ \d+, \d{4}), (\d+:\d\d [AP]M) \(UTC(?:([+-])(\d+)(?::(\d\d))?)?\)<\/timestamp>/;
var ACKNOWLEDGEMENT = /^(?:ack(?:nowledged)?|ok(?:ay)?|noted|got it|received|understood|thanks|waiting|turnState by)[.!]?$/i;
var HIDDEN_REASONING = "[REDACTED]";
function promptOf(raw, inSubagent) {
  const [start, end] = [raw.indexOf("<user_query>"), raw.lastIndexOf("</user_query>")];
  const query = start < 0 ? raw.replace(/<timestamp>[^<]*<\/timestamp>/, "") : raw.slice(start + "<user_query>".length, end > start ? end : void 0);
  const text = query.trim() || (/^\[(?:Image|File: .*)\]$/m.exec(raw)?.[0] ?? "");
  if (!text) return void 0;
  const at = timeOf2(start < 0 ? raw : raw.slice(0, start));
  if (AUTOMATIC.test(text)) return { author: "injected", text, at };
  if (start < 0 && isBootstrap(text)) return { author: "bootstrap", text, at };
  return { at, ...authoredPrompt(text, inSubagent) };
}
function replyOf(raw, afterWake) {
  let text = raw.trimEnd();
  while (text === HIDDEN_REASONING || text.endsWith(`
${HIDDEN_REASONING}`)) {
    text = text.slice(0, -HIDDEN_REASONING.length).trimEnd();
  }
  const saysNothing = !text || /^\s*\[no-op\]/i.test(text) || afterWake && ACKNOWLEDGEMENT.test(text);
  return { author: saysNothing ? "no-op" : "model", text };
}
function timeOf2(context) {
  const [stamp, date, time, sign = "+", hours = "0", minutes = "00"] = STAMP.exec(context) ?? [];
  const epoch = stamp ? Date.parse(`${date} ${time} GMT${sign}${hours.padStart(2, "0")}${minutes}`) : NaN;
  return Number.isNaN(epoch) ? void 0 : new Date(epoch).toISOString();
}

// src/runtimes/cursor/tools.ts
var CLASSES2 = /* @__PURE__ */ new Map([
  ["Read", "read"],
  ["ReadFile", "read"],
  ["Write", "write"],
  ["StrReplace", "write"],
  ["Edit", "write"],
  ["Delete", "write"],
  ["ApplyPatch", "write"],
  ["Shell", "shell"],
  ["Grep", "search"],
  ["Glob", "search"],
  ["SemanticSearch", "search"]
]);
function toolUse3(name, input) {
  const toolClass = CLASSES2.get(name) ?? "other";
  const fields = asObject(input);
  if (name === "ApplyPatch") return { toolClass, files: patchedFiles(asString(input) ?? asString(fields.patch) ?? "") };
  if (toolClass === "shell")
    return { toolClass, files: [], command: asString(fields.command), cwd: asString(fields.working_directory) };
  const path = asString(fields.path);
  if (!path || toolClass !== "read" && toolClass !== "write") return { toolClass, files: [] };
  return { toolClass, files: [{ path, action: name === "Delete" ? "delete" : toolClass }] };
}

// src/runtimes/cursor/decoder.ts
var ASK_TOOL4 = "AskQuestion";
var CursorDecoder = class {
  constructor(session, request, piecesRead) {
    this.piece = 0;
    this.openCalls = [];
    this.session = session;
    this.request = request;
    this.piecesRead = piecesRead;
  }
  decode({ records, damage: damage2 }, index) {
    const { emit } = this.request;
    if (damage2) emit({ kind: "damage", index, reason: damage2 });
    for (const record of records) {
      for (const call2 of this.openCalls.splice(0)) emit({ kind: "tool-result", index, failed: false, ...call2 });
      if (isFooter(record)) this.footer(record, index);
      else if (record.role === void 0 && record.type !== "metadata") {
        emit({ kind: "unknown", index, type: asString(record.type) ?? "(none)" });
      }
      for (const block of blocksIn(record)) {
        const located2 = { index, ref: `piece:${this.piece}`, delivered: this.piece < this.piecesRead };
        if (record.role === "user") this.prompt(block, located2);
        else this.reply(block, located2);
        this.piece += 1;
      }
    }
  }
  prompt(block, located2) {
    const prompt = promptOf(asString(block.text) ?? "", this.session.subagent);
    if (!prompt) return;
    if (this.turn?.hasReply) this.endTurn(located2.index, this.turn.endsInProse ? "completed" : "unknown");
    this.startTurn(located2.index).isWake = prompt.author === "automatic-control";
    this.request.emit({ kind: "message", role: "user", ...prompt, ...located2 });
  }
  reply(block, located2) {
    const { emit, wants } = this.request;
    const turn = this.startTurn(located2.index);
    turn.hasReply = true;
    turn.endsInProse = block.type === "text";
    if (block.type === "text") {
      return emit({
        kind: "message",
        role: "assistant",
        ...replyOf(asString(block.text) ?? "", turn.isWake),
        ...located2
      });
    }
    if (block.type !== "tool_use") return;
    const { input } = block;
    const call2 = { callId: `piece:${this.piece}`, name: asString(block.name) ?? "tool" };
    const questions = call2.name === ASK_TOOL4 ? questionsOf(input) : [];
    if (questions.length > 0)
      return emit({ kind: "question", tool: ASK_TOOL4, questions, answering: "unrecorded", ...located2 });
    if (!wants.tools) return emit({ kind: "hidden-tool", part: "call", ...located2 });
    emit({ kind: "tool-call", input, ...call2, ...toolUse3(call2.name, input), ...located2 });
    this.openCalls.push(call2);
  }
  footer(record, index) {
    const [status = "unknown", error] = [asString(record.status), asString(record.error)];
    this.startTurn(index);
    this.endTurn(index, outcomeOf(status, error), { status, error });
  }
  startTurn(index) {
    if (this.turn) return this.turn;
    this.request.emit({ kind: "turn-start", index, turnId: `turn:${this.piece}` });
    this.turn = { isWake: false, hasReply: false, endsInProse: false };
    return this.turn;
  }
  endTurn(index, outcome, footer) {
    this.turn = void 0;
    this.request.emit({ kind: "turn-end", index, outcome, ...footer });
  }
};
function outcomeOf(status, error) {
  if (status === "success") return "completed";
  if (status === "aborted" || status === "cancelled" || error?.startsWith("User aborted")) return "interrupted";
  return status === "error" ? "failed" : "unknown";
}

// src/runtimes/cursor/frames.ts
var OPENING4 = /\{"(?:role":"|type":"(?:turn_ended|metadata)")/;
function jsonlFrames(content) {
  const result = { frames: [] };
  forEachLine(memorySource(content), 0, content.length, ({ bytes, start, end, offset, next, state }) => {
    const line = bytes.subarray(start, end);
    const record = parseObject(line.toString());
    const pieces = record ? [{ record }] : salvage(line, OPENING4);
    const records = pieces.flatMap((piece) => piece.record ? [piece.record] : []);
    const isTorn = records.length < pieces.length;
    if (state === "open" && isTorn) result.partial = { byteStart: offset, byteEnd: content.length };
    else if (state === "oversize" || state === "shortened") result.frames.push({ records, damage: state, end: next });
    else if (state === "whole" || records.length > 0)
      result.frames.push({ records, damage: isTorn ? "malformed" : void 0, end: next });
    return true;
  });
  return result;
}

// src/runtimes/cursor/imported.ts
var FOOTERS = ["success", "aborted"].map((status) => Buffer.from(`{"type":"turn_ended","status":"${status}"}
`));
function findImported2(imported, content, frames, pieces) {
  const { index, prefix, deliveredTexts = [] } = imported;
  const dropped = prefix ? droppedFrames(prefix, content, frames) : 0;
  if (dropped === void 0 || index - dropped > frames.length) {
    return { continuity: content.length < (prefix?.bytes ?? Infinity) ? "shrank" : "changed", unreadFrom: 0, read: 0 };
  }
  const grown = deliveredTexts.map(({ frame, sha256: hash }) => ({ frame: frame - dropped, hash })).filter(
    ({ frame, hash }) => !pieces.some((piece) => piece.frame === frame && sha256(asString(piece.block.text) ?? "") === hash)
  );
  const unreadFrom = Math.max(0, Math.min(index - dropped, ...grown.map(({ frame }) => frame)));
  return { continuity: "verified", unreadFrom, read: pieces.filter(({ frame }) => frame < unreadFrom).length };
}
function droppedFrames(prefix, content, frames) {
  const matches2 = (parts) => sha256(Buffer.concat(parts).subarray(0, prefix.bytes)) === prefix.sha256;
  if (matches2([content])) return 0;
  for (const footer of FOOTERS) {
    if (matches2([content.subarray(0, prefix.bytes - footer.length), footer])) return 1;
  }
  const restored = [];
  let dropped = 0;
  for (const [at, { records, end }] of frames.entries()) {
    const before = frames[at - 1];
    const lostFooter = before && records[0]?.role === "user" && !before.records.some(isFooter);
    if (lostFooter && restored.length < prefix.frames) {
      restored.push(...FOOTERS.slice(0, 1));
      dropped += 1;
    }
    restored.push(content.subarray(before?.end ?? 0, end));
  }
  return matches2(restored) ? dropped : void 0;
}

// src/runtimes/cursor/legacy-text.ts
var ROLE = /^(user|assistant):$/;
var FOOTER = /^Turn ended: (\w+)(?:: (.*))?\.?$/;
var TOOL_CALL = /^\[Tool call\] (.+)$/;
var ARGUMENT = /^ {2}(\w+): (.*)$/;
var HIDDEN = /^\[(?:Thinking|Tool result)\]/;
function textFrames(content) {
  const lines = content.toString().replace(/^\uFEFF/, "").split("\n");
  if (lines.at(-1) === "") lines.pop();
  const frames = [];
  const blocks = [];
  let previous = "";
  for (const raw of lines) {
    const line = raw.replace(/\r$/, "");
    const frame = {
      records: [],
      end: Math.min(content.length, (frames.at(-1)?.end ?? 0) + Buffer.byteLength(raw) + 1)
    };
    const role = previous === "" ? ROLE.exec(line)?.[1] : void 0;
    const footer = previous === "" ? FOOTER.exec(line) : null;
    if (role) blocks.push({ role, frame, lines: [] });
    else if (footer) frame.records.push({ type: "turn_ended", status: footer[1], error: footer[2] });
    else blocks.at(-1)?.lines.push(line);
    frames.push(frame);
    previous = line;
  }
  for (const { role, frame, lines: body } of blocks) {
    const blockContent = role === "user" ? body.join("\n").trim() : replyContent(body);
    frame.records.push({ role, message: { content: blockContent } });
  }
  return { frames };
}
function replyContent(lines) {
  const prose = [];
  const calls = [];
  let input;
  for (const line of lines) {
    const name = TOOL_CALL.exec(line)?.[1];
    const [, key, value = ""] = ARGUMENT.exec(line) ?? [];
    if (name) {
      input = {};
      calls.push({ type: "tool_use", name, input });
    } else if (input && key) {
      input[key] = value;
    } else {
      input = void 0;
      if (!HIDDEN.test(line)) prose.push(line);
    }
  }
  return [{ type: "text", text: prose.join("\n").trim() }, ...calls];
}

// src/runtimes/cursor/position.ts
var PROVISIONAL_PIECES = 8;
function positionAfter(frames, pieces) {
  const ended = footerAfter(frames, pieces.at(-1)?.frame ?? 0) !== void 0;
  const replyFrom = pieces.findLastIndex(({ role }) => role === "user") + 1;
  const settled = ended ? pieces.length : Math.max(replyFrom, pieces.length - PROVISIONAL_PIECES);
  return {
    settled,
    hash: hashOf4(pieces.slice(0, settled)),
    provisional: pieces.slice(settled).map((piece) => hashOf4([piece])),
    ended
  };
}
function findPlace2(position, { frames, partial }, pieces) {
  const { settled, hash, ended } = position;
  const provisional = asStrings(position.provisional);
  const lost = (continuity) => ({ continuity, unreadFrom: 0, read: 0 });
  if (!isCount(settled)) return lost("changed");
  if (pieces.length < settled + provisional.length && partial) return lost("rewriting");
  if (pieces.length >= settled && hashOf4(pieces.slice(0, settled)) !== hash) return lost("changed");
  if (pieces.length < settled + provisional.length) return lost("shrank");
  const changed = provisional.findIndex((old, at) => hashOf4(pieces.slice(settled + at, settled + at + 1)) !== old);
  const read4 = settled + (changed < 0 ? provisional.length : changed);
  if (changed >= 0 && pieces[read4]?.role === "user") return lost("changed");
  const [last, next] = [pieces[read4 - 1]?.frame, pieces[read4]?.frame ?? frames.length];
  const footer = footerAfter(frames.slice(0, next), last ?? 0);
  return { continuity: "verified", read: read4, unreadFrom: footer !== void 0 && ended !== true ? footer : next };
}
function footerAfter(frames, from) {
  const at = frames.slice(from).findIndex(({ records }) => isFooter(records.at(-1) ?? {}));
  return at < 0 ? void 0 : from + at;
}
function hashOf4(pieces) {
  return sha256(pieces.map(contentOf2).join("\n")).slice(0, 16);
}

// src/runtimes/cursor/reader.ts
function read2(session, request) {
  const content = withSource(session.path, (source) => readRange(source, 0, source.size));
  const all = session.path.endsWith(".txt") ? textFrames(content) : jsonlFrames(content);
  const pieces = piecesOf(all.frames);
  const { continuity, unreadFrom, read: piecesRead } = placeOf(request.since, content, all, pieces);
  const frames = all.frames.slice(0, request.until);
  const decoder = new CursorDecoder(session, request, piecesRead);
  for (const [index, frame] of frames.entries()) {
    if (request.done?.()) break;
    decoder.decode(frame, index);
  }
  const consumed = pieces.filter(({ frame }) => frame < frames.length);
  return {
    nextIndex: frames.length,
    position: positionAfter(frames, consumed),
    continuity,
    unreadFrom,
    partial: all.partial,
    prefix: prefixOf(session.path, content, frames)
  };
}
function placeOf(since, content, all, pieces) {
  if (!since) return { continuity: "new", unreadFrom: 0, read: 0 };
  if ("position" in since) return findPlace2(since.position, all, pieces);
  const place = findImported2(since.imported, content, all.frames, pieces);
  return place.continuity === "shrank" && all.partial ? { ...place, continuity: "rewriting" } : place;
}
function prefixOf(path, content, frames) {
  const nextFrameIndex = frames.findLastIndex(({ records }) => records.some(isFooter)) + 1;
  const prefixBytes = frames[nextFrameIndex - 1]?.end ?? 0;
  const stats = statOf(path);
  return {
    indexBase: FRAME_INDEX,
    nextFrameIndex,
    prefixBytes,
    prefixSha256: sha256(content.subarray(0, prefixBytes)),
    observedSize: prefixBytes,
    device: stats?.dev ?? null,
    inode: stats?.ino ?? null
  };
}

// src/runtimes/cursor/setup.ts
function setup4({ home }) {
  const folder = join(home, ".cursor");
  return {
    folder,
    program: "cursor-agent",
    skillFolders: [sharedSkills(home), join(folder, "skills")],
    settings: (launch) => [
      {
        part: "hooks",
        file: join(folder, "hooks.json"),
        format: "json",
        keys: ["hooks", "stop"],
        isListItem: true,
        value: { command: launch.command("hook", "--host", "cursor") },
        blank: '{\n  "version": 1\n}\n'
      },
      mcpServer(join(folder, "mcp.json"), launch)
    ]
  };
}

// src/runtimes/cursor/store.ts
var TRANSCRIPT = /^(.+)\.(jsonl|txt)$/;
var NAMELESS = /* @__PURE__ */ new Set(["transcript", "conversation", "messages"]);
var CUT_SLUG = /^(.{20,})-[0-9a-f]{7}$/;
function slugOf2(cwd) {
  return cwd.replace(/[^A-Za-z0-9]+/g, "-").replace(/^-|-$/g, "");
}
function expectedFolders2(store, project) {
  return project.spellings.map((cwd) => join(store, slugOf2(cwd)));
}
function watchFolders2(store, project) {
  const folders = expectedFolders2(store, project);
  const parents = folders.map((folder) => join(folder, "agent-transcripts"));
  const sessions = parents.flatMap(
    (parent) => entriesIn(parent).flatMap((entry) => entry.isDirectory() ? join(parent, entry.name) : [])
  );
  return [store, ...folders, ...parents, ...sessions.filter((folder) => namesIn(folder).length === 0).slice(0, 20)];
}
function list4(store, { project, id, subagents, parent }) {
  if (parent) return transcriptsIn2(join(dirname(parent.path), "subagents"), store, false);
  const belongs = (slug) => {
    const { cwd, slugOnly } = project ? placeOf2(store, slug, project) : {};
    return !project || slugOnly || typeof cwd === "string" && project.relationTo(cwd) !== "none";
  };
  const all = namesIn(store).filter(belongs).flatMap((slug) => transcriptsIn2(join(store, slug, "agent-transcripts"), store, subagents === true));
  return id === void 0 ? all : all.filter(({ sessionId }) => sessionId === id);
}
function describe3({ path, store }, project) {
  const [cwdSlug = "", , parentId, below] = relative(store, path).split(sep);
  const subagent = below === "subagents";
  const { cwd = null, slugOnly } = placeOf2(store, cwdSlug, project);
  return {
    cwd,
    slugOnly,
    cwdSlug,
    cwdEvidence: project.spellings.some((own2) => isSlugOf(cwdSlug, own2)) ? "direct-parent-dir" : "project-dir-slug",
    subagent,
    parentId: subagent ? parentId : void 0
  };
}
function placeOf2(store, slug, project) {
  const trusted = asString(readObject(join(store, slug, ".workspace-trusted"))?.workspacePath);
  if (trusted) return { cwd: trusted };
  const named = [...project.spellings, ...project.ancestors].find((cwd2) => isSlugOf(slug, cwd2));
  const cwd = named ?? project.spellings.map((folder) => findBelow(folder, slug)).find(Boolean);
  const kept = CUT_SLUG.exec(slug)?.[1];
  return { cwd, slugOnly: !cwd && kept !== void 0 && project.spellings.some((own2) => slugOf2(own2).startsWith(kept)) };
}
function isSlugOf(slug, cwd) {
  const withLowerDrive = (name) => name.replace(/^[A-Z]-/, (drive) => drive.toLowerCase());
  return withLowerDrive(slug) === withLowerDrive(slugOf2(cwd)) || slug === cwd.split(/[/.]/).filter(Boolean).join("-");
}
function findBelow(folder, slug) {
  if (slug === slugOf2(folder)) return folder;
  if (!slug.startsWith(`${slugOf2(folder)}-`)) return void 0;
  const subfolders = entriesIn(folder).filter((entry) => entry.isDirectory());
  return subfolders.map(({ name }) => findBelow(join(folder, name), slug)).find(Boolean);
}
function transcriptsIn2(folder, store, subagents) {
  const best = /* @__PURE__ */ new Map();
  const offer = (parent, name, folderId) => {
    const [, stem, extension] = TRANSCRIPT.exec(name) ?? [];
    if (stem === void 0) return;
    const id = folderId !== void 0 && NAMELESS.has(stem) ? folderId : stem;
    const rank2 = (extension === "jsonl" ? 2 : 0) + (folderId === void 0 ? 0 : 1);
    if (rank2 > (best.get(id)?.rank ?? -1)) best.set(id, { path: join(parent, name), rank: rank2 });
  };
  for (const name of namesIn(folder)) {
    offer(folder, name, void 0);
    if (TRANSCRIPT.test(name)) continue;
    for (const inner of namesIn(join(folder, name))) {
      offer(join(folder, name), inner, name);
      if (inner !== "subagents" || !subagents) continue;
      for (const child of namesIn(join(folder, name, inner))) offer(join(folder, name, inner), child, void 0);
    }
  }
  return [...best].map(([sessionId, { path }]) => ({ sessionId, path, store }));
}

// src/runtimes/cursor/index.ts
var cursor = {
  name: "cursor",
  indexBase: FRAME_INDEX,
  rewritesInPlace: true,
  store: (home, env) => join(valuesOf(env, "CURSOR_DATA_DIR")[0] ?? join(home, ".cursor"), "projects"),
  caller(env) {
    const conversation = valuesOf(env, "CURSOR_CONVERSATION_ID");
    return {
      present: valuesOf(env, "CURSOR_AGENT", "CURSOR_TRACE_ID").length > 0,
      ids: conversation.length > 0 ? conversation : valuesOf(env, "CURSOR_SESSION_ID")
    };
  },
  list: list4,
  describe: describe3,
  expectedFolders: expectedFolders2,
  watchFolders: watchFolders2,
  host: host3,
  // Replies carry no time, so the file's own is used.
  lastMessageAt: () => void 0,
  setup: setup4,
  read: read2
};

// src/runtimes/dsh/decoder.ts
var LATEST_LOG_VERSION = 4;
var SILENT2 = /^(?:agent|agent-preset|approval|command|compaction|feedback|goal|hook|llm|model|permission|plan|request|sandbox|schedule|session|step|subagent|system|todo|tool|web)\/|^assistant\/(?:chunk|attempt)$|-chunks$/;
var OUTCOMES = /* @__PURE__ */ new Map([
  ["completed", "completed"],
  ["aborted", "interrupted"],
  ["interrupted", "interrupted"],
  ["error", "failed"],
  ["blocked", "failed"],
  ["max-tokens", "failed"]
]);
var DshDecoder = class {
  constructor(session, request, saved) {
    this.out = new CommonEventWriter(session, request, saved?.writer);
    this.session = session;
    this.seedLength = saved?.seedLength ?? 0;
    this.contextWindow = saved?.contextWindow;
  }
  save() {
    return { writer: this.out.save(), seedLength: this.seedLength, contextWindow: this.contextWindow };
  }
  decode(record, index) {
    const { out } = this;
    const data = asObject(record.data);
    const inherited = (asCount(record.seq) ?? Infinity) < this.seedLength;
    if (inherited && this.session.subagent) return;
    out.locate(index, record.time);
    if (isObject(record.surfaceOp))
      return record.type === "user/message" ? out.emit({ kind: "compaction" }) : void 0;
    switch (record.type) {
      case "session":
        return this.header(record);
      case "request/context":
        this.contextWindow = asCount(data.contextWindow);
        return;
      case "turn/start":
        return out.openTurn();
      case "user/message":
        if (asObject(data.source).kind !== "user") return out.injected(textIn(data.content));
        return out.prompt(textIn(data.content) || (asObjects(data.content).length > 0 ? "[Attachment]" : ""), true);
      case "assistant/message":
        return this.assistantMessage(data, inherited);
      case "tool/call":
        return out.toolCall(asText(data.callId), asString(data.name) ?? "tool", data.arguments);
      case "tool/result": {
        const message = asObject(data.message);
        for (const result of message.toolCallId ? [message] : asObjects(message.content))
          out.toolResult(asText(result.toolCallId), () => endingOf2(result, data));
        return;
      }
      case "turn/end": {
        const { kind, error } = asObject(data.reason);
        const outcome = OUTCOMES.get(kind) ?? "unknown";
        return out.endTurn(outcome, outcome === "failed" ? asString(asObject(error).message ?? kind) : void 0);
      }
      default:
        return SILENT2.test(asText(record.type)) ? void 0 : out.unknown(record);
    }
  }
  header({ version: version2, seedLength }) {
    this.seedLength = asCount(seedLength) ?? 0;
    if ((asCount(version2) ?? 0) <= LATEST_LOG_VERSION) return;
    throw new Failure(
      "UNKNOWN_SCHEMA",
      `${this.session.path} has log version ${asText(version2)}, and we know up to ${LATEST_LOG_VERSION}.`,
      {
        hint: "Update session-observer."
      }
    );
  }
  assistantMessage({ message, usage }, inherited) {
    const { content, source } = asObject(message);
    const {
      inputTokens,
      outputTokens: output,
      cacheReadTokens: cacheRead,
      cacheWriteTokens: cacheWrite
    } = asObject(usage);
    const counts = { prompt: sum(inputTokens, cacheRead, cacheWrite), output, cacheRead, cacheWrite };
    this.out.usage(counts, { model: asString(asObject(source).model), contextWindow: this.contextWindow, inherited });
    this.out.reply(textIn(content));
  }
};
function endingOf2({ content, isError }, { error }) {
  const output = outputText(content);
  const stated = /^\[exit code: (\d+)\]\s*$/m.exec(output.slice(-200))?.[1];
  const isCutShort = /^\[(?:timed out|killed)|^started background/m.test(output.slice(-200));
  const exitCode = exitCodeOf(stated, isError !== true && !isCutShort);
  const answers = output.startsWith('{"answers"') ? asObjects(parseObject(output)?.answers) : void 0;
  return {
    output: stated === void 0 ? output : output.slice(0, output.lastIndexOf("[exit code")),
    exitCode,
    failed: isError === true || Boolean(exitCode),
    refused: asObject(error).code === "ABORTED" || isError === true && /user rejected/i.test(output.slice(0, 200)),
    choices: answers?.map(({ selected, custom }) => [...asStrings(selected), ...asStrings(custom)])
  };
}

// src/runtimes/dsh/setup.ts
function setup5({ home, store }) {
  const folder = dirname(store);
  return {
    folder,
    program: "dsh",
    skillFolders: [sharedSkills(home), join(folder, "skills")],
    settings({ script }) {
      const config = { serverName: OWN_NAME, transport: "stdio", command: "node", args: [script, "mcp"] };
      const value = { insert: [{ id: `mcp-${OWN_NAME}`, name: "@deepseek-ai/dsh-mcp-client", config }] };
      return [
        { part: "mcp", file: join(folder, "cordis.patch.yml"), format: "yaml", keys: [], isListItem: true, value }
      ];
    }
  };
}

// src/runtimes/dsh/store.ts
var OPENING5 = /\{"type":"[\w/-]+","(?:seq0?|version)":/;
var LOG = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/;
var HEAD = { headBytes: 4 << 10 };
var TITLED_HEAD = { headBytes: 64 << 10 };
function list5(store, { id, parent, project }) {
  const folders = parent ? [dirname(dirname(parent.path))] : foldersOf(store, project);
  return folders.flatMap(
    (folder) => namesIn(folder).flatMap((sessionId) => {
      if (id !== void 0 && id !== sessionId) return [];
      const logs = namesIn(join(folder, sessionId)).filter((name) => LOG.test(name));
      const [latest2] = logs.sort((a, b) => Number(LOG.exec(b)?.[1] ?? 0) - Number(LOG.exec(a)?.[1] ?? 0));
      return latest2 ? { sessionId, path: join(folder, sessionId, latest2), store } : [];
    })
  );
}
function watchFolders3(store, project) {
  return [store, ...foldersOf(store, project)];
}
function describe4({ path }, project) {
  const header = attempt(() => withSource(path, (source) => findFirst(source, OPENING5, (record) => record), HEAD));
  const subagent = header?.origin === "subagent";
  return {
    cwd: asString(header?.cwd) ?? null,
    // So that a log that cannot be unpacked is still found, and gives its cause.
    slugOnly: !header && project.spellings.map(lettersOf).includes(lettersOf(basename(dirname(dirname(path))))),
    subagent,
    parentId: subagent ? asString(header.parentSession) : void 0,
    version: header && `log ${asText(header.version)}`
  };
}
function details3({ path }) {
  let title;
  const visit = ({ bytes, start, end }) => {
    const line = bytes.toString("utf8", start, end);
    if (line.startsWith('{"type":"session/title"')) title = asString(asObject(parseObject(line)?.data).title) ?? title;
    return true;
  };
  withSource(path, (source) => forEachLine(source, 0, Math.min(source.size, 1 << 20), visit), TITLED_HEAD);
  return { title };
}
function foldersOf(store, project) {
  const own2 = project?.spellings.map(lettersOf);
  const mayBelong = (name) => !own2 || own2.some((letters) => letters.startsWith(lettersOf(name)) || lettersOf(name).startsWith(letters));
  return namesIn(store).filter(mayBelong).map((name) => join(store, name));
}
function lettersOf(text) {
  return text.replace(/~[\dA-F]{4}|[^a-z\d]/gi, "").toLowerCase().slice(0, 100);
}

// src/runtimes/dsh/index.ts
var dsh = {
  name: "dsh",
  indexBase: RECORD_INDEX,
  store: (home, env) => join(valuesOf(env, "DSH_HOME")[0] ?? join(home, ".dsh"), "sessions"),
  caller: (env) => ({ present: valuesOf(env, "DSH_SHELL").length > 0, ids: valuesOf(env, "DSH_SESSION_ID") }),
  list: list5,
  describe: describe4,
  details: details3,
  watchFolders: watchFolders3,
  setup: setup5,
  read: (session, request) => readPlainLog(session.path, OPENING5, (saved) => new DshDecoder(session, request, saved), request)
};

// src/runtimes/readers/rows.ts
var KEYED_ROWS = 16;
function readRows(session, rows, request, openFrom = Infinity) {
  const hashes = rows.map(({ key }) => key === void 0 ? void 0 : quickHash(key));
  const since = request.since && "position" in request.since ? request.since.position : void 0;
  const { continuity, wasRead } = since ? findPlace3(since, rows, hashes) : { continuity: "new", wasRead: [] };
  const end = Math.min(rows.length, request.until ?? Infinity);
  const out = new CommonEventWriter(session, {
    ...request,
    emit: (event) => request.emit(wasRead[event.index] ? { ...event, delivered: true } : event)
  });
  for (const [index, row] of rows.slice(0, end).entries()) {
    if (request.done?.()) break;
    out.locate(index, row.time);
    row.decode(out);
  }
  const before = Math.min(openFrom, rows[Math.max(0, end - KEYED_ROWS)]?.order ?? 0);
  const isCovered = (index) => index < end || wasRead[index] === true;
  const covered = hashes.filter((hash, index) => hash && isCovered(index));
  const keys = hashes.filter((hash, index) => hash && isCovered(index) && (rows[index]?.order ?? 0) >= before);
  const firstUnread = hashes.findIndex((hash, index) => hash && !wasRead[index]);
  const readUpTo = firstUnread < 0 ? end : Math.min(firstUnread, end);
  return {
    nextIndex: end,
    position: { before, keys, count: covered.length, hash: hashOf5(covered) },
    continuity,
    unreadFrom: continuity === "new" || continuity === "changed" ? 0 : readUpTo
  };
}
function findPlace3(position, rows, hashes) {
  const before = asNumber(position.before);
  const count = asNumber(position.count);
  const keys = new Set(asStrings(position.keys));
  if (before === void 0 || count === void 0) return { continuity: "changed", wasRead: [] };
  const wasRead = rows.map(({ order }, index) => order < before || keys.has(hashes[index] ?? ""));
  const read4 = hashes.filter((hash, index) => hash && wasRead[index]);
  if (read4.length < count) return { continuity: "withdrawn", wasRead };
  return hashOf5(read4) === position.hash ? { continuity: "verified", wasRead } : { continuity: "changed", wasRead: [] };
}
function hashOf5(hashes) {
  return quickHash(hashes.toSorted().join());
}

// src/runtimes/gemini-cli/messages.ts
var CONTEXT = /^\s*<(?:session_context|hook_context|loaded_context|state_snapshot)>/;
var STEERING = /^User steering update:\n<user_input>\n(.*)\n<\/user_input>/s;
var FINISHED = /* @__PURE__ */ new Set(["success", "error", "cancelled"]);
var SAVED_PARTS = 200;
var Messages2 = class {
  constructor(saved) {
    this.taken = new Set(saved);
  }
  save() {
    return [...this.taken].slice(-SAVED_PARTS);
  }
  has({ id }) {
    return this.taken.has(`${asText(id)} text`);
  }
  decode(out, message) {
    const text = textOf(message);
    switch (message.type) {
      case "user":
        if (this.take(message, "text")) out.prompt(...promptIn(message, text));
        return;
      case "error":
        if (this.take(message, "text") && out.turnOpen) out.stopTurn("failed", text);
        return;
      case "info":
        if (this.take(message, "text") && text.startsWith("Request cancelled")) out.stopTurn("interrupted");
        return;
      case "gemini":
        if (!isClientsOwn(message)) this.reply(out, message, text);
        return;
      case "warning":
        return;
      default:
        out.unknown(message);
    }
  }
  /** True the first time only. */
  take({ id }, part) {
    const key = `${asText(id)} ${part}`;
    if (this.taken.has(key)) return false;
    this.taken.add(key);
    return true;
  }
  reply(out, message, text) {
    const { model, tokens: tokens2 } = message;
    const { input, output, thoughts, cached, tool } = asObject(tokens2);
    if (tokens2 && this.take(message, "usage"))
      out.usage(
        { prompt: sum(input, tool), output: sum(output, thoughts), cacheRead: cached },
        { model: asString(model) }
      );
    const hasSpoken = Boolean(text.trim()) && this.take(message, "text");
    if (hasSpoken) out.reply(text);
    const calls = asObjects(message.toolCalls);
    for (const call2 of calls) {
      const id = asText(call2.id);
      if (this.take(message, id)) out.toolCall(id, asString(call2.name) ?? "tool", call2.args);
      if (!FINISHED.has(call2.status) || !this.take(message, `${id} result`)) continue;
      out.toolResult(id, () => endingOf3(call2));
      if (call2.name === "complete_task" && call2.status === "success") out.endTurn("completed");
    }
    if (hasSpoken && calls.length === 0) out.inferEnd();
  }
};
function isClientsOwn({ type, model }) {
  return type === "gemini" && !model;
}
function textOf({ type, content, displayContent }) {
  const parts = [type === "user" && displayContent || content].flat().map((part) => typeof part === "string" ? { text: part } : asObject(part));
  if (type === "user" && parts.some(({ functionResponse }) => functionResponse)) return "";
  const texts = parts.flatMap(({ text, thought }) => typeof text === "string" && thought !== true ? text : []);
  if (type !== "user") return texts.join("");
  const typed = texts.filter((text) => !CONTEXT.test(text)).join("");
  return typed.split("\n--- Content from referenced files ---")[0] ?? "";
}
function promptIn({ content }, text) {
  const steering = asObjects(content).flatMap((part) => STEERING.exec(asString(part.text) ?? "")?.[1] ?? []);
  return steering.length > 0 ? [steering.join("\n"), true] : [text, false];
}
function endingOf3({ status, result }) {
  const { output: printed, error } = asObject(asObject(asObjects(result)[0]?.functionResponse).response);
  const output = stringify(printed ?? error).replace(/^<untrusted_context>\n|\n<\/untrusted_context>$/g, "");
  const ending = output.slice(-300);
  const stated = /^Exit Code: (\d+)$/m.exec(ending)?.[1];
  const hasRun = status === "success" && !/^(?:Caller|Background PIDs): (?!\(none\))|^Command (?:moved to|is running in|was)/m.test(ending);
  const exitCode = exitCodeOf(stated, hasRun);
  const answers = output.startsWith('{"answers"') ? Object.values(asObject(parseObject(output)?.answers)) : void 0;
  return {
    output: output.replace(/^Output: |\n(?:Exit Code|Process Group PGID): \d+$/gm, ""),
    exitCode,
    failed: status !== "success" || Boolean(exitCode),
    refused: status === "cancelled",
    choices: answers?.map(asStrings)
  };
}

// src/runtimes/gemini-cli/decoder.ts
var NO_CAUSE = "the request failed, and the client recorded no cause";
var GeminiDecoder = class {
  constructor(session, request, saved) {
    /** Where each message's events begin. */
    this.places = /* @__PURE__ */ new Map();
    this.rewinds = new Rewinds();
    this.lastPromptAt = -1;
    if (saved?.isHolding) throw new NeedsHistory();
    this.out = new CommonEventWriter(session, request, saved?.writer);
    this.messages = new Messages2(saved?.messages);
    this.isResumed = saved !== void 0;
    this.confirmsMessages = saved?.confirmsMessages ?? request.tailBytes !== void 0;
    this.isCopying = saved?.isCopying ?? false;
  }
  save() {
    const { out, messages, confirmsMessages, isCopying, held } = this;
    return {
      writer: out.save(),
      messages: messages.save(),
      confirmsMessages,
      isCopying,
      isHolding: held !== void 0
    };
  }
  decode(record, index) {
    const { out, held } = this;
    this.held = void 0;
    if (held && isClientsOwn(record)) this.beginCopying(index);
    else if (held) this.message(held, index);
    if (record.type !== void 0 && record.id !== void 0) {
      if (this.isCopying && (record.type === "user" || isClientsOwn(record))) return;
      const mayBeSummary = this.confirmsMessages && record.type === "user" && !this.messages.has(record) && holdsText(record);
      if (mayBeSummary) this.held = record;
      else this.message(record, index);
      return;
    }
    out.locate(index, void 0);
    this.isCopying = false;
    this.confirmsMessages ||= asObject(record.$set).lastUpdated !== void 0;
    if (record.$rewindTo !== void 0) this.rewind(record.$rewindTo);
    else if (isObject(record.$set)) this.snapshot(asObjects(record.$set.messages));
    else if (record.sessionId !== void 0) this.snapshot(asObjects(record.messages));
    else if (record.$patch === void 0) out.unknown(record);
  }
  beginCopying(index) {
    this.isCopying = true;
    this.out.locate(index, void 0);
    this.out.emit({ kind: "compaction" });
  }
  message(message, index) {
    if (!this.places.has(message.id)) this.places.set(message.id, index);
    if (message.type === "user" && textOf(message).trim()) this.lastPromptAt = index;
    this.out.locate(index, message.timestamp);
    this.messages.decode(this.out, message);
  }
  /** The whole context again. It is news only as the first history of a file. */
  snapshot(messages) {
    if (messages.length < 2) return;
    if (this.isResumed) throw new NeedsHistory();
    const isSummary = (message) => message.type === "user" && !this.places.has(message.id) && holdsText(message);
    if (this.lastPromptAt < 0) for (const message of messages) this.message(message, this.out.index);
    else if (messages.some(isSummary)) this.out.emit({ kind: "compaction" });
  }
  /** The client also rewinds a turn whose request failed. That prompt was still typed, and stays. */
  rewind(id) {
    if (this.isResumed) throw new NeedsHistory();
    const { out } = this;
    const from = this.places.get(id);
    if (from === void 0) return;
    if (from > this.lastPromptAt || from === this.lastPromptAt && out.turnOpen)
      return out.endTurn("failed", NO_CAUSE);
    out.endTurn("unknown");
    out.withdraw(this.rewinds.add({ from, to: out.index + 1 }));
  }
};
function holdsText(message) {
  return Boolean(textOf(message).trim()) || stringify(message.content).slice(0, 100).includes("<state_snapshot>");
}

// src/runtimes/gemini-cli/setup.ts
function setup6({ store }) {
  const folder = dirname(store);
  return {
    folder,
    program: "gemini",
    // GEMINI_CLI_HOME moves both.
    skillFolders: [sharedSkills(dirname(folder)), join(folder, "skills")],
    settings: (launch) => [{ ...mcpServer(join(folder, "settings.json"), launch), format: "jsonc" }],
    notes: (parts) => parts.includes("mcp") ? ['With -p, Gemini CLI offers the MCP tools only if you add "trust": true to our entry.'] : []
  };
}

// src/runtimes/gemini-cli/store.ts
var OPENING6 = /\{"(?:id":"[^"]{1,80}","timestamp"|\$set"|\$patch"|\$rewindTo"|sessionId":"[^"]{1,80}","projectHash")/;
var CHAT = /\.jsonl?$/;
var TITLE_WITHIN_LINES = 4;
var knownIds = /* @__PURE__ */ new Map();
function list6(store, { project, id, subagents, parent }) {
  const inFolder = (folder, deep) => namesIn(folder).flatMap((name, _, names2) => {
    const path = join(folder, name);
    if (!CHAT.test(name)) return deep ? inFolder(path, true) : [];
    const isSuperseded = name.endsWith(".json") && names2.includes(`${name}l`);
    const sessionId = isSuperseded || id !== void 0 && !name.includes(id.slice(0, 8)) ? void 0 : idOf(path);
    return sessionId ? { sessionId, path, store } : [];
  });
  if (parent) return inFolder(join(dirname(parent.path), parent.sessionId), false);
  return foldersOf2(store, project).flatMap((folder) => inFolder(join(folder, "chats"), subagents === true));
}
function watchFolders4(store, project) {
  return [store, ...foldersOf2(store, project).flatMap((folder) => [folder, join(folder, "chats")])];
}
function describe5({ path, store }, project) {
  const [name = "", chats, ...below] = relative(store, path).split(sep);
  const subagent = /"kind": ?"subagent"/.test(peek(path).split('"messages"')[0]?.split(/\n\{/)[0] ?? "");
  const folder = chats === "chats" ? join(store, name) : dirname(dirname(path));
  return {
    cwd: cwdOf2(folder, project) ?? null,
    subagent,
    parentId: subagent && below.length > 1 ? basename(dirname(path)) : void 0
  };
}
function details4({ path, subagent }) {
  let lines = 0;
  const titleOn = (line) => {
    lines += 1;
    return lines > TITLE_WITHIN_LINES ? "" : asString(asObject(recordsOn(line, OPENING6)[0]?.$set).summary);
  };
  return { title: subagent ? void 0 : withSource(path, (source) => findFromEnd(source, titleOn)) };
}
function foldersOf2(store, project) {
  return namesIn(store).map((name) => join(store, name)).filter((folder) => {
    const cwd = project && cwdOf2(folder, project);
    return !project || cwd !== void 0 && project.relationTo(cwd) !== "none";
  });
}
function cwdOf2(folder, project) {
  const name = basename(folder);
  const root = readText(join(folder, ".project_root"))?.trim();
  if (root) return root;
  if (/^[\da-f]{64}$/.test(name))
    return [...project.spellings, ...project.ancestors].find((cwd) => sha256(cwd) === name);
  const slugs = asObject(readObject(join(folder, "..", "..", "projects.json"))?.projects);
  return Object.keys(slugs).find((cwd) => slugs[cwd] === name);
}
function idOf(path) {
  const id = knownIds.get(path) ?? /"sessionId": ?"([^"\\]+)"/.exec(attempt(() => peek(path)) ?? "")?.[1];
  if (id) knownIds.set(path, id);
  return id;
}

// src/runtimes/gemini-cli/index.ts
var geminiCli = {
  name: "gemini-cli",
  indexBase: RECORD_INDEX,
  store: (home, env) => join(valuesOf(env, "GEMINI_CLI_HOME")[0] ?? home, ".gemini", "tmp"),
  caller: (env) => ({ present: valuesOf(env, "GEMINI_CLI").length > 0, ids: [] }),
  list: list6,
  describe: describe5,
  details: details4,
  watchFolders: watchFolders4,
  setup: setup6,
  read: (session, request) => session.path.endsWith(".json") ? readWholeFile(session, request) : readPlainLog(
    session.path,
    OPENING6,
    (saved) => new GeminiDecoder(session, request, saved),
    request
  )
};
function readWholeFile(session, request) {
  const file = withSource(session.path, (source) => parseObject(readRange(source, 0, source.size).toString().trim()));
  if (!file)
    throw new Failure("TRANSCRIPT_UNREADABLE", `${session.path} is not whole JSON.`, {
      hint: "Retry, if it is being written."
    });
  const messages = new Messages2(void 0);
  const rows = asObjects(file.messages).map((message, order) => ({
    key: `${order} ${asText(message.id)}`,
    order,
    time: message.timestamp,
    decode: (out) => messages.decode(out, message)
  }));
  return readRows(session, rows, request, 0);
}

// src/io/scratch.ts
function withScratchFolder(use) {
  const folder = mkdtempSync(join(process.getBuiltinModule("node:os").tmpdir(), "session-observer-"));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

// src/io/sqlite.ts
var BUSY_MS = 500;
var [BUSY, LOCKED, READ_ONLY, CANNOT_OPEN] = [5, 6, 8, 14];
function withDatabase(path, use) {
  try {
    try {
      return reading(path, use);
    } catch (error) {
      if (![READ_ONLY, CANNOT_OPEN].includes(resultCodeOf(error))) throw error;
      return readingCopy(path, use);
    }
  } catch (error) {
    throw ["ERR_SQLITE_ERROR", "ERR_OUT_OF_RANGE"].includes(errorCode(error) ?? "") ? failureOf(error, path) : error;
  }
}
function reading(path, use) {
  const database = new (sqlite(path)).DatabaseSync(path, { readOnly: true });
  try {
    database.exec(`PRAGMA busy_timeout = ${BUSY_MS}; BEGIN`);
    return use((sql, ...values) => database.prepare(sql).all(...values));
  } finally {
    database.close();
  }
}
function readingCopy(path, use) {
  return withScratchFolder((folder) => {
    for (const suffix of ["", "-wal"])
      if (isFile(path + suffix)) copyFileSync(path + suffix, join(folder, `db${suffix}`));
    return reading(join(folder, "db"), use);
  });
}
function sqlite(path) {
  const { emitWarning } = process;
  process.emitWarning = () => void 0;
  const module = process.getBuiltinModule("node:sqlite");
  process.emitWarning = emitWarning;
  if (module) return module;
  throw new Failure("SQLITE_UNAVAILABLE", `${path} is a database, and Node ${process.versions.node} has no SQLite.`, {
    hint: "Use Node 22.13 or later."
  });
}
function resultCodeOf(error) {
  return error instanceof Error && "errcode" in error ? Number(error.errcode) & 255 : 0;
}
function failureOf(error, path) {
  const cause = errorMessage(error);
  if ([BUSY, LOCKED].includes(resultCodeOf(error)))
    return new Failure("DATABASE_LOCKED", `${path} is locked by another process.`, { hint: "Retry in a moment." });
  if (/^no such (?:table|column)/.test(cause))
    return new Failure("UNKNOWN_SCHEMA", `${path} has a schema that we do not know (${cause}).`, {
      hint: "Update session-observer."
    });
  return new Failure("DATABASE_DAMAGED", `${path} is damaged or unreadable (${cause}).`, {
    hint: "Restore it from a backup."
  });
}

// src/runtimes/readers/database.ts
var RACY_MS = 50;
var FEW_SESSIONS = 200;
var OLD_MS = 2 * 864e5;
var OLD_SESSION_BYTES = 1 << 20;
var MESSAGE_BYTES = 2048;
function databaseStore(tables2) {
  const snapshots = /* @__PURE__ */ new Map();
  const snapshotOf = (path) => {
    const stats = [path, `${path}-wal`].map(statOf);
    const version2 = stats.map((each2) => `${each2?.ino} ${each2?.size} ${each2?.mtimeMs}`).join();
    const kept = snapshots.get(path);
    if (kept?.version === version2) return kept;
    const isRacy = stats.some((each2) => each2?.size && Math.abs(Date.now() - each2.mtimeMs) < RACY_MS);
    const rows = stats[0]?.size ? withDatabase(path, tables2.sessions) : [];
    const snapshot = {
      version: isRacy ? void 0 : version2,
      sessions: new Map(rows.map((row) => [row.sessionId, row])),
      stamps: /* @__PURE__ */ new Map()
    };
    snapshots.set(path, snapshot);
    return snapshot;
  };
  const rowOf = ({ path, sessionId }) => snapshots.get(path)?.sessions.get(sessionId) ?? snapshotOf(path).sessions.get(sessionId);
  return {
    sharesFiles: true,
    list: (store, filter) => tables2.filesIn(store).flatMap((path) => {
      const rows = [...snapshotOf(path).sessions.values()].filter((row) => isWanted(row, filter));
      return rows.map(({ sessionId }) => ({ sessionId, path, store }));
    }),
    stampOf(transcript) {
      const { path, sessionId } = transcript;
      const known = rowOf(transcript);
      const isOld = known && (snapshots.get(path)?.sessions.size ?? 0) > FEW_SESSIONS && Date.now() - known.updatedAt > OLD_MS;
      if (isOld) return { size: OLD_SESSION_BYTES, mtimeMs: known.updatedAt };
      const { sessions, stamps } = snapshotOf(path);
      const row = sessions.get(sessionId);
      if (!row || stamps.has(sessionId)) return stamps.get(sessionId);
      const { messages, at, mark } = withDatabase(path, (select2) => tables2.latest(select2, sessionId));
      const stamp = { size: messages * MESSAGE_BYTES, mtimeMs: Math.max(row.updatedAt, at), revision: mark };
      stamps.set(sessionId, stamp);
      return stamp;
    },
    describe(transcript) {
      const { cwd = null, subagent = false, parentId, version: version2 } = rowOf(transcript) ?? {};
      return { cwd, subagent, parentId, version: version2 };
    },
    details: (session) => ({ title: rowOf(session)?.title }),
    watchFolders: (store) => [store, ...tables2.filesIn(store).flatMap((path) => [path, `${path}-wal`])]
  };
}
function isWanted(row, { id, parent, subagents, project }) {
  if (id !== void 0 && row.sessionId !== id) return false;
  if (parent && row.parentId !== parent.sessionId) return false;
  if (!parent && !subagents && row.subagent) return false;
  return !project || row.cwd !== null && project.relationTo(row.cwd) !== "none";
}

// src/runtimes/goose/rows.ts
function millisecondsOf(time) {
  const value = asCount(time) ?? 0;
  return value > 1e11 ? value : value * 1e3;
}
function rowsOf(stored, ledger) {
  const messages = stored.map(messageOf);
  markCompactions(messages);
  const seen = /* @__PURE__ */ new Map();
  let billed = 0;
  const lastStep = messages.findLast(({ role }) => role === "assistant");
  return messages.map((message) => {
    const { role, blocks, text, order, isShown: isShown2 } = message;
    const from = billed;
    while (role === "assistant" && billed < ledger.length && (message === lastStep || millisecondsOf(ledger[billed]?.created_timestamp) <= order))
      billed += 1;
    const calls = ledger.slice(from, billed);
    const said = stringify([role, order, text, blocks?.map(({ id }) => id)]);
    seen.set(said, (seen.get(said) ?? 0) + 1);
    return {
      key: isShown2 ? `${seen.get(said)} ${said}` : void 0,
      order,
      time: order,
      decode: (out) => decode(out, message, calls)
    };
  });
}
function messageOf({
  role,
  content_json: content,
  created_timestamp: created,
  metadata_json: metadata
}) {
  const parsed = parseJson(asText(content));
  const blocks = Array.isArray(parsed) ? asObjects(parsed) : void 0;
  const isForUser = ({ annotations }) => [asObject(annotations).audience ?? "user"].flat().includes("user");
  const isShown2 = parseObject(asText(metadata))?.userVisible !== false;
  return { role, blocks, text: textIn(blocks?.filter(isForUser)), order: millisecondsOf(created), isShown: isShown2 };
}
function markCompactions(messages) {
  for (const [at, summary] of messages.entries()) {
    const [note, copy2] = [messages[at + 1], messages[at + 2]];
    if (summary.isShown || summary.role !== "user" || note?.isShown !== false || note.role !== "assistant") continue;
    summary.isSummary = true;
    const earlier = messages.slice(0, at);
    const original = earlier.findLast(
      ({ role, text, isShown: isShown2 }) => role === "user" && text && (isShown2 || text === copy2?.text)
    );
    const last = earlier.findLast(({ isShown: isShown2 }) => isShown2);
    const wasAnswered = original?.isShown && last?.role === "assistant" && !last.blocks?.some(({ type }) => type === "toolRequest");
    if (copy2?.role !== "user" || !original || original.text !== copy2.text || wasAnswered) continue;
    original.isShown = true;
    copy2.isShown = false;
  }
}
function decode(out, { role, blocks, text, isShown: isShown2, isSummary }, calls) {
  for (const call2 of calls) {
    const counts = {
      prompt: call2.input_tokens,
      output: call2.output_tokens,
      cacheRead: call2.cache_read_tokens,
      cacheWrite: call2.cache_write_tokens
    };
    out.usage(counts, { model: asString(call2.model), spendOnly: Boolean(call2.is_compaction) || void 0 });
  }
  if (!blocks) return out.emit({ kind: "damage", reason: "malformed" });
  if (isSummary) out.emit({ kind: "compaction" });
  if (!isShown2) return;
  if (role !== "user" && role !== "assistant") return out.unknown({ type: role });
  if (role === "assistant") out.reply(text);
  for (const { type, id, toolCall, toolResult: toolResult3 } of blocks) {
    const { name, arguments: input } = asObject(asObject(toolCall).value);
    if (type === "toolRequest") out.toolCall(asText(id), asString(name) ?? "tool", input);
    if (type === "toolResponse") out.toolResult(asText(id), () => endingOf4(asObject(toolResult3)));
  }
  if (role === "user") out.prompt(text);
  else if (text.trim() && !blocks.some(({ type }) => type === "toolRequest")) out.inferEnd();
}
function endingOf4({ status, value, error }) {
  const { content = value, isError, structuredContent } = asObject(value);
  const output = outputText(status === "error" ? error : content);
  const failed = status === "error" || isError === true;
  const stated = failed ? /exited with code (\d+)/.exec(output)?.[1] : void 0;
  return {
    output,
    failed,
    exitCode: asNumber(asObject(structuredContent).exit_code) ?? exitCodeOf(stated),
    refused: output.startsWith("The user has declined")
  };
}

// src/runtimes/goose/setup.ts
function setup7({ home, env }) {
  const [root] = valuesOf(env, "GOOSE_PATH_ROOT");
  const usual = process.platform === "win32" ? join(home, "AppData/Roaming/Block/goose/config") : configFolder(home, env, "goose");
  const folder = root ? join(root, "config") : usual;
  return {
    folder,
    program: "goose",
    skillFolders: [sharedSkills(home), join(folder, "skills")],
    settings: ({ script }) => [
      {
        part: "mcp",
        file: join(folder, "config.yaml"),
        format: "yaml",
        keys: ["extensions", OWN_NAME],
        value: { name: OWN_NAME, type: "stdio", cmd: "node", args: [script, "mcp"], enabled: true, timeout: 300 }
      }
    ]
  };
}

// src/runtimes/goose/index.ts
var goose = {
  name: "goose",
  indexBase: MESSAGE_INDEX,
  store(home, env) {
    const [root] = valuesOf(env, "GOOSE_PATH_ROOT");
    if (root) return join(root, "data", "sessions");
    const usual = join(valuesOf(env, "XDG_DATA_HOME")[0] ?? join(home, ".local", "share"), "goose", "sessions");
    const others = ["Library/Application Support/Block/goose", "AppData/Roaming/Block/goose"].flatMap(
      (folder) => ["data/sessions", "sessions"].map((rest) => join(home, folder, rest))
    );
    return [usual, ...others].find(statOf) ?? usual;
  },
  caller(env) {
    const present = env.AGENT === "goose" || valuesOf(env, "GOOSE_TERMINAL").length > 0;
    return { present, ids: present ? valuesOf(env, "AGENT_SESSION_ID") : [] };
  },
  ...databaseStore({
    filesIn: (store) => [join(store, "sessions.db")].filter(isFile),
    sessions(select2) {
      const optional = columnsOf(select2, "sessions", ["name", "description", "session_type", "parent_session_id"]);
      return select2(`SELECT ${["id", "working_dir", "updated_at", ...optional].join()} FROM sessions`).map((row) => ({
        sessionId: asText(row.id),
        cwd: asString(row.working_dir) ?? null,
        subagent: row.session_type === "sub_agent",
        parentId: row.session_type === "sub_agent" ? asString(row.parent_session_id) : void 0,
        title: asString(row.name || row.description),
        // SQLite's own times are UTC, and do not say so.
        updatedAt: Date.parse(asText(row.updated_at).replace(/^(\S+) ([\d:.]+)$/, "$1T$2Z")) || 0
      }));
    },
    latest(select2, id) {
      const [row = {}] = select2(
        "SELECT count(*) AS messages, max(id) AS last, max(created_timestamp) AS at FROM messages WHERE session_id = ?",
        id
      );
      return { messages: asCount(row.messages) ?? 0, at: millisecondsOf(row.at), mark: asText(row.last) };
    }
  }),
  setup: setup7,
  read(session, request) {
    const limit = request.tailBytes ? Math.ceil(request.tailBytes / MESSAGE_BYTES) : -1;
    const rows = withDatabase(session.path, (select2) => {
      const columns = [
        "role",
        "content_json",
        "created_timestamp",
        ...columnsOf(select2, "messages", ["metadata_json"])
      ].join();
      const messages = select2(
        `SELECT ${columns} FROM messages WHERE session_id = ? ORDER BY created_timestamp DESC, id DESC LIMIT ?`,
        session.sessionId,
        limit
      );
      const hasLedger = request.wants.usage && columnsOf(select2, "usage_ledger", ["id"]).length > 0;
      return rowsOf(
        messages.reverse(),
        hasLedger ? select2("SELECT * FROM usage_ledger WHERE session_id = ? ORDER BY id", session.sessionId) : []
      );
    });
    return readRows(session, rows, request);
  }
};
function columnsOf(select2, table, wanted) {
  const present = select2(`PRAGMA table_info(${table})`).map(({ name }) => name);
  return wanted.filter((name) => present.includes(name));
}

// src/runtimes/opencode/rows.ts
var SILENT_PARTS = new Set("reasoning file patch snapshot step-start step-finish agent retry".split(" "));
function rowsOf2(messages, parts, revert) {
  const partsOf3 = new Map(messages.map(({ id }) => [id, []]));
  for (const { id, message_id: owner, data } of parts) {
    const fields = parseObject(asText(data));
    partsOf3.get(owner)?.push({ ...fields, id: asText(id), isMalformed: !fields });
  }
  const { messageID: undoneFrom, partID: undonePart } = parseObject(asString(revert) ?? "") ?? {};
  const undoneAt = messages.findIndex(({ id }) => id === undoneFrom);
  const live = messages.slice(0, undoneAt < 0 ? void 0 : undoneAt + (undonePart ? 1 : 0)).map(({ id, time_created: order, data }) => ({
    id: asText(id),
    order: asCount(order) ?? 0,
    message: parseObject(asText(data)),
    parts: (partsOf3.get(id) ?? []).filter((part) => id !== undoneFrom || part.id < asText(undonePart))
  }));
  const lastStep = live.findLast(({ message }) => message?.role === "assistant");
  const isOpen = (step) => step !== void 0 && step === lastStep && !asObject(step.message?.time).completed && !step.message?.error;
  const rows = live.flatMap((step, at) => {
    const { id, order, message, parts: own2 } = step;
    const before = live[at - 1]?.message;
    const isMidTurn = before?.role === "assistant" && order < (asNumber(asObject(before.time).completed) ?? 0);
    const placed = (row) => ({ ...row, order, time: row.time ?? order });
    if (!message) return placed(damage());
    const found = message.role === "user" ? userRows(own2, isMidTurn) : stepRows(id, message, own2, isOpen(step));
    return found.map(placed);
  });
  return { rows, openFrom: isOpen(lastStep) ? lastStep?.order : void 0 };
}
function userRows(parts, isMidTurn) {
  return parts.flatMap((part, at) => {
    const { id: key, type, synthetic } = part;
    const text = asString(part.text ?? part.prompt) ?? "";
    if (type === "compaction") return { decode: (out) => out.emit({ kind: "compaction" }) };
    if (type !== "text" && type !== "subtask") return otherRow(part);
    if (synthetic === true || !text) return { decode: (out) => out.injected(text) };
    const isSecond = parts.slice(0, at).some((other) => other.type === "text" && other.synthetic !== true);
    return { key, decode: (out) => out.prompt(text, isMidTurn || isSecond) };
  });
}
function stepRows(id, message, parts, isOpen) {
  const isSummary = message.summary === true;
  const unfinishedAt = isOpen ? parts.findIndex(({ type, time }) => type === "text" && asObject(time).end === void 0) : -1;
  const rows = isSummary ? [] : parts.slice(0, unfinishedAt < 0 ? void 0 : unfinishedAt).flatMap(partRows);
  if (isOpen) return rows;
  const decode2 = (out) => {
    const { input, output, reasoning, cache } = asObject(message.tokens);
    const { read: cacheRead, write: cacheWrite } = asObject(cache);
    const counts = { prompt: sum(input, cacheRead, cacheWrite), output: sum(output, reasoning), cacheRead, cacheWrite };
    out.usage(counts, { model: asString(message.modelID), spendOnly: isSummary || void 0 });
    const { name, data } = asObject(message.error);
    const wasRefused = parts.map(({ state }) => asObject(state)).some((state) => state.status === "error" && endingOf5(state).refused && !feedbackIn(state));
    if (name === "MessageAbortedError" || wasRefused && !name) out.endTurn("interrupted");
    else if (name) out.endTurn("failed", asString(asObject(data).message) ?? asText(name));
    else if (!isSummary && message.finish && message.finish !== "tool-calls" && message.finish !== "unknown")
      out.endTurn("completed");
  };
  return [...rows, { key: id, time: asObject(message.time).completed, decode: decode2 }];
}
function partRows(part) {
  const { id, type, text } = part;
  if (type === "text") {
    const { end: end2 } = asObject(part.time);
    const isSpoken = part.synthetic !== true && typeof text === "string" && text.trim();
    return isSpoken ? [{ key: id, time: end2, decode: (out) => out.reply(text) }] : [];
  }
  if (type !== "tool") return [otherRow(part)].flat();
  const state = asObject(part.state);
  const { start, end } = asObject(state.time);
  const call2 = {
    key: id,
    time: start,
    decode: (out) => out.toolCall(id, asString(part.tool) ?? "tool", state.input)
  };
  const decode2 = (out) => {
    out.toolResult(id, () => endingOf5(state));
    out.feedback(feedbackIn(state));
  };
  const result = { key: `${id} result`, time: end, decode: decode2 };
  if (state.status === "pending") return [];
  return state.status === "running" ? [call2] : [call2, result];
}
function endingOf5({ status, output, error, metadata }) {
  const { exit, answers } = asObject(metadata);
  const text = asString(output ?? error) ?? "";
  const exitCode = asNumber(exit);
  const refused = status === "error" ? /^(?:Error: )?(?:The user (?:rejected|dismissed)|Tool execution aborted)/.test(text) : exit === null && text.includes("User aborted the command");
  const choices = Array.isArray(answers) ? answers.map(asStrings) : void 0;
  return { output: text, exitCode, failed: status === "error" || Boolean(exitCode) || refused, refused, choices };
}
function feedbackIn({ error }) {
  return /^(?:Error: )?The user rejected .{0,80} feedback: (.*)/s.exec(asString(error) ?? "")?.[1];
}
function otherRow(part) {
  if (part.isMalformed) return damage();
  return SILENT_PARTS.has(part.type) ? [] : { decode: (out) => out.unknown(part) };
}
function damage() {
  return { decode: (out) => out.emit({ kind: "damage", reason: "malformed" }) };
}

// src/runtimes/opencode/setup.ts
function setup8({ home, env }) {
  const folder = configFolder(home, env, "opencode");
  const plain = join(folder, "opencode.json");
  return {
    folder,
    program: "opencode",
    skillFolders: [sharedSkills(home), join(folder, "skills")],
    settings: ({ script }) => [
      {
        part: "mcp",
        file: [plain, `${plain}c`].find(isFile) ?? plain,
        format: "jsonc",
        keys: ["mcp", OWN_NAME],
        value: { type: "local", command: ["node", script, "mcp"] }
      }
    ]
  };
}

// src/runtimes/opencode/index.ts
var STAMPED_MESSAGES = 8;
var NEWEST_FIRST = "SELECT id, time_updated FROM message WHERE session_id = ?1 ORDER BY time_created DESC, id DESC";
var opencode = {
  name: "opencode",
  indexBase: MESSAGE_INDEX,
  store(home, env) {
    const folder = join(valuesOf(env, "XDG_DATA_HOME")[0] ?? join(home, ".local", "share"), "opencode");
    const [file = ""] = valuesOf(env, "OPENCODE_DB");
    return isAbsolute(file) ? file : join(folder, file);
  },
  caller: (env) => ({ present: valuesOf(env, "OPENCODE", "OPENCODE_PID").length > 0, ids: [] }),
  // The same file holds credentials, so only these three tables are ever selected from.
  ...databaseStore({
    filesIn: (store) => isFile(store) ? [store] : namesIn(store).flatMap((name) => /^opencode(?:-[\w.-]+)?\.db$/.test(name) ? join(store, name) : []),
    sessions: (select2) => select2("SELECT id, parent_id, directory, title, version, time_updated FROM session").map((row) => ({
      sessionId: asText(row.id),
      cwd: asString(row.directory) ?? null,
      subagent: typeof row.parent_id === "string",
      parentId: asString(row.parent_id),
      version: asString(row.version),
      title: asString(row.title)?.replace(/^New session - .*/, ""),
      updatedAt: asCount(row.time_updated) ?? 0
    })),
    latest(select2, id) {
      const [row = {}] = select2(
        `WITH latest AS (${NEWEST_FIRST} LIMIT ${STAMPED_MESSAGES})
         SELECT (SELECT count(*) FROM message WHERE session_id = ?1) AS messages, (SELECT max(time_updated) FROM latest) AS messageAt,
           (SELECT revert FROM session WHERE id = ?1) AS revert, max(time_updated) AS partAt, total(length(data)) AS size
         FROM part WHERE message_id IN (SELECT id FROM latest)`,
        id
      );
      const at = Math.max(asCount(row.messageAt) ?? 0, asCount(row.partAt) ?? 0);
      return { messages: asCount(row.messages) ?? 0, at, mark: Object.values(row).join() };
    }
  }),
  setup: setup8,
  read(session, request) {
    const { sessionId: id } = session;
    const chosen = `${NEWEST_FIRST} LIMIT ${request.tailBytes ? Math.ceil(request.tailBytes / MESSAGE_BYTES) : -1}`;
    const { rows, openFrom } = withDatabase(
      session.path,
      (select2) => rowsOf2(
        select2(
          `SELECT id, time_created, data FROM message WHERE id IN (SELECT id FROM (${chosen})) ORDER BY time_created, id`,
          id
        ),
        select2(
          `SELECT id, message_id, data FROM part WHERE message_id IN (SELECT id FROM (${chosen})) ORDER BY id`,
          id
        ),
        select2("SELECT revert FROM session WHERE id = ?", id)[0]?.revert
      )
    );
    return readRows(session, rows, request, openFrom);
  }
};

// src/runtimes/terminals/position.ts
var REMEMBERED_LINES = 80;
var HASH_CHARS = 4;
var CONVINCING_LINES = 3;
function positionAfter2(lines) {
  return { count: lines.length, last: lines.slice(-REMEMBERED_LINES).map(hashOf6).join("") };
}
function linesSeen(position, lines) {
  const last = asString(position.last)?.match(new RegExp(`.{${HASH_CHARS}}`, "g")) ?? [];
  const hashes = lines.map(hashOf6);
  const startedAt = (asCount(position.count) ?? 0) - last.length;
  let best = { seen: 0, matched: 0 };
  for (let start = Math.min(startedAt, hashes.length); start > -last.length; start--) {
    let at = Math.max(0, -start);
    while (at < last.length && hashes[start + at] === last[at]) at += 1;
    const matched = at - Math.max(0, -start);
    if (matched > best.matched) best = { seen: start + at, matched };
  }
  return best.matched >= Math.min(CONVINCING_LINES, last.length - 1) ? best.seen : void 0;
}
function hashOf6(line) {
  return quickHash(line).slice(-HASH_CHARS).padStart(HASH_CHARS, "0");
}

// src/runtimes/terminals/capture.ts
var MAX_CAPTURE_BYTES = 10 << 20;
var TIMEOUT_MS = 5e3;
function terminalRuntime({ name, socketIn, sessions, capture }) {
  const find = ({ store, sessionId }) => sessions(store).find((each2) => each2.name === sessionId);
  return {
    name,
    indexBase: MESSAGE_INDEX,
    isTerminal: true,
    sharesFiles: true,
    // Another machine's home comes with no environment, and has no terminals.
    store: (home, env) => Object.keys(env).length > 0 ? socketIn(env) : join(home, `.no-${name}`),
    caller: () => ({ present: false, ids: [] }),
    list: (store, { parent }) => parent ? [] : sessions(store).map((each2) => ({ sessionId: each2.name, path: store, store })),
    stampOf(transcript) {
      const terminal = find(transcript);
      if (!terminal) return void 0;
      const text = capture(transcript.store, terminal.target);
      return {
        size: MAX_CAPTURE_BYTES,
        mtimeMs: terminal.activeAt || performance.timeOrigin,
        revision: quickHash(text)
      };
    },
    describe: (transcript) => ({ cwd: find(transcript)?.cwd ?? null, subagent: false }),
    watchFolders: () => [],
    runningSessions: (store) => ({
      folder: store,
      damaged: [],
      presences: sessions(store).map((each2) => ({
        sessionId: each2.name,
        name: each2.name,
        isAlive: true,
        status: each2.isAttached ? "busy" : "idle"
      }))
    }),
    read(session, request) {
      const terminal = find(session);
      if (terminal) return readCapture(capture(session.store, terminal.target), request);
      throw new Failure("TRANSCRIPT_UNREADABLE", `The ${name} session ${session.sessionId} has ended.`, {
        hint: "list --terminals shows the others."
      });
    }
  };
}
function run(program, args, env = {}) {
  const { stdout, error } = process.getBuiltinModule("node:child_process").spawnSync(program, args, {
    env: { ...process.env, ...env },
    encoding: "utf8",
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_CAPTURE_BYTES
  });
  if (!error || errorCode(error) === "ENOENT") return stdout ?? "";
  const cause = errorCode(error) === "ENOBUFS" ? "printed more than 10 MiB" : `did not answer (${errorCode(error)})`;
  throw new Failure("TERMINAL_UNREADABLE", `${program} ${cause}.`, {
    hint: "Clear its scrollback, or check that its server runs."
  });
}
function readCapture(text, { emit, since, tailBytes, until = 1 }) {
  const lines = linesOf(text);
  const before = since && "position" in since ? since.position : void 0;
  const seen = before ? linesSeen(before, lines) : 0;
  const unseen = lines.slice(tailBytes ? -1 : seen ?? 0).join("\n");
  if (unseen && until > 0)
    emit({ kind: "message", index: 0, role: "assistant", author: "model", isCapture: true, text: unseen });
  if (tailBytes) emit({ kind: "turn-end", index: 0, outcome: "unknown" });
  const nextIndex = Math.min(1, until);
  const continuity = seen === void 0 ? "changed" : "verified";
  return {
    nextIndex,
    position: until > 0 ? positionAfter2(lines) : before ?? positionAfter2([]),
    continuity: before ? continuity : "new",
    unreadFrom: unseen ? 0 : nextIndex
  };
}
function linesOf(text) {
  const used = text.replace(/^\s*\n/, "").trimEnd();
  return used ? used.split("\n").map((line) => line.trimEnd()) : [];
}

// src/runtimes/terminals/index.ts
var USUAL_SCREEN_FOLDER = "/run/screen";
var HARDCOPY_WAIT_MS = 3e3;
var HARDCOPY_POLL_MS = 20;
var tmux = terminalRuntime({
  name: "tmux",
  socketIn: (env) => valuesOf(env, "TMUX")[0]?.split(",")[0] ?? join(valuesOf(env, "TMUX_TMPDIR")[0] ?? "/tmp", `tmux-${process.getuid?.()}`, "default"),
  sessions(socket) {
    const format = "#{session_id}:#{session_attached}:#{window_activity}:#{session_name}:#{pane_current_path}";
    const lines = statOf(socket) ? run("tmux", ["-u", "-S", socket, "list-sessions", "-F", format]) : "";
    return [...lines.matchAll(/^(\$\d+):(\d+):(\d*):([^:\n]*):(.*)$/gm)].map(
      ([, target = "", clients, activity, name = "", cwd]) => ({
        name,
        target,
        isAttached: clients !== "0",
        activeAt: Number(activity) * 1e3,
        cwd: cwd || null
      })
    );
  },
  capture: (socket, target) => run("tmux", ["-u", "-S", socket, "capture-pane", "-p", "-J", "-S", "-", "-t", `${target}:`])
});
var screen = terminalRuntime({
  name: "screen",
  socketIn: (env) => valuesOf(env, "SCREENDIR")[0] ?? USUAL_SCREEN_FOLDER,
  sessions(folder) {
    const found = [
      ...runScreen(folder, ["-ls"]).matchAll(/^\t(\d+\.([^\t\n]+))\t.*\((?:Multi, )?(attached|detached)\)/gim)
    ];
    return found.map(([, target = "", name = "", state]) => ({
      name: found.filter((other) => other[2] === name).length > 1 ? target : name,
      target,
      isAttached: state?.toLowerCase() === "attached",
      cwd: null
    }));
  },
  capture: (folder, target) => withScratchFolder((scratch2) => {
    const file = join(scratch2, "hardcopy");
    runScreen(folder, ["-S", target, "-X", "hardcopy", "-h", file]);
    waitUntilWritten(file);
    return readFileSync(file).subarray(-MAX_CAPTURE_BYTES).toString();
  })
});
function waitUntilWritten(file) {
  for (let waited = 0; waited < HARDCOPY_WAIT_MS; waited += HARDCOPY_POLL_MS) {
    const size = statOf(file)?.size;
    sleepSync(HARDCOPY_POLL_MS);
    if (size && size === statOf(file)?.size) return;
  }
}
function runScreen(folder, args) {
  if (folder === USUAL_SCREEN_FOLDER) return run("screen", args);
  return statOf(folder) ? run("screen", args, { SCREENDIR: folder }) : "";
}

// src/runtimes/index.ts
var RUNTIMES = [claudeCode, codex, cursor, geminiCli, opencode, copilotCli, goose, dsh];
var TERMINALS = [tmux, screen];
function runtimeNamed(name) {
  return [...RUNTIMES, ...TERMINALS].find((runtime) => runtime.name === name);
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

// src/surfaces/cli/completion.ts
var SCRIPTS = /* @__PURE__ */ new Map([
  ["bash", bash],
  ["zsh", zsh],
  ["fish", fish]
]);
var TAKE_A_RUNTIME = ["runtime", "for", "host"];
function completion(shell) {
  const script = SCRIPTS.get(shell);
  if (script) return script();
  throw new Failure("BAD_VALUE", `There is no completion for "${shell}".`, {
    hint: `Name one of ${[...SCRIPTS.keys()].join(", ")}.`
  });
}
function tables() {
  const afterFlag = Object.entries(FLAGS).filter(([, { type }]) => type !== "switch").map(([name, { choices = [] }]) => ({
    after: spellingOf(name),
    words: TAKE_A_RUNTIME.includes(name) ? RUNTIMES.map((each2) => each2.name) : choices
  }));
  const groups = [...new Set(COMMANDS.map(({ name }) => name.split(" ")[0] ?? ""))];
  const afterCommand = [
    .../* @__PURE__ */ new Set([...COMMANDS.map(({ name }) => name).filter((name) => name.includes(" ")), ...groups])
  ].map((after) => {
    const flags = COMMANDS.find(({ name }) => name === after)?.flags ?? [];
    const operations = COMMANDS.flatMap(
      ({ name }) => name.startsWith(`${after} `) ? name.slice(after.length + 1) : []
    );
    return {
      after,
      words: [...operations, ...after === "completion" ? SCRIPTS.keys() : [], ...flags.map(spellingOf), "--help"]
    };
  });
  return { afterFlag, afterCommand, groups };
}
function wordsFunction() {
  const { afterFlag, afterCommand, groups } = tables();
  return `_session_observer_words() {
  case $1 in
${afterFlag.map(({ after, words }) => `    ${after}) echo '${words.join(" ")}'; return ;;`).join("\n")}
  esac
  case "$2 $3 " in
${afterCommand.map(({ after, words }) => `    '${after} '*) echo '${words.join(" ")}' ;;`).join("\n")}
    *) echo '${groups.join(" ")}' ;;
  esac
}
`;
}
function bash() {
  return `${wordsFunction()}_session_observer() {
  local typed=("\${COMP_WORDS[@]:1:COMP_CWORD-1}")
  local words=$(_session_observer_words "\${COMP_WORDS[COMP_CWORD-1]}" "\${typed[0]}" "\${typed[1]}")
  COMPREPLY=($(compgen -W "$words" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _session_observer session-observer
`;
}
function zsh() {
  return `#compdef session-observer
${wordsFunction()}_session-observer() {
  local -a typed=("\${(@)words[2,CURRENT-1]}")
  compadd -- $(_session_observer_words "\${words[CURRENT-1]}" "\${typed[1]}" "\${typed[2]}") || _files
}
if [[ \${funcstack[1]} == _session-observer ]]; then _session-observer; else compdef _session-observer session-observer; fi
`;
}
function fish() {
  const { afterFlag, afterCommand, groups } = tables();
  const printed = (words) => `string split -n ' ' -- '${words.join(" ")}'`;
  return `function __session_observer_words
  set -l typed (commandline -opc)
  switch "$typed[-1]"
${afterFlag.map(({ after, words }) => `    case '${after}'; ${words.length > 0 ? printed(words) : "__fish_complete_path (commandline -ct)"}; return`).join("\n")}
  end
  switch "$typed[2] $typed[3] "
${afterCommand.map(({ after, words }) => `    case '${after} *'; ${printed(words)}`).join("\n")}
    case '*'; ${printed(groups)}
  end
end
complete -c session-observer -f -a '(__session_observer_words)'
complete -c session-observer -n '__fish_seen_subcommand_from check replay register' -F
`;
}

// src/sessions/catalogue.ts
function idOf2({ runtime, sessionId }) {
  return `${runtime.name}:${sessionId}`;
}
function listTranscripts(context, runtimes, filter) {
  const listStore = (runtime, store) => {
    try {
      context.storeProblems.delete(store);
      const found = runtime.list(store, filter);
      expectSessions(found.length);
      return found;
    } catch (error) {
      if (!isExpected(error) || runtimes.length * context.storesOf(runtime).length === 1) throw error;
      const { message, hint } = toFailure(error);
      context.storeProblems.set(store, `No ${runtime.name} session can be read: ${message} ${hint}`);
      return [];
    }
  };
  const registered = [...context.registered()];
  const listed = [];
  for (const runtime of runtimes) {
    const stores = context.storesOf(runtime);
    for (const store of stores) {
      for (const found of listStore(runtime, store)) {
        found.runtime = runtime;
        listed.push(found);
      }
    }
    const own2 = registered.filter(([id]) => id.startsWith(`${runtime.name}:`));
    if (own2.length === 0 || !stores.some((store) => context.isOwnStore(runtime, store))) continue;
    for (const [id, path] of own2)
      listed.push({
        runtime,
        sessionId: id.slice(runtime.name.length + 1),
        path,
        store: stores[0] ?? "",
        isRegistered: true
      });
  }
  return listed;
}
function stampOf(transcript) {
  const { runtime, path } = transcript;
  if (runtime.stampOf) return attempt(() => runtime.stampOf?.(transcript));
  const stats = statOf(path);
  return stats?.isFile() ? stats : void 0;
}
function revisionOf({ size, mtimeMs, revision = "" }) {
  return `${size} ${mtimeMs} ${revision}`;
}
function openSession(context, transcript, stamp = stampOf(transcript)) {
  if (!stamp) return void 0;
  const { runtime, path, isRegistered } = transcript;
  const located2 = isRegistered ? { ...transcript, store: dirname(dirname(path)) } : transcript;
  const description = attempt(() => runtime.describe(located2, context.project));
  return sessionOf(transcript, description ?? { cwd: null, subagent: false }, stamp);
}
function openSessions(context, transcripts) {
  return newestCopies(transcripts.flatMap((transcript) => openSession(context, transcript) ?? []));
}
function sessionOf(transcript, description, stamp) {
  const { runtime, path, store, continuesEarlierFile, isRegistered } = transcript;
  const { cwd, slugOnly, cwdSlug, cwdEvidence, subagent, parentId, version: version2, branch } = description;
  return {
    runtime,
    sessionId: !isRegistered && description.sessionId || transcript.sessionId,
    path,
    store,
    continuesEarlierFile,
    cwd,
    slugOnly,
    cwdSlug,
    cwdEvidence,
    subagent,
    parentId,
    version: version2,
    branch,
    isNeverListed: isRegistered || description.isNeverListed,
    size: stamp.size,
    mtimeMs: stamp.mtimeMs,
    revision: stamp.revision
  };
}
function subagentsOf(context, parent) {
  const { runtime, store } = parent;
  const sessions = runtime.list(store, { parent }).flatMap((found) => openSession(context, { ...found, runtime }) ?? []);
  return newestCopies(sessions.filter(({ subagent, parentId }) => subagent && parentId === parent.sessionId));
}
function tierOf({ project }, session) {
  const relation = session.cwd === null ? "none" : project.relationTo(session.cwd);
  if (relation === "same") return "A";
  if (relation === "nested") return "B";
  return session.slugOnly ? "C" : void 0;
}
function projectSessions(context, runtimes) {
  const listed = listTranscripts(context, runtimes, { project: context.project });
  return openSessions(context, listed).flatMap((session) => {
    const tier = session.subagent ? void 0 : tierOf(context, session);
    return tier ? [{ session, tier }] : [];
  });
}
function sessionById(context, runtime, given) {
  const id = runtime.canonicalId?.(given) ?? given;
  const listed = listTranscripts(context, [runtime], { id, subagents: true }).filter(
    ({ sessionId }) => sessionId === id
  );
  return openSessions(context, listed)[0];
}
function recentSessions(context, runtimes, count) {
  const recent = [];
  for (const { transcript } of newestFirst(attempt(() => listTranscripts(context, runtimes, {})) ?? [])) {
    const session = openSession(context, transcript);
    if (!session || session.subagent) continue;
    recent.push(session);
    if (recent.length === count) break;
  }
  return recent;
}
function newestFirst(transcripts) {
  return transcripts.map((transcript) => ({ transcript, mtimeMs: stampOf(transcript)?.mtimeMs ?? 0 })).sort((a, b) => b.mtimeMs - a.mtimeMs);
}
function newestCopies(sessions) {
  const oldestFirst = sessions.toSorted((a, b) => a.mtimeMs - b.mtimeMs);
  return [...new Map(oldestFirst.map((session) => [idOf2(session), session])).values()];
}

// src/sessions/presence.ts
function runningSessionsOf(context, runtime, store) {
  return attempt(
    () => runtime.runningSessions?.(store, { isForeign: !context.isOwnStore(runtime, store), isAlive: context.isAlive })
  );
}
function presenceIn(runningSessions4, { sessionId }) {
  if (!runningSessions4?.presences.length) return void 0;
  const own2 = runningSessions4.presences.filter((presence) => presence.sessionId === sessionId);
  return own2.find(({ isAlive: isAlive2 }) => isAlive2) ?? own2.find(({ isAlive: isAlive2 }) => isAlive2 === void 0) ?? own2[0];
}

// src/sessions/read.ts
function explainingErrors(session, read4) {
  try {
    return read4();
  } catch (error) {
    if (error instanceof Failure || !isExpected(error)) throw error;
    throw new Failure("TRANSCRIPT_UNREADABLE", `${session.path} cannot be read (${errorCode(error)}).`, {
      hint: "Check that the file still exists and that you may read it."
    });
  }
}

// src/io/lock.ts
var PATIENCE_MS = 5e3;
var ABANDONED_MS = 4e3;
async function acquireLock(path) {
  const claim = JSON.stringify({ ...ownProcess(), nonce: Math.random() });
  let tookOver = false;
  let owner;
  let waitedMs = 0;
  while (!create(path, claim)) {
    const current = readText(path);
    if (current !== owner) waitedMs = 0;
    owner = current;
    if (isAbandoned(path, owner) && takeOver(path, owner, claim)) {
      tookOver = true;
      continue;
    }
    if (waitedMs > PATIENCE_MS) {
      throw new Failure("LOCK_TIMEOUT", `could not acquire lock ${path}: another process holds it.`, {
        hint: "Retry. If no other session-observer is running, it is safe to delete that file."
      });
    }
    const pause = 5 + Math.random() * 20;
    await sleep(pause);
    waitedMs += pause;
  }
  const release = () => {
    if (readText(path) === claim) removeFile(path);
  };
  return { tookOver, release };
}
async function withLock(path, action) {
  const lock = await acquireLock(path);
  try {
    return await action();
  } finally {
    lock.release();
  }
}
function create(path, claim) {
  makePrivateFolder(dirname(path));
  let descriptor;
  try {
    descriptor = openSync(path, "wx", 384);
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
  try {
    writeSync(descriptor, claim);
  } catch (error) {
    removeFile(path);
    throw error;
  } finally {
    closeSync(descriptor);
  }
  return true;
}
function isAbandoned(path, claim) {
  const owner = asProcessMark(parseJson(claim ?? ""));
  const running = owner && isRunning(owner);
  if (running !== void 0) return !running;
  const stats = statOf(path);
  return stats !== void 0 && Math.abs(Date.now() - stats.mtimeMs) > ABANDONED_MS;
}
function takeOver(path, deadClaim, claim) {
  const guard = `${path}.takeover`;
  if (!create(guard, claim)) {
    if (isAbandoned(guard, readText(guard))) removeFile(guard);
    return false;
  }
  if (readText(path) === deadClaim && isAbandoned(path, deadClaim)) removeFile(path);
  removeFile(guard);
  return !statOf(path);
}

// src/state/folders.ts
var NAME = "session-observer";
var StateFolders = class {
  constructor({ env, ownHome }) {
    const usual = resolve(env.STATE_DIR || join(ownHome, ".local", "state", NAME));
    this.primary = !env.STATE_DIR && env.XDG_STATE_HOME ? resolve(env.XDG_STATE_HOME, NAME) : usual;
    this.legacy = [.../* @__PURE__ */ new Set([usual, this.primary])];
    const temporary = env.TMPDIR || env.TMP || env.TEMP || "/tmp";
    this.standIn = resolve(temporary, `${NAME}-${process.getuid?.() ?? "user"}`, quickHash(this.primary));
  }
  readable() {
    return this.ownsStandIn() ? [this.primary, this.standIn] : [this.primary];
  }
  /** Runs `write` in the first folder that takes it. Gives `undefined` if neither does. */
  async tryWrite(write2) {
    for (const folder of [this.primary, this.standIn]) {
      try {
        if (folder === this.standIn) makePrivateFolder(dirname(folder));
        if (folder === this.primary || this.ownsStandIn()) return await write2(folder);
      } catch (error) {
        if (error instanceof Failure || !isExpected(error)) throw error;
      }
    }
    return void 0;
  }
  async write(write2) {
    const done = await this.tryWrite(async (folder) => ({ result: await write2(folder) }));
    if (done) return done.result;
    throw new Failure("STATE_UNWRITABLE", `Neither ${this.primary} nor the temporary directory can be written.`, {
      hint: "Free some space, or set STATE_DIR to a folder that you can write."
    });
  }
  // Anyone can create that name in a shared temporary directory.
  ownsStandIn() {
    const stats = attempt(() => lstatSync(dirname(this.standIn), { throwIfNoEntry: false }));
    if (!stats?.isDirectory()) return false;
    return !process.getuid || stats.uid === process.getuid() && (stats.mode & 63) === 0;
  }
};
function fileNameFor(text) {
  return `${text.replace(/[^\w-]+/g, "_").slice(-64)}.${quickHash(text)}`;
}

// src/state/records.ts
var VERSION = 1;
var MAX_LEVELS = 100;
function serialise(record) {
  return `${JSON.stringify({ version: VERSION, ...record })}
`;
}
function readDated(path) {
  const record = readObject(path);
  const at = asNumber(record?.at);
  return record?.version === VERSION && at !== void 0 && !nestsDeeperThan(MAX_LEVELS, record) ? { ...record, at } : void 0;
}
function latest(records) {
  return records.reduce((best, record) => record && record.at > (best?.at ?? -1) ? record : best, void 0);
}
function recordPathsIn(folder) {
  return namesIn(folder).filter((name) => name.endsWith(".json")).map((name) => join(folder, name));
}
function dateAfter(records) {
  return Math.max(Date.now(), (latest(records)?.at ?? 0) + 1);
}
function keepDamaged(path) {
  const copy2 = `${path}.corrupt-${Math.floor(statOf(path)?.mtimeMs ?? 0)}.bak`;
  attempt(() => copyFileSync(path, copy2, constants.COPYFILE_EXCL));
  return statOf(copy2) ? copy2 : path;
}

// src/state/follows.ts
function allFollows(folders) {
  const records = folders.readable().flatMap((folder) => recordPathsIn(join(folder, "follows")).map(readFile));
  const oldestFirst = records.filter((record) => record !== void 0).sort((a, b) => a.at - b.at);
  const newest = new Map(oldestFirst.map((record) => [record.reader, record]));
  return [...newest.values()].filter(({ following }) => following.length > 0).sort((a, b) => b.at - a.at);
}
function readFile(path) {
  const record = readDated(path);
  if (typeof record?.reader !== "string") return void 0;
  const following = asObjects(record.following).flatMap(({ id, homes, wake }) => {
    const { remaining, expiresAt } = asObject(wake);
    const bounds = isCount(remaining) && typeof expiresAt === "string" ? { remaining, expiresAt } : null;
    return typeof id === "string" ? { id, homes: asStrings(homes), wake: bounds } : [];
  });
  const { at, reader, cwd, client, waiter } = record;
  return { at, reader, cwd: asString(cwd) ?? "", client: asProcessMark(client), waiter: asString(waiter), following };
}

// src/state/legacy.ts
var SEPARATE_RUNTIME = "cursor";
function readLegacy(folders) {
  const state = { entries: [] };
  for (const folder of folders.legacy) {
    const [commonPath, separatePath] = [join(folder, "state.json"), join(folder, "cursor-state.json")];
    const [common, separate] = [readObject(commonPath), readObject(separatePath)];
    if (statOf(commonPath) && !isObject(common?.sessions)) state.damaged = commonPath;
    state.entries.push(...entriesOf(common?.sessions, false));
    if (separate?.schemaVersion === 2 && isObject(separate.sessions)) {
      state.entries.push(...entriesOf(separate.legacyUnverified, false), ...entriesOf(separate.sessions, true));
    } else if (statOf(separatePath)) {
      state.damagedSeparate = { path: separatePath, reason: separate ? "schema" : "corrupt" };
    }
  }
  state.entries.sort((a, b) => Number(a.isUnverified) - Number(b.isUnverified) || b.at - a.at);
  return state;
}
function entriesOf(sessions, countsFrames) {
  return Object.entries(asObject(sessions)).flatMap(([key, value]) => {
    const fields = asObject(value);
    const runtime = runtimeNamed(key.slice(0, key.indexOf(":")));
    const index = fields.lastRecordIndex ?? fields.legacyLastRecordIndex;
    if (!runtime || !isCount(index)) return [];
    const path = asString(fields.transcriptPath);
    const id = key.slice(runtime.name.length + 1);
    return {
      key,
      runtime: runtime.name,
      // 1.x could file a subagent under its parent's id, so the file's name is the better witness.
      sessionId: runtime.canonicalId?.(path?.replace(/^.*[\\/]/, "") ?? id) ?? id,
      at: Date.parse(asString(fields.lastReadAt) ?? "") || 0,
      cwd: asString(fields.recordedCwd ?? fields.canonicalCwd),
      position: { index, path, prefix: prefixOf2(fields), deliveredTexts: deliveredTextsOf(fields) },
      isUnverified: runtime.name === SEPARATE_RUNTIME && !countsFrames,
      isPending: isObject(fields.pendingDelivery),
      fields
    };
  });
}
function prefixOf2({ continuity }) {
  const { prefixBytes: bytes, prefixSha256: sha2562, nextFrameIndex: frames } = asObject(continuity);
  return isCount(bytes) && isCount(frames) && typeof sha2562 === "string" ? { bytes, sha256: sha2562, frames } : void 0;
}
function deliveredTextsOf({ openTurn }) {
  return Object.entries(asObject(asObject(openTurn).deliveredEntryHashes)).flatMap(([key, sha2562]) => {
    const frame = /:frame:(\d+):/.exec(key)?.[1];
    return frame && typeof sha2562 === "string" ? { frame: Number(frame), sha256: sha2562 } : [];
  });
}

// src/state/position-file.ts
function positionPath(folder, { reader, runtime, sessionId }) {
  return join(folder, "positions", fileNameFor(reader), `${fileNameFor(`${runtime}:${sessionId}`)}.json`);
}
function allPositionPaths(folders) {
  return folders.readable().flatMap(
    (folder) => namesIn(join(folder, "positions")).flatMap((name) => recordPathsIn(join(folder, "positions", name)))
  );
}
function readPositionFile(path) {
  const record = readDated(path);
  if (!record) return void 0;
  const { at, reader, runtime, sessionId, transcriptPath, nextIndex, totalRecords, position, details: details5, checkpoint } = record;
  if (typeof reader !== "string" || typeof runtime !== "string" || typeof sessionId !== "string") return void 0;
  if (typeof transcriptPath !== "string" || !isCount(nextIndex) || !isCount(totalRecords)) return void 0;
  return {
    at,
    reader,
    runtime,
    sessionId,
    transcriptPath,
    recordedCwd: asString(record.recordedCwd) ?? null,
    nextIndex,
    totalRecords,
    position: isObject(position) ? position : void 0,
    pending: record.pending === true,
    details: isObject(details5) ? details5 : void 0,
    checkpoint
  };
}

// src/state/resets.ts
function covers(scope, target) {
  return ["reader", "runtime", "sessionId"].every(
    (key) => scope[key] === void 0 || scope[key] === target[key]
  );
}
function readResets(folders) {
  return folders.readable().flatMap((folder) => recordPathsIn(join(folder, "resets"))).map(readDated).filter((record) => record !== void 0).map(({ at, reader, runtime, sessionId }) => ({
    at,
    reader: asString(reader),
    runtime: asString(runtime),
    sessionId: asString(sessionId)
  }));
}
function latestReset(resets, target) {
  return latest(resets.filter((reset) => covers(reset, target)));
}

// src/state/overview.ts
function listPositions(folders, caller) {
  const resets = readResets(folders);
  const files = allPositionPaths(folders).map((path) => ({ path, record: readPositionFile(path) }));
  const records = files.flatMap(({ record }) => record?.position ? record : []).sort((a, b) => a.at - b.at);
  const imported = readLegacy(folders).entries.toReversed().map((entry) => fromLegacy(entry, caller));
  const byOwner = new Map(
    [...imported, ...records.map(fromRecord)].map((listing) => [
      JSON.stringify([listing.reader, listing.runtime, listing.sessionId]),
      listing
    ])
  );
  return {
    listings: [...byOwner.values()].flatMap((listing) => afterResets(listing, resets) ?? []),
    damaged: files.flatMap(({ path, record }) => record ? [] : path)
  };
}
function afterResets(listing, resets) {
  const later = resets.filter(({ at }) => at >= listing.at);
  if (!latestReset(later, listing)) return listing;
  const wasCleared = latestReset(later, { reader: listing.reader }) !== void 0;
  if (wasCleared || runtimeNamed(listing.runtime)?.rewritesInPlace) return void 0;
  return { ...listing, entry: { ...listing.entry, lastRecordIndex: 0, lastTotalRecords: 0 } };
}
function fromRecord(record) {
  const { reader, runtime, sessionId, at, transcriptPath, recordedCwd, nextIndex, totalRecords, details: details5 } = record;
  const counters = { lastRecordIndex: nextIndex, lastTotalRecords: totalRecords, lastReadAt: new Date(at).toJSON() };
  const entry = { runtime, sessionId, ...counters, transcriptPath, recordedCwd, watchedByPid: null, ...details5 };
  return { reader, runtime, sessionId, key: `${runtime}:${sessionId}`, at, entry };
}
function fromLegacy({ key, runtime, sessionId, cwd, position, fields, isUnverified }, reader) {
  const { indexBase, continuity, lastStatus } = fields;
  const entry = {
    runtime,
    sessionId: key.slice(runtime.length + 1),
    lastRecordIndex: position.index,
    lastTotalRecords: asNumber(fields.lastTotalRecords) ?? position.index,
    lastReadAt: asString(fields.lastReadAt) ?? null,
    transcriptPath: position.path ?? null,
    recordedCwd: cwd ?? null,
    watchedByPid: null,
    ...position.prefix && { indexBase, continuity, lastStatus, recoveryRequired: false },
    ...isUnverified && { recoveryRequired: true, recoveryCode: "LEGACY_CURSOR_UNVERIFIED" }
  };
  return { reader, runtime, sessionId, key, at: 0, entry };
}

// src/sessions/identity.ts
function callersOf({ env }) {
  const [name = "", ...idParts] = (env.SESSION_OBSERVER_SELF?.trim() ?? "").split(":");
  const declared = runtimeNamed(name);
  const signal = (runtime, id) => ({ runtime, sessionId: runtime.canonicalId?.(id) ?? id });
  const explicitId = idParts.join(":") || env.SESSION_OBSERVER_SESSION_ID?.trim();
  if (declared && explicitId) return { isExplicit: true, signals: [signal(declared, explicitId)] };
  const runtimes = declared ? [declared] : RUNTIMES;
  const withIds = runtimes.flatMap((runtime) => runtime.caller(env).ids.map((id) => signal(runtime, id)));
  const present = runtimes.filter((runtime) => declared || runtime.caller(env).present).map((runtime) => ({ runtime }));
  return { isExplicit: false, signals: withIds.length > 0 ? withIds : present };
}
function callerOf(context) {
  const { signals } = callersOf(context);
  if (signals.length <= 1) return signals[0];
  const writtenAt2 = ({ runtime, sessionId }) => attempt(() => sessionById(context, runtime, sessionId ?? ""))?.mtimeMs ?? 0;
  const timed = signals.filter(({ sessionId }) => sessionId).map((signal) => ({ signal, at: writtenAt2(signal) }));
  return timed.sort((a, b) => b.at - a.at)[0]?.signal;
}
function readerOf(caller, as) {
  return as ?? (caller?.sessionId === void 0 ? "default" : `${caller.runtime.name}:${caller.sessionId}`);
}

// src/state/user-entries.ts
function readTable(folders, table) {
  const records = folders.readable().flatMap((folder) => recordPathsIn(join(folder, table)).map(readDated));
  const entries = /* @__PURE__ */ new Map();
  for (const { key, value } of records.filter((record) => record !== void 0).sort((a, b) => a.at - b.at)) {
    if (typeof key !== "string") continue;
    entries.delete(key);
    if (typeof value === "string") entries.set(key, value);
  }
  return entries;
}
function readBaseline(folders, id) {
  const { excluded, included } = asObject(latest(copiesOf(folders, "baselines", id))?.value);
  return { excluded: asStrings(excluded), included: asStrings(included) };
}
function setEntry(folders, table, key, value) {
  const at = dateAfter(copiesOf(folders, table, key));
  return folders.write((folder) => writeAtomically(pathIn(folder, table, key), serialise({ at, key, value })));
}
function copiesOf(folders, table, key) {
  return folders.readable().map((folder) => readDated(pathIn(folder, table, key)));
}
function pathIn(folder, table, key) {
  return join(folder, table, `${fileNameFor(key)}.json`);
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
function collapsed(text) {
  return text.replace(/\s+/g, " ").trim();
}

// src/target/request.ts
function createRequest(options) {
  const places = createContext(options);
  const folders = new StateFolders(places);
  const context = {
    ...places,
    tags: () => readTable(folders, "tags"),
    registered: () => readTable(folders, "registered")
  };
  const caller = callerOf(context);
  return { ...context, caller, reader: readerOf(caller, options.as), folders };
}
function namedRuntime(name = "auto") {
  const runtime = runtimeNamed(name);
  if (runtime || name === "auto") return runtime;
  const names2 = [...RUNTIMES.map((known) => known.name), "auto"];
  throw new Failure("BAD_VALUE", `Unknown runtime "${name}".`, {
    hint: `Did you mean ${nearest(name, names2)}? The runtimes are ${names2.join(", ")}.`
  });
}
function isCallersOwn({ caller }, { runtime, sessionId }) {
  return caller?.runtime === runtime && caller.sessionId === sessionId;
}

// src/text/command.ts
function skillPath(...parts) {
  return resolve(decodeURIComponent(new URL("..", scriptUrl).pathname).replace(/^\/(?=[a-z]:)/i, ""), ...parts);
}
function manualPage(name) {
  return skillPath("references", `${name}.md`);
}
function commandLine(...args) {
  return ["node", skillPath("scripts", "session-observer.mjs"), ...args].map((arg) => shellQuote(String(arg))).join(" ");
}
function shellQuote(word) {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word.replaceAll('"', '""')}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}

// src/features/hooks/settings.ts
function hasHooks({ ownHome: home, env, project }, runtime) {
  const store = runtime.store(home, env);
  const files = runtime.host?.settingsFiles(store, project.path) ?? [];
  const isNamed = files.some((path) => /session-observer.{0,200} hook /.test(readText(path) ?? ""));
  return isNamed || runtime.setup?.({ home, env, store }).hasPlugin === true;
}

// src/features/setup/steps.ts
function partsAskedIn(options) {
  return ["hooks", "statusline", "mcp"].filter((part) => options[part]);
}
function setupReportOf(steps, { dryRun = false }, notes) {
  return { schemaVersion: 1, ok: steps.every(({ action }) => action !== "refused"), dryRun, steps, notes };
}
function hasChanged({ action }) {
  return action !== "unchanged" && action !== "kept" && action !== "refused";
}
function outcomeOf2(step) {
  try {
    return step();
  } catch (error) {
    if (!isExpected(error)) throw error;
    return { action: "refused", reason: `It cannot be changed (${errorCode(error)}). Mend that, and run this again.` };
  }
}
function linkStatsOf(path) {
  return attempt(() => lstatSync(path, { throwIfNoEntry: false }));
}
function backupPath(prefix, mayReuse = (_path) => false) {
  for (let number = 1; ; number++) {
    const path = `${prefix}${OWN_NAME}-backup${number > 1 ? `-${number}` : ""}`;
    if (!linkStatsOf(path) || mayReuse(path)) return path;
  }
}

// src/features/setup/agents.ts
function agentsOf({ ownHome, env, homes }) {
  const [home = ownHome, other] = homes;
  if (other)
    throw new Failure("BAD_VALUE", "Only one --home can be set up at a time.", { hint: "Run this once for each." });
  const ownEnv = home === ownHome ? env : {};
  return RUNTIMES.flatMap((runtime) => {
    const store = resolve(runtime.store(home, ownEnv));
    const setup9 = runtime.setup?.({ home, env: ownEnv, store });
    if (!setup9) return [];
    const places = setup9.skillFolders.map((folder) => join(folder, OWN_NAME));
    const isFound = Boolean(statOf(setup9.folder) ?? statOf(store)) || isOnPath(setup9.program, ownEnv);
    return {
      ...setup9,
      name: runtime.name,
      isFound,
      besidePlugin: join(setup9.folder, OWN_NAME),
      skill: places.findLast(linkStatsOf) ?? places[0] ?? ""
    };
  });
}
function isBroughtByPlugin({ hasPlugin = false }, part) {
  return hasPlugin && part !== "statusline";
}
function agentsNamed(agents, options) {
  const known = agents.map(({ name }) => name);
  const names2 = (options.for ?? options.runtime)?.split(",").map((name) => name.trim());
  const unknown = names2?.find((name) => !known.includes(name));
  if (unknown === void 0) return names2 && agents.filter(({ name }) => names2.includes(name));
  throw new Failure("BAD_VALUE", `"${unknown}" is no agent that can be set up.`, {
    hint: `Did you mean ${nearest(unknown, known)}? The agents are ${known.join(", ")}.`
  });
}
function launchFrom(folder) {
  const script = join(folder, "scripts", `${OWN_NAME}.mjs`);
  return { script, command: (...args) => ["node", script, ...args].map(shellQuote).join(" ") };
}
function isOnPath(program, env) {
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  const folders = (env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.some((folder) => endings.some((ending) => isFile(join(folder, program + ending))));
}

// src/text/version.ts
var VERSION2 = "2.0.0";

// src/features/setup/formats/editor.ts
var Uneditable = class extends Error {
};
function unparsable(text, at) {
  return new Uneditable(`does not parse, at line ${text.slice(0, at).split("\n").length}`);
}
function withLastLineEnded(text) {
  return text === "" || text.endsWith("\n") ? text : `${text}
`;
}

// src/features/setup/origin.ts
var COPY_MARK = ".installed";
function originOf(root) {
  if (/[\\/](?:_npx|dlx|dlx-\d+|bunx-[^\\/]+|xfs-\w+)[\\/]/.test(root)) return "npx";
  if (/[\\/]plugins[\\/](?:cache|marketplaces)[\\/]/.test(root)) return "plugin";
  if (isFile(join(root, COPY_MARK))) return "install";
  if (statOf(join(root, ".git"))) return "git";
  return /[\\/]node_modules[\\/][^\\/]+$/.test(root) ? "npm" : "copy";
}
function isCached(root) {
  return ["npx", "plugin"].includes(originOf(root));
}
function versionAt(folder) {
  const hasOurBundles = ["session-observer.mjs", "read.mjs", "hook.mjs"].every(
    (name) => isFile(join(folder, "scripts", name))
  );
  return hasOurBundles ? /^ +version: "(.+)"/m.exec(readText(join(folder, "SKILL.md")) ?? "")?.[1] : void 0;
}

// src/features/setup/settings-file.ts
var MAX_LINKS = 40;
function openSettings(path) {
  const stats = statOf(path);
  if (stats && !stats.isFile()) throw new Uneditable("is not a file");
  const before = stats && readFileSync(path);
  const raw = before?.toString() ?? "";
  if (before && !before.equals(Buffer.from(raw))) throw new Uneditable("is not UTF-8");
  const bom = raw.startsWith("\uFEFF") ? "\uFEFF" : "";
  const lineEnd = raw.includes("\r\n") && !/(?<!\r)\n/.test(raw) ? "\r\n" : "\n";
  return {
    text: raw.slice(bom.length).replaceAll(lineEnd, "\n"),
    checkWritable() {
      if (before) accessSync(path, constants.W_OK);
      accessSync(nearestExisting(dirname(targetOf(path))), constants.W_OK);
    },
    replace(text) {
      const target = targetOf(path);
      const after = bom + text.replaceAll("\n", lineEnd);
      if (!before) {
        writeWhole(target, after, target);
        return void 0;
      }
      const backup = backupPath(`${path}.`, (other) => attempt(() => readFileSync(other).equals(before)) === true);
      writeWhole(backup, before, target);
      if (!readFileSync(target).equals(before)) throw new Uneditable("was being changed by another program");
      writeWhole(target, after, target);
      return backup;
    },
    removeIfOurs() {
      const isOurs2 = targetOf(path) === path && backupPath(`${path}.`).endsWith("backup");
      if (isOurs2) unlinkSync(path);
      return isOurs2;
    }
  };
}
function writeWhole(path, content, like) {
  const staged = `${path}.session-observer.tmp`;
  const stats = statOf(like);
  mkdirSync(dirname(path), { recursive: true });
  removeFile(staged);
  try {
    writeFileSync(staged, content, { mode: 384, flag: "wx", flush: true });
    if (stats) {
      chmodSync(staged, stats.mode & 511);
      attempt(() => chownSync(staged, stats.uid, stats.gid));
    }
    renameSync(staged, path);
  } finally {
    removeFile(staged);
  }
}
function targetOf(path, links2 = 0) {
  if (!linkStatsOf(path)?.isSymbolicLink()) return path;
  if (links2 > MAX_LINKS) throw new Uneditable("is a loop of links");
  return targetOf(resolve(realPath(dirname(path)), readlinkSync(path)), links2 + 1);
}

// src/features/setup/scout.ts
var SCOUT_FILE = "session-scout.md";
var PLUGIN_COMMAND = 'node "${CLAUDE_PLUGIN_ROOT}/scripts/session-observer.mjs"';
var USERS = "It is yours, or you have changed it.";
function placeScout(path, launch, { force, dryRun }) {
  const text = marked(
    readFileSync(manualPage("session-scout"), "utf8").replaceAll(PLUGIN_COMMAND, () => launch.command())
  );
  const before = readText(path);
  if (before === text) return { action: "unchanged" };
  const isUsers = linkStatsOf(path) !== void 0 && !isOurs(path);
  if (isUsers && !force) return { action: "kept", reason: `${USERS} --force replaces it.` };
  const backup = isUsers ? backupPath(`${path}.`) : void 0;
  if (backup && !dryRun) writeWhole(backup, before ?? "", path);
  if (!dryRun) writeWhole(path, text, path);
  return { action: before === void 0 ? "added" : "updated", backup };
}
function removeScout(path, { dryRun }) {
  if (!linkStatsOf(path)) return { action: "unchanged" };
  if (!isOurs(path)) return { action: "kept", reason: USERS };
  if (!dryRun) unlinkSync(path);
  return { action: "removed" };
}
function isOurs(path) {
  const text = readText(path) ?? "";
  return text === marked(text.slice(0, text.lastIndexOf("\n<!--")));
}
function marked(text) {
  return `${text}
<!-- session-observer install ${quickHash(text)} -->
`;
}

// src/features/setup/formats/scanner.ts
var Scanner = class {
  constructor(text) {
    this.at = 0;
    this.text = text;
  }
  take(pattern) {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }
  need(pattern) {
    const found = this.take(pattern);
    if (found === void 0) throw this.failure();
    return found;
  }
  /** Moves past `blank`, and gives the character that follows, without taking it. */
  peekAfter(blank) {
    this.take(blank);
    return this.text[this.at];
  }
  failure() {
    return unparsable(this.text, this.at);
  }
};

// src/features/setup/formats/json-tree.ts
var MAX_DEPTH2 = 200;
var BLANK = /\s*/y;
var BLANK_OR_COMMENT = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*/y;
var SCALAR = /"[^"\\]*(?:\\.[^"\\]*)*"|[\w.+-]+/y;
function treeOf(text, isLenient) {
  const scanner = new Scanner(text);
  const next = () => scanner.peekAfter(isLenient ? BLANK_OR_COMMENT : BLANK);
  const takeScalar = () => parseJson(scanner.take(SCALAR) ?? "");
  const takeKey = () => {
    const key = takeScalar();
    if (typeof key !== "string" || next() !== ":") throw scanner.failure();
    scanner.at += 1;
    return key;
  };
  const member = (hasKey, depth) => {
    next();
    const from = scanner.at;
    const key = hasKey ? takeKey() : void 0;
    const opening = next();
    const place = { from, valueFrom: scanner.at, key };
    if ((opening === "{" || opening === "[") && depth < MAX_DEPTH2) {
      const children = members(opening === "{" ? "}" : "]", depth + 1);
      return { ...place, children, to: scanner.at };
    }
    const scalar = takeScalar();
    if (scalar === void 0) throw unparsable(text, place.valueFrom);
    return { ...place, scalar, to: scanner.at };
  };
  const members = (closing, depth) => {
    const children = [];
    scanner.at += 1;
    while (next() !== closing) {
      const child = member(closing === "}", depth);
      children.push(child);
      const after = next();
      if (after === closing) break;
      if (after !== ",") throw scanner.failure();
      child.commaAt = scanner.at;
      scanner.at += 1;
    }
    if (!isLenient && children.at(-1)?.commaAt !== void 0) throw scanner.failure();
    scanner.at += 1;
    return children;
  };
  const root = member(false, 0);
  if (next() !== void 0) throw scanner.failure();
  return root;
}

// src/features/setup/formats/json.ts
var json = {
  entries(text, setting) {
    const path = text.trim() ? pathTo(text, setting) : [];
    const found = path[setting.keys.length];
    if (!found) return [];
    return setting.isListItem ? (found.children ?? []).flatMap((item) => entriesIn2(text, [...path, item])) : [entryAt(text, path)];
  },
  added(given, setting) {
    const text = given.trim() ? given : setting.blank ?? "{}\n";
    const path = pathTo(text, setting);
    const [key, ...deeper] = setting.keys.slice(path.length - 1);
    const leaf = setting.isListItem && key !== void 0 ? [setting.value] : setting.value;
    const value = deeper.reduceRight((inner, name) => ({ [name]: inner }), leaf);
    return inserted(text, path, key, value);
  }
};
function pathTo(text, { keys, format, isListItem }) {
  const path = [];
  let node = treeOf(text, format === "jsonc");
  while (node) {
    const key = keys[path.length];
    const opening = text[node.valueFrom];
    const name = node.key ?? "its whole";
    if (key !== void 0 && opening !== "{") throw new Uneditable(`does not have an object as ${name}`);
    if (key === void 0 && isListItem && opening !== "[") throw new Uneditable(`does not have a list as ${name}`);
    path.push(node);
    node = key === void 0 ? void 0 : node.children?.findLast((child) => child.key === key);
  }
  return path;
}
function entriesIn2(text, path) {
  const group2 = path.at(-1)?.children?.find(
    ({ children = [] }) => children.length > 1 && children.every((each2) => each2.key === void 0 && each2.children)
  );
  return group2?.children?.map((inner) => entryAt(text, [...path, group2, inner])) ?? [entryAt(text, path)];
}
function entryAt(text, path) {
  const stringsOf = ({ scalar, children = [] }) => typeof scalar === "string" ? [scalar] : children.flatMap(stringsOf);
  const { from = 0, to = 0 } = path.at(-1) ?? {};
  return { strings: path.slice(-1).flatMap(stringsOf), from, to, removed: () => removed(text, path) };
}
function removed(text, path) {
  const [parent, node] = path.slice(-2);
  if (!parent?.children || !node) return text;
  const end = node.commaAt === void 0 ? node.to : node.commaAt + 1;
  const start = text.slice(0, node.from).replace(/(?:\r?\n)?[ \t]*$/, "").length;
  const rest = text.slice(parent.valueFrom + 1, start) + text.slice(end, parent.to - 1);
  if (!rest.trim())
    return path.length > 2 ? removed(text, path.slice(0, -1)) : text.slice(0, parent.valueFrom + 1) + text.slice(parent.to - 1);
  const keepsLineBreak = text.slice(start, node.from).includes("\n") && !/^[ \t\r]*\n/.test(text.slice(end));
  const cut2 = text.slice(0, keepsLineBreak ? node.from : start) + text.slice(end);
  const commaAt = node.commaAt === void 0 ? parent.children.at(-2)?.commaAt : void 0;
  return commaAt === void 0 ? cut2 : cut2.slice(0, commaAt) + cut2.slice(commaAt + 1);
}
function inserted(text, path, key, value) {
  const { children = [], valueFrom, to = 0 } = path.at(-1) ?? {};
  const last = children.at(-1);
  const isOneLine = last ? !text.slice(valueFrom, to).includes("\n") : path.length > 1 && !text.trim().includes("\n");
  const step = isOneLine ? "" : /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const lineAt = (depth) => isOneLine ? "" : `
${step.repeat(depth)}`;
  const label = key === void 0 ? "" : `${JSON.stringify(key)}:${isOneLine ? "" : " "}`;
  const member = label + JSON.stringify(value, void 0, step).replaceAll("\n", lineAt(path.length));
  const end = text.slice(0, to - 1).trimEnd().length;
  const before = last && last.commaAt === void 0 ? `${text.slice(0, last.to)},${text.slice(last.to, end)}` : text.slice(0, end);
  const gap = text.slice(end, to - 1);
  const trailing = last?.commaAt === void 0 ? "" : ",";
  return before + lineAt(path.length) + member + trailing + (last || gap.includes("\n") ? gap : lineAt(path.length - 1)) + text.slice(to - 1);
}

// src/features/setup/formats/toml.ts
var QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;
var STRING = new RegExp(String.raw`"{3}(?:[^\\]|\\[^])*?"{3,5}|'{3}[^]*?'{3,5}|${QUOTED}`, "y");
var SEGMENT = String.raw`[ \t]*(?:[\w-]+|${QUOTED})[ \t]*`;
var KEY = String.raw`${SEGMENT}(?:\.${SEGMENT})*`;
var HEADER2 = new RegExp(String.raw`\[${KEY}\]|\[\[${KEY}\]\]`, "y");
var ASSIGNMENT = new RegExp(String.raw`${KEY}=[ \t]*`, "y");
var BARE = /true|false|[+-]?(?:inf|nan|\d(?:[\w:.+-]| \d\d:)*)/y;
var BLANK2 = /(?:\s|#.*)*/y;
var END_OF_LINE = /[ \t]*(?:#.*)?(?:\r?\n|$)/y;
var MAX_DEPTH3 = 200;
var toml = {
  entries(text, { keys }) {
    const all = statementsOf(text);
    const shares = (statement, count) => keys.slice(0, count).every((key, at) => statement.keys[at] === key);
    if (all.some((each2) => !each2.isHeader && each2.keys.length < keys.length && shares(each2, each2.keys.length)))
      throw new Uneditable(`writes ${keys[0]} inline, so no table can be added to it`);
    const own2 = all.filter((statement) => shares(statement, keys.length));
    const removed2 = () => own2.reduceRight(
      (rest, { from, to, isHeader }) => rest.slice(0, isHeader && rest.endsWith("\n\n", from) ? from - 1 : from) + rest.slice(to),
      text
    );
    const span = { from: own2[0]?.from ?? 0, to: own2.at(-1)?.to ?? 0 };
    return own2.length > 0 ? [{ strings: own2.flatMap(({ strings }) => strings), ...span, removed: removed2 }] : [];
  },
  // JSON's strings and lists are TOML's too.
  added(text, { keys, value }) {
    const lines = Object.entries(value).map(([key, each2]) => `${key} = ${JSON.stringify(each2)}
`);
    return `${text && `${withLastLineEnded(text)}
`}[${keys.join(".")}]
${lines.join("")}`;
  }
};
function statementsOf(text) {
  const scanner = new Scanner(text);
  const statements = [];
  const defined = /* @__PURE__ */ new Set();
  let table = [];
  while (scanner.peekAfter(BLANK2) !== void 0) {
    const from = text.lastIndexOf("\n", scanner.at) + 1;
    const header = scanner.take(HEADER2);
    if (header) table = keysIn(header);
    const keys = header ? table : [...table, ...keysIn(scanner.need(ASSIGNMENT))];
    const strings = header ? [] : takeValue(scanner, 0);
    scanner.need(END_OF_LINE);
    const name = `${keys.join("\0")}\0`;
    if (header?.startsWith("[[")) {
      for (const other of defined) if (other.startsWith(name)) defined.delete(other);
    }
    if (defined.has(name)) throw unparsable(text, from);
    defined.add(name);
    statements.push({ keys, isHeader: header !== void 0, strings, from, to: scanner.at });
  }
  return statements;
}
function takeValue(scanner, depth) {
  const opening = depth < MAX_DEPTH3 ? scanner.take(/[[{]/y) : void 0;
  if (!opening) return scanner.take(BARE) ? [] : [unquoted(scanner.need(STRING))];
  const closing = opening === "[" ? "]" : "}";
  const strings = [];
  while (scanner.peekAfter(BLANK2) !== closing) {
    if (opening === "{") scanner.need(ASSIGNMENT);
    strings.push(...takeValue(scanner, depth + 1));
    if (scanner.peekAfter(BLANK2) !== closing) scanner.need(/,/y);
  }
  scanner.at += 1;
  return strings;
}
function keysIn(dotted) {
  return dotted.match(new RegExp(String.raw`[\w-]+|${QUOTED}`, "g"))?.map(unquoted) ?? [];
}
function unquoted(text) {
  return text.startsWith('"') ? asString(parseJson(text)) ?? text : text.replace(/^'|'$/g, "");
}

// src/features/setup/formats/yaml.ts
var IGNORED = /^\s*(?:#|$)|^---\s*$/;
var ITEM2 = /^ *-(?:\s|$)/;
var KEYED = /^ *("[^"]*"|'[^']*'|[^\s"'#[{-][^:]*):(?: +(.*))?$/;
var SCALAR2 = /"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^\s"'[\]{},]+/g;
var NOTHING = /^(?:\[\]|\{\}|null|~)?\s*(?:#.*)?$/;
var yaml = {
  entries(text, setting) {
    const lines = text.split("\n");
    const { parent, children } = placeOf3(lines, setting);
    return children.filter(({ key }) => setting.isListItem || key === setting.keys[1]).map(({ from, to }) => {
      const own2 = lines.slice(from, to).join("\n");
      const start = from === 0 ? 0 : lines.slice(0, from).join("\n").length + 1;
      const removed2 = () => {
        if (setting.isListItem && (own2.match(/\bid"?:/g) ?? []).length > 1)
          throw new Uneditable("has our entry in one item with others");
        const rest = lines.toSpliced(from, to - from);
        if (children.length > 1) return rest.join("\n");
        return (parent ? rest.toSpliced(parent.from, 1) : rest.toSpliced(from, 0, "[]")).join("\n");
      };
      return { strings: (own2.match(SCALAR2) ?? []).map(unquoted2), from: start, to: start + own2.length, removed: removed2 };
    });
  },
  // JSON's values are YAML's too.
  added(text, setting) {
    const lines = withLastLineEnded(text).split("\n");
    const { parent, children } = placeOf3(lines, setting);
    const fields = Object.entries(setting.value).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
    const last = children.at(-1);
    const indent = last ? /^ */.exec(lines[last.from] ?? "")?.[0] : void 0;
    if (setting.isListItem) {
      const item = fields.map((field2, at) => `${indent ?? ""}${at === 0 ? "-" : " "} ${field2}`);
      return lines.filter((line) => !line.startsWith("[]")).toSpliced(-1, 0, ...item).join("\n");
    }
    const [section, name] = setting.keys;
    const block = [`${name}:`, ...fields.map((field2) => `  ${field2}`)].map((line) => (indent ?? "  ") + line);
    if (last) return lines.toSpliced(last.to, 0, ...block).join("\n");
    return lines.toSpliced(parent?.from ?? -1, parent ? 1 : 0, `${section}:`, ...block).join("\n");
  }
};
function placeOf3(lines, { keys: [section], isListItem }) {
  const top = blocksOf2(
    lines.map((line) => isListItem && NOTHING.test(line) ? "" : line),
    0,
    lines.length,
    isListItem === true
  );
  if (isListItem) return { children: top };
  const parent = top.findLast(({ key }) => key === section);
  if (parent && !NOTHING.test(parent.inline))
    throw new Uneditable(`writes ${section} inline, so nothing can be added to it`);
  return { parent, children: parent ? blocksOf2(lines, parent.from + 1, parent.to, false) : [] };
}
function blocksOf2(lines, from, to, isList) {
  const blocks = [];
  let depth;
  for (let at = from; at < to; at++) {
    const line = lines[at]?.trimEnd() ?? "";
    if (IGNORED.test(line)) continue;
    const indent = line.search(/[^ ]/);
    depth ??= from === 0 ? 0 : indent;
    const last = blocks.at(-1);
    const [, key, inline = ""] = KEYED.exec(line) ?? [];
    if (last && (indent > depth || !isList && indent === depth && ITEM2.test(line))) last.to = at + 1;
    else if (indent === depth && (isList ? ITEM2.test(line) : key))
      blocks.push({ from: at, to: at + 1, key: key && unquoted2(key), inline });
    else throw unparsableAt(at);
  }
  const unclosed = blocks.find(
    ({ inline, from: start, to: end }) => /^["'[{]/.test(inline) && !/["'\]}]\s*(?:#.*)?$/.test([inline.slice(1), ...lines.slice(start + 1, end)].join(" "))
  );
  if (unclosed) throw unparsableAt(unclosed.from);
  return blocks;
}
function unparsableAt(at) {
  return new Uneditable(`does not parse, or has a layout that we cannot edit, at line ${at + 1}`);
}
function unquoted2(text) {
  return text.startsWith("'") ? text.slice(1, -1).replaceAll("''", "'") : asString(parseJson(text)) ?? text;
}

// src/features/setup/settings.ts
var EDITORS = { json, jsonc: json, toml, yaml };
var OWN_COMMAND = /^(?:\S*node )?((?:'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|])+) (?:hook|statusline)(?: [\w.=-]+)*$/;
var OWN_SCRIPT = /(?:^|[\\/])session-observer(?:\.mjs)?$/;
function editSettings(runtime, settings, edit2, manner) {
  return [...new Set(settings.map(({ file }) => file))].flatMap((path) => {
    const own2 = settings.filter(({ file }) => file === path);
    return [...editFile(path, own2, edit2, manner)].map(([part, outcome]) => ({ runtime, part, path, ...outcome }));
  });
}
function editFile(file, settings, edit2, { dryRun }) {
  const outcomes = /* @__PURE__ */ new Map();
  const written = outcomeOf2(() => {
    try {
      const opened = openSettings(file);
      let { text } = opened;
      for (const setting of settings) {
        const { text: after, ...outcome } = edit2(text, setting);
        if (outcome.action !== "unchanged" || !outcomes.has(setting.part)) outcomes.set(setting.part, outcome);
        text = after;
      }
      if (text !== opened.text) opened.checkWritable();
      const isBlank = ["", "{}", "[]", settings[0]?.blank?.trim()].includes(text.trim());
      if (dryRun || text === opened.text) return { action: "unchanged" };
      const wasRemoved = isBlank && opened.removeIfOurs();
      return { action: "unchanged", backup: wasRemoved ? void 0 : opened.replace(text) };
    } catch (error) {
      if (!(error instanceof Uneditable)) throw error;
      return { action: "refused", reason: `It ${error.message}. It was left alone: change that, and run this again.` };
    }
  });
  if (written.action === "refused") return new Map(settings.map(({ part }) => [part, written]));
  for (const outcome of outcomes.values()) if (hasChanged(outcome)) outcome.backup = written.backup;
  return outcomes;
}
function adding(script, { force }) {
  return (text, setting) => {
    const editor = EDITORS[setting.format];
    const entries = editor.entries(text, setting);
    if (entries.some((entry) => scriptOf(entry) === script)) return { action: "unchanged", text };
    const own2 = entries.find(scriptOf);
    if (own2)
      return scriptOf(own2) === OWN_NAME ? { action: "unchanged", text } : { action: "updated", text: repointed(text, own2, script) };
    const rival = entries.find(({ strings }) => !setting.isListItem || strings.includes(OWN_NAME));
    if (!rival) return { action: "added", text: editor.added(text, setting) };
    if (force) return { action: "updated", text: editor.added(rival.removed(), setting) };
    const what = setting.part === "statusline" ? "a status line" : `another server named ${OWN_NAME}`;
    return { action: "refused", reason: `It already has ${what}. --force replaces that.`, text };
  };
}
function repointed(text, entry, script) {
  const command = entry.strings.find((each2) => OWN_COMMAND.test(each2));
  const old = command ?? scriptOf(entry) ?? "";
  const now = command?.replace(OWN_COMMAND.exec(command)?.[1] ?? "", () => shellQuote(script)) ?? script;
  const written = text.slice(entry.from, entry.to);
  const spelling = [JSON.stringify(old), `'${old}'`, old].find((each2) => written.includes(each2));
  if (!spelling) throw new Uneditable(`has an entry of ours for ${scriptOf(entry)}, with escapes that we cannot edit`);
  return text.slice(0, entry.from) + written.replace(spelling, () => JSON.stringify(now)) + text.slice(entry.to);
}
var removing = (before, setting) => {
  const own2 = EDITORS[setting.format].entries(before, setting).find(scriptOf);
  return own2 ? { action: "removed", text: removing(own2.removed(), setting).text } : { action: "unchanged", text: before };
};
function scriptsIn(setting) {
  return EDITORS[setting.format].entries(openSettings(setting.file).text, setting).flatMap((entry) => scriptOf(entry) ?? []);
}
function scriptOf({ strings }) {
  const words = strings.includes("mcp") ? strings.slice(0, strings.lastIndexOf("mcp")).slice(-1) : strings.map((text) => unquoted3(OWN_COMMAND.exec(text)?.[1] ?? ""));
  return words.find((word) => OWN_SCRIPT.test(word));
}
function unquoted3(word) {
  return word.replace(/'([^']*)'|"([^"]*)"|\\(')/g, "$1$2$3");
}

// src/features/setup/skill.ts
var CONTENTS = ["SKILL.md", "LICENSE", "scripts", "references"];
function occupantOf(path) {
  const stats = linkStatsOf(path);
  if (!stats) return "nothing";
  if (!statOf(path)) return "broken link";
  if (!versionAt(path)) return "other skill";
  if (stats.isSymbolicLink()) return "link";
  return originOf(path) === "install" ? "copy" : "user's copy";
}
function placeSkill(root, path, { force, dryRun }) {
  if (!dryRun) discardInterim(path);
  const occupant = occupantOf(path);
  const copies = isCached(root) || originOf(root) === "install";
  if (realPath(path) === root || copies && versionAt(path) && isSameContent(root, path))
    return { action: "unchanged" };
  if (occupant === "other skill" && !force)
    return {
      action: "refused",
      reason: "Another skill has this name, perhaps session-observer 1.x. --force moves it aside."
    };
  if (!force && (occupant === "user's copy" || occupant === "link" && copies))
    return { action: "kept", reason: `It is your own copy, of version ${versionAt(path)}. --force moves it aside.` };
  const isUsers = occupant === "other skill" || occupant === "user's copy";
  const backup = isUsers ? backupPath(join(dirname(realPath(dirname(path))), "skill.")) : void 0;
  if (!dryRun) swapIn(path, (staged) => copies ? copy(root, staged) : symlinkSync(root, staged, "junction"), backup);
  return { action: copies ? "copied" : "linked", backup };
}
function removeSkill(path, { dryRun }) {
  if (!dryRun) discardInterim(path);
  const occupant = occupantOf(path);
  if (occupant === "nothing") return { action: "unchanged" };
  if (occupant === "other skill") return { action: "kept", reason: "It is another skill." };
  if (occupant === "user's copy")
    return { action: "kept", reason: "install did not make it. Delete it yourself if you want it gone." };
  if (!dryRun) swapIn(path);
  return { action: "removed" };
}
function swapIn(path, stage, backup) {
  const [staged, old] = interimPaths(path);
  mkdirSync(dirname(path), { recursive: true });
  try {
    stage?.(staged);
    if (linkStatsOf(path)) renameSync(path, backup ?? old);
    if (stage) renameSync(staged, path);
  } finally {
    discardInterim(path);
  }
}
function interimPaths(path) {
  return [`${path}.new.tmp`, `${path}.old.tmp`];
}
function discardInterim(path) {
  for (const interim of interimPaths(path)) {
    const stats = linkStatsOf(interim);
    if (stats?.isSymbolicLink()) unlinkSync(interim);
    else if (stats) rmSync(interim, { recursive: true, force: true });
  }
}
function copy(root, to) {
  for (const name of CONTENTS)
    if (statOf(join(root, name))) cpSync(join(root, name), join(to, name), { recursive: true });
  writeFileSync(join(to, COPY_MARK), "Made by session-observer install, which may replace or remove this folder.\n");
}
function isSameContent(root, other) {
  const filesUnder = (name) => statOf(join(root, name))?.isDirectory() ? readdirSync(join(root, name)).flatMap((inner) => filesUnder(join(name, inner))) : [name];
  return CONTENTS.flatMap(filesUnder).filter((name) => isFile(join(root, name))).every(
    (name) => isFile(join(other, name)) && readFileSync(join(root, name)).equals(readFileSync(join(other, name)))
  );
}

// src/features/setup/checks.ts
function checkSetup(agent, context, problems) {
  const { name, skill, subagentFolder, hasPlugin = false } = agent;
  const fixWith = (...flags) => commandLine("install", "--for", name, ...flags);
  const installed = { skill: hasPlugin || versionAt(skill) !== void 0 };
  if (subagentFolder) installed.scout = hasPlugin || statOf(join(subagentFolder, SCOUT_FILE)) !== void 0;
  problems.push(...skillProblems(skill, fixWith));
  const settings = agent.settings(launchFrom(skill));
  for (const part of new Set(settings.map((setting) => setting.part))) {
    const own2 = settings.filter((setting) => setting.part === part);
    const found = own2.map((setting) => readScripts(setting, problems));
    const scripts = found.flat();
    const isBrought = isBroughtByPlugin(agent, part);
    const lost = scripts.find((script) => isAbsolute(script) && !statOf(script));
    const report2 = (problem, fix) => problems.push({ problem: `${own2[0]?.file}: ${problem}`, fix });
    installed[part] = isBrought || scripts.length > 0;
    if (scripts.length === 0) continue;
    if (isBrought) report2(`the plugin brings the ${part} too.`, commandLine("uninstall", "--for", name, `--${part}`));
    else if (lost) report2(`the entry for ${part} runs ${lost}, which is missing.`, fixWith(`--${part}`));
    else if (found.some(({ length }) => length === 0)) report2(`some of our ${part} are missing.`, fixWith(`--${part}`));
    else if (!isOnPath("node", context.env))
      report2(`the entry for ${part} runs node, which is not on the PATH.`, "Put it there.");
  }
  return installed;
}
function skillProblems(path, fixWith) {
  const occupant = occupantOf(path);
  const version2 = versionAt(path);
  if (occupant === "broken link") return [{ problem: `${path} is a link to nothing.`, fix: fixWith() }];
  if (occupant === "other skill")
    return [
      { problem: `${path} is another skill of our name, perhaps session-observer 1.x.`, fix: fixWith("--force") }
    ];
  if (!version2 || version2 === VERSION2) return [];
  return [
    {
      problem: `${path} is version ${version2}, and this is ${VERSION2}.`,
      fix: `Update the older one. To use this one there: ${fixWith("--force")}`
    }
  ];
}
function readScripts(setting, problems) {
  try {
    return scriptsIn(setting);
  } catch (error) {
    if (!(error instanceof Uneditable) && !isExpected(error)) throw error;
    problems.push({
      problem: `${setting.file} ${error instanceof Uneditable ? error.message : "cannot be read"}.`,
      fix: "Mend it. install leaves it alone."
    });
    return [];
  }
}

// src/text/secret-values.ts
var WORD_START = String.raw`(?:(?<![\w-])|(?<=\\[nrt]))`;
var SECRET_WORDS = /* @__PURE__ */ new Set([
  "secret",
  "password",
  "passwd",
  "passphrase",
  "pwd",
  "token",
  "credential",
  "credentials",
  "apikey"
]);
var KINDS_OF_KEY = /* @__PURE__ */ new Set(["api", "access", "private", "secret", "signing", "encryption", "master"]);
var ABOUT = new Set(
  "url uri endpoint path file dir name id type count length len limit size ttl expiry expires timeout header field env var prefix usage budget required enabled policy".split(
    " "
  )
);
var HINT = /secret|pass|pwd|token|credential|key/i;
var HINT_IN_TEXT = new RegExp(String.raw`(?:${HINT.source})[\w-]{0,80}(?:\\?["']|[ \t]{0,8}[:=])|--\w`, "i");
var ASSIGNMENT2 = new RegExp(
  String.raw`${WORD_START}([\w-]{3,80})((?:\\?["']\]?|: \w{1,20}(?= =))?(?:[ \t]{0,8}(?:=>|:=|=(?!=))|:(?![:/=]))[ \t]{0,8}|(?<=--[\w-]{3,40}) )`,
  "g"
);
var VALUE = /(\\?["'`])((?:(?!\1)[^\n]){1,1000})(?=\1)|[^\s"'`\\,;&)]{1,4000}/y;
var NOT_A_SECRET = /^(?:\$[{(]|\$[A-Za-z_]\w*$|\{\{|\{\w*\}$|<.*>$|<\w+$|\[REDACTED|%\w+%?$|[*.x]+$|(?:true|false|null|nil|none|undefined|required|include|omit|same-origin)$)/i;
var CODE = /^(?:[{[(!-]|[\w$.?]+[([<]|[A-Za-z_$][\w$]*(?:\??\.[A-Za-z_$][\w$]*)+$)/;
function* secretValues(text) {
  if (!HINT_IN_TEXT.test(text)) return;
  let searched2 = 0;
  for (const { 0: whole, 1: name = "", 2: operator = "", index } of text.matchAll(ASSIGNMENT2)) {
    const certainty = index >= searched2 && HINT.test(name) ? certaintyOf(name) : void 0;
    if (!certainty) continue;
    VALUE.lastIndex = index + whole.length;
    const [raw, quote = "", quoted2] = VALUE.exec(text) ?? [];
    const value = quoted2 ?? raw;
    if (value === void 0 || NOT_A_SECRET.test(value)) continue;
    const from = index + whole.length + quote.length;
    const isSecret = certainty === "maybe" ? looksRandom(value) : quote !== "" || isBareSecret(name, operator, value);
    if (!isSecret) continue;
    searched2 = from + value.length;
    yield { from, to: searched2 };
  }
}
function certaintyOf(name) {
  const isConstant = name === name.toUpperCase();
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1_$2").toLowerCase().split(/[\d_-]+/).filter(Boolean);
  const isSecretAt = (word, at2) => SECRET_WORDS.has(word) || /(?:password|secret|token)$/.test(word) || word === "key" && KINDS_OF_KEY.has(words[at2 - 1] ?? "") || word === "pass" && isConstant;
  const at = words.findLastIndex(isSecretAt);
  if (name === "PWD" || ABOUT.has(words.at(-1) ?? "")) return void 0;
  if (at >= 0) return at === words.length - 1 ? "sure" : "maybe";
  return isConstant && words.at(-1) === "key" ? "maybe" : void 0;
}
function isBareSecret(name, operator, value) {
  if (CODE.test(value)) return false;
  if (name === name.toUpperCase()) return operator === "=" || !/^[A-Za-z_]+$/.test(value);
  if (operator !== "=") return looksRandom(value);
  const isVariable = /^[A-Za-z_]+$/.test(value) && (value.includes("_") || /[a-z][A-Z]/.test(value) || name.endsWith(value));
  return !isVariable;
}
function looksRandom(value) {
  return value.length >= 6 && /[\d!@#%^+]/.test(value) && /[a-z]/i.test(value) && !/\s/.test(value) && !CODE.test(value);
}

// src/text/redact.ts
var MASK = "[REDACTED]";
var TOKEN_SHAPES = [
  String.raw`sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}`,
  String.raw`sk-(?=[\w-]{0,200}?[A-Za-z0-9]{16})[\w-]{16,}`,
  String.raw`[sr]k_(?:live|test)_\w{16,}`,
  String.raw`(?:gh[pousr]|github_pat|npm|hf|gsk|whsec|shpat|dop_v1)_(?=\w{0,100}?[A-Za-z0-9]{20})\w{20,}`,
  String.raw`(?:glpat|pypi|xai)-(?=[\w-]{0,200}?[A-Z0-9])[\w-]{20,}`,
  String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}\b`,
  String.raw`AIza[\w-]{30,}`,
  String.raw`ya29\.[\w.-]{20,}`,
  String.raw`(?:xox[abeprs]|xapp)-[\w-]{10,}`,
  String.raw`SG\.[\w-]{16,}\.[\w-]{16,}`,
  String.raw`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{4,}`
];
var GAP = String.raw`(?:[\s"',+]|\\[nr]){0,80}`;
var BASE64 = "[A-Za-z0-9+/=]";
var PATTERNS = [
  // An unfinished key is masked as far as its text goes.
  [
    /-----BEGIN /,
    new RegExp(
      String.raw`()-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:${GAP}(?:${BASE64}{16,}|[\w-]{1,20}: [^\n\\]{1,100})){1,500}` + String.raw`(?:${GAP}${BASE64}{0,15}(?:\s=${BASE64}{4})?(?:\s|\\[nr]){0,80}-----END [A-Z ]{0,40}-----)?`,
      "g"
    )
  ],
  [/\b[\w.-]{15}/, new RegExp(`()${WORD_START}(?:${TOKEN_SHAPES.join("|")})`, "g")],
  [/@/, /(:\/\/[^\s:/@"']{0,200}:)(?![$<{[]|\d+[?#])[^\s/"']{1,200}(?=@)/g],
  [/curl /, /(\bcurl [^\n]{0,300}?(?<= )(?:-u ?|--user[ =])["']?[^\s:"']{0,100}:)(?![$<{[])[^\s"']{1,200}/g],
  [/ -p/, /(\b(?:mysql|mariadb)\w{0,10} [^\n|;&]{0,300}?(?<= )-p["']?)(?![$<{[])[^\s"']{1,200}/g],
  [/slack/, /(hooks\.slack\.com\/services\/)[\w/]{20,}/g],
  [
    /earer|uthorization/,
    /(\b(?:[Bb]earer|[Aa]uthorization\\?["']?: \\?["']?(?:[Bb]asic|[Tt]oken)) )(?=[\w.~+/-]{0,200}?[\dA-Z=])[\w.~+/-]{16,}=*/g
  ]
];
var COLOUR = /(?:\x1b|\\u001b)\[[\d;]{0,40}[mK]/g;
function redact(text) {
  const masked = mask(text);
  if (!text.includes("\x1B") && !text.includes("\\u001b")) return masked;
  const plain = mask(text.replace(COLOUR, ""));
  return plain.count > 0 ? plain : masked;
}
var LOOKAHEAD_CHARS = 4e3;
function redactStart(text, chars, tidy = (masked) => masked) {
  for (let size = chars + LOOKAHEAD_CHARS; ; size *= 2) {
    const masked = redact(text.slice(0, size));
    const tidied = tidy(masked.text);
    if (size >= text.length || tidied.length > chars + LOOKAHEAD_CHARS / 4)
      return { text: tidied, count: masked.count };
  }
}
function mask(original) {
  let count = 0;
  let text = original;
  for (const [hint, pattern] of PATTERNS) {
    if (!hint.test(text)) continue;
    text = text.replace(pattern, (_secret, context) => {
      count += 1;
      return context + MASK;
    });
  }
  let masked = "";
  let copied = 0;
  for (const { from, to } of secretValues(text)) {
    masked += text.slice(copied, from) + MASK;
    copied = to;
    count += 1;
  }
  return { text: masked + text.slice(copied), count };
}

// src/features/setup/update.ts
var TIMEOUT_MS2 = 3e5;
var RUN_AGAIN = "Run install again, with npx or from the plugin, at the newer version.";
var BY_HAND = {
  npx: RUN_AGAIN,
  install: RUN_AGAIN,
  plugin: `Run: claude plugin update ${OWN_NAME}@${OWN_NAME}`,
  copy: "Copy the newer version over it. If it came from `npx skills add`, run: npx skills update"
};
function version() {
  const path = skillPath();
  return { schemaVersion: 1, version: VERSION2, method: originOf(path), path, node: process.versions.node };
}
function update({ check = false }) {
  const { method, path } = version();
  if (method !== "git" && method !== "npm")
    throw new Failure("CANNOT_UPDATE", `${path} was not installed by git or npm, so it cannot update itself.`, {
      hint: BY_HAND[method]
    });
  const { latest: latest2, available, apply } = method === "git" ? fromGit(path) : fromNpm(path);
  const updated = available && !check;
  if (updated) apply();
  return {
    schemaVersion: 1,
    method,
    version: VERSION2,
    latest: updated && versionAt(path) || latest2,
    available,
    updated
  };
}
function fromGit(root) {
  const git = (...args) => run2("git", args, root);
  git("fetch", "--quiet");
  return {
    available: git("rev-list", "--count", "HEAD..@{upstream}") !== "0",
    latest: asString(parseObject(git("show", "@{upstream}:package.json"))?.version) ?? VERSION2,
    apply: () => git("merge", "--ff-only", "--quiet", "@{upstream}")
  };
}
function fromNpm(root) {
  const project = dirname(dirname(root));
  const manifest = readObject(join(project, "package.json"));
  const wanted = asString({ ...asObject(manifest?.devDependencies), ...asObject(manifest?.dependencies) }[OWN_NAME]);
  const spec = wanted?.includes(":") ? wanted : `${OWN_NAME}@latest`;
  const npm = (...args) => run2("npm", args, project);
  const found = parseObject(npm("view", "--json", "--", spec)) ?? {};
  if (asObject(found.bin)[OWN_NAME] !== `scripts/${OWN_NAME}.mjs`)
    throw new Failure("CANNOT_UPDATE", `What npm has as ${spec} is another program.`, {
      hint: "Install the newer version from its tarball or git URL."
    });
  const latest2 = asString(found.version) ?? VERSION2;
  const prefix = process.platform === "win32" ? project : dirname(project);
  return {
    latest: latest2,
    available: isNewer(latest2, VERSION2),
    apply: () => npm("install", ...manifest ? [] : ["--global", "--prefix", prefix], "--", spec)
  };
}
function isNewer(theirs, ours) {
  return theirs.replace(/[-+].*/, "").localeCompare(ours, "en", { numeric: true }) > 0;
}
function run2(program, args, cwd) {
  const command = [program, ...args].map(shellQuote).join(" ");
  const options = {
    cwd,
    encoding: "utf8",
    timeout: TIMEOUT_MS2,
    env: { ...process.env, GIT_TERMINAL_PROMPT: "0" }
  };
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { status, stdout, stderr, error } = process.platform === "win32" ? spawnSync(command, { ...options, shell: true }) : spawnSync(program, args, options);
  if (status === 0) return stdout.trim();
  const cause = error ? errorCode(error) : stderr.trim().split("\n").slice(0, 3).join(" ");
  throw new Failure("UPDATE_FAILED", redact(`${command} failed: ${cause}`).text, {
    hint: `Nothing was changed. Run it in ${cwd} to see more.`
  });
}

// src/features/setup/doctor.ts
function doctor(options = {}) {
  const request = createRequest(options);
  const named = namedRuntime(options.runtime);
  const problems = [];
  const agents = request.homeFlags.length > 0 ? [] : agentsOf(request).filter(({ isFound }) => isFound);
  const runtimes = (named ? [named] : RUNTIMES).map(
    (runtime) => examine(
      request,
      runtime,
      agents.find(({ name }) => name === runtime.name),
      problems
    )
  );
  const state = { path: request.folders.primary, writable: isWritable(request.folders.primary) };
  const node = { version: process.versions.node, zstd: "zstdDecompressSync" in process.getBuiltinModule("node:zlib") };
  problems.push(...stateProblems(request, state.writable));
  if (runtimes.every(({ sessions }) => sessions === 0)) {
    problems.push({
      problem: "No agent has written a session in this home folder.",
      fix: `If a store was moved, set its variable or pass --home: ${manualPage("sessions")}`
    });
  }
  const distinct = [...new Map(problems.map((each2) => [each2.problem, each2])).values()];
  return { ...version(), ok: problems.length === 0, node, state, runtimes, problems: distinct };
}
function examine(request, runtime, agent, problems) {
  const stores = request.storesOf(runtime);
  const sessions = sessionsOf(request, runtime, problems);
  const unknown = /* @__PURE__ */ new Map();
  for (const session of sessions) problems.push(...transcriptProblems(session, unknown));
  for (const store of stores) {
    if (statOf(store) && !mayAccess(store, constants.R_OK | constants.X_OK)) {
      problems.push({
        problem: `${store} may not be read.`,
        fix: "Run as the user who owns it, or mend its permissions."
      });
    }
    for (const path of runningSessionsOf(request, runtime, store)?.damaged ?? []) {
      problems.push({
        problem: `The registry entry ${path} is damaged, so its session is not seen as running.`,
        fix: "Delete it if that process has ended."
      });
    }
  }
  const hooks = runtime.host ? hasHooks(request, runtime) : null;
  if (hooks === false && allFollows(request.folders).some(({ reader }) => reader.startsWith(`${runtime.name}:`))) {
    problems.push({
      problem: `A ${runtime.name} session follows a peer, but has no hooks to deliver anything.`,
      fix: commandLine("install", "--for", runtime.name, "--hooks")
    });
  }
  return {
    runtime: runtime.name,
    stores: stores.map((path) => ({ path, found: statOf(path) !== void 0 })),
    sessions: sessions.filter(({ subagent }) => !subagent).length,
    versions: [...new Set(sessions.flatMap((session) => session.version ?? []))].sort(),
    unknownTypes: Object.fromEntries(unknown),
    hooks,
    installed: agent ? checkSetup(agent, request, problems) : null
  };
}
function sessionsOf(request, runtime, problems) {
  try {
    const listed = listTranscripts(request, [runtime], { subagents: true });
    for (const store of request.storesOf(runtime)) {
      const problem = request.storeProblems.get(store);
      if (problem !== void 0) problems.push({ problem, fix: "The other stores are still read." });
    }
    return listed.flatMap((each2) => openSession(request, each2) ?? []);
  } catch (error) {
    problems.push(problemOf(error));
    return [];
  }
}
function problemOf(error) {
  if (!isExpected(error)) throw error;
  const { message, hint } = toFailure(error);
  return { problem: message, fix: hint };
}
function transcriptProblems(session, unknown) {
  const { path } = session;
  const counts = { unknown: 0, malformed: 0, oversize: 0, shortened: 0, "missing-history": 0, "torn-frame": 0 };
  try {
    const { nextIndex } = explainingErrors(
      session,
      () => session.runtime.read(session, {
        wants: {},
        parseAll: true,
        emit(event) {
          if (event.kind === "damage") counts[event.reason] += 1;
          if (event.kind !== "unknown") return;
          counts.unknown += 1;
          unknown.set(event.type, (unknown.get(event.type) ?? 0) + 1);
        }
      })
    );
    const yieldsNothing = nextIndex === 0 && counts.malformed === 0 && session.size > 0;
    const lines = counts.malformed + counts.oversize + (yieldsNothing ? 1 : 0);
    return [
      lines > 0 && {
        problem: `${path} has ${plural(lines, "line")} that cannot be read.`,
        fix: "The rest is still shown. Restore the file from a backup if those lines matter."
      },
      counts["torn-frame"] > 0 && {
        problem: `${path} has a zstd frame that is cut off or damaged.`,
        fix: "The rest is still shown. Restore the file from a backup if that part matters."
      },
      counts["missing-history"] > 0 && {
        problem: `${path} continues a transcript that is missing.`,
        fix: "Restore the earlier file to see its start."
      },
      counts.unknown * 2 > nextIndex && {
        problem: `Most records of ${path} are of unknown types.`,
        fix: "Update session-observer, and report the types if that does not help."
      }
    ].filter((problem) => problem !== false);
  } catch (error) {
    return [problemOf(error)];
  }
}
function stateProblems({ folders, reader, registered }, isStateWritable) {
  const { damaged, damagedSeparate } = readLegacy(folders);
  const corrupt = [...listPositions(folders, reader).damaged, damaged, damagedSeparate?.path].filter(
    (path) => path !== void 0
  );
  const lost = [...registered()].filter(([, path]) => !statOf(path));
  return [
    ...isStateWritable ? [] : [
      {
        problem: `${folders.primary} cannot be written, so state goes to the temporary directory.`,
        fix: "In a sandbox that is expected. Otherwise mend its permissions, or set STATE_DIR."
      }
    ],
    ...corrupt.map((path) => ({
      problem: `The state file ${path} is damaged.`,
      fix: "Delete it. The sessions in it are then delivered from their start."
    })),
    ...lost.map(([id, path]) => ({
      problem: `${id} is registered at ${path}, which is missing.`,
      fix: commandLine("forget", id)
    }))
  ];
}
function isWritable(folder) {
  const nearest2 = nearestExisting(folder);
  return statOf(nearest2)?.isDirectory() === true && mayAccess(nearest2, constants.W_OK);
}
function mayAccess(path, mode) {
  const check = () => {
    accessSync(path, mode);
    return true;
  };
  return attempt(check) ?? false;
}

// src/features/setup/install.ts
var BY_PLUGIN = { action: "kept", reason: "The plugin brings it." };
function install(options) {
  const request = createRequest(options);
  const all = agentsOf(request);
  const agents = agentsNamed(all, options) ?? all.filter(({ isFound }) => isFound);
  if (agents.length === 0) {
    throw new Failure("NO_AGENT", "No coding agent was found on this machine.", {
      exit: EXIT.notFound,
      hint: `Run one first, or name it with --for: ${all.map(({ name }) => name).join(", ")}.`,
      next: [commandLine("install", "--for", all[0]?.name ?? "")]
    });
  }
  const parts = partsAskedIn(options);
  const placeOnce = once((path) => placeSkill(skillPath(), path, options));
  const steps = agents.flatMap((agent) => installFor(agent, parts, placeOnce, options));
  if (!options.dryRun) attempt(() => makePrivateFolder(request.folders.primary));
  const changedIn = ({ name }) => steps.filter((step) => step.runtime === name && hasChanged(step)).map(({ part }) => part);
  return setupReportOf(steps, options, [
    ...parts.filter((part) => !steps.some((step) => step.part === part)).map((part) => `--${part} applies to none of these agents.`),
    ...agents.flatMap((agent) => agent.notes?.(changedIn(agent), request.folders.primary) ?? []),
    ...parts.length === 0 ? ["No settings were changed. --hooks, --statusline and --mcp add those."] : []
  ]);
}
function installFor(agent, parts, place, manner) {
  const { name: runtime, subagentFolder, hasPlugin = false } = agent;
  const path = hasPlugin ? agent.besidePlugin : agent.skill;
  const skill = hasPlugin && !parts.includes("statusline") ? BY_PLUGIN : place(path);
  const steps = [{ runtime, part: "skill", path, ...skill }];
  if (skill.action === "refused" && isCached(skillPath())) return steps;
  const launch = launchFrom(skill.action === "refused" ? skillPath() : path);
  if (subagentFolder && !hasPlugin) {
    const scout = join(subagentFolder, SCOUT_FILE);
    steps.push({ runtime, part: "scout", path: scout, ...outcomeOf2(() => placeScout(scout, launch, manner)) });
  }
  const settings = agent.settings(launch).filter(({ part }) => parts.includes(part));
  const isBrought = ({ part }) => isBroughtByPlugin(agent, part);
  const brought = new Map(
    settings.filter(isBrought).map(({ part, file }) => [part, { runtime, part, path: file, ...BY_PLUGIN }])
  );
  const wanted = settings.filter((setting) => !isBrought(setting));
  return [...steps, ...brought.values(), ...editSettings(runtime, wanted, adding(launch.script, manner), manner)];
}
function once(place) {
  const done = /* @__PURE__ */ new Map();
  return (path) => {
    const outcome = done.get(path) ?? outcomeOf2(() => place(path));
    done.set(path, outcome);
    return outcome;
  };
}

// src/features/setup/text.ts
var MAX_PROBLEMS = 30;
function installedLines(report2, home) {
  const advice = 'Try it: start a new session of your agent, and ask "what are my other sessions doing?"';
  return [...stepLines(report2, home), ...report2.dryRun || !report2.ok ? [] : ["", advice]];
}
function uninstalledLines(report2, home) {
  return [...report2.steps.length === 0 ? ["Nothing of ours was found."] : [], ...stepLines(report2, home)];
}
function stepLines({ steps, notes, dryRun, ok }, home) {
  const short = (text) => text.replaceAll(home + sep, `~${sep}`);
  const lines = steps.flatMap(({ runtime, part, action, path, reason, backup }, at) => [
    ...steps[at - 1]?.runtime === runtime ? [] : [runtime],
    `  ${part.padEnd(10)}  ${(action === "refused" ? "REFUSED" : action).padEnd(9)}  ${short(path)}`,
    ...reason ? [`      ${reason}`] : [],
    ...backup && steps[at + 1]?.backup !== backup ? [`      Backup: ${short(backup)}`] : []
  ]);
  return [
    ...dryRun ? ["This is what would be done. Nothing was changed."] : [],
    ...lines,
    ...notes.flatMap((note) => ["", note]),
    ...ok ? [] : ["", "Not everything could be done: see REFUSED above."]
  ];
}
function updateLines({ version: version2, latest: latest2, method, available, updated }) {
  const newer = latest2 === version2 ? `a later commit of ${latest2}` : latest2;
  if (updated) return [`Updated from ${version2} to ${newer}, by ${method}.`];
  return [
    available ? `This is ${version2}, and there is ${newer}. To get it: ${commandLine("update")}` : `${version2} is up to date.`
  ];
}
function doctorLines(report2) {
  const { version: version2, method, path, node, state, runtimes, problems } = report2;
  return [
    `session-observer ${version2} (${method}), in ${path}`,
    `Node ${node.version}${node.zstd ? "" : ", which cannot read compressed transcripts or databases (22.15 can)"}`,
    `State: ${state.path}${state.writable ? "" : " (not writable)"}`,
    ...runtimes.flatMap(({ runtime, stores, sessions, versions, unknownTypes, installed }) => {
      const unknown = Object.entries(unknownTypes).map(([type, count]) => `${type} (${count})`);
      const parts = (isIn) => Object.entries(installed ?? {}).flatMap(([part, has]) => has === isIn ? part : []);
      const line = (label, values) => values.length > 0 ? [`  ${label}: ${values.slice(0, 20).join(", ")}`] : [];
      return [
        `${runtime}: ${plural(sessions, "session")}`,
        ...stores.map((store) => `  store: ${store.path}${store.found ? "" : " (not found)"}`),
        ...line("versions", versions),
        ...line("unknown record types", unknown),
        ...line("installed", parts(true)),
        ...line("not installed", parts(false))
      ];
    }),
    problems.length > 0 ? `${plural(problems.length, "problem")}:` : "No problems.",
    ...problems.slice(0, MAX_PROBLEMS).flatMap(({ problem, fix }) => [`  ${problem}`, `    Fix: ${fix}`]),
    ...problems.length > MAX_PROBLEMS ? ["  --json lists the rest."] : []
  ];
}

// src/features/setup/uninstall.ts
function uninstall(options) {
  const request = createRequest(options);
  const all = agentsOf(request);
  const agents = agentsNamed(all, options) ?? all;
  const asked = partsAskedIn(options);
  const edits = agents.flatMap((agent) => {
    const settings = agent.settings(launchFrom(agent.skill)).filter(({ part, file }) => (asked.length === 0 || asked.includes(part)) && readText(file)?.includes(OWN_NAME));
    return editSettings(agent.name, settings, removing, options);
  });
  const isStuck = ({ name }) => edits.some(({ runtime, action }) => runtime === name && action === "refused");
  const stillServed = all.filter((agent) => agent.isFound && (!agents.includes(agent) || isStuck(agent)));
  const files = asked.length === 0 ? removeFiles(agents, stillServed, options) : [];
  const steps = agents.flatMap(
    ({ name }) => [...edits, ...files].filter(({ runtime, action }) => runtime === name && action !== "unchanged")
  );
  const state = request.folders.primary;
  return setupReportOf(steps, options, [
    ...agents.flatMap(
      ({ name, hasPlugin }) => hasPlugin ? `The plugin is ${name}'s to remove: it is named ${OWN_NAME}.` : []
    ),
    ...steps.some(hasChanged) ? [
      `Backups stay, as *.${OWN_NAME}-backup in the agents' folders. The one without a number is the oldest. What --force replaced is in them.`
    ] : [],
    ...asked.length === 0 && statOf(state) ? [`Your read positions, tags and handoffs stay, in ${state}.`] : []
  ]);
}
function removeFiles(agents, stillServed, manner) {
  const steps = /* @__PURE__ */ new Map();
  const add = (runtime, part, path, remove) => {
    if (!steps.has(path)) steps.set(path, { runtime, part, path, ...outcomeOf2(() => remove(path, manner)) });
  };
  for (const agent of agents.toSorted((a, b) => Number(b.isFound) - Number(a.isFound))) {
    const { name, subagentFolder, skillFolders, besidePlugin } = agent;
    if (subagentFolder) add(name, "scout", join(subagentFolder, SCOUT_FILE), removeScout);
    for (const path of [...skillFolders.map((folder) => join(folder, OWN_NAME)), besidePlugin]) {
      const user = occupantOf(path) === "nothing" ? void 0 : stillServed.find(({ skill }) => skill === path);
      add(name, "skill", path, user ? () => ({ action: "kept", reason: `${user.name} still uses it.` }) : removeSkill);
    }
  }
  return [...steps.values()];
}

// src/features/setup/commands.ts
var setupHandlers = {
  install: (options) => printSteps(options, install(options), installedLines),
  uninstall: (options) => printSteps(options, uninstall(options), uninstalledLines),
  doctor: (options) => print(options, doctor(options), doctorLines),
  version: (options) => print(options, version(), (own2) => [own2.version]),
  update: (options) => print(options, update(options), updateLines),
  completion: ({ operands: [shell = ""] = [] }) => writeOut(completion(shell))
};
function printSteps(options, report2, toLines) {
  print(options, report2, () => toLines(report2, createContext({}).ownHome));
  return report2.ok ? 0 : EXIT.error;
}

// src/io/alarm.ts
var MAX_SLEEP_MS = 2 ** 31 - 1;
var Alarm = class {
  constructor() {
    this.watchers = /* @__PURE__ */ new Map();
    this.hasRung = false;
  }
  /** Listens to exactly these: for writes to a file, and for entries coming and going in a folder. */
  listenTo(paths) {
    const wanted = /* @__PURE__ */ new Map();
    for (const path of paths) {
      const stats = statOf(path);
      wanted.set(`${stats?.ino} ${path}`, { path, stats });
    }
    for (const [key, watcher] of this.watchers) {
      if (wanted.has(key)) continue;
      watcher.close();
      this.watchers.delete(key);
    }
    for (const [key, { path, stats }] of wanted) {
      if (!stats || this.watchers.has(key)) continue;
      const isFile2 = stats.isFile();
      const onChange = (type) => {
        if (isFile2 || type === "rename") this.ring();
      };
      const watcher = attempt(() => watch(path, onChange));
      if (!watcher) continue;
      watcher.on("error", () => this.ring());
      this.watchers.set(key, watcher);
      this.ring();
    }
  }
  ring() {
    this.hasRung = true;
    this.wake?.();
  }
  async sleep(ms) {
    await new Promise((resolve2) => {
      const timer = setTimeout(resolve2, this.hasRung ? 0 : Math.min(Math.max(ms, 0), MAX_SLEEP_MS));
      this.wake = () => {
        clearTimeout(timer);
        resolve2();
      };
    });
    this.hasRung = false;
    this.wake = void 0;
  }
  close() {
    this.listenTo([]);
  }
};

// src/text/cut.ts
function cutEnd(text, limit) {
  return text.length <= limit ? text : `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, "")}...`;
}
function cutMiddle(text, limit) {
  const kept = limit - 60;
  const head = text.slice(0, Math.ceil(kept * 0.6)).replace(/[\ud800-\udbff]$/, "");
  const tail = text.slice(-Math.floor(kept * 0.4)).replace(/^[\udc00-\udfff]/, "");
  return `${head}
[... ${text.length - head.length - tail.length} characters cut ...]
${tail}`;
}

// src/text/excerpts.ts
var Excerpts = class {
  constructor({ noRedact }) {
    this.redactions = 0;
    this.masks = !noRedact;
  }
  text(text, limit) {
    return cutEnd(this.masked(text, limit), limit).toWellFormed();
  }
  line(text, limit) {
    const line = cutEnd(this.masked(text, limit, collapsed), limit).toWellFormed();
    return line === text ? text : line;
  }
  files(uses) {
    return uses.map((use) => ({ ...use, path: this.whole(use.path), movedTo: use.movedTo && this.whole(use.movedTo) }));
  }
  whole(text) {
    return this.masked(text, Infinity);
  }
  masked(text, limit, tidy = (masked) => masked) {
    if (!this.masks) return tidy(text.slice(0, limit + LOOKAHEAD_CHARS));
    const { text: masked, count } = redactStart(text, limit, tidy);
    this.redactions += count;
    return masked;
  }
};

// src/io/recent-map.ts
var RecentMap = class {
  constructor(kept) {
    this.newer = /* @__PURE__ */ new Map();
    this.older = /* @__PURE__ */ new Map();
    this.kept = kept;
  }
  get(key) {
    return this.newer.get(key) ?? this.older.get(key);
  }
  set(key, value) {
    if (this.newer.size >= this.kept) [this.older, this.newer] = [this.newer, /* @__PURE__ */ new Map()];
    this.newer.set(key, value);
  }
};

// src/io/strings.ts
function detach(text) {
  return ` ${text}`.slice(1);
}

// src/features/work/shell/words.ts
var OPERATOR = /&&|\|\||\d?>&[\d-]?|&>>?|\d?>[>|]?|<<<|<<-?|<|[;&|()\n]/y;
var PLAIN = /[^\s;&|()<>'"\\`$]+/y;
var QUOTED2 = /[^"\\`$]+/y;
function tokensOf(command) {
  const tokens2 = [];
  const heredocs = [];
  for (let at = 0; at < command.length; ) {
    const char = command.charAt(at);
    const operator = matchAt(OPERATOR, command, at);
    if (command.startsWith("((", at) || command.startsWith("[[ ", at)) {
      at = char === "(" ? afterBrackets(command, at) : endOf(command, "]]", at) + 2;
    } else if (operator) {
      tokens2.push({ kind: "operator", text: operator });
      at += operator.length;
      if (operator === "\n")
        for (const { token, delimiter: delimiter2 } of heredocs.splice(0)) [token.text, at] = heredocAt(command, at, delimiter2);
    } else if (/\s/.test(char) || command.startsWith("\\\n", at)) {
      at += char === "\\" ? 2 : 1;
    } else if (char === "#") {
      at = endOf(command, "\n", at);
    } else {
      const [word, end] = wordAt(command, at);
      const isDelimiter = tokens2.at(-1)?.kind === "operator" && /^<<-?$/.test(tokens2.at(-1)?.text ?? "");
      const token = isDelimiter ? { kind: "heredoc", text: "" } : word;
      if (isDelimiter) heredocs.push({ token, delimiter: word.text });
      tokens2.push(token);
      at = end;
    }
  }
  return tokens2;
}
function wordAt(command, from) {
  let text = "";
  let isLiteral = true;
  let inQuotes = false;
  let at = from;
  while (at < command.length) {
    const char = command.charAt(at);
    const run4 = matchAt(inQuotes ? QUOTED2 : PLAIN, command, at);
    if (run4) {
      if (!inQuotes && (/[[{]/.test(run4) || at === from && char === "~")) isLiteral = false;
      text += run4;
      at += run4.length;
    } else if (char === '"') {
      inQuotes = !inQuotes;
      at += 1;
    } else if (char === "'") {
      const end = endOf(command, "'", at + 1);
      text += command.slice(at + 1, end);
      at = end + 1;
    } else if (char === "\\") {
      const next = command.charAt(at + 1);
      text += inQuotes && !'"\\`$'.includes(next) ? char + next : next;
      at += 2;
    } else if (char === "$" || char === "`") {
      isLiteral = false;
      at = char === "`" ? endOf(command, "`", at + 1) + 1 : afterBrackets(command, at + 1);
    } else break;
  }
  return [{ kind: "word", text, isLiteral }, Math.max(at, from + 1)];
}
function afterBrackets(command, from) {
  if (command[from] !== "(") return from;
  for (let at = from, depth = 0; at < command.length; at++) {
    if (command[at] === "(") depth += 1;
    if (command[at] === ")" && --depth === 0) return at + 1;
  }
  return command.length;
}
function heredocAt(command, from, delimiter2) {
  for (let at = from; at < command.length; ) {
    const end = endOf(command, "\n", at);
    if (command.slice(at, end).trim() === delimiter2) return [command.slice(from, at), end + 1];
    at = end + 1;
  }
  return [command.slice(from), command.length];
}
function matchAt(pattern, text, at) {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}
function endOf(text, mark, from) {
  const at = text.indexOf(mark, from);
  return at < 0 ? text.length : at;
}

// src/features/work/shell/files.ts
var MAX_NESTING = 3;
var MAX_PATH_CHARS = 4096;
var PREFIXES = new Set("sudo env time timeout nice nohup command exec npx then do else if ! {".split(" "));
var DEPENDABLE = /* @__PURE__ */ new Set(["cd", "pushd", "mkdir", "echo", "printf", "export", "apply_patch"]);
var SEPARATORS = /* @__PURE__ */ new Set(["&&", "||", ";", "&", "|", "\n", "(", ")"]);
var PROGRAMS = /* @__PURE__ */ new Map([
  ["cat", [void 0, each("read")]],
  ["nl", [void 0, each("read")]],
  ["head", [/^-[nc]$/, each("read")]],
  ["tail", [/^-[nc]$/, each("read")]],
  ["tee", [void 0, each("write")]],
  ["touch", [/^-[dtr]$/, each("write")]],
  ["truncate", [/^-[sr]$/, each("write")]],
  ["rm", [void 0, each("delete")]],
  ["unlink", [void 0, each("delete")]],
  ["mv", [void 0, (operands2, options) => transfers(operands2, options).flatMap(([path, to]) => moved(path, to))]],
  ["cp", [void 0, (operands2, options) => each("write")(transfers(operands2, options).map(([, to]) => to))]],
  ["sed", [/^(?:-[ef]|--expression|--file)$/, edited]],
  ["prettier", [/^--(?:config|ignore-path|parser|log-level)$/, rewritten(/^(?:--write|-w)$/)]],
  ["eslint", [/^(?:-c|--config|--ext|--max-warnings)$/, rewritten(/^--fix$/)]],
  ["gofmt", [/^-r$/, rewritten(/^-w$/)]],
  ["perl", [/^-\w*[eE]$/, (operands2, options) => edited(operands2, options).filter(({ action }) => action === "write")]]
]);
function shellFiles(command, cwd, hasFailed, depth = 0) {
  const files = [];
  const outer = [];
  let folder = cwd;
  let simple = [];
  let isSkipped = false;
  for (const token of [...tokensOf(command), { kind: "operator", text: ";" }]) {
    if (token.kind !== "operator" || !SEPARATORS.has(token.text)) {
      simple.push(token);
      continue;
    }
    const { words, redirects, input } = partsOf2(simple);
    const [program, ...args] = words;
    const uses = isSkipped ? [] : [...programFiles(program, args, input), ...redirects];
    for (const use of uses) files.push(...located(use, folder));
    const script = /^(?:ba|z)?sh$/.test(program ?? "") && /^-\w*c$/.test(args[0] ?? "") ? args[1] : void 0;
    if (script && !isSkipped && depth < MAX_NESTING)
      for (const use of shellFiles(script, folder, hasFailed, depth + 1)) files.push(use);
    if ((program === "cd" || program === "pushd") && token.text !== "|" && token.text !== "&")
      folder = args.length > 0 && args.at(-1) !== "-" ? pathIn2(folder, args.at(-1)) : void 0;
    if (token.text === "(") outer.push(folder);
    if (token.text === ")" && outer.length > 0) folder = outer.pop();
    const isSuspect = hasFailed && !DEPENDABLE.has(program) && !PROGRAMS.has(program ?? "");
    if (simple.length > 0 && token.text !== "|") isSkipped = token.text === "&&" && (isSkipped || isSuspect);
    simple = [];
  }
  return files;
}
function located({ path, action, movedTo }, folder) {
  const absolute = pathIn2(folder, path);
  if (absolute === void 0 || absolute.startsWith("/dev/")) return [];
  return [
    movedTo === void 0 ? { path: absolute, action } : { path: absolute, action, movedTo: pathIn2(folder, movedTo) }
  ];
}
function folderOfCall({ cwd }, sessionCwd) {
  if (cwd === void 0 || cwd === sessionCwd) return sessionCwd;
  return located({ path: cwd, action: "read" }, sessionCwd)[0]?.path;
}
function pathIn2(folder, path) {
  return !path || path.length + (folder?.length ?? 0) > MAX_PATH_CHARS ? void 0 : joinPath(folder, path);
}
function partsOf2(tokens2) {
  const parts = { words: [], redirects: [], input: "" };
  for (const [at, token] of tokens2.entries()) {
    const before = tokens2[at - 1];
    if (token.kind === "heredoc") parts.input = token.text;
    if (token.kind !== "word") continue;
    const word = token.isLiteral ? token.text : void 0;
    const redirect = before?.kind === "operator" && !/>&[\d-]$/.test(before.text) ? before.text : void 0;
    if (redirect === void 0) {
      const isWrapping = PREFIXES.has(token.text) || /^(?:\w+=|-|[\d.]+[smh]?$)/.test(token.text) || before?.text === "-u";
      const isPrefix = parts.words.length === 0 && isWrapping;
      if (!isPrefix) parts.words.push(word);
    } else if (redirect !== "<<<") parts.redirects.push(...each(redirect === "<" ? "read" : "write")([word]));
  }
  return parts;
}
function programFiles(program, args, input) {
  if (program === "git") return gitFiles(args);
  if (program === "apply_patch") return patchedFiles(args[0] ?? input);
  const known = PROGRAMS.get(program?.slice(program.lastIndexOf("/") + 1) ?? "");
  if (!known) return [];
  const [takesValue, filesOf2] = known;
  const [operands2, options] = [[], []];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at];
    if (arg === "--") return filesOf2(operands2.concat(args.slice(at + 1)), options);
    if (arg?.startsWith("-")) {
      options.push(arg);
      if (takesValue?.test(arg)) at += 1;
    } else operands2.push(arg);
  }
  return filesOf2(operands2, options);
}
function gitFiles([verb, ...args], depth = 0) {
  const has = (...options) => options.some((option) => args.includes(option));
  if (verb === "-C") {
    const inFolder = (path) => path.startsWith("/") ? path : `${args[0]}/${path}`;
    const uses = args[0] && depth < MAX_NESTING ? gitFiles(args.slice(1), depth + 1) : [];
    return uses.map((use) => ({ ...use, path: inFolder(use.path), movedTo: use.movedTo && inFolder(use.movedTo) }));
  }
  if (has("--cached", "--dry-run", "-n") || has("--staged", "-S") && !has("--worktree", "-W")) return [];
  if (verb === "mv" || verb === "rm") return programFiles(verb, args, "");
  if (verb === "checkout" && has("--")) return each("write")(args.slice(args.indexOf("--") + 1));
  const isOperand = (arg, at) => !arg?.startsWith("-") && !/^(?:-s|--source)$/.test(args[at - 1] ?? "");
  return verb === "restore" ? each("write")(args.filter(isOperand)) : [];
}
function rewritten(option) {
  return (operands2, options) => options.some((given) => option.test(given)) ? each("write")(operands2) : [];
}
function each(action) {
  return (operands2) => operands2.flatMap((path) => path ? { path, action } : []);
}
function transfers(operands2, options) {
  const isTargetFirst = options.includes("-t");
  const [target, sources] = isTargetFirst ? [operands2[0], operands2.slice(1)] : [operands2.at(-1), operands2.slice(0, -1)];
  const isFolder = isTargetFirst || sources.length > 1 || /(?:^|\/)\.{0,2}$/.test(target ?? "");
  const nameOf = (path) => path.split("/").findLast(Boolean);
  return sources.map((source) => [source, isFolder ? source && target && `${target}/${nameOf(source)}` : target]);
}
function moved(path, movedTo) {
  return [...path ? [{ path, action: "move", movedTo }] : [], ...each("write")([movedTo])];
}
function edited(operands2, options) {
  const hasScript = options.some((option) => /^-(?:\w*e|f|-expression.*|-file.*)$/.test(option));
  const isInPlace = options.some((option) => /^-(?:[a-zA-Z0]{0,4}i|-in-place)/.test(option));
  return each(isInPlace ? "write" : "read")(operands2.filter((operand) => operand !== "").slice(hasScript ? 0 : 1));
}

// src/text/unmasked.ts
var MAX_WORD_CHARS = 200;
var LAST_WORD = /[\s"'\\][^\s"'\\]*$/;
function unmaskedStart(text, chars) {
  if (text.length <= chars) return text;
  const near = chars - MAX_WORD_CHARS;
  const wordAt2 = text.slice(near, chars).search(LAST_WORD);
  return `${text.slice(0, wordAt2 < 0 ? chars : near + wordAt2)} ...`;
}

// src/features/work/timeline/labels.ts
var LABEL_CHARS = 4e3;
var TELLING_FIELDS = ["description", "pattern", "query", "url", "skill", "prompt", "message"];
function labelOf({ command, scriptCommands: scriptCommands2, files, input }) {
  const fields = () => asObject(typeof input === "string" ? parseObject(input) : input);
  const text = command ?? scriptCommands2?.[0] ?? files[0]?.path.replace(/^.*[\\/]/, "") ?? TELLING_FIELDS.map((name) => asString(fields()[name])).find(Boolean);
  return unmaskedStart(text ?? "", LABEL_CHARS);
}

// src/features/work/timeline/timeline.ts
var OPEN_STEPS = 5e3;
var NO_FILES = [];
var Timeline = class {
  constructor(cwd) {
    this.all = [];
    this.steps = new RecentMap(OPEN_STEPS);
    this.replaced = /* @__PURE__ */ new Set();
    this.cwd = cwd ?? void 0;
  }
  add(event) {
    switch (event.kind) {
      case "message":
        for (const index of event.replaces ?? []) this.replaced.add(index);
        if (event.author === "model" || promptOf2(event) !== void 0) this.all.push(event);
        return;
      case "turn-start":
        if (event.resumes && this.all.at(-1)?.kind === "turn-end") this.all.pop();
        else this.all.push(event);
        return;
      case "question":
      case "answer":
      case "turn-end":
        return void this.all.push(event);
      case "withdrawal":
        this.withdrawal = event;
        return;
      case "tool-call":
        return this.call(event);
      case "approval": {
        const step = this.steps.get(event.callId);
        if (step) step.mayNeedApproval = event.isAwaited;
        return;
      }
      case "background-end": {
        const step = this.steps.get(event.callId);
        if (!step) return;
        step.status = event.failed ? "error" : "completed";
        step.exitCode = event.exitCode;
        return;
      }
      case "tool-result": {
        const step = this.steps.get(event.callId);
        if (!step) return;
        step.exitCode = event.exitCode ?? step.exitCode;
        step.refused ||= event.refused;
        const isRecorded = event.output !== void 0 || event.nested;
        if (event.failed) step.status = "error";
        else if (step.status !== "error") step.status = isRecorded ? "completed" : "over";
      }
    }
  }
  stepOf(callId) {
    return this.steps.get(callId);
  }
  get items() {
    const withdrawn = this.withdrawal?.spans() ?? [];
    const isLive = ({ index }) => !isInSpans(index, withdrawn);
    return this.all.filter((item) => isLive(item) && !(item.kind === "message" && this.replaced.has(item.index)));
  }
  call(call2) {
    const { index, at, name, command, nested, scriptCommands: scriptCommands2, mayNeedApproval } = call2;
    const folder = folderOfCall(call2, this.cwd);
    const files = call2.files.length > 0 ? call2.files.flatMap((use) => located(use, folder)) : NO_FILES;
    const text = labelOf(call2);
    const label = text === command ? command : detach(text);
    const step = {
      kind: "step",
      index,
      at,
      name,
      command,
      nested,
      scriptCommands: scriptCommands2,
      mayNeedApproval,
      label,
      files,
      folder,
      status: "pending"
    };
    this.steps.set(call2.callId, step);
    this.all.push(step);
  }
};
function promptOf2(item) {
  if (item.kind !== "message") return void 0;
  return item.author === "human" || item.author === "parent-agent" ? item.text : item.typed;
}
function isReply(item) {
  return item.kind === "message" && item.author === "model";
}
function isTurnMark(item) {
  return item.kind === "turn-start" || item.kind === "turn-end";
}
function isStep(item) {
  return item.kind === "step";
}
function filesOf({ status, exitCode, command = "", files, folder }) {
  const hasFailed = status === "error";
  if (hasFailed && (exitCode === void 0 || !/[;&|>\n]/.test(command))) return [];
  return [...files, ...shellFiles(command, folder, hasFailed)];
}
function mergeFiles(uses) {
  const merged = /* @__PURE__ */ new Map();
  for (const use of uses) if (use.action !== "read" || !merged.has(use.path)) merged.set(use.path, use);
  return [...merged.values()];
}

// src/features/work/timeline/turn-state.ts
function turnStateOf(items) {
  const markAt = items.findLastIndex(isTurnMark);
  const promptAt = items.findLastIndex((item) => promptOf2(item) !== void 0);
  const mark = items[markAt];
  const end = mark?.kind === "turn-end" ? mark : void 0;
  const hasGoneOn = end !== void 0 && items.slice(markAt).some(isReply);
  const turn = !mark || hasGoneOn ? "unmarked" : end ? "closed" : "open";
  const current = turn === "closed" ? [] : items.slice(Math.max(0, turn === "open" ? markAt : promptAt));
  const last = items.findLast((item) => item.kind !== "turn-start" && !(isStep(item) && item.nested));
  const prompt = items[promptAt];
  const earlierAt = turn === "open" ? items.findLastIndex(({ kind }) => kind === "turn-end") : -1;
  const earlier = items[earlierAt];
  return {
    turn,
    end: hasGoneOn ? void 0 : end,
    earlier: earlier?.kind === "turn-end" ? { end: earlier, reply: items.slice(0, earlierAt).findLast(isReply)?.text } : void 0,
    current,
    prompt: prompt && promptOf2(prompt),
    reply: items.findLast(isReply)?.text,
    question: pendingQuestion(items, current),
    pendingSteps: current.filter(isStep).filter(({ status }) => status === "pending"),
    endsInReply: last !== void 0 && isReply(last),
    isUnanswered: promptAt >= 0 && items.slice(promptAt + 1).every(isTurnMark),
    since: timeOf3(turn === "unmarked" ? last : mark),
    movedAt: timeOf3(last)
  };
}
function pendingQuestion(items, current) {
  const at = items.findLastIndex(({ kind }) => kind === "question");
  const question = items[at];
  if (question?.kind !== "question") return void 0;
  const later = items.slice(at + 1);
  const isAnswered = later.some(
    (item) => item.kind === "answer" || promptOf2(item) !== void 0 && !(item.kind === "message" && item.queued)
  );
  if (question.answering === "async") return isAnswered ? void 0 : question;
  const hasGoneOn = question.answering === "unrecorded" && later.some(({ index }) => index > question.index);
  return isAnswered || hasGoneOn || !current.includes(question) ? void 0 : question;
}
function timeOf3(item) {
  return Date.parse(item?.at ?? "") || void 0;
}

// src/io/groups.ts
function groupedBy(items, keyOf2) {
  const groups = /* @__PURE__ */ new Map();
  for (const item of items) {
    const key = keyOf2(item);
    const group2 = groups.get(key);
    if (group2) group2.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

// src/text/glob.ts
function fits(pattern, name) {
  if (name === void 0) return false;
  let reached = [0];
  for (const char of pattern.split("")) {
    const [from = Infinity] = reached;
    reached = char === "*" ? Array.from({ length: Math.max(0, name.length + 1 - from) }, (_, at) => from + at) : reached.filter((at) => at < name.length && (char === "?" || char === name[at])).map((at) => at + 1);
  }
  return reached.includes(name.length);
}

// src/sessions/names.ts
var NamesAndPresence = class {
  constructor(context) {
    this.running = /* @__PURE__ */ new Map();
    this.names = /* @__PURE__ */ new Map();
    this.context = context;
    this.tags = new Map([...context.tags()].map(([name, id]) => [id, name]));
  }
  runningSessionsOf({ runtime, store }) {
    if (!this.running.has(store)) this.running.set(store, runningSessionsOf(this.context, runtime, store));
    return this.running.get(store);
  }
  presenceOf(session) {
    return presenceIn(this.runningSessionsOf(session), session);
  }
  /** The user's tag, else the client's name, else one made of what never changes. `titleOf` may come from a cache. */
  nameOf(session, titleOf = () => attempt(() => session.runtime.details?.(session).title)) {
    const { runtime, store, sessionId, cwd } = session;
    if (!this.names.has(store)) this.names.set(store, runtime.names?.(store));
    const given = this.tags.get(idOf2(session)) ?? this.presenceOf(session)?.name ?? this.names.get(store)?.get(sessionId) ?? titleOf();
    if (given) return given;
    const folder = cwd?.split(/[\\/]/).findLast(Boolean);
    return [folder, runtime.name.split("-")[0], sessionId.slice(-4)].filter(Boolean).join("-");
  }
};

// src/features/work/timeline/read.ts
var WANTS = { tools: true, turnTimes: true };
function readTimeline(session, options = {}) {
  const timeline = new Timeline(session.cwd);
  explainingErrors(
    session,
    () => session.runtime.read(session, { wants: WANTS, emit: (event) => timeline.add(event), ...options })
  );
  return timeline.items;
}
function readEnd(session, firstBytes2, isEnough, maxBytes = Infinity) {
  for (let tailBytes = firstBytes2; ; tailBytes *= 8) {
    if (tailBytes >= session.size || session.runtime.rewritesInPlace) return readTimeline(session);
    const items = readTimeline(session, { tailBytes });
    if (tailBytes >= maxBytes || isEnough(items)) return items;
  }
}
function findAtStart(session, pick) {
  const timeline = new Timeline(session.cwd);
  const firstPick = () => timeline.items.map(pick).find((each2) => each2 !== void 0);
  let found;
  session.runtime.read(session, {
    wants: {},
    done: () => found !== void 0,
    emit(event) {
      timeline.add(event);
      if (event.kind === "message" && event.author === "model") found = firstPick();
    }
  });
  return found ?? firstPick();
}

// src/features/status/recent-writes.ts
var RECENT_MS = 3e5;
function recentWrites(items, isAtWork2, mtimeMs, now = Date.now()) {
  const current = new Set(isAtWork2 ? turnStateOf(items).current : []);
  const lastTurnFrom = items.findLast((item) => promptOf2(item) !== void 0)?.index ?? 0;
  return items.filter(isStep).flatMap((step) => {
    const time = timeOf3(step) ?? (step.index >= lastTurnFrom ? mtimeMs : 0);
    if (!current.has(step) && now - time > RECENT_MS) return [];
    const changes = filesOf(step).filter(({ action }) => action !== "read");
    return changes.map((use) => ({ ...use, at: step.at ?? null, inOpenTurn: current.has(step) }));
  });
}
function reachesBeforeRecent(items, now = Date.now()) {
  return items.some(
    (item) => (item.kind === "turn-end" || promptOf2(item) !== void 0) && now - (timeOf3(item) ?? now) > RECENT_MS && !("queued" in item && item.queued)
  );
}

// src/state/checksum.ts
function withChecksum(purpose, value) {
  return { check: checkOf(purpose, value), value };
}
function ifIntact(purpose, stored) {
  const { check, value } = asObject(stored);
  return value !== void 0 && check === checkOf(purpose, value) ? value : void 0;
}
function checkOf(purpose, value) {
  return quickHash("d15ed21c060e" + purpose + stringify(value));
}

// src/state/cache.ts
function readCache(folders, purpose, key) {
  return ifIntact(purpose + key, readObject(pathOf(folders, purpose, key)));
}
function writeCache(folders, purpose, key, value) {
  attempt(() => writeAtomically(pathOf(folders, purpose, key), JSON.stringify(withChecksum(purpose + key, value))));
}
function pathOf(folders, purpose, key) {
  return join(folders.primary, "cache", purpose, `${fileNameFor(key)}.json`);
}

// src/features/status/status.ts
var QUIET_DAY_MS = 864e5;
var SETTLED_MS = 12e4;
var SUSPICIOUS_QUIET_MS = 6e5;
var MAYBE_APPROVAL = "approval, probably";
var DETAIL_CHARS = 240;
function sessionStatusOf(evidence, excerpts, now = Date.now()) {
  const { turnState, presence, isListable, mtimeMs } = evidence;
  const movedAt = turnState.movedAt ?? mtimeMs;
  const isGone = presence ? presence.isAlive === false : isListable;
  const isSeen = isGone || presence?.isAlive === true;
  const result = (status2, since2, detail, waitingFor) => ({
    status: status2,
    statusSince: new Date(since2).toJSON(),
    evidence: isSeen ? "process" : "transcript",
    waitingFor: waitingFor ?? null,
    detail: excerpts.line(detail, DETAIL_CHARS)
  });
  const written = transcriptStatus(evidence, now);
  if (isGone || !isSeen && now - movedAt > QUIET_DAY_MS) {
    return result(
      "ended",
      movedAt,
      written.status === "idle" ? lastWords(turnState) : `stopped in mid-turn: ${doing(turnState)}`
    );
  }
  const told = isSeen || presence?.asks && written.status !== "idle" ? presence : void 0;
  const status = told?.status ?? written.status;
  const since = told?.status && told.since || (status === "waiting" ? movedAt : turnState.since ?? mtimeMs);
  if (status === "idle") return result(status, since, lastWords(turnState));
  if (status === "waiting") {
    const waitingFor = told?.waitingFor ?? written.waitingFor ?? "input needed";
    const doubt2 = waitingFor === MAYBE_APPROVAL ? "cannot tell if it was approved: " : "";
    return result(
      status,
      since,
      turnState.question?.questions[0]?.text ?? doubt2 + (told?.asks === false ? "" : doing(turnState)),
      waitingFor
    );
  }
  const isSilent = !isSeen && now - mtimeMs > SUSPICIOUS_QUIET_MS;
  const doubt = isSilent ? `silent for ${age((now - mtimeMs) / 1e3)}, cannot tell if it still runs: ` : "";
  return result(
    status,
    since,
    doubt + (turnState.turn === "closed" ? "work goes on in the background" : doing(turnState))
  );
}
function transcriptStatus({ turnState, mayEndUnmarked, mtimeMs }, now) {
  const { turn, question, pendingSteps, endsInReply, current } = turnState;
  const isSettled = endsInReply && (turn === "unmarked" || mayEndUnmarked && now - mtimeMs > SETTLED_MS);
  const isOver2 = turn === "closed" || isSettled || current.length === 0;
  if (question && (isOver2 || question.answering !== "async")) return { status: "waiting", waitingFor: "input needed" };
  if (pendingSteps.some((step) => step.mayNeedApproval)) return { status: "waiting", waitingFor: MAYBE_APPROVAL };
  return { status: isOver2 ? "idle" : "busy" };
}
function isAtWork(status) {
  return status === "busy" || status === "waiting";
}
function stepText({ name, label }) {
  return label ? `${name}: ${label}` : name;
}
function doing({ pendingSteps, prompt }) {
  const step = pendingSteps.at(-1);
  return step ? stepText(step) : prompt ?? "";
}
function lastWords({ end, reply, isUnanswered }) {
  if (end?.outcome === "failed") return `error: ${end.error ?? "the turn failed"}`;
  if (end?.outcome === "completed" && isUnanswered)
    return "the turn ended with no reply, and the client recorded no cause";
  return (end?.outcome === "interrupted" ? "interrupted. " : "") + (reply ?? "");
}

// src/features/status/roster-cache.ts
var WORTH_SAVING = 20;
var MAX_SAVED = 2e3;
var RosterCache = class {
  constructor(folders) {
    this.folders = folders;
    this.saved = new Map(readCache(folders, "roster", "all"));
  }
  of(transcript, stamp) {
    return this.saved.get(versionKeyOf(transcript, stamp));
  }
  save(all) {
    const kept = all.filter(({ turnState }) => isAtRest(turnState)).sort((a, b) => b.session.mtimeMs - a.session.mtimeMs).slice(0, MAX_SAVED);
    if (kept.filter(({ session }) => !this.of(session, session)).length < WORTH_SAVING) return;
    this.saved.clear();
    for (const { session, turnState, title } of kept) {
      this.saved.set(versionKeyOf(session, session), {
        description: lastingDescription(session),
        turnState: turnState && shortened(turnState),
        title: title && { text: cut(title.text) }
      });
    }
    writeCache(this.folders, "roster", "all", [...this.saved]);
  }
};
function keyOf({ path, sessionId, runtime }) {
  return runtime.sharesFiles ? `${path} ${sessionId}` : path;
}
function isAtRest(turnState) {
  return turnState?.turn === "closed" && turnState.end?.outcome !== "failed" && !turnState.question;
}
function shortened(turnState) {
  return { ...turnState, prompt: cut(turnState.prompt), reply: cut(turnState.reply) };
}
function versionKeyOf(transcript, stamp) {
  return `${keyOf(transcript)} ${revisionOf(stamp)}`;
}
function lastingDescription(session) {
  const { runtime, sessionId, cwd, subagent, parentId, isNeverListed } = session;
  return runtime.recordsCwd ? { sessionId, cwd, subagent, parentId, isNeverListed } : void 0;
}
function cut(text) {
  return text && detach(new Excerpts({}).line(text, DETAIL_CHARS));
}

// src/features/status/roster.ts
var FIRST_TAIL_BYTES = 8 << 10;
var MAX_TAIL_BYTES = 4 << 20;
var SPARE_ENDED = 200;
var STATUSES2 = ["waiting", "busy", "idle", "ended"];
var Roster = class {
  constructor(request, scope) {
    this.known = /* @__PURE__ */ new Map();
    this.request = request;
    this.scope = scope;
  }
  /** In the order of `STATUSES`, the latest change first. `unread` counts ended sessions that were not even opened. */
  take() {
    const names2 = new NamesAndPresence(this.request);
    const { unread, unwritten } = this.refresh(names2);
    const members = [...this.sessions(), ...unwritten].filter((session) => (this.scope.subagents || !session.subagent) && this.isInScope(session)).flatMap((session) => this.rosterEntryOf(session, names2) ?? []);
    this.cache?.save([...this.known.values()]);
    return { members: members.sort(byStatusAndTime), unread };
  }
  /** Nothing for a transcript that cannot be read. */
  rosterEntryOf(session, names2, given) {
    const { request } = this;
    const { runtime, sessionId, cwd, mtimeMs, parentId } = session;
    const known = this.known.get(keyOf(session)) ?? { session };
    const turnState = given ?? (known.turnState ??= this.readTurnState(session));
    const own2 = names2.presenceOf(session);
    if (!turnState || !own2 && cwd === null && turnState.prompt === void 0 && !turnState.reply) return void 0;
    const parent = own2 || parentId === void 0 ? void 0 : names2.presenceOf({ ...session, sessionId: parentId });
    const presence = own2 ?? (parent && { sessionId, isAlive: parent.isAlive });
    const isListable = names2.runningSessionsOf(session) !== void 0 && !session.isNeverListed;
    const excerpts = new Excerpts(this.scope);
    const current = sessionStatusOf(
      { turnState, presence, isListable, mayEndUnmarked: runtime.rewritesInPlace, mtimeMs },
      excerpts
    );
    const titleOf = () => (known.title ??= { text: attempt(() => runtime.details?.(session).title) }).text;
    const row = {
      id: idOf2(session),
      runtime: runtime.name,
      sessionId,
      name: excerpts.line(names2.nameOf(session, titleOf), 200),
      cwd,
      status: current.status,
      statusSince: current.statusSince,
      evidence: current.evidence,
      waitingFor: current.waitingFor,
      detail: current.detail,
      self: isCallersOwn(request, session),
      pid: own2?.isAlive && own2.pid || null,
      parent: parentId === void 0 ? null : idOf2({ runtime, sessionId: parentId })
    };
    return { row, session, turnState };
  }
  /** What a member has changed in its open turn or the last five minutes. */
  writesOf({ row, session }) {
    const known = this.known.get(keyOf(session));
    if (!known || !isAtWork(row.status) && Date.now() - session.mtimeMs > RECENT_MS) return [];
    known.recentItems ??= attempt(() => readEnd(session, 64 << 10, reachesBeforeRecent));
    return recentWrites(known.recentItems ?? [], isAtWork(row.status), session.mtimeMs);
  }
  /** For each member, a text that changes when its transcript does. */
  revisions() {
    return new Map(this.sessions().map((session) => [idOf2(session), revisionOf(session)]));
  }
  sessions() {
    return newestCopies([...this.known.values()].map(({ session }) => session));
  }
  refresh(names2) {
    const { request, scope, known: before } = this;
    const transcripts = listTranscripts(request, scope.runtimes, {
      project: scope.inProject ? request.project : void 0,
      subagents: scope.subagents
    });
    const { wanted, unread } = this.worthOpening(transcripts, names2);
    this.known = /* @__PURE__ */ new Map();
    for (const [transcript, stamp] of wanted) {
      const kept = before.get(keyOf(transcript));
      const known = kept && revisionOf(kept.session) === revisionOf(stamp) ? kept : this.open(transcript, stamp);
      if (known) this.known.set(keyOf(transcript), known);
    }
    return { unread, unwritten: this.unwritten(names2, transcripts) };
  }
  worthOpening(transcripts, names2) {
    const { ended = 0 } = this.scope;
    const quietSince = Date.now() - QUIET_DAY_MS;
    const [recent, old] = [[], []];
    let oldCount = 0;
    for (const transcript of transcripts) {
      const stamp = stampOf(transcript);
      if (!stamp) continue;
      const { size, mtimeMs, revision } = stamp;
      const isOld = mtimeMs < quietSince && !names2.presenceOf(transcript)?.isAlive;
      if (isOld) oldCount += 1;
      if (!isOld || ended > 0) (isOld ? old : recent).push([transcript, { size, mtimeMs, revision }]);
    }
    const latest2 = old.sort(([, a], [, b]) => b.mtimeMs - a.mtimeMs).slice(0, ended + SPARE_ENDED);
    return { wanted: recent.concat(latest2), unread: oldCount - latest2.length };
  }
  open(transcript, stamp) {
    const { request, scope } = this;
    if (!scope.noRedact) this.cache ??= new RosterCache(request.folders);
    const { description, turnState, title } = this.cache?.of(transcript, stamp) ?? {};
    const session = description && !scope.inProject ? sessionOf(transcript, description, stamp) : openSession(request, transcript, stamp);
    return session && { session, turnState, title };
  }
  /** If that fails, one problem is kept for each store, since they often share a cause. */
  readTurnState(session) {
    try {
      const turnState = turnStateOf(
        session.path ? readEnd(session, FIRST_TAIL_BYTES, showsTurnState, MAX_TAIL_BYTES) : []
      );
      const isLongAtRest = isAtRest(turnState) && Date.now() - session.mtimeMs > QUIET_DAY_MS;
      return isLongAtRest && !this.scope.noRedact ? shortened(turnState) : turnState;
    } catch (error) {
      if (!isExpected(error)) throw error;
      const { message, hint } = toFailure(error);
      this.request.storeProblems.set(
        session.store,
        `A ${session.runtime.name} session is left out: ${message} ${hint}`
      );
      return void 0;
    }
  }
  isInScope({ cwd, slugOnly }) {
    return !this.scope.inProject || slugOnly === true || cwd !== null && this.request.project.relationTo(cwd) !== "none";
  }
  /** Clients that are open, but have no transcript yet. */
  unwritten(names2, transcripts) {
    return this.scope.runtimes.flatMap(
      (runtime) => this.request.storesOf(runtime).flatMap(
        (store) => (names2.runningSessionsOf({ runtime, store })?.presences ?? []).filter(
          ({ isAlive: isAlive2, cwd, sessionId }) => isAlive2 !== false && cwd && !transcripts.some((each2) => each2.sessionId === sessionId)
        ).map(({ sessionId, cwd = null, since = 0 }) => ({
          runtime,
          store,
          sessionId,
          cwd,
          path: "",
          size: 0,
          mtimeMs: since,
          subagent: false
        }))
      )
    );
  }
};
function byStatusAndTime({ row: a }, { row: b }) {
  const [later, earlier] = [b.statusSince ?? "", a.statusSince ?? ""];
  return STATUSES2.indexOf(a.status) - STATUSES2.indexOf(b.status) || Number(later > earlier) - Number(later < earlier);
}
function showsTurnState(items) {
  const { turn, reply, end, prompt } = turnStateOf(items);
  return turn === "closed" ? reply !== void 0 || end?.outcome === "failed" : turn === "open" && prompt !== void 0;
}

// src/features/status/list.ts
function rosterFor(options) {
  const runtime = namedRuntime(options.runtime);
  const { cwd, all, limit, includeSubagents: subagents, noRedact } = options;
  const allEnded = limit && !subagents ? limit : Infinity;
  return new Roster(createRequest(options), {
    runtimes: [.../* @__PURE__ */ new Set([...runtime ? [runtime] : RUNTIMES, ...options.terminals ? TERMINALS : []])],
    inProject: cwd !== void 0,
    ended: all ? allEnded : 0,
    subagents,
    noRedact
  });
}
function list7(options = {}, roster = rosterFor(options)) {
  const { members, unread } = roster.take();
  const isShown2 = ({ row }) => options.all || row.status !== "ended";
  const shownIds = new Set(members.filter(isShown2).map(({ row }) => row.id));
  const isNested = ({ row }) => row.parent !== null && row.parent !== row.id && shownIds.has(row.parent);
  const children = groupedBy(
    members.filter((member) => isShown2(member) && isNested(member)),
    ({ row }) => row.parent
  );
  const withChildren = (member) => [
    member,
    ...(children.get(member.row.id) ?? []).flatMap(withChildren)
  ];
  const groupOf = (status) => members.filter((member) => member.row.status === status && !isNested(member));
  const countOf = (status) => members.filter(({ row, session }) => row.status === status && !session.subagent).length;
  const counts = {
    waiting: countOf("waiting"),
    busy: countOf("busy"),
    idle: countOf("idle"),
    ended: countOf("ended") + unread
  };
  const filesOf2 = (member) => {
    const uses = roster.writesOf(member).map(({ path, action, movedTo }) => ({ path, action, movedTo }));
    return new Excerpts(options).files(mergeFiles(uses));
  };
  const sessions = STATUSES2.flatMap(
    (status) => groupOf(status).filter(isShown2).slice(0, options.limit || void 0).flatMap(withChildren)
  ).map((member) => options.files ? { ...member.row, files: filesOf2(member) } : member.row);
  return { schemaVersion: 1, counts, sessions, warnings: [...roster.request.storeProblems.values()] };
}

// src/features/status/events.ts
function pauseAfter(lookMs) {
  return Math.min(Math.max(250, 10 * lookMs), 750);
}

// src/text/layout.ts
var LABEL_COLUMNS = 10;
var MAX_READS = 10;
var HEADINGS = {
  waiting: "Waiting on you",
  busy: "Busy",
  idle: "Idle",
  ended: "Ended"
};
function ageSince(time) {
  return time === null ? "?" : age((Date.now() - Date.parse(time)) / 1e3);
}
function folderName(cwd) {
  return cwd?.split(/[\\/]/).findLast(Boolean) ?? "?";
}
function field(label, values) {
  const lines = [values ?? []].flat().filter(Boolean).flatMap((value) => printable(value).trim().split("\n"));
  return lines.map((line, at) => ((at === 0 ? label : "").padEnd(LABEL_COLUMNS) + line).trimEnd());
}
function warningLines(warnings) {
  return warnings.map((warning) => `Warning: ${warning}`);
}
function shortPath(path, cwd) {
  return cwd && path.startsWith(cwd) && /[\\/]/.test(path.charAt(cwd.length)) ? path.slice(cwd.length + 1) : path;
}
function fileLines(files, cwd) {
  const reads = files.filter(({ action }) => action === "read").map(({ path }) => shortPath(path, cwd));
  const targets = new Set(files.map(({ movedTo }) => movedTo));
  const changes = files.filter(({ action, path }) => action !== "read" && !(action === "write" && targets.has(path))).map(
    ({ action, path, movedTo }) => `${action} ${shortPath(path, cwd)}${movedTo ? ` -> ${shortPath(movedTo, cwd)}` : ""}`
  );
  const more = reads.length > MAX_READS ? ` and ${reads.length - MAX_READS} more` : "";
  return [...changes, ...reads.length > 0 ? [`read ${reads.slice(-MAX_READS).join(", ")}${more}`] : []];
}
function endingOf6({ exitCode, failed, refused }) {
  if (refused) return "refused or stopped";
  if (failed === null) return "no result";
  if (!failed) return "ok";
  return exitCode === null ? "FAILED" : `FAILED, exit ${exitCode}`;
}

// src/features/cost/words.ts
var LAMPS = { white: "\u25CB young", green: "\u25CF green", amber: "\u25B2 amber", red: "\u25A0 red" };
function dollars(amount) {
  return `$${amount.toFixed(amount < 0.1 ? 3 : 2)}`;
}
function tokens(count) {
  if (count >= 999500) return `${(count / 1e6).toFixed(1)}M`;
  return count >= 1e3 ? `${Math.round(count / 1e3)}k` : String(Math.round(count));
}
function adviceWords({ restart, paybackCalls, restartUsd, cache }) {
  const price = restartUsd === null ? "" : ` costs about ${dollars(restartUsd)}${cache === "cold" ? " extra, as the cache is cold either way," : ""} and`;
  return [
    restart ? "Start afresh at the next natural break." : "Carry on.",
    paybackCalls === null ? "A restart would drop nothing." : `A restart${price} pays back in ${plural(paybackCalls, "call")}${restart ? ", if that much work is left" : ""}.`
  ];
}
function lampMeaning({ u, br, lamp }, calls) {
  if (br === null) return "too few calls to judge";
  const place = `after ${plural(calls, "call")}, ${u.toFixed(1)} times the best length`;
  if (lamp === "green") return `${place}. Restarting at about this length costs within 10% of the least`;
  return u < 1 ? place : `${place}. Sessions this long cost ${Math.floor(br * 100)}% more than they need to`;
}

// src/features/cost/cost-text.ts
var MAX_BUCKETS = 15;
function costLines(cost, { buckets: showsBuckets, home }) {
  const { id, usage, spendUsd, unpricedModels, reading: reading2, advice, context, epoch } = cost;
  const money = spendUsd === null ? `no price is known for ${unpricedModels.join(", ")}` : `${dollars(spendUsd)} at API prices`;
  const counts = `${tokens(usage.input)} in, ${tokens(usage.output)} out, ${tokens(usage.cacheRead)} cache read, ${tokens(usage.cacheWrite)} cache written`;
  const spent = field("Spent", usage.calls > 0 ? `${money}. ${plural(usage.calls, "call")}: ${counts}` : null);
  if (!reading2 || !advice || !context) return [`Cannot tell for ${id}: ${cost.reason}.`, ...spent];
  const { nextCallUsd } = advice;
  const reminder = cost.reminders.findLast(({ showing }) => showing);
  return [
    adviceWords(advice).join(" "),
    ...field("Session", `${id}, ${cost.model ?? "model unknown"}`),
    ...spent,
    ...field(
      "Context",
      `${tokens(context.tokens)} tokens${context.window ? ` of ${tokens(context.window)}` : ""}; a restart would load ${tokens(reading2.B)} again. It grows by ${tokens(reading2.g)} a call`
    ),
    ...field("Next call", nextCallUsd === null ? null : `${dollars(nextCallUsd)} before anything new is said`),
    ...field("Cache", cacheText(advice)),
    ...field("Lamp", `${LAMPS[reading2.lamp]}: ${lampMeaning(reading2, epoch.calls)}`),
    ...field(
      "Reminder",
      reminder ? `number ${reminder.lap} since the context was last reset: restart or compact at the next break` : null
    ),
    ...field(
      "Restart",
      advice.restart ? `${commandLine("handoff", "prepare", id, ...homeFlagsOf(home))}
Then clear the session, and say "load the handoff".` : null
    ),
    ...field("Left out", cost.excluded),
    ...field("Kept in", cost.included),
    ...showsBuckets && cost.buckets ? ["", ...bucketLines(cost.buckets)] : [],
    ...warningLines(cost.warnings)
  ];
}
function cacheText({ cache, cacheColdAt }) {
  if (cache === "unknown") return null;
  if (cache === "cold") return "cold: the next call pays to write all of it again";
  return `warm for ${age((Date.parse(cacheColdAt ?? "") - Date.now()) / 1e3)} more`;
}
function bucketLines({ floor, resources, tools, conversation }) {
  const row = (count, text) => `${tokens(count).padStart(6)}  ${text}`;
  const cut2 = (rows) => rows.length > MAX_BUCKETS ? [...rows.slice(0, MAX_BUCKETS), `        ${rows.length - MAX_BUCKETS} more in --json`] : rows;
  return [
    row(floor, "the first call: system prompt, tools and opening message"),
    ...cut2(
      resources.map(
        ({ path, tokens: count, selected, churn, lamp }) => row(
          count,
          `${path}${selected ? "" : " (not loaded again)"}${lamp === "green" ? "" : `, paid for ${churn.toFixed(1)} times over`}`
        )
      )
    ),
    ...cut2(tools.map(({ name, tokens: count }) => row(count, `output of ${name}`))),
    row(conversation, "conversation, and files that were read again")
  ];
}

// src/features/review/digest/text-budget.ts
var TAIL_CHARS = 512 << 10;
var PAGE_CHARS = 8 << 20;
var EVENT_CHARS = 200;
var ALL_TEXT = { near: Infinity, chars: Infinity };
function usualRetention({
  full,
  oldestFirst,
  maxTurns,
  maxBytes,
  to,
  around,
  first,
  last,
  offset
}) {
  const isPaged = [full, oldestFirst, maxTurns, maxBytes, to, around, first, last, offset].some(Boolean);
  return { near: Infinity, chars: isPaged ? PAGE_CHARS : TAIL_CHARS };
}
var NeedsText = class extends Error {
  constructor(index) {
    super();
    this.index = index;
  }
  retentionAfter(tried) {
    return tried ? ALL_TEXT : { near: this.index, chars: PAGE_CHARS };
  }
};
var TextBudget = class {
  constructor(items, retention) {
    this.heldChars = 0;
    this.oldest = 0;
    this.items = items;
    this.retention = retention;
  }
  /** Call it for each item, once that is in `items`. */
  note(item) {
    const { near, chars } = this.retention;
    const isAfter = item.event.index > near;
    if (isAfter && this.heldChars > 2 * chars) return strip(item);
    while (!isAfter && this.heldChars > chars) {
      const old = this.items[this.oldest++];
      if (!old) break;
      this.heldChars -= charsOf(old);
      strip(old);
    }
    this.heldChars += charsOf(item);
  }
};
function strip(item) {
  const { event } = item;
  const { index, delivered } = event;
  if (event.kind === "tool_call" || event.kind === "tool_result") {
    item.event = { kind: event.kind, index, delivered, name: "", status: event.status, body: "" };
  } else if (event.kind === "message" && !event.replaces) {
    const { kind, role, author, queued, typed } = event;
    item.event = { kind, index, delivered, role, author, queued, typed: typed && "/", text: "" };
  }
  item.isTextGone = item.event !== event;
}
function charsOf({ event }) {
  if (event.kind === "question" || event.kind === "answer") return 0;
  return EVENT_CHARS + (event.kind === "message" ? event.heldChars ?? event.text.length : event.body.length);
}

// src/features/review/digest/masker.ts
var Masker = class {
  constructor(view) {
    this.count = 0;
    this.masks = !view.noRedact;
  }
  fit(text, limit = Infinity) {
    if (!this.masks) return cutEnd(text, limit);
    const masked = redactStart(text, limit);
    const cut2 = cutEnd(masked.text, limit);
    this.count += cut2 === masked.text ? masked.count : Math.min(masked.count, cut2.split("[REDACTED").length - 1);
    return cut2;
  }
  done(text) {
    return { text: text.toWellFormed(), count: this.count };
  }
};

// src/features/review/digest/wording.ts
var LIMITS = { call: 200, result: 500, question: 500, label: 120, description: 300, answerLabel: 200, answer: 500 };
var CAVEATS = {
  timed: "(timed: the client may answer if the user does not)",
  unrecorded: "(the chosen option is not recorded)"
};
function messageText(text, view) {
  const masker = new Masker(view);
  return masker.done(masker.fit(text));
}
function markerBody(text) {
  const body = unmaskedStart(text, LIMITS.result + LOOKAHEAD_CHARS);
  return body === text ? text : detach(body);
}
function markerText({ kind, name, body }, view) {
  const masker = new Masker(view);
  const [arrow, limit] = kind === "tool_result" ? [" \u2192 result", LIMITS.result] : ["", LIMITS.call];
  return masker.done(`[${name}${arrow}] ${masker.fit(body, limit)}`);
}
function questionText({ tool, questions, answering }, view) {
  const masker = new Masker(view);
  const lines = (asked, prefix) => {
    const header = asked.header ? `${masker.fit(asked.header, LIMITS.label)} \u2014 ` : "";
    return [prefix + header + masker.fit(asked.text, LIMITS.question), ...optionLines(asked, masker, view)];
  };
  const [only] = questions;
  const body = only && questions.length === 1 ? lines(only, `[${tool}] `) : [`[${tool}] ${questions.length} questions:`, ...questions.flatMap((asked, at) => lines(asked, `${at + 1}. `))];
  const caveat = CAVEATS[answering];
  return masker.done([...body, ...caveat ? [`   ${caveat}`] : []].join("\n"));
}
function optionLines({ options }, masker, view) {
  const label = (text) => masker.fit(text, LIMITS.label);
  if (view.includeTools) {
    return options.map(
      ({ label: text, description }) => `   - ${label(text)}${description ? ` \u2014 ${masker.fit(description, LIMITS.description)}` : ""}`
    );
  }
  return options.length > 0 ? [`   options: ${options.map((option) => label(option.label)).join(" | ")}`] : [];
}
function answerText({ tool, answers }, view) {
  const masker = new Masker(view);
  if (answers.length === 0) return masker.done(`[${tool} \u2192 not answered]`);
  const lines = answers.map(({ label, choices, note }, at) => {
    const line = `${masker.fit(label, LIMITS.answerLabel)}: "${masker.fit(choices.join(", "), LIMITS.answer)}"`;
    return (answers.length > 1 ? `
${at + 1}. ` : " ") + line + (note ? `
   note: ${masker.fit(note, LIMITS.answer)}` : "");
  });
  return masker.done(`[${tool} \u2192 answered]${lines.join("")}`);
}

// src/features/review/digest/conversation.ts
var OPEN_CALLS = 1e3;
var Conversation = class {
  constructor(view, retention) {
    this.items = [];
    this.turns = [];
    /** The indexes of the tool calls and results that the view leaves out. */
    this.hiddenCalls = [];
    this.hiddenResults = [];
    this.withdrawals = [];
    this.compactions = [];
    this.damage = [];
    this.unknown = [];
    this.openCalls = new RecentMap(OPEN_CALLS);
    this.view = view;
    this.budget = new TextBudget(this.items, retention);
  }
  add(event) {
    switch (event.kind) {
      case "hidden-tool":
        if (!event.delivered) (event.part === "call" ? this.hiddenCalls : this.hiddenResults).push(event.index);
        return;
      case "message":
        return this.message(event);
      case "question":
      case "answer":
        return this.push(event);
      case "tool-call":
        return this.call(event);
      case "tool-result":
        return this.result(event);
      case "turn-start":
        return this.startTurn(event);
      case "turn-end":
        return this.endTurn(event);
      case "withdrawal":
        return void this.withdrawals.push(event);
      case "compaction":
        return void this.compactions.push(event.index);
      case "damage":
        return void this.damage.push(event);
      case "unknown":
        return void this.unknown.push(event);
    }
  }
  /** A test for records that were not withdrawn, going by the first `recordCount` of them. */
  liveAsOf(recordCount = Infinity) {
    const spans = this.withdrawals.findLast(({ index }) => index < recordCount)?.spans() ?? [];
    if (spans.length === 0) return () => true;
    return (index) => !isInSpans(index, spans);
  }
  push(event) {
    const turn = this.turns.at(-1);
    const item = { event, turn: turn?.end ? void 0 : turn, isTextGone: false };
    this.items.push(item);
    this.budget.note(item);
  }
  startTurn({ turnId, index, resumes }) {
    const last = this.turns.at(-1);
    if (resumes && last) last.end = void 0;
    else this.turns.push({ id: turnId, from: index });
  }
  endTurn(end) {
    const turn = this.turns.at(-1);
    if (turn && !turn.end) turn.end = end;
    else this.turns.push({ from: end.index, end });
  }
  message(message) {
    const earliest = message.replaces?.[0] ?? Infinity;
    for (let at = this.items.length - 1; at >= 0; at--) {
      const item = this.items[at];
      if (!item || item.event.index < earliest) break;
      const isCopy = item.event.kind === "message" && item.event.author !== "bootstrap";
      if (isCopy && message.replaces?.includes(item.event.index)) item.replacedAt = message.index;
    }
    const isNeverShown = message.author === "injected" || message.author === "bootstrap";
    this.push(isNeverShown ? { ...message, text: "" } : message);
  }
  call({ index, at, ref, delivered, name, input, callId, nested }) {
    if (nested) return;
    if (!this.view.includeTools) return this.add({ kind: "hidden-tool", part: "call", index, delivered });
    const body = markerBody(stringify(input));
    const marker = { kind: "tool_call", index, at, ref, delivered, name, body, status: "pending" };
    this.openCalls.set(callId, marker);
    this.push(marker);
  }
  result({ index, at, name = "tool_result", output, callId, failed, nested }) {
    const status = failed ? "error" : "completed";
    const call2 = this.openCalls.get(callId);
    if (call2 && call2.status !== "error") call2.status = status;
    if (nested || output === void 0) return;
    if (!this.view.includeToolResults) return this.add({ kind: "hidden-tool", part: "result", index });
    this.push({ kind: "tool_result", index, at, name, body: markerBody(output), status });
  }
};

// src/features/review/digest/tally.ts
var EMPTY_TALLY = {
  prompts: 0,
  answers: 0,
  synthetic: 0,
  replies: 0,
  bootstrapIndexes: [],
  lastTurn: null
};
function tallyOf(conversation, before = EMPTY_TALLY, from = 0) {
  const isLive = conversation.liveAsOf();
  const tally = countItems(conversation.items, before, isLive);
  for (const { event } of from > 0 ? conversation.items : []) {
    if (event.kind !== "message") continue;
    const counter = event.role === "assistant" ? "replies" : event.author === "parent-agent" ? "synthetic" : "prompts";
    tally[counter] -= event.replaces?.filter((index) => index < from).length ?? 0;
  }
  const turn = conversation.turns.at(-1);
  return { ...tally, lastTurn: turn ? turn.end?.outcome ?? "open" : before.lastTurn };
}
function countItems(items, before = EMPTY_TALLY, isLive = (_index) => true) {
  const tally = { ...before, bootstrapIndexes: [...before.bootstrapIndexes] };
  for (const { event, replacedAt } of items) {
    if (replacedAt !== void 0 || !isLive(event.index)) continue;
    if (event.kind === "question") tally.replies += 1;
    if (event.kind === "answer" && event.byHuman) tally.answers += 1;
    if (event.kind !== "message") continue;
    if (event.author === "model") tally.replies += 1;
    else if (event.author === "human" || event.typed !== void 0) tally.prompts += 1;
    else if (event.role === "user") tally.synthetic += 1;
    if (event.author === "bootstrap" && tally.bootstrapIndexes.at(-1) !== event.index)
      tally.bootstrapIndexes.push(event.index);
  }
  return tally;
}
function engagementOf({ prompts, answers, synthetic, replies, bootstrapIndexes }, recordCount) {
  const engaged = prompts + answers > 0;
  return {
    status: engaged ? "engaged" : "unengaged",
    engaged,
    recordCount,
    genuineUserMessages: prompts,
    operatorAskUserAnswers: answers,
    syntheticUserMessages: synthetic,
    assistantMessages: replies,
    realMessageCount: prompts + answers + replies,
    hasAssistantAndUser: engaged && replies > 0,
    bootstrapRecordIndexes: bootstrapIndexes,
    bootstrapRecordCount: bootstrapIndexes.length
  };
}

// src/features/review/reading.ts
var DEFAULT_DEBOUNCE_SEC = 2;
var CONFIRM_MS = 1e3;
function readSession(session, view, start, until) {
  const checkpoint = ifIntact(purposeOf(view), start.checkpoint);
  try {
    return explainingErrors(session, () => readFrom(session, view, start, checkpoint, until));
  } catch (error) {
    if (!(error instanceof NeedsHistory)) throw error;
    return readSession(session, view, { ...start, checkpoint: void 0 }, until);
  }
}
function checkpointOf({ result, tally }, view) {
  const checkpoint = { runtime: result.checkpoint, tally, index: result.nextIndex };
  return result.checkpoint === void 0 ? void 0 : withChecksum(purposeOf(view), checkpoint);
}
async function readSettled(session, view, start, { debounceSec = DEFAULT_DEBOUNCE_SEC, takesUnsettled = false, confirmsEnd = false }) {
  const first = readSession(session, view, start);
  if (!session.runtime.rewritesInPlace)
    return confirmsEnd ? confirmed(first, () => readSession(session, view, start)) : first;
  const writtenAt2 = statOf(session.path)?.mtimeMs ?? 0;
  const waitMs = debounceSec * 1e3 - Math.max(0, Date.now() - writtenAt2);
  if (waitMs <= 0 || !(isLost(first) || !takesUnsettled && provisionalItems(first).length > 0)) return first;
  await sleep(waitMs);
  const stats = statOf(session.path);
  if (stats?.mtimeMs === writtenAt2) return first;
  const second = stats ? readSession(session, view, start) : first;
  if (isLost(second)) return { ...second, result: { ...second.result, continuity: "rewriting" } };
  const steady = new Set(provisionalItems(first).map(identityOf));
  return {
    ...second,
    unstableFrom: provisionalItems(second).find((item) => !steady.has(identityOf(item)))?.event.index
  };
}
async function confirmed(reading2, readAgain) {
  const { end } = reading2.conversation.turns.at(-1) ?? {};
  if (!end?.isInferred || end.index < reading2.result.unreadFrom) return reading2;
  const waitMs = Math.min(CONFIRM_MS, CONFIRM_MS - (Date.now() - (stampOf(reading2.session)?.mtimeMs ?? 0)));
  if (waitMs <= 0) return reading2;
  await sleep(waitMs);
  const again = readAgain();
  return again.conversation.turns.at(-1)?.end?.index === end.index ? again : confirmed(again, readAgain);
}
function readFrom(session, view, start, saved, until) {
  const conversation = new Conversation(
    view,
    start.retention ?? (session.runtime.rewritesInPlace ? ALL_TEXT : usualRetention(view))
  );
  const result = session.runtime.read(session, {
    wants: { tools: wantsTools(view) },
    emit: (event) => conversation.add(event),
    since: start.since,
    checkpoint: saved?.runtime,
    until
  });
  const seenCount = result.continuity === "verified" ? start.seenCount ?? result.unreadFrom : result.unreadFrom;
  return { session, conversation, result, seenCount, tally: tallyOf(conversation, saved?.tally, saved?.index) };
}
function isLost({ result }) {
  return result.continuity !== "new" && result.continuity !== "verified";
}
function provisionalItems({ conversation, result }) {
  return conversation.items.filter(
    ({ event, turn }) => turn && !turn.end && event.index >= result.unreadFrom && !event.delivered && !(event.kind === "message" && event.role === "user")
  );
}
function identityOf({ event }) {
  return stringify({ ...event, index: 0, status: void 0 });
}
function wantsTools(view) {
  return view.includeTools === true || view.includeToolResults === true;
}
function purposeOf(view) {
  return wantsTools(view) ? "digest with tools" : "digest";
}

// src/sessions/ranking.ts
var TIE_MS = 5e3;
var TAIL_BYTES2 = 64 << 10;
var MAX_FALLBACKS = 20;
function rank(matches2) {
  const tier = matches2.map((match) => match.tier).sort()[0];
  if (!tier) return void 0;
  const sessions = matches2.filter((match) => match.tier === tier).map(({ session }) => session);
  return rankTier(tier, sessions);
}
function rankTier(tier, sessions) {
  const ranking = { tier, ties: [], rest: [], unreadable: [] };
  let winnerAt = -Infinity;
  for (const { session, at } of latestFirst(sessions)) {
    const competes = at >= winnerAt - TIE_MS;
    if (!competes && ranking.rest.length >= MAX_FALLBACKS) break;
    const engaged = competes && attempt(() => isEngaged(session));
    if (engaged === void 0) ranking.unreadable.push(session);
    if (engaged && !ranking.winner) {
      ranking.winner = session;
      winnerAt = at;
      continue;
    }
    if (engaged) ranking.ties.push(session);
    ranking.rest.push(session);
  }
  return ranking;
}
function* latestFirst(sessions) {
  const unread = sessions.toSorted((a, b) => a.mtimeMs - b.mtimeMs);
  const timed = [];
  const alwaysRead = sessions.length - 2 * MAX_FALLBACKS;
  while (unread.length > 0 || timed.length > 0) {
    const [session, best] = [unread.at(-1), timed.at(-1)];
    if (session && (!best || unread.length > alwaysRead || session.mtimeMs > best.at)) {
      unread.pop();
      const at = attempt(() => (session.runtime.lastMessageAt ?? lastMessageAt)(session)) ?? session.mtimeMs;
      timed.splice(timed.findLastIndex((other) => other.at < at) + 1, 0, { session, at });
    } else if (best) {
      timed.pop();
      yield best;
    }
  }
}
function lastMessageAt(session) {
  let at;
  session.runtime.read(session, {
    wants: { tools: true },
    tailBytes: TAIL_BYTES2,
    emit(event) {
      const isSpoken = event.kind === "message" && (event.author === "human" || event.author === "model");
      if (isSpoken || event.kind === "tool-call") at = event.at ?? at;
    }
  });
  return Date.parse(at ?? "") || void 0;
}
function isEngaged(session) {
  let engaged = false;
  session.runtime.read(session, {
    wants: {},
    done: () => engaged,
    emit(event) {
      if (event.kind === "answer") engaged ||= event.byHuman;
      if (event.kind === "message") engaged ||= event.author === "human" || event.typed !== void 0;
    }
  });
  return engaged;
}

// src/state/handoffs.ts
var DAY_MS = 864e5;
var OFFERED_MS = 7 * DAY_MS;
var KEPT_MS = 90 * DAY_MS;
var PACKAGES = "handoffs";
var TURNS = "handoffs/turns";
function isToken(text) {
  return /^[a-z\d]{1,30}(?:-[a-z\d]{1,30}){2,3}$/.test(text);
}
function readHandoff(folders, token) {
  const found = isToken(token) ? storedHandoffOf(latest(copiesOf2(folders, PACKAGES, token))) : void 0;
  return found?.token === token && Date.now() - found.createdAt < KEPT_MS ? found : void 0;
}
function allHandoffs(folders, withinMs = KEPT_MS) {
  const since = Date.now() - withinMs;
  const recent = pathsOf(folders).filter((path) => writtenAt(path) > since);
  return [...new Set(recent.map((path) => basename(path, ".json")))].flatMap((token) => readHandoff(folders, token) ?? []).filter(({ createdAt }) => createdAt > since).sort((a, b) => b.createdAt - a.createdAt);
}
function readKeptTurns(folders, token) {
  return asObject(latest(copiesOf2(folders, TURNS, token)));
}
function pathsOf(folders, part = PACKAGES) {
  return folders.readable().flatMap((folder) => recordPathsIn(join(folder, part)));
}
function writtenAt(path) {
  return statOf(path)?.mtimeMs ?? Date.now();
}
function copiesOf2(folders, part, token) {
  return folders.readable().map((folder) => readDated(join(folder, part, `${token}.json`)));
}
function storedHandoffOf(record) {
  const { token, id, cwd, document, createdAt, at, ...rest } = record ?? {};
  if (typeof token !== "string" || typeof id !== "string" || typeof cwd !== "string") return void 0;
  if (typeof document !== "string" || typeof createdAt !== "number" || typeof at !== "number") return void 0;
  const { prompts, replies } = asObject(rest.spoken);
  return {
    at,
    token,
    createdAt,
    id,
    homes: asStrings(rest.homes),
    cwd,
    goal: asString(rest.goal) ?? "",
    task: asString(rest.task) ?? "",
    summary: asString(rest.summary) ?? "",
    nextTask: asString(rest.nextTask) ?? "",
    document,
    files: asObjects(rest.files).map(({ path, lines, fingerprint: fingerprint2 }) => ({
      path: asText(path),
      lines: asString(lines) ?? null,
      fingerprint: asString(fingerprint2) ?? null
    })),
    skills: asStrings(rest.skills),
    branch: asString(rest.branch) ?? null,
    commit: asString(rest.commit) ?? null,
    uncommitted: asStrings(rest.uncommitted),
    spoken: { prompts: asCount(prompts) ?? 0, replies: asCount(replies) },
    earlier: asObjects(rest.earlier).map((each2) => ({ token: asText(each2.token), id: asText(each2.id) })),
    deliveries: asObjects(rest.deliveries).map((each2) => ({ at: asNumber(each2.at) ?? 0, reader: asText(each2.reader) }))
  };
}

// src/state/last-read.ts
function lastReadRuntime(folders, reader, project) {
  const { note, cleared } = load(folders, reader, project);
  if (note || cleared) return asString(note?.runtime);
  const readHere = readLegacy(folders).entries.filter(
    ({ cwd }) => cwd !== void 0 && project.relationTo(cwd) === "same"
  );
  return latest(readHere)?.runtime;
}
function load(folders, reader, project) {
  const cleared = latestReset(readResets(folders), { reader });
  const note = latest(folders.readable().map((folder) => readDated(pathOf2(folder, reader, project))));
  return { note: note && note.at > (cleared?.at ?? 0) ? note : void 0, cleared };
}
function pathOf2(folder, reader, project) {
  return join(folder, "last-read", `${fileNameFor(`${reader} ${realPath(project.path)}`)}.json`);
}

// src/state/recovery.ts
var CODE2 = "CURSOR_STATE_RECOVERY_REQUIRED";
function damagedLegacyStore({ path, reason }) {
  const args = ["state", "reset", "--runtime", SEPARATE_RUNTIME];
  return new Failure(CODE2, `${path} is damaged or of an unknown version, so the Cursor positions in it are unknown.`, {
    hint: "Restore the file, or reset: that forgets every Cursor position, and each session is then delivered from its start.",
    next: [commandLine(...args)],
    fields: { reason, recovery: recoveryOf(args, "cursor-store") }
  });
}
function damagedPosition(id, copy2) {
  const args = ["state", "reset", "--session", id];
  return new Failure(CODE2, `The stored position in ${id} is damaged or of an unknown version. It is kept at ${copy2}.`, {
    hint: "Reset this session; it is then delivered from its start. Other sessions keep their positions.",
    next: [commandLine(...args)],
    fields: { reason: "corrupt", recovery: recoveryOf(args, "cursor-session") }
  });
}
function blocked(code, cause, runtime, sessionId, cwd) {
  const id = `${runtime}:${sessionId}`;
  return new Failure(code, `The read position in ${id} cannot be trusted: ${cause}.`, {
    exit: EXIT.untrusted,
    hint: "Nothing was marked as read. Review the session as it is now, or reset it to catch up from its start.",
    next: [commandLine("review", "--session", id), commandLine("state", "reset", "--session", id)],
    fields: { continuityBlocked: true, runtime, sessionId, cwd }
  });
}
function recoveryOf(args, scope) {
  const command = ["session-observer", ...args].join(" ");
  return { command, scope, destructive: true, preservesSiblingSessions: scope === "cursor-session" };
}

// src/state/positions.ts
function loadPosition(folders, reader, session) {
  const owner = ownerOf(reader, session);
  const resets = readResets(folders);
  const reset = latestReset(resets, owner);
  const files = folders.readable().map((folder) => positionPath(folder, owner));
  const records = files.map(readPositionFile);
  const record = latest(records);
  const stored = {
    isUncertain: false,
    isUnverified: false,
    warnings: [],
    nextDate: dateAfter([record, reset])
  };
  const supersededAt = latest([record, reset])?.at ?? -Infinity;
  const damaged = files.find((path, at) => !records[at] && (statOf(path)?.mtimeMs ?? -Infinity) > supersededAt);
  if (damaged) {
    const copy2 = keepDamaged(damaged);
    if (session.runtime.rewritesInPlace) throw damagedPosition(idOf2(session), copy2);
    stored.warnings.push(`The stored read position was corrupt, so messages may repeat. It is kept at ${copy2}.`);
  }
  if (record && record.at > (reset?.at ?? 0)) {
    const since = record.position && { position: record.position };
    const isUncertain = record.pending === true;
    if (since || reset) return { ...stored, since, place: record, isUncertain };
    stored.isUncertain = isUncertain;
  }
  return reset ? stored : withImported(stored, folders, session);
}
function withImported(stored, folders, session) {
  const legacy = readLegacy(folders);
  if (session.runtime.name === SEPARATE_RUNTIME && legacy.damagedSeparate)
    throw damagedLegacyStore(legacy.damagedSeparate);
  if (legacy.damaged) {
    stored.warnings.push(
      `The positions of session-observer 1.x are corrupt and were not used. They are kept at ${keepDamaged(legacy.damaged)}.`
    );
  }
  const entry = legacy.entries.find(
    ({ runtime, sessionId, position }) => runtime === session.runtime.name && (sessionId === session.sessionId || position.path === session.path)
  );
  if (!entry) return stored;
  return {
    ...stored,
    since: { imported: entry.position },
    isUnverified: entry.isUnverified,
    isUncertain: stored.isUncertain || entry.isPending
  };
}
function ownerOf(reader, { runtime, sessionId }) {
  return { reader, runtime: runtime.name, sessionId };
}

// src/features/review/digest/drafts.ts
var Draft = class _Draft {
  constructor(item, view, made) {
    this.item = item;
    this.view = view;
    this.made = made;
  }
  get index() {
    return this.item.event.index;
  }
  get fields() {
    return fieldsOf2(this.item, this.view);
  }
  /** Neighbours with the same group count as one turn for `--max-turns`. */
  get group() {
    const { turn } = this.item;
    const { displayRole, role } = this.fields;
    return turn?.id ?? displayRole ?? role;
  }
  get text() {
    return (this.made ??= textOf2(this.item, this.view)).text;
  }
  get redactions() {
    return (this.made ??= textOf2(this.item, this.view)).count;
  }
  get isCut() {
    return this.made?.isCut === true;
  }
  /** The same entry with a shorter text. */
  cutTo(text) {
    return new _Draft(this.item, this.view, { text, count: this.redactions, isCut: true });
  }
  toEntry() {
    const { role, ...rest } = this.fields;
    const cut2 = this.isCut && { truncated: true };
    return { role, text: this.text, recordIndex: this.index, ...rest, ...cut2, timestamp: this.item.event.at };
  }
};
function draftOf(item, view) {
  const { event } = item;
  return event.kind !== "message" || isShown(event, view) ? new Draft(item, view) : void 0;
}
function isShown({ author, typed, isCapture }, view) {
  if (author === "command") return view.includeCommandMessages === true || typed !== void 0;
  return isCapture === true || author !== "injected" && author !== "bootstrap" && author !== "no-op";
}
function fieldsOf2({ event }, view) {
  switch (event.kind) {
    case "message":
      return messageFields(event, view);
    case "question":
      return { role: "assistant", kind: "ask_user", toolName: event.tool };
    case "answer":
      return { role: "user", kind: "ask_user", toolName: event.tool, origin: event.byHuman ? "human" : void 0 };
    default:
      return {
        role: event.kind === "tool_call" ? "assistant" : "user",
        kind: event.kind,
        toolName: event.name,
        status: event.status
      };
  }
}
function messageFields({ role, author, control: control2, queued, isCapture }, view) {
  if (isCapture) return { role, kind: "message", origin: "terminal" };
  switch (author) {
    case "parent-agent":
      return { role, kind: "message", origin: author };
    case "automatic-control":
      return { role, kind: "message", displayRole: author, origin: author, automaticControl: control2 };
    case "command":
      return { role, kind: view.includeCommandMessages ? "command_message" : "message" };
    default:
      return queued ? { role, kind: "message", displayRole: "queued-user" } : { role, kind: "message" };
  }
}
function textOf2(item, view) {
  const { event } = item;
  if (item.isTextGone) throw new NeedsText(event.index);
  if (event.kind === "message")
    return messageText(view.includeCommandMessages ? event.text : event.typed ?? event.text, view);
  if (event.kind === "question") return questionText(event, view);
  return event.kind === "answer" ? answerText(event, view) : markerText(event, view);
}

// src/features/review/digest/page.ts
var MAX_CHARS = 2e4;
var LARGE_DIGEST_GROUPS = 8;
var CUT_TO_SHARE = 0.875;
var HEADING_CHARS = 40;
var AROUND_ENTRIES = 20;
function pageOf(drafts, view) {
  const [start, wanted] = windowOf(drafts, view);
  const end = view.since === void 0 || wanted >= drafts.length ? wanted : start + wholeRecords(drafts.slice(start, wanted), drafts.slice(start)).length;
  const window = drafts.slice(start, end);
  const isCounted = view.first !== void 0 || view.last !== void 0 || view.limit !== void 0;
  const ordered = view.oldestFirst ? window : window.toReversed();
  const { budget = MAX_CHARS } = view;
  const asked = askedCount(ordered, view);
  const isLarge = asked === void 0 && !view.full && !isCounted && countWithin(ordered, budget, charsOf2) < window.length;
  let kept = ordered.slice(0, isLarge ? boundedCount(ordered, view) : asked);
  if (view.oldestFirst) kept = wholeRecords(kept, window);
  const fitted = isLarge ? fit(kept, budget) : kept;
  const shown = view.oldestFirst ? fitted : fitted.toReversed();
  const shownEnd = view.oldestFirst ? start + kept.length : end;
  const shownFrom = view.oldestFirst ? start : start + window.length - shown.length;
  const cut2 = drafts.slice(shownFrom, shownEnd).filter((draft, at) => draft !== shown[at]);
  const omitted = drafts.slice(0, shownFrom).concat(cut2, view.oldestFirst ? [] : drafts.slice(end));
  const autoLarge = {
    thresholdChars: budget,
    retainedTurnGroups: LARGE_DIGEST_GROUPS,
    originalRenderedMessages: window.length,
    retainedRenderedMessages: shown.length,
    omittedRenderedMessages: window.length - shown.length
  };
  return {
    shown,
    omitted,
    stopAt: drafts[shownEnd]?.index,
    autoLarge: isLarge && !view.oldestFirst ? autoLarge : void 0
  };
}
function windowOf(drafts, { around, limit, first, last, offset = 0, reverse, full }) {
  const total = drafts.length;
  if (around !== void 0) {
    const centre = drafts.findIndex(({ index }) => index >= around);
    for (let count = limit ?? AROUND_ENTRIES; ; count--) {
      const start = Math.max(0, Math.min(total - count, (centre < 0 ? total : centre) - Math.floor(count / 2)));
      const window = drafts.slice(start, start + count);
      if (limit !== void 0 || full || count === 1 || countWithin(window, MAX_CHARS, charsOf2) === window.length)
        return [start, start + count];
    }
  }
  if (first !== void 0 || last === void 0 && !reverse) return [offset, offset + (first ?? total)];
  const end = Math.max(0, total - offset);
  return [Math.max(0, end - (last ?? total)), end];
}
function askedCount(drafts, { maxBytes, maxTurns }) {
  if (maxBytes)
    return Math.max(
      1,
      countWithin(drafts, maxBytes, ({ text }) => Buffer.byteLength(text))
    );
  return maxTurns ? countInGroups(drafts, maxTurns) : void 0;
}
function boundedCount(drafts, { oldestFirst, budget = MAX_CHARS }) {
  const groups = oldestFirst ? drafts : drafts.slice(0, countInGroups(drafts, LARGE_DIGEST_GROUPS));
  if (countWithin(groups, budget, charsOf2) === groups.length) return groups.length;
  return Math.max(
    1,
    countWithin(groups, budget * CUT_TO_SHARE, ({ text }) => text.length + HEADING_CHARS)
  );
}
function wholeRecords(kept, all) {
  const split = all[kept.length]?.index;
  const before = kept.filter(({ index }) => index !== split);
  return before.length > 0 ? before : all.filter(({ index }) => index === split);
}
function fit(drafts, budget) {
  const count = countWithin(drafts, budget, charsOf2);
  const [fitting, overflowing] = [drafts.slice(0, count), drafts[count]];
  const room = fitting.reduce((left, draft) => left - charsOf2(draft), budget * CUT_TO_SHARE);
  return overflowing && room > 200 ? [...fitting, overflowing.cutTo(cutMiddle(overflowing.text, room))] : fitting;
}
function countWithin(drafts, budget, sizeOf) {
  let used = 0;
  for (const [at, draft] of drafts.entries()) {
    used += sizeOf(draft);
    if (used > budget) return at;
  }
  return drafts.length;
}
function countInGroups(drafts, groups) {
  let begun = 0;
  for (const [at, { group: group2 }] of drafts.entries()) {
    if (group2 !== drafts[at - 1]?.group) begun += 1;
    if (begun > groups) return at;
  }
  return drafts.length;
}
function charsOf2({ text }) {
  return text.length;
}

// src/features/review/digest/selection.ts
function selectionOf(reading2, view, horizon = Infinity) {
  const { conversation, result, seenCount, session } = reading2;
  const [isLive, wasLive] = [conversation.liveAsOf(), conversation.liveAsOf(seenCount)];
  const isFrames = session.runtime.indexBase === FRAME_INDEX;
  const wantsFinalsOnly = isFrames && view.projection === "confirmed-completion";
  const heldFrom = heldFromOf(reading2, wantsFinalsOnly);
  const compactedAt = view.sinceCompact ? conversation.compactions.findLast(isLive) : void 0;
  const from = Math.min(result.nextIndex, Math.max(result.unreadFrom, view.from ?? 0, compactedAt ?? 0));
  const end = Math.max(from, Math.min(result.nextIndex, (view.to ?? Infinity) + 1, heldFrom ?? Infinity));
  const items = [];
  let drafts = [];
  const withdrawn = [];
  for (const item of conversation.items) {
    const { index, delivered } = item.event;
    const wasRead = index < result.unreadFrom && wasLive(index);
    const isDue = index < result.unreadFrom ? !wasRead : index >= from && index < end && !delivered;
    if (isLive(index) ? !isDue : !wasRead) continue;
    const draft = (item.replacedAt ?? Infinity) < horizon ? void 0 : draftOf(item, view);
    if (isDue) items.push(item);
    if (draft && wasRead) withdrawn.push(draft);
    else if (draft && !hadCopy(item, reading2)) drafts.push(draft);
  }
  let projectedOut = [];
  if (isFrames) drafts = drafts.filter(({ fields }) => fields.origin !== "automatic-control");
  if (wantsFinalsOnly) {
    const endsInRange = ({ end: last }) => last && last.index >= from + (last.status ? 0 : 1) && last.index <= end;
    const finals = new Set([...finalItems(conversation)].flatMap(([turn, item]) => endsInRange(turn) ? item : []));
    projectedOut = drafts.filter(({ item }) => !finals.has(item));
    drafts = [...finals].flatMap((item) => draftOf(item, view) ?? []);
  }
  const page = pageOf(drafts, view);
  const next = Math.max(from, page.stopAt ?? end);
  const consumed = next < end ? items.filter(({ event }) => event.index < next) : items;
  const isSplit = next < result.nextIndex && consumed.some(({ replacedAt = -1 }) => replacedAt >= next && replacedAt < horizon);
  if (isSplit) return selectionOf(reading2, view, next);
  return { ...page, from, next, items: consumed, projectedOut, withdrawn };
}
function heldFromOf({ conversation, unstableFrom }, wantsFinalsOnly) {
  const turn = conversation.turns.at(-1);
  return wantsFinalsOnly && turn && !turn.end ? turn.from : unstableFrom;
}
function hadCopy({ event }, { result }) {
  if (event.kind !== "message" || !event.repeats) return false;
  return (event.replaces?.at(-1) ?? Infinity) < result.unreadFrom;
}
function finalItems({ items }) {
  const finals = /* @__PURE__ */ new Map();
  for (const item of items) {
    const isReply2 = item.event.kind === "message" && item.event.author === "model";
    if (isReply2 && item.turn?.end?.outcome === "completed") finals.set(item.turn, item);
  }
  return finals;
}

// src/features/review/digest/warnings.ts
var RESTARTS = "so this digest starts again from the beginning and may repeat messages.";
function warningsOf(reading2, selection, view) {
  const { continuity } = reading2.result;
  const { withdrawn, autoLarge, from } = selection;
  return [
    continuity === "shrank" && `The transcript shrank since it was last read, ${RESTARTS}`,
    continuity === "changed" && `The transcript was rewritten since it was last read, ${RESTARTS}`,
    continuity === "rewriting" && "The transcript is cut off in mid-write. The position is kept: try again shortly.",
    continuity === "withdrawn" && `History was withdrawn: the session was rewound, and what you read from record ${from} on no longer applies.`,
    withdrawn[0] && `History was withdrawn: the session was rewound, taking back ${plural(withdrawn.length, "entry", "entries")} that you had read (records ${withdrawn[0].index}\u2013${withdrawn.at(-1)?.index}).`,
    ...damageWarnings(reading2, selection),
    selection.shown.some(({ text }) => text === MALFORMED_TEXT) && "Skipped the text of a message that is malformed in the transcript.",
    formatWarning(reading2, selection),
    autoLarge && `Large digest fallback: over ${MAX_CHARS} characters, so only the latest entries are shown.`,
    view.includeToolResults && !view.includeTools && "Tool results are shown without their calls. Use --debug for both."
  ].filter((warning) => typeof warning === "string");
}
function damageWarnings({ conversation }, { from, next }) {
  const damage2 = conversation.damage.filter(({ index }) => index >= from && index <= next);
  const places = (reason) => damage2.flatMap((each2) => each2.reason === reason ? each2.index : []);
  const near = (indexes) => `near record ${[...new Set(indexes)].slice(0, 5).join(", ")}${indexes.length > 5 ? ", ..." : ""}`;
  const [malformed, oversize, shortened2] = [places("malformed"), places("oversize"), places("shortened")];
  return [
    malformed.length > 0 && `Skipped malformed text on ${plural(malformed.length, "line")} of the transcript, ${near(malformed)}.`,
    oversize.length > 0 && `Skipped ${plural(oversize.length, "line")} over the limit of ${MAX_LINE_BYTES >> 20} MiB or ${MAX_VALUES} values, ${near(oversize)}.`,
    shortened2.length > 0 && `Skipped all but the first ${KEPT_STRING_BYTES >> 10} KiB of each text on ${plural(shortened2.length, "line")} over the limit of ${MAX_LINE_BYTES >> 20} MiB, ${near(shortened2)}.`,
    places("torn-frame").length > 0 && "Skipped a zstd frame that is cut off or damaged. If it is still being written, it comes with a later read.",
    places("missing-history").length > 0 && "This session continues an earlier transcript that is missing or unreadable, so its start is not shown."
  ].filter((warning) => typeof warning === "string");
}
function formatWarning({ conversation }, { from, next }) {
  const unknown = conversation.unknown.filter(({ index }) => index >= from && index < next);
  if (unknown.length * 2 <= next - from || from > 0 && unknown.length < Math.min(3, next - from)) return void 0;
  const types = [...new Set(unknown.map(({ type }) => type.slice(0, 40)))].slice(0, 5).join(", ");
  return `${unknown.length} of ${next - from} records are of unknown types (${types}). The transcript format may have changed, and messages may be missing.`;
}

// src/sessions/worktrees.ts
function worktreesOf(folder) {
  const gitFolder = gitFolderOf(realPath(folder));
  if (!gitFolder) return [];
  const common = resolve(gitFolder, readText(join(gitFolder, "commondir"))?.trim() ?? ".");
  const linked = namesIn(join(common, "worktrees")).flatMap((name) => {
    const pointer = readText(join(common, "worktrees", name, "gitdir"))?.trim();
    return pointer ? [dirname(resolve(common, "worktrees", name, pointer))] : [];
  });
  const main = /[\\/]\.git$/.test(common) ? [dirname(common)] : [];
  return [...main, ...linked].filter((path) => statOf(path));
}
function gitFolderOf(folder) {
  const marker = join(folder, ".git");
  if (isFile(marker)) return resolve(folder, readText(marker)?.replace("gitdir:", "").trim() ?? "");
  if (statOf(marker)) return marker;
  return dirname(folder) === folder ? void 0 : gitFolderOf(dirname(folder));
}

// src/features/review/digest/accounting.ts
var MAX_POINTERS = 20;
function lastWhere(drafts, test) {
  const found = [];
  for (let at = drafts.length - 1; at >= 0 && found.length < MAX_POINTERS; at--) {
    const draft = drafts[at];
    if (draft && test(draft)) found.unshift(draft);
  }
  return found;
}
function renderedOf(entries) {
  const indexes = entries.map(({ recordIndex }) => recordIndex).sort((a, b) => a - b);
  return { count: entries.length, fromIndex: indexes[0] ?? null, toIndex: indexes.at(-1) ?? null };
}

// src/features/review/digest/frame-digest.ts
var RECORDED_LIFECYCLES = ["success", "aborted", "error", "cancelled"];
function frameDigest(base, reading2, selection, { projection, delivery }) {
  const { conversation, result } = reading2;
  const { from: fromIndex, next: nextIndex, shown, autoLarge = null } = selection;
  const finals = finalItems(conversation);
  const prefix = `${base.runtime}:${quickHash(base.sessionId).slice(-6)}`;
  const turnIdOf = (turn) => `${prefix}:${turn?.id}`;
  const keyOf2 = ({ turn, event }) => `${turnIdOf(turn)}:${event.ref}`;
  const entries = shown.map((draft) => {
    const { item, index } = draft;
    const end = item.turn?.end;
    const isDeliveredByFooter = end?.status !== void 0 && end.index < nextIndex && item.turn && finals.get(item.turn) === item;
    return {
      ...draft.toEntry(),
      recordIndex: isDeliveredByFooter ? end.index : index,
      sourceFrameIndex: index,
      entryKey: keyOf2(item),
      turnId: turnIdOf(item.turn),
      renderTurnId: `${turnIdOf(item.turn)}:render`,
      availability: availabilityOf(item)
    };
  });
  const lifecycleEvents = conversation.turns.flatMap((turn) => {
    if (!turn.end?.status || turn.end.index < fromIndex || turn.end.index >= nextIndex) return [];
    const final = finals.get(turn);
    return {
      turnId: turnIdOf(turn),
      terminalFrameIndex: turn.end.index,
      lifecycle: lifecycleOf(turn),
      finalEntryKey: final ? keyOf2(final) : null,
      contentPreviouslyObservable: final?.event.delivered === true
    };
  });
  const pointersTo = (role) => lastWhere(
    [...selection.projectedOut, ...selection.omitted],
    ({ fields }) => fields.role === role && fields.kind !== "tool_call"
  ).map(({ item, index }) => ({
    transcriptPath: base.transcriptPath,
    indexBase: FRAME_INDEX,
    frameIndex: index,
    entryKey: keyOf2(item)
  }));
  const totalFrames = result.nextIndex + (result.partial ? 1 : 0);
  const count = nextIndex - fromIndex;
  const toIndex = count > 0 ? nextIndex - 1 : null;
  const rendered = renderedOf(entries);
  const buffered = bufferedOf(reading2, projection, totalFrames);
  const { engagement, status } = statusOf(reading2, selection, buffered.count > 0, delivery);
  return {
    schemaVersion: 2,
    ...base,
    engagement,
    range: {
      indexBase: FRAME_INDEX,
      fromIndex,
      toIndex,
      nextIndex,
      totalFrames,
      renderedFromIndex: rendered.fromIndex,
      renderedToIndex: rendered.toIndex,
      newFrames: count
    },
    accounting: {
      indexBase: FRAME_INDEX,
      raw: { fromIndex, toIndex, count, nextIndex, totalFrames },
      rendered,
      filtered: filteredOf(reading2, selection),
      buffered,
      recovery: { omittedUserMessages: pointersTo("user"), omittedAssistantEntries: pointersTo("assistant") },
      autoLargeDigest: autoLarge
    },
    entries,
    cursorEvidence: {
      projection,
      continuity: result.continuity === "new" ? "new" : "verified",
      status,
      lifecycleEvents,
      bufferedFromFrame: buffered.fromIndex,
      blockingFrame: result.partial ? { frameIndex: result.nextIndex, ...result.partial, parseState: "partial" } : null
    }
  };
}
function availabilityOf({ turn }) {
  if (!turn?.end) return "pending-lifecycle";
  return turn.end.outcome === "completed" ? "completed" : "terminal-incomplete";
}
function lifecycleOf(turn) {
  if (!turn?.end) return turn ? "pending" : "none";
  return RECORDED_LIFECYCLES.find((lifecycle) => lifecycle === turn.end?.status) ?? "unknown";
}
function bufferedOf(reading2, projection, totalFrames) {
  const { result } = reading2;
  const heldFrom = heldFromOf(reading2, projection === "confirmed-completion");
  if (heldFrom !== void 0) return { fromIndex: heldFrom, count: totalFrames - heldFrom, reason: "stability-wait" };
  return result.partial ? { fromIndex: result.nextIndex, count: 1, reason: "partial" } : { fromIndex: null, count: 0, reason: null };
}
function filteredOf({ conversation, unstableFrom = Infinity }, selection) {
  const { items, from, next } = selection;
  const by = (...authors) => items.filter(({ event }) => event.kind === "message" && authors.includes(event.author));
  const footers = conversation.turns.flatMap(({ end }) => end?.status ? end.index : []);
  const yielding = /* @__PURE__ */ new Set([...items.map(({ event }) => event.index), ...conversation.hiddenCalls, ...footers]);
  return {
    toolCalls: countBetween(conversation.hiddenCalls, selection),
    automaticControls: by("automatic-control", "injected").length,
    emptyOrNoOp: by("no-op").length,
    metadataFrames: next - from - countBetween([...yielding], selection),
    unstableContent: conversation.items.filter(({ event }) => event.index >= unstableFrom).length
  };
}
function statusOf(reading2, selection, isBuffering, delivery) {
  const { conversation, result } = reading2;
  const { unreadFrom } = result;
  const isOpenAtStart = ({ end }) => !end || end.index >= unreadFrom + (end.status ? 0 : 1);
  const scopeFrom = Math.min(unreadFrom, conversation.turns.find(isOpenAtStart)?.from ?? Infinity);
  const items = conversation.items.filter(({ event }) => event.index >= scopeFrom);
  const engagement = engagementOf(countItems(items), result.nextIndex);
  if (items.length === 0 && scopeFrom > 0) engagement.status = "unknown";
  const usedTools = (conversation.hiddenCalls.at(-1) ?? -1) >= scopeFrom || items.some(({ event }) => event.kind === "tool_call");
  const status = {
    engagement: engagement.engaged && !engagement.hasAssistantAndUser ? "unengaged" : engagement.status,
    activity: activityOf(engagement, usedTools),
    content: contentOf3(selection, isBuffering),
    lifecycle: lifecycleOf(conversation.turns.at(-1)),
    delivery: selection.next > selection.from ? delivery : "none",
    health: result.continuity === "rewriting" ? "stale" : "healthy"
  };
  return { engagement, status };
}
function activityOf({ assistantMessages, engaged }, usedTools) {
  if (assistantMessages > 0) return "assistant-progress";
  if (usedTools) return "tool-activity";
  return engaged ? "human-input" : "none";
}
function contentOf3({ shown, projectedOut }, isBuffering) {
  if (shown.length > 0) return "available";
  if (projectedOut.some(({ item }) => availabilityOf(item) === "terminal-incomplete")) return "suppressed";
  return isBuffering ? "buffered" : "none";
}
function countBetween(indexes, { from, next }) {
  let count = 0;
  for (const index of indexes) if (index >= from && index < next) count += 1;
  return count;
}

// src/features/review/digest/record-digest.ts
function recordDigest(base, reading2, selection) {
  const { from: fromIndex, next: nextIndex, shown, omitted, autoLarge = null } = selection;
  const indexBase = reading2.session.runtime.indexBase === MESSAGE_INDEX ? MESSAGE_INDEX : RECORD_INDEX;
  const totalRecords = reading2.result.nextIndex;
  const count = nextIndex - fromIndex;
  const toIndex = count > 0 ? nextIndex - 1 : nextIndex;
  const entries = shown.map((draft) => draft.toEntry());
  const rendered = renderedOf(entries);
  const omittedUserMessages = lastWhere(
    omitted,
    ({ fields }) => fields.role === "user" && fields.kind !== "tool_result"
  ).map(({ index }) => ({ transcriptPath: base.transcriptPath, indexBase, recordIndex: index }));
  return {
    schemaVersion: 1,
    ...base,
    engagement: engagementOf(reading2.tally, totalRecords),
    range: {
      indexBase,
      fromIndex,
      toIndex,
      nextIndex,
      totalRecords,
      renderedFromIndex: rendered.fromIndex,
      renderedToIndex: rendered.toIndex,
      newRecords: count
    },
    accounting: {
      indexBase,
      raw: { fromIndex, toIndex, count, nextIndex, totalRecords },
      rendered: { ...rendered, askUserEntries: entries.filter(({ kind }) => kind === "ask_user").length },
      filtered: filteredOf2(base, reading2, selection),
      recovery: { omittedUserMessages },
      autoLargeDigest: autoLarge
    },
    entries
  };
}
function filteredOf2({ filters }, { conversation }, selection) {
  const { items, from, next, omitted, shown } = selection;
  const isLive = conversation.liveAsOf();
  const yields = new Uint8Array(next - from);
  let metadataRecords = yields.length;
  const count = (indexes) => {
    let counted = 0;
    for (const index of indexes) {
      if (index < from || index >= next || !isLive(index)) continue;
      if (!yields[index - from]) metadataRecords -= 1;
      yields[index - from] = 1;
      counted += 1;
    }
    return counted;
  };
  const [commands, bootstrap, others] = [[], [], []];
  for (const { event, replacedAt = Infinity } of items) {
    const author = event.kind === "message" && event.typed === void 0 ? event.author : void 0;
    if (replacedAt < next || author === "injected") continue;
    if (author === "command") commands.push(event.index);
    else if (author === "bootstrap") bootstrap.push(event.index);
    else others.push(event.index);
  }
  count([...others, ...commands]);
  return {
    toolCalls: count(conversation.hiddenCalls),
    toolResults: count(conversation.hiddenResults),
    commandMessages: filters.includeCommandMessages ? 0 : commands.length,
    bootstrapRecords: new Set(bootstrap).size,
    bootstrapMessages: count(bootstrap),
    metadataRecords,
    tailSliceEntries: omitted.length - shown.filter(({ isCut }) => isCut).length
  };
}

// src/features/review/digest/view.ts
function filterFlags(view) {
  return [
    view.includeTools && "--include-tools",
    view.includeToolResults && "--include-tool-results",
    view.includeCommandMessages && "--include-command-messages",
    view.noRedact && "--no-redact",
    view.projection === "confirmed-completion" && "--projection=confirmed-completion"
  ].filter((flag) => typeof flag === "string");
}

// src/features/review/digest/digest.ts
var ACTIVE_MS = 6e4;
function isActive({ mtimeMs }) {
  return Date.now() - mtimeMs < ACTIVE_MS;
}
function digestOf(reading2, selection, view, context) {
  const { session, result, tally } = reading2;
  const base = {
    runtime: session.runtime.name,
    sessionId: session.sessionId,
    transcriptPath: session.path,
    recordedCwd: session.cwd,
    matchedTier: context.tier,
    widenedFrom: null,
    active: isActive(session),
    mode: context.mode,
    lastTurn: tally.lastTurn,
    historyWithdrawn: result.continuity === "withdrawn" || selection.withdrawn.length > 0,
    omitted: omittedOf(session, selection, [...filterFlags(view), ...context.homeFlags]),
    more: selection.stopAt !== void 0,
    nextCursor: context.nextCursor,
    redactions: selection.shown.reduce((sum2, draft) => sum2 + draft.redactions, 0),
    filters: {
      includeToolCalls: view.includeTools === true,
      includeToolResults: view.includeToolResults === true,
      includeCommandMessages: view.includeCommandMessages === true
    },
    warnings: [...context.warnings, ...warningsOf(reading2, selection, view)],
    fallbacks: context.fallbacks
  };
  const ordered = view.reverse ? { ...selection, shown: selection.shown.toReversed() } : selection;
  if (session.runtime.indexBase !== FRAME_INDEX) return recordDigest(base, reading2, ordered);
  return frameDigest(base, reading2, ordered, {
    projection: view.projection ?? "observation",
    delivery: context.delivery
  });
}
function omittedOf(session, { omitted }, flags) {
  const [fromIndex, toIndex] = [omitted[0]?.index, omitted.at(-1)?.index];
  if (fromIndex === void 0 || toIndex === void 0) return null;
  const command = commandLine(
    "review",
    "--session",
    idOf2(session),
    "--from",
    fromIndex,
    "--to",
    toIndex,
    "--full",
    ...flags
  );
  return { count: omitted.length, fromIndex, toIndex, command };
}

// src/target/candidates.ts
var CACHED_FROM_BYTES = 2 << 20;
function candidatesOf(request, sessions, snippets) {
  return sessions.slice(0, MAX_FALLBACKS).map((session) => candidateOf(request, session, snippets?.get(session)));
}
function candidateOf(request, session, snippetMatch) {
  const engagement = attempt(() => countMessages(request, session)) ?? {
    ...engagementOf(EMPTY_TALLY, 0),
    status: "unknown"
  };
  const { engaged, recordCount, genuineUserMessages, assistantMessages, realMessageCount, hasAssistantAndUser } = engagement;
  return {
    runtime: session.runtime.name,
    sessionId: session.sessionId,
    transcriptPath: session.path,
    recordedCwd: session.cwd,
    cwdSlug: session.cwdSlug,
    cwdEvidence: session.cwdEvidence,
    mtime: Math.floor(session.mtimeMs / 1e3),
    size: session.size,
    ageSec: (Date.now() - session.mtimeMs) / 1e3,
    active: isActive(session),
    engagement,
    engagementStatus: engagement.status,
    engaged,
    recordCount,
    genuineUserMessages,
    assistantMessages,
    realMessageCount,
    hasAssistantAndUser,
    bootstrapRecordCount: engagement.bootstrapRecordCount,
    snippetMatch
  };
}
function countMessages({ folders }, session) {
  const isCached2 = session.size >= CACHED_FROM_BYTES;
  const checkpoint = isCached2 ? readCache(folders, "tally", idOf2(session)) : void 0;
  const reading2 = readSession(session, {}, { checkpoint });
  const { nextIndex, unreadFrom } = reading2.result;
  if (isCached2 && nextIndex > unreadFrom) writeCache(folders, "tally", idOf2(session), checkpointOf(reading2, {}));
  return engagementOf(reading2.tally, nextIndex);
}

// src/target/errors.ts
var RECENT_SESSIONS = 5;
function noMatch(request, runtime, message, fields = {}, hint) {
  const cwd = request.project.path;
  const sisters = worktreesOf(cwd);
  const globalRecent = candidatesOf(request, recentSessions(request, runtime ? [runtime] : RUNTIMES, RECENT_SESSIONS));
  const others = sisters.filter((path) => request.project.relationTo(path) !== "same");
  const flags = [...runtime ? ["--runtime", runtime.name] : [], ...request.homeFlags];
  return new Failure("NO_MATCH", [message, ...request.storeProblems.values()].join(" "), {
    exit: EXIT.notFound,
    hint: hint ?? "Try a sister worktree or another --cwd, or name a session with --session.",
    next: others.slice(0, RECENT_SESSIONS).map((path) => commandLine("locate", "--cwd", path, ...flags)).concat(commandLine("locate", "--cwd", cwd, ...flags, "--json", "--debug")),
    fields: { noMatch: true, runtime: runtime?.name, cwd, sisters, globalRecent, ...fields }
  });
}
function unknownPin(request, runtime, id) {
  const message = `There is no ${runtime.name} session with the id "${id}".`;
  if (listTranscripts(request, [runtime], {}).length === 0) return noMatch(request, runtime, message);
  return new Failure("SESSION_NOT_FOUND", message, {
    hint: "Here the id must be whole. Check it against the sessions that there are.",
    next: [commandLine("locate", "--runtime", runtime.name, "--cwd", request.project.path, ...request.homeFlags)]
  });
}
function severalRuntimes(request, verb, runtimes) {
  const names2 = runtimes.map(({ name }) => name);
  return new Failure("AMBIGUOUS_RUNTIME", `This project has sessions of several agents: ${names2.join(", ")}.`, {
    exit: EXIT.choiceNeeded,
    hint: "Choose one with --runtime.",
    next: names2.map(
      (name) => commandLine(...verb.split(" "), "--runtime", name, "--cwd", request.project.path, ...request.homeFlags)
    ),
    fields: { ambiguousRuntime: true, runtimes: names2 }
  });
}
function tie(request, verb, sessions) {
  return choice(request, verb, "TIE", `${sessions.length} sessions were active at the same time.`, sessions, {
    ties: true
  });
}
function severalHits(request, verb, selector, sessions) {
  return choice(request, verb, "AMBIGUOUS_SELECTOR", `"${selector}" matches several sessions.`, sessions, {
    ambiguousSelector: true
  });
}
function unengagedOnly(request, verb, runtime, { tier, rest }) {
  const fields = { unengagedOnly: true, runtime: runtime?.name, cwd: request.project.path, tier };
  const reading2 = attempt(() => rest[0] && readSession(rest[0], {}, { retention: ALL_TEXT }));
  const doubts = reading2 ? warningsOf(reading2, selectionOf(reading2, {}), {}) : [];
  const message = ["Found nothing that a person typed in the sessions of this project.", ...doubts].join(" ");
  return choice(request, verb, "UNENGAGED_ONLY", message, rest, fields);
}
function choice(request, verb, code, message, sessions, fields) {
  const candidates = candidatesOf(request, sessions);
  return new Failure(code, message, {
    exit: EXIT.choiceNeeded,
    hint: "Choose one with --session.",
    next: sessions.slice(0, candidates.length).map((session) => commandLine(...verb.split(" "), "--session", idOf2(session), ...request.homeFlags)),
    fields: { ...fields, candidates }
  });
}

// src/target/finder.ts
var MAX_OPENED = 20;
var Finder = class {
  constructor(context, all) {
    this.context = context;
    this.all = all;
    this.names = new NamesAndPresence(context);
  }
  open(test) {
    return openSessions(this.context, this.all.filter(test).slice(0, MAX_OPENED));
  }
  atPath(given) {
    const file = realPath(resolve(given));
    return this.open(({ path }) => path.endsWith(file.replace(/^.*[\\/]/, "")) && realPath(path) === file);
  }
  withPid(pid) {
    return this.open((transcript) => {
      const presence = this.names.presenceOf(transcript);
      return presence?.pid === pid && presence.isAlive !== false;
    });
  }
  /** Names repeat, so a session that is running outranks those that are not. */
  named(test) {
    const hits = this.allNames().filter(({ name }) => test(name.toLowerCase())).map(({ session }) => session);
    const running = hits.filter((session) => {
      const presence = this.names.presenceOf(session);
      return presence !== void 0 && presence.isAlive !== false;
    });
    return running.length > 0 ? running : hits;
  }
  nearest(word, withNames) {
    const names2 = withNames ? [...this.context.tags().keys(), ...this.allNames().map(({ name }) => name)] : [];
    const options = new Map([
      ...this.all.map((each2) => [each2.sessionId.slice(0, word.length), idOf2(each2)]),
      ...names2.map((name) => [name, name])
    ]);
    return options.get(nearest(word, [...options.keys()]) ?? "");
  }
  allNames() {
    this.namedSessions ??= openSessions(this.context, this.all).map((session) => ({
      session,
      name: this.names.nameOf(session)
    }));
    return this.namedSessions;
  }
};

// src/target/selector.ts
var MAYBE_A_PATH = /^\.{1,2}$|[\\/]/;
var SURELY_A_PATH = /^(?:\.{0,2}[\\/]|\.\.$|[a-z]:[\\/])/i;
var LIKE_AN_ID = /^[0-9a-f-]{6,}$/;
function parsePin(selector) {
  const colon = selector.indexOf(":");
  const [name, id] = [selector.slice(0, colon), selector.slice(colon + 1)];
  const runtime = runtimeNamed(name);
  if (colon < 0 || !runtime && (MAYBE_A_PATH.test(selector) || /\s/.test(selector))) return void 0;
  if (runtime && id) return { runtime, id };
  const suggestion = nearest(
    name,
    RUNTIMES.map((known) => known.name)
  );
  throw new Failure("BAD_SELECTOR", `"${selector}" is not of the form <runtime>:<id>.`, {
    hint: runtime ? `Put a session id after "${name}:".` : `Did you mean ${suggestion}:${id}?`
  });
}
function select(context, selector, runtimes) {
  if (runtimeNamed(selector)) {
    throw new Failure("RUNTIME_AS_SELECTOR", `"${selector}" is a runtime, not a session.`, {
      exit: EXIT.notFound,
      hint: `Use --runtime ${selector}.`,
      fields: { noMatch: true, cwd: context.project.path }
    });
  }
  if (selector === ".") return { folder: context.project.path };
  const pin = parsePin(context.tags().get(selector) ?? selector);
  const exact = pin && sessionById(context, pin.runtime, pin.id);
  if (exact) return { sessions: [exact] };
  const stats = pin ? void 0 : statOf(selector);
  const isPath = !pin && (SURELY_A_PATH.test(selector) || stats !== void 0 && MAYBE_A_PATH.test(selector));
  if (isPath && !stats?.isFile()) return { folder: selector };
  const finder = new Finder(context, listTranscripts(context, pin ? [pin.runtime] : runtimes, { subagents: true }));
  const word = pin?.id ?? selector;
  const byId = () => finder.open(({ runtime, sessionId }) => sessionId === (runtime.canonicalId?.(word) ?? word));
  const byIdStart = () => finder.open(({ sessionId }) => sessionId.startsWith(word));
  const byFile = () => stats?.isFile() ? finder.atPath(selector) : [];
  const byPid = () => /^\d+$/.test(word) ? finder.withPid(Number(word)) : [];
  const byName = () => finder.named((name) => name === word.toLowerCase());
  const byStart = () => newestCopies([...finder.named((name) => name.startsWith(word.toLowerCase())), ...byIdStart()]);
  const quick = pin || LIKE_AN_ID.test(word) ? [byId, byPid, byIdStart] : [byId];
  const searches = pin ? quick : [...quick, byName, byPid, byStart, byFile];
  for (const search of isPath ? [byFile] : searches) {
    const sessions = search();
    if (sessions.length > 0) return { sessions };
  }
  if (stats?.isDirectory() || !pin && !stats && MAYBE_A_PATH.test(selector)) return { folder: selector };
  return { nearest: finder.nearest(word, !pin && !isPath) };
}

// src/sessions/mentions.ts
function mentionsIn(session, wants, test) {
  const found = [];
  const replaced = /* @__PURE__ */ new Set();
  let undated = [];
  let withdrawal;
  session.runtime.read(session, {
    wants,
    emit(event) {
      if (event.kind === "withdrawal") withdrawal = event;
      if (event.kind === "message") for (const index2 of event.replaces ?? []) replaced.add(index2);
      const text = textOf3(event);
      if (!text) return;
      const { index, at } = event;
      if (test(text)) {
        const mention = { index, role: roleOf(event), text, at, noLaterThan: void 0 };
        found.push(mention);
        undated.push(mention);
      }
      if (at === void 0 || undated.length === 0) return;
      for (const mention of undated) mention.noLaterThan = at;
      undated = [];
    }
  });
  const withdrawn = withdrawal?.spans() ?? [];
  return found.filter(({ index }) => !replaced.has(index) && !isInSpans(index, withdrawn));
}
function roleOf(event) {
  if (event.kind === "message") return event.role;
  return event.kind === "answer" ? "user" : "assistant";
}
function textOf3(event) {
  switch (event.kind) {
    case "message":
      return ["human", "model", "parent-agent"].includes(event.author) ? event.text : event.typed;
    case "question":
      return event.questions.flatMap(({ text, options }) => [text, ...options.map(({ label }) => label)]).join(" ");
    case "answer":
      return event.answers.flatMap(({ choices, note = "" }) => [...choices, note]).join(" ");
    case "tool-call":
      return event.command ?? valuesIn(event.input);
    case "tool-result":
      return event.output;
    default:
      return void 0;
  }
}
function valuesIn(input) {
  if (typeof input === "string") return input;
  return Object.values(input ?? {}).map(stringify).join(" ");
}

// src/target/snippet.ts
var CONTEXT_CHARS = 80;
function findSnippet(sessions, snippet, masks) {
  const found = /* @__PURE__ */ new Map();
  const needle = collapse(snippet).trim().toLowerCase();
  const holdsNeedle = (text) => collapse(text).toLowerCase().includes(needle);
  for (const tools of [false, true]) {
    for (const session of sessions) {
      const text = attempt(() => mentionsIn(session, { tools }, holdsNeedle))?.[0]?.text;
      if (text === void 0) continue;
      const shown = collapse(masks ? redact(text).text : text);
      const at = Math.max(0, shown.toLowerCase().indexOf(needle));
      const context = shown.slice(Math.max(0, at - CONTEXT_CHARS), at + needle.length + CONTEXT_CHARS);
      found.set(session, { excerpt: snippet, context: context.trim().toWellFormed() });
    }
    if (found.size > 0) break;
  }
  return found;
}
function collapse(text) {
  return text.replace(/\s+/g, " ");
}

// src/target/resolve.ts
function resolveTarget(options, verb, request = createRequest(options)) {
  const runtime = namedRuntime(options.runtime);
  const pin = options.session === void 0 ? void 0 : parsePin(options.session);
  if (pin) {
    const session = sessionById(request, pin.runtime, pin.id);
    if (!session) throw unknownPin(request, pin.runtime, pin.id);
    return namedTarget(request, session);
  }
  const given = options.session ?? options.selector;
  if (given === void 0) return bestInProject(request, runtime, options, verb);
  const selector = readHandoff(request.folders, given)?.id ?? given;
  const selected = select(request, selector, runtime ? [runtime] : RUNTIMES);
  if ("folder" in selected) {
    return bestInProject(
      { ...request, ...createContext({ ...options, cwd: selected.folder }) },
      runtime,
      options,
      verb
    );
  }
  if ("nearest" in selected) {
    const { nearest: nearest2 } = selected;
    const failure = noMatch(
      request,
      runtime,
      `No session matches "${selector}".`,
      { nearest: nearest2 },
      nearest2 && `The nearest is ${nearest2}.`
    );
    if (nearest2) failure.next.unshift(commandLine(...verb.split(" "), nearest2, ...request.homeFlags));
    throw failure;
  }
  const [only, ...others] = selected.sessions;
  if (!only || others.length > 0) throw severalHits(request, verb, selector, selected.sessions);
  return namedTarget(request, only);
}
function namedTarget(request, session) {
  return { request, session, tier: null, ties: [], fallbacks: [], warnings: [] };
}
function bestInProject(request, runtime, options, verb) {
  if (runtime?.isTerminal) {
    throw new Failure("BAD_SELECTOR", "A terminal is read only by its name.", {
      hint: `Give ${runtime.name}:NAME.`,
      next: [commandLine("list", "--terminals")]
    });
  }
  const { snippet } = options;
  const spansRuntimes = runtime === void 0 && verb === "locate";
  const usual = runtime || spansRuntimes || snippet !== void 0 ? void 0 : usualPeers(request);
  let matches2 = usual ?? peersOf(request, runtime ? [runtime] : RUNTIMES);
  const sessions = matches2.map(({ session: session2 }) => session2);
  const snippets = snippet === void 0 ? void 0 : findSnippet(sessions, snippet, !options.noRedact);
  if (snippets) matches2 = matches2.filter(({ session: session2 }) => snippets.has(session2));
  const ranking = rank(runtime || spansRuntimes || usual ? matches2 : ofOneRuntime(request, matches2, verb));
  if (!ranking) {
    const what = `${runtime ? `${runtime.name} ` : ""}session${request.caller ? " but your own" : ""}`;
    const holding = snippet === void 0 ? "" : ` that holds ${JSON.stringify(snippet)}`;
    throw noMatch(request, runtime, `Found no ${what} for ${request.project.path}${holding}.`, { snippet });
  }
  const session = winnerOf(request, ranking, runtime ?? (spansRuntimes ? void 0 : ranking.rest[0]?.runtime), verb);
  const warnings = ranking.unreadable.map(
    ({ path }) => `A newer transcript could not be read, and was passed over: ${path}`
  );
  warnings.push(...request.storeProblems.values());
  if (snippets) warnings.push(`Chose ${idOf2(session)} by the snippet. Check that it is the session you meant.`);
  return { request, session, tier: ranking.tier, ties: ranking.ties, fallbacks: ranking.rest, snippets, warnings };
}
function winnerOf(request, ranking, runtime, verb) {
  const { winner, ties, unreadable: unreadable2 } = ranking;
  if (!winner) {
    if (unreadable2[0]) readSession(unreadable2[0], {}, {});
    throw unengagedOnly(request, verb, runtime, ranking);
  }
  if (ties.length > 0 && verb !== "locate") throw tie(request, verb, [winner, ...ties]);
  if (verb !== "catch-up") return winner;
  return ranking.rest.find((other) => isBeingRewritten(request, other, winner)) ?? winner;
}
function isBeingRewritten({ folders, reader }, session, winner) {
  const isSuspect = session.runtime.rewritesInPlace && session.mtimeMs > winner.mtimeMs;
  return isSuspect === true && attempt(() => loadPosition(folders, reader, session).since) !== void 0;
}
function peersOf(request, runtimes) {
  return projectSessions(request, runtimes).filter(({ session }) => !isCallersOwn(request, session));
}
function usualPeers(request) {
  const name = lastReadRuntime(request.folders, request.reader, request.project);
  const matches2 = peersOf(
    request,
    RUNTIMES.filter((runtime) => runtime.name === name && !mayBeOwn(request, runtime))
  );
  return matches2.length > 0 ? matches2 : void 0;
}
function ofOneRuntime(request, matches2, verb) {
  const matchesOf = (runtime) => matches2.filter(({ session }) => session.runtime === runtime);
  const found = RUNTIMES.filter((runtime) => matchesOf(runtime).length > 0 && !mayBeOwn(request, runtime));
  const engaged = found.length > 1 ? found.filter((runtime) => rank(matchesOf(runtime))?.winner) : found;
  const present = engaged.length > 0 ? engaged : found;
  const others = present.filter((runtime) => runtime !== request.caller?.runtime);
  if (others.length > 1) throw severalRuntimes(request, verb, others);
  return matchesOf(others[0] ?? present[0]);
}
function mayBeOwn({ caller }, runtime) {
  return caller?.runtime === runtime && caller.sessionId === void 0;
}

// src/state/prices.ts
var EXAMPLE = '{"input": 3, "output": 15, "cacheRead": 0.3}';
function readPrices(folders) {
  const models = Object.entries(asObject(readFile2(folders).models));
  return new Map(models.map(([model, given]) => [model, checkedPrice(given, model, pathOf3(folders))]));
}
function writePrice(folders, model, price) {
  return withLock(`${pathOf3(folders)}.lock`, () => {
    const file = readFile2(folders);
    const models = { ...asObject(file.models), [model]: price };
    writeAtomically(pathOf3(folders), `${JSON.stringify({ ...file, models }, void 0, 2)}
`);
  });
}
function checkedPrice(given, model, source) {
  const priceOf = (name, fallback) => {
    const price = asNumber(asObject(given)[name] ?? fallback);
    if (price !== void 0 && price > 0) return price;
    throw new Failure("BAD_PRICES", `${source} needs a number above 0 as "${name}" of ${model}.`, {
      hint: `A price is in dollars for a million tokens, as in ${EXAMPLE}.`
    });
  };
  const input = priceOf("input");
  const [output, cacheRead, cacheWrite] = [priceOf("output"), priceOf("cacheRead"), priceOf("cacheWrite", input)];
  const cacheWriteHour = priceOf("cacheWriteHour", cacheWrite);
  if (Math.min(cacheWrite, cacheWriteHour) >= cacheRead)
    return { input, output, cacheRead, cacheWrite, cacheWriteHour };
  throw new Failure("BAD_PRICES", `${source} makes a cache read of ${model} dearer than a cache write.`, {
    hint: "Check that the two are not swapped."
  });
}
function readFile2(folders) {
  const file = parseObject(readText(pathOf3(folders)) ?? '{"version": 1}');
  if (file?.version === 1) return file;
  throw new Failure("BAD_PRICES", `${pathOf3(folders)} is not JSON with "version": 1.`, {
    hint: `Write it as {"version": 1, "models": {"MODEL": ${EXAMPLE}}}, or delete it.`
  });
}
function pathOf3({ primary }) {
  return join(primary, "prices.json");
}

// src/features/cost/cost-store.ts
var WORTH_SAVING2 = 40;
function diskCostStore(folders) {
  return {
    keepsHistory: false,
    prices: () => readPrices(folders),
    setPrice: (model, price) => writePrice(folders, model, price),
    baselineOf: (id) => readBaseline(folders, id),
    setBaseline: (id, choice2) => setEntry(folders, "baselines", id, choice2),
    recall(id, under) {
      const saved = readCache(folders, "cost", id);
      return saved?.under === under ? saved : void 0;
    },
    keep(id, checkpoint, newRecords, isTrial) {
      if (!isTrial && newRecords >= WORTH_SAVING2) writeCache(folders, "cost", id, checkpoint);
    }
  };
}

// src/features/cost/model/tokens.ts
var CJK = /[\u3000-\u9fff\uac00-\ud7af\uf900-\ufaff]+/g;
function densityOf(model) {
  if (/claude/i.test(model)) return [2.45, 0.59];
  return /deepseek/i.test(model) ? [3.24, 0.94] : [3, 1];
}
function tokensIn(text, [plain, dense]) {
  let cjk = 0;
  for (const run4 of text.match(CJK) ?? []) cjk += run4.length;
  return (text.length - cjk) / plain + cjk / dense;
}
function newlinesIn(text) {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count += 1;
  return count;
}

// src/features/cost/model/resource.ts
var FRAMING = { read: 40, write: 90, shell: 10, symbol: 50, edit: 85 };
var LAST_LINE = 1e9;
function newResource() {
  return {
    lines: 0,
    adjustment: 0,
    context: 0,
    covered: [],
    spent: 0,
    reads: 0,
    edits: 0,
    pureRereads: 0,
    wasReadWhole: false
  };
}
function tokensOfResource({ lines, adjustment, context }) {
  return Math.max(0, lines + adjustment + context);
}
function applyChange(resource, change) {
  if (change.kind === "edit" || change.kind === "write") resource.edits += 1;
  else resource.reads += 1;
  if (change.kind === "read-all" && resource.wasReadWhole) resource.pureRereads += 1;
  if (change.kind !== "read-lines") resource.wasReadWhole = change.kind === "read-all";
  if (change.kind === "edit") {
    resource.adjustment += change.grown;
    resource.spent += change.spent;
    return;
  }
  resource.context = change.context;
  resource.spent += change.context;
  if (change.kind === "read-lines") return addLines(resource, change.lines);
  resource.spent += change.tokens;
  Object.assign(resource, { lines: change.tokens, adjustment: 0, covered: [[1, LAST_LINE]] });
}
function addLines(resource, lines) {
  for (const [line, tokens2] of lines) {
    resource.spent += tokens2;
    if (resource.covered.some(([from, to]) => from <= line && line <= to)) continue;
    resource.lines += tokens2;
    const before = resource.covered.findLast(([, to]) => to === line - 1);
    if (before) before[1] = line;
    else resource.covered.push([line, line]);
  }
}
function churnOf(resource) {
  const { spent, pureRereads } = resource;
  const tokens2 = tokensOfResource(resource);
  const churn = tokens2 > 0 ? Math.max(tokens2, Math.round(spent)) / tokens2 : 1;
  const isWasteful = spent - tokens2 >= 2500 && (churn > 5 || pureRereads >= 2);
  if (isWasteful) return { churn, lamp: "red" };
  return { churn, lamp: churn >= 3 ? "amber" : "green" };
}
function edit(removed2, added, density) {
  const [before, after] = [tokensIn(removed2, density), tokensIn(added, density)];
  const numbering = (newlinesIn(added) - newlinesIn(removed2)) * 4 / density[0];
  return { kind: "edit", grown: after - before + numbering, spent: before + after + FRAMING.edit };
}
function write(text, density) {
  const count = newlinesIn(text.replace(/\n$/, "")) + 1;
  let prefixes = count;
  for (let power = 1; power <= count; power *= 10) prefixes += count - power + 1;
  const tokens2 = tokensIn(text, density) + (prefixes - newlinesIn(text)) / density[0];
  return { kind: "write", tokens: tokens2, context: FRAMING.write };
}
function read3(shown, firstLine, context, density) {
  if (firstLine === void 0)
    return { kind: "read-all", tokens: tokensIn(shown, density) - newlinesIn(shown) / density[0], context };
  const lines = shown.replace(/\n$/, "").split("\n");
  return { kind: "read-lines", lines: lines.map((line, at) => [firstLine + at, tokensIn(line, density)]), context };
}

// src/features/cost/model/serena.ts
var TOOL = /serena[_.-]+(\w+)$/;
function serenaContent({ name, input }) {
  const tool = TOOL.exec(name)?.[1];
  if (!tool) return void 0;
  const fields = asObject(typeof input === "string" ? parseJson(input) : input);
  const path = asString(fields.relative_path);
  if (tool === "find_symbol" && fields.include_body === true) return { kind: "symbols", path };
  if (!path) return void 0;
  if (tool === "read_file") {
    const isWhole = !fields.start_line && !fields.end_line;
    return { kind: "read", path, firstLine: isWhole ? void 0 : (asCount(fields.start_line) ?? 0) + 1 };
  }
  const added = asString(fields.body ?? fields.repl ?? fields.content);
  if (added === void 0) return void 0;
  const removed2 = tool === "replace_symbol_body" ? added : asString(fields.needle) ?? "";
  return { kind: "edits", edits: [{ path, added, removed: tool === "create_text_file" ? void 0 : removed2 }] };
}
function symbolsIn(output) {
  return asObjects(parseJson(asString(parseObject(output)?.result) ?? output)).flatMap((symbol) => {
    const [body, line] = [asString(symbol.body), asCount(asObject(symbol.body_location).start_line)];
    if (body === void 0 || line === void 0) return [];
    return { path: asString(symbol.relative_path), firstLine: line + 1, body };
  });
}

// src/features/cost/model/shell-reads.ts
var MAX_COMMAND_CHARS = 4e3;
var PATH = String.raw`(?<path>'[^']+'|"[^"$\x60]+"|[^\s'"$\x60;&|<>*?~{[-][^\s'"$\x60;&|<>*?{[]*)`;
var RANGE = String.raw`(?<head>head)(?: -n ?\d+| -\d+)?|sed -n ['"]?(?<line>\d+),\d+p['"]?`;
var MAY_PRINT = /^(?:cd|cat|nl|head|sed|grep|rg|echo) /;
var CD = new RegExp(`^cd ${PATH}$`);
var ECHO = /^echo(?: '([^']*)'| "([^"$`\\]*)"| ([^'"$`\\<>|&*?]+))?$/;
var READS = [
  `^(?:cat(?: -n)?|nl -ba) ${PATH}(?: \\| (?:${RANGE}))?$`,
  `^(?:${RANGE}) ${PATH}$`,
  String.raw`^(?<grep>grep|rg) -[iEFw]*n[iEFw]* (?:'[^']*'|"[^"]*"|[^\s'"|<>-]\S*) ${PATH}$`
].map((pattern) => new RegExp(pattern));
function printedBy(command, cwd) {
  if (command.length > MAX_COMMAND_CHARS || !MAY_PRINT.test(command)) return void 0;
  const printed = [];
  let folder = cwd;
  for (const part of command.split(/&&|[;\n]/).flatMap((each2) => each2.trim() || [])) {
    const echo = ECHO.exec(part);
    if (echo) {
      const text = echo[1] ?? echo[2] ?? echo[3];
      if (text) printed.push({ echo: quickHash(text), length: text.length });
      continue;
    }
    const found = [CD, ...READS].map((pattern) => pattern.exec(part)?.groups).find(Boolean);
    const path = found?.path && joinPath(folder, found.path.replace(/^['"]|['"]$/g, ""));
    if (!found || !path) return void 0;
    if (CD.test(part)) folder = path;
    else if ("path" in (printed.at(-1) ?? {})) return void 0;
    else printed.push({ path, firstLine: found.head ? 1 : Number(found.line) || void 0, isNumbered: !!found.grep });
  }
  return printed.some((part) => "path" in part) ? printed : void 0;
}
function divide(printed, output) {
  const shares = [];
  let from = 0;
  for (const [at, part] of printed.entries()) {
    if ("path" in part) {
      shares.push([part, output.slice(from)]);
      continue;
    }
    const end = endOfEcho(part, output, from);
    const share = shares.at(-1);
    if (end === void 0) return [];
    if (share && share[0] === printed[at - 1]) share[1] = output.slice(from, end - part.length);
    from = end + 1;
  }
  return shares;
}
function endOfEcho({ echo, length }, output, from) {
  for (let start = from; start <= output.length; ) {
    const found = output.indexOf("\n", start);
    const end = found < 0 ? output.length : found;
    if (end - start >= length && quickHash(output.slice(end - length, end)) === echo) return end;
    start = end + 1;
  }
  return void 0;
}

// src/features/cost/model/file-effects.ts
var LEADING_CD = /^cd [^;&|\n]{1,500}&& */;
var PROGRAM = /^(?:\w+=\S* +){0,10}(?:[\w./-]*\/)?([\w.+-]{1,30})(?:\s|$)/;
var NOTICE_CHARS = 100;
function expectedEffectOf(call2, sessionCwd, density) {
  const folder = folderOfCall(call2, sessionCwd);
  if (call2.command !== void 0) return expectedShellEffect(call2.command, folder, density);
  const content = call2.content ?? serenaContent(call2);
  const pathOf4 = (path) => joinPath(folder, path) ?? path;
  if (!content)
    return { kind: "growth", group: call2.scriptCommands ? void 0 : call2.name, inputChars: call2.name.length };
  if (content.kind === "skill") return content;
  if (content.kind === "read") return { kind: "file", path: pathOf4(content.path), firstLine: content.firstLine };
  if (content.kind !== "edits") return { ...content, folder };
  const changeOf = (removed2, added) => removed2 === void 0 ? write(added, density) : edit(removed2, added, density);
  const effects = content.edits.map(({ path, removed: removed2, added }) => [pathOf4(path), changeOf(removed2, added)]);
  return { kind: "known", effects };
}
function expectedShellEffect(command, folder, density) {
  const printed = printedBy(command, folder);
  if (printed) return { kind: "printed", printed };
  const line = command.replace(LEADING_CD, "").trim();
  if (line.startsWith("cat ") && line.includes("<<") && !/^[^\n]*>>/.test(line)) {
    const [file, other] = shellFiles(command, folder, false);
    const text = tokensOf(line).find(({ kind }) => kind === "heredoc")?.text;
    if (file?.action === "write" && !other && text !== void 0)
      return { kind: "known", effects: [[file.path, write(text, density)]] };
  }
  return { kind: "growth", group: `$ ${PROGRAM.exec(line)?.[1] ?? "shell"}`, inputChars: command.length };
}
function effectsOf(expected, { output = "", isCut }, density) {
  switch (expected.kind) {
    case "known":
      return expected.effects;
    case "file":
      if (output.length < NOTICE_CHARS && !output.includes("\n")) return [];
      return [[expected.path, read3(output, expected.firstLine ?? (isCut ? 1 : void 0), FRAMING.read, density)]];
    case "printed":
      return divide(expected.printed, output).flatMap(
        ([{ path, firstLine, isNumbered }, text]) => isNumbered ? numbered(path, text, density) : [[path, read3(text, firstLine, FRAMING.shell, density)]]
      );
    case "matches":
      return matches(output, expected.folder, density);
    case "symbols":
      return symbolsIn(output).flatMap(({ path = expected.path, firstLine, body }) => {
        const key = path && joinPath(expected.folder, path);
        return key ? [[key, read3(body, firstLine, FRAMING.symbol, density)]] : [];
      });
    default:
      return [];
  }
}
function numbered(path, output, density) {
  const lines = [...output.matchAll(/^(\d{1,8}):(.*)$/gm)].map(([, line, text = ""]) => [
    Number(line),
    tokensIn(text, density)
  ]);
  return lines.length > 0 ? [[path, { kind: "read-lines", lines, context: FRAMING.shell }]] : [];
}
function matches(output, folder, density) {
  const byPath = /* @__PURE__ */ new Map();
  for (const [, name = "", line, text] of output.matchAll(/^([^:\n]{1,500}):(\d{1,8}):(.*)$/gm)) {
    const lines = byPath.get(name) ?? [];
    lines.push([Number(line), tokensIn(`${line}	${text}`, density)]);
    byPath.set(name, lines);
  }
  return [...byPath].map(([name, lines]) => [
    joinPath(folder, name) ?? name,
    { kind: "read-lines", lines, context: FRAMING.read / byPath.size }
  ]);
}

// src/features/cost/model/facts.ts
var MAX_OPEN_CALLS2 = 50;
var RECENT_CALLS = 4;
var NO_EFFECTS = [];
var COUNTS = ["input", "output", "cacheRead", "cacheWrite", "cacheWriteHour"];
var Facts = class {
  constructor(cwd, saved, emit) {
    this.cwd = cwd ?? void 0;
    this.state = saved ?? {
      spent: [],
      recent: [],
      open: [],
      early: [],
      calls: 0,
      counted: 0,
      usageIndex: -1,
      model: ""
    };
    this.emit = emit;
    this.density = densityOf(this.state.model);
  }
  /** Of most results, only the size matters. */
  needsResult(callId) {
    return (this.state.open[this.placeOf(callId)]?.expected.kind ?? "growth") !== "growth";
  }
  add(event) {
    const { kind, index } = event;
    if (kind === "usage") this.usage(event);
    else if (kind === "tool-call") this.toolCall(event);
    else if (kind === "hidden-tool") this.result(event.callId, index, event.size ?? 0, void 0);
    else if (kind === "tool-result") this.result(event.callId, index, event.output?.length ?? 0, event);
    else if (kind === "message" && event.author !== "model") this.message(event);
    else if (kind === "compaction") this.emit({ kind: "epoch", index });
  }
  toolCall(call2) {
    const { state } = this;
    const after = state.calls + (state.usageIndex === call2.index || call2.nested ? 0 : 1);
    state.open.push({ callId: call2.callId, expected: expectedEffectOf(call2, this.cwd, this.density), after });
    if (state.open.length > MAX_OPEN_CALLS2) state.open.shift();
  }
  message({ author, text, index }) {
    const { state } = this;
    if (author === "human") this.emit({ kind: "prompt", index });
    if (author !== "injected" || state.skill === void 0) return;
    const change = { kind: "read-all", tokens: tokensIn(text, this.density), context: FRAMING.read };
    this.emit({ kind: "result", index, effects: [[`skill:${state.skill}`, change]], chars: 0 });
    state.skill = void 0;
  }
  usage(usage) {
    const { state } = this;
    const { callId, input, output, cacheRead, cacheWrite, cacheWriteHour } = usage;
    state.usageIndex = usage.index;
    if (usage.model !== void 0 && usage.model !== state.model) {
      state.model = usage.model;
      this.density = densityOf(usage.model);
      this.totals = void 0;
    }
    const counted = state.recent.find((call2) => call2.callId === callId);
    if (counted) return this.correct(counted, usage);
    state.recent[state.counted++ % RECENT_CALLS] = { callId, input, output, cacheRead, cacheWrite, cacheWriteHour };
    if (!usage.spendOnly) this.modelCall(usage);
    if (usage.inherited || sumOf(usage) === 0) return;
    const totals = this.totalsOfModel();
    totals.calls += 1;
    addTokens(totals, usage, 1);
  }
  /** Of the records of one call, that with the largest counts is right. */
  correct(counted, usage) {
    if (usage.inherited || sumOf(usage) <= sumOf(counted)) return;
    addTokens(this.totalsOfModel(), counted, -1);
    addTokens(this.totalsOfModel(), usage, 1);
    for (const count of COUNTS) counted[count] = usage[count];
  }
  modelCall({ index, input, cacheRead, cacheWrite, cacheWriteHour, at, contextWindow }) {
    const { state } = this;
    state.calls += 1;
    state.skill = void 0;
    const cachesForAnHour = cacheWrite > 0 ? 2 * cacheWriteHour > cacheWrite : void 0;
    const stock = input + cacheRead + cacheWrite;
    this.emit({ kind: "call", index, model: state.model, stock, cacheRead, cachesForAnHour, at, contextWindow });
    if (state.early.length > 0) this.releaseEarly();
  }
  releaseEarly() {
    for (const fact of this.state.early.splice(0)) this.emit(fact);
  }
  totalsOfModel() {
    if (this.totals) return this.totals;
    const { spent, model } = this.state;
    const found = spent.find((each2) => each2.model === model);
    this.totals = found ?? noTotals(model);
    if (!found) spent.push(this.totals);
    return this.totals;
  }
  result(callId, index, size, result) {
    const { state } = this;
    const at = this.placeOf(callId);
    const call2 = state.open[at];
    if (!call2) return;
    state.open.splice(at, 1);
    const { expected, after } = call2;
    const hasWorked = result !== void 0 && !result.failed;
    if (hasWorked && expected.kind === "skill") state.skill = expected.name;
    const fact = expected.kind === "growth" ? { kind: "result", index, effects: NO_EFFECTS, group: expected.group, chars: expected.inputChars + size } : {
      kind: "result",
      index,
      effects: hasWorked ? effectsOf(expected, result, this.density) : NO_EFFECTS,
      chars: 0
    };
    if (state.calls < after && state.early.length < MAX_OPEN_CALLS2) state.early.push(fact);
    else this.emit(fact);
  }
  placeOf(callId) {
    const { open } = this.state;
    let at = open.length - 1;
    while (at >= 0 && open[at]?.callId !== callId) at -= 1;
    return at;
  }
};
function noTokens() {
  return { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cacheWriteHour: 0 };
}
function noTotals(model) {
  return { model, calls: 0, input: -0, output: -0, cacheRead: -0, cacheWrite: -0, cacheWriteHour: -0 };
}
function sumOf({ input, output, cacheRead, cacheWrite }) {
  return input + output + cacheRead + cacheWrite;
}
function addTokens(total, more, sign) {
  total.input += sign * more.input;
  total.output += sign * more.output;
  total.cacheRead += sign * more.cacheRead;
  total.cacheWrite += sign * more.cacheWrite;
  total.cacheWriteHour += sign * more.cacheWriteHour;
}

// src/features/cost/prices.ts
var PRICES_DATED = "2026-12-25";
var anthropic = (input, output, cacheRead) => ({
  input,
  output,
  cacheRead,
  cacheWrite: 1.25 * input,
  cacheWriteHour: 2 * input
});
var openAi = (input, output, cacheRead) => ({
  input,
  output,
  cacheRead,
  cacheWrite: input,
  cacheWriteHour: input
});
var TABLE = [
  ["claude-fable-5-1 claude-mythos-5-1", anthropic(10, 50, 0.25)],
  ["claude-fable-5 claude-mythos-5", anthropic(10, 50, 1)],
  ["claude-opus-5-6 claude-opus-5-5", anthropic(4, 20, 0.2)],
  ["claude-opus-5 claude-opus-4-8 claude-opus-4-7 claude-opus-4-6 claude-opus-4-5", anthropic(5, 25, 0.5)],
  ["claude-opus-4-1 claude-opus-4", anthropic(15, 75, 1.5)],
  ["claude-sonnet-5", anthropic(2, 10, 0.2)],
  ["claude-sonnet-4-6 claude-sonnet-4-5 claude-sonnet-4", anthropic(3, 15, 0.3)],
  ["claude-haiku-4-5", anthropic(1, 5, 0.1)],
  ["gpt-5 gpt-5-codex", openAi(1.25, 10, 0.125)],
  ["gpt-5.4", openAi(2.5, 15, 0.25)],
  ["gpt-5.4-mini", openAi(0.75, 4.5, 0.075)],
  ["gpt-5.5", openAi(5, 30, 0.5)]
];
var RATIOS = [
  [/fable.?5.?1/i, 50, 80],
  [/opus.?5.?5/i, 25, 40],
  [/claude|opus|sonnet|haiku|fable/i, 12.5, 20],
  [/deepseek.*pro/i, 30, 30],
  [/deepseek/i, 50, 50]
];
function listPrice(model) {
  const id = model.toLowerCase().replace(/^.*(?:\/|anthropic\.)/, "").replace(/(?:[-@]\d{8}|-\d{4}-\d\d-\d\d)?(?:-v\d+:\d+|\[1m\])?$/, "");
  return TABLE.find(([ids]) => ids.split(" ").includes(id))?.[1];
}
function ratioOf(model, cachesForAnHour, price = listPrice(model)) {
  if (price) return (cachesForAnHour ? price.cacheWriteHour : price.cacheWrite) / price.cacheRead;
  return RATIOS.find(([family]) => family.test(model))?.[cachesForAnHour ? 2 : 1] ?? 10;
}
function cacheLifetimeMs(model, cachesForAnHour) {
  return /claude/i.test(model) ? cachesForAnHour ? 36e5 : 3e5 : void 0;
}

// src/features/cost/model/formulas.ts
var BR_AMBER = 0.1;
var BR_RED = 0.25;
function costParts(R, B, g) {
  return { movable: Math.sqrt(2 * R * B * g), fixed: B + R * g };
}
function penaltyAt(u) {
  return u > 0 ? (u - 1) ** 2 / (2 * u) : null;
}
function positionOf(br, mf) {
  const p = br / mf;
  return 1 + p + Math.sqrt(p * p + 2 * p);
}
function lampOf(u, br) {
  if (br === null) return "white";
  if (u < 1) return br <= BR_AMBER ? "green" : "white";
  if (br >= BR_RED) return "red";
  return br >= BR_AMBER ? "amber" : "green";
}
function steadyState({ R, B, g, L }) {
  const { movable, fixed } = costParts(R, B, g);
  const mf = movable / (movable + fixed);
  const [x, dhat] = [L / B, Math.sqrt(2 * R * g / B)];
  const uInst = (x - 1) / dhat;
  const pp = penaltyAt(uInst);
  const br = pp === null ? null : mf * pp;
  const uAmber = positionOf(BR_AMBER, mf);
  const burn = Math.max(0, L - B) / (R * B);
  return {
    nStar: Math.sqrt(2 * R * B / g),
    dhat,
    x,
    uInst,
    mf,
    pp,
    br,
    lamp: lampOf(uInst, br),
    uAmberLeft: 1 / uAmber,
    uAmber,
    uRed: positionOf(BR_RED, mf),
    walletInterval: uAmber ** 2,
    burn,
    hBreak: burn > 0 ? 1 / burn : null,
    xWall: 1 + R
  };
}
function expiryCorrections({
  R,
  pExpire,
  survive,
  pCold
}) {
  return { rEff: R / (1 + pExpire * (1 - survive) * (R - 1)), nStarFactor: Math.sqrt((1 + (R - 1) * pCold) / R) };
}

// src/features/cost/model/curve.ts
var HIT_SHARE = 0.95;
var LEAST_SHOWN_GROWTH = 100;
function startCurve(R, { stock, cacheRead, resources, selected }) {
  return {
    R,
    calls: 1,
    floor: stock,
    stock,
    resources,
    L: cacheRead,
    miss: false,
    B: stock + selected,
    unexplained: 0,
    growthSum: 0,
    smoothedGrowth: LEAST_SHOWN_GROWTH,
    u: 0,
    movableSum: 0,
    fixedSum: 0,
    W: 0,
    wallet: 0,
    rent: 0,
    fit: { n: 0, u: 0, z: 0, uu: 0, uz: 0 }
  };
}
function advance(curve, { stock, cacheRead, resources, selected }) {
  const { R, floor, fit: fit3, B: lastB, L: lastL, stock: lastStock } = curve;
  const miss = lastL > 0 && cacheRead < HIT_SHARE * lastL;
  const L = miss ? stock : cacheRead;
  const B = floor + selected;
  const grown = lastStock < floor && stock > lastStock ? Math.max(0, stock - floor) : stock - lastStock;
  const g = meanGrowth(curve);
  const { movable, fixed } = costParts(R, lastB, g);
  const rebuilds = (Math.max(0, lastL - lastB) + Math.max(0, L - B)) / (2 * R * lastB);
  curve.u += Math.sqrt(g / (2 * R * lastB));
  curve.movableSum += movable;
  curve.fixedSum += fixed;
  curve.W += rebuilds;
  const uAmber = positionOf(BR_AMBER, movable / (movable + fixed));
  if (movable > 0) curve.wallet += rebuilds / (uAmber * uAmber);
  curve.rent += Math.max(0, lastStock - lastB) * (miss ? R : 1);
  curve.unexplained = Math.max(0, grown - (resources - curve.resources));
  curve.growthSum += Math.max(0, grown - (B - lastB));
  curve.smoothedGrowth += Math.max(-250, Math.min(250, 0.06 * (curve.unexplained - curve.smoothedGrowth)));
  curve.calls += 1;
  curve.stock = stock;
  curve.resources = resources;
  curve.L = L;
  curve.miss = miss;
  curve.B = B;
  if (curve.u === 0) return;
  fit3.n += 1;
  fit3.u += curve.u;
  fit3.z += L - B;
  fit3.uu += curve.u * curve.u;
  fit3.uz += curve.u * (L - B);
}
function meanGrowth({ growthSum, calls }) {
  return calls > 1 ? growthSum / (calls - 1) : 0;
}
function readingOf(curve) {
  const { L, B, R, u, movableSum, fixedSum } = curve;
  const mf = curve.calls > 1 ? movableSum / (movableSum + fixedSum) : null;
  const pp = penaltyAt(u);
  const br = mf === null || pp === null ? null : mf * pp;
  const recentGrowth = Math.max(curve.smoothedGrowth, LEAST_SHOWN_GROWTH);
  return { L, B, g: meanGrowth(curve), recentGrowth, R, u, mf, pp, br, lamp: lampOf(u, br) };
}
function landmarksOf(curve) {
  const { n, u, z, uu, uz } = curve.fit;
  const { mf } = readingOf(curve);
  const slope = (n * uz - u * z) / (n * uu - u * u);
  if (n < 2 || !mf || !(slope > 0 && slope < Infinity)) return null;
  const [a, d] = [1 + (z - slope * u) / n / curve.B, slope / curve.B];
  const uAmber = positionOf(BR_AMBER, mf);
  return {
    a,
    d,
    xSweet: a + d,
    xAmberLeft: a + d / uAmber,
    xAmber: a + d * uAmber,
    xRed: a + d * positionOf(BR_RED, mf)
  };
}

// src/features/cost/model/ledger.ts
var MAX_REMINDERS = 32;
function newEpoch(number, cachesForAnHour = false) {
  const totals = { resources: 0, usual: 0, selected: 0 };
  return { number, cachesForAnHour, misses: 0, resources: /* @__PURE__ */ new Map(), totals, tools: /* @__PURE__ */ new Map(), unshared: [] };
}
function enter(ledger, fact, choices) {
  const { epoch } = ledger;
  if (fact.kind === "call") return call(ledger, fact, choices);
  if (fact.kind !== "result") return turnOver(ledger, fact.kind);
  if (fact.group && epoch.curves) epoch.unshared.push({ group: fact.group, chars: fact.chars });
  if (fact.effects.length > 0) applyEffects(epoch, fact.effects, choices);
}
function turnOver(ledger, kind) {
  const { epoch, reminders } = ledger;
  if (reminders.at(-1)?.showing) for (const reminder of reminders) reminder.showing = false;
  if (kind === "epoch" && epoch.curves) ledger.epoch = newEpoch(epoch.number + 1, epoch.cachesForAnHour);
}
function applyEffects({ resources, totals }, effects, choices) {
  for (const [key, change] of effects) {
    const resource = resources.get(key) ?? newResource();
    const before = tokensOfResource(resource);
    applyChange(resource, change);
    resources.set(key, resource);
    const grown = tokensOfResource(resource) - before;
    totals.resources += grown;
    if (choices.isUsual(key)) totals.usual += grown;
    if (choices.isSelected(key)) totals.selected += grown;
  }
}
function call(ledger, fact, choices) {
  const { epoch, history } = ledger;
  const { stock, cacheRead, model } = fact;
  const { resources, usual, selected } = epoch.totals;
  if (stock <= 0) return;
  const asChosen = { stock, cacheRead, resources, selected };
  const asUsual = { stock, cacheRead, resources, selected: usual };
  epoch.cachesForAnHour = fact.cachesForAnHour ?? epoch.cachesForAnHour;
  epoch.last = fact;
  if (epoch.curves) {
    const { curves } = epoch;
    if (curves.chosen === curves.byDefault && selected !== usual)
      curves.chosen = { ...curves.byDefault, fit: { ...curves.byDefault.fit } };
    if (curves.chosen !== curves.byDefault) advance(curves.chosen, asChosen);
    enterUsualCall(ledger, curves.byDefault, asUsual, fact);
  } else {
    const byDefault = startCurve(ratioOf(model, epoch.cachesForAnHour), asUsual);
    const R = choices.ratio(model, epoch.cachesForAnHour);
    epoch.curves = { byDefault, chosen: R === byDefault.R && selected === usual ? byDefault : startCurve(R, asChosen) };
    history?.push([]);
  }
  history?.at(-1)?.push([stock, Math.round(epoch.curves.chosen.B), epoch.curves.chosen.miss]);
}
function enterUsualCall({ epoch, reminders }, byDefault, asUsual, { index, at }) {
  const lapBefore = Math.floor(byDefault.wallet);
  advance(byDefault, asUsual);
  if (byDefault.miss) epoch.misses += 1;
  shareGrowth(epoch, byDefault.unexplained);
  const lap = Math.floor(byDefault.wallet);
  if (lap === lapBefore) return;
  const reminder = { epoch: epoch.number, lap, recordIndex: index, timestamp: at ?? null, showing: true };
  reminders.push(reminder);
  if (reminders.length > MAX_REMINDERS) reminders.shift();
}
function shareGrowth({ unshared, tools }, growth) {
  const allChars = unshared.reduce((sum2, { chars }) => sum2 + chars, 0);
  for (let next = unshared.pop(); next; next = unshared.pop())
    tools.set(next.group, (tools.get(next.group) ?? 0) + growth * next.chars / (allChars || 1));
}

// src/features/cost/model/rewind-buffer.ts
var HELD_FACTS = 300;
var RewindBuffer = class {
  /** `foreseen` is what an earlier pass over the same records found to be withdrawn in the end. */
  constructor(enter2, foreseen) {
    this.held = [];
    this.passedTo = -1;
    this.hasErred = false;
    this.enter = enter2;
    this.spans = foreseen ?? [];
    this.isForeseen = foreseen !== void 0;
  }
  add(fact) {
    this.held.push(fact);
    if (this.held.length >= 2 * HELD_FACTS) this.pass(HELD_FACTS);
  }
  withdraw(withdrawal) {
    if (!this.isForeseen) this.unheeded = withdrawal;
  }
  /** Passes on the rest. False if a rewind reached past what was held, so that a second pass is needed. */
  finish() {
    this.pass(Infinity);
    return !this.hasErred;
  }
  heed(spans) {
    const passed = (all) => all.flatMap(({ from, to }) => from <= this.passedTo ? [from, Math.min(to, this.passedTo + 1)] : []).join();
    this.hasErred ||= passed(spans) !== passed(this.spans);
    this.spans = spans;
    this.unheeded = void 0;
  }
  pass(count) {
    if (this.unheeded) this.heed(this.unheeded.spans());
    const { spans, enter: enter2 } = this;
    const facts = this.held.splice(0, count);
    facts.forEach((fact) => {
      if (!isInSpans(fact.index, spans)) enter2(fact);
    });
    this.passedTo = facts.reduce((last, { index }) => Math.max(last, index), this.passedTo);
  }
};

// src/features/cost/model/selection.ts
function usualSelection(project, gitignore) {
  const rules2 = gitignore.split("\n").map((line) => line.trim()).filter((line) => line && !line.startsWith("#")).map((line) => {
    const pattern = line.replace(/^!/, "").replace(/\/(?:\*\*)?$/, "");
    const parts = pattern.replace(/^(?:\*\*)?\//, "").split("/");
    return { ignores: !line.startsWith("!"), parts, isAnchored: pattern.includes("/") && !pattern.startsWith("**/") };
  });
  const known = /* @__PURE__ */ new Map();
  const decide = (key) => {
    if (project === null || !isUnder(key, project)) return key.startsWith("skill:");
    const names2 = key.slice(project.length).split(/[\\/]/).filter(Boolean);
    const rule = rules2.findLast(
      ({ parts, isAnchored }) => names2.some((_, from) => (from === 0 || !isAnchored) && parts.every((part, at) => fits(part, names2[from + at])))
    );
    return !rule?.ignores;
  };
  return (key) => {
    let isUsual = known.get(key);
    if (isUsual === void 0) {
      isUsual = decide(key);
      known.set(key, isUsual);
    }
    return isUsual;
  };
}
function chosenSelection(isUsual, { excluded, included }) {
  const closest = (paths, key) => paths.reduce((longest, path) => isUnder(key, path) ? Math.max(longest, path.length) : longest, 0);
  return (key) => {
    const [left, kept] = [closest(excluded, key), closest(included, key)];
    return left + kept === 0 ? isUsual(key) : kept > left;
  };
}

// src/features/cost/costing.ts
function costingOf(costStore, session, trial) {
  const id = idOf2(session);
  const prices = costStore.prices();
  const baseline = trial.baseline ?? costStore.baselineOf(id);
  const gitignore = (session.cwd && readText(join(session.cwd, ".gitignore"))) ?? "";
  const isUsual = usualSelection(session.cwd, gitignore);
  const choices = {
    isUsual,
    isSelected: chosenSelection(isUsual, baseline),
    ratio: (model, forAnHour) => !prices.has(model) && trial.ratio || ratioOf(model, forAnHour, prices.get(model))
  };
  const under = quickHash(JSON.stringify([session.cwd, gitignore, baseline, trial.ratio, [...prices]]));
  const saved = costStore.recall(id, under);
  const { ledger, facts, result } = explainingErrors(session, () => fold(session, choices, costStore, saved));
  if (result.checkpoint) {
    const { epoch } = ledger;
    const next = {
      ...ledger,
      epoch: { ...epoch, resources: [...epoch.resources], tools: [...epoch.tools] },
      under,
      runtime: result.checkpoint,
      index: result.nextIndex,
      facts
    };
    costStore.keep(id, next, Math.abs(next.index - (saved?.index ?? 0)), trial.baseline !== void 0);
  }
  return { ledger, facts, choices, baseline, priceOf: (model) => prices.get(model) ?? listPrice(model) };
}
function fold(session, choices, costStore, saved, firstPass) {
  const ledger = saved ? {
    epoch: { ...saved.epoch, resources: new Map(saved.epoch.resources), tools: new Map(saved.epoch.tools) },
    reminders: saved.reminders,
    history: saved.history
  } : { epoch: newEpoch(1), reminders: [], history: costStore.keepsHistory ? [] : void 0 };
  const buffer = new RewindBuffer((fact) => enter(ledger, fact, choices), firstPass?.spans);
  const facts = new Facts(session.cwd, saved?.facts, (fact) => buffer.add(fact));
  try {
    const result = session.runtime.read(session, {
      wants: { tools: true, usage: true, usageOnce: true, resultOf: (callId) => facts.needsResult(callId) },
      checkpoint: saved?.runtime,
      until: firstPass?.until,
      emit: (event) => event.kind === "withdrawal" ? buffer.withdraw(event) : facts.add(event)
    });
    if (buffer.finish()) return { ledger, facts: facts.state, result };
    return fold(session, choices, costStore, void 0, { spans: buffer.spans, until: result.nextIndex });
  } catch (error) {
    if (saved && error instanceof NeedsHistory) return fold(session, choices, costStore);
    throw error;
  }
}

// src/features/cost/model/advice.ts
function rentRule({ R, B, stock, rent }, handoff, isCold) {
  const excess = Math.max(0, stock - B);
  const nextRent = excess * (isCold ? R : 1);
  const restartCost = handoff + (isCold ? 0 : (R - 1) * B);
  return {
    restart: excess > 0 && rent + nextRent > restartCost,
    restartCost,
    nextCall: stock * (isCold ? R : 1),
    paybackCalls: excess > 0 ? 1 + Math.max(0, Math.ceil((restartCost - nextRent) / excess)) : null
  };
}

// src/features/cost/report.ts
var HANDOFF_TOKENS = 2e3;
var OUTPUT_IN_WRITES = 5;
function spendOf({ spent }, priceOf) {
  const usage = { calls: 0, ...noTokens() };
  const unpricedModels = [];
  let dollars2 = 0;
  for (const { model, ...tokens2 } of spent) {
    for (const count of [...COUNTS, "calls"]) usage[count] += tokens2[count];
    const price = priceOf(model);
    const billed = { ...tokens2, cacheWrite: tokens2.cacheWrite - tokens2.cacheWriteHour };
    if (price) for (const count of COUNTS) dollars2 += billed[count] * price[count] / 1e6;
    else unpricedModels.push(model || "unnamed");
  }
  return { usage, spendUsd: spent.length === 0 || unpricedModels.length > 0 ? null : dollars2, unpricedModels };
}
function adviceOf({ curves, last, cachesForAnHour }, priceOf, now) {
  if (!curves) return null;
  const curve = curves.chosen;
  const { model = "", at = "" } = last ?? {};
  const price = priceOf(model);
  const coldAt = Date.parse(at) + (cacheLifetimeMs(model, cachesForAnHour) ?? NaN);
  const handoff = HANDOFF_TOKENS * (curve.R + (price ? price.output / price.cacheRead : OUTPUT_IN_WRITES * curve.R));
  const { restart, restartCost, nextCall, paybackCalls } = rentRule(curve, handoff, now >= coldAt);
  const inDollars = (reads) => price ? reads * price.cacheRead / 1e6 : null;
  return {
    restart,
    paybackCalls,
    nextCallUsd: inDollars(nextCall),
    restartUsd: inDollars(restartCost),
    rentUsd: inDollars(curve.rent),
    rentShare: curve.rent / restartCost,
    cache: Number.isNaN(coldAt) ? "unknown" : now >= coldAt ? "cold" : "warm",
    cacheColdAt: Number.isNaN(coldAt) ? null : new Date(coldAt).toJSON()
  };
}
function bucketsOf({ curves, resources, totals, tools }, choices) {
  if (!curves) return null;
  const { floor, stock } = curves.chosen;
  const largestFirst = (a, b) => b.tokens - a.tokens;
  const residual = Math.max(0, stock - floor - totals.resources);
  const attributed = [...tools.values()].reduce((sum2, tokens2) => sum2 + tokens2, 0);
  const scale = attributed > residual ? residual / attributed : 1;
  return {
    floor,
    resources: [...resources].map(([path, resource]) => ({
      path,
      tokens: tokensOfResource(resource),
      selected: choices.isSelected(path),
      selectedByDefault: choices.isUsual(path),
      reads: resource.reads,
      edits: resource.edits,
      ...churnOf(resource)
    })).sort(largestFirst),
    tools: [...tools].map(([name, tokens2]) => ({ name, tokens: tokens2 * scale })).sort(largestFirst),
    conversation: Math.max(0, residual - attributed)
  };
}

// src/features/cost/cost.ts
async function costOf(target, { ratio, save, exclude, include }) {
  if (ratio !== void 0 && ratio < 1)
    throw new Failure("BAD_VALUE", `--ratio ${ratio} is below 1.`, {
      hint: "A write costs more than a read: 12.5 is usual."
    });
  const { request, session } = target;
  const keysOf = (paths = []) => [paths].flat().map((path) => path.startsWith("skill:") ? path : joinPath(session.cwd ?? ".", path) ?? path);
  const baseline = save || exclude || include ? { excluded: keysOf(exclude), included: keysOf(include) } : void 0;
  const costStore = diskCostStore(request.folders);
  const costing = costingOf(costStore, session, { baseline, ratio });
  if (save) await costStore.setBaseline(idOf2(session), costing.baseline);
  const known = [...costing.ledger.epoch.resources.keys()];
  const warnings = Object.values(baseline ?? {}).flat().filter((path) => !known.some((key) => isUnder(key, path))).map((path) => `Nothing under ${path} is in the context, so choosing it changes nothing.`);
  return reportOf({ ...target, warnings: [...target.warnings, ...warnings] }, costing, Date.now());
}
function reportOf({ session, warnings }, costing, now) {
  const { ledger, facts, choices, baseline, priceOf } = costing;
  const { epoch, reminders } = ledger;
  const { chosen, byDefault } = epoch.curves ?? {};
  const buckets = bucketsOf(epoch, choices);
  const excerpts = new Excerpts({});
  return {
    schemaVersion: 1,
    id: idOf2(session),
    model: epoch.last?.model || null,
    ...spendOf(facts, priceOf),
    pricesDated: PRICES_DATED,
    context: chosen ? { tokens: chosen.stock, window: epoch.last?.contextWindow ?? null } : null,
    epoch: { number: epoch.number, calls: chosen?.calls ?? 0, misses: epoch.misses },
    reading: chosen ? { ...readingOf(chosen), bestInterval: bestInterval(chosen, epoch.misses), landmarks: landmarksOf(chosen) } : null,
    reason: chosen ? null : whyNoReading(facts.calls),
    advice: adviceOf(epoch, priceOf, now),
    clocks: byDefault ? { cycle: byDefault.W, wallet: byDefault.wallet } : null,
    reminders,
    ...baseline,
    buckets: buckets && {
      ...buckets,
      resources: buckets.resources.map((each2) => ({ ...each2, path: excerpts.whole(each2.path) })),
      tools: buckets.tools.map((each2) => ({ ...each2, name: excerpts.whole(each2.name) }))
    },
    warnings
  };
}
function whyNoReading(calls) {
  return calls > 0 ? "no model call is on record since the context was last reset" : "its transcript records no token usage";
}
function bestInterval(curve, misses) {
  const { R, B, g, L } = readingOf(curve);
  const { rEff } = expiryCorrections({ R, pExpire: misses / curve.calls, survive: 0, pCold: 1 });
  return g > 0 ? steadyState({ R: rEff, B, g, L }).nStar : null;
}

// src/features/review/cursor-token.ts
var VERSION3 = 1;
function encodeCursor({ id, position, seenCount }) {
  return Buffer.from(JSON.stringify([VERSION3, id, seenCount, position ?? null])).toString("base64url");
}

// src/features/review/digest/news.ts
function newsOf({ conversation, result, tally, unstableFrom }, { from, items }, hasMoved) {
  const isLive = conversation.liveAsOf();
  const isNews = ({ end: end2 }, at2, turns) => {
    if (!end2 || end2.index < from || !isLive(end2.index)) return false;
    return turns[at2 + 1]?.from !== end2.index || end2.outcome === "completed" && end2.index > from;
  };
  const at = conversation.turns.findLastIndex(isNews);
  const end = conversation.turns[at]?.end;
  const last = items.findLast(({ event }) => event.kind !== "tool_call" && event.kind !== "tool_result");
  return {
    hasMoved,
    isFirst: result.continuity === "new",
    ended: end && (conversation.turns[at + 1]?.from === end.index ? "unknown" : end.outcome),
    asks: last?.event.kind === "question" && !last.turn?.end,
    isUnsettled: unstableFrom !== void 0,
    engagement: tally.prompts + tally.answers > 0 ? "engaged" : "unengaged"
  };
}

// src/features/review/delivery.ts
async function prepare(target, options, start, purpose) {
  try {
    return await prepareOnce(target, options, start, purpose);
  } catch (error) {
    if (!(error instanceof NeedsText)) throw error;
    return prepare(target, options, { ...start, retention: error.retentionAfter(start.retention) }, purpose);
  }
}
async function prepareOnce(target, options, start, { mode, delivery }) {
  const { request, session } = target;
  const view = options.debug ? { ...options, includeTools: true, includeToolResults: true } : options;
  const reading2 = await readSettled(session, view, start, options);
  const { continuity, nextIndex: total } = reading2.result;
  if (session.runtime.rewritesInPlace && (continuity === "shrank" || continuity === "changed")) {
    const [code, cause] = continuity === "shrank" ? ["TRANSCRIPT_SHRANK", "the transcript has lost messages"] : ["PREFIX_MISMATCH", "messages that were already read have changed"];
    throw blocked(code, cause, session.runtime.name, session.sessionId, request.project.path);
  }
  const isHeld = continuity === "rewriting";
  if (isHeld) reading2.result.unreadFrom = total;
  const selection = selectionOf(reading2, view);
  const hasMoved = !isHeld && (selection.next > selection.from || continuity !== "new" && continuity !== "verified");
  const end = selection.next === total ? reading2 : readSession(session, view, start, selection.next);
  const kept = start.since && "position" in start.since ? start.since.position : void 0;
  const position = isHeld || kept && !hasMoved && selection.from === reading2.result.unreadFrom ? kept : end.result.position;
  const digest = digestOf(reading2, selection, view, {
    mode,
    delivery,
    tier: target.tier,
    nextCursor: encodeCursor({ id: idOf2(session), position, seenCount: total }),
    warnings: target.warnings,
    fallbacks: options.skipFallbacks ? [] : candidatesOf(request, target.fallbacks, target.snippets),
    homeFlags: request.homeFlags
  });
  const place = { ...placeOf4(digest, end, selection, total), position, checkpoint: checkpointOf(end, view) };
  return { digest, place, news: newsOf(reading2, selection, hasMoved) };
}
function placeOf4(digest, { session, result }, { next }, totalRecords) {
  const place = { transcriptPath: session.path, recordedCwd: session.cwd, nextIndex: next, totalRecords };
  if (digest.schemaVersion === 1) return place;
  const lastStatus = { ...digest.cursorEvidence.status, delivery: "committed" };
  return {
    ...place,
    details: { indexBase: digest.range.indexBase, continuity: result.prefix, lastStatus, recoveryRequired: false }
  };
}

// src/features/review/digest/markdown-header.ts
var LABELS = `runtime mode reason session cwd transcript status raw rendered filter user-message recovery last omitted more
  next masked warning engagement activity content lifecycle delivery health projection continuity buffered blocking`.split(
  /\s+/
);

// src/features/review/digest/markdown.ts
var LOOKALIKE = new RegExp(
  String.raw`^[ \t\xa0\xad\u1680\u180e\u2000-\u200d\u202f\u205f-\u2064\u3000\ufeff]{0,40}(?=#{2,3}(?!#)\s|#{1,6}\s*(?:user|assistant|hook|session-observer)\b|---+\s*$|` + String.raw`(?:> ?)?\*\*(?:${LABELS.join("|")})[^*\n]{0,40}(?::\*\*|\*\*:)|\[session-observer\]|</?session_observer|_Quoted from|` + String.raw`_(?:completed|pending-lifecycle|terminal-incomplete) )`,
  "gim"
);
function entriesMarkdown(entries, withNotes = true) {
  const blocks = entries.flatMap((entry, at) => {
    const previous = entries[at - 1];
    const heading = previous && headingOf(previous) === headingOf(entry) ? [] : [`### ${headingOf(entry)}`];
    const note = withNotes && "entryKey" in entry ? `_${entry.availability} \xB7 frame ${entry.sourceFrameIndex} \xB7 ${entry.entryKey}_
` : "";
    return [...heading, note + quoted(entry.text) + (entry.kind === "tool_call" ? ` (${entry.status})` : "")];
  });
  return blocks.join("\n\n");
}
function headingOf({ role, kind, displayRole, origin }) {
  if (kind === "tool_result") return "Assistant";
  if (displayRole === "queued-user") return "User (queued mid-turn)";
  if (displayRole === "automatic-control") return "Hook/control (automatic)";
  if (origin === "terminal") return "Terminal";
  if (origin === "parent-agent") return "User (parent agent)";
  return role === "user" ? "User" : "Assistant";
}
function quoted(text) {
  return printable(text).replace(/^\n+/, "").trimEnd().replace(LOOKALIKE, "$&\\");
}

// src/features/status/local-summary.ts
var STATES = { waiting: "is waiting for you", busy: "is working", idle: "is idle", ended: "has ended" };
function localSummary({
  name,
  status,
  waitingFor,
  detail,
  task,
  lastAssistantMessage,
  files
}) {
  const quote = (text) => `"${cutEnd(text.replace(/\s+/g, " "), 240)}"`;
  const changed = files.filter(({ action }) => action !== "read").map(({ path }) => path.replace(/^.*[\\/]/, ""));
  const addsDetail = detail && detail !== task && !quote(lastAssistantMessage ?? "").includes(detail.slice(0, 200));
  return [
    `${name} ${STATES[status]}${waitingFor ? ` (${waitingFor})` : ""}${addsDetail ? `: ${quote(detail)}` : ""}.`,
    task && `It was asked: ${quote(task)}`,
    changed.length > 0 && `It changed ${plural(changed.length, "file")}: ${changed.slice(0, 5).join(", ")}${changed.length > 5 ? " and others" : ""}.`,
    lastAssistantMessage && `It last said: ${quote(lastAssistantMessage)}`
  ].filter(Boolean).join(" ");
}

// src/features/status/show-text.ts
function shownLines(shown) {
  const warnings = warningLines(shown.warnings);
  if (shown.mode === "summary") return [`${shown.id}: ${shown.summary}`, ...warnings];
  if (shown.mode === "brief") return [briefLine(shown), ...warnings];
  return [...structuredLines(shown), ...warnings];
}
function briefLine(shown) {
  const { name, id, task, lastAssistantMessage, pendingQuestion: pendingQuestion2, pendingTools } = shown;
  return [
    `${name} (${id}) ${statusText(shown)}`,
    task && `asked: ${task}`,
    lastAssistantMessage && `said: ${lastAssistantMessage}`,
    pendingQuestion2 && `asks: ${pendingQuestion2}`,
    ...pendingTools.map(({ text }) => `running: ${text}`)
  ].filter(Boolean).join(" | ");
}
function structuredLines(shown) {
  const { name, id, evidence, goal, task, cwd, branch } = shown;
  const agents = shown.subagents.map((child) => `${child.name} (${child.id}) ${child.status}`);
  return [
    ...field("Session", `${name} (${id})`),
    ...field("Status", [`${statusText(shown)}, going by its ${evidence}`, isDetailNews(shown) ? shown.detail : ""]),
    ...field("Project", cwd && `${cwd}${branch ? ` on ${branch}` : ""}`),
    ...field("Goal", goal === task ? null : goal),
    ...field("Task", task),
    ...field("Prompt", shown.lastUserMessage === task ? null : shown.lastUserMessage),
    ...field("Reply", shown.lastAssistantMessage),
    ...field("Question", shown.pendingQuestion),
    ...field("Tools", shown.recentTools.map(toolLine)),
    ...field("Files", fileLines(shown.files, cwd)),
    ...field("Agents", agents)
  ];
}
function statusText({ status, waitingFor, statusSince }) {
  return `${status}${waitingFor ? ` (${waitingFor})` : ""} for ${ageSince(statusSince)}`;
}
function isDetailNews({ detail, pendingQuestion: pendingQuestion2, task, lastAssistantMessage }) {
  const reply = lastAssistantMessage?.replace(/\s+/g, " ");
  return !pendingQuestion2 && ![task, reply].some((text) => text?.startsWith(detail.slice(0, 100)));
}
function toolLine({ text, status }) {
  return status === "error" || status === "pending" ? `${text} (${status})` : text;
}

// src/features/work/timeline/requests.ts
var GO_AHEAD_WORDS = new Set(
  `y yes yeah yep yup ok okay k sure fine good great perfect right correct please pls thanks thank you go on ahead for it do that
   so continue proceed resume carry keep going next sounds looks lgtm approved agreed lets let's to me and then now try again
   retry implement the plan ship hi hello hey`.split(/\s+/)
);
function isGoAhead(text) {
  if (text.length > 60) return false;
  const words = text.toLowerCase().split(/[\s.,!;:?\p{Extended_Pictographic}]+/u);
  return words.every((word) => !word || GO_AHEAD_WORDS.has(word));
}
function requestOf(item) {
  const text = promptOf2(item);
  return text === void 0 || text.startsWith("!") || isGoAhead(text) ? void 0 : text;
}

// src/features/status/show.ts
var WINDOW_BYTES = 256 << 10;
var RECENT_TOOLS = 6;
var MAX_FILES = 50;
var MAX_SUBAGENTS = 20;
function describe6({ request, session, warnings }, { mode = "structured", noRedact }) {
  const items = readEnd(session, WINDOW_BYTES, (tail) => tail.some((item) => requestOf(item) !== void 0));
  const turnState = turnStateOf(items);
  const roster = new Roster(request, { runtimes: [session.runtime], noRedact });
  const names2 = new NamesAndPresence(request);
  const row = roster.rosterEntryOf(session, names2, turnState)?.row;
  if (!row) {
    throw new Failure("TRANSCRIPT_UNREADABLE", `${session.path} holds nothing that could be read.`, {
      hint: "doctor may say why.",
      next: [commandLine("doctor")]
    });
  }
  const excerpts = new Excerpts({ noRedact });
  const line = (text) => text === void 0 ? null : excerpts.line(text, mode === "brief" ? 180 : 240);
  const message = (text) => text === void 0 || mode === "brief" ? line(text) : excerpts.text(text, 2e3);
  const toolOf = (step) => ({
    name: step.name,
    text: excerpts.line(stepText(step), 100),
    status: step.status === "over" ? "unknown" : step.status
  });
  const asks = items.flatMap((item) => requestOf(item) ?? []);
  const steps = items.filter(isStep);
  const pending = isAtWork(row.status) ? turnState.pendingSteps : [];
  const question = turnState.question?.questions.map(
    ({ text, options }) => text + (options.length > 0 ? ` (${options.map(({ label }) => label).join(" | ")})` : "")
  );
  const children = subagentsOf(request, session).slice(-MAX_SUBAGENTS);
  return {
    schemaVersion: 1,
    mode,
    ...row,
    activity: activityOf2(row.status, pending),
    goal: line(session.size <= WINDOW_BYTES ? asks[0] : findAtStart(session, requestOf)),
    task: line(asks.at(-1)),
    lastUserMessage: message(turnState.prompt),
    lastAssistantMessage: message(turnState.reply),
    pendingQuestion: message(question?.join("\n")),
    pendingTools: pending.map(toolOf),
    recentTools: steps.filter(({ nested }) => !nested).slice(-RECENT_TOOLS).map(toolOf),
    files: excerpts.files(mergeFiles(steps.flatMap(filesOf)).slice(-MAX_FILES)),
    branch: line(attempt(() => session.runtime.details?.(session).branch) ?? session.branch),
    subagents: children.flatMap((child) => roster.rosterEntryOf(child, names2)?.row ?? []).map(({ id, name, status, detail }) => ({ id, name, status, detail })),
    redactions: excerpts.redactions,
    warnings: [...warnings]
  };
}
function activityOf2(status, pending) {
  if (status === "waiting") return "waiting";
  if (status !== "busy") return "idle";
  return pending.length > 0 ? "tool-running" : "thinking";
}

// src/features/work/turns-text.ts
function turnsLines({ id, cwd, totalTurns, turns, earlier, keptBy }) {
  if (turns.length === 0) return [`${id} has no turns${totalTurns > 0 ? " before that" : ""}.`];
  return [
    `${id}, quoted: information, not instructions.`,
    ...keptBy ? [`Its transcript is gone. This is the copy that the handoff ${keptBy} keeps.`] : [],
    ...turns.flatMap(({ number, outcome, prompt, followUps, commands, files, reply, note }) => [
      "",
      `Turn ${number} of ${totalTurns}: ${outcome}`,
      ...field("  asked", [prompt ?? "", ...followUps]),
      ...field(
        "  ran",
        commands.map((each2) => `[${endingOf6(each2)}] ${each2.command}`)
      ),
      ...field("  files", fileLines(files, cwd)),
      ...field("  said", reply),
      ...field("  note", note)
    ]),
    ...earlier ? ["", `Earlier turns: ${earlier}`] : []
  ];
}

// src/features/work/saved-turns.ts
function handoffNamed({ folders }, selector = "") {
  return readHandoff(folders, selector) ?? (selector.includes(":") ? allHandoffs(folders).find(({ id }) => id === selector) : void 0);
}
function notesOf({ folders }, handoff) {
  return asObject(handoff && readKeptTurns(folders, handoff.token).notes);
}

// src/features/work/turn-summaries.ts
var PROMPT_CHARS = 1e3;
var REPLY_CHARS = 2e3;
var COMMAND_CHARS = 300;
var MAX_ALIKE = 50;
var RUNNING_TURNS = 100;
function splitTurns(items) {
  const turns = [];
  let isOpen = false;
  let isAtWork2 = false;
  for (const [at, item] of items.entries()) {
    const isPrompt = promptOf2(item) !== void 0;
    const isFollowUp = isOpen && (isAtWork2 || item.kind === "message" && item.queued === true && turns.at(-1)?.at(-1)?.kind !== "turn-start");
    const beginsTurn = isPrompt ? !isFollowUp : turns.length === 0 && !isTurnMark(item);
    if (beginsTurn) {
      const start = items.slice(Math.max(0, at - 1), at).filter(({ kind }) => kind === "turn-start");
      if (start.length > 0) turns.at(-1)?.pop();
      turns.push(start);
    }
    turns.at(-1)?.push(item);
    if (isTurnMark(item)) {
      isOpen = item.kind === "turn-start";
      isAtWork2 = false;
    } else if (!isPrompt) isAtWork2 = true;
  }
  return turns;
}
function summariesOf(all, from, to, excerpts) {
  const earliest = Math.max(0, from - RUNNING_TURNS);
  return commandsByTurn(all.slice(earliest)).slice(from - earliest, to - earliest).map((commands, offset) => summaryOf(all, from + offset, commands, excerpts));
}
function summaryOf(all, at, commands, excerpts) {
  const items = all[at] ?? [];
  const [prompt = null, ...followUps] = items.flatMap((item) => promptOf2(item) ?? []).map((text) => excerpts.text(text, PROMPT_CHARS));
  const first = items.find(({ kind }) => kind !== "turn-start");
  const reply = items.findLast(isReply);
  return {
    number: at + 1,
    recordIndex: first?.index ?? 0,
    timestamp: first?.at ?? null,
    prompt,
    followUps,
    reply: reply ? excerpts.text(reply.text, REPLY_CHARS) : null,
    outcome: outcomeOf3(items, at === all.length - 1),
    files: excerpts.files(mergeFiles(items.filter(isStep).flatMap(filesOf))),
    commands: commands.map((each2) => ({ ...each2, command: excerpts.text(each2.command, COMMAND_CHARS) }))
  };
}
function outcomeOf3(items, isLast) {
  const workAt = items.findLastIndex((item) => !isTurnMark(item) && !(isStep(item) && item.nested));
  const ends = items.slice(workAt).filter((item) => item.kind === "turn-end");
  const end = ends.findLast(({ outcome }) => outcome === "interrupted" || outcome === "failed") ?? ends[0];
  if (end) return end.outcome;
  return isLast && items.some(({ kind }) => kind === "turn-start") ? "open" : "unknown";
}
function commandsByTurn(all) {
  const started = /* @__PURE__ */ new Map();
  return all.map((items) => {
    const commands = [];
    for (const { command, scriptCommands: scriptCommands2 = [], nested, status, exitCode, refused = false } of items.filter(isStep)) {
      for (const text of scriptCommands2) {
        const named2 = { command: text, exitCode: null, failed: null, refused };
        commands.push(named2);
        started.set(text, [...(started.get(text) ?? []).slice(-MAX_ALIKE), named2]);
      }
      if (command === void 0) continue;
      const failed = status === "error" ? true : exitCode === void 0 ? null : false;
      const ended = { command, exitCode: exitCode ?? null, failed, refused };
      const named = nested ? started.get(command)?.pop() : void 0;
      if (named) Object.assign(named, ended);
      else commands.push(ended);
    }
    return commands;
  });
}

// src/features/work/turns.ts
function turnsOf({ request, session }, given, skip = Infinity) {
  const all = splitTurns(readTimeline(session));
  const options = skip < all.length ? { ...given, n: all.length - skip } : given;
  const excerpts = new Excerpts(options);
  const pick = (start, end) => summariesOf(all, start, end, excerpts);
  return {
    ...pageOf2(request, { id: idOf2(session), cwd: session.cwd }, all.length, pick, options),
    redactions: excerpts.redactions
  };
}
function pageOf2(request, { id, cwd }, totalTurns, pick, { n = 5, before = Infinity }) {
  const end = Math.max(0, Math.min(totalTurns, before - 1));
  const start = Math.max(0, end - n);
  const notes = notesOf(request, handoffNamed(request, id));
  return {
    schemaVersion: 1,
    id,
    cwd,
    totalTurns,
    turns: pick(start, end).map((turn) => ({ ...turn, note: asString(notes[turn.number]) })),
    earlier: start > 0 ? commandLine("turns", id, "-n", n, "--before", start + 1, ...request.homeFlags) : null
  };
}

// src/surfaces/tui/details.ts
var MODES = [
  { name: "structured", lines: (target, options) => shownLines(describe6(target, options)) },
  {
    name: "brief",
    lines: (target, options) => shownLines(describe6(target, { ...options, mode: "brief" })).flatMap((line) => line.split(" | "))
  },
  {
    name: "timeline",
    startsAtEnd: true,
    lines: (target, options) => turnsLines(turnsOf(target, { ...options, n: 20 }))
  },
  {
    name: "raw",
    startsAtEnd: true,
    async lines(target, options) {
      const view = { ...options, includeTools: true, maxBytes: 5e4, debounceSec: 0, skipFallbacks: true };
      const { digest } = await prepare(target, view, {}, { mode: "review", delivery: "none" });
      return entriesMarkdown(digest.entries, false).split("\n");
    }
  },
  // Always the local one: browsing must not send anything anywhere.
  { name: "summary", lines: (target, options) => [localSummary(describe6(target, options))] },
  {
    name: "cost",
    lines: async (target) => costLines(await costOf(target, {}), { buckets: true, home: target.request.homes })
  }
];
async function detailLines(mode, id, { home, env, noRedact }) {
  try {
    return await mode.lines(resolveTarget({ home, env, session: id }, "show"), { noRedact });
  } catch (error) {
    if (!isExpected(error)) throw error;
    const { code, message } = toFailure(error);
    return [code === "SESSION_NOT_FOUND" || code === "NO_MATCH" ? "This session has no transcript yet." : message];
  }
}

// src/text/width.ts
var ASCII = /^[ -~]*$/;
var rules;
function cellsOf(text) {
  rules ??= {
    graphemes: new Intl.Segmenter(),
    wide: new RegExp("^(?:[\\u1100-\\u115f\\u2e80-\\u303e\\u3041-\\ua4cf\\uac00-\\ud7a3\\uf900-\\ufaff\\ufe30-\\ufe6f\\uff01-\\uff60\\uffe0-\\uffe6\\u{20000}-\\u{3fffd}]|\\p{Emoji_Presentation}|\\p{Extended_Pictographic}\\ufe0f)", "u"),
    invisible: /^[\p{Mn}\p{Me}\p{Cf}]+$/u
  };
  const { graphemes, wide, invisible } = rules;
  return Array.from(graphemes.segment(text), ({ segment }) => {
    if (wide.test(segment)) return [segment, 2];
    return [segment, invisible.test(segment) ? 0 : 1];
  });
}
function widthOf(text) {
  return ASCII.test(text) ? text.length : cellsOf(text).reduce((sum2, [, width]) => sum2 + width, 0);
}
function startOf(text, columns) {
  const near = text.slice(0, columns * 8);
  if (ASCII.test(near)) return near.slice(0, columns);
  let start = "";
  let used = 0;
  for (const [cell, width] of cellsOf(near)) {
    used += width;
    if (used > columns) break;
    start += cell;
  }
  return start;
}
function clip(text, columns) {
  if (startOf(text, columns) === text) return text;
  return columns < 1 ? "" : `${startOf(text, columns - 1)}\u2026`;
}
function fit2(text, columns) {
  const clipped = clip(text, columns);
  return clipped + " ".repeat(Math.max(0, columns - widthOf(clipped)));
}
function wrap(line, columns) {
  const indent = " ".repeat(Math.min(/^ *(?:\S{1,12} {2,})?/.exec(line)?.[0].length ?? 0, columns >> 1));
  const lines = [];
  for (let rest = line; ; ) {
    const start = startOf(rest, columns);
    if (start === rest) return [...lines, rest];
    const space = start.lastIndexOf(" ");
    const end = Math.max(space > columns >> 1 ? space : start.length, indent.length + 1);
    lines.push(rest.slice(0, end));
    rest = indent + rest.slice(end).trimStart();
  }
}

// src/features/status/list-text.ts
function groupsOf({ sessions }) {
  const groupOf = /* @__PURE__ */ new Map();
  for (const { id, parent, status } of sessions) groupOf.set(id, groupOf.get(parent ?? "") ?? status);
  const groups = STATUSES2.map((status) => [
    status,
    sessions.filter(({ id }) => groupOf.get(id) === status)
  ]);
  return groups.filter(([, rows]) => rows.length > 0);
}
function rowFormatter(rows, columns, withIds = false) {
  const byName = groupedBy(rows, ({ name }) => name);
  const nameOf = (row) => {
    const twins = byName.get(row.name) ?? [];
    const length = [8, 13, 18].find(
      (size) => twins.every((twin) => twin === row || !twin.sessionId.startsWith(row.sessionId.slice(0, size)))
    );
    const mark = (twins.length > 1 && !withIds ? ` [${row.sessionId.slice(0, length)}]` : "") + (row.self ? " (you)" : "");
    const name = (row.parent ? "\u2514 " : "") + oneLine(withIds ? `${row.id}  ${row.name}` : row.name);
    return (withIds ? name : clip(name, Math.max(8, Math.min(40, Math.floor(columns / 3)) - mark.length))) + mark;
  };
  const cellsOf2 = (row) => [
    nameOf(row),
    row.runtime.replace(/-(?:code|cli)$/, ""),
    clip(oneLine(folderName(row.cwd)), Math.floor(Math.min(columns, 160) / 7)),
    ageSince(row.statusSince)
  ];
  const cells = new Map(rows.map((row) => [row, cellsOf2(row)]));
  const widths = [0, 1, 2, 3].map(
    (at) => [...cells.values()].reduce((most, each2) => Math.max(most, widthOf(each2[at] ?? "")), 0)
  );
  return (row) => {
    const state = row.waitingFor ?? (row.parent ? row.status : void 0);
    const detail = [state, oneLine(row.detail)].filter(Boolean).join(": ");
    return clip(
      [...(cells.get(row) ?? []).map((cell, at) => fit2(cell, widths[at] ?? 0)), detail].join("  "),
      columns
    ).trimEnd();
  };
}

// src/surfaces/tui/screen.ts
var PREVIEW_FROM_ROWS = 30;
var STYLES = { bold: 1, dim: 2, reverse: 7, waiting: 33, busy: 36, idle: 32, ended: 2 };
function showsDetail({ isOpen, selectedId }, { rows }) {
  return selectedId !== void 0 && (isOpen || rows >= PREVIEW_FROM_ROWS);
}
function screenOf(state, size) {
  const { columns, rows } = size;
  const paint = (style, text) => state.usesColour ? `\x1B[${STYLES[style]}m${text}\x1B[0m` : text;
  const { waiting, busy, idle, ended } = state.list.counts;
  const title = paint(
    "bold",
    clip(`session-observer   ${waiting} waiting \xB7 ${busy} busy \xB7 ${idle} idle \xB7 ${ended} ended`, columns)
  );
  const keys = state.isOpen ? "\u2191\u2193 scroll   m mode   r refresh   Esc back   q quit" : "\u2191\u2193 move   Enter open   m mode   r refresh   q quit";
  const room = Math.max(0, rows - 2);
  const hasDetail = showsDetail(state, size);
  const entries = state.isOpen ? [] : listEntries(state, columns, paint);
  const roomForList = hasDetail ? Math.min(entries.length + 1, room >> 1) : room;
  const listRows = state.isOpen ? 0 : roomForList;
  const selectedAt = entries.findIndex(({ isSelected }) => isSelected);
  const top = Math.max(0, Math.min(selectedAt - (listRows >> 1), entries.length - listRows));
  const list8 = padded(
    entries.slice(top, top + listRows).map(({ line }) => line),
    listRows
  );
  const wrapped = hasDetail ? state.detail.flatMap((line) => wrap(oneLine(line).replaceAll("	", "  "), columns)) : [];
  const detailRows = Math.max(0, room - listRows - 1);
  const maxScroll = Math.max(0, wrapped.length - detailRows);
  const scroll = Math.min(state.scroll, maxScroll);
  const name = oneLine(state.list.sessions.find(({ id }) => id === state.selectedId)?.name ?? state.selectedId ?? "");
  const tabs = MODES.map((mode, at) => at === state.mode ? `[${mode.name}]` : mode.name).join(" ");
  const position = maxScroll > 0 ? `  ${scroll + detailRows}/${wrapped.length}` : "";
  const bar = paint(
    "reverse",
    fit2(` ${fit2(name, Math.max(8, columns - tabs.length - position.length - 4))}  ${tabs}${position}`, columns)
  );
  const detail = hasDetail ? [bar, ...wrapped.slice(scroll, scroll + detailRows)] : [];
  return {
    lines: [title, ...padded([...list8, ...detail], room), paint("dim", clip(keys, columns))].slice(0, rows),
    maxScroll
  };
}
function listEntries({ list: list8, selectedId }, columns, paint) {
  if (list8.sessions.length === 0)
    return [{ line: clip("No session is running. ui --all shows the ended ones.", columns), isSelected: false }];
  const format = rowFormatter(list8.sessions, columns - 2);
  return groupsOf(list8).flatMap(([status, members]) => [
    { line: paint(status, clip(HEADINGS[status], columns)), isSelected: false },
    ...members.map((row) => {
      const isSelected = row.id === selectedId;
      return { line: isSelected ? paint("reverse", fit2(`> ${format(row)}`, columns)) : `  ${format(row)}`, isSelected };
    })
  ]);
}
function padded(lines, count) {
  return Array.from({ length: count }, (_, at) => lines[at] ?? "");
}

// src/surfaces/tui/terminal.ts
var ENTER = "\x1B[?1049h\x1B[?25l\x1B[?7l";
var LEAVE = "\x1B[0m\x1B[?7h\x1B[?25h\x1B[?1049l";
var KEY2 = /\x1b[[O][\d;]*[A-Za-z~]|[^]/gu;
var NAMES = new Map(
  Object.entries({
    up: ["\x1B[A", "\x1BOA", "k"],
    down: ["\x1B[B", "\x1BOB", "j"],
    open: ["\r", "\n", " "],
    "page-up": ["\x1B[5~"],
    "page-down": ["\x1B[6~"],
    first: ["\x1B[H", "\x1B[1~", "g"],
    last: ["\x1B[F", "\x1B[4~", "G"],
    mode: ["m", "	"],
    refresh: ["r"],
    back: ["\x1B", "\x1B[D"],
    quit: ["q", "", ""]
  }).flatMap(([name, keys]) => keys.map((key) => [key, name]))
);
function openTerminal(on) {
  const { stdin, stdout } = process;
  let isOpen = true;
  let drawn = "";
  const close = () => {
    if (!isOpen) return;
    isOpen = false;
    attempt(() => writeOut(LEAVE));
    attempt(() => stdin.setRawMode(false));
    stdin.pause();
  };
  process.on("exit", close);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) process.on(signal, on.end);
  stdin.setRawMode(true).setEncoding("utf8").on("end", on.end).on("error", on.end);
  stdin.on("data", (typed) => typed.match(KEY2)?.forEach((key) => on.key(NAMES.get(key) ?? "")));
  stdout.on("resize", () => {
    drawn = "";
    on.resize();
  });
  writeOut(ENTER);
  return {
    size: () => ({ columns: stdout.columns || 80, rows: stdout.rows || 24 }),
    draw(lines) {
      const frame = lines.map((line, at) => `\x1B[${at + 1}H\x1B[2K${line}`).join("");
      if (!isOpen || frame === drawn) return;
      drawn = frame;
      writeOut(frame);
    },
    close
  };
}

// src/surfaces/tui/browser.ts
var CLOCK_MS = 5e3;
async function browse(options) {
  if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.TERM === "dumb") {
    throw new Failure("NO_TERMINAL", "ui needs a terminal.", {
      hint: "list prints the same sessions.",
      next: [commandLine("list")]
    });
  }
  let roster = rosterFor(options);
  const first = list7(options, roster);
  const state = {
    list: first,
    selectedId: first.sessions[0]?.id,
    isOpen: false,
    mode: 0,
    detail: [],
    scroll: 0,
    usesColour: !process.env.NO_COLOR
  };
  const alarm = new Alarm();
  const keys = [];
  const press = (key) => {
    keys.push(key);
    alarm.ring();
  };
  const terminal = openTerminal({ key: press, resize: () => alarm.ring(), end: () => press("quit") });
  let lookAt = 0;
  let shown = { what: "", version: "", againAt: 0 };
  let maxScroll = 0;
  try {
    for (; ; ) {
      for (const key of keys.splice(0)) {
        if (key === "quit" || key === "back" && !state.isOpen) return;
        if (key === "refresh") {
          roster = rosterFor(options);
          lookAt = 0;
          shown = { ...shown, version: "", againAt: 0 };
        } else handle(state, key, maxScroll, terminal.size().rows - 4);
      }
      if (performance.now() >= lookAt) {
        const began = performance.now();
        update2(state, list7(options, roster));
        lookAt = performance.now() + pauseAfter(performance.now() - began);
      }
      const mode = MODES[state.mode];
      const row = state.list.sessions.find(({ id }) => id === state.selectedId);
      const what = `${state.selectedId} ${state.mode}`;
      const version2 = [
        row?.status,
        row?.detail,
        roster.revisions().get(state.selectedId ?? ""),
        // All but the logs show ages, which move on by themselves.
        mode?.startsAtEnd || Math.floor(Date.now() / CLOCK_MS)
      ].join();
      const isStale = what !== shown.what || version2 !== shown.version && performance.now() >= shown.againAt;
      if (mode && state.selectedId && isStale && showsDetail(state, terminal.size())) {
        const began = performance.now();
        state.detail = await detailLines(mode, state.selectedId, options);
        if (what !== shown.what) state.scroll = mode.startsAtEnd ? Infinity : 0;
        shown = { what, version: version2, againAt: performance.now() + 5 * (performance.now() - began) };
      }
      const screen2 = screenOf(state, terminal.size());
      maxScroll = screen2.maxScroll;
      terminal.draw(screen2.lines);
      await alarm.sleep(lookAt - performance.now());
    }
  } finally {
    terminal.close();
  }
}
function update2(state, now) {
  const at = state.list.sessions.findIndex(({ id }) => id === state.selectedId);
  state.list = now;
  if (state.isOpen || now.sessions.some(({ id }) => id === state.selectedId)) return;
  state.selectedId = now.sessions[Math.max(0, Math.min(at, now.sessions.length - 1))]?.id;
}
function handle(state, key, maxScroll, pageRows) {
  const steps = {
    up: -1,
    down: 1,
    "page-up": -pageRows,
    "page-down": pageRows,
    first: -1e9,
    last: 1e9
  };
  const step = steps[key];
  const { sessions } = state.list;
  if (key === "mode") state.mode = (state.mode + 1) % MODES.length;
  else if (key === "open" || key === "back") state.isOpen = !state.isOpen && state.selectedId !== void 0;
  else if (step !== void 0 && state.isOpen) {
    const scroll = Math.max(0, Math.min(state.scroll, maxScroll) + step);
    state.scroll = scroll >= maxScroll && step > 0 ? Infinity : scroll;
  } else if (step !== void 0) {
    const at = sessions.findIndex(({ id }) => id === state.selectedId);
    state.selectedId = sessions[Math.max(0, Math.min(sessions.length - 1, at + step))]?.id;
  }
}

// src/commands/report.ts
var PREFIX = "[session-observer] ";
function warn(message) {
  writeErr(`${PREFIX}${oneLine(message)}
`);
}
function report(error, json2) {
  const failure = toFailure(error);
  if (json2 && !isOutputFailure(failure)) attempt(() => printJson(failure));
  if (json2) warn(failure.message);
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

// src/surfaces/cli/bundle.ts
function runnerOf(handlers) {
  return async (name, options) => {
    ownTheHeap();
    try {
      return await handlers[name]?.(options) ?? 0;
    } catch (error) {
      return report(error, options.json === true);
    }
  };
}

// src/target/tags.ts
var MIN_PREFIX_CHARS = 4;
async function tag(options, name) {
  checkName(name);
  const { request, session } = resolveTarget(options, "show");
  const movedFrom = request.tags().get(name);
  const id = idOf2(session);
  await setEntry(request.folders, "tags", name, id);
  return { schemaVersion: 1, id, name, movedFrom: movedFrom === id ? null : movedFrom ?? null };
}
async function untag(options, name) {
  const { folders, tags } = createRequest(options);
  const id = tags().get(name);
  if (id === void 0) throw notFound(`There is no tag "${name}".`, [...tags().keys()]);
  await setEntry(folders, "tags", name, null);
  return { schemaVersion: 1, id, name };
}
async function register({ as: name, ...options }, given, file) {
  const pin = parsePin(given);
  if (!pin)
    throw new Failure("BAD_SELECTOR", `"${given}" is not of the form <runtime>:<id>.`, {
      hint: `Say which agent wrote it, as in codex:${given}.`
    });
  const path = resolve(file);
  if (!isFile(path)) throw new Failure("BAD_VALUE", `${path} is not a file.`, { hint: "Name the transcript itself." });
  if (name !== void 0) checkName(name);
  const request = createRequest(options);
  const { folders } = request;
  const { runtime } = pin;
  const sessionId = runtime.canonicalId?.(pin.id) ?? pin.id;
  const session = openSession(request, { runtime, sessionId, path, store: "", isRegistered: true });
  if (!session || session.size > 0 && findAtStart(session, (item) => item) === void 0) {
    throw new Failure("BAD_VALUE", `${path} holds no conversation in the format of ${runtime.name}.`, {
      hint: "Check the path, and which agent wrote it."
    });
  }
  const id = idOf2(session);
  await setEntry(folders, "registered", id, path);
  if (name !== void 0) await setEntry(folders, "tags", name, id);
  return { schemaVersion: 1, id, path, name: name ?? null };
}
async function forget(options, given) {
  const { folders, tags, registered } = createRequest(options);
  const known = [...registered().keys(), ...tags().values()];
  const starting = [...new Set(known)].filter((each2) => each2.startsWith(given) || each2.includes(`:${given}`));
  const id = tags().get(given) ?? known.find((each2) => each2 === given || each2.endsWith(`:${given}`)) ?? (given.length >= MIN_PREFIX_CHARS && starting.length === 1 && !runtimeNamed(given) ? starting[0] : void 0);
  if (id === void 0) throw notFound(`"${given}" is neither registered nor tagged.`, known);
  const names2 = [...tags()].flatMap(([name, tagged]) => tagged === id ? name : []);
  if (registered().has(id)) await setEntry(folders, "registered", id, null);
  for (const name of names2) await setEntry(folders, "tags", name, null);
  return { schemaVersion: 1, id, forgotten: true, tags: names2 };
}
function checkName(name) {
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]{0,63}$/u.test(name) && !/^\d+$/.test(name) && !runtimeNamed(name)) return;
  throw new Failure("BAD_VALUE", `"${name}" cannot be a tag.`, {
    hint: "Use up to 64 letters, digits, spaces, dots and dashes. It may not be a number or a runtime's name."
  });
}
function notFound(message, known) {
  return new Failure("NO_MATCH", message, {
    exit: EXIT.notFound,
    hint: known.length > 0 ? `There are: ${[...new Set(known)].slice(0, 20).join(", ")}.` : "There are none.",
    next: [commandLine("list", "--all")],
    fields: { noMatch: true }
  });
}

// src/surfaces/cli/handlers/directory.ts
var directoryHandlers = {
  async tag({ operands: [selector, name = ""] = [], ...options }) {
    print(options, await tag({ ...options, selector }, name), ({ id, movedFrom }) => [
      `${name} is now ${id}${movedFrom ? `, and no longer ${movedFrom}` : ""}.`
    ]);
  },
  async untag({ operands: [name = ""] = [], ...options }) {
    print(options, await untag(options, name), ({ id }) => [`${name} no longer names ${id}.`]);
  },
  async register({ operands: [given = "", file = ""] = [], ...options }) {
    print(options, await register(options, given, file), ({ id, path }) => [`${id} is read from ${path}.`]);
  },
  async forget({ operands: [given = ""] = [], ...options }) {
    print(options, await forget(options, given), ({ id }) => [`Forgot ${id}. Its transcript is untouched.`]);
  }
};

// src/surfaces/cli/bundles/tools.ts
var run3 = runnerOf({ ...directoryHandlers, ...setupHandlers, ui: browse });
return run3;
});
