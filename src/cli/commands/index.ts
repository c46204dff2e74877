import type { Command } from '../command.ts';
import { catchUpCommand, reviewCommand } from './digest.ts';
import { locateCommand, whoamiCommand } from './find.ts';
import { stateCommands } from './state.ts';

export const COMMANDS: Command[] = [reviewCommand, catchUpCommand, locateCommand, whoamiCommand, ...stateCommands];
