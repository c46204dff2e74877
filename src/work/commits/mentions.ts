// Quick looks at a transcript's bytes, for whether it can have to do with some commits.
import { withBuffer } from '../../io/bytes/buffers.ts';
import { withSource } from '../../io/bytes/source.ts';
import { WordSet } from '../../io/bytes/word-set.ts';
import { attempt } from '../../io/failure.ts';
import type { Environment } from '../../runtimes/environment.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { isOneFile } from '../../sessions/catalogue.ts';
import { withPool, type PoolJob } from '../../sessions/pool.ts';
import { folderName } from '../../text/layout.ts';
import type { ChangedCommit } from './changes.ts';
import { dropRequestNumber, isMerge } from './range.ts';

/** The bounds of a word that can be looked for. */
const [LEAST_CHARS, MOST_CHARS] = [7, 64];
/** What can come before a file's name in a record. */
const BEFORE_NAME = ['/', '\\', ' ', '"', "'", '>'];

/** A look at the bytes takes about this share of the time that reading a session's talk does. */
const SCAN_COST = 0.5;

type SessionTest = (session: Session) => boolean;

export const QUOTES_JOB: PoolJob<string[], Session, boolean> = { name: 'quotes', start: makeWordTest };

/** Those that hold a commit's hash, or a piece of its subject or its lines. Sessions of other projects seldom do. */
export function findQuoting(sessions: Session[], commits: ChangedCommit[], env: Environment): Set<Session> {
  const words = commits.flatMap(({ hash, samples }) => [hash.slice(0, 7), ...samples]);
  const bytes = SCAN_COST * sessions.reduce((sum, { size }) => sum + size, 0);
  return withPool(QUOTES_JOB, words, { items: sessions, bytes, env }, (quotes) => new Set(sessions.filter(quotes)));
}

/** False only for a session that names no commit's hash, subject or file, and so cannot be tied to one. */
export function makeNameTest(commits: ChangedCommit[]): SessionTest {
  const words = commits
    .filter((commit) => !isMerge(commit))
    .flatMap(({ hash, subject, keys }) => [
      hash.slice(0, 7),
      findPlainPiece(dropRequestNumber(subject)),
      ...[...keys.keys()].map(folderName).flatMap(spellName),
    ]);
  return words.every(({ length }) => length >= LEAST_CHARS) ? makeWordTest(words) : () => true;
}

function spellName(name: string): string[] {
  const piece = findPlainPiece(name);
  return piece === name && name.length < LEAST_CHARS ? BEFORE_NAME.map((before) => before + name) : [piece];
}

/** The longest that neither JSON nor a shell would spell another way. */
function findPlainPiece(text: string): string {
  const [longest = ''] = (text.match(/[\w.-]+(?: [\w.-]+)*/g) ?? []).sort((a, b) => b.length - a.length);
  return longest.slice(0, MOST_CHARS);
}

/** A transcript that is no plain file, or cannot be read, passes, and is left to be parsed. */
function makeWordTest(words: string[]): SessionTest {
  const wanted = new WordSet(new Set(words));
  const scan = (path: string, buffer: Buffer) =>
    withSource(path, (source) => {
      for (let offset = 0; offset < source.size; offset += buffer.length - MOST_CHARS) {
        const read = source.read(buffer, 0, buffer.length, offset);
        if (wanted.findIn(buffer.subarray(0, read)).length > 0) return true;
      }
      return false;
    });
  return (transcript) =>
    !isOneFile(transcript) ||
    transcript.databases !== undefined ||
    (attempt(() => withBuffer((buffer) => scan(transcript.path, buffer))) ?? true);
}
