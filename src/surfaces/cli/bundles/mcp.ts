import { serveStdio } from '../../mcp/stdio.ts';
import { toolSetOf } from '../../mcp/tool-set.ts';
import { runnerOf } from '../bundle.ts';

export const run = runnerOf({
  mcp(options) {
    // Through `exit`, so that an agent that is writing a handoff is ended too.
    process.on('SIGTERM', () => process.exit(0));
    return serveStdio(toolSetOf(options));
  },
});
