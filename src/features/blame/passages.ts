// What the sessions of a repository wrote into one file, under any name that it has had.
import { traceTest } from '../../io/bytes/scan.ts';
import { errorMessage, isExpected } from '../../io/failure.ts';
import { groupedBy } from '../../io/groups.ts';
import { pathKey } from '../../io/paths/spelling.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { idOf, isOneFile } from '../../sessions/catalogue.ts';
import { rootFinder } from '../../sessions/families.ts';
import { namingSession } from '../../sessions/problems.ts';
import { promptOf } from '../../sessions/requests.ts';
import type { Request } from '../../target/request.ts';
import { putOriginalsFirst } from '../../work/commits/copies.ts';
import { keeping } from '../../work/edits/changed-files.ts';
import { parseHunks } from '../../work/edits/hunks.ts';
import type { Step } from '../../work/timeline/step.ts';
import { readWork, stepsOf } from '../../work/work.ts';
import type { Passage } from './matching.ts';
import { findNamesBefore, traceName } from './moves.ts';
import { checkoutFinder, cutName } from './places.ts';
import { reasonFinder } from './reason.ts';

/** Each name that only a transcript tells of takes another round of reading. */
const MAX_ROUNDS = 8;

/** One call of one session. Its texts are not masked. */
export interface Writer {
  session: Session;
  /** The transcript that holds the call: the session's, or a subagent's. */
  source: Session;
  turn: number;
  ref: string;
  timestamp: string | undefined;
  prompt: string | undefined;
  reason: string | undefined;
}

export interface BlamedFile {
  /** The path that the user gave. */
  path: string;
  /** The top of its checkout. */
  root: string;
  /** Its names from there, each with the time until which it had it. */
  names: Map<string, number>;
}

interface Written {
  passages: Passage<Writer>[];
  /** The names that it had before a recorded move, with the time of the move. */
  formerNames: [string, number][];
}

export function findPassages(
  request: Request,
  sessions: Session[],
  file: BlamedFile,
): { passages: Passage<Writer>[]; warnings: string[] } {
  const findRoot = rootFinder(sessions);
  const warnings = new Set<string>();
  const orWarn = <T>(session: Session, read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      if (!isExpected(error)) throw error;
      warnings.add(`${idOf(session)} is left out: ${errorMessage(error)}`);
      return undefined;
    }
  };
  const names = new Map(file.names);
  const written = new Map<Session, Written | undefined>();
  let fresh = [...names.keys()];
  for (let round = 0; round < MAX_ROUNDS && fresh.length > 0; round++) {
    const mayName = nameTest(fresh);
    const naming = sessions.filter((session) => orWarn(session, () => mayName(session)));
    for (const root of new Set(naming.map(findRoot)))
      written.set(
        root,
        orWarn(root, () => readWritten(request, root, { ...file, names }, warnings)),
      );
    const found = [...written.values()].flatMap((each) => each?.formerNames ?? []).filter(([name]) => !names.has(name));
    for (const [name, until] of found) names.set(name, Math.max(until, names.get(name) ?? 0));
    fresh = found.map(([name]) => name);
  }
  const passages = [...written.values()].flatMap((each) => each?.passages ?? []);
  return { passages: dropForksCopies(passages), warnings: [...warnings] };
}

/** A fork repeats its parent's edits, with their times. */
function dropForksCopies(passages: Passage<Writer>[]): Passage<Writer>[] {
  const timed = passages.filter(({ author }) => author.timestamp !== undefined);
  const listSessions = (twins: Passage<Writer>[]) => [...new Set(twins.map(({ author }) => author.session))];
  const shared = [...groupedBy(timed, ({ time, lines }) => `${time} ${JSON.stringify(lines)}`).values()].filter(
    (twins) => listSessions(twins).length > 1,
  );
  const sessions = putOriginalsFirst(listSessions(shared.flat()), (session) => session);
  const copies = new Set(
    shared.flatMap((twins) => {
      const maker = sessions.find((session) => listSessions(twins).includes(session));
      return twins.filter(({ author }) => author.session !== maker);
    }),
  );
  return passages.filter((passage) => !copies.has(passage));
}

/** A quick look at the bytes. */
function nameTest(names: string[]): (session: Session) => boolean {
  const tests = [...new Set(names)].flatMap(traceName).map(traceTest);
  return (session) => !isOneFile(session) || tests.some((holds) => holds(session.path));
}

function readWritten(request: Request, session: Session, file: BlamedFile, warnings: Set<string>): Written {
  const names = [...file.names];
  const isAsGiven = (path: string) => pathKey(path) === pathKey(file.path);
  const mayBeTheFile = (path: string) => isAsGiven(path) || names.some(([name]) => cutName(path, name) !== undefined);
  const work = readWork(request, session, { keeps: keeping(mayBeTheFile), skipsVerdicts: true });
  for (const warning of namingSession(session, work.warnings)) warnings.add(warning);
  const steps = stepsOf(work);
  const commits = steps.flatMap(({ step }) =>
    step.git.filter(({ kind, hasWorked }) => kind === 'committed' && hasWorked),
  );
  const folders = [session.cwd, ...commits.map(({ folder }) => folder)].flatMap((folder) => folder ?? []);
  const findCheckout = checkoutFinder(file.root, [...new Set(folders)]);
  const findReason = reasonFinder(session);

  const written: Written = { passages: [], formerNames: [] };
  for (const { step, turn, ref } of steps) {
    if (step.files.length === 0 && !step.edits) continue;
    const time = Date.parse(step.at ?? '') || session.mtimeMs;
    const items = work.turns[turn - 1] ?? [];
    let author: Writer | undefined;
    for (const [name, until] of names) {
      for (const before of findNamesBefore(step, name, findCheckout)) written.formerNames.push([before, time]);
      const isTheFile = (path: string) =>
        (isAsGiven(path) && until === Infinity) || findCheckout(path, name) !== undefined;
      for (const { lines, mayBeCarried } of stretchesOf(step, isTheFile)) {
        author ??= {
          session,
          source: step.source ?? session,
          turn,
          ref,
          timestamp: step.at,
          prompt: items.map(promptOf).find(Boolean),
          reason: findReason(step, items),
        };
        // After the rename, the old name is this file only on a branch that was merged later.
        written.passages.push({ lines, mayBeCarried: mayBeCarried || time > until, author, time });
      }
    }
  }
  return written;
}

function stretchesOf(
  step: Step,
  isTheFile: (path: string) => boolean,
): Pick<Passage<never>, 'lines' | 'mayBeCarried'>[] {
  const edits = step.edits?.filter(({ path }) => isTheFile(path)) ?? [];
  const uses = step.files.filter(({ path, action }) => action === 'write' && isTheFile(path));
  // A formatter is not the author of the lines that it tidies.
  if (uses.length > 0 && uses.every(({ by }) => by)) return [];
  if (edits.length > 0) {
    return edits.flatMap(({ patch, removed }) =>
      parseHunks(patch?.hunks ?? '').map(({ lines }) => ({
        lines: lines.flatMap((line) =>
          line.startsWith('-') ? [] : { text: line.slice(1), isAdded: line.startsWith('+') },
        ),
        mayBeCarried: removed === undefined || uses.some(({ isObserved }) => isObserved),
      })),
    );
  }
  if (uses.every(({ isObserved }) => isObserved)) return [];
  return step.invocations.flatMap(({ input }) =>
    input === undefined
      ? []
      : { lines: input.split('\n').map((text) => ({ text, isAdded: true })), mayBeCarried: true },
  );
}
