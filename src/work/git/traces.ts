// What a session left in git, by which its repository can be known wherever that lies now.
import { numberHash } from '../../io/bytes/hash.ts';
import { traceTest } from '../../io/bytes/scan.ts';
import { errorMessage, isExpected, type CouldNotTell } from '../../io/failure.ts';
import { normaliseRemote } from '../../io/paths/remote.ts';
import type { SessionEvent } from '../../runtimes/events.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { isOneFile } from '../../sessions/catalogue.ts';
import type { History } from '../../sessions/history.ts';
import type { PoolJob } from '../../sessions/pool.ts';
import { collapsed } from '../../text/words.ts';
import { readTimeline } from '../timeline/read.ts';
import type { Step } from '../timeline/step.ts';
import { isStep, Timeline } from '../timeline/timeline.ts';
import { PULL_REQUEST_TOOL } from './git-lines.ts';

const COMMITS_OR_OPENS = /\b(?:commit|cherry-pick|revert)\b|\b[pm]r create\b/;
/** As bytes, where an escaped line break can stand before the word. */
const TRACE = {
  pattern: /git\b.{0,230}\b(?:commit|cherry-pick|revert)\b|[pm]r create|create_(?:pull|merge)_request/,
  words: ['commit', 'cherry-pick', 'revert', 'r create', '_request'],
};
const SUBJECT_CHARS = 40;

export interface TracedCommit {
  hash: string;
  /** From `hashSubject`. */
  subject?: number;
  /** Of the call, in epoch ms. */
  at?: number;
}

export interface GitTraces {
  commits: TracedCommit[];
  /** Of the repositories in which it opened pull requests. */
  remotes: string[];
}

export const TRACES_JOB: PoolJob<null, Session, GitTraces | CouldNotTell> = {
  name: 'traces',
  start() {
    const holdsTrace = traceTest(TRACE);
    return (session) => {
      try {
        const mayHaveAny = !isOneFile(session) || holdsTrace(session.path);
        return mayHaveAny ? readTraces(session) : { commits: [], remotes: [] };
      } catch (error) {
        if (!isExpected(error)) throw error;
        return { problem: errorMessage(error) };
      }
    };
  },
};

export function hashSubject(subject: string): number {
  return numberHash(collapsed(subject).slice(0, SUBJECT_CHARS));
}

/** A rewind takes no commit back, so all steps count. */
function readTraces(session: Session): GitTraces | CouldNotTell {
  const { all, result } = readTimeline(session, { start: (history) => new GitTimeline(history, session) });
  const steps = all.filter(isStep);
  const [commits, remotes] = [steps.flatMap(listCommits), [...new Set(steps.flatMap(listRemotes))]];
  const problem = commits.length + remotes.length === 0 ? result.missingResults : undefined;
  return problem ? { problem } : { commits, remotes };
}

function listCommits({ git, at = '' }: Step): TracedCommit[] {
  return git.flatMap((fact) => {
    if (fact.kind !== 'committed' || !fact.hasWorked || !fact.hash) return [];
    const subject = fact.subject ? hashSubject(fact.subject) : undefined;
    return { hash: fact.hash, subject, at: Date.parse(at) || undefined };
  });
}

function listRemotes({ git }: Step): string[] {
  return git.flatMap((fact) => {
    if (fact.kind !== 'pull-request' || fact.hasWorked === false) return [];
    return normaliseRemote(fact.url?.replace(/(?:\/-)?\/\w+\/\d+$/, '')) ?? [];
  });
}

/** It leaves out the talk and all other calls, whose results then need not be parsed. */
class GitTimeline extends Timeline {
  private readonly skipped: Set<string>;

  constructor(history: History, session: Session) {
    const skipped = new Set<string>();
    super(history, session, { tools: true, nestedCalls: true, resultOf: (callId) => !skipped.has(callId) });
    this.skipped = skipped;
  }

  override add(event: SessionEvent): void {
    if (event.kind === 'message') return;
    const isOtherCall =
      event.kind === 'tool-call' && !COMMITS_OR_OPENS.test(event.command ?? '') && !PULL_REQUEST_TOOL.test(event.name);
    if (!isOtherCall) super.add(event);
    // A script's own result can hold those of the commands in it.
    else if (event.command || event.toolClass === 'read' || event.toolClass === 'search')
      this.skipped.add(event.callId);
  }
}
