import { periodOf } from '../../commands/period.ts';
import { Failure } from '../../io/failure.ts';
import { groupedBy } from '../../io/groups.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { idOf, newestFirst, openSession, type Listed } from '../../sessions/catalogue.ts';
import type { MentionPlace } from '../../sessions/mentions.ts';
import { withPool } from '../../sessions/pool.ts';
import { namingSession } from '../../sessions/problems.ts';
import { warnOfDeletion } from '../../sessions/retention.ts';
import { withDescriptions } from '../../state/derived/headers.ts';
import { createRequest, namedRuntime } from '../../target/request.ts';
import { commandLine } from '../../text/command.ts';
import { firstFew } from '../../text/warnings.ts';
import { maskMentionsOfAll } from '../../work/secrets/mentions.ts';
import { excerptOf } from './excerpt.ts';
import { checkRanked, chooseTerms } from './loose-query.ts';
import { attemptSearch, Matcher } from './matcher.ts';
import { commandMaker, findInHandoff, toMatches, newest, type SearchMatch } from './matches.ts';
import { isInPlaces, placesOf, wantsFor } from './places.ts';
import { composed, queryOf } from './query.ts';
import { rank } from './ranking/rank.ts';
import { describeRelated, type RelatedSession } from './related.ts';
import { isSuperseded, findNamed, sessionTest, listSearched, type SearchScope } from './scope.ts';
import { SEARCH_JOB } from './session-search.ts';

/** Looking for a word takes about this share of the time of reading the same bytes. */
const WORD_SCAN_COST = 1 / 8;
const USUAL_RELATED = 5;

export interface SearchOptions extends SearchScope {
  text: string;
  /** `dialogue` (the default), `prompts`, `commands`, `output`, `edits`, `summaries` or `all`, with commas. */
  in?: string;
  regex?: boolean;
  /** Fills `related`. Default: only for several words that have no hit. */
  ranked?: boolean;
  /** The most hits, and the most related sessions. Default: 20 and 5. */
  limit?: number;
}

export interface Hit {
  id: string;
  cwd: string | null;
  in: MentionPlace;
  role: 'user' | 'assistant';
  recordIndex: number;
  timestamp: string | null;
  excerpt: string;
  /** Prints the conversation around it, or the tool call. */
  command: string;
}

export interface Found {
  schemaVersion: 1;
  /** Newest first. */
  hits: Hit[];
  /** There are older hits than these. */
  more: boolean;
  /** Best first. */
  related: RelatedSession[];
  warnings: string[];
}

interface Gathered {
  matches: SearchMatch[];
  warnings: string[];
}

/** `isInScope` narrows the sessions further than the options can. */
export function search(options: SearchOptions, isInScope: (session: Session) => boolean = () => true): Found {
  if (!options.text?.trim())
    throw new Failure('BAD_VALUE', 'search needs a text.', {
      hint: 'Say what to look for.',
      next: [commandLine('search', 'TEXT')],
    });
  const query = queryOf(options.text, options.regex === true);
  checkRanked(options);
  const matcher = new Matcher(query);
  const request = createRequest(options);
  const limit = options.limit || 20;
  const [places, period] = [placesOf(options.in), periodOf(options)];
  const wants = wantsFor(places);
  const isInPeriod = (time: number) => time >= period.from && time < period.to;
  const isWanted = sessionTest(request, options, wants);
  const { named, kept } = findNamed(request, options);
  const inScope = (session: Session | undefined) =>
    session && (named || (isWanted(session) && isInScope(session))) ? session : undefined;
  const recent = newestFirst(named ?? listSearched(request, options, wants)).filter(
    ({ mtimeMs }) => mtimeMs >= period.from,
  );
  // Within a project, a session's folder rules out more than its bytes do. In all projects, the reverse.
  const candidates =
    options.allProjects || named
      ? recent
      : withDescriptions(request, (open) => recent.filter(({ transcript }) => inScope(open(transcript))));
  const skipsSubagentDialogue = !named && !options.includeSubagents;
  const job = {
    query,
    places,
    before: period.to,
    limit,
    skipsSubagentDialogue,
    cwd: request.project.path,
  };
  const allBytes = candidates.reduce((sum, { size }) => sum + size, 0);
  // A worker's memory is not given back in time for the ranking's own.
  const bytes = options.ranked ? 0 : allBytes * (query.trace?.words ? WORD_SCAN_COST : 1);
  const items = candidates.map(({ transcript }) => transcript);
  const admit = (transcript: Listed) => {
    const session = inScope(openSession(request, transcript));
    return session && (named || !isSuperseded(request, session)) ? session : undefined;
  };
  const gather = (maskedIds: string[]): Gathered => {
    const warnings: string[] = [];
    const searched = new Set<string>();
    let matches = newest(
      kept
        .flatMap((handoff) => findInHandoff(request, handoff, matcher))
        .filter((match) => isInPlaces(match, places) && isInPeriod(match.time)),
      limit,
    );
    withPool(SEARCH_JOB, { ...job, maskedIds }, { items, bytes, env: request.env }, (hitsIn) => {
      for (const { transcript, mtimeMs } of candidates) {
        // No message is later than its file's last write.
        if (mtimeMs < (matches[limit]?.time ?? 0)) break;
        const read = attemptSearch(() => ({ hits: hitsIn(transcript) }));
        const session = read && !read.hits ? undefined : admit(transcript);
        if (!session || searched.has(idOf(session))) continue;
        searched.add(idOf(session));
        if (!read?.hits) {
          warnings.push(`${transcript.path} could not be read.`);
          continue;
        }
        warnings.push(...namingSession(session, read.hits.warnings));
        const found = toMatches(session, read.hits.mentions).filter(({ time }) => isInPeriod(time));
        matches = newest([...matches, ...found.slice(0, limit + 1)], limit);
      }
    });
    return { matches, warnings };
  };
  const { matches, warnings } = options.noRedact ? gather([]) : gatherMasked(gather, matcher);
  const seen = recent.map(({ transcript: { store }, mtimeMs }) => ({ store, mtimeMs }));
  const answer = { runtime: namedRuntime(options.runtime), from: period.from, seen };
  const deleted = named || matches.length > limit ? [] : warnOfDeletion(request, answer);
  const commandFor = commandMaker(request);
  const hits = matches.slice(0, limit).map((match) => ({
    id: match.id,
    cwd: match.cwd,
    in: match.in,
    role: match.role,
    recordIndex: match.index,
    timestamp: match.at ?? null,
    excerpt: excerptOf(composed(match.text), matcher),
    command: commandFor(match),
  }));
  const loose = chooseTerms(options, hits.length > 0);
  const ranking =
    loose.terms.length === 0
      ? { ranked: [], warnings: [] }
      : rank(
          { terms: loose.terms, places, period, skipsSubagentDialogue, cwd: request.project.path },
          { transcripts: items, bytes: allBytes, env: request.env, admit },
          { limit: options.limit || USUAL_RELATED, noRedact: options.noRedact },
        );
  const related = ranking.ranked.map((each) => ({
    ...describeRelated(request, each, options),
    command: commandFor({ ...each.mention, id: idOf(each.session), session: each.session }),
  }));
  warnings.push(...loose.warnings, ...ranking.warnings.filter((warning) => !warnings.includes(warning)));
  return {
    schemaVersion: 1,
    hits,
    more: matches.length > limit,
    related,
    warnings: [...request.storeProblems.values(), ...firstFew(warnings), ...deleted],
  };
}

/** Masking costs far more than matching, so only the hits to be shown are masked, unless one of them lay inside a secret. */
function gatherMasked(gather: (maskedIds: string[]) => Gathered, matcher: Matcher): Gathered {
  for (const maskedIds: string[] = []; ;) {
    const { matches, warnings } = gather(maskedIds);
    const unmasked = matches.filter(({ id }) => !maskedIds.includes(id));
    // A handoff's copy has no session, and is masked already.
    const groups = [...groupedBy(unmasked, (match) => match.session)];
    const bySession = new Map(groups.flatMap(([session, own]) => (session ? [[session, own] as const] : [])));
    const before = maskedIds.length;
    for (const [session, masked] of maskMentionsOfAll(bySession)) {
      const own = bySession.get(session) ?? [];
      if (matcher.keepMatching(masked).length < own.length) maskedIds.push(idOf(session));
      for (const [at, match] of own.entries()) match.text = masked[at]?.text ?? '';
    }
    if (maskedIds.length === before) return { matches, warnings };
  }
}
