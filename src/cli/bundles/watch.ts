import { runnerOf } from '../bundle.ts';
import { watchControlHandlers } from '../handlers/watch-control.ts';
import { watchHandlers } from '../handlers/watch.ts';

export const run = runnerOf({ ...watchHandlers, ...watchControlHandlers });
