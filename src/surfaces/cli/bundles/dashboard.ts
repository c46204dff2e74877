import { dashboardHandlers } from '../../dashboard/run.ts';
import { runnerOf } from '../bundle.ts';

export const run = runnerOf(dashboardHandlers);
