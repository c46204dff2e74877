import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path in the skill's folder. Every script lies in its scripts/. */
export function skillPath(...parts: string[]): string {
  return resolve(fileURLToPath(import.meta.url), '../..', ...parts);
}

export function manualPage(name: string): string {
  return skillPath('references', `${name}.md`);
}

/** A session-observer command that can be pasted into a shell as it is. */
export function commandLine(...args: (string | number)[]): string {
  return ['node', skillPath('scripts', 'session-observer.mjs'), ...args]
    .map((arg) => shellQuote(String(arg)))
    .join(' ');
}

export function shellQuote(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word.replaceAll('"', '""')}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}
