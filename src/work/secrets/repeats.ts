// A value that was recognised once is masked wherever else its session has it. No secret is stored for this: the words
// that are about to be shown are looked up in the transcript.
import { listStrings, mapStrings } from '../../io/bytes/strings.ts';
import { WordSet } from '../../io/bytes/word-set.ts';
import { attempt } from '../../io/failure.ts';
import { groupedBy } from '../../io/groups.ts';
import { lazy } from '../../io/lazy.ts';
import { Project } from '../../io/paths/project.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { findDescendants, findRoot, idOf, isOneFile } from '../../sessions/catalogue.ts';
import { madeUpName } from '../../sessions/made-up-name.ts';
import { maskValues } from '../../text/redact.ts';
import { addFragments, findCandidates } from '../../text/secrets/candidates.ts';
import { recogniseSecrets } from './recognise.ts';
import { findWords, screenWords } from './screen.ts';

/** A smaller transcript is decoded about as quickly as it is screened. */
const SCREENED_FROM_BYTES = 512 << 10;
/** Fields that we make ourselves. */
const OWN_FIELDS = new Set([
  'id',
  'sessionId',
  'subagent',
  'hash',
  'counts',
  'fingerprint',
  'timestamp',
  'statusSince',
]);

/** What has been looked up in a session as it now stands, and what was found. */
const lookups = new WeakMap<Session, { asked: Set<string>; values: string[] }>();
const knownKin = new WeakMap<Session, Session[]>();

/** Masks the repeats in each text of some plain data, and adds them to its `redactions`. `sessions` are its sources. */
export function maskRepeats<Data>(data: Data, sessions: Session[], { noRedact }: { noRedact?: boolean } = {}): Data {
  const values = noRedact ? [] : findRepeats(data, sessions);
  if (values.length === 0) return data;
  let count = 0;
  const mask = (text: string) => {
    const masked = maskValues(text, values);
    count += masked.count;
    return masked.text;
  };
  const masked = mapStrings(data, mask, isOwnField);
  return isCounted(masked) ? { ...masked, redactions: masked.redactions + count } : masked;
}

/** The values in some plain data that one of the sessions shows to be secrets. */
export function findRepeats(data: unknown, sessions: Session[]): string[] {
  const { text, names, words } = listWords(data, sessions);
  if (words.length === 0) return [];
  const set = lazy(() => new WordSet(words));
  const findSuspects = (session: Session, fresh: string[]) => {
    if (!isOneFile(session) || session.databases) return fresh;
    if (session.size >= SCREENED_FROM_BYTES) return screenWords(session.path, fresh);
    // A source holds some of the words, and most of its kin hold none.
    const held = sessions.includes(session) ? undefined : findWords(session.path, set());
    return fresh.filter((word) => held?.has(word) ?? true);
  };
  const values = withKin(sessions).flatMap((session) => lookUp(session, words, findSuspects));
  return addFragments(values, words).filter((value) => text.includes(value) && !names.includes(value));
}

/** Before texts of many sessions are masked one by one. Each would otherwise have all of its family read again. */
export function lookUpTogether(texts: { data: unknown; session: Session }[]): void {
  const nameFamily = ({ runtime, sessionId, parentId = sessionId }: Session) => idOf({ runtime, sessionId: parentId });
  for (const family of groupedBy(texts, ({ session }) => nameFamily(session)).values()) {
    const [data, sessions] = [family.map((text) => text.data), family.map(({ session }) => session)];
    // What cannot be read fails again when its own texts are masked.
    if (family.length > 1) attempt(() => findRepeats(data, sessions));
  }
}

/** Any of a session and its subagents can read a secret by its name, and pass on only the value. */
function withKin(sessions: Session[]): Session[] {
  const given = new Map(sessions.filter(({ path }) => path).map((session) => [idOf(session), session]));
  const all = new Map<string, Session>();
  // One that is new goes first, so that it does not get its kin as they were for another.
  for (const session of [...given.values()].sort((a, b) => Number(knownKin.has(a)) - Number(knownKin.has(b)))) {
    if (all.has(idOf(session))) continue;
    const kin = (knownKin.get(session) ?? findKin(session)).map((each) => given.get(idOf(each)) ?? each);
    for (const each of [...kin, session]) {
      all.set(idOf(each), each);
      knownKin.set(each, kin);
    }
  }
  return [...all.values()];
}

function findKin(session: Session): Session[] {
  const context = { project: new Project(session.cwd ?? '.', []) };
  const root = findRoot(context, session);
  return [root, ...findDescendants(context, root)];
}

/** True if a result that comes later, with no change of the transcript, could show some of the data to be a secret. */
export function mayYetRepeat(data: unknown, session: Session): boolean {
  return session.databases !== undefined && listWords(data, [session]).words.length > 0;
}

function isOwnField(key: string, value: unknown): boolean {
  const isIds = Array.isArray(value) && value.every((each) => typeof each === 'string');
  return OWN_FIELDS.has(key) || (key === 'subagents' && isIds);
}

function listWords(data: unknown, sessions: Session[]): { text: string; names: string; words: string[] } {
  const text = listStrings(data, isOwnField).join('\n');
  const names = sessions.map(listNames).join(' ');
  return { text, names, words: findCandidates(text, names) };
}

/** What names a session is no secret, and is in each of its records. */
function listNames({ runtime, path, sessionId, cwd }: Session): string {
  return `${path} ${sessionId} ${cwd} ${madeUpName(runtime.name, sessionId, cwd)}`;
}

/** `findSuspects` gives the words for which the session has to be decoded. */
function lookUp(
  session: Session,
  words: string[],
  findSuspects: (session: Session, fresh: string[]) => string[],
): string[] {
  const known = lookups.get(session) ?? { asked: new Set<string>(), values: [] };
  const fresh = words.filter((word) => !known.asked.has(word));
  const suspects = fresh.length > 0 ? findSuspects(session, fresh) : [];
  if (suspects.length > 0) known.values = [...new Set([...known.values, ...recogniseSecrets(session, suspects)])];
  for (const word of fresh) known.asked.add(word);
  lookups.set(session, known);
  return known.values;
}

function isCounted(data: unknown): data is { redactions: number } {
  return typeof data === 'object' && data !== null && 'redactions' in data && typeof data.redactions === 'number';
}
