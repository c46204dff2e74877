// A checkpoint only saves time, so one that is not exactly what this build wrote is ignored.
import { quickHash } from '../io/hash.ts';
import { asObject, stringify } from '../io/json.ts';

/** Set by build.mjs. */
declare const BUILD_ID: string;

export function seal(purpose: string, value: unknown): unknown {
  return { check: checkOf(purpose, value), value };
}

export function unseal<T>(purpose: string, sealed: unknown): T | undefined {
  const { check, value } = asObject(sealed);
  return value !== undefined && check === checkOf(purpose, value) ? (value as T) : undefined;
}

function checkOf(purpose: string, value: unknown): string {
  return quickHash(BUILD_ID + purpose + stringify(value));
}
