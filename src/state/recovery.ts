// The failures for stored state that must not be discarded without the user's word.
import { EXIT, Failure } from '../io/failure.ts';
import { commandLine } from '../text/command.ts';
import { SEPARATE_RUNTIME, type LegacyState } from './legacy.ts';

const CODE = 'CURSOR_STATE_RECOVERY_REQUIRED';

export function damagedLegacyStore({ path, reason }: NonNullable<LegacyState['damagedSeparate']>): Failure {
  const args = ['state', 'reset', '--runtime', SEPARATE_RUNTIME];
  return new Failure(CODE, `${path} is damaged or of an unknown version, so the Cursor positions in it are unknown.`, {
    hint: 'Restore the file, or reset: that forgets every Cursor position, and each session is then delivered from its start.',
    next: [commandLine(...args)],
    fields: { reason, recovery: recoveryOf(args, 'cursor-store') },
  });
}

export function damagedPosition(id: string, copy: string): Failure {
  const args = ['state', 'reset', '--session', id];
  return new Failure(CODE, `The stored position in ${id} is damaged or of an unknown version. It is kept at ${copy}.`, {
    hint: 'Reset this session; it is then delivered from its start. Other sessions keep their positions.',
    next: [commandLine(...args)],
    fields: { reason: 'corrupt', recovery: recoveryOf(args, 'cursor-session') },
  });
}

export function blocked(code: string, cause: string, runtime: string, sessionId: string, cwd: string): Failure {
  const id = `${runtime}:${sessionId}`;
  return new Failure(code, `The read position in ${id} cannot be trusted: ${cause}.`, {
    exit: EXIT.untrusted,
    hint: 'Nothing was marked as read. Review the session as it is now, or reset it to catch up from its start.',
    next: [commandLine('review', '--session', id), commandLine('state', 'reset', '--session', id)],
    fields: { continuityBlocked: true, runtime, sessionId, cwd },
  });
}

function recoveryOf(args: string[], scope: 'cursor-store' | 'cursor-session') {
  const command = ['session-observer', ...args].join(' ');
  return { command, scope, destructive: true, preservesSiblingSessions: scope === 'cursor-session' };
}
