import { command } from '../../commands/declaration.ts';
import { LIST_FLAGS } from '../../features/status/commands.ts';

export const UI = command({
  name: 'ui',
  summary: 'Browse the sessions in the terminal',
  example: '--all',
  flags: { ...LIST_FLAGS },
  async run(options) {
    const { browse } = await import('./browser.ts');
    return browse(options);
  },
});
