import { join } from 'node:path';

/** Every bundle lies beside this one. */
export function mainScript(): string {
  return join(
    decodeURIComponent(new URL('.', import.meta.url).pathname).replace(/^\/(?=[a-z]:)/i, ''),
    'session-observer.mjs',
  );
}

/** A session-observer command that can be pasted into a shell as it is. */
export function commandLine(...args: (string | number)[]): string {
  return ['node', mainScript(), ...args].map((arg) => shellQuote(String(arg))).join(' ');
}

export function shellQuote(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word.replaceAll('"', '""')}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}
