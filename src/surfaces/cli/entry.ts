// scripts/session-observer.mjs. It loads scripts/core.mjs as a plain script, since only that can be given bytecode.
import { readFileSync, statSync } from 'node:fs';
import { Script } from 'node:vm';
import { skillPath } from '../../text/command.ts';
import { BytecodeCache } from './bytecode-cache.ts';
import type { run } from './main.ts';

const argv = process.argv.slice(2);
const filename = skillPath('scripts', 'core.mjs');
const cache = process.env.NODE_DISABLE_COMPILE_CACHE ? undefined : new BytecodeCache(statSync(filename).ctimeMs);
const cachedData = cache?.read(argv);

// build.mjs writes the core as one function, from its URL to its parts.
const source = readFileSync(filename, 'latin1');
const script = new Script(source.slice(source.indexOf('(function')), { filename, cachedData, lineOffset: 1 });
const core: { cli(): { run: typeof run } } = script.runInThisContext()(import.meta.url);
const { exit, frequentCommand } = await core.cli().run(argv);

if (frequentCommand) cache?.refresh(frequentCommand, script);
// All output is written by now. Exiting at once skips a last garbage collection.
process.exit(exit);
