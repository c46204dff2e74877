import { runnerOf } from '../bundle.ts';
import { activityHandlers } from '../handlers/activity.ts';

export const run = runnerOf(activityHandlers);
