// Compiling the core takes longer than most commands do, so V8's bytecode is kept for the next run.
// It is kept beside the scripts: in the state or temporary folder, a sandboxed agent could plant code in it.
import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  utimesSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { join } from 'node:path';
import type { Script } from 'node:vm';
import { attempt } from '../../io/failure.ts';
import { namesIn, removeFile } from '../../io/files/files.ts';
import { skillPath } from '../../text/command.ts';

/** A file to which a run has little to add rests for as long as it has lasted, within these bounds, or until a new module runs. */
const [LEAST_REST_MS, MOST_REST_MS] = [5000, 3_600_000];
const WORTH_SAVING_GROWTH = 1.01;
const COMPARED_BYTES = 128 << 10;
/** A byte for each module of the core, with room to spare. They follow the bytecode. */
const MARK_BYTES = 2048;

/**
 * A file for each command, since only the functions that have run are in it. Its first run may have done little, or
 * lasted until V8 dropped the code that started it, so later runs add theirs.
 */
export class BytecodeCache {
  /** For the core to mark the modules that run. Those that are in the file are marked already. */
  readonly marks = Buffer.alloc(MARK_BYTES);
  private readonly folder = skillPath('.cache');
  private readonly names = namesIn(this.folder);
  private readonly suffix: string;
  /** Its file's time of modification is set to the end of its rest. */
  private used: { command: string; stats: Stats; marks: Buffer } | undefined;

  /** V8 checks its own version, but of the source only its length. `coreChangedAt` stands for the rest. */
  constructor(coreChangedAt: number) {
    this.suffix = `.${process.version}.${coreChangedAt}`;
  }

  /** The bytecode of the first word that has any. That need not be the command: a wrong guess only costs time. */
  read(argv: string[], spare: Buffer): Buffer | undefined {
    const command = argv.find((word) => this.names.includes(word + this.suffix));
    if (!command) return undefined;
    const file = attempt(() => readChecked(join(this.folder, command + this.suffix), spare));
    if (!file) return undefined;
    this.used = { command, stats: file.stats, marks: file.data.subarray(-MARK_BYTES) };
    this.marks.set(this.used.marks);
    return file.data.subarray(0, -MARK_BYTES);
  }

  /** Saves what `script` has compiled, if the command's file may lack some of it. */
  refresh(command: string, script: Script): void {
    const { used } = this;
    const hasAllModules = used?.command === command && !script.cachedDataRejected && used.marks.equals(this.marks);
    const saved = hasAllModules ? used.stats : undefined;
    const restMs = (saved?.mtimeMs ?? 0) - Date.now();
    if (restMs <= 0 || restMs > MOST_REST_MS) attempt(() => this.save(command, script, saved));
  }

  private save(command: string, script: Script, saved: Stats | undefined): void {
    const { folder } = this;
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    const path = join(folder, command + this.suffix);
    const data = Buffer.concat([script.createCachedData(), this.marks]);
    if (saved && 2 * data.length < saved.size * WORTH_SAVING_GROWTH) {
      const restMs = Math.min(MOST_REST_MS, Math.max(LEAST_REST_MS, Date.now() - saved.birthtimeMs));
      return utimesSync(path, new Date(), new Date(Date.now() + restMs));
    }
    for (const old of this.names) if (old.startsWith(`${command}.${process.version}.`)) removeFile(join(folder, old));
    writeFileSync(join(folder, '.gitignore'), '*\n');
    const staged = `${path}.${Math.random()}`;
    writeFileSync(staged, Buffer.concat([data, data]), { flush: true, mode: 0o644 });
    renameSync(staged, path);
  }
}

/**
 * V8 does not check its bytecode, and crashes on a damaged byte. So the data is followed by a copy of itself, as its
 * checksum: comparing the two is much quicker than loading a hash function or running one of our own.
 */
function readChecked(path: string, spare: Buffer): { data: Buffer; stats: Stats } | undefined {
  const file = openSync(path, 'r');
  try {
    const stats = fstatSync(file);
    const size = stats.size >> 1;
    // Fresh memory takes a millisecond longer.
    const room = size + COMPARED_BYTES > spare.length ? Buffer.allocUnsafe(size + COMPARED_BYTES) : spare;
    if (size === 0 || readSync(file, room, 0, size, 0) < size) return undefined;
    for (let from = 0; from < size; from += COMPARED_BYTES) {
      const read = readSync(file, room, size, COMPARED_BYTES, size + from);
      if (room.compare(room, size, size + read, from, Math.min(size, from + COMPARED_BYTES)) !== 0) return undefined;
    }
    return { data: room.subarray(0, size), stats };
  } finally {
    closeSync(file);
  }
}
