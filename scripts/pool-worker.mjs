// Built from src/ by build.mjs. Do not edit.

// builtin:node:fs
var { Stats, accessSync, appendFileSync, chmodSync, chownSync, closeSync, constants, copyFileSync, existsSync, fstatSync, lstatSync, mkdirSync, mkdtempSync, openSync, readFileSync, readSync, readdirSync, readlinkSync, realpathSync, renameSync, rmSync, rmdirSync, statSync, symlinkSync, type, unlinkSync, utimesSync, watch, write, writeFileSync, writeSync } = process.getBuiltinModule("node:fs");

// builtin:node:vm
var { Script, runInThisContext } = process.getBuiltinModule("node:vm");

// builtin:node:path
var { basename, delimiter, dirname, extname, isAbsolute, join, parse, posix, relative, resolve, sep, win32 } = process.getBuiltinModule("node:path");

// builtin:node:url
var { fileURLToPath, pathToFileURL } = process.getBuiltinModule("node:url");

// src/text/command.ts
function skillPath(...parts2) {
  return resolve(fileURLToPath(import.meta.url), "../..", ...parts2);
}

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

// src/io/bytes/json.ts
var EMPTY = Object.freeze({});

// src/io/files/skipped.ts
var causes;
function orSkip(action) {
  try {
    return action();
  } catch (error) {
    if (!isExpected(error)) throw error;
    if (!["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? "")) causes?.push(errorMessage(error));
    return void 0;
  }
}

// src/io/files/files.ts
function namesIn(folder) {
  return orSkip(() => readdirSync(folder)) ?? [];
}
function removeFile(path) {
  attempt(() => unlinkSync(path));
}

// src/surfaces/cli/bytecode-cache.ts
var [LEAST_REST_MS, MOST_REST_MS] = [5e3, 36e5];
var WORTH_SAVING_GROWTH = 1.01;
var COMPARED_BYTES = 128 << 10;
var MARK_BYTES = 2048;
var BytecodeCache = class {
  /** V8 checks its own version, but of the source only its length. `coreChangedAt` stands for the rest. */
  constructor(coreChangedAt) {
    /** For the core to mark the modules that run. Those that are in the file are marked already. */
    this.marks = Buffer.alloc(MARK_BYTES);
    this.folder = skillPath(".cache");
    this.names = namesIn(this.folder);
    this.suffix = `.${process.version}.${coreChangedAt}`;
  }
  /** The bytecode of the first word that has any. That need not be the command: a wrong guess only costs time. */
  read(argv, spare) {
    const command = argv.find((word) => this.names.includes(word + this.suffix));
    if (!command) return void 0;
    const file = attempt(() => readChecked(join(this.folder, command + this.suffix), spare));
    if (!file) return void 0;
    this.used = { command, stats: file.stats, marks: file.data.subarray(-MARK_BYTES) };
    this.marks.set(this.used.marks);
    return file.data.subarray(0, -MARK_BYTES);
  }
  /** Saves what `script` has compiled, if the command's file may lack some of it. */
  refresh(command, script) {
    const { used } = this;
    const hasAllModules = used?.command === command && !script.cachedDataRejected && used.marks.equals(this.marks);
    const saved = hasAllModules ? used.stats : void 0;
    const restMs = (saved?.mtimeMs ?? 0) - Date.now();
    if (restMs <= 0 || restMs > MOST_REST_MS) attempt(() => this.save(command, script, saved));
  }
  save(command, script, saved) {
    const { folder } = this;
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    const path = join(folder, command + this.suffix);
    const data = Buffer.concat([script.createCachedData(), this.marks]);
    if (saved && 2 * data.length < saved.size * WORTH_SAVING_GROWTH) {
      const restMs = Math.min(MOST_REST_MS, Math.max(LEAST_REST_MS, Date.now() - saved.birthtimeMs));
      return utimesSync(path, /* @__PURE__ */ new Date(), new Date(Date.now() + restMs));
    }
    for (const old of this.names) if (old.startsWith(`${command}.${process.version}.`)) removeFile(join(folder, old));
    writeFileSync(join(folder, ".gitignore"), "*\n");
    const staged = `${path}.${Math.random()}`;
    writeFileSync(staged, Buffer.concat([data, data]), { flush: true, mode: 420 });
    renameSync(staged, path);
  }
};
function readChecked(path, spare) {
  const file = openSync(path, "r");
  try {
    const stats = fstatSync(file);
    const size = stats.size >> 1;
    const room = size + COMPARED_BYTES > spare.length ? Buffer.allocUnsafe(size + COMPARED_BYTES) : spare;
    if (size === 0 || readSync(file, room, 0, size, 0) < size) return void 0;
    for (let from = 0; from < size; from += COMPARED_BYTES) {
      const read = readSync(file, room, size, COMPARED_BYTES, size + from);
      if (room.compare(room, size, size + read, from, Math.min(size, from + COMPARED_BYTES)) !== 0) return void 0;
    }
    return { data: room.subarray(0, size), stats };
  } finally {
    closeSync(file);
  }
}

// src/surfaces/cli/load-core.ts
function loadCore(argv) {
  const filename = skillPath("scripts", "core.mjs");
  const cache = process.env.NODE_DISABLE_COMPILE_CACHE ? void 0 : new BytecodeCache(statSync(filename).ctimeMs);
  const bytes = readFileSync(filename);
  const source = bytes.toString("latin1");
  const cachedData = cache?.read(argv, bytes);
  const script = new Script(source.slice(source.indexOf("(function")), { filename, cachedData, lineOffset: 1 });
  return {
    parts: script.runInThisContext()(import.meta.url, cache?.marks),
    keepBytecode: (command) => cache?.refresh(command, script)
  };
}

// src/surfaces/cli/worker-entry.ts
var { parts } = loadCore(process.argv.slice(2));
await parts.pool().serve();
