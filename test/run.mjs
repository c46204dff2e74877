// Runs every *.test.mjs. Node 20 takes no globs, and a bare `node --test` would also run the helpers.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const files = readdirSync(import.meta.dirname, { recursive: true })
  .filter((name) => name.endsWith('.test.mjs'))
  .map((name) => join(import.meta.dirname, name));
const args = ['--test', '--test-concurrency=3', ...process.argv.slice(2), ...files];
process.exit(spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1);
