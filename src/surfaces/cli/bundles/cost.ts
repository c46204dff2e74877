import { print } from '../../../commands/print.ts';
import { costLines } from '../../../features/cost/cost-text.ts';
import { cost } from '../../../features/cost/cost.ts';
import { runnerOf } from '../bundle.ts';

export const run = runnerOf({
  cost: async (options) => print(options, await cost(options), (result) => costLines(result, options)),
});
