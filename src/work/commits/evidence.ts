// What one session's record holds that can tie it to some commits. Any thread can read it.
import { errorMessage, isExpected } from '../../io/failure.ts';
import { groupedBy } from '../../io/groups.ts';
import type { Environment } from '../../runtimes/environment.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { idOf } from '../../sessions/catalogue.ts';
import { createContext } from '../../sessions/context.ts';
import type { Home } from '../../sessions/homes.ts';
import type { PoolJob } from '../../sessions/pool.ts';
import { namingSession } from '../../sessions/problems.ts';
import { folderName } from '../../text/layout.ts';
import { keeping } from '../edits/changed-files.ts';
import { parseHunks } from '../edits/hunks.ts';
import { usesGit } from '../git/facts.ts';
import { readStartTime } from '../timeline/read.ts';
import type { Step } from '../timeline/step.ts';
import { readWork, stepsOf, type Work } from '../work.ts';
import { keyDeletion, keyLine, type Sign } from './line-keys.ts';

/** For a command whose end is not on record. A commit's hooks can take minutes. */
const UNENDED_MS = 600_000;

/** One call of a session. */
export interface Deed {
  callId: string;
  /** Its place among the session's steps. */
  place: number;
  /** In epoch ms. Nothing where the agent records no times. */
  time: number | undefined;
}

export interface CommitTry extends Deed {
  hash: string | undefined;
  /** Not masked. */
  subject: string | undefined;
  endedAt: number | undefined;
}

export interface LineWrite extends Deed {
  keys: number[];
  /** The file within the repository, and the top of the worktree in which it was written, if that shows. */
  path: string;
  root: string | undefined;
  /** The lines may be another's: it replaced a file whose text is not recorded, or only saw them change. */
  mayBeCarried: boolean;
}

export interface Evidence {
  tries: CommitTry[];
  writes: LineWrite[];
  /** The commits' files that it changed in any way. */
  touched: string[];
  warnings: string[];
}

export interface EvidenceTerms {
  /** The commits' files, and the keys of their lines. */
  paths: string[];
  keys: Float64Array;
  /** A session that began after this is not read. */
  until: number;
  cwd: string;
  home: string[];
  addedHomes: Home[];
  env: Environment;
}

interface Lines {
  /** As the session names the file. */
  file: string;
  lines: string[];
  mayBeCarried: boolean;
}

const NOTHING: Evidence = { tries: [], writes: [], touched: [], warnings: [] };

export const EVIDENCE_JOB: PoolJob<EvidenceTerms, Session, Evidence> = {
  name: 'commits',
  start({ paths, keys, until, cwd, home, addedHomes, env }) {
    const context = {
      ...createContext({ cwd, home, env }, addedHomes),
      tags: () => new Map(),
      registered: () => new Map(),
    };
    const files = new CommittedFiles(paths, keys);
    const needs = () => ({ keeps: keeping((path) => files.match(path).length > 0), skipsVerdicts: true });
    return (session) => {
      try {
        if (session.mtimeMs > until && readStartTime(session) > until) return NOTHING;
        const work = readWork(context, session, needs());
        return { ...collectEvidence(work, files), warnings: namingSession(session, work.warnings) };
      } catch (error) {
        if (!isExpected(error)) throw error;
        return { ...NOTHING, warnings: [`${idOf(session)} is left out: ${errorMessage(error)}`] };
      }
    };
  },
};

class CommittedFiles {
  readonly keys: Set<number>;
  private readonly byName: Map<string, string[]>;

  constructor(paths: string[], keys: Float64Array) {
    this.keys = new Set(keys);
    this.byName = groupedBy(paths, folderName);
  }

  /** The session may have worked in any clone, so a file is known by the end of its path. */
  match(file: string): string[] {
    const spelt = `/${file.replaceAll('\\', '/')}`;
    return this.byName.get(folderName(file))?.filter((path) => spelt.endsWith(`/${path}`)) ?? [];
  }

  findNamedIn({ command = '', files: uses }: Step): string[] {
    const words = [...(command.match(/[\w@.-]+/g) ?? []), ...uses.map(({ path }) => folderName(path))];
    return [...new Set(words)].flatMap((word) => this.byName.get(word) ?? []);
  }
}

function collectEvidence(work: Work, files: CommittedFiles): Omit<Evidence, 'warnings'> {
  const tries: CommitTry[] = [];
  const writes: LineWrite[] = [];
  const touched = new Set<string>();
  for (const [place, { step }] of stepsOf(work).entries()) {
    const time = Date.parse(step.at ?? '') || undefined;
    const deed = { callId: step.callId, place, time };
    const endedAt = Date.parse(step.endedAt ?? '') || (time && time + UNENDED_MS);
    for (const fact of step.git)
      if (fact.kind === 'committed' && fact.hasWorked !== false)
        tries.push({ ...deed, hash: fact.hash, subject: fact.subject, endedAt });
    for (const write of listWrites(step, files)) writes.push({ ...deed, ...write });
    for (const { path, action, movedTo = path } of step.files)
      if (action !== 'read') for (const each of [path, movedTo].flatMap((file) => files.match(file))) touched.add(each);
  }
  return { tries, writes, touched: [...touched] };
}

function listWrites(step: Step, files: CommittedFiles): Omit<LineWrite, keyof Deed>[] {
  const findRoot = (file: string, path: string) => (file === path ? undefined : file.slice(0, -path.length - 1));
  const written = [...listEditedLines(step), ...listScriptedLines(step, files)].flatMap(
    ({ file, lines, mayBeCarried }) =>
      files.match(file).map((path) => {
        const keys = lines.flatMap((line) => keyLine(path, line.charAt(0) as Sign, line.slice(1)) ?? []);
        return { path, root: findRoot(file, path), keys, mayBeCarried };
      }),
  );
  const deleted = step.files
    .filter(({ action }) => action === 'delete')
    .flatMap(({ path: file, isObserved = false }) =>
      files
        .match(file)
        .map((path) => ({ path, root: findRoot(file, path), keys: [keyDeletion(path)], mayBeCarried: isObserved })),
    );
  return [...written, ...deleted]
    .map((write) => ({ ...write, keys: write.keys.filter((key) => files.keys.has(key)) }))
    .filter(({ keys }) => keys.length > 0);
}

function listEditedLines({ edits = [], files }: Step): Lines[] {
  return edits.flatMap(({ path, patch, removed }) => {
    const uses = files.filter((use) => use.path === path);
    // A formatter is not the author of the lines that it tidies, nor git of those that it brings.
    if (!patch || (uses.length > 0 && uses.every(({ by }) => by))) return [];
    return {
      file: uses.find(({ movedTo }) => movedTo)?.movedTo ?? path,
      lines: parseHunks(patch.hunks).flatMap(({ lines }) => lines.filter((line) => /^[+-]/.test(line))),
      mayBeCarried: removed === undefined || uses.some(({ isObserved }) => isObserved),
    };
  });
}

/** The text that a command is given, as in `cat > FILE <<EOF` or a script that rewrites a file which it names. */
function listScriptedLines(step: Step, files: CommittedFiles): Lines[] {
  const { invocations, edits, status } = step;
  if (edits?.length || (status === 'error' && invocations.length === 1)) return [];
  const lines = invocations.flatMap((each) => (usesGit(each) ? [] : (each.input?.split('\n') ?? [])));
  if (lines.length === 0) return [];
  const added = lines.map((line) => `+${line}`);
  return files.findNamedIn(step).map((file) => ({ file, lines: added, mayBeCarried: true }));
}
