// Runs each *.live.mjs, or those named, against the real clients in a sandbox of its own.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { installedClients } from '../support/packages.mjs';

const scenarios = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.live.mjs'));
const chosen = scenarios.filter(
  (name) => process.argv.length < 3 || process.argv.slice(2).some((part) => name.includes(part)),
);

function obstacle() {
  if (process.platform !== 'linux') return 'they need Linux namespaces';
  if (process.versions.node.localeCompare('22.19', 'en', { numeric: true }) < 0)
    return 'some clients need Node 22.19 or later';
  const missing = ['unshare', 'ip', 'tmux', 'git'].find(
    (tool) => spawnSync('sh', ['-c', `PATH=$PATH:/usr/sbin command -v ${tool}`]).status !== 0,
  );
  if (missing) return `${missing} is not installed`;
  const probe = spawnSync(
    'unshare',
    ['--user', '--map-root-user', '--net', '--mount', '--pid', '--fork', '--mount-proc', 'true'],
    { encoding: 'utf8' },
  );
  return probe.status === 0 ? undefined : `namespaces are not available (${probe.stderr.trim()})`;
}

const reason = obstacle();
if (reason) {
  console.log(`The live tests were skipped: ${reason}.\n0 passed, 0 failed, ${chosen.length} skipped`);
  process.exit(0);
}

const clients = installedClients();
const failed = chosen.filter((name) => {
  const args = [join(import.meta.dirname, 'sandbox.sh'), clients, process.execPath, name];
  return spawnSync('bash', args, { stdio: ['ignore', 'inherit', 'inherit'], timeout: 600_000 }).status !== 0;
});
console.log(`${chosen.length - failed.length} passed, ${failed.length} failed`);
process.exitCode = failed.length > 0 ? 1 : 0;
