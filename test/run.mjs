// Runs every *.test.mjs. Node 20 takes no globs, and a bare `node --test` would also run the helpers.
// A folder of test/ can be named. With --long, it runs only the fault drills, at full length.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PORTABLE } from './windows/portable.mjs';

const flags = process.argv.slice(2).filter((word) => word.startsWith('-') && word !== '--long');
const named = process.argv.slice(2).find((word) => !word.startsWith('-'));
const isLong = process.argv.includes('--long');
const folder = join(import.meta.dirname, named ?? (isLong ? 'faults' : ''));
const all = readdirSync(folder, { recursive: true })
  .filter((name) => name.endsWith('.test.mjs'))
  .map((name) => join(folder, name));
const files = process.platform === 'win32' ? PORTABLE.map((name) => join(import.meta.dirname, name)) : all;
for (const file of all) if (!files.includes(file)) console.log(`Skipped, as it is written for a POSIX system: ${file}`);
const options = { stdio: 'inherit', env: { ...process.env, LONG_DRILLS: isLong ? '1' : '' } };
process.exitCode =
  spawnSync(process.execPath, ['--test', '--test-concurrency=3', ...flags, ...files], options).status ?? 1;
