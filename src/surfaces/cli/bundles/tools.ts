import { setupHandlers } from '../../../features/setup/commands.ts';
import { browse } from '../../tui/browser.ts';
import { runnerOf } from '../bundle.ts';
import { directoryHandlers } from '../handlers/directory.ts';

export const run = runnerOf({ ...directoryHandlers, ...setupHandlers, ui: browse });
