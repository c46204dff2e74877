// Compiling the core takes longer than most commands do, so V8's bytecode is kept for the next run.
// It is kept beside the scripts: in the state or temporary folder, a sandboxed agent could plant code in it.
import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import type { Script } from 'node:vm';
import { attempt } from '../../io/failure.ts';
import { namesIn, removeFile } from '../../io/files/files.ts';
import { skillPath } from '../../text/command.ts';

/** A file for each command, since only the functions that have run are in it. */
export class BytecodeCache {
  private readonly folder = skillPath('.cache');
  private readonly names = namesIn(this.folder);
  private readonly suffix: string;
  private intact: string | undefined;

  /** V8 checks its own version, but of the source only its length. `coreChangedAt` stands for the rest. */
  constructor(coreChangedAt: number) {
    this.suffix = `.${process.version}.${coreChangedAt}`;
  }

  /** The bytecode of the first word that has any. That need not be the command: a wrong guess only costs time. */
  read(argv: string[], spare: Buffer): Buffer | undefined {
    const command = argv.find((word) => this.names.includes(word + this.suffix));
    const file = command ? attempt(() => readInto(spare, join(this.folder, command + this.suffix))) : undefined;
    const data = file && checkedData(file);
    if (data) this.intact = command;
    return data;
  }

  /** Saves what `script` has compiled, unless the command's file was used. */
  refresh(command: string, script: Script): void {
    if (this.intact !== command || script.cachedDataRejected) attempt(() => this.save(command, script));
  }

  private save(command: string, script: Script): void {
    const { folder } = this;
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    for (const old of this.names) if (old.startsWith(`${command}.${process.version}.`)) removeFile(join(folder, old));
    writeFileSync(join(folder, '.gitignore'), '*\n');
    const path = join(folder, command + this.suffix);
    const staged = `${path}.${Math.random()}`;
    const data = script.createCachedData();
    writeFileSync(staged, Buffer.concat([data, data]), { flush: true, mode: 0o644 });
    renameSync(staged, path);
  }
}

/** Fresh memory would take a millisecond longer. */
function readInto(spare: Buffer, path: string): Buffer {
  const file = openSync(path, 'r');
  try {
    return fstatSync(file).size > spare.length ? readFileSync(file) : spare.subarray(0, readSync(file, spare));
  } finally {
    closeSync(file);
  }
}

/**
 * V8 does not check its bytecode, and crashes on a damaged byte. So the data is followed by a copy of itself, as its
 * checksum: comparing the two is much quicker than loading a hash function or running one of our own.
 */
function checkedData(file: Buffer): Buffer | undefined {
  const data = file.subarray(0, file.length >> 1);
  return data.length > 0 && data.equals(file.subarray(data.length)) ? data : undefined;
}
