// Puts sessions in order of how well they fit a loose question. There is no index: each is read.
import { expectBytes } from '../../../io/process/v8-tuning.ts';
import type { Environment } from '../../../runtimes/environment.ts';
import type { Session } from '../../../runtimes/runtime.ts';
import { idOf, type Listed } from '../../../sessions/catalogue.ts';
import type { Mention } from '../../../sessions/mentions.ts';
import { withPool } from '../../../sessions/pool.ts';
import { namingSession } from '../../../sessions/problems.ts';
import { attemptSearch } from '../matcher.ts';
import { readEvidence, type Evidence, type Inquiry } from './evidence.ts';
import { findPassage } from './passage.ts';
import { Scorer } from './scorer.ts';
import { RANK_JOB, type Counted, type Question, type Tally } from './tally.ts';
import { TermFinder, WAYS } from './term-finder.ts';

/** A third would take the search past 150 MB. */
const MOST_THREADS = 2;

export interface Corpus {
  /** Newest first. */
  transcripts: Listed[];
  bytes: number;
  env: Environment;
  /** Nothing for a session that is not to be searched. */
  admit(transcript: Listed): Session | undefined;
}

export interface Ranked {
  session: Session;
  /** Its best message, and the best part of that. */
  mention: Mention;
  passage: string;
  /** The words of the question that it does not have. */
  missing: string[];
}

interface Candidate {
  session: Session;
  tally: Tally;
  score: number;
  evidence?: Evidence;
}

export function rank(
  question: Question,
  corpus: Corpus,
  { limit, noRedact }: { limit: number; noRedact?: boolean },
): { ranked: Ranked[]; warnings: string[] } {
  const { candidates, others, warnings } = tallyAll(question, corpus);
  const finder = new TermFinder(question.terms);
  for (;;) {
    const scorer = new Scorer(question.terms.length, [...candidates.map(({ tally }) => tally.whole), ...others]);
    const inquiry = { question, finder, scorer, noRedact };
    for (const candidate of candidates) candidate.score = scorer.scoreSession(candidate.tally);
    const leaders = candidates
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, limit);
    const unread = leaders.filter(({ evidence }) => !evidence);
    if (unread.length === 0) return { ranked: leaders.flatMap((leader) => toRanked(leader, inquiry)), warnings };
    // Masking can cost a leader its place, so the order is made again.
    for (const leader of unread) {
      leader.evidence = attemptSearch(() => readEvidence(leader.session, inquiry));
      if (!leader.evidence) warnings.push(`${leader.session.path} could not be read.`);
      leader.tally = leader.evidence?.tally ?? { whole: { chars: 0, slots: [], counts: [] }, messages: [] };
    }
  }
}

/** `others` have no match, and only show how rare a match is. */
function tallyAll(question: Question, { transcripts: items, bytes, env, admit }: Corpus) {
  const candidates = new Map<string, Candidate>();
  const others: Counted[] = [];
  const warnings: string[] = [];
  expectBytes(bytes);
  withPool(RANK_JOB, question, { items, bytes, env, mostThreads: MOST_THREADS }, (tallyIn) => {
    for (const transcript of items) {
      const read = attemptSearch(() => ({ result: tallyIn(transcript) }));
      if (read && !read.result?.tally.messages.length) {
        if (read.result?.tally.whole.chars) others.push(read.result.tally.whole);
        continue;
      }
      const session = admit(transcript);
      if (!session || candidates.has(idOf(session))) continue;
      if (read?.result) {
        candidates.set(idOf(session), { session, tally: read.result.tally, score: 0 });
        warnings.push(...namingSession(session, read.result.warnings));
      } else warnings.push(`${transcript.path} could not be read.`);
    }
  });
  return { candidates: [...candidates.values()], others, warnings };
}

function toRanked({ session, tally, evidence }: Candidate, inquiry: Inquiry): Ranked | [] {
  if (!evidence?.best) return [];
  const counted = tally.whole.slots.filter((slot) => inquiry.scorer.weigh(slot) > 0);
  const found = new Set(counted.map((slot) => Math.floor(slot / WAYS)));
  return {
    session,
    mention: evidence.best,
    passage: findPassage(evidence.best.text, inquiry),
    missing: inquiry.question.terms.flatMap(({ word }, term) => (found.has(term) ? [] : word)),
  };
}
