// Built from src/ by build.mjs. Do not edit.
import core from './core.mjs';

export const { review, catchUp, list, show, turns, audit, diff, output, usage, recap, blame, search, cost, prepareHandoff, loadHandoff, listHandoffs, events } = core(import.meta.url).library();
