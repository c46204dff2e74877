// npm run bench [-- PREFIX...]: measures the workloads whose names start with a prefix, or all.
// RUNS sets how many timed runs each gets.
import { fillStore } from '../support/corpus.mjs';
import { Home } from '../support/home.mjs';
import { adviceWorkloads } from './advice.mjs';
import { commandWorkloads } from './commands.mjs';
import { watchWorkloads } from './watch.mjs';

const home = new Home();
fillStore(home.path, 5000);
const prefixes = process.argv.slice(2);
for (const [name, measure] of Object.entries({
  ...commandWorkloads(home),
  ...watchWorkloads(home),
  ...adviceWorkloads,
})) {
  if (prefixes.length > 0 && !prefixes.some((prefix) => name.startsWith(prefix))) continue;
  console.log(`${name.padEnd(28)} ${await measure()}`);
}
