import { common } from '../../commands/common-flags.ts';
import { command } from '../../commands/declaration.ts';
import { exitWith } from '../../io/process/exit.ts';

export const MCP = command({
  name: 'mcp',
  summary: 'Serve the everyday commands as MCP tools, on stdio',
  example: '--cwd ~/shop',
  flags: { ...common('cwd', 'home', 'as'), noRedact: { type: 'switch', help: 'Let a caller pass noRedact' } },
  async run(options) {
    const { serveStdio } = await import('./stdio.ts');
    const { toolSetOf } = await import('./tool-set.ts');
    // The signal alone would leave an agent that is writing a handoff running.
    process.on('SIGTERM', () => {
      process.stdin.destroy();
      exitWith(0);
    });
    return serveStdio(toolSetOf(options));
  },
});
