// Loads scripts/core.mjs as a plain script, since only that can be given bytecode.
import { readFileSync, statSync } from 'node:fs';
import { Script } from 'node:vm';
import { skillPath } from '../../text/command.ts';
import { BytecodeCache } from './bytecode-cache.ts';

/** With the bytecode of the command that `argv` names, if there is any. */
export function loadCore<Parts>(argv: string[]): { parts: Parts; keepBytecode(command: string): void } {
  const filename = skillPath('scripts', 'core.mjs');
  const cache = process.env.NODE_DISABLE_COMPILE_CACHE ? undefined : new BytecodeCache(statSync(filename).ctimeMs);
  // build.mjs writes the core as one function, from its URL to its parts.
  const bytes = readFileSync(filename);
  const source = bytes.toString('latin1');
  const cachedData = cache?.read(argv, bytes);
  const script = new Script(source.slice(source.indexOf('(function')), { filename, cachedData, lineOffset: 1 });
  return {
    parts: script.runInThisContext()(import.meta.url, cache?.marks),
    keepBytecode: (command) => cache?.refresh(command, script),
  };
}
