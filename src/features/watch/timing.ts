import { DEFAULT_DEBOUNCE_SEC } from '../review/reading.ts';

export const DEFAULTS = { pollSec: 2, debounceSec: DEFAULT_DEBOUNCE_SEC, maxPendingSec: 30, heartbeatSec: 120 };

/** Keeps `--poll-sec 0` from spinning. */
export const MIN_POLL_MS = 10;

/** Output that is not taken in this time has no reader, and must not keep the lock on a position. */
export const STALL_MS = 700;
