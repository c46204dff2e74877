// Loads a bundle. Compiling one takes longer than most commands do, so V8's bytecode is kept for the next run.
// It is kept beside the scripts: in the state or temporary folder, a sandboxed agent could plant code in it.
import { accessSync, constants, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import type { Options } from '../../commands/common-flags.ts';
import { attempt } from '../../io/failure.ts';
import { namesIn, removeFile } from '../../io/files.ts';
import { skillPath } from '../../text/command.ts';
import type { Run } from './bundle.ts';
import type { Command } from './commands.ts';

/** Those that agents call on every turn. */
const CACHED_BUNDLES: Command['bundle'][] = ['read', 'activity', 'hook', 'statusline', 'cost'];

export async function runInBundle({ name, bundle }: Command, options: Options): Promise<number> {
  const filename = skillPath('scripts', `${bundle}.mjs`);
  const isCached = CACHED_BUNDLES.includes(bundle) && !process.env.NODE_DISABLE_COMPILE_CACHE;
  // By command, since only the functions that have run are in it. V8 checks its own version, but not the source.
  const stem = `${name}.${process.version}.`;
  const cacheName = stem + statSync(filename).ctimeMs;
  const cachedData = isCached ? attempt(() => readFileSync(skillPath('.cache', cacheName))) : undefined;

  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
  const run: Run = script.runInThisContext()(import.meta.url);
  const exit = await run(name, options);
  if (isCached && (!cachedData || script.cachedDataRejected) && exit === 0)
    attempt(() => save(script, stem, cacheName));
  return exit;
}

function save(script: Script, stem: string, name: string): void {
  const folder = skillPath('.cache');
  mkdirSync(folder, { recursive: true });
  accessSync(folder, constants.W_OK);
  for (const old of namesIn(folder)) if (old.startsWith(stem)) removeFile(join(folder, old));
  writeFileSync(join(folder, '.gitignore'), '*\n');
  const staged = join(folder, `${name}.${Math.random()}`);
  writeFileSync(staged, script.createCachedData(), { flush: true, mode: 0o644 });
  renameSync(staged, join(folder, name));
}
