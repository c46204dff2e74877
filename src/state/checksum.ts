// A checkpoint only saves time, so one that is not exactly what this build wrote is ignored.
import { quickHash } from '../io/hash.ts';
import { asObject, stringify } from '../io/json.ts';

/** Set by build.mjs. */
declare const BUILD_ID: string;

const VALUE_KEY = ',"value":';

export function withChecksum(purpose: string, value: unknown): unknown {
  return { check: checkOf(purpose, stringify(value)), value };
}

export function ifIntact<T>(purpose: string, stored: unknown): T | undefined {
  const { check, value } = asObject(stored);
  return value !== undefined && check === checkOf(purpose, stringify(value)) ? (value as T) : undefined;
}

/** The same as JSON text. A large value is then written out once, and not again to be checked. */
export function textWithChecksum(purpose: string, value: unknown): string {
  const json = JSON.stringify(value);
  return `${headOf(purpose, json)}${json}}`;
}

export function textIfIntact<T>(purpose: string, text: string): T | undefined {
  const at = text.indexOf(VALUE_KEY) + VALUE_KEY.length;
  const json = text.slice(at, -1);
  return text.slice(0, at) === headOf(purpose, json) ? JSON.parse(json) : undefined;
}

function headOf(purpose: string, json: string): string {
  return `{"check":"${checkOf(purpose, json)}"${VALUE_KEY}`;
}

function checkOf(purpose: string, json: string): string {
  return quickHash(BUILD_ID + purpose) + quickHash(json);
}
