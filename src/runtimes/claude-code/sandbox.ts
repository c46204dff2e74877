import { join } from 'node:path';
import { valuesOf, type Environment } from '../environment.ts';

/** What versions of Claude Code's sandbox have set TMPDIR to. Hooks run outside it, and are not told which. */
export function sandboxTemporaries(env: Environment): string[] {
  const uid = process.getuid?.();
  if (uid === undefined) return [];
  const named = valuesOf(env, 'CLAUDE_CODE_TMPDIR', 'CLAUDE_TMPDIR');
  const parents = [...named, ...valuesOf(env, 'TMPDIR'), '/tmp'];
  return [...named, ...parents.flatMap((parent) => [join(parent, `claude-${uid}`), join(parent, 'claude')])];
}
