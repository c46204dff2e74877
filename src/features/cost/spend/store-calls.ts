// The sessions of a period, for `usage` and `recap`.
import type { PeriodOptions } from '../../../commands/period.ts';
import { groupedBy } from '../../../io/groups.ts';
import { lazy } from '../../../io/lazy.ts';
import { RUNTIMES } from '../../../runtimes/index.ts';
import type { Runtime, Session } from '../../../runtimes/runtime.ts';
import { idOf, listTranscripts, newestCopies, openSessions, stampOf } from '../../../sessions/catalogue.ts';
import { homeFlagsOf } from '../../../sessions/context.ts';
import { rootFinder } from '../../../sessions/families.ts';
import { folderTest } from '../../../sessions/same-repository.ts';
import { withDescriptions } from '../../../state/derived/headers.ts';
import { repositoryTest } from '../../../target/membership.ts';
import { namedRuntime, type RequestOptions, type Request } from '../../../target/request.ts';
import { commandLine } from '../../../text/command.ts';
import { findContinuations, nameContinuation } from './continuations.ts';
import type { Family } from './family-spend.ts';
import type { KeptSpend } from './kept-spend.ts';

export interface StoreOptions extends RequestOptions, PeriodOptions {
  runtime?: string;
}

/** The oldest first. With `cwd`, only that repository's. With `kept`, also the sessions whose transcripts are gone. */
export function familiesOf(request: Request, { runtime, cwd }: StoreOptions, from: number, kept?: KeptSpend): Family[] {
  const named = namedRuntime(runtime);
  const { opened, olderArrivedAt } = sessionsSince(request, named ? [named] : RUNTIMES, from, kept);
  const sessions = newestCopies(opened);
  const findRoot = rootFinder(sessions, findContinuations(opened));
  const isInProject = cwd === undefined ? () => true : projectTest(request, sessions, kept);
  return [...groupedBy(sessions, findRoot)]
    .filter(([root, members]) => members.some(({ mtimeMs }) => mtimeMs >= from) && isInProject(root))
    .map(([root, members]) => ({
      root,
      members: [root, ...members.filter((member) => member !== root)],
      olderArrivedAt,
    }));
}

function projectTest(request: Request, sessions: Session[], kept: KeptSpend | undefined): (root: Session) => boolean {
  const [isInFolder, isInRepository] = [folderTest(request), repositoryTest(request, { sessions })];
  return (root) => {
    if (isInFolder(root)) return true;
    if (!isInRepository(root)) return kept?.wasCountedHere(root) === true;
    kept?.linked.add(root);
    return true;
  };
}

/** Those written to since `from`, and the sessions that started or continued them. Opening all the rest would take most of the time. */
function sessionsSince(request: Request, runtimes: readonly Runtime[], from: number, kept?: KeptSpend) {
  let olderArrivedAt = 0;
  const transcripts = listTranscripts(request, runtimes, { subagents: true });
  const present = withDescriptions(request, (open) =>
    transcripts.flatMap((transcript) => {
      const stamp = stampOf(transcript);
      if (!stamp) return [];
      const { mtimeMs, ctimeMs = 0 } = stamp;
      if (mtimeMs >= from) return open(transcript, stamp) ?? [];
      if (ctimeMs >= from) olderArrivedAt = Math.max(olderArrivedAt, ctimeMs);
      return [];
    }),
  );
  const sessions = [...present, ...(kept?.findGone(runtimes, present, from) ?? [])];
  const known = new Set(sessions.map(idOf));
  const listed = lazy(() => groupedBy(transcripts, idOf));
  for (const session of sessions) {
    const { runtime, subagent, parentId = '' } = session;
    const id = subagent ? idOf({ runtime, sessionId: parentId }) : nameContinuation(session);
    if (known.has(id)) continue;
    known.add(id);
    const older = openSessions(request, listed().get(id) ?? []);
    sessions.push(...(older.length === 0 && subagent && kept ? kept.findById(runtime, parentId) : older));
  }
  return { opened: sessions, olderArrivedAt };
}

/** The same request, with nothing left out. */
export function fullCommand(
  name: string,
  { since, until, runtime, cwd, home }: StoreOptions,
  ...more: string[]
): string {
  const flags = Object.entries({ since, until, runtime, cwd }).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, value],
  );
  return commandLine(name, ...more, ...flags, '--full', ...homeFlagsOf(home));
}
