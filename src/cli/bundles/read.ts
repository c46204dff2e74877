import { runnerOf } from '../bundle.ts';
import { digestHandlers } from '../handlers/digest.ts';
import { findHandlers } from '../handlers/find.ts';
import { probe } from '../handlers/probe.ts';
import { stateHandlers } from '../handlers/state.ts';

export const run = runnerOf({ ...digestHandlers, ...findHandlers, ...stateHandlers, probe });
