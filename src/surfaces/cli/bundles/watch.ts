import { watchControlHandlers } from '../../../features/watch/commands.ts';
import { watchHandlers } from '../../../features/watch/print.ts';
import { runnerOf } from '../bundle.ts';

export const run = runnerOf({ ...watchHandlers, ...watchControlHandlers });
