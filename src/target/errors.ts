// The failures of choosing a session. Each says what there is to choose from.
import { attempt, EXIT, Failure } from '../io/failure.ts';
import { RUNTIMES } from '../runtimes/index.ts';
import type { Runtime, Session } from '../runtimes/runtime.ts';
import { idOf, listTranscripts, recentSessions } from '../sessions/catalogue.ts';
import { MessageCounter } from '../sessions/engagement.ts';
import type { Ranking } from '../sessions/ranking.ts';
import { readSession } from '../sessions/read.ts';
import { worktreesOf } from '../sessions/worktrees.ts';
import { commandLine } from '../text/command.ts';
import { sentencesOf } from '../text/warnings.ts';
import { candidatesOf } from './candidates.ts';
import type { Request } from './request.ts';

const RECENT_SESSIONS = 5;
const COMMANDS_TO_TRY = 3;

/** The command being run, so that the commands to try are the same one, narrowed. */
export type Verb = string;

export function noMatch(
  request: Request,
  runtime: Runtime | undefined,
  message: string,
  fields: object = {},
  hint?: string,
): Failure {
  const cwd = request.project.path;
  const sisters = worktreesOf(cwd);
  const globalRecent = candidatesOf(request, recentSessions(request, runtime ? [runtime] : RUNTIMES, RECENT_SESSIONS));
  const others = sisters.filter((path) => request.project.relationTo(path) !== 'same');
  const flags = [...(runtime ? ['--runtime', runtime.name] : []), ...request.homeFlags];
  return new Failure('NO_MATCH', [message, ...request.storeProblems.values()].join(' '), {
    exit: EXIT.notFound,
    hint: hint ?? 'Try another folder with --cwd, or name a session with --session.',
    next: others
      .slice(0, RECENT_SESSIONS)
      .map((path) => commandLine('locate', '--cwd', path, ...flags))
      .concat(commandLine('locate', '--cwd', cwd, ...flags, '--json', '--debug')),
    fields: { noMatch: true, runtime: runtime?.name, cwd, sisters, globalRecent, ...fields },
  });
}

/** 1.x's exit codes: an error where the runtime has sessions, and "not found" where it has none. */
export function unknownPin(request: Request, runtime: Runtime, id: string): Failure {
  const message = `There is no ${runtime.name} session with the id "${id}".`;
  if (listTranscripts(request, [runtime], {}).length === 0) return noMatch(request, runtime, message);
  return new Failure('SESSION_NOT_FOUND', message, {
    hint: 'Check it against the sessions that there are.',
    next: [commandLine('locate', '--runtime', runtime.name, '--cwd', request.project.path, ...request.homeFlags)],
  });
}

export function severalRuntimes(request: Request, verb: Verb, runtimes: Runtime[]): Failure {
  const names = runtimes.map(({ name }) => name);
  return new Failure('AMBIGUOUS_RUNTIME', `This project has sessions of several agents: ${names.join(', ')}.`, {
    exit: EXIT.choiceNeeded,
    hint: 'Choose one with --runtime.',
    next: names.map((name) =>
      commandLine(...verb.split(' '), '--runtime', name, '--cwd', request.project.path, ...request.homeFlags),
    ),
    fields: { ambiguousRuntime: true, runtimes: names },
  });
}

export function tie(request: Request, verb: Verb, sessions: Session[]): Failure {
  return choice(request, verb, 'TIE', `${sessions.length} sessions were active at the same time.`, sessions, {
    ties: true,
  });
}

export function severalHits(request: Request, verb: Verb, selector: string, sessions: Session[]): Failure {
  return choice(request, verb, 'AMBIGUOUS_SELECTOR', `"${selector}" matches several sessions.`, sessions, {
    ambiguousSelector: true,
  });
}

export function unengagedOnly(
  request: Request,
  verb: Verb,
  runtime: Runtime | undefined,
  { tier, rest }: Ranking,
): Failure {
  const fields = { unengagedOnly: true, runtime: runtime?.name, cwd: request.project.path, tier };
  const [newest] = rest;
  const doubts = sentencesOf(
    attempt(() => newest && readSession(newest, (history) => new MessageCounter(history)).warnings) ?? [],
  );
  const message = ['Found nothing that a person typed in the sessions of this project.', ...doubts].join(' ');
  return choice(request, verb, 'UNENGAGED_ONLY', message, rest, fields);
}

function choice(
  request: Request,
  verb: Verb,
  code: string,
  message: string,
  sessions: Session[],
  fields: object,
): Failure {
  const candidates = candidatesOf(request, sessions);
  return new Failure(code, message, {
    exit: EXIT.choiceNeeded,
    hint: 'Choose one with --session.',
    next: sessions
      .slice(0, COMMANDS_TO_TRY)
      .map((session) => commandLine(...verb.split(' '), '--session', idOf(session), ...request.homeFlags)),
    fields: { ...fields, candidates },
  });
}
