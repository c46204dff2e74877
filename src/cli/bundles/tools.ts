import { browse } from '../../tui/browser.ts';
import { runnerOf } from '../bundle.ts';
import { upkeepHandlers } from '../handlers/upkeep.ts';

export const run = runnerOf({ ...upkeepHandlers, ui: browse });
