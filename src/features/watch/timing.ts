import { DEFAULT_DEBOUNCE_SEC } from '../review/reading.ts';

export const DEFAULTS = { pollSec: 2, debounceSec: DEFAULT_DEBOUNCE_SEC, maxPendingSec: 30, heartbeatSec: 120 };

/** Keeps `--poll-sec 0` from spinning. */
export const MIN_POLL_MS = 10;
