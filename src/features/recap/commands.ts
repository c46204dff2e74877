import { command } from '../../commands/declaration.ts';
import { print } from '../../commands/print.ts';
import { withProgress } from '../../commands/progress.ts';
import { STORE_FLAGS } from '../cost/commands.ts';

export const RECAP = command({
  name: 'recap',
  summary: 'Say what your agents did in a period, by project. Default: the last day',
  example: '--since yesterday --until yesterday',
  flags: STORE_FLAGS,
  isFrequent: true,
  async run(options) {
    const { recap } = await import('./recap.ts');
    const { recapLines } = await import('./text.ts');
    print(
      options,
      withProgress((progress) => recap(options, progress)),
      (result) => recapLines(result, options),
    );
  },
});
