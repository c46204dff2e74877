// The search of one transcript, which any thread can do.
import { traceTest } from '../../io/bytes/scan.ts';
import { Project } from '../../io/paths/project.ts';
import { idOf, isOneFile, openSession, type Listed } from '../../sessions/catalogue.ts';
import { mentionsIn, type Mention } from '../../sessions/mentions.ts';
import type { PoolJob } from '../../sessions/pool.ts';
import type { Warning } from '../../text/warnings.ts';
import { maskMentions } from '../../work/secrets/mentions.ts';
import { Matcher } from './matcher.ts';
import { isAsked, wantsFor, type Reach } from './places.ts';
import { type Query } from './query.ts';

export interface SearchJob extends Reach {
  query: Query;
  /** In epoch ms. */
  before: number;
  limit: number;
  cwd: string;
  /** The ids of the sessions in which a hit has turned out to lie inside a secret. Their texts are masked first. */
  maskedIds: string[];
}

/** Nothing where the file's bytes show that it has no hit, or it is gone. */
export type SessionHits = { mentions: Mention[]; warnings: Warning[] } | undefined;

export const SEARCH_JOB: PoolJob<SearchJob, Listed, SessionHits> = {
  name: 'search',
  start({ query, maskedIds, places, before, limit, skipsSubagentDialogue, cwd }) {
    const context = { project: new Project(cwd, []) };
    const holdsTrace = query.trace && traceTest(query.trace);
    const matcher = new Matcher(query);
    return (transcript) => {
      const hasOutputElsewhere = transcript.databases !== undefined && places.includes('output');
      if (holdsTrace && isOneFile(transcript) && !hasOutputElsewhere && !holdsTrace(transcript.path)) return undefined;
      const session = openSession(context, transcript);
      if (!session) return undefined;
      const isWanted = (mention: Mention) =>
        isAsked(mention, session, { places, skipsSubagentDialogue }) && !(Date.parse(mention.at ?? '') >= before);
      const select = (batch: Mention[]) => matcher.keepMatching(batch.filter(isWanted));
      // A command's output can be recorded twice, and one more than the limit shows that there are more.
      const enough = 2 * (limit + 1);
      if (!maskedIds.includes(idOf(session))) {
        const { value: mentions, warnings } = mentionsIn(session, wantsFor(places), select, limit);
        return { mentions: mentions.slice(-enough), warnings };
      }
      for (let keep = enough; ; keep *= 8) {
        const { value, warnings } = mentionsIn(session, wantsFor(places), select, keep);
        const latest = value.slice(-keep);
        const shown = matcher.keepMatching(maskMentions(latest, session));
        if (shown.length >= enough || value.length < keep) return { mentions: shown, warnings };
      }
    };
  },
};
