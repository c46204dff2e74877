import { run } from './run.ts';

// All output is written by now. Exiting at once skips a last garbage collection.
process.exit(await run(process.argv.slice(2)));
