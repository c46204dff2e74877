import { digestHandlers } from '../../../features/review/print.ts';
import { probe } from '../../../features/review/probe.ts';
import { stateHandlers } from '../../../features/review/state-text.ts';
import { findHandlers } from '../../../target/commands.ts';
import { runnerOf } from '../bundle.ts';

export const run = runnerOf({ ...digestHandlers, ...findHandlers, ...stateHandlers, probe });
