// Some clients do not mark the end of every turn. There, a reply followed by quiet is the only sign of it.

/** With no process to go by, a session has ended after this much quiet. */
export const QUIET_DAY_MS = 86_400_000;
/** Longer than a model takes between a reply and the tool call that goes with it. */
const SETTLED_MS = 120_000;

/** Whether nothing more is going to follow. `repliedAt` counts too, since a copied file has a fresh time. */
export function hasSettled({ mtimeMs }: { mtimeMs: number }, repliedAt?: string, now = Date.now()): boolean {
  return now - mtimeMs > SETTLED_MS || now - Date.parse(repliedAt ?? '') > QUIET_DAY_MS;
}
