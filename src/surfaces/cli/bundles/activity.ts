import { activityHandlers } from '../../../features/status/commands.ts';
import { runnerOf } from '../bundle.ts';

export const run = runnerOf(activityHandlers);
