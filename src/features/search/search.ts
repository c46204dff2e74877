import { attempt, Failure } from '../../io/failure.ts';
import { holdsPattern } from '../../io/scan.ts';
import { RUNTIMES } from '../../runtimes/index.ts';
import type { Session } from '../../runtimes/runtime.ts';
import {
  idOf,
  listTranscripts,
  newestFirst,
  openSession,
  selectorOf,
  tierOf,
  type Listed,
} from '../../sessions/catalogue.ts';
import { mentionsIn, type Mention } from '../../sessions/mentions.ts';
import { namingSession } from '../../sessions/problems.ts';
import type { StoredHandoff } from '../../state/handoffs.ts';
import { createRequest, isCallersOwn, namedRuntime, type Request } from '../../target/request.ts';
import { resolveTarget, type TargetOptions } from '../../target/resolve.ts';
import { commandLine } from '../../text/command.ts';
import { firstFew } from '../../text/warnings.ts';
import { handoffNamed, keptTurnsOf, sourceOf } from '../work/saved-turns.ts';
import { excerptOf } from './excerpt.ts';
import { queryOf, TRACE_BYTES, type Query } from './query.ts';

export interface SearchOptions extends Omit<TargetOptions, 'snippet'> {
  text: string;
  regex?: boolean;
  allProjects?: boolean;
  includeSubagents?: boolean;
  /** The most hits. Default: 20. */
  limit?: number;
}

export interface Hit {
  id: string;
  cwd: string | null;
  role: 'user' | 'assistant';
  recordIndex: number;
  timestamp: string | null;
  excerpt: string;
  /** Prints the conversation around it. */
  command: string;
}

export interface Found {
  schemaVersion: 1;
  /** Newest first. */
  hits: Hit[];
  /** There are older hits than these. */
  more: boolean;
  warnings: string[];
}

interface Finding extends Pick<Hit, 'id' | 'cwd'>, Omit<Mention, 'noLaterThan'> {
  /** Set where only a handoff's copy of that turn is left. */
  turn?: number;
  selector?: string;
  time: number;
}

export function search(options: SearchOptions): Found {
  if (!options.text?.trim())
    throw new Failure('BAD_VALUE', 'search needs a text.', {
      hint: 'Say what to look for.',
      next: [commandLine('search', 'TEXT')],
    });
  const query = queryOf(options.text, options.regex === true);
  const request = createRequest(options);
  const limit = options.limit || 20;
  const { named, kept } = scopeOf(request, options);
  const warnings: string[] = [];
  const searched = new Set<string>();
  let matches = newest(
    kept.flatMap((handoff) => matchesKeptBy(request, handoff, query)),
    limit,
  );
  for (const { transcript, mtimeMs } of newestFirst(named ?? transcriptsOf(request, options))) {
    // No message is later than its file's last write.
    if (mtimeMs < (matches[limit]?.time ?? -Infinity)) break;
    const found = attempt(() => {
      const isOneFile = !transcript.continuesEarlierFile && !transcript.runtime.stampOf;
      if (query.trace && isOneFile && !holdsPattern(transcript.path, query.trace, TRACE_BYTES)) return [];
      const session = openSession(request, transcript);
      if (!session || searched.has(idOf(session)) || !(named || isWanted(request, session, options))) return [];
      searched.add(idOf(session));
      const read = mentionsIn(session, {}, (text) => query.pattern.test(text));
      warnings.push(...namingSession(session, read.warnings));
      return latestOf(session, read.value, limit + 1);
    });
    if (!found) warnings.push(`${transcript.path} could not be read.`);
    if (found?.length) matches = newest([...matches, ...found], limit);
  }
  const hits = matches.slice(0, limit).map(({ id, selector = id, cwd, role, index, at, text, turn }) => ({
    id,
    cwd,
    role,
    recordIndex: index,
    timestamp: at ?? null,
    excerpt: excerptOf(text, query.pattern, !options.noRedact),
    command: turn
      ? commandLine('turns', id, '-n', 1, '--before', turn + 1)
      : commandLine('review', selector, '--around', index, '--limit', 5, ...request.homeFlags),
  }));
  return {
    schemaVersion: 1,
    hits,
    more: matches.length > limit,
    warnings: [...request.storeProblems.values(), ...firstFew(warnings)],
  };
}

/** A handoff's token stands for every session of its chain. `kept` are the handoffs whose transcripts are gone. */
function scopeOf(request: Request, options: SearchOptions): { named?: Session[]; kept: StoredHandoff[] } {
  const selector = options.session ?? options.selector;
  if (selector === undefined) return { kept: [] };
  const last = handoffNamed(request, selector);
  if (!last) return { named: [resolveTarget(options, 'search').session], kept: [] };
  const earlier = last.token === selector ? last.earlier : [];
  const chain = [last, ...earlier.flatMap(({ token }) => handoffNamed(request, token) ?? [])];
  const sources = chain.map((handoff) => sourceOf(request, handoff));
  return { named: sources.filter((session) => session !== undefined), kept: chain.filter((_, at) => !sources[at]) };
}

function matchesKeptBy(request: Request, handoff: StoredHandoff, { pattern }: Query): Finding[] {
  const { id, cwd, createdAt } = handoff;
  return keptTurnsOf(request, handoff).flatMap(
    ({ number: turn, recordIndex: index, timestamp, prompt, followUps, reply }) => {
      const place = {
        id,
        cwd,
        turn,
        index,
        at: timestamp ?? undefined,
        time: Date.parse(timestamp ?? '') || createdAt,
      };
      const holding = (role: Hit['role'], texts: (string | null)[]) =>
        texts.flatMap((text) => (text && pattern.test(text) ? { ...place, role, text } : []));
      return [...holding('assistant', [reply]), ...holding('user', [prompt, ...followUps])];
    },
  );
}

/** One more than the limit, which shows that there are more. */
function newest(findings: Finding[], limit: number): Finding[] {
  return findings.sort((a, b) => b.time - a.time).slice(0, limit + 1);
}

function transcriptsOf(request: Request, { runtime: name, allProjects, includeSubagents }: SearchOptions): Listed[] {
  const runtime = namedRuntime(name);
  return listTranscripts(request, runtime ? [runtime] : RUNTIMES, {
    project: allProjects ? undefined : request.project,
    subagents: includeSubagents,
  });
}

/** Not the caller's own session, which holds the very request to search. */
function isWanted(request: Request, session: Session, { allProjects, includeSubagents }: SearchOptions): boolean {
  return (
    !isCallersOwn(request, session) &&
    (includeSubagents === true || !session.subagent) &&
    (allProjects === true || tierOf(request, session) !== undefined)
  );
}

/** The latest, newest first. */
function latestOf(session: Session, mentions: Mention[], count: number): Finding[] {
  let time = session.mtimeMs;
  return mentions
    .slice(-count)
    .reverse()
    .map(({ noLaterThan = '', ...mention }) => {
      time = Math.min(time, Date.parse(noLaterThan) || time);
      return { ...mention, id: idOf(session), selector: selectorOf(session), cwd: session.cwd, time };
    });
}
