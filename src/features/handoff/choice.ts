// Which handoff is meant.
import { EXIT, Failure } from '../../io/failure.ts';
import { damagedHandoff, isToken, readHandoff, type StoredHandoff } from '../../state/handoffs.ts';
import type { Request } from '../../target/request.ts';
import { commandLine } from '../../text/command.ts';
import { nearest } from '../../text/words.ts';
import { entryOf, isOfProject } from './list.ts';

/** `given` is a token, words from a handoff, or nothing. */
export function chosenHandoff(request: Request, all: StoredHandoff[], given: string): StoredHandoff {
  const words = given.split(/\s+/).filter(Boolean);
  const exact = readHandoff(request.folders, words.join('-'));
  if (exact) return exact;
  const isPending = (handoff: StoredHandoff) => entryOf(handoff, all).status === 'pending';
  const here = all.filter((handoff) => isOfProject(request, handoff));
  const holding = (textOf: (handoff: StoredHandoff) => string) =>
    here.filter((handoff) => words.every((word) => textOf(handoff).toLowerCase().includes(word)));
  // The closest kind of match that there is decides, and within it those that are pending.
  const kinds = given
    ? [holding(({ token, task }) => `${token} ${task}`), isToken(given) ? [] : holding(({ document }) => document)]
    : [here.filter(isPending)];
  const [only, ...others] =
    kinds.flatMap((matches) => [matches.filter(isPending), matches]).find(({ length }) => length > 0) ?? [];
  if (!only) throw notFound(request, all, given);
  if (others.length === 0) return only;
  const handoffs = [only, ...others].slice(0, 10).map((handoff) => entryOf(handoff, all));
  throw new Failure(
    'AMBIGUOUS_HANDOFF',
    `${others.length + 1} handoffs ${given ? `match "${given}"` : 'are pending for this project'}.`,
    {
      exit: EXIT.choiceNeeded,
      hint: `Choose one: ${handoffs.map(({ token, task }) => `${token} ("${task.slice(0, 60)}")`).join(', ')}.`,
      next: handoffs.map(({ token }) => commandLine('handoff', 'load', token)),
      fields: { handoffs },
    },
  );
}

function notFound({ folders, project }: Request, all: StoredHandoff[], given: string): Failure {
  const damaged = damagedHandoff(folders, given);
  if (damaged) {
    return new Failure('HANDOFF_UNREADABLE', `${damaged} is damaged, or was written by a later release.`, {
      hint: 'It was left as it is. Prepare the handoff again.',
    });
  }
  const tokens = all.map(({ token }) => token);
  const closest = isToken(given) ? nearest(given, tokens) : undefined;
  return new Failure(
    'NO_MATCH',
    given ? `No handoff matches "${given}".` : `No handoff is pending for ${project.path}.`,
    {
      exit: EXIT.notFound,
      hint: closest
        ? `The nearest is ${closest}.`
        : 'A handoff is pending for 7 days or until it is loaded, and is kept for 90.',
      next: [commandLine('handoff', 'list', '--all-projects')],
      fields: { noMatch: true },
    },
  );
}
