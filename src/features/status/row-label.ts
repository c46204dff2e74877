import { madeUpName } from '../../sessions/made-up-name.ts';
import type { Row } from './roster.ts';

/** The title, after the name if someone gave the session one. */
export function rowLabelOf({ name, title, runtime, sessionId, cwd }: Row): string {
  if (!title) return name;
  return name === title || name === madeUpName(runtime, sessionId, cwd) ? title : `${name}: ${title}`;
}
