import { runnerOf } from '../bundle.ts';
import { hookHandlers } from '../handlers/hook.ts';

export const run = runnerOf(hookHandlers);
