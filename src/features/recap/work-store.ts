// Gives each session's work in a period: from the cache while all that it rests on is unchanged, or read by several threads.
import { dirname } from 'node:path';
import { quickHash } from '../../io/bytes/hash.ts';
import { versionOfFiles } from '../../io/files/files.ts';
import { isUnder } from '../../io/paths/paths.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { idOf, revisionOf } from '../../sessions/catalogue.ts';
import { withPool } from '../../sessions/pool.ts';
import { repositoryOf } from '../../sessions/repository.ts';
import { SharedParts } from '../../state/derived/shared.ts';
import type { Request } from '../../target/request.ts';
import { projectOfSession } from '../../work/record.ts';
import { isRivalryCurrent } from '../../work/timeline/rivals.ts';
import type { Family } from '../cost/spend/family-spend.ts';
import { findOwnPeriod, RECAP_JOB, type Gap, type RecapTerms, type SessionWork } from './work-job.ts';

/** Reading a session's work takes at least this many times as long as reading its talk. */
const WORK_COST = 8;

interface Saved extends SessionWork {
  surroundings: string;
}

/** `use` should ask for the families in their order. */
export function withWorkStore<T>(
  request: Request,
  families: Family[],
  terms: RecapTerms,
  use: (read: (family: Family) => SessionWork) => T,
): T {
  const cache = terms.noRedact ? undefined : new SharedParts<Saved>(request.folders, 'recap');
  const current = new Map<Family, Saved>();
  for (const family of families) {
    const saved = cache?.get(family.root, family.root);
    if (saved && isCurrent(request, family, saved, terms)) current.set(family, saved);
  }
  const unread = families.filter((family) => !current.has(family));
  const items = unread.map(({ root }) => root);
  const bytes = WORK_COST * unread.flatMap(({ members }) => members).reduce((sum, { size }) => sum + size, 0);
  const result = withPool(RECAP_JOB, terms, { items, bytes, env: request.env }, (readAhead) =>
    use((family) => {
      const { root } = family;
      const saved = current.get(family);
      if (saved) return saved;
      const work = readAhead(root);
      if (work.basis) cache?.set(root, root, { ...work, surroundings: hashSurroundings(family, work) }, root.size);
      return work;
    }),
  );
  cache?.save();
  return result;
}

function isCurrent(request: Request, family: Family, saved: Saved, terms: RecapTerms): boolean {
  const { root, members } = family;
  const { basis } = saved;
  const { from, to } = findOwnPeriod(root, terms);
  const isUnchanged = ([id, revision]: [string, string]) =>
    members.some((member) => idOf(member) === id && revisionOf(member) === revision);
  return (
    basis !== undefined &&
    liesIn(basis.from, from) &&
    liesIn(basis.to, to) &&
    Object.entries(basis.subagents).every(isUnchanged) &&
    basis.outputsVersion === versionOfFiles(...basis.outputs) &&
    saved.surroundings === hashSurroundings(family, saved) &&
    isRivalryCurrent(request, root, basis.rivalry)
  );
}

/** If so, a period that ends there takes in the same items. */
function liesIn({ before, after }: Gap, bound: number): boolean {
  return (before === undefined || before < bound) && (after === undefined || bound <= after);
}

/** Of its subagents, and of the repositories that its folder and the files outside it belong to. */
function hashSurroundings({ root, members, olderArrivedAt }: Family, { found }: SessionWork): string {
  const project = projectOfSession(root);
  const outside = found?.work.files.filter(({ path }) => project !== null && !isUnder(path, project)) ?? [];
  const folders = project === null ? [] : [project, ...outside.map(({ path }) => dirname(path))];
  const describe = (member: Session) => `${member.path} ${revisionOf(member)}`;
  return quickHash([...members.map(describe), olderArrivedAt, project, ...folders.map(repositoryOf)].join('\n'));
}
