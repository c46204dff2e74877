import { join, resolve } from 'node:path';

export type Environment = Record<string, string | undefined>;

/** The distinct values of these variables. A blank one counts as unset. */
export function valuesOf(env: Environment, ...names: string[]): string[] {
  return [...new Set(names.map((name) => env[name]?.trim() ?? ''))].filter(Boolean);
}

export function isSet(env: Environment, name: string): boolean {
  return valuesOf(env, name).length > 0;
}

/** A folder as a client's settings give it: from `~`, or from the folder that the client runs in. */
export function resolveConfigured(folder: string, home: string, cwd: string): string {
  return /^~(?:[\\/]|$)/.test(folder) ? join(home, folder.slice(1)) : resolve(cwd, folder);
}
