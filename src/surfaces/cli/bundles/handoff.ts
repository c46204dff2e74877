import { handoffHandlers } from '../../../features/handoff/commands.ts';
import { runnerOf } from '../bundle.ts';

export const run = runnerOf(handoffHandlers);
