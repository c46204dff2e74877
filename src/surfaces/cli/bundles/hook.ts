import { hookHandlers } from '../../../features/hooks/commands.ts';
import { runnerOf } from '../bundle.ts';

export const run = runnerOf(hookHandlers);
