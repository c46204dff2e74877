import { folderName } from '../../text/layout.ts';
import type { Change } from './events.ts';

export function changeLine({ at, kind, id, name, cwd, waitingFor, detail }: Change): string {
  return `${at.slice(11, 19)}Z ${kind} ${name} (${id}, ${folderName(cwd)})${waitingFor ? ` ${waitingFor}` : ''}${detail ? `: ${detail}` : ''}`;
}
