/** With the end of the id, because time-ordered ids start alike. */
export function madeUpName(runtime: string, sessionId: string, cwd: string | null): string {
  return [cwd?.split(/[\\/]/).findLast(Boolean), runtime.split('-')[0], sessionId.slice(-4)].filter(Boolean).join('-');
}
