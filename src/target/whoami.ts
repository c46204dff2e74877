import { EXIT, Failure } from '../io/failure.ts';
import type { Session } from '../runtimes/runtime.ts';
import { projectSessions, sessionById, tierOf } from '../sessions/catalogue.ts';
import { callersOf, type Caller } from '../sessions/identity.ts';
import { candidatesOf } from './candidates.ts';
import { createRequest, type Request, type RequestOptions } from './request.ts';

const HINT = 'Set SESSION_OBSERVER_SELF=<runtime>:<id> to say which session is calling, or name the session.';

export interface Identity {
  schemaVersion: 1;
  runtime: string;
  session: string;
  transcript: string;
  source: 'explicit-self' | 'harness-environment' | 'same-cwd-transcript';
}

/** The caller's own session. It never guesses. */
export function whoami(options: RequestOptions = {}): Identity {
  const request = createRequest(options);
  const { signals, isExplicit } = callersOf(request);
  const [signal] = signals;
  if (!signal) throw unknown(request, signals, 'The environment does not say which agent is calling.');
  if (signals.length > 1) throw ambiguous(request, signals, 'The environment names more than one caller.');

  if (signal.sessionId !== undefined) {
    const session = sessionById(request, signal.runtime, signal.sessionId);
    if (session && tierOf(request, session))
      return identityOf(session, isExplicit ? 'explicit-self' : 'harness-environment');
    throw unknown(
      request,
      signals,
      `${signal.runtime.name}:${signal.sessionId} has no transcript for ${request.project.path}.`,
    );
  }
  const [only, ...others] = sessionsHere(request, signals);
  if (!only) throw unknown(request, signals, `${signal.runtime.name} has no transcript for ${request.project.path}.`);
  if (others.length > 0)
    throw ambiguous(request, signals, `${signal.runtime.name} has several transcripts for this project.`);
  return identityOf(only, 'same-cwd-transcript');
}

function identityOf({ runtime, sessionId, path }: Session, source: Identity['source']): Identity {
  return { schemaVersion: 1, runtime: runtime.name, session: sessionId, transcript: path, source };
}

function sessionsHere(request: Request, signals: Caller[]): Session[] {
  const matches = projectSessions(request, [...new Set(signals.map(({ runtime }) => runtime))]);
  return matches.flatMap(({ session, tier }) => (tier === 'B' ? [] : session));
}

function unknown(request: Request, signals: Caller[], message: string): Failure {
  const fields = { noIdentity: true, ...evidenceOf(request, signals) };
  return new Failure('NO_IDENTITY', message, { exit: EXIT.notFound, hint: HINT, fields });
}

function ambiguous(request: Request, signals: Caller[], message: string): Failure {
  const named = signals.map(({ runtime, sessionId }) => ({ runtime: runtime.name, sessionId }));
  const fields = { ambiguousIdentity: true, signals: named, ...evidenceOf(request, signals) };
  return new Failure('AMBIGUOUS_IDENTITY', message, { exit: EXIT.choiceNeeded, hint: HINT, fields });
}

function evidenceOf(request: Request, signals: Caller[]) {
  const names = [...new Set(signals.map(({ runtime }) => runtime.name))];
  const candidates = candidatesOf(request, sessionsHere(request, signals));
  return { runtime: names.length === 1 ? names[0] : undefined, cwd: request.project.path, candidates };
}
